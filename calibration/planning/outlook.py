"""What the labels could establish once a batch is rated, or after another half hour."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pace import team_pace
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.estimate import Estimate, critical_value
from calibration.stats.neyman_pearson import upper_bound
from calibration.stats.rates import wilson
from calibration.study.steps import open_steps
from calibration.wording import counted, percent

ASSUMED_FALSE_PASS = 0.25
_ASSUMED_REJECTED = 0.2
_MEASURED_FROM = 10
_HALF_HOUR = 30 * 60


@dataclass(frozen=True, kw_only=True)
class Outlook:
    criterion: str
    labels: int
    share_rejected: float
    # Whether that share comes from the labels so far, or is a guess.
    measured: bool

    @property
    def rejected(self) -> int:
        return round(self.labels * self.share_rejected)

    @property
    def enough_for_threshold(self) -> bool:
        return min(self.rejected, self.labels - self.rejected) >= MIN_EACH_SIDE

    @property
    def false_pass_interval(self) -> tuple[float, float]:
        """Around `ASSUMED_FALSE_PASS`, if the answers were independent."""
        return wilson(ASSUMED_FALSE_PASS, self.rejected, critical_value(0.95))

    @property
    def best_promise(self) -> float:
        """What a judge that passes no rejected answer could promise."""
        return float(upper_bound(0.0, float(self.rejected), 0.95))


def outlook(evidence: Evidence, criterion: str, drawn_ids: Sequence[str]) -> Outlook:
    """The labels that there would be once these randomly drawn answers are rated too."""
    labels = evidence.labels[criterion]
    counting = (labels.rated | labels.waiting) & ~labels.targeted
    counting[[evidence.index[i] for i in drawn_ids if labels.criterion.applies_to(evidence.study.item_by_id[i])]] = True
    verdicts = labels.verdicts[labels.counting]
    measured, share = len(verdicts) >= _MEASURED_FROM, _ASSUMED_REJECTED
    if measured:
        seen = np.average(1 - labels.acceptance[labels.counting], weights=labels.weights_of(labels.counting))
        share = (float(seen) * len(verdicts) + 1) / (len(verdicts) + 2)
    return Outlook(criterion=criterion, labels=int(counting.sum()), share_rejected=share, measured=measured)


@dataclass(frozen=True, kw_only=True)
class HalfHour:
    """What half an hour by each reviewer who has tasks open would add."""

    labels: int
    # The interval that the rate would then have, if it stays where it is. None where it has none now.
    interval: tuple[float, float] | None


def next_half_hour(evidence: Evidence, criterion: str, rate: Estimate | None) -> HalfHour:
    study, labels, pace = evidence.study, evidence.labels[criterion], team_pace(evidence.study)
    spent: dict[str, float] = defaultdict(float)
    readings = 0
    for task, steps in open_steps(study):
        if steps and not task.skipped and spent[task.reviewer] < _HALF_HOUR:
            spent[task.reviewer] += pace.seconds([study.item_by_id[i] for i in task.item_ids], len(steps))
            readings += sum(step.criterion.name == criterion for step in steps)
    have = int(labels.counting.sum())
    each = float(labels.ratings.counts.sum(axis=1)[labels.counting].mean()) if have >= _MEASURED_FROM else 2.0
    more = math.ceil(readings / each)
    if rate is None or rate.value is None or rate.low is None or rate.high is None or not have:
        return HalfHour(labels=more, interval=None)
    # Wilson's interval, solved for the number of independent answers that would give the present one.
    z, end = critical_value(0.95), rate.high if rate.value < 0.5 else rate.low
    if end in (0, 1, rate.value):
        return HalfHour(labels=more, interval=None)
    size = z**2 * end * (1 - end) / (end - rate.value) ** 2
    return HalfHour(labels=more, interval=wilson(rate.value, size * (have + more) / have, z))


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
