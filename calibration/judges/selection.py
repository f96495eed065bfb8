"""Which answers or pairs a run judges, and in what order."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from calibration.errors import InputError
from calibration.identity import digest
from calibration.study.model import Study
from calibration.study.records import Item
from calibration.wording import listed

MAX_JUDGINGS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Selection:
    versions: Sequence[str] = ()
    # Only what people have rated, or have been given to rate.
    rated: bool = False
    # The planted answers, in place of the real ones.
    planted: bool = False
    item_ids: Collection[str] | None = None
    limit: int | None = None
    repeats: int = 1
    retry_failed: bool = False


class Subjects:
    """The answers and pairs to judge.

    Those that people rate come first. The rest follow question by question, in an order that has nothing to do with
    their content, so a run that stops early still leaves a fair sample.
    """

    def __init__(self, study: Study, selection: Selection) -> None:
        if unknown := set(selection.versions) - set(study.versions):
            raise InputError(f"There is no version {min(unknown)!r}. There are: {listed(study.versions)}.")
        if not any(item.answer.strip() or item.steps for item in study.items):
            raise InputError("There are no answers with text to judge. Import them first.")
        self.selection = selection
        labels = (*study.ratings, *study.preferences, *study.decisions, *study.passage_marks, *study.tasks)
        self.rated = {item_id for row in labels for item_id in row.item_ids}
        self.compared = {frozenset(row.item_ids) for row in labels if len(row.item_ids) == 2}
        self.items = [
            item
            for item in sorted(study.items, key=lambda item: (digest(["order", item.question_id]), item.id))
            if item.version in (selection.versions or study.versions)
            and (selection.item_ids is None or item.id in selection.item_ids)
        ]

    def in_order(self, *, pairs: bool) -> list[tuple[Item, ...]]:
        found = self._pairs() if pairs else [(item,) for item in self.items]
        if not found:
            raise InputError("No question has two answers to compare." if pairs else "No answer is chosen.")
        first = [items for items in found if self._is_rated(items)]
        if self.selection.rated and not first:
            raise InputError("Nobody has rated, or been given, any of these answers yet.")
        rest = [] if self.selection.rated else [items for items in found if not self._is_rated(items)]
        return (first + rest)[: self.selection.limit]

    def _pairs(self) -> list[tuple[Item, ...]]:
        by_question = defaultdict(list)
        for item in self.items:
            by_question[item.question_id].append(item)
        if sum(len(items) * (len(items) - 1) // 2 for items in by_question.values()) > MAX_JUDGINGS:
            raise InputError(f"These answers make more than {MAX_JUDGINGS:,} pairs, which is the limit. Name versions.")
        return [pair for items in by_question.values() for pair in combinations(items, 2)]

    def _is_rated(self, items: tuple[Item, ...]) -> bool:
        if len(items) == 2 and self.compared:
            return frozenset(item.id for item in items) in self.compared
        return all(item.id in self.rated for item in items)
