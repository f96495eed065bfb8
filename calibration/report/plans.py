"""How many more labels a promise or an interval width takes, and how long the team would need for them."""

import math
from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.recommended import best_judge
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.planning.pace import Pace, team_pace
from calibration.analysis.versions import pass_rates
from calibration.errors import InputError
from calibration.report.model import Plan
from calibration.report.phrases import share
from calibration.report.tables import TextTable, table
from calibration.stats.agreement import alpha
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.estimate import Estimate, Flags, check_share
from calibration.stats.growth import growth_for_width
from calibration.stats.neyman_pearson import initial_false_block
from calibration.wording import counted, number, percent

Figure = Literal["false_pass", "false_block", "pass_rate", "auc", "alpha"]
FIGURES: dict[Figure, str] = dict(
    zip(get_args(Figure), ("false pass", "false block", "each version's pass rate", "AUC", "alpha"), strict=True)
)

_TASKS_SAMPLED = 200
_USUAL_PROMISES = (0.3, 0.2, 0.1, 0.05, 0.02)


def _seconds_an_answer(evidence: Evidence, among: Flags, pace: Pace) -> float:
    """One reviewer's time. Two versions' answers make one task, in which their passages are read once."""
    answers = np.flatnonzero(among)
    first, second = same_question_pairs(answers, evidence.questions)
    tasks = np.stack([first, second], axis=1) if len(first) else answers[:, None]
    sample = [[evidence.items[at] for at in task] for task in tasks[:: 1 + len(tasks) // _TASKS_SAMPLED]]
    return float(np.mean([pace.seconds(items, len(items)) / len(items) for items in sample])) if sample else 0.0


def _duration(hours: float) -> str:
    if hours < 1:
        return counted(max(1, round(hours * 60)), "minute")
    return f"{hours:,.{int(hours < 10)}f} hours".replace("1.0 hours", "an hour")


def _plan(evidence: Evidence, scores: Scores, goal: str, more: int | None, otherwise: str) -> Plan:
    """`otherwise` is what to say where there is nothing to rate: the goal is met, or can't be planned for."""
    labels, asked = evidence.labels[scores.criterion], evidence.asked(scores.criterion)
    unrated = asked & scores.given & ~labels.counting
    assigned = int(np.sum(unrated & labels.waiting & ~labels.targeted))
    available = int(unrated.sum()) - assigned
    reviewers = max(1, round(np.median(labels.ratings.counts.sum(axis=1)[labels.rated])))
    hours, sentence = None, otherwise
    if more:
        pace = team_pace(evidence.study)
        hours = round(more * reviewers * _seconds_an_answer(evidence, asked, pace) / 3600, 3)
        sentence = f"For {goal}, rate about {counted(more, 'more answer')}"
        # Without the text, nothing says how long it takes to read.
        if pace.tasks or any(item.answer for item in evidence.items):
            team = f" between {reviewers} reviewers" if reviewers > 1 else ""
            sentence += f": {_duration(hours)}{team}, {pace.basis}"
        else:
            hours = None
        sentence += f". Reviewers already have {assigned:,} in hand." if assigned else "."
        if assigned + available < more:
            sentence += f" The study hasn't that many: it has {available:,} left with a score, so import more first."
    return Plan(
        criterion=scores.criterion,
        judge=scores.judge,
        goal=goal,
        answers=more,
        hours=hours,
        reviewers=reviewers,
        assigned=assigned,
        available=available,
        sentence=sentence,
    )


def plan_promise(
    evidence: Evidence, scores: Scores, policy: Literal["cautious", "lenient"] = "cautious", max_error: float = 0.1
) -> Plan:
    row = threshold_row(evidence, scores, policy, max_error=max_error)
    error = "false passes" if policy == "cautious" else "false blocks"
    goal = f"a promise of at most {percent(max_error)} {error} by {scores.judge} on {scores.criterion}"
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
    if plan.answers and min(row.accepted, row.rejected) >= MIN_EACH_SIDE:
        labelled = evidence.labelled(scores)
        does, others = ("fail", "good") if policy == "cautious" else ("pass", "bad")
        lost = percent(initial_false_block(labelled if policy == "cautious" else labelled.mirrored()))
        return replace(plan, sentence=f"{plan.sentence} At first it would {does} about {lost} of {others} answers.")
    return plan


def promises_table(evidence: Evidence, scores: Scores, policy: Literal["cautious", "lenient"]) -> TextTable:
    def cells(max_error: float) -> list[str]:
        plan = plan_promise(evidence, scores, policy, max_error)
        if not plan.answers:
            return [percent(max_error), "none" if plan.answers == 0 else "no number would do", "", ""]
        enough = "yes" if plan.assigned + plan.available >= plan.answers else "no"
        return [percent(max_error), f"about {plan.answers:,}", _duration(plan.hours) if plan.hours else "", enough]

    header = ["At most", "More answers to rate", "The team's time", "The study has them"]
    return table("What other promises would take", header, map(cells, _USUAL_PROMISES)).without_empty_columns()


def _estimates(evidence: Evidence, scores: Scores, figure: Figure) -> list[Estimate]:
    if figure == "alpha":
        return [alpha(evidence.labels[scores.criterion].ratings)]
    if figure == "auc":
        return [evidence.labelled(scores).auc]
    if figure == "pass_rate":
        return [row.rate for row in pass_rates(evidence, scores.criterion, scores)[0]]
    return [getattr(threshold_row(evidence, scores, "balanced"), figure)]


def plan_width(evidence: Evidence, scores: Scores, figure: Figure, width: float) -> Plan:
    """`width` is from one end of the interval to the other. The figure is taken to stay where it is."""
    check_share("width", width)
    is_rate = figure not in ("auc", "alpha")
    whose = FIGURES[figure] if figure in ("alpha", "pass_rate") else f"the {FIGURES[figure]} of {scores.judge}"
    wide = f"{width * 100:g} points" if is_rate else f"{width:g}"
    goal = f"an interval {wide} wide on {whose} ({scores.criterion})"
    growth = 1.0
    for estimate in _estimates(evidence, scores, figure):
        if estimate.low is None or estimate.high is None:
            unknown = f"There is no interval to plan from yet. {estimate.reason} Rate 30 more answers, and ask again."
            return _plan(evidence, scores, goal, None, unknown)
        growth = max(growth, growth_for_width(estimate, width, is_rate=is_rate))
    labels = evidence.labels[scores.criterion]
    have = np.sum(labels.counting & (True if figure in ("alpha", "pass_rate") else scores.given))
    return _plan(evidence, scores, goal, math.ceil(have * (growth - 1)), f"The labels already give {goal}.")


def asked_plans(evidence: Evidence, promise: float | None, width: float | None) -> list[Plan]:
    """For each criterion's recommended judge: a promise on its false passes, and a width for their interval."""
    if promise is None and width is None:
        return []
    for name, value in (("--promise", promise), ("--width", width)):
        if value is not None:
            check_share(name, value)
    judges = [judge for name in evidence.labels if (judge := best_judge(evidence, name))]
    if not judges:
        raise InputError("A plan starts from a few rated answers that a judge has scored, and the study has none.")
    plans = [plan_promise(evidence, judge, "cautious", promise) for judge in judges if promise]
    return plans + [plan_width(evidence, judge, "false_pass", width) for judge in judges if width]
