"""Sentences on how many more labels a goal takes, and on what a batch can establish."""

from dataclasses import replace
from typing import Literal

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.recommended import best_judge
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.planning.effort import (
    RATES,
    Effort,
    Figure,
    answers_for_width,
    current_estimates,
    effort_for,
    first_price_of_promise,
)
from calibration.analysis.planning.outlook import ASSUMED_FALSE_PASS, Outlook
from calibration.analysis.planning.pace import WORDS_A_MINUTE, Pace
from calibration.errors import InputError
from calibration.report.model import Plan
from calibration.report.phrases import share
from calibration.report.text_table import TextTable, table
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.estimate import check_share
from calibration.wording import counted, number, percent

FIGURES: dict[Figure, str] = {
    "false_pass": "share of bad answers let through",
    "false_block": "share of good answers failed",
    "pass_rate": "each version's pass rate",
    "auc": "AUC",
    "alpha": "alpha",
}
_USUAL_PROMISES = (0.3, 0.2, 0.1, 0.05, 0.02)


def pace_text(pace: Pace) -> str:
    """What an estimate of time rests on."""
    return f"at the team's pace over {pace.tasks:,} tasks" if pace.tasks else f"at {WORDS_A_MINUTE} words a minute"


def _duration(hours: float) -> str:
    if hours < 1:
        return counted(max(1, round(hours * 60)), "minute")
    figure = f"{hours:.1f}" if hours < 10 else f"{hours:,.0f}"
    return "an hour" if figure == "1.0" else f"{figure} hours"


def _rate_more(goal: str, answers: int, effort: Effort) -> str:
    if effort.out_of_reach:
        return f"It would take more than a week of rating to get {goal}. Ask for less, or try another judge."
    sentence = f"For {goal}, rate about {counted(answers, 'more answer')}"
    if effort.hours is not None:
        team = f" between {effort.reviewers} reviewers" if effort.reviewers > 1 else ""
        sentence += f": {_duration(effort.hours)}{team}, {pace_text(effort.pace)}"
    sentence += f". Reviewers already have {effort.assigned:,} in hand." if effort.assigned else "."
    if effort.assigned + effort.available < answers:
        sentence += f" The study hasn't that many: it has {effort.available:,} left with a score, so import more first."
    return sentence


def _plan(evidence: Evidence, scores: Scores, goal: str, answers: int | None, otherwise: str) -> Plan:
    """`otherwise` is what to say where there is nothing to rate: the goal is met, or can't be planned for."""
    effort = effort_for(evidence, scores, answers)
    return Plan(
        criterion=scores.criterion,
        judge=scores.judge,
        goal=goal,
        answers=answers,
        hours=effort.hours,
        reviewers=effort.reviewers,
        assigned=effort.assigned,
        available=effort.available,
        out_of_reach=effort.out_of_reach,
        sentence=_rate_more(goal, answers, effort) if answers else otherwise,
    )


def plan_promise(
    evidence: Evidence, scores: Scores, policy: Literal["cautious", "lenient"] = "cautious", max_error: float = 0.1
) -> Plan:
    """The labels that it takes to promise at most `max_error` of the error that the policy guards against."""
    row = threshold_row(evidence, scores, policy, max_error=max_error)
    errs = "lets through at most {} of bad answers" if policy == "cautious" else "fails at most {} of good answers"
    goal = f"a promise that {scores.judge} {errs.format(percent(max_error))} on {scores.criterion}"
    if row.threshold is not None:
        price = (
            f"fails {share(row.false_block)} of good"
            if policy == "cautious"
            else f"passes {share(row.false_pass)} of bad"
        )
        met = f"The labels already support {goal}, at {number(row.threshold)}. There it {price} answers."
        return _plan(evidence, scores, goal, 0, met)
    unreachable = f"No number of labels can be named for {goal}. {row.reason}"
    plan = _plan(evidence, scores, goal, row.labels_needed, unreachable)
    lost = first_price_of_promise(evidence, scores, row) if plan.answers and not plan.out_of_reach else None
    if lost is None:
        return plan
    does, others = ("fail", "good") if policy == "cautious" else ("pass", "bad")
    return replace(
        plan, sentence=f"{plan.sentence} At first it would {does} about {percent(lost)} of {others} answers."
    )


def promises_table(evidence: Evidence, scores: Scores, policy: Literal["cautious", "lenient"]) -> TextTable:
    def cells(max_error: float) -> list[str]:
        plan = plan_promise(evidence, scores, policy, max_error)
        if not plan.answers:
            return [percent(max_error), "none" if plan.answers == 0 else "no number would do", "", ""]
        if plan.out_of_reach:
            return [percent(max_error), "too many", "over a week", ""]
        enough = "yes" if plan.assigned + plan.available >= plan.answers else "no"
        return [percent(max_error), f"about {plan.answers:,}", _duration(plan.hours) if plan.hours else "", enough]

    header = ["At most", "More answers to rate", "The team's time", "The study has them"]
    return table("What other promises would take", header, map(cells, _USUAL_PROMISES)).without_empty_columns()


def plan_width(evidence: Evidence, scores: Scores, figure: Figure, width: float) -> Plan:
    """The labels that it takes to narrow a figure's interval to `width`, from one end to the other."""
    check_share("width", width)
    whose = FIGURES[figure] if figure in ("alpha", "pass_rate") else f"{scores.judge}'s {FIGURES[figure]}"
    wide = f"{width * 100:g} points" if figure in RATES else f"{width:g}"
    goal = f"an interval {wide} wide on {whose} ({scores.criterion})"
    estimates = current_estimates(evidence, scores, figure)
    for estimate in estimates:
        if estimate.low is None or estimate.high is None:
            unknown = f"There is no interval to plan from yet. {estimate.reason} Rate 30 more answers, and ask again."
            return _plan(evidence, scores, goal, None, unknown)
    answers = answers_for_width(evidence, scores, figure, estimates, width)
    return _plan(evidence, scores, goal, answers, f"The labels already give {goal}.")


def asked_plans(evidence: Evidence, promise: float | None, width: float | None) -> list[Plan]:
    """For each criterion's recommended judge: a promise on its false passes, and a width for their interval."""
    if promise is None and width is None:
        return []
    judges = [judge for name in evidence.labels if (judge := best_judge(evidence, name))]
    if not judges:
        raise InputError("A plan starts from a few rated answers that a judge has scored, and the study has none.")
    plans = [plan_promise(evidence, judge, "cautious", promise) for judge in judges if promise]
    return plans + [plan_width(evidence, judge, "false_pass", width) for judge in judges if width]


def outlook_sentence(found: Outlook) -> str:
    basis = "as so far" if found.measured else "a guess"
    opening = (
        f"{found.criterion} would have {counted(found.labels, 'random label')}. If {percent(found.share_rejected)} "
        f"are rejected ({basis}), that is about {found.rejected}."
    )
    if not found.enough_for_threshold:
        needs = f"{MIN_EACH_SIDE} accepted and {MIN_EACH_SIDE} rejected"
        return f"{opening} That is too few for a threshold, which needs {needs}."
    low, high = found.false_pass_interval
    return (
        f"{opening} If the judge lets through {percent(ASSUMED_FALSE_PASS)} of bad answers, you would at best know "
        f"that it is between {percent(low)} and {percent(high)}. One that lets none through could promise at most "
        f"{percent(found.best_promise)}."
    )
