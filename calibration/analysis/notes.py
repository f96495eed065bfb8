"""Reviewers' notes and ticks, and what they show of a failure mode that nobody has been asked about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from calibration.analysis.labels import Labels
from calibration.identity import short_digest
from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.estimate import Flags
from calibration.study.current_ratings import latest
from calibration.study.model import Study
from calibration.study.records import Item, MarkedWords
from calibration.study.rubric import Criterion
from calibration.wording import listed


@dataclass(frozen=True)
class WrittenNote:
    reviewer: str
    text: str
    marks: tuple[MarkedWords, ...]
    call: int | None

    def in_full(self, item: Item) -> str:
        """With the words or the tool call that it points at."""
        calls = [*(call for turn in item.history for call in turn.steps), *item.steps]
        pointed = [f"“{item.answer[mark.start : mark.end]}”" for mark in self.marks]
        pointed += [f"call {self.call}, {call.name}" for call in calls[(self.call or 1) - 1 : self.call or 0]]
        return f"{self.text}\nOn: {listed(pointed)}" if pointed else self.text


class Notes:
    """By answer: what reviewers wrote, what they ticked, and how a person or a model sorted it."""

    def __init__(self, study: Study) -> None:
        self.rubric = study.rubric
        self.written: dict[str, list[WrittenNote]] = {}
        self.ticked: dict[str, set[str]] = defaultdict(set)
        for rating in study.current_ratings:
            note = WrittenNote(rating.reviewer, rating.comment.strip(), rating.marks, rating.call)
            if note.text and note not in self.written.get(rating.item_id, ()):
                self.written.setdefault(rating.item_id, []).append(note)
            if rating.reasons:
                self.ticked[rating.item_id].update(rating.reasons)
        # A yes still shows a case of a mode that has since been merged with another.
        self.said_yes: dict[str, set[str]] = defaultdict(set)
        merged = {name for mode in study.rubric.modes if mode.formerly for name in mode.names}
        for rating in latest(study.ratings) if merged else ():
            if rating.criterion.casefold() in merged and rating.value == 1:
                self.said_yes[rating.item_id].add(rating.criterion)
        # A note whose only mode has been undone is unsorted again.
        confirmed = (row for row in latest(study.sortings) if not row.suggested_by)
        is_mode = cache(study.rubric.mode)
        self.sorted = {row.item_id: row.modes for row in confirmed if not row.modes or any(map(is_mode, row.modes))}
        self.suggested = {row.item_id: row for row in latest(study.sortings) if row.suggested_by}

    @cached_property
    def in_order(self) -> list[str]:
        """The answers with a note, in a random order that lasts. So those sorted so far are a fair sample."""
        return sorted(self.written, key=short_digest)

    @cached_property
    def unsorted(self) -> list[str]:
        return [item_id for item_id in self.in_order if item_id not in self.sorted]

    def having(self, mode: Criterion) -> set[str]:
        """The answers that were sorted into a mode or, until they are sorted, ticked as having it."""
        named: list[tuple[str, Iterable[str]]] = [*{**self.ticked, **self.sorted}.items(), *self.said_yes.items()]
        return {item_id for item_id, names in named if not mode.names.isdisjoint(map(str.casefold, names))}

    def since_last_new_mode(self) -> int:
        """How many notes were sorted after the last one that brought a mode not seen before."""
        seen: set[str] = set()
        since = 0
        for names in self.sorted.values():
            modes = {mode.name for name in names if (mode := self.rubric.mode(name))}
            since = since + 1 if modes <= seen else 0
            seen |= modes
        return since


def labels_from_notes(mode: Criterion, notes: Notes, read: Labels, index: Mapping[str, int]) -> Labels:
    """A mode's labels on the answers that were `read`. The notes that are sorted stand for those that are not."""

    def flags(item_ids: Iterable[str]) -> Flags:
        found = np.zeros(len(index), dtype=bool)
        found[[index[item_id] for item_id in item_ids]] = True
        return found

    noted = flags(notes.written) & ~flags(notes.ticked) & read.counting
    is_sorted, weights = noted & flags(notes.sorted), read.weights.copy()
    if is_sorted.any():
        weights[noted] *= is_sorted[noted] * read.weights[noted].sum() / read.weights[is_sorted].sum()
    present = np.where(weights > 0, flags(notes.having(mode)), np.nan)
    nobody = np.zeros(len(index), dtype=bool)
    return Labels(
        criterion=mode,
        reviewers=(),
        ratings=Ratings(np.full((0, len(index)), MISSING), len(mode.scale.levels), read.ratings.groups),
        values=mode.scale.sign * present,
        verdicts=1 - present,
        waiting=nobody,
        targeted=read.targeted,
        decided=nobody,
        weights=weights,
        in_pool=read.in_pool,
        from_notes=True,
    )
