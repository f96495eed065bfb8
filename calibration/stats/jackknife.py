"""Intervals from leaving out one group of answers at a time: the delete-a-group jackknife (Kott 2001).

There is no randomness, so the same data gives the same figure. benchmarks/coverage.py checks the constants.
"""

import numpy as np

from calibration.gate_kernel.change import MIN_GROUPS
from calibration.stats.estimate import (
    Estimate,
    Floats,
    Ints,
    critical_value,
    renumber,
    too_few_groups,
    with_interval,
    without_interval,
)
from calibration.stats.weights import kish_size, relative

# Past this many groups they are left out in blocks: the cost stops growing, and the interval barely widens.
MAX_BLOCKS = 100
# Where nearly every answer has the same value, a coefficient rests on the few others, and no interval covers well.
MIN_UNUSUAL = 5
# With weights, an interval reaches at most this much further towards zero. See benchmarks/adaptive_coverage.py.
_MOST_WIDENING = 1.3


def blocks_of(groups: Ints) -> Ints:
    return renumber(groups) % MAX_BLOCKS


def whole_and_without_each(features: Floats, blocks: Ints, weights: Floats | None = None) -> Floats:
    """Sum each answer's features: first over all answers, then without each block in turn."""
    if weights is not None:
        features = (features.T * relative(weights, len(features))).T
    sums = np.zeros((blocks.max() + 1, *features.shape[1:]))
    np.add.at(sums, blocks, features)
    total = sums.sum(axis=0, keepdims=True)
    return np.concatenate([total, total - sums])


def jackknife_variance(replicates: Floats) -> float:
    return float((len(replicates) - 1) * np.var(replicates))


def _degrees(replicates: Floats) -> float:
    """Satterthwaite's (1946) degrees of freedom: under the groups less one where a few carry most of the variance."""
    squares = (replicates - replicates.mean()) ** 2
    carrying = 3 * squares.sum() ** 2 / np.sum(squares**2) if squares.max() > 1e-24 else np.inf
    return float(min(len(replicates) - 1, carrying))


def fisher_z_interval(
    values: Floats, *, n: int, unusual: int, floor: float = 1.0, confidence: float = 0.95, weights: Floats | None = None
) -> Estimate:
    """A coefficient in [-1, 1] with a t interval on Fisher's (1921) z scale.

    `values` is the whole sample's coefficient followed by its replicates. The variance is never taken to be under
    `floor` / (n - 3), the textbook one for independent answers, since sparse data makes the jackknife's too small.
    With `weights`, that n is Kish's.
    """
    value, replicates = float(np.clip(values[0], -1, 1)), values[1:]
    if len(replicates) < MIN_GROUPS:
        return too_few_groups(value, n, len(replicates))
    if unusual < MIN_UNUSUAL:
        reason = (
            f"All but {unusual} of the {n} answers have the same value; an interval needs {MIN_UNUSUAL} that differ."
        )
        return without_interval(value, n, reason)
    if abs(value) > 1 - 1e-9:
        return without_interval(value, n, "There is no exception to measure the uncertainty from. Rate more answers.")
    if np.isnan(replicates).any():
        return without_interval(value, n, "All the variation is in one question or conversation. Rate more of them.")
    # On the plain scale first: a replicate may reach 1, where z is infinite.
    plain = jackknife_variance(replicates) / (1 - value**2) ** 2
    inside = np.abs(replicates).max() < 1 - 1e-9
    size = n if weights is None else max(MIN_GROUPS, kish_size(weights))
    variance = max(jackknife_variance(np.arctanh(replicates)) if inside else 0.0, plain, floor / (size - 3))
    half = critical_value(confidence, _degrees(replicates)) * np.sqrt(variance)
    # The exceptions that weaken a coefficient may lie among the thinly drawn answers, and be missed altogether.
    towards_zero = half * min(max(1.0, n / size), _MOST_WIDENING)
    down, up = (towards_zero, half) if value > 0 else (half, towards_zero)
    return with_interval(value, np.tanh(np.arctanh(value) - down), np.tanh(np.arctanh(value) + up), n)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """`top` over `bottom`, or NaN where there is nothing to divide by."""
    return np.divide(top, bottom, out=np.full(np.shape(top), np.nan), where=np.abs(bottom) > 1e-12)  # type: ignore[no-any-return]
