"""How many more labels a goal takes, and how long the team would need for them."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pace import WEEK_IN_ANSWERS, WEEK_IN_HOURS, Pace, pace_text, team_pace
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.ranking import best_judge
from calibration.analysis.scores import Scores
from calibration.content.phrases import share
from calibration.content.section import Section, TextTable, table
from calibration.errors import InputError
from calibration.stats.agreement import alpha
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.estimate import Estimate, Flags, check_share
from calibration.stats.growth import growth_for_width
from calibration.stats.neyman_pearson import initial_false_block
from calibration.study.model import Study
from calibration.topics.thresholds import ThresholdRow, threshold_row
from calibration.topics.topic import Focus, Heading, Topic
from calibration.topics.versions import pass_rates
from calibration.wording import counted, number, percent

if TYPE_CHECKING:
    from calibration.report.build import Report

PlannedFigure = Literal["false_pass", "false_block", "pass_rate", "auc", "alpha"]
RATES: tuple[PlannedFigure, ...] = ("false_pass", "false_block", "pass_rate")
_TASKS_SAMPLED = 200
# A judge whose AUC is over the first, and could still be the second, is worth more labels before it is given up.
_PROMISING_AUC, _POSSIBLE_AUC = 0.55, 0.7
_FEWEST_MORE = 10
FIGURES: dict[PlannedFigure, str] = {
    "false_pass": "share of bad answers let through",
    "false_block": "share of good answers failed",
    "pass_rate": "each version's pass rate",
    "auc": "AUC",
    "alpha": "alpha",
}
_USUAL_PROMISES = (0.3, 0.2, 0.1, 0.05, 0.02)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What a goal takes. `answers` is how many more to rate: 0 if it is met, None if no number can be named."""

    criterion: str
    judge: str
    goal: str
    answers: int | None
    hours: float | None
    # How many people rate each answer, how many answers they already have in hand, and how many are left to draw.
    reviewers: int
    assigned: int
    available: int
    # More than a team's week, so it is not advised.
    out_of_reach: bool
    sentence: str


@dataclass(frozen=True, kw_only=True)
class Effort:
    """What more labels cost, and whether the study has the answers for them."""

    # How many people rate each answer, how many answers they already have in hand, and how many are left to draw.
    reviewers: int
    assigned: int
    available: int
    # The whole team's. None where there is nothing to rate, or no text to tell the reading time from.
    hours: float | None
    pace: Pace
    # Whether it is more than a team's week, and so no advice to give.
    out_of_reach: bool


def effort_for(evidence: Evidence, scores: Scores, answers: int | None) -> Effort:
    labels, asked = evidence.labels[scores.criterion], evidence.asked(scores.criterion)
    unrated = asked & scores.given & ~labels.counting
    assigned = int(np.sum(unrated & labels.waiting & ~labels.targeted))
    readings = labels.ratings.counts.sum(axis=1)[labels.rated]
    if rates_adaptively(evidence.study):
        reviewers, each = 2, float(np.mean(readings))
    else:
        reviewers = each = max(1, round(np.median(readings)))
    pace, hours = team_pace(evidence.study) if answers else Pace(), None
    if answers and (pace.tasks or any(item.answer for item in evidence.items)):
        hours = round(answers * each * _seconds_an_answer(evidence, asked, pace) / 3600, 3)
    return Effort(
        reviewers=reviewers,
        assigned=assigned,
        available=int(unrated.sum()) - assigned,
        hours=hours,
        pace=pace,
        out_of_reach=(answers or 0) > WEEK_IN_ANSWERS if hours is None else hours > WEEK_IN_HOURS,
    )


def rates_adaptively(study: Study) -> bool:
    """Whether the team has had an adaptive batch, so that a plan goes on in the same way."""
    return any(batch.adaptive for batch in study.batches)


def _seconds_an_answer(evidence: Evidence, among: Flags, pace: Pace) -> float:
    """One reviewer's time. Two versions' answers make one task, in which their passages are read once."""
    answers = np.flatnonzero(among)
    first, second = same_question_pairs(answers, evidence.questions)
    tasks = np.stack([first, second], axis=1) if len(first) else answers[:, None]
    sample = [[evidence.items[at] for at in task] for task in tasks[:: 1 + len(tasks) // _TASKS_SAMPLED]]
    return float(np.mean([pace.seconds(items, len(items)) / len(items) for items in sample])) if sample else 0.0


def first_price_of_promise(evidence: Evidence, scores: Scores, row: ThresholdRow) -> float | None:
    """The other error's rate at the first threshold that would keep a promise, if there are labels to tell from."""
    if min(row.accepted, row.rejected) < MIN_EACH_SIDE:
        return None
    labelled = evidence.labelled(scores)
    return initial_false_block(labelled if row.policy == "cautious" else labelled.mirrored())


def current_estimates(evidence: Evidence, scores: Scores, figure: PlannedFigure) -> list[Estimate]:
    """The figure as it stands: one estimate, or one for each version."""
    if figure == "alpha":
        return [alpha(evidence.labels[scores.criterion].ratings)]
    if figure == "auc":
        return [evidence.labelled(scores).auc]
    if figure == "pass_rate":
        return [row.rate for row in pass_rates(evidence, scores.criterion, scores)[0]]
    return [getattr(threshold_row(evidence, scores, "balanced"), figure)]


def answers_for_width(
    evidence: Evidence, scores: Scores, figure: PlannedFigure, estimates: list[Estimate], width: float
) -> int:
    """How many more labels narrow each interval to `width`, if the figure stays where it is."""
    growth = max([1.0, *(growth_for_width(each, width, is_rate=figure in RATES) for each in estimates)])
    counting = evidence.labels[scores.criterion].counting
    have = np.sum(counting if figure in ("alpha", "pass_rate") else counting & scores.given)
    return math.ceil(have * (growth - 1))


def answers_to_beat_a_coin(auc: Estimate, labels: int) -> int | None:
    """How many more labels would lift the AUC's interval above 0.5. None for a judge that isn't worth them."""
    if auc.value is None or auc.value <= _PROMISING_AUC or auc.is_below(_POSSIBLE_AUC):
        return None
    return answers_to_show_above(auc, 0.5, labels)


def answers_to_show_above(estimate: Estimate, bar: float, labels: int) -> int | None:
    """How many more labels would lift an interval above `bar`, if the figure stays where it is."""
    if estimate.value is None or estimate.low is None or estimate.value <= bar:
        return None
    # The interval narrows with the square root of the labels.
    growth = ((estimate.value - estimate.low) / (estimate.value - bar)) ** 2
    return max(_FEWEST_MORE, math.ceil(labels * (growth - 1)))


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


def plan_width(evidence: Evidence, scores: Scores, figure: PlannedFigure, width: float) -> Plan:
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


def _compute(evidence: Evidence, report: Report) -> Report:
    judges = (best_judge(evidence, name) for name in evidence.rated_criteria)
    return replace(report, plans=tuple(plan_promise(evidence, scores) for scores in judges if scores))


def _section(focus: Focus) -> Section:
    return Section.of(Heading.THRESHOLD, (plan.sentence for plan in focus.own(focus.report.plans) if plan.answers != 0))


TOPIC = Topic("what more labels would buy", _compute, _section)
