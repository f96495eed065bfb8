"""How far scores follow a trait of the answers, such as their length, among answers that people rate alike."""

from dataclasses import dataclass

import numpy as np

from calibration.stats.estimate import Estimate, Floats, Ints, midranks, undefined
from calibration.stats.jackknife import blocks_of, fisher_z_interval, ratio, whole_and_without_each
from calibration.stats.weights import relative, subset

# A little over the 1.06 of a plain rank correlation. benchmarks/coverage.py checks this and the next.
_SPEARMAN_FLOOR = 1.1
# Where ratings are mostly noise, a full correction would be too.
_LEAST_RELIABILITY = 0.5


@dataclass(frozen=True)
class PartialCorrelation:
    """The partial rank correlation, and the plain ones of the judge and of people with the trait."""

    effect: Estimate
    judge: float = 0.0
    people: float = 0.0


def _ranks(values: Floats, weights: Floats) -> tuple[Floats, int]:
    """Standardised ranks, and how many values differ from the most common one."""
    _, ties, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = midranks(np.bincount(ties, weights))[ties]
    centred = ranks - np.average(ranks, weights=weights)
    spread = np.sqrt(np.average(centred**2, weights=weights))
    return centred / (spread if spread > 1e-9 else 1.0), len(values) - int(counts.max())


def rating_noise(values: Floats, weights: Floats | None = None) -> Floats:
    """For each answer, the variance of its mean rating. `values` is reviewers by answers, NaN where there is none."""
    given = ~np.isnan(values)
    counts = given.sum(axis=0)
    several = given & (counts > 1)
    apart = np.where(several, values - np.nansum(values, axis=0) / np.maximum(counts, 1), 0)
    # A reviewer's steady offset is no noise.
    apart -= several * (apart.sum(axis=1) / np.maximum(several.sum(axis=1), 1))[:, None]
    spread = np.sum(apart**2, axis=0) / np.maximum(counts - 1, 1)
    usual = np.average(spread[counts > 1], weights=subset(weights, counts > 1)) if several.any() else 0.0
    return np.asarray(np.where(counts > 1, spread, usual) / np.maximum(counts, 1))


def _reliability(human: Floats, noise: Floats, blocks: Ints, weights: Floats) -> Floats:
    """The share of the human values' variance that is no noise: of all answers, then without each block."""
    centred = human - human.mean()
    count, total, squares, noises = whole_and_without_each(
        np.stack([np.ones(len(human)), centred, centred**2, noise], axis=1), blocks, weights
    ).T
    noise_share = ratio(noises, squares - total**2 / np.maximum(count, 1))
    return np.nan_to_num(1 - noise_share, nan=1).clip(_LEAST_RELIABILITY, 1)


def partial_rank_correlation(
    scores: Floats,
    trait: Floats,
    human: Floats,
    groups: Ints,
    noise: Floats | None = None,
    weights: Floats | None = None,
) -> PartialCorrelation:
    """The rank correlation of scores and a trait, with the human value held fixed.

    Noisy ratings leave some quality unexplained, and a fair judge then seems to favour whatever goes with quality.
    `noise`, from `rating_noise`, corrects for that attenuation (after Spearman 1904).
    """
    n = len(scores)
    if n < 2:
        return PartialCorrelation(
            undefined(n, "Fewer than two answers drawn at random have both a score and a rating.")
        )
    weights = relative(weights, n)
    (x, unusual_scores), (z, unusual_traits), (y, _) = (_ranks(each, weights) for each in (scores, trait, human))
    columns = np.stack([np.ones(n), x, z, y], axis=1)
    blocks = blocks_of(groups)
    sums = whole_and_without_each(columns[:, :, None] * columns[:, None, :], blocks, weights)
    moments = sums[:, 1:, 1:] - sums[:, 1:, :1] * sums[:, :1, 1:] / np.maximum(sums[:, :1, :1], 1)
    left = moments - moments[:, :, 2:] * moments[:, 2:, :] / np.maximum(moments[:, 2:, 2:], 1e-9)
    spread = left[:, 0, 0] * left[:, 1, 1]
    reliability = 1 if noise is None else _reliability(human, noise, blocks, weights)
    explained = (moments[:, 0, 1] - left[:, 0, 1]) / reliability
    partial = ratio(
        moments[:, 0, 1] - explained, np.sqrt(np.where(np.minimum(left[:, 0, 0], left[:, 1, 1]) > 1e-6, spread, 0))
    )
    if np.isnan(partial[0]):
        return PartialCorrelation(
            undefined(n, "Among answers that people rate alike, there is no variation to compare.")
        )
    effect = fisher_z_interval(
        partial, n=n, unusual=min(unusual_scores, unusual_traits), floor=_SPEARMAN_FLOOR, weights=weights
    )
    return PartialCorrelation(effect, float(weights * x @ z / n), float(weights * y @ z / n))
