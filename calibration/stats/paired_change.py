"""The change in acceptance between two runs, from a judge's chances on all questions and people's readings of some.

People's change on a question is the judge's prediction, plus a straight line in it, plus noise: a Bayesian linear model
(Gelman et al. 2013, Bayesian Data Analysis, chapter 14). The constants were chosen on the judges gpt-4o and mistral-v03
in benchmarks/releases.py, whose part `others` checks them on judges that were not used.
"""

import math
from dataclasses import dataclass

import numpy as np

from calibration.stats.estimate import Estimate, Flags, Floats, critical_value, with_interval

# However sure the judge is, a question stays in reach of the draw. That finds a drop that the judge is blind to.
_LEAST_SPREAD = 0.1
# The prior variances of the line: how far the judge is off on every question, and by what factor.
_PRIOR = np.array([0.21**2, 0.7**2])
# The noise is taken to be as the chances say, with the weight of this many readings.
_PRIOR_READINGS = 8
# A question that one person read keeps this share of its variance.
_KEPT_WHEN_READ = 0.6
# How far two reviewers' view of a change lies from other people's. No number of their readings averages it out.
_TASTE = 0.02
# The line and the noise each depend on the other, so they are fitted in turn, this many times.
_ROUNDS = 3


@dataclass(frozen=True)
class Belief:
    """A normal belief about a change in the share of accepted answers, which can only lie within `reach`."""

    mean: float
    deviation: float
    reach: tuple[float, float]

    def chance_below(self, bound: float) -> float:
        if not self.deviation:
            return float(self.mean < bound)
        return math.erfc((self.mean - bound) / self.deviation / math.sqrt(2)) / 2

    def estimate(self, n: int) -> Estimate:
        half = critical_value(0.95) * self.deviation
        value, low, high = np.clip([self.mean, self.mean - half, self.mean + half], *self.reach).round(12)
        return with_interval(value, low, high, n)


def _predicted(old: Floats, new: Floats) -> tuple[Floats, Floats]:
    """Each question's change and its variance. Where a chance is NaN, nothing is known of either answer."""
    old, new = np.where(np.isnan(old + new), 0.5, [old, new])
    return new - old, old * (1 - old) + new * (1 - new) + _LEAST_SPREAD


def aim(old: Floats, new: Floats) -> tuple[Floats, Floats]:
    """Each question's weight in the draw, highest where the outcome is least known, and its predicted change."""
    predicted, spread = _predicted(old, new)
    return np.sqrt(spread + predicted**2), predicted


def paired_change(old: Floats, new: Floats, found: Floats, fitting: Flags, *, questions: int, lost: int = 0) -> Belief:
    """The change over all `questions`, of which the arrays hold those that changed, and the run lacks the `lost`.

    `found` is people's change, NaN where unread. The readings that are `fitting` were drawn by these chances alone, so
    they speak for what was not read.
    """
    predicted, spread = _predicted(old, new)
    read, terms = ~np.isnan(found), np.column_stack([np.ones(len(found)), predicted])
    seen, misses, spreads = (each[read & fitting] for each in (terms, found - predicted, spread))
    noise = 1.0
    for _ in range(_ROUNDS):
        weighted = seen.T / (noise * spreads)
        covariance = np.linalg.inv(weighted @ seen + np.diag(1 / _PRIOR))
        line = covariance @ weighted @ misses
        degrees = len(misses) - np.trace(covariance @ weighted @ seen)
        noise = (_PRIOR_READINGS + np.sum((misses - seen @ line) ** 2 / spreads)) / (_PRIOR_READINGS + degrees)
    unread = terms[~read].sum(axis=0)
    total = found[read].sum() + predicted[~read].sum() + unread @ line - lost
    variance = unread @ covariance @ unread + noise * (spread[~read].sum() + _KEPT_WHEN_READ * spread[read].sum())
    variance += (_TASTE * len(found)) ** 2
    reach = ((-len(found) - lost) / questions, (len(found) - lost) / questions)
    return Belief(float(total / questions), math.sqrt(variance) / questions, reach)
