"""Whether one window of production lies above the earlier ones by more than chance.

Two things move a window's figure: which traces it happened to hold, and what kind of day it was. The first rules with
hundreds of traces and the second with millions, so a rise must beat both. benchmarks/monitor_errors.py checks the
constants, by false alarms and by bad days caught.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import bdtr, stdtr

from calibration.gate_kernel.change import MIN_GROUPS
from calibration.stats.estimate import Estimate, Floats, critical_value, too_few_groups, with_interval, without_interval
from calibration.stats.rates import wilson

# Until history shows otherwise, windows are taken to differ by this share. It weighs as much as this many of them.
_PRIOR_DRIFT, _PRIOR_WINDOWS = 0.1, 3
_CRITICAL = critical_value(0.95)


@dataclass(frozen=True)
class Sums:
    """All that is kept of one window's values. A group has the total `s` and the size `m`."""

    n: int
    groups: int
    s: float
    ss: float
    sm: float
    mm: float

    @cached_property
    def mean(self) -> float:
        return self.s / self.n

    @cached_property
    def variance(self) -> float:
        """Of the mean, counting whole groups."""
        scatter = max(0.0, self.ss - 2 * self.mean * self.sm + self.mean**2 * self.mm)
        return scatter / self.n**2 * self.groups / max(1, self.groups - 1)

    @cached_property
    def least_size(self) -> float:
        """How many independent values these are worth if those of a group are all alike."""
        return self.n**2 / self.mm

    @cached_property
    def too_few_groups(self) -> bool:
        return self.groups < min(self.n, MIN_GROUPS)


@dataclass(frozen=True)
class Share:
    sums: Sums
    # Whether it is a fall that is watched for.
    falling: bool = False

    @cached_property
    def value(self) -> float:
        return self.sums.mean

    @cached_property
    def size(self) -> float:
        sums, spread = self.sums, self.value * (1 - self.value)
        if sums.groups == sums.n or not spread:
            return sums.least_size
        return min(sums.n, spread / sums.variance) if sums.variance else sums.n

    @cached_property
    def estimate(self) -> Estimate:
        sums = self.sums
        if sums.too_few_groups:
            return too_few_groups(self.value, sums.n, sums.groups)
        critical = _CRITICAL if sums.groups == sums.n else critical_value(0.95, sums.groups - 1)
        return with_interval(self.value, *wilson(self.value, self.size, critical), sums.n)

    def chance(self, earlier: Sequence["Share"], level: float) -> float:
        shares, sizes = (np.array([getattr(each, name) for each in (*earlier, self)]) for name in ("value", "size"))
        shares = 1 - shares if self.falling else shares
        rarer = min(shares[:-1].mean(), 1 - shares[:-1].mean())
        # On this scale the variance of a share doesn't depend on the share.
        among = _among_windows(
            np.arcsin(np.sqrt(shares)), 0.25 / sizes, _PRIOR_DRIFT * np.sqrt(rarer / (1 - rarer)) / 2
        )
        return among if among > level else max(among, _among_traces(shares, sizes))


@dataclass(frozen=True)
class Mean:
    """Of values from 0 up, which may have a long tail."""

    sums: Sums

    @cached_property
    def value(self) -> float:
        return self.sums.mean

    @cached_property
    def estimate(self) -> Estimate:
        sums = self.sums
        if sums.groups < MIN_GROUPS:
            return too_few_groups(self.value, sums.n, sums.groups)
        error = np.sqrt(sums.variance) / (self.value or 1)
        # A sample that misses the long tail understates its own error, the more so the larger that is.
        reach = critical_value(0.95, sums.groups - 1) * error * (1 + error)
        return with_interval(self.value, self.value * np.exp(-reach), self.value * np.exp(reach), sums.n)

    def chance(self, earlier: Sequence["Mean"], level: float) -> float:
        means, variances, sizes = np.array([(w.value, w.sums.variance, w.sums.n) for w in (*earlier, self)]).T
        if self.value <= means[:-1].mean():
            return 1.0
        # Or a window that cost nothing would lie infinitely far below the others.
        lifted = means + self.value / 10
        relative = variances / lifted**2
        relative[-1] = np.mean((relative * sizes)[:-1]) / sizes[-1]
        among = _among_windows(np.log(lifted), relative, _PRIOR_DRIFT)
        # One huge value raises the window's own variance as much as its mean, and so is no alarm.
        error = np.sqrt(variances[-1] + variances[:-1].mean() / len(earlier))
        return max(
            among,
            float(stdtr(max(1, self.sums.groups - 1), (means[:-1].mean() - self.value) / error)) if error else 0.0,
        )


