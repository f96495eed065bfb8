"""How many more labels a goal takes, and how long the team would need for them."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.planning.pace import WEEK_IN_ANSWERS, WEEK_IN_HOURS, Pace, team_pace
from calibration.analysis.rows import ThresholdRow
from calibration.analysis.versions import pass_rates
from calibration.stats.agreement import alpha
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.estimate import Estimate, Flags
from calibration.stats.growth import growth_for_width
from calibration.stats.neyman_pearson import initial_false_block
from calibration.study.model import Study

Figure = Literal["false_pass", "false_block", "pass_rate", "auc", "alpha"]
RATES: tuple[Figure, ...] = ("false_pass", "false_block", "pass_rate")

_TASKS_SAMPLED = 200
# A judge whose AUC is over the first, and could still be the second, is worth more labels before it is given up.
_PROMISING_AUC, _POSSIBLE_AUC = 0.55, 0.7
_FEWEST_MORE = 10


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


def current_estimates(evidence: Evidence, scores: Scores, figure: Figure) -> list[Estimate]:
    """The figure as it stands: one estimate, or one for each version."""
    if figure == "alpha":
        return [alpha(evidence.labels[scores.criterion].ratings)]
    if figure == "auc":
        return [evidence.labelled(scores).auc]
    if figure == "pass_rate":
        return [row.rate for row in pass_rates(evidence, scores.criterion, scores)[0]]
    return [getattr(threshold_row(evidence, scores, "balanced"), figure)]


def answers_for_width(
    evidence: Evidence, scores: Scores, figure: Figure, estimates: list[Estimate], width: float
) -> int:
    """How many more labels narrow each interval to `width`, if the figure stays where it is."""
    growth = max([1.0, *(growth_for_width(each, width, is_rate=figure in RATES) for each in estimates)])
    counting = evidence.labels[scores.criterion].counting
    have = np.sum(counting if figure in ("alpha", "pass_rate") else counting & scores.given)
    return math.ceil(have * (growth - 1))


def answers_to_beat_a_coin(auc: Estimate, labels: int) -> int | None:
    """How many more labels would lift the AUC's interval above 0.5. None for a judge that isn't worth them."""
    if auc.value is None or auc.low is None or auc.value <= _PROMISING_AUC or auc.is_below(_POSSIBLE_AUC):
        return None
    # The interval narrows with the square root of the labels.
    growth = ((auc.value - auc.low) / (auc.value - 0.5)) ** 2
    return max(_FEWEST_MORE, math.ceil(labels * (growth - 1)))
