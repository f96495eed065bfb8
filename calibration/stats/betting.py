"""An interval for the mean of bounded values that holds however often it is looked at.

For each candidate mean, a gambler bets fixed shares of their wealth that the values lie to one side of it. If the
candidate is right the bets are fair, so by Ville's inequality the wealth reaches 1 / risk with at most that risk, ever
(Waudby-Smith and Ramdas 2024).
"""

import numpy as np
from scipy.special import logsumexp

from calibration.stats.estimate import Estimate, Floats, Ints, renumber, undefined, with_interval

# A quarter of the wealth goes to each, so that one of them suits the data.
_STAKES = np.array([0.25, 0.5, 0.75, 0.95])
_CANDIDATES = np.linspace(-1, 1, 2001)[1:-1]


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
    distinct, counts = np.unique(values, return_counts=True)
    gains = (_CANDIDATES[:, None] - distinct) / (1 - _CANDIDATES[:, None])
    wealth = logsumexp(np.log1p(_STAKES[:, None, None] * gains) @ counts, axis=0) - np.log(len(_STAKES))
    ruled_out = _CANDIDATES[wealth >= -np.log(risk)]
    return round(float(ruled_out[0]), 3) if len(ruled_out) else 1.0
