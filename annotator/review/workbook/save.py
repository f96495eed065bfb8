"""Saving a returned workbook's entries as the desk's are, without undoing what the reviewer has corrected since."""

import hashlib
import secrets
import time
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from annotator.review.desk.blind import NO_ANSWER, side_of, value_shown
from annotator.review.desk.notes import SIDES, note_on, ratings_on
from annotator.review.desk.saving import MAX_COMMENT_CHARACTERS, save_events
from annotator.review.workbook.read import FilledCell, Key, Returned, texts_digest
from annotator.store.queue import Queue, WorkByAnswer, reviewers_of
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError, Problem
from calibration.study.current_ratings import latest
from calibration.study.records import PassageMark, version_number
from calibration.study.scale import NOT_APPLICABLE, NOT_APPLICABLE_TEXT
from calibration.study.steps import Step, Work, steps_of
from calibration.wording import counted, listed, number

Value = float | str

_NO_ANSWER = (NO_ANSWER.value, NO_ANSWER.key, NO_ANSWER.label.casefold(), "no answer")
_QUOTED_CHARACTERS = 40


@dataclass(frozen=True)
class SavedWorkbook:
    """What was added, in words, and each place where one answer had two values."""

    added: str
    warnings: list[Problem]


@dataclass(frozen=True)
class _Cell:
    """An entry, beside what the study holds for the same thing."""

    entry: FilledCell
    # The same for two tasks that ask the same of one answer.
    about: Hashable
    value: Value
    held: Value | None
    # The reviewer has given this value before, here or at the desk.
    given_before: bool
    # What the study holds was given under a newer meaning of the criterion.
    outdated: bool = False

    def receipt(self, value: Value | None) -> str:
        """How the id of an event starts when a workbook gave this value. It tells such values from the desk's."""
        return hashlib.sha256(repr((self.about, value)).encode()).hexdigest()[:32]


def save_workbook(stored: StoredStudy, returned: Returned, *, dry_run: bool = False) -> SavedWorkbook:
    """Saves the entries that are new. After an error, the transaction is to be rolled back."""
    owners = reviewers_of(stored, {entry.key.task for entry in returned.entries})
    by_reviewer = defaultdict(list)
    for entry in _without_repeats(returned.entries):
        if entry.key.task not in owners:
            raise InputError(
                f"{entry.where}: the study {stored.name!r} has no such task. A workbook goes back into the database "
                "and the study that it came from."
            )
        by_reviewer[owners[entry.key.task]].append(entry)
    added, warnings = [], []
    for name, entries in by_reviewer.items():
        saver = _WorkbookSaver(Queue(stored, name), entries)
        if count := saver.save(dry_run=dry_run):
            added.append(f"{counted(count, 'entry', 'entries')} by {name}")
        warnings += saver.warnings
    nothing = "nothing new" if returned.entries else "nothing, as no yellow cell is filled in"
    return SavedWorkbook(", ".join(added) or nothing, warnings)


def _without_repeats(entries: Sequence[FilledCell]) -> list[FilledCell]:
    first: dict[Key, FilledCell] = {}
    for entry in entries:
        other = first.setdefault(entry.key, entry)
        if other.text != entry.text:
            raise InputError(
                f"{entry.where}: it says {entry.text!r}, but {other.where} answers the same with {other.text!r}."
            )
    return list(first.values())


