"""How often the 95% intervals of retrieval figures, and of their paired differences, hold the truth.

python -m benchmarks.retrieval_coverage
"""

import numpy as np

from calibration.stats.estimate import Floats
from calibration.stats.rates import bounded_mean, rate
from calibration.stats.retrieval import MEASURES, at_k

K = 5
CONVERSATIONS = 5000


def population(turns: int, rng: np.random.Generator) -> Floats:
    """Figures by conversation, turn, version and measure. The new version finds a little more."""
    figures = np.empty((CONVERSATIONS, turns, 2, len(MEASURES)))
    for conversation, ease in enumerate(rng.beta(2, 0.7, CONVERSATIONS)):
        for turn in range(turns):
            right = [str(n) for n in range(rng.integers(1, 4))]
            luck, places = rng.random(len(right)), rng.permutation(K)
            for version, (gain, noise) in enumerate([(0, 0), (0.05, 0.1)]):
                ranked = ["other"] * K
                for name, draw, place in zip(right, luck, places, strict=False):
                    ranked[place] = name if draw + noise * rng.normal() < ease + gain else "other"
                figures[conversation, turn, version] = at_k(ranked, right, K)
    return figures


def coverage(questions: int, turns: int, studies: int) -> dict[str, float]:
    rng = np.random.default_rng(0)
    whole = population(turns, rng)
    truth = whole.mean(axis=(0, 1))
    groups = np.repeat(np.arange(questions // turns), turns)
    held: dict[str, list[bool]] = {}
    for _ in range(studies):
        drawn = whole[rng.integers(CONVERSATIONS, size=questions // turns)].reshape(len(groups), 2, -1)
        for at, name in enumerate(MEASURES):
            old, new = drawn[:, 0, at], drawn[:, 1, at]
            found = {
                name: (rate(old, groups, empty=""), truth[0, at]),
                f"{name} difference": (bounded_mean(new - old, groups, reach=1, empty=""), truth[1, at] - truth[0, at]),
            }
            for key, (estimate, true) in found.items():
                held.setdefault(key, []).append((estimate.low or 0) <= true <= (estimate.high or 0))
    return {key: float(np.mean(each)) for key, each in held.items()}


if __name__ == "__main__":
    for size, length in [(30, 1), (100, 1), (300, 1), (30, 5), (100, 5), (300, 5)]:
        shares = coverage(size, length, 4000)
        print(f"{size} questions, {length} to a conversation:", ", ".join(f"{n} {s:.1%}" for n, s in shares.items()))
