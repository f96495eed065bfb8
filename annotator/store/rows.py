"""Records to and from the rows of their tables."""

import secrets
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any

from sqlalchemy import Column, Connection, insert, select

from annotator.store import texts
from annotator.store.schema import Json, sql
from calibration.study.plain import from_plain
from calibration.study.records import Record
from calibration.study.tables import TASKS, Table


def record_columns(table: Table) -> list[Column[Any]]:
    return [sql(table.name).c[name] for name in (*table.columns, "extra")]


@cache
def _names(table: Table) -> tuple[list[str], list[str]]:
    """Of all its record's columns, and of those that hold JSON."""
    columns = record_columns(table)
    return [each.name for each in columns], [each.name for each in columns if isinstance(each.type, Json)]


def make_records(connection: Connection, table: Table, study_id: int, rows: Iterable[Sequence[Any]]) -> list[Any]:
    """The records of rows that start with `record_columns`."""
    names, in_json = _names(table)
    found = [dict(zip(names, row, strict=False)) for row in rows]
    for cells in found if in_json else ():
        for name in in_json:
            if (cell := cells[name]) is None:
                del cells[name]
            elif isinstance(cell, list):
                cells[name] = from_plain(name, cell)
    if texts.COLUMN in names:
        texts.Texts(connection, study_id).put_into(found)
    return [table.record(**cells) for cells in found]


def read_records(connection: Connection, table: Table, study_id: int, *where: Any) -> tuple[Any, ...]:
    """The rows that stand."""
    rows = sql(table.name)
    query = select(*record_columns(table)).where(rows.c.study_id == study_id, ~rows.c.undone, *where)
    parts = connection.execute(query.order_by(rows.c.row_id)).partitions(texts.AT_ONCE)
    return tuple(record for part in parts for record in make_records(connection, table, study_id, part))


def values_of(table: Table, record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in table.columns} | {"extra": dict(record.extra)}


def add_records(
    connection: Connection, table: Table, study_id: int, records: Iterable[Record], change: int | None = None
) -> None:
    add_rows(connection, table, study_id, (values_of(table, record) | {"change": change} for record in records))


def add_rows(connection: Connection, table: Table, study_id: int, rows: Iterable[dict[str, Any]]) -> None:
    def whole(cells: dict[str, Any]) -> dict[str, Any]:
        cells["study_id"] = study_id
        if table is TASKS:
            cells |= {"uid": secrets.token_hex(12), "done": False, "touched": 0, "noted_a": 0, "noted_b": 0}
        return cells

    waiting = map(whole, rows)
    while part := list(islice(waiting, texts.AT_ONCE)):
        texts.Texts(connection, study_id).take_from(part)
        connection.execute(insert(sql(table.name)), part)
