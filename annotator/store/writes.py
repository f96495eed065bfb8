"""Adding, changing and removing rows so that each write can be undone. Nothing here deletes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from annotator.store.changes import Journal
from annotator.store.entries import EntryStore
from annotator.store.renaming import change_answer_ids, change_names
from annotator.store.rows import add_records
from calibration.study.history.model import Action, Edit, Entry, name_set_aside
from calibration.study.history.returning import same_answer
from calibration.study.records import Record
from calibration.study.tables import BATCHES, ITEMS, JUDGES, TASKS, Table


@dataclass(frozen=True)
class Writer:
    entries: EntryStore
    journal: Journal

    def add(self, table: Table, records: Sequence[Record]) -> None:
        number = self.journal.note_rows("added", len(records), table.noun)
        if number is not None and table.on_repeat != "log":
            records = self._bring_back(table, records, number)
        add_records(self.entries.connection, table, self.entries.study_id, records, number)

    def replace(self, table: Table, records: Sequence[Record]) -> None:
        standing = self._standing(table, records)
        pairs = [(standing[row.key], row) for row in records if row.key in standing and standing[row.key].record != row]
        if pairs:
            self._edit(table, Action.CHANGED, pairs, self.journal.note_rows("changed", len(pairs), table.noun))

    def remove(self, table: Table, records: Sequence[Record]) -> None:
        pairs = [(entry, entry.record) for entry in self.entries.like(table, records) if not entry.undone]
        if pairs:
            self._edit(table, Action.REMOVED, pairs, self.journal.note_rows("removed", len(pairs), table.noun))

    def repeat(self, table: Table, records: Sequence[Record]) -> None:
        """Note that this change brought rows which were there already, so that they outlast an undo of the first."""
        number = self.journal.open()
        if table.on_repeat == "log":
            self.entries.add(table, [Entry(row, number, undone=True) for row in records])
        else:
            others = (entry for entry in self._standing(table, records).values() if entry.change != number)
            self.entries.add_edits(table, [(entry.row_id, Edit(number, Action.BROUGHT)) for entry in others])

    def _standing(self, table: Table, records: Sequence[Record]) -> dict[Hashable, Entry]:
        return {entry.record.key: entry for entry in self.entries.like(table, records) if not entry.undone}

    def _edit(self, table: Table, action: Action, pairs: Sequence[tuple[Entry, Record]], number: int | None) -> None:
        self.entries.update(table, [replace(old, record=new, undone=action is Action.REMOVED) for old, new in pairs])
        edits = []
        for old, new in pairs:
            after = table.differences(old.record, new)
            # The reviewer sets this too, outside the history.
            after.pop("skipped", None)
            edits.append((old.row_id, Edit(number, action, {name: getattr(old.record, name) for name in after}, after)))
        if number is not None:
            self.entries.add_edits(table, edits)

    def _bring_back(self, table: Table, records: Sequence[Record], number: int) -> Sequence[Record]:
        """The records that are new. Where an undone row has one's key, it stands again or else gives up its name."""
        found = self.entries.like(table, records)
        held = {entry.record.key: entry for entry in sorted(found, key=lambda entry: not entry.undone)}
        same = {row.key for row in records if row.key in held and _is_same(table, held[row.key].record, row)}
        self._edit(table, Action.BROUGHT, [_revived(table, held[r.key], r) for r in records if r.key in same], number)
        aside = {str(key): name_set_aside(str(key), number) for key in held.keys() - same}
        if aside and table.lists:
            change_names(self.entries.connection, self.entries.study_id, table.lists, aside)
        elif aside:
            change_answer_ids(self.entries.connection, self.entries.study_id, aside)
        return [row for row in records if row.key not in same]


def _is_same(table: Table, old: Any, new: Any) -> bool:
    """Whether the rows that refer to the old one may refer to the new."""
    if table is ITEMS:
        return same_answer(old, new)
    if table is JUDGES:
        return not old.differences(new)
    return table is not BATCHES or old == new


def _revived(table: Table, old: Entry, new: Any) -> tuple[Entry, Record]:
    """A task keeps its sides and the reviewer's notes."""
    return old, replace(old.record, withdrawn=new.withdrawn) if table is TASKS else new
