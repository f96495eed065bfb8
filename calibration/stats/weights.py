"""Sampling weights: how many of the study's answers each labelled one stands for. None means that all weigh alike.

A weight is one over the answer's chance of being labelled (Horvitz and Thompson 1952).
"""

import numpy as np

from calibration.stats.estimate import Flags, Floats, Ints


def unless_equal(weights: Floats | None) -> Floats | None:
    """None in place of weights that are all the same."""
    if weights is None or len(weights) == 0 or np.ptp(weights) <= 1e-9 * weights.max():
        return None
    return weights


def subset(weights: Floats | None, kept: Flags | Ints) -> Floats | None:
    return None if weights is None else weights[kept]


def relative(weights: Floats | None, length: int) -> Floats:
    """The weights scaled to a mean of 1."""
    weights = unless_equal(weights)
    return np.ones(length) if weights is None else weights / weights.mean()


def kish_size(weights: Floats) -> float:
    """How many answers of equal weight would be as informative as these (Kish 1965)."""
    return float(weights.sum() ** 2 / np.sum(weights**2))


def typical_weight(weights: Floats, shares: Floats | Flags | None = None) -> float:
    """The mean weight as the population meets it, where a heavy answer counts for more. 0 for no answers."""
    mass = weights if shares is None else weights * shares
    return float(mass @ weights / mass.sum()) if mass.sum() > 1e-12 else 0.0
