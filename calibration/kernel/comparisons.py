"""Which comparisons of a run with its baseline show a drop, at one error rate between them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .change import Change
from .model import Rule

# Of the 5% of unchanged runs that may be stopped, the rest is left to the guards.
LEVEL = 0.045
# A collapse of the pass rate is tested at about 0.1%, which costs the other tests next to nothing.
PASS_RATE_SHARE = 0.02
# However many tags there are, the tests on all questions keep this much of the rest.
OVERALL_SHARE = 0.6


class Comparison(NamedTuple):
    """All questions against the baseline or the anchor, one tag's questions, or whether answers reach the threshold."""

    kind: Literal["baseline", "anchor", "tag", "pass_rate"]
    change: Change
    rule: Rule | None = None
    tag: str | None = None
    # Its share of `LEVEL`.
    share: float = 0.0
    fired: bool = False

    @property
    def tested(self) -> bool:
        """Whether there are enough separate questions for any drop to stand out from chance."""
        return self.fired or (self.share > 0 and self.change.groups >= fewest_groups(LEVEL * self.share))


def fewest_groups(level: float) -> int:
    """A sign-flip test on fewer groups than this can't reach `level`, even if every one of them falls."""
    return math.ceil(-math.log2(level))


def settled(comparisons: Sequence[Comparison], max_drop: float) -> list[Comparison]:
    """Fire those that fell by `max_drop`, beyond chance: Holm's (1979) step-down, with a weight for each."""
    shares = _shares(comparisons)
    fallen = [at for at, each in enumerate(comparisons) if shares[at] and each.change.fell_by(max_drop)]
    fired, left = set(), sum(shares)
    for at in sorted(fallen, key=lambda at: comparisons[at].change.p_value / shares[at]):
        if comparisons[at].change.p_value > LEVEL * shares[at] / left:
            break
        fired.add(at)
        left -= shares[at]
    return [each._replace(share=shares[at], fired=at in fired) for at, each in enumerate(comparisons)]


def _shares(comparisons: Sequence[Comparison]) -> list[float]:
    """A tag too small ever to fire gets no share, so it costs the others nothing."""
    kinds = Counter(each.kind for each in comparisons)
    rest = 1 - PASS_RATE_SHARE if kinds["pass_rate"] else 1.0
    for_tags = rest * (1 - OVERALL_SHARE)
    sizes = sorted((each.change.groups for each in comparisons if each.kind == "tag"), reverse=True)
    large_enough = list(sizes)
    while large_enough and large_enough[-1] < fewest_groups(LEVEL * for_tags / len(large_enough)):
        large_enough.pop()
    tested = [size for size in sizes if size in large_enough]

    def share(each: Comparison) -> float:
        if each.kind == "pass_rate":
            return PASS_RATE_SHARE / kinds["pass_rate"]
        if each.kind == "tag":
            return for_tags / len(tested) if each.change.groups in tested else 0.0
        return (rest - for_tags if tested else rest) / (kinds["baseline"] + kinds["anchor"])

    return [share(each) for each in comparisons]
