"""An interval for the mean of bounded values that holds however often it is looked at.

For each candidate mean, a gambler bets fixed shares of their wealth that the values lie to one side of it. If the
candidate is right the bets are fair, so by Ville's inequality the wealth reaches 1 / risk with at most that risk, ever
(Waudby-Smith and Ramdas 2024).
"""

from bisect import bisect_left

import numpy as np

from calibration.stats.estimate import Estimate, Floats, Ints, renumber, undefined, with_interval

# A quarter of the wealth goes to each, so that one of them suits the data.
_STAKES = np.array([0.25, 0.5, 0.75, 0.95])
_CANDIDATES = [thousandths / 1000 for thousandths in range(-999, 1000)]


def anytime_mean(values: Floats, groups: Ints, *, risk: float = 0.025, empty: str) -> Estimate:
    """The mean of values from -1 to 1. Each end of the interval is ever wrong with a chance of at most `risk`.

    A group's values may move together, so they make one bet.
    """
    if not len(values):
        return undefined(0, empty)
    codes = renumber(groups)
    means = np.bincount(codes, values) / np.bincount(codes)
    return with_interval(values.mean(), -_upper_end(-means, risk), _upper_end(means, risk), len(values))


def _upper_end(values: Floats, risk: float) -> float:
    """The lowest candidate that the bets on lower values have ruled out; 1 if there is none."""

    def is_ruled_out(candidate: float) -> bool:
        gains = (candidate - values) / (1 - candidate)
        wealth = np.logaddexp.reduce(np.log1p(np.outer(_STAKES, gains)).sum(axis=1)) - np.log(len(_STAKES))
        return bool(wealth >= -np.log(risk))

    first = bisect_left(_CANDIDATES, True, key=is_ruled_out)
    return _CANDIDATES[first] if first < len(_CANDIDATES) else 1.0
