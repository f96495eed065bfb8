"""Shares and means of answers that come in correlated groups."""

import numpy as np
from scipy.special import gammaincinv, ndtr

from calibration.stats.difference import InfluenceEstimate
from calibration.stats.estimate import (
    MIN_GROUPS,
    Estimate,
    Flags,
    Floats,
    Ints,
    count_groups,
    critical_value,
    too_few_groups,
    undefined,
    with_interval,
)


def wilson(share: float, size: float, critical: float) -> tuple[float, float]:
    """Wilson's score interval for a share of `size` observations, `critical` standard errors to each side."""
    shrinkage = critical**2 / size
    centre = (share + shrinkage / 2) / (1 + shrinkage)
    half = np.sqrt(shrinkage * share * (1 - share) + shrinkage**2 / 4) / (1 + shrinkage)
    low = min(centre - half, _least_count(share * size, critical) / size)
    high = max(centre + half, 1 - _least_count((1 - share) * size, critical) / size)
    return max(0.0, low), min(1.0, high)


def _least_count(count: float, critical: float) -> float:
    """Poisson's lower bound for up to three events, and infinity for more.

    Wilson's interval misses a small rate after a few unlucky marks. This bound doesn't (Brown et al. 2001).
    """
    return float(gammaincinv(count, 2 * ndtr(-critical))) if 0 < count <= 3 + 1e-9 else np.inf


def variance_of_mean(values: Floats, groups: Ints) -> float:
    """The delete-a-group jackknife variance, which doesn't flatter groups of unequal size."""
    sizes = np.bincount(groups)
    sums = np.bincount(groups, values - values.mean())[sizes > 0]
    shifts = sums / (len(values) - sizes[sizes > 0])
    return float((len(sums) - 1) / len(sums) * np.sum(shifts**2))


def effective_size(values: Floats, groups: Ints) -> float:
    """How many independent yes-or-no observations would pin the mean of `values`, in [0, 1], as tightly."""
    n, share = len(values), values.mean()
    spread = share * (1 - share)
    sizes = np.bincount(groups)
    if spread < 1e-12:
        # Nothing varies, so nothing shows that a group's answers are worth more than one.
        return float(n**2 / np.sum(sizes**2))
    # Two observations at the ends of the range keep a lucky run of equal values from reading as certainty.
    independent = (np.sum((values - share) ** 2) + 2 * spread) / (n + 2) / n
    grouped = variance_of_mean(values, groups) if sizes.max() > 1 else 0.0
    return float(spread / max(independent, grouped))


def rate(marks: Flags | Floats, groups: Ints, *, empty: str, confidence: float = 0.95) -> Estimate:
    """The mean of values in [0, 1], with Wilson's interval at the effective size."""
    values = np.asarray(marks, dtype=float)
    n, separate = len(values), count_groups(groups)
    if n == 0:
        return undefined(0, empty)
    share = float(values.mean())
    if separate < min(n, MIN_GROUPS):
        return too_few_groups(share, n, separate)
    # Only for independent yes-or-no marks does the spread follow from the share. Otherwise it is an estimate too.
    exact = n == 1 or (separate == n and bool(np.all((values == 0) | (values == 1))))
    critical = critical_value(confidence, None if exact else separate - 1)
    return with_interval(share, *wilson(share, effective_size(values, groups), critical), n)


def influence_on_mean(values: Floats, groups: Ints) -> Floats:
    """Each group's summed deviation from the mean."""
    return np.bincount(groups, values - values.mean()).astype(float) if len(values) else np.zeros(0)


def rate_with_influence(values: Floats, groups: Ints, *, empty: str) -> InfluenceEstimate:
    return InfluenceEstimate(rate(values, groups, empty=empty), influence_on_mean(values, groups))


def bounded_mean(values: Floats, groups: Ints, *, reach: float, empty: str) -> Estimate:
    """The mean of values that lie between -`reach` and `reach`."""
    share = rate((values / reach + 1) / 2, groups, empty=empty)
    if share.value is None:
        return share
    mean = float(values.mean())
    if share.low is None or share.high is None or count_groups(groups) < MIN_GROUPS:
        return too_few_groups(mean, share.n, count_groups(groups))
    return with_interval(mean, (2 * share.low - 1) * reach, (2 * share.high - 1) * reach, share.n)
