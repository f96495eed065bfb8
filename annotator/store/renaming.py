"""Changing a name, or an answer's id, in every row that holds it, whether or not the row stands."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from annotator.store.schema import sql
from calibration.study.records import Subject
from calibration.study.tables import EXCLUSIONS, ITEMS, TABLES, Table

_EDITS, _MEMBERS = sql("edits"), sql("members")


def swap_names(connection: Connection, study_id: int, subject: Subject, first: str, second: str) -> None:
    """Rename `first`. Undone rows that had the `second` name take the first, so that the two are never pooled."""
    if subject is Subject.REVIEWER:
        both = (_MEMBERS.c.study_id == study_id, _MEMBERS.c.name.in_([first, second]))
        desk_name = func.coalesce(_MEMBERS.c.desk_name, _MEMBERS.c.name)
        connection.execute(update(_MEMBERS).where(*both).values(desk_name=desk_name))
    spare = secrets.token_hex(16)
    for old, new in ((second, spare), (first, second), (spare, first)):
        change_names(connection, study_id, subject, {old: new})


def change_names(connection: Connection, study_id: int, subject: Subject, names: Mapping[str, str]) -> None:
    _change_everywhere(connection, study_id, lambda table: table.name_columns(subject), names)
    for table in (EXCLUSIONS.name, "changes"):
        _change_column(connection, study_id, table, "name", names, sql(table).c.subject == subject.value)
    if subject is Subject.REVIEWER:
        _change_column(connection, study_id, "links", "name", names)


def change_answer_ids(connection: Connection, study_id: int, ids: Mapping[str, str]) -> None:
    """Other rows refer to an answer by its id, so it is copied first, and deleted once they refer to the copy."""
    items = sql(ITEMS.name)
    old_rows = []
    for old, new in ids.items():
        cells = dict(
            connection.execute(select(items).where(items.c.study_id == study_id, items.c.id == old)).one()._mapping
        )
        old_rows.append(cells.pop("row_id"))
        copy = connection.scalar(insert(items).values(cells | {"id": new}).returning(items.c.row_id))
        its = (_EDITS.c.study_id == study_id, _EDITS.c.table_name == ITEMS.name, _EDITS.c.target == old_rows[-1])
        connection.execute(update(_EDITS).where(*its).values(target=copy))
    _change_everywhere(connection, study_id, lambda table: table.answer_columns, ids)
    connection.execute(delete(items).where(items.c.row_id == bindparam("old")), [{"old": each} for each in old_rows])


def _change_everywhere(
    connection: Connection, study_id: int, columns_of: Callable[[Table], Iterable[str]], names: Mapping[str, str]
) -> None:
    columns = {table.name: tuple(columns_of(table)) for table in TABLES}
    for table, own in columns.items():
        for column in own:
            _change_column(connection, study_id, table, column, names)
    for edit in connection.execute(
        select(_EDITS).where(_EDITS.c.study_id == study_id, _EDITS.c.after.is_not(None))
    ).all():
        before, after = (
            {name: names.get(cell, cell) if name in columns[edit.table_name] else cell for name, cell in side.items()}
            for side in (edit.before, edit.after)
        )
        if (before, after) != (edit.before, edit.after):
            connection.execute(update(_EDITS).where(_EDITS.c.row_id == edit.row_id).values(before=before, after=after))


def _change_column(
    connection: Connection, study_id: int, table: str, column: str, names: Mapping[str, str], *where: Any
) -> None:
    rows = sql(table)
    holding = (rows.c.study_id == study_id, rows.c[column] == bindparam("old_name"), *where)
    pairs = [{"old_name": old, "new_name": new} for old, new in names.items()]
    connection.execute(update(rows).where(*holding).values({column: bindparam("new_name")}), pairs)
