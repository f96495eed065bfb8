"""Drawing without replacement, with known chances. Every batch and every check is drawn here."""

from collections.abc import Sequence
from random import Random

import numpy as np

_ROUNDING = 1e-9


def scale_for(weights: Sequence[float], size: int) -> float:
    """The factor that turns weights into chances which, each capped at 1, add up to `size`."""
    ordered = np.sort(weights)[::-1]
    if size >= len(ordered):
        return float("inf")
    # For each number of the heaviest that are certain, the factor that the rest would need.
    factors = (size - np.arange(size)) / np.cumsum(ordered[::-1])[::-1][:size]
    return float(factors[np.argmax(factors * ordered[:size] <= 1)])


def spread_sample(weights: Sequence[float], size: int, rng: Random) -> list[int]:
    """The positions of `size` entries. Each is drawn with exactly its chance, and every stretch gets its share.

    This is the ordered pivotal method (Deville and Tillé 1998). Evenly spaced marks would do the same, but one random
    start then decides the whole draw, and its error depends on the luck of the line's order.
    """
    chances = np.minimum(1.0, scale_for(weights, size) * np.array(weights)).tolist()
    drawn: list[int] = []
    # One entry holds all the chance that is not yet settled, and each next one competes with it for their sum.
    holder, held = 0, 0.0
    for at, chance in enumerate(chances):
        together = held + chance
        if together < 1 - _ROUNDING:
            holder, held = (at if rng.random() * together <= chance else holder), together
            continue
        holder_wins = rng.random() * (2 - together) < 1 - chance
        drawn.append(holder if holder_wins else at)
        holder, held = (at if holder_wins else holder), together - 1
    return sorted(drawn)
