"""Figures as words, the same on every page and in the terminal."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from calibration.stats.estimate import Estimate
from calibration.wording import percent

if TYPE_CHECKING:
    # The gate words its figures here too, and shouldn't wait for the statistics to load.
    from calibration.stats.cuts import ErrorRates
    from calibration.stats.thresholds import Threshold


def decimal(value: float, *, signed: bool = False) -> str:
    digits = 2
    # Whether a difference's interval excludes zero must be plain to see.
    if signed and 0.00005 <= abs(value) < 0.005:
        digits = 4 if abs(value) < 0.0005 else 3
    return f"{round(value, digits) + 0.0:{'+' if signed else ''}.{digits}f}"


def figure(estimate: Estimate, *, signed: bool = False) -> str:
    """`0.47 (0.35 to 0.58)`."""
    if estimate.value is None:
        return "undefined"
    value = decimal(estimate.value, signed=signed)
    if estimate.low is None or estimate.high is None:
        return f"{value} (no interval)"
    return f"{value} ({decimal(estimate.low, signed=signed)} to {decimal(estimate.high, signed=signed)})"


def share(estimate: Estimate) -> str:
    """`23% (14 to 35%)`."""
    if estimate.value is None:
        return "undefined"
    if estimate.low is None or estimate.high is None:
        return f"{percent(estimate.value)} (no interval)"
    if percent(estimate.low) == percent(estimate.high) in ("<1%", ">99%"):
        return percent(estimate.value)
    return f"{percent(estimate.value)} ({percent(estimate.low).removesuffix('%')} to {percent(estimate.high)})"


def by_sign(difference: Estimate, above: str, below: str, unclear: str) -> str:
    """Choose words by the side of zero on which the whole interval lies."""
    if difference.is_above(0):
        return above
    return below if difference.is_below(0) else unclear


def is_positive(estimate: Estimate) -> bool:
    return estimate.value is not None and estimate.value > 0


def lowest_first(estimate: Estimate) -> float:
    """A sort key, which puts an undefined estimate last."""
    return math.inf if estimate.value is None else estimate.value


def highest_first(estimate: Estimate) -> float:
    """A sort key, which puts an undefined estimate last."""
    return math.inf if estimate.value is None else -estimate.value


def count_of(estimate: Estimate) -> str:
    """`17 of the 74`."""
    count = 0 if estimate.value is None else round(estimate.value * estimate.n)
    return f"{count:,} of the {estimate.n:,}"


def is_count(rate: Estimate) -> bool:
    """Whether a rate is a plain count out of `n`. A weighted one isn't, and must not be worded as one."""
    return rate.value is not None and math.isclose(rate.value * rate.n, round(rate.value * rate.n), abs_tol=1e-6)


def errors_sentence(rates: ErrorRates | Threshold) -> str:
    """Both error rates with their intervals, to follow a colon."""
    missed, blocked = rates.false_pass, rates.false_block
    if is_count(missed) and is_count(blocked):
        return (
            f"it lets through {count_of(missed)} answers that your reviewers rejected, {share(missed)}, "
            f"and fails {count_of(blocked)} that they accepted, {share(blocked)}"
        )
    return (
        f"it lets through {share(missed)} of bad answers and fails {share(blocked)} of good ones, going by the "
        f"{missed.n:,} that your reviewers rejected and the {blocked.n:,} that they accepted"
    )
