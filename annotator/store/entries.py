"""Rows with their part in the history: the change that added each, whether it stands, and its edits."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from annotator.store.rows import add_rows, make_records, record_columns, values_of
from annotator.store.schema import sql
from annotator.store.texts import Texts, in_parts
from calibration.study.history.model import Action, Edit, Entries, Entry
from calibration.study.plain import from_plain
from calibration.study.records import Record
from calibration.study.tables import TABLES, TASKS, Table

_EDITS, _EVENTS = sql("edits"), sql("events")


def _values(cells: Mapping[str, Any] | None) -> dict[str, Any]:
    return {name: from_plain(name, cell) for name, cell in (cells or {}).items()}


def _cells(table: Table, entry: Entry) -> dict[str, Any]:
    return values_of(table, entry.record) | {"change": entry.change, "undone": entry.undone}


@dataclass(frozen=True)
class EntryStore:
    connection: Connection
    study_id: int

    def _select(self, table: Table, *where: Any, edits: Mapping[int, Sequence[Edit]] | None = None) -> list[Entry]:
        rows, edits = sql(table.name).c, edits or {}
        query = select(*record_columns(table), rows.change, rows.undone, rows.row_id)
        found = self.connection.execute(query.where(rows.study_id == self.study_id, *where).order_by(rows.row_id)).all()
        records = zip(make_records(self.connection, table, self.study_id, found), found, strict=True)
        return [Entry(each, row[-3], row[-2], tuple(edits.get(row[-1], ())), row[-1]) for each, row in records]

    def undone(self, table: Table) -> list[Entry]:
        return self._select(table, sql(table.name).c.undone)

    def read_all(self) -> Entries:
        edits: dict[str, dict[int, list[Edit]]] = defaultdict(lambda: defaultdict(list))
        own = select(_EDITS).where(_EDITS.c.study_id == self.study_id).order_by(_EDITS.c.row_id)
        for row in self.connection.execute(own):
            edit = Edit(row.change, Action(row.action), _values(row.before), _values(row.after))
            edits[row.table_name][row.target].append(edit)
        return {table: self._select(table, edits=edits[table.name]) for table in TABLES}

    def like(self, table: Table, records: Sequence[Record]) -> list[Entry]:
        """The entries, undone or not, that have the key of any of these records. Their edits are not read."""
        if table.answer_columns:
            column, wanted = table.answer_columns[0], {name for row in records for name in row.item_ids}
        else:
            column = table.required[0]
            wanted = {getattr(row, column) for row in records}
        keys, cells = {row.key for row in records}, sql(table.name).c[column]
        return [e for part in in_parts(wanted) for e in self._select(table, cells.in_(part)) if e.record.key in keys]

    def add(self, table: Table, entries: Sequence[Entry]) -> None:
        add_rows(self.connection, table, self.study_id, (_cells(table, entry) for entry in entries))
        if any(entry.edits for entry in entries):
            rows = sql(table.name).c
            newest = select(rows.row_id).where(rows.study_id == self.study_id).order_by(rows.row_id.desc())
            row_ids = reversed(self.connection.scalars(newest.limit(len(entries))).all())
            self.add_edits(
                table, [(i, edit) for i, entry in zip(row_ids, entries, strict=True) for edit in entry.edits]
            )

    def update(self, table: Table, entries: Sequence[Entry]) -> None:
        rows = sql(table.name)
        for part in in_parts(entries):
            cells = [_cells(table, entry) | {"this_row": entry.row_id} for entry in part]
            Texts(self.connection, self.study_id).take_from(cells)
            self.connection.execute(update(rows).where(rows.c.row_id == bindparam("this_row")), cells)

    def add_edits(self, table: Table, edits: Iterable[tuple[int | None, Edit]]) -> None:
        """Each edit comes with the id of its row."""
        place = {"study_id": self.study_id, "table_name": table.name}
        rows = [
            {
                **place,
                "target": target,
                "change": e.change,
                "action": e.action.value,
                "before": e.before,
                "after": e.after,
            }
            for target, e in edits
        ]
        for part in in_parts(rows):
            self.connection.execute(insert(_EDITS), part)

    def write_differences(self, before: Entries, after: Entries) -> None:
        """Make the stored entries, which are `before`, read as `after`. Those that it lacks are deleted."""
        for table in reversed(TABLES):
            was = {entry.row_id: entry for entry in before[table]}
            changed = [e for e in after[table] if e is not was[e.row_id] and e != was[e.row_id]]
            edited = [entry for entry in changed if entry.edits != was[entry.row_id].edits]
            gone = was.keys() - {entry.row_id for entry in after[table]}
            self.update(table, changed)
            own = (_EDITS.c.study_id == self.study_id, _EDITS.c.table_name == table.name)
            for part in in_parts(gone | {entry.row_id for entry in edited}):
                self.connection.execute(delete(_EDITS).where(*own, _EDITS.c.target.in_(part)))
            self.add_edits(table, [(entry.row_id, edit) for entry in edited for edit in entry.edits])
            self._delete(table, gone)

    def _delete(self, table: Table, row_ids: Collection[int | None]) -> None:
        rows = sql(table.name)
        for part in in_parts(row_ids):
            if table is TASKS:
                uids = select(rows.c.uid).where(rows.c.row_id.in_(part))
                self.connection.execute(delete(_EVENTS).where(_EVENTS.c.task_uid.in_(uids)))
            self.connection.execute(delete(rows).where(rows.c.row_id.in_(part)))
