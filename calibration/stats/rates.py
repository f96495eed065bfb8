"""Shares and means of answers that come in correlated groups, and may weigh differently.

Intervals are taken at an effective sample size (after Korn and Graubard 1998). benchmarks/coverage.py checks them, and
benchmarks/adaptive_coverage.py those with weights.
"""

import numpy as np
from scipy.special import betaincinv, gammaincinv, ndtr

from calibration.gate_kernel.change import MIN_GROUPS
from calibration.stats.difference import InfluenceEstimate
from calibration.stats.estimate import (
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
from calibration.stats.weights import kish_size, relative, typical_weight, unless_equal


def wilson(share: float, size: float, critical: float) -> tuple[float, float]:
    """Wilson's (1927) score interval for a share of `size` observations, `critical` standard errors to each side."""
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


def upper_bound(errors: Floats | float, size: Floats | float, confidence: float) -> Floats:
    """Clopper and Pearson's (1934) one-sided bound, for counts that need not be whole."""
    rest = np.asarray(size - errors)
    return np.where(rest > 0, betaincinv(errors + 1, np.maximum(rest, 1e-12), confidence), 1.0)


def weighted_wilson(
    share: float, size: float, critical: float, values: Floats, weights: Floats, unseen_weight: float | None = None
) -> tuple[float, float]:
    """Wilson's interval, widened for the heavy answers that a draw with unequal chances may have missed.

    The variance seen rests on the events seen. If the true share is higher, the missing events are among the other
    answers, and have their weight, or `unseen_weight` where that is known (after Fay and Feuer 1997).
    """
    seen = typical_weight(weights, (values - share) ** 2) or typical_weight(weights)

    def high_end(start: float, missing_weight: float) -> float:
        end = wilson(start, size, critical)[1]
        for _ in range(3 if missing_weight > seen * (1 + 1e-9) else 0):
            missing_share = 1 - start / end
            end = wilson(start, size / (1 + missing_share * (missing_weight / seen - 1)), critical)[1]
        return end

    low = 1 - high_end(1 - share, typical_weight(weights, values))
    return low, high_end(share, unseen_weight or typical_weight(weights, 1 - values))


def variance_of_mean(values: Floats, groups: Ints, weights: Floats | None = None) -> float:
    """The delete-a-group jackknife variance (Kott 2001), which doesn't flatter groups of unequal size."""
    weights = relative(weights, len(values))
    sizes = np.bincount(groups, weights)
    sums = influence_on_mean(values, groups, weights)[sizes > 0]
    shifts = sums / (len(values) - sizes[sizes > 0])
    return float((len(sums) - 1) / len(sums) * np.sum(shifts**2))


def influence_on_mean(values: Floats, groups: Ints, weights: Floats | None = None) -> Floats:
    """Each group's summed deviation from the mean."""
    if len(values) == 0:
        return np.zeros(0)
    weights = relative(weights, len(values))
    return np.bincount(groups, weights * (values - np.average(values, weights=weights))).astype(float)


def effective_size(values: Floats, groups: Ints, weights: Floats | None = None) -> float:
    """How many independent yes-or-no observations would pin the mean of `values`, in [0, 1], as tightly."""
    n, alike = len(values), unless_equal(weights) is None
    weights = relative(weights, n)
    share = np.average(values, weights=weights)
    spread = share * (1 - share)
    if spread < 1e-12:
        # Nothing varies, so nothing shows that a group's answers are worth more than one.
        return kish_size(np.bincount(groups, weights).astype(float))
    # Two observations at the ends of the range keep a lucky run of equal values from reading as certainty.
    independent = (np.sum((weights * (values - share)) ** 2) + 2 * spread * typical_weight(weights)) / (n + 2) / n
    grouped = 0.0 if alike and count_groups(groups) == n else variance_of_mean(values, groups, weights)
    return float(spread / max(independent, grouped))


def rate(
    marks: Flags | Floats,
    groups: Ints,
    *,
    empty: str,
    confidence: float = 0.95,
    weights: Floats | None = None,
    unseen_weight: float | None = None,
    inflation: float = 1.0,
) -> Estimate:
    """The mean of values in [0, 1], with Wilson's interval at the effective size.

    `unseen_weight` is the weight that a further mark would have, on the scale of `weights`. `inflation` multiplies
    the variance, for a design that adds some which the weights don't show.
    """
    values = np.asarray(marks, dtype=float)
    n, separate = len(values), count_groups(groups)
    if n == 0:
        return undefined(0, empty)
    share = float(np.clip(np.average(values, weights=unless_equal(weights)), 0, 1))
    if separate < min(n, MIN_GROUPS):
        return too_few_groups(share, n, separate)
    # Only for independent yes-or-no marks does the spread follow from the share. Otherwise it is an estimate too.
    plain_marks = unless_equal(weights) is None and bool(np.all((values == 0) | (values == 1)))
    exact = n == 1 or (separate == n and plain_marks)
    critical = critical_value(confidence, None if exact else separate - 1)
    size = effective_size(values, groups, weights) / inflation
    if weights is None:
        return with_interval(share, *wilson(share, size, critical), n)
    return with_interval(share, *weighted_wilson(share, size, critical, values, weights, unseen_weight), n)


def rate_at_most(
    marks: Flags, groups: Ints, *, empty: str, confidence: float = 0.95, weights: Floats | None = None
) -> Estimate:
    """A share with a one-sided interval, from 0 to Clopper and Pearson's bound at the effective size."""
    found = rate(marks, groups, empty=empty, weights=weights)
    if found.value is None or found.high is None:
        return found
    size = min(effective_size(marks.astype(float), groups, weights), kish_size(relative(weights, found.n)))
    return with_interval(found.value, 0, float(upper_bound(found.value * size, size, confidence)), found.n)


def rate_with_influence(
    values: Floats, groups: Ints, *, empty: str, weights: Floats | None = None
) -> InfluenceEstimate:
    found = rate(values, groups, empty=empty, weights=weights)
    return InfluenceEstimate(found, influence_on_mean(values, groups, weights))


def bounded_mean(values: Floats, groups: Ints, *, reach: float, empty: str, weights: Floats | None = None) -> Estimate:
    """The mean of values that lie between -`reach` and `reach`."""
    share = rate((values / reach + 1) / 2, groups, empty=empty, weights=weights)
    if share.value is None:
        return share
    mean = float(np.average(values, weights=unless_equal(weights)))
    if share.low is None or share.high is None or count_groups(groups) < MIN_GROUPS:
        return too_few_groups(mean, share.n, count_groups(groups))
    return with_interval(mean, (2 * share.low - 1) * reach, (2 * share.high - 1) * reach, share.n)
