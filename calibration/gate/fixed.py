"""The rules that need no ratings: a retrieval figure, and whether unanswerable questions are declined."""

import math
import re
from dataclasses import dataclass

from calibration.analysis.retrieval.metrics import MEASURES, at_k
from calibration.study.records import Item

DEFAULT_K = 5
MAX_K = 1000

_FIGURE = re.compile(rf"({'|'.join(MEASURES)})(?:@(\d{{1,4}}))?")


@dataclass(frozen=True)
class Figure:
    measure: str
    k: int

    @property
    def name(self) -> str:
        return f"{self.measure}@{self.k}"

    @property
    def threshold(self) -> float:
        """A question passes on recall if all its right passages came, and on the others if any did."""
        return 1.0 if self.measure in ("recall", "hit_rate") else math.floor(1000 / self.k) / 1000

    def applies_to(self, item: Item) -> bool:
        return bool(item.relevant_ids) and not item.unanswerable

    def of(self, item: Item) -> float | None:
        """None where the answer has passages without ids. With neither, the retriever found nothing."""
        if item.contexts and not item.context_ids:
            return None
        return float(getattr(at_k(item.context_ids, item.relevant_ids, self.k), self.measure))


def figure_called(name: str) -> Figure | None:
    """`recall@5`, `MRR@10` or `hit rate`."""
    found = _FIGURE.fullmatch(re.sub(r"[ -]", "_", name.strip().casefold()))
    k = int(found[2] or DEFAULT_K) if found else 0
    return Figure(found[1], k) if found and 1 <= k <= MAX_K else None
