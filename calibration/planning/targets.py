"""What a batch can be aimed at or spread over."""

from collections.abc import Sequence

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.ranking import best_judge
from calibration.errors import InputError
from calibration.stats.estimate import Floats
from calibration.topics.thresholds import threshold_row


def standing(values: Floats) -> Floats:
    """Each value's place among them all, from 0 to 1, so that scores on other scales compare. NaN stays NaN."""
    given = ~np.isnan(values)
    ordered = np.sort(values[given])
    below, up_to = (np.searchsorted(ordered, values, side) for side in ("left", "right"))
    return np.where(given, (below + up_to) / (2 * max(1, len(ordered))), np.nan)


def _by_id(evidence: Evidence, values: Floats) -> dict[str, float]:
    return {evidence.items[at].id: float(values[at]) for at in np.flatnonzero(~np.isnan(values))}


def _judges(evidence: Evidence, criterion: str) -> list[Scores]:
    return [scores for scores in evidence.judge_scores if scores.criterion == criterion]


def judges_apart(evidence: Evidence, criteria: Sequence[str]) -> dict[str, float]:
    """For each answer, how far apart the judges of one criterion place it."""
    gaps = [
        np.abs(standing(first.values) - standing(second.values))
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
    return _by_id(evidence, standing(judge.values))
