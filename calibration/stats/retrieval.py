"""How well the retriever did on one question."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Retrieved(NamedTuple):
    recall: float
    precision: float
    mrr: float
    hit_rate: float


MEASURES = Retrieved._fields
DEFAULT_K, MAX_K = 5, 1000


def at_k(ranked_ids: Sequence[str], right_ids: Collection[str], k: int) -> Retrieved:
    """The figures for the first `k` passages, of a question that has at least one right id.

    An id that comes again takes up its place and earns nothing. Precision is out of `k`, also where fewer came.
    """
    first, right = list(ranked_ids[:k]), set(right_ids)
    ranks = [first.index(found) + 1 for found in right.intersection(first)]
    return Retrieved(len(ranks) / len(right), len(ranks) / k, 1 / min(ranks) if ranks else 0.0, float(bool(ranks)))
