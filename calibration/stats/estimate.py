"""A figure with its interval, and the array handling that every method shares."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.errors import InputError
from calibration.gate_kernel.change import MIN_GROUPS as MIN_GROUPS

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A value and its interval from `n` observations. Whatever can't be given is None, and `reason` says why."""

    value: float | None
    low: float | None = None
    high: float | None = None
    n: int
    reason: str | None = None

    def is_above(self, bound: float) -> bool:
        """Whether the whole interval lies above `bound`. Without an interval, nothing is shown."""
        return self.low is not None and self.low > bound

    def is_below(self, bound: float) -> bool:
        """Whether the whole interval lies below `bound`. Without an interval, nothing is shown."""
        return self.high is not None and self.high < bound

    def sort_key(self) -> tuple[float, float]:
        """Order shares and AUCs by what is shown of them: the lower end, then the value. Unknown ranks as 0."""
        return (0.0 if self.low is None else self.low, 0.0 if self.value is None else self.value)


def negated(estimate: Estimate) -> Estimate:
    value, low, high = (None if end is None else -end for end in (estimate.value, estimate.high, estimate.low))
    return replace(estimate, value=value, low=low, high=high)


def undefined(n: int, reason: str) -> Estimate:
    return Estimate(value=None, n=int(n), reason=reason)


def without_interval(value: float, n: int, reason: str) -> Estimate:
    return Estimate(value=float(value), n=int(n), reason=reason)


def with_interval(value: float, low: float, high: float, n: int) -> Estimate:
    return Estimate(value=float(value), low=float(min(low, value)), high=float(max(high, value)), n=int(n))


def too_few_groups(value: float, n: int, groups: int) -> Estimate:
    reason = f"An interval needs {MIN_GROUPS} or more separate questions or conversations, and this rests on {groups}."
    return without_interval(value, n, reason)


def critical_value(confidence: float, degrees: float | None = None) -> float:
    """Half the width of a two-sided interval in standard errors: Student's t, or the normal without `degrees`."""
    from scipy.special import ndtri, stdtrit  # here, so that a gate needn't wait for SciPy

    quantile = (1 + confidence) / 2
    return float(ndtri(quantile) if degrees is None else stdtrit(degrees, quantile))


def check_share(name: str, share: float) -> None:
    if not 0 < share < 1:
        example = 0.95 if name == "confidence" else 0.1
        raise InputError(f"{name} must be between 0 and 1, such as {example}, not {share}.")


def as_floats(name: str, values: ArrayLike, length: int | None = None) -> Floats:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be numbers, with NaN where one is missing.") from None
    if array.ndim != 1 or length not in (None, len(array)):
        raise InputError(f"{name} must have one value for each answer, but has the shape {array.shape}.")
    if np.isinf(array).any():
        raise InputError(f"{name} must be finite.")
    return array


def as_verdicts(accepted: ArrayLike, length: int) -> Floats:
    verdicts = as_floats("accepted", accepted, length)
    if not np.isin(verdicts[~np.isnan(verdicts)], (0, 1)).all():
        raise InputError("accepted must be True or False for each answer, or NaN where it is undecided.")
    return verdicts


def as_groups(groups: Any, length: int) -> Ints:
    """Number the groups. Without any, each answer is a group of its own."""
    if groups is None:
        return np.arange(length)
    names = np.asarray(groups)
    if names.shape != (length,):
        raise InputError(
            f"groups must name the group of each of the {length} answers, but has the shape {names.shape}."
        )
    return renumber(names.astype(str) if names.dtype == object else names)


def renumber(groups: NDArray[Any]) -> Ints:
    """Codes from 0 without gaps, in sorted order, so that the order of the rows changes nothing."""
    return np.unique(groups, return_inverse=True)[1]


def count_groups(groups: Ints) -> int:
    return int(np.count_nonzero(np.bincount(groups)))


def midranks(counts: Floats | Ints) -> Floats:
    """The middle rank of each run of tied values, from how many there are of each, in order along the last axis.

    Ranks come from counts, not from `scipy.stats.rankdata`, so that one table serves every jackknife replicate.
    """
    return np.asarray(counts.cumsum(axis=-1) - counts / 2)


def is_clear(effect: Estimate, size: float = 0.0) -> bool:
    """Whether the interval excludes zero and the effect is at least `size`."""
    return effect.value is not None and (effect.is_above(0) or effect.is_below(0)) and abs(effect.value) >= size
