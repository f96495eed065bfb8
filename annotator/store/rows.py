"""Records to and from the rows of their tables."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any

from sqlalchemy import Column, Connection, delete, insert, select, update

from annotator.store.schema import Json, sql
from calibration.study.records import Claim, Record, Span, Turn
from calibration.study.tables import GOLDEN, ITEMS, JUDGES, MEMBERS, SAMPLES, TASKS, Table

_AT_ONCE = 5000
_NESTED: dict[str, type] = {"history": Turn, "claims": Claim, "marks": Span, "marks_a": Span, "marks_b": Span}
_KEYS = {
    GOLDEN: ("question_id",),
    ITEMS: ("id",),
    JUDGES: ("name",),
    MEMBERS: ("name",),
    SAMPLES: ("item_id", "batch"),
    TASKS: ("batch", "reviewer", "item_a", "item_b"),
}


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
                cells[name] = tuple(_NESTED[name](**each) for each in cell) if name in _NESTED else tuple(cell)
        return table.record(**cells)

    return make


def read_records(connection: Connection, table: Table, study_id: int) -> tuple[Any, ...]:
    rows = sql(table.name)
    query = select(*record_columns(table)).where(rows.c.study_id == study_id).order_by(rows.c.row_id)
    make = record_maker(table)
    return tuple(make(row) for part in connection.execute(query).partitions(500) for row in part)


def values_of(table: Table, record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in table.columns} | {"extra": dict(record.extra)}


def add_records(connection: Connection, table: Table, study_id: int, records: Iterable[Record]) -> None:
    def row(record: Record) -> dict[str, Any]:
        cells = values_of(table, record) | {"study_id": study_id}
        if table is TASKS:
            cells |= {"uid": secrets.token_hex(12), "done": False, "touched": 0, "noted_a": 0, "noted_b": 0}
        return cells

    rows = map(row, records)
    while part := list(islice(rows, _AT_ONCE)):
        connection.execute(insert(sql(table.name)), part)


def replace_records(connection: Connection, table: Table, study_id: int, records: Iterable[Record]) -> None:
    rows = sql(table.name)
    for record in records:
        same = [rows.c[name] == getattr(record, name) for name in _KEYS[table]]
        changed = {name: value for name, value in values_of(table, record).items() if name not in _KEYS[table]}
        connection.execute(update(rows).where(rows.c.study_id == study_id, *same).values(changed))


def remove_records(connection: Connection, table: Table, study_id: int, records: Iterable[Record]) -> None:
    rows = sql(table.name)
    for record in records:
        same = [rows.c[name] == getattr(record, name) for name in _KEYS[table]]
        connection.execute(delete(rows).where(rows.c.study_id == study_id, *same))
