"""The difference between two figures that rest on the same answers."""

from dataclasses import dataclass

import numpy as np

from calibration.stats.estimate import Estimate, Floats, undefined, with_interval, without_interval


@dataclass(frozen=True)
class InfluenceEstimate:
    """An estimate, with each group's influence on it. Two that are compared number their groups alike."""

    estimate: Estimate
    influence: Floats
    # A share of few marks moves in steps, so two of them can seem to move together by luck.
    stepwise: bool = True


def _correlation(first: Floats, second: Floats, *, at_least: bool) -> float:
    """The correlation of two estimates, from the groups' influence on each.

    A high correlation narrows the interval. `at_least` takes it at the low end of what the groups show, which is our
    own allowance; benchmarks/coverage.py checks it.
    """
    size = max(len(first), len(second))
    first, second = (np.pad(influence, (0, size - len(influence))) for influence in (first, second))
    spread = np.sqrt(np.sum(first**2) * np.sum(second**2))
    if not spread > 1e-18:
        return 0.0
    seen = float(first @ second / spread)
    # Often a few groups have all the influence, and the correlation rests on those alone.
    weights = first**2 / np.sum(first**2) + second**2 / np.sum(second**2)
    groups = np.sum(weights) ** 2 / np.sum(weights**2)
    return seen if seen <= 0 or not at_least else max(0.0, seen - 1 / groups)


def difference(first: InfluenceEstimate, second: InfluenceEstimate) -> Estimate:
    """`first` less `second`, with an interval recovered from their own (MOVER: Zou and Donner 2008)."""
    a, b = first.estimate, second.estimate
    n = min(a.n, b.n)
    if a.value is None or b.value is None:
        return undefined(n, (a.reason if a.value is None else b.reason) or "")
    value = a.value - b.value
    if a.low is None or a.high is None or b.low is None or b.high is None:
        return without_interval(value, n, a.reason or b.reason or "")
    together = _correlation(first.influence, second.influence, at_least=first.stepwise)

    def reach(one: float, other: float) -> float:
        return float(np.sqrt(max(0.0, one**2 + other**2 - 2 * together * one * other)))

    low, high = reach(a.value - a.low, b.high - b.value), reach(a.high - a.value, b.value - b.low)
    return with_interval(value, value - low, value + high, n)
