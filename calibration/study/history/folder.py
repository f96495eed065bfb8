"""The history in a study folder.

The folder's own files hold what counts. `history/changes.jsonl` lists the changes. `history/rows.jsonl` says which
change added each row: it names by key a row that those files hold, and holds any other row whole.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from calibration.errors import InputError
from calibration.io.cells import explain
from calibration.io.source import Source
from calibration.study.current_ratings import replaced_and_latest
from calibration.study.folder import CHANGES_FILE, ROWS_FILE, Folder
from calibration.study.history.model import Action, Change, Edit, Entries, Entry, History
from calibration.study.model import Study
from calibration.study.plain import json_text, to_plain
from calibration.study.records import Record
from calibration.study.tables import ITEMS, PLANTED_SCORES, TABLES, Table

_BY_NAME = {table.name: table for table in TABLES}


class _EditLine(BaseModel):
    change: int | None = None
    action: Action
    before: dict[str, Any] = {}
    after: dict[str, Any] = {}


class _RowLine(BaseModel):
    table: str
    key: Any = None
    # Among the rows with that key, those under history/ first.
    nth: int = 0
    row: dict[str, Any] | None = None
    change: int | None = None
    undone: bool = False
    edits: list[_EditLine] = []


def _key(row: Record) -> Any:
    key = row.key
    return [sorted(part) if isinstance(part, frozenset) else part for part in key] if isinstance(key, tuple) else key


def _line(cells: Mapping[str, Any]) -> str:
    return json_text({name: cell for name, cell in cells.items() if cell}) + "\n"


def history_files(history: History) -> dict[str, str]:
    """The text of the history's files, by their paths in the folder."""
    lines = []
    for table, entries in history.entries.items():
        replaced, counting = replaced_and_latest(getattr(history.study, table.name))
        seen: dict[Any, int] = defaultdict(int)
        nth = {}
        for row in (*replaced, *counting):
            nth[id(row)] = seen[row.key]
            seen[row.key] += 1
        for entry in entries:
            row = entry.record
            where = {"key": _key(row), "nth": nth[id(row)]} if id(row) in nth else {"row": row}
            about = {"change": entry.change, "undone": entry.undone, "edits": entry.edits}
            lines.append(_line({"table": table.name, **where, **about}))
    return {CHANGES_FILE: "".join(_line(to_plain(change)) for change in history.changes), ROWS_FILE: "".join(lines)}


def _read_lines(path: Path, kind: type[Any]) -> Iterator[tuple[str, Any]]:
    adapter = TypeAdapter(kind)
    for number, cells in Source.of(path).sheets()[0].records():
        try:
            yield f"{path}, line {number}", adapter.validate_python(cells)
        except ValidationError as error:
            raise _damaged(f"{path}, line {number}", explain(error)) from None


def _damaged(place: str, cause: str) -> InputError:
    return InputError(f"{place}: {cause} Export the study again, or delete the file to import it without its history.")


def read_history(folder: Path, whole: Study | None = None) -> History | None:
    """The folder's history, if it has one. It lacks rows that were added to the files since, or taken out of them.

    `whole` is the folder's whole study, where that has been read already.
    """
    if not ((folder / CHANGES_FILE).is_file() and (folder / ROWS_FILE).is_file()):
        return None
    head = Folder(folder).empty_study()
    shown = _rows_by_key(whole or Folder(folder).whole_study())
    changes: list[Change] = []
    for place, change in _read_lines(folder / CHANGES_FILE, Change):
        if change.number != len(changes) + 1 or not (change.undoes is None or 0 < change.undoes < change.number):
            raise _damaged(place, "the changes are not numbered in order.")
        changes.append(change)
    entries: Entries = {table: [] for table in TABLES}
    for place, line in _read_lines(folder / ROWS_FILE, _RowLine):
        numbers = [each.change for each in (line, *line.edits) if each.change is not None]
        if line.table not in _BY_NAME or not all(0 < number <= len(changes) for number in numbers):
            raise _damaged(place, "it names a table or a change that there isn't.")
        try:
            if entry := _entry(_BY_NAME[line.table], line, shown):
                entries[_BY_NAME[line.table]].append(entry)
        except ValidationError as error:
            raise _damaged(place, explain(error)) from None
    ids = {entry.record.id for entry in entries[ITEMS]}
    for table in TABLES:
        if table is not PLANTED_SCORES:
            entries[table] = [entry for entry in entries[table] if ids.issuperset(entry.record.item_ids)]
    return History(head, changes, entries)


def _rows_by_key(study: Study) -> dict[tuple[str, str], list[Record]]:
    rows = defaultdict(list)
    for table in TABLES:
        for row in getattr(study, table.name):
            rows[table.name, json_text(_key(row))].append(row)
    return rows


def _entry(table: Table, line: _RowLine, shown: Mapping[tuple[str, str], list[Record]]) -> Entry | None:
    if line.row is not None:
        record = table.adapter.validate_python(line.row)
    elif 0 <= line.nth < len(rows := shown.get((table.name, json_text(line.key)), ())):
        record = rows[line.nth]
    else:
        return None

    def checked(values: Mapping[str, Any]) -> dict[str, Any]:
        edited = table.adapter.validate_python(to_plain(record) | values)
        return {name: getattr(edited, name) for name in (*table.columns, "extra") if name in values}

    edits = tuple(Edit(e.change, e.action, checked(e.before), checked(e.after)) for e in line.edits)
    return Entry(record, line.change, line.undone, edits)


def numbered_after(history: History, last: int) -> History:
    """The history with its changes numbered on from `last`."""

    def moved(number: int | None) -> int | None:
        return None if number is None else number + last

    changes = [replace(c, number=c.number + last, undoes=moved(c.undoes)) for c in history.changes]
    entries = {
        table: [
            replace(e, change=moved(e.change), edits=tuple(replace(x, change=moved(x.change)) for x in e.edits))
            for e in own
        ]
        for table, own in history.entries.items()
    }
    return History(history.head, changes, entries) if last else history