class _WorkbookSaver:
    """Holds one reviewer's entries against their work so far."""

    def __init__(self, queue: Queue, entries: Sequence[FilledCell]) -> None:
        self.queue, self.entries, self.rubric = queue, entries, queue.study.rubric()
        self.tasks = queue.tasks({entry.key.task for entry in entries})
        item_ids = {item_id for each in self.tasks.values() for item_id in each.task.item_ids}
        self.items = queue.items(item_ids)
        self.work = WorkByAnswer(queue.own_work(item_ids))
        self.receipts = {event_id.partition("-")[0] for _, event_id in queue.applied_events(self.tasks)}
        self.warnings: list[Problem] = []

    def save(self, *, dry_run: bool) -> int:
        """Returns how many entries were saved."""
        cells = [cell for cell in self._one_cell_for_each_thing() if self._is_to_count(cell)]
        self._warn_of_uncounted(cells)
        if dry_run:
            return len(cells)
        # Comments first, so that each rating is stored once, with its comment.
        cells.sort(key=lambda cell: bool(cell.entry.key.criterion))
        now = time.time() * 1000
        by_event = {f"{cell.receipt(cell.value)}-{secrets.token_hex(8)}": cell for cell in cells}
        events = [self._event(cell) | {"id": event_id, "at": now} for event_id, cell in by_event.items()]
        for event_id, cause in save_events(self.queue, events).refused.items():
            raise InputError(f"{by_event[event_id].entry.where}: {cause}")
        return len(events)

    def _on_todays_texts(self) -> list[FilledCell]:
        """A reference that an answer got only afterwards changes nothing that the reviewer read."""
        digests = {}
        for uid, each in self.tasks.items():
            items = [self.items[item_id] for item_id in each.task.item_ids]
            digests[uid] = ("", texts_digest(items), texts_digest(replace(item, reference="") for item in items))
        changed = [entry for entry in self.entries if entry.key.seen not in digests[entry.key.task]]
        self._say(
            changed, "on answers whose passages, reference or tool calls have changed since: left out, and asked again"
        )
        return [entry for entry in self.entries if entry.key.seen in digests[entry.key.task]]

    def _warn_of_uncounted(self, cells: Sequence[_Cell]) -> None:
        given = [cell.entry for cell in cells if cell.entry.key.criterion and not cell.entry.key.passage]
        reworded = [each for each in given if not self.rubric.counts(each.key.criterion, str(each.key.rubric_version))]
        names = listed(dict.fromkeys(each.key.criterion for each in reworded))
        self._say(reworded, f"on {names}, which now means something else: kept, not counted, and asked again")
        gone = self.queue.study.undone_answers()
        undone = [each for each in given if not gone.isdisjoint(self.tasks[each.key.task].task.item_ids)]
        self._say(undone, "on answers whose import is undone: kept, and counted only if those come back")

    def _say(self, entries: Sequence[FilledCell], what: str) -> None:
        if entries:
            many = counted(len(entries), "entry", "entries")
            self.warnings.append(Problem(f"{entries[0].where} and on: {many} by {self.queue.reviewer} {what}."))

    def _one_cell_for_each_thing(self) -> list[_Cell]:
        cells: dict[Hashable, _Cell] = {}
        for entry in self._on_todays_texts():
            try:
                cell = self._answer_cell(entry) if entry.key.criterion else self._comment_cell(entry)
            except (ValueError, InputError) as error:
                raise InputError(f"{entry.where}: {error}") from None
            other = cells.get(cell.about)
            # Two tasks can show one pair on opposite sides, so their choices can't be compared as typed.
            if other and other.value != cell.value and entry.key.side:
                self._warn(other, f"{entry.where} says {_quoted(cell.value)} of the same answer, and that counts")
            cells[cell.about] = cell
        return list(cells.values())

    def _work(self, key: Key) -> list[Work]:
        return self.work.on(self.tasks[key.task].task)

    def _answer_cell(self, entry: FilledCell) -> _Cell:
        key, task = entry.key, self.tasks[entry.key.task].task
        then = self.rubric.as_of(str(key.rubric_version))
        steps = {(s.criterion.name, side_of(task, s), s.passage): s for s in steps_of(then, task, self.items)}
        step = steps.get((key.criterion, key.side, key.passage))
        if step is None:
            raise ValueError("the task doesn't ask that.")
        about, value = step.key(task.reviewer), _value(entry.text, step)
        rows = [row for row in self._work(key) if row.key == about and _version(row) >= step.criterion.since]
        if not rows:
            return _Cell(entry, about, value, held=None, given_before=False)
        (counting,) = latest(rows)
        meaning = self.rubric.as_of(str(_version(counting))).find(key.criterion)
        return _Cell(
            entry,
            about,
            value,
            held=value_shown(task, counting),
            given_before=any(value_shown(task, row) == value for row in rows),
            outdated=meaning is not None and meaning.since > key.rubric_version,
        )

    def _comment_cell(self, entry: FilledCell) -> _Cell:
        stored, side = self.tasks[entry.key.task], entry.key.side
        if side is None or side not in SIDES[: len(stored.task.item_ids)]:
            raise ValueError("the task has no such answer.")
        if len(entry.text) > MAX_COMMENT_CHARACTERS:
            raise ValueError(f"the comment is over the limit of {MAX_COMMENT_CHARACTERS:,} characters.")
        work = self._work(entry.key)
        held = note_on(stored, side, work).comment
        # A comment that was cleared at the desk is a correction too.
        is_noted = bool(held or stored.noted_at(side))
        return _Cell(
            entry,
            about=(entry.key.task, side),
            value=entry.text,
            held=held if is_noted else None,
            given_before=any(rating.comment == entry.text for rating in ratings_on(stored.task, side, work)),
        )

    def _is_to_count(self, cell: _Cell) -> bool:
        """A value counts unless the reviewer gave it before, and has corrected it at the desk since."""
        if cell.held is None:
            return True
        if cell.held == cell.value:
            return False
        reviewer, held = self.queue.reviewer, _quoted(cell.held)
        corrected_at_desk = cell.given_before and cell.receipt(cell.held) not in self.receipts
        if corrected_at_desk or cell.outdated:
            self._warn(cell, f"{reviewer} has since changed that to {held}, which still counts")
            return False
        if cell.held != "":
            self._warn(cell, f"{reviewer} gave {held} before. The workbook's now counts")
        return True

    def _warn(self, cell: _Cell, but: str) -> None:
        self.warnings.append(Problem(f"{cell.entry.where}: it says {_quoted(cell.value)}, but {but}."))

    def _event(self, cell: _Cell) -> dict[str, Any]:
        key = cell.entry.key
        event = {"task": key.task, "side": key.side, "version": key.rubric_version}
        if key.criterion:
            return event | {"kind": "answer", "criterion": key.criterion, "passage": key.passage, "value": cell.value}
        note = note_on(self.tasks[key.task], str(key.side), self._work(key))
        return event | asdict(note) | {"kind": "note", "comment": cell.value}


def _version(row: Work) -> int:
    return 1 if isinstance(row, PassageMark) else version_number(row.rubric_version)


def _value(text: str, step: Step) -> Value:
    if step.check and text.casefold().replace("’", "'") in _NO_ANSWER:
        return NO_ANSWER.value
    value: Value = step.criterion.scale.parse(text) if step.passage else step.criterion.scale.read(text)
    return NOT_APPLICABLE_TEXT if value == NOT_APPLICABLE else value


def _quoted(value: Value) -> str:
    if not isinstance(value, str):
        return number(value)
    return repr(value if len(value) <= _QUOTED_CHARACTERS else value[:_QUOTED_CHARACTERS] + "…")
