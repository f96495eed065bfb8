"""The list of a study's changes, and the one that a transaction is making."""

import getpass
from collections import Counter
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, func, insert, select, update

from annotator.store.schema import sql
from calibration.study.history.model import Change, undone_numbers
from calibration.wording import counted

_CHANGES = sql("changes")
_FIELDS = [each.name for each in fields(Change)]


def command_user() -> str:
    try:
        return f"{getpass.getuser()} (command)"
    except (KeyError, OSError):  # a container's user may have no name
        return "a command"


def read_changes(connection: Connection, study_id: int) -> list[Change]:
    query = select(*(_CHANGES.c[name] for name in _FIELDS)).where(_CHANGES.c.study_id == study_id)
    rows = connection.execute(query.order_by(_CHANGES.c.number)).mappings()
    return [Change(**{name: cell for name, cell in row.items() if cell is not None}) for row in rows]


def last_number(connection: Connection, study_id: int) -> int:
    return connection.scalar(select(func.max(_CHANGES.c.number)).where(_CHANGES.c.study_id == study_id)) or 0


def add_change(connection: Connection, study_id: int, change: Change) -> None:
    connection.execute(insert(_CHANGES).values(study_id=study_id, **asdict(change)))


def update_change(connection: Connection, study_id: int, number: int, **values: Any) -> None:
    this = (_CHANGES.c.study_id == study_id, _CHANGES.c.number == number)
    connection.execute(update(_CHANGES).where(*this).values(values))


@dataclass
class Journal:
    """Lists a transaction's writes as one change. The first write opens it, so no writer can forget to.

    Without `by`, nothing is listed.
    """

    connection: Connection
    study_id: int
    by: str | None
    # The change that is being made, once anything has been written.
    number: int | None = None
    _described: dict[str, str] = field(default_factory=dict)
    _written: Counter[tuple[str, str]] = field(default_factory=Counter)
    _before: dict[str, Any] = field(default_factory=dict)
    _after: dict[str, Any] = field(default_factory=dict)

    def describe(self, kind: str, summary: str) -> None:
        """Name the change, before or after its writes. If nothing is written, nothing is listed."""
        self._described = {"kind": kind, "summary": summary.replace("\x00", "")}
        if self.number is not None:
            self.update(**self._described)

    def open(self) -> int | None:
        """The number of the change, which is now listed even if it writes no row."""
        if self.number is None and self.by is not None:
            self.number = last_number(self.connection, self.study_id) + 1
            words: dict[str, Any] = self._described or {"kind": "edit", "summary": "Changed the study"}
            change = Change(number=self.number, by=self.by, at=datetime.now(UTC).replace(microsecond=0), **words)
            add_change(self.connection, self.study_id, change)
        return self.number

    def close(self) -> None:
        """End the change, so that further writes make another."""
        self.number, self._described, self._written, self._before, self._after = None, {}, Counter(), {}, {}

    def resume(self, number: int | None) -> None:
        """Go on with a change that an earlier transaction began, unless it has been undone since."""
        if number is None:
            return
        changes = read_changes(self.connection, self.study_id)
        if number not in undone_numbers(changes):
            change = next(each for each in changes if each.number == number)
            self.number = number
            self._described = self._described or {"kind": change.kind, "summary": change.summary}

    def update(self, **values: Any) -> None:
        if (number := self.open()) is not None:
            update_change(self.connection, self.study_id, number, **values)

    def note_rows(self, verb: str, count: int, noun: str) -> int | None:
        """Returns the change's number. A change that nobody describes is summed up by the rows that it wrote."""
        number = self.open()
        if number is not None and not self._described:
            self._written[verb, noun] += count
            summary = ", ".join(f"{verb} {counted(count, noun)}" for (verb, noun), count in self._written.items())
            self.update(summary=summary.capitalize())
        return number

    def note_value(self, name: str, before: Any, after: Any) -> None:
        """Note a change to something that is no row."""
        self._before.setdefault(name, before)
        self._after[name] = after
        self.update(before=self._before, after=self._after)
