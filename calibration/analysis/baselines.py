"""Scores that cost nothing. A judge earns its price only by beating them."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise

from calibration.gate_kernel.texts import words
from calibration.study.records import Item

LENGTH = "baseline/length"
OVERLAP = "baseline/overlap"

# In characters. A set of a passage's word pairs takes about 25 times the memory of its text.
_LONGEST_KEPT = 8000


def _word_pairs(passage: str) -> Iterable[tuple[str, str]]:
    return _kept_pairs(passage) if len(passage) <= _LONGEST_KEPT else pairwise(words(passage))


@lru_cache(maxsize=256)  # the versions of one question mostly share their passages
def _kept_pairs(passage: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(words(passage)))


def length(item: Item) -> float | None:
    """The number of words in the answer."""
    return float(len(words(item.answer))) if item.answer else None


def overlap(item: Item) -> float | None:
    """The share of the answer's word pairs that are found in its passages."""
    pairs = list(pairwise(words(item.answer))) if item.contexts else []
    if not pairs:
        return None
    unseen = set(pairs).difference(*map(_word_pairs, item.contexts))
    return 1 - sum(pair in unseen for pair in pairs) / len(pairs)


BASELINES: dict[str, Callable[[Item], float | None]] = {LENGTH: length, OVERLAP: overlap}


_FREE_SCORES = {LENGTH: "answer length (free)", OVERLAP: "word overlap (free)"}


def judge_label(judge: str) -> str:
    """A judge's name, or what a free score measures."""
    return _FREE_SCORES.get(judge, judge)
