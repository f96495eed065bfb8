"""The share of one version's answers that people would accept, where its own labels may be few or none."""

from dataclasses import dataclass

import numpy as np

from calibration.stats.estimate import (
    MIN_GROUPS,
    Estimate,
    Floats,
    Ints,
    count_groups,
    critical_value,
    too_few_groups,
    with_interval,
)
from calibration.stats.rates import variance_of_mean
from calibration.stats.weights import kish_size

# A judge's error differs between versions, so other versions' labels, however many, tell as much of this one as
# about this many of its own. benchmarks/gate_releases.py measures the coverage that follows.
BORROWED_WORTH = 7


@dataclass(frozen=True)
class Errors:
    """People's verdict less the judge's chance of acceptance, on labelled answers."""

    values: Floats
    weights: Floats
    groups: Ints

    @property
    def size(self) -> float:
        """How many independent labels of equal weight these are worth."""
        if not len(self.values):
            return 0.0
        size = kish_size(self.weights)
        if count_groups(self.groups) < 2 or np.ptp(self.values) == 0:
            return min(size, count_groups(self.groups))
        grouping = variance_of_mean(self.values, self.groups) / (self.values.var(ddof=1) / len(self.values))
        return float(size / max(1.0, grouping))

    @property
    def total(self) -> float:
        """The mean error, times `size`."""
        return float(np.average(self.values, weights=self.weights)) * self.size if len(self.values) else 0.0


@dataclass(frozen=True)
class Correction:
    """A judge's mean error on one version, and how many labels' worth that rests on."""

    value: float
    size: float


def correction(own: Errors, every: Errors, changed: float = 1.0, before: Correction | None = None) -> Correction:
    """How far a judge is off on a version, from its `own` labels as far as they go.

    `every` holds the labels that the curve was fitted on. Where only a share of the answers has `changed` since an
    earlier version, the labels speak for that share, and the rest is off by as much as it was `before`.
    """
    borrowed = 1 / (1 / BORROWED_WORTH + 1 / every.size)
    before = before or Correction(0.0, borrowed)
    known = borrowed + own.size
    value = changed * (own.total + borrowed * before.value) / known + (1 - changed) * before.value
    return Correction(value, float((changed / np.sqrt(known) + (1 - changed) / np.sqrt(before.size)) ** -2))


def estimate_acceptance(chances: Floats, groups: Ints, own: Errors, every: Errors, off_by: Correction) -> Estimate:
    """The mean of a version's `chances`, corrected for how far the judge is off on it."""
    value = float(np.clip(chances.mean() + off_by.value, 0, 1))
    separate = count_groups(groups)
    if separate < MIN_GROUPS:
        return too_few_groups(value, len(chances), separate)
    # A few labels that all agree with the judge must not read as certainty.
    spread = max(float(np.average(every.values**2, weights=every.weights)), float(np.mean(chances * (1 - chances))))
    if len(own.values) >= MIN_GROUPS:
        spread = max(spread, float(np.average(own.values**2, weights=own.weights)))
    half = critical_value(0.95, separate - 1) * np.sqrt(variance_of_mean(chances, groups) + spread / off_by.size)
    return with_interval(value, max(0.0, value - half), min(1.0, value + half), len(chances))
