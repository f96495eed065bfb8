"""How far scores follow a trait of the answers, such as their length, among answers that people rate alike."""

from dataclasses import dataclass

import numpy as np

from calibration.stats.estimate import Estimate, Floats, Ints, undefined
from calibration.stats.jackknife import blocks_of, coefficient, ratio, whole_and_without_each

_SPEARMAN_FLOOR = 1.1


@dataclass(frozen=True)
class Lean:
    """The partial rank correlation, and the plain ones of the judge and of people with the trait."""

    effect: Estimate
    judge: float = 0.0
    people: float = 0.0


def _ranks(values: Floats) -> tuple[Floats, int]:
    """Standardised ranks, and how many values differ from the most common one."""
    _, ties, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = (counts.cumsum() - counts / 2)[ties]
    return (ranks - ranks.mean()) / (ranks.std() or 1.0), len(values) - int(counts.max())


def lean(scores: Floats, trait: Floats, human: Floats, groups: Ints) -> Lean:
    n = len(scores)
    if n < 2:
        return Lean(undefined(n, "Fewer than two answers drawn at random have both a score and a rating."))
    (x, unusual_scores), (z, unusual_traits), (y, _) = _ranks(scores), _ranks(trait), _ranks(human)
    columns = np.stack([np.ones(n), x, z, y], axis=1)
    sums = whole_and_without_each(columns[:, :, None] * columns[:, None, :], blocks_of(groups))
    moments = sums[:, 1:, 1:] - sums[:, 1:, :1] * sums[:, :1, 1:] / np.maximum(sums[:, :1, :1], 1)
    left = moments - moments[:, :, 2:] * moments[:, 2:, :] / np.maximum(moments[:, 2:, 2:], 1e-9)
    spread = left[:, 0, 0] * left[:, 1, 1]
    partial = ratio(left[:, 0, 1], np.sqrt(np.where(np.minimum(left[:, 0, 0], left[:, 1, 1]) > 1e-6, spread, 0)))
    if np.isnan(partial[0]):
        return Lean(undefined(n, "Among answers that people rate alike, there is no variation to compare."))
    effect = coefficient(partial, n=n, unusual=min(unusual_scores, unusual_traits), floor=_SPEARMAN_FLOOR)
    return Lean(effect, float(x @ z / n), float(y @ z / n))
