"""Whether an earlier export holds anything that the study doesn't."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from calibration.study.folder import Folder
from calibration.study.history.erase import erased_digest
from calibration.study.history.folder import read_history
from calibration.study.history.model import Action, Entry, History, name_before_set_aside
from calibration.study.records import Subject
from calibration.study.tables import EXCLUSIONS, GOLDEN, ITEMS, PLANTED, SETTINGS, TABLES, Table
from calibration.wording import counted


def only_in_export(folder: Path, history: History) -> list[str]:
    """What the folder holds that the study has never had, such as "400 ratings". What it erased is not counted."""
    theirs = Folder(folder).whole_study()
    kept = read_history(folder, theirs)
    hidden = kept.entries if kept else {}
    erased = {each for change in history.changes for each in change.after.get("erased", ())}
    planted = (*theirs.planted, *(entry.record for entry in hidden.get(PLANTED, ())))
    erased |= {erased_digest(row.id) for row in planted if erased_digest(row.item_id) in erased}
    aliases = _Aliases(history)

    def counted_rows(table: Table, entries: Iterable[Entry]) -> Counter[Hashable]:
        present = (entry for entry in entries if not (erased and _is_erased(table, entry.record, erased)))
        return Counter(aliases.identities(table, entry)[0] for entry in present)

    lacking = ["a later rubric"] if theirs.rubric.version > history.head.rubric.version else []
    for table in TABLES:
        held = counted_rows(table, map(Entry, getattr(theirs, table.name))) | counted_rows(table, hidden.get(table, ()))
        ours = Counter(each for entry in history.entries[table] for each in aliases.identities(table, entry))
        if missing := (held - ours).total():
            lacking.append(counted(missing, table.noun))
    return lacking


def _is_erased(table: Table, row: Any, erased: set[str]) -> bool:
    ids = (row.key,) if table in (ITEMS, GOLDEN, PLANTED) else row.item_ids
    return any(erased_digest(name) in erased for name in ids)


class _Aliases:
    """Knows a row again after a renaming, or after it moved to an answer that came back."""

    def __init__(self, history: History) -> None:
        self.ids = _joined(_set_aside(history, ITEMS))
        self.names = {}
        for subject in Subject:
            renamed = [(c.before["name"], c.after["name"]) for c in history.changes if c.subject == subject]
            renamed += [pair for table in TABLES if table.lists is subject for pair in _set_aside(history, table)]
            if renamed:
                self.names[subject] = _joined(renamed)

    def identities(self, table: Table, entry: Entry) -> list[Hashable]:
        """The row's key and what it says: first where it was made, then where it is now."""
        homes = [replace(entry.record, **edit.before) for edit in entry.edits if edit.action is Action.DERIVED]
        says = () if table is SETTINGS else tuple(getattr(entry.record, n, None) for n in ("value", "choice", "score"))
        return [(key, says) for key in dict.fromkeys(self._key(table, row) for row in (*homes, entry.record))]

    def _key(self, table: Table, row: Any) -> Hashable:
        row = _renamed(row, ("id",) if table is ITEMS else table.answer_columns, self.ids)
        for subject, names in self.names.items():
            is_its_exclusion = table is EXCLUSIONS and row.subject == subject
            row = _renamed(row, ("name",) if is_its_exclusion else table.name_columns(subject), names)
        key: Hashable = row.key
        return key


def _set_aside(history: History, table: Table) -> list[tuple[str, str]]:
    names = (entry.record.key for entry in history.entries[table])
    return [(first, name) for name in names if (first := name_before_set_aside(name)) != name]


def _joined(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """One name for all those that the pairs connect."""
    groups: dict[str, set[str]] = {}
    for first, second in pairs:
        group = groups.get(first, {first}) | groups.get(second, {second})
        groups |= dict.fromkeys(group, group)
    return {name: min(group) for name, group in groups.items()}


def _renamed(row: Any, columns: Iterable[str], names: Mapping[str, str]) -> Any:
    changed = {column: names[getattr(row, column)] for column in columns if getattr(row, column) in names}
    return replace(row, **changed) if changed else row
