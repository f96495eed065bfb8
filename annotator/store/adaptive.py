"""What it takes to decide on second opinions, read without loading the study, since it runs at every save."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from sqlalchemy import bindparam, select

from annotator.store.rows import make_records, record_columns
from annotator.store.schema import sql
from annotator.store.stored_study import StoredStudy
from calibration.study.exclusions import what_counts
from calibration.study.model import Study
from calibration.study.records import Batch
from calibration.study.tables import (
    BATCHES,
    EXCLUSIONS,
    ITEMS,
    MEMBERS,
    PASSAGE_MARKS,
    PREFERENCES,
    RATINGS,
    SAMPLES,
    SIGHTINGS,
    TASKS,
    Table,
)

_TASKS, _BATCHES = sql("tasks").c, sql("batches").c
_AT_ONCE = 500
_ADAPTIVE = select(*record_columns(BATCHES)).where(
    _BATCHES.study_id == bindparam("study"),
    _BATCHES.second_opinions_on.is_not(None),
    ~_BATCHES.undone,
    ~_BATCHES.cancelled,
)
_IN_BATCH = (_TASKS.study_id == bindparam("study"), _TASKS.batch == bindparam("batch"), ~_TASKS.off_desk)
_FIRST_READINGS = (
    select(_TASKS.item_a, _TASKS.item_b)
    .where(*_IN_BATCH, _TASKS.done, _TASKS.second_opinion == "")
    .order_by(_TASKS.position)
)
_FALLBACK = select(_TASKS.uid).where(*_IN_BATCH, _TASKS.second_opinion == "fallback").limit(1)
_REVIEWERS = select(_TASKS.reviewer).where(*_IN_BATCH, ~_TASKS.withdrawn).distinct()
_OPEN = (
    select(_TASKS.reviewer, _TASKS.position)
    .where(_TASKS.study_id == bindparam("study"), _TASKS.position.is_not(None))
    .where(~_TASKS.done, ~_TASKS.skipped, ~_TASKS.withdrawn, ~_TASKS.off_desk)
    .order_by(_TASKS.position)
)


def _about(table: Table, column: str) -> Any:
    rows = sql(table.name).c
    wanted = (rows.study_id == bindparam("study"), rows[column].in_(bindparam("ids")), ~rows.undone)
    return select(*record_columns(table)).where(*wanted).order_by(rows.row_id)


_ABOUT = {
    ITEMS: _about(ITEMS, "id"),
    **{table: _about(table, "item_a") for table in (TASKS, PREFERENCES)},
    **{table: _about(table, "item_id") for table in (SAMPLES, RATINGS, PASSAGE_MARKS, SIGHTINGS)},
}


def _rows(stored: StoredStudy, query: Any, **values: Any) -> list[Any]:
    return list(stored.transaction.connection.execute(query, values | {"study": stored.id}))


def adaptive_batches(stored: StoredStudy) -> list[Batch]:
    return make_records(stored.transaction.connection, BATCHES, stored.id, _rows(stored, _ADAPTIVE))


def first_readings(stored: StoredStudy, batch: Batch) -> list[tuple[str, ...]]:
    """The answers of each task whose first reading is finished, in the order that they were dealt."""
    return [tuple(filter(None, row)) for row in _rows(stored, _FIRST_READINGS, batch=batch.name)]


def fell_back(stored: StoredStudy, batch: Batch) -> bool:
    """Whether the batch has gone back to two reviewers on each task."""
    return bool(_rows(stored, _FALLBACK, batch=batch.name))


def reviewers_in(stored: StoredStudy, batch: Batch) -> set[str]:
    return {name for (name,) in _rows(stored, _REVIEWERS, batch=batch.name)}


def open_positions(stored: StoredStudy) -> dict[str, list[float]]:
    """For each reviewer, the places of their open tasks in adaptive batches, in order."""
    found: dict[str, list[float]] = {}
    for reviewer, position in _rows(stored, _OPEN):
        found.setdefault(reviewer, []).append(position)
    return found


def part_of_study(stored: StoredStudy, batch: Batch, item_ids: Collection[str]) -> Study:
    """These answers, the batch's tasks on them, and everyone's work on them. It has no scores."""
    tables: dict[str, Any] = {table.name: () for table in _ABOUT}
    known, remaining = set(item_ids), iter(sorted(item_ids))
    while ids := list(islice(remaining, _AT_ONCE)):
        for table, query in _ABOUT.items():
            records = make_records(stored.transaction.connection, table, stored.id, _rows(stored, query, ids=ids))
            tables[table.name] += tuple(record for record in records if known.issuperset(record.item_ids))
    for table in (SAMPLES, TASKS):
        tables[table.name] = tuple(record for record in tables[table.name] if record.batch == batch.name)
    tables |= {table.name: stored.read(table) for table in (MEMBERS, EXCLUSIONS)}
    return what_counts(Study(name=stored.name, rubric=stored.rubric(), batches=(batch,), **tables))
