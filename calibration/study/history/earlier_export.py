"""Whether an earlier export holds anything that the study doesn't."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from calibration.study.folder import Folder
from calibration.study.history.erase import erased_digest
from calibration.study.history.folder import read_history
from calibration.study.history.model import Action, Entry, History
from calibration.study.records import Subject
from calibration.study.tables import EXCLUSIONS, GOLDEN, ITEMS, PLANTED, SETTINGS, TABLES, Table


def rows_only_in(folder: Path, history: History) -> dict[Table, int]:
    """How many of the folder's rows the study has never had, by table. Those that it has erased are not counted."""
    study = Folder(folder).whole_study()
    theirs = {table: [Entry(row) for row in getattr(study, table.name)] for table in TABLES}
    kept = read_history(folder)
    erased = {each for change in history.changes for each in change.after.get("erased", ())}
    erased |= {erased_digest(row.id) for row in study.planted if erased_digest(row.item_id) in erased}
    aliases = {subject: names for subject in Subject if (names := _aliases(history, subject))}
    lacking = {}
    for table in TABLES:
        ours = Counter(each for entry in history.entries[table] for each in _identities(table, entry, aliases))
        held: Counter[Hashable] = Counter()
        for entries in (theirs[table], kept.entries[table] if kept else []):
            present = (entry for entry in entries if not (erased and _is_erased(table, entry.record, erased)))
            held |= Counter(_identities(table, entry, aliases)[0] for entry in present)
        if missing := (held - ours).total():
            lacking[table] = missing
    return lacking


def _is_erased(table: Table, row: Any, erased: set[str]) -> bool:
    ids = (row.key,) if table in (ITEMS, GOLDEN, PLANTED) else row.item_ids
    return any(erased_digest(name) in erased for name in ids)


def _aliases(history: History, subject: Subject) -> dict[str, str]:
    """One name for all those that renamings connect."""
    aliases: dict[str, str] = {}
    for change in history.changes:
        if change.subject == subject:
            old, new = change.before["name"], change.after["name"]
            kept, dropped = aliases.setdefault(old, old), aliases.setdefault(new, new)
            aliases = {name: kept if alias == dropped else alias for name, alias in aliases.items()}
    return aliases


def _identities(table: Table, entry: Entry, aliases: Mapping[Subject, Mapping[str, str]]) -> list[Hashable]:
    """What a row is known by, also after a renaming, or after it moved to an answer that came back."""
    row = entry.record
    for subject, names in aliases.items():
        columns = ("name",) if table is EXCLUSIONS and row.subject == subject else table.name_columns(subject)
        if renamed := {column: names[getattr(row, column)] for column in columns if getattr(row, column) in names}:
            row = replace(row, **renamed)
    homes = [replace(row, **edit.before) for edit in entry.edits if edit.action is Action.DERIVED]
    says = () if table is SETTINGS else tuple(getattr(row, name, None) for name in ("value", "choice", "score"))
    return [(key, says) for key in dict.fromkeys(each.key for each in (*homes, row))]
