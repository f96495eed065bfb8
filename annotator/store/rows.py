"""Records to and from the rows of their tables."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any

from sqlalchemy import Column, Connection, insert, select

from annotator.store.schema import Json, sql
from calibration.study.plain import from_plain
from calibration.study.records import Record
from calibration.study.tables import TASKS, Table

_AT_ONCE = 5000


def record_columns(table: Table) -> list[Column[Any]]:
    return [sql(table.name).c[name] for name in (*table.columns, "extra")]


@cache
def record_maker(table: Table) -> Callable[[Sequence[Any]], Any]:
    """Turns a row that starts with `record_columns` into its record."""
    names = [column.name for column in record_columns(table)]
    in_json = [column.name for column in record_columns(table) if isinstance(column.type, Json)]

    def make(row: Sequence[Any]) -> Record:
        cells = dict(zip(names, row, strict=False))
        for name in in_json:
            if (cell := cells[name]) is None:
                del cells[name]
            elif isinstance(cell, list):
                cells[name] = from_plain(name, cell)
        return table.record(**cells)

    return make


def read_records(connection: Connection, table: Table, study_id: int, *where: Any) -> tuple[Any, ...]:
    """The rows that stand."""
    rows = sql(table.name)
    query = select(*record_columns(table)).where(rows.c.study_id == study_id, ~rows.c.undone, *where)
    make = record_maker(table)
    return tuple(
        make(row) for part in connection.execute(query.order_by(rows.c.row_id)).partitions(500) for row in part
    )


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
    while part := list(islice(waiting, _AT_ONCE)):
        connection.execute(insert(sql(table.name)), part)
