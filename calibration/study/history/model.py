"""The history as one immutable value."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from calibration.io.cells import Moment
from calibration.study.exclusions import what_counts
from calibration.study.model import Study
from calibration.study.production import only_answers
from calibration.study.records import Count
from calibration.study.tables import ITEMS, Table


class ChangeKind(StrEnum):
    """The kinds of change that the history treats specially. Any other word will do for a kind, too."""

    IMPORT = "import"
    BATCH = "batch"
    RENAME = "rename"
    UNDO = "undo"
    ERASE = "erase"
    LINK = "link"
    SIGHTING = "sighting"


# Why a change of each of these kinds can't be undone.
FINAL: Mapping[str, str] = {
    ChangeKind.ERASE: "what was erased is gone",
    ChangeKind.LINK: "a link that has ended never works again",
    ChangeKind.SIGHTING: "scores that have been seen can't be unseen",
}


@dataclass(frozen=True, kw_only=True)
class Change:
    """One thing that a lead or a command did. Its summary holds no answer's text or id."""

    number: Count
    kind: str
    summary: str
    by: str
    at: Moment
    undoes: Count | None = None
    # What it changed that is no row: the `rubric`, the `highlight` option, or a `name`.
    before: dict[str, Any] = field(default_factory=dict)
    after: dict[str, Any] = field(default_factory=dict)
    # For a renaming: the kind of thing, and what that is called today.
    subject: str = ""
    name: str = ""


def undone_numbers(changes: Iterable[Change]) -> dict[int, int]:
    """Each change that is undone, with the undo that stands against it."""
    undone: dict[int, int] = {}
    for change in sorted(changes, key=lambda change: -change.number):
        if change.undoes is not None and change.number not in undone:
            undone.setdefault(change.undoes, change.number)
    return undone


def name_set_aside(name: str, change: int) -> str:
    """What an undone answer, judge or batch is called once another has taken its name. A name has a limit of 500."""
    return f"{name[:450]} (before change {change})"


def name_before_set_aside(name: str) -> str:
    return re.sub(r" \(before change \d+\)$", "", name)


class Action(StrEnum):
    # The row was there already, and this change would have added it otherwise.
    BROUGHT = "brought"
    CHANGED = "changed"
    REMOVED = "removed"
    # Nobody's doing: it follows from what is undone, and is worked out anew after each undo.
    DERIVED = "derived"


@dataclass(frozen=True, slots=True)
class Edit:
    """What a later change did to a row. `before` and `after` hold the fields that differ."""

    change: int | None
    action: Action
    before: Mapping[str, Any] = field(default_factory=dict)
    after: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Entry:
    """A row as it reads today, with the change that added it. No change added the work done on the desk."""

    record: Any
    change: int | None = None
    undone: bool = False
    edits: tuple[Edit, ...] = ()
    row_id: int | None = None

    def deriving(self, **values: Any) -> "Entry":
        before = {name: getattr(self.record, name) for name in values}
        edit = Edit(None, Action.DERIVED, before, values)
        return replace(self, record=replace(self.record, **values), edits=(*self.edits, edit))


Entries = dict[Table, list[Entry]]


@dataclass(frozen=True)
class History:
    """`head` is the study without its rows."""

    head: Study
    changes: Sequence[Change]
    entries: Entries

    @cached_property
    def undone(self) -> dict[int, int]:
        return undone_numbers(self.changes)

    @cached_property
    def study(self) -> Study:
        """What counts today."""
        tables: dict[str, Any] = {
            table.name: tuple(entry.record for entry in entries if not entry.undone)
            for table, entries in self.entries.items()
        }
        study = what_counts(replace(self.head, **tables))
        if any(entry.undone for entry in self.entries[ITEMS]):
            return only_answers(study, study.item_by_id)
        return study