class Quantile:
    """Of values from 0 up. `ladder` has their quantiles at even steps from the least to the greatest."""

    def __init__(self, sums: Sums, ladder: Floats, at: float) -> None:
        self.sums, self._ladder, self._steps = sums, ladder, len(ladder) - 1
        self.value = float(ladder[round(at * self._steps)])
        size = max(1, int(sums.least_size))
        # The interval runs between two order statistics, so it holds for any distribution.
        near = np.arange(max(0, int(size * at - 3 * size**0.5)), min(size, int(size * at + 3 * size**0.5) + 1) + 1)
        low, high = near[0] + np.searchsorted(bdtr(near, size, at), [0.025, 0.975]) + [0, 1]
        self._bounded = low >= 1 and high <= size
        self._low = float(ladder[int(low / size * self._steps)])
        self._high = float(ladder[min(self._steps, int(np.ceil((high - 0.5) / size * self._steps)))])
        self._variance = (np.log((1 + self._high) / (1 + self._low)) / (2 * _CRITICAL)) ** 2

    @cached_property
    def estimate(self) -> Estimate:
        if not self._bounded:
            return without_interval(self.value, self.sums.n, "There are too few traces for an interval.")
        return with_interval(self.value, self._low, self._high, self.sums.n)

    def chance(self, earlier: Sequence["Quantile"], level: float) -> float:
        windows = (*earlier, self)
        values, sizes = np.array([each.value for each in windows]), np.array([w.sums.least_size for w in windows])
        variances = np.array([each._variance for each in windows])
        variances[-1] = np.mean(variances[:-1] * sizes[:-1]) / sizes[-1]
        among = _among_windows(np.log1p(values), variances, _PRIOR_DRIFT)
        if among > level:
            return among
        usual = np.median(values[:-1])
        return max(among, _among_traces(np.array([np.mean(each._ladder > usual) for each in windows]), sizes))


def _among_windows(values: Floats, variances: Floats, drift: float) -> float:
    """The p-value of the last value, where windows differ by their sampling variances and by a spread of their own.

    It is Student's t for one new draw from a random-effects model (after Higgins, Thompson and Spiegelhalter 2009).
    """
    earlier, noise, count = values[:-1], variances[:-1].mean(), len(values) - 1
    degrees = _PRIOR_WINDOWS + count - 1
    between = (_PRIOR_WINDOWS * drift**2 + (count - 1) * max(0.0, earlier.var(ddof=1) - noise)) / degrees
    variance, rise = variances[-1] + between + (noise + between) / count, values[-1] - earlier.mean()
    return float(stdtr(degrees, -rise / np.sqrt(variance))) if variance > 0 else float(rise <= 0)


def _among_traces(shares: Floats, sizes: Floats) -> float:
    return chance_of_rise(shares[-1] * sizes[-1], sizes[-1], np.sum(shares[:-1] * sizes[:-1]), sizes[:-1].sum())


def chance_of_rise(count: float, size: float, earlier_count: float, earlier_size: float) -> float:
    """The p-value of a rise in a count, by Fisher's (1935) exact test, one-sided."""
    from scipy.stats import hypergeom  # slow to import, and a quiet month never gets here

    count, size, earlier_count, earlier_size = map(round, (count, size, earlier_count, earlier_size))
    return float(hypergeom.sf(count - 1, size + earlier_size, count + earlier_count, size))
