"""What a batch can be aimed at or spread over, and what its size can establish."""

from collections.abc import Iterator, Sequence

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.recommended import best_judge
from calibration.analysis.judges.thresholds import threshold_row
from calibration.errors import InputError
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.estimate import Floats, critical_value
from calibration.stats.neyman_pearson import upper_bound
from calibration.stats.rates import wilson
from calibration.wording import counted, percent

_ASSUMED_REJECTED = 0.2
_ASSUMED_FALSE_PASS = 0.25


def _standing(scores: Scores) -> Floats:
    """Each score's place among the judge's scores, from 0 to 1, so that judges on other scales compare."""
    ordered = np.sort(scores.values[scores.given])
    below, up_to = (np.searchsorted(ordered, scores.values, side) for side in ("left", "right"))
    return np.where(scores.given, (below + up_to) / (2 * max(1, len(ordered))), np.nan)


def _by_id(evidence: Evidence, values: Floats) -> dict[str, float]:
    return {evidence.items[at].id: float(values[at]) for at in np.flatnonzero(~np.isnan(values))}


def _judges(evidence: Evidence, criterion: str) -> list[Scores]:
    return [scores for scores in evidence.judge_scores if scores.criterion == criterion]


def judges_apart(evidence: Evidence, criteria: Sequence[str]) -> dict[str, float]:
    """For each answer, how far apart the judges of one criterion place it."""
    gaps = [
        np.abs(_standing(first) - _standing(second))
        for criterion in criteria
        for at, first in enumerate(_judges(evidence, criterion))
        for second in _judges(evidence, criterion)[:at]
    ]
    if not gaps:
        raise InputError("No criterion of this batch has two judges, so there are none that disagree.")
    return _by_id(evidence, np.fmax.reduce(gaps))


def nearness_to_threshold(evidence: Evidence, criteria: Sequence[str]) -> dict[str, float]:
    """Higher for answers nearer to a criterion's `balanced` threshold."""
    distances = []
    for criterion in criteria:
        judge = best_judge(evidence, criterion) if criterion in evidence.labels else None
        if judge and (threshold := threshold_row(evidence, judge, "balanced").threshold) is not None:
            distances.append(np.abs(judge.values - judge.sign * threshold) / np.nanstd(judge.values))
    if not distances:
        raise InputError("No criterion of this batch has a threshold yet. Have a random batch rated first.")
    return _by_id(evidence, -np.fmin.reduce(distances))


def score_standing(evidence: Evidence, criteria: Sequence[str]) -> dict[str, float]:
    """Each answer's place among the scores of the first of these criteria that has a judge."""
    judge = next((scores for criterion in criteria for scores in _judges(evidence, criterion)), None)
    if judge is None:
        raise InputError("No judge has scored a criterion of this batch, so it can't be spread over scores.")
    return _by_id(evidence, _standing(judge))


def outlook(evidence: Evidence, criterion: str, drawn_ids: Sequence[str]) -> Iterator[str]:
    """What the labels could establish once these randomly drawn answers are rated too."""
    labels = evidence.labels[criterion]
    counting = (labels.rated | labels.waiting) & ~labels.targeted
    counting[[evidence.index[i] for i in drawn_ids if labels.criterion.applies_to(evidence.study.item_by_id[i])]] = True
    total, verdicts = int(counting.sum()), labels.verdicts[labels.counting]
    if len(verdicts) >= 10:
        share, basis = (float(np.sum(1 - np.nan_to_num(verdicts, nan=0.5))) + 1) / (len(verdicts) + 2), "as so far"
    else:
        share, basis = _ASSUMED_REJECTED, "a guess"
    rejected = round(total * share)
    yield (
        f"{criterion} would have {counted(total, 'random label')}. If {percent(share)} are rejected ({basis}), "
        f"that is about {rejected}."
    )
    if min(rejected, total - rejected) < MIN_EACH_SIDE:
        yield f"That is too few for a threshold, which needs {MIN_EACH_SIDE} accepted and {MIN_EACH_SIDE} rejected."
        return
    low, high = wilson(_ASSUMED_FALSE_PASS, rejected, critical_value(0.95))
    yield (
        f"At best, a false pass rate of {percent(_ASSUMED_FALSE_PASS)} would be known to lie between {percent(low)} "
        f"and {percent(high)}, and a judge that passes none of them could promise "
        f"{percent(float(upper_bound(0.0, float(rejected), 0.95)))}."
    )
