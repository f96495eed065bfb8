"""Reading a workbook that has come back. Its entries are saved as the desk's are."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from annotator.review.blind import SIDES, BlindTask
from annotator.review.desk import blind_tasks
from annotator.review.saving import MAX_COMMENT_CHARACTERS, save_events
from annotator.review.workbook.keys import ENTRY_COLUMN, KEY_COLUMN, Key, parse_key
from annotator.store.queue import Queue, reviewers_of
from annotator.store.studies import StoredStudy
from calibration.errors import InputError
from calibration.io.cells import column_name
from calibration.io.delimited import Line, find_header, read_delimited
from calibration.io.excel import WORKBOOK_SUFFIXES, read_workbook
from calibration.study.rubric import Rubric
from calibration.study.steps import PASSAGE_RELEVANCE
from calibration.wording import counted

_COLUMNS = (column_name(ENTRY_COLUMN), column_name(KEY_COLUMN))
_CHOICES = {"a": "a", "a is better": "a", "b": "b", "b is better": "b", "t": "tie", "tie": "tie"}


@dataclass(frozen=True)
class Entry:
    where: str
    key: Key
    text: str


@dataclass(frozen=True)
class Returned:
    entries: tuple[Entry, ...]
    # Names the file's events, so that importing it again never undoes a later correction.
    fingerprint: bytes


def _fit(names: Sequence[str]) -> int:
    return int(set(_COLUMNS) <= set(names))


def _tables(path: Path) -> Iterator[tuple[str, Line, list[Line]]]:
    if path.suffix.casefold() in WORKBOOK_SUFFIXES:
        for sheet, lines in read_workbook(path).items():
            fit, header = find_header(lines, _fit)
            if fit:
                yield f"{path}, sheet {sheet!r}, row", header, [line for line in lines if line[0] > header[0]]
    elif path.suffix.casefold() in (".csv", ".tsv"):
        header, rows = read_delimited(path, _fit)
        if _fit([column_name(name) for name in header[1]]):
            yield f"{path}, line", header, list(rows)


def _cell(cells: Sequence[str], position: int) -> str:
    return cells[position].strip() if position < len(cells) else ""


def read_returned(path: Path) -> Returned | None:
    """The entries of a workbook that has come back, or None if the file is not one."""
    if not (tables := list(_tables(path))):
        return None
    entries = []
    for place, header, lines in tables:
        names = [column_name(name) for name in header[1]]
        for number, cells in lines:
            text, key = (_cell(cells, names.index(column)) for column in _COLUMNS)
            try:
                if text and not key:
                    raise ValueError(f"{text[:40]!r} stands in a row that asks nothing. Move it to its yellow cell.")
                if text and column_name(key) != _COLUMNS[1]:
                    entries.append(Entry(f"{place} {number}", parse_key(key), text))
            except ValueError as error:
                raise InputError(f"{place} {number}: {error}") from None
    return Returned(tuple(entries), hashlib.sha256(path.read_bytes()).digest())


def _value(entry: Entry, rubric: Rubric) -> float | str:
    key = entry.key
    criterion = PASSAGE_RELEVANCE if key.passage else rubric.as_of(str(key.rubric_version)).require(key.criterion)
    if not criterion.for_pairs:
        return criterion.level_of(entry.text)
    if (choice := _CHOICES.get(entry.text.casefold())) is None:
        raise ValueError(f"{entry.text!r} is not A, B or Tie.")
    return choice


def _change(entry: Entry, task: BlindTask, rubric: Rubric) -> dict[str, Any] | None:
    """The fields of the entry's event, or None if the study already has what it says."""
    key = entry.key
    if key.criterion:
        value = _value(entry, rubric)
        asked = (key.criterion, key.side, key.passage)
        held = any((step.criterion, step.side, step.passage, step.value) == (*asked, value) for step in task.steps)
        return None if held else {"kind": "answer", "criterion": key.criterion, "passage": key.passage, "value": value}
    if len(entry.text) > MAX_COMMENT_CHARACTERS:
        raise ValueError(f"the comment is over the limit of {MAX_COMMENT_CHARACTERS:,} characters.")
    note = task.answers[SIDES.index(key.side or "a") % len(task.answers)].note
    return None if note.comment == entry.text else asdict(note) | {"kind": "note", "comment": entry.text}


def _without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    first: dict[Key, Entry] = {}
    for entry in entries:
        if (other := first.setdefault(entry.key, entry)).text != entry.text:
            raise InputError(
                f"{entry.where}: it says {entry.text!r}, but {other.where} answers the same with {other.text!r}."
            )
    return list(first.values())


def save_returned(stored: StoredStudy, returned: Returned) -> str:
    """Saves the entries, and says what was added. After an error, the transaction is to be rolled back."""
    owners = reviewers_of(stored, {entry.key.task for entry in returned.entries})
    by_reviewer = defaultdict(list)
    for entry in _without_repeats(returned.entries):
        if entry.key.task not in owners:
            raise InputError(
                f"{entry.where}: the study {stored.name!r} has no such task. A workbook goes back into the database "
                "and the study that it came from."
            )
        by_reviewer[owners[entry.key.task]].append(entry)
    added = [(name, _save(Queue(stored, name), own, returned.fingerprint)) for name, own in by_reviewer.items()]
    said = [f"{counted(count, 'entry', 'entries')} by {name}" for name, count in added if count]
    return ", ".join(said) or ("nothing new" if returned.entries else "nothing, as no yellow cell is filled in")


def _save(queue: Queue, entries: Sequence[Entry], fingerprint: bytes) -> int:
    uids, rubric = {entry.key.task for entry in entries}, queue.study.rubric()
    tasks, applied = {task.id: task for task in blind_tasks(queue, uids)}, queue.applied_events(uids)
    events, places, now = [], {}, time.time() * 1000
    # Comments first, so that each rating is stored once, with its comment.
    for entry in sorted(entries, key=lambda entry: bool(entry.key.criterion)):
        key, event_id = entry.key, hashlib.sha256(fingerprint + str(entry.key).encode()).hexdigest()
        try:
            change = _change(entry, tasks[key.task], rubric)
        except (ValueError, InputError) as error:
            raise InputError(f"{entry.where}: {error}") from None
        if change and (key.task, event_id) not in applied:
            places[event_id] = entry.where
            events.append(
                change | {"id": event_id, "task": key.task, "side": key.side, "at": now, "version": key.rubric_version}
            )
    for event_id, cause in save_events(queue, events).refused.items():
        raise InputError(f"{places[event_id]}: {cause}")
    return len(events)
