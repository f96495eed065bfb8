"""Whole studies: finding, creating, loading and adding to them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import bindparam, insert, select, update

from annotator.store import links
from annotator.store.database import Transaction
from annotator.store.remedies import StoreRemedy
from annotator.store.rows import add_records, read_records, remove_records, replace_records
from annotator.store.schema import sql
from calibration.errors import InputError
from calibration.io.cells import Name
from calibration.study.merge import Merged
from calibration.study.model import Study
from calibration.study.records import Record
from calibration.study.rubric import Rubric
from calibration.study.steps import open_steps
from calibration.study.tables import ITEMS, JUDGE_PREFERENCES, JUDGES, SCORES, TABLES, Table
from calibration.wording import listed

_STUDIES = sql("studies")
# The big tables, which reviewing never changes.
_BULK = (ITEMS, JUDGES, SCORES, JUDGE_PREFERENCES)
_HEAD = [_STUDIES.c[name] for name in ("row_id", "name", "uid", "notice", "highlight", "revision", "saves", "bulk")]
_OPEN = select(*_HEAD).where(_STUDIES.c.row_id == bindparam("study"))
_LOCK = {
    counter: update(_STUDIES)
    .where(_STUDIES.c.row_id == bindparam("study"))
    .values({counter: _STUDIES.c[counter] + 1})
    .returning(*_HEAD)
    for counter in ("revision", "saves")
}


def study_ids(transaction: Transaction) -> dict[str, int]:
    query = select(_STUDIES.c.name, _STUDIES.c.row_id).order_by(_STUDIES.c.row_id)
    return {name: study_id for name, study_id in transaction.connection.execute(query)}  # noqa: C416


def find_study(transaction: Transaction, name: str) -> int | None:
    return next((i for known, i in study_ids(transaction).items() if known.casefold() == name.strip().casefold()), None)


def choose_study(transaction: Transaction, name: str | None) -> int:
    """The named study, or the only one."""
    ids, where = study_ids(transaction), transaction.database.name
    if name is not None:
        if (found := find_study(transaction, name)) is None:
            raise InputError(f"{where} has no study {name!r}. It has: {listed(ids)}.")
        return found
    if not ids:
        raise InputError(f"{where} has no study yet.", remedy=StoreRemedy.CREATE_STUDY)
    if len(ids) > 1:
        raise InputError(f"{where} holds several studies ({listed(ids)}).", remedy=StoreRemedy.CHOOSE_STUDY)
    return next(iter(ids.values()))


def checked_name(name: str, what: str) -> str:
    try:
        return TypeAdapter[str](Name).validate_python(" ".join(name.replace("\x00", "").split()))
    except ValidationError:
        raise InputError(f"{what} needs a name of 1 to 500 characters.") from None


def create_study(transaction: Transaction, empty: Study) -> "StoredStudy":
    name = checked_name(empty.name, "A study")
    if find_study(transaction, name) is not None:
        raise InputError(f"There is already a study called {name!r}.")
    values = {"name": name, "notice": empty.notice, "highlight": empty.highlight, "rubrics": _trees(empty.rubric)}
    values |= {"uid": secrets.token_hex(16), "revision": 0, "saves": 0, "bulk": secrets.token_hex(8)}
    study_id = transaction.connection.execute(insert(_STUDIES).values(values).returning(_STUDIES.c.row_id)).scalar_one()
    links.adopt_waiting_leads(transaction, study_id)
    return lock_study(transaction, study_id)


def _trees(rubric: Rubric) -> list[dict[str, Any]]:
    return [each.to_tree() for each in (*rubric.earlier, rubric)]


def open_study(transaction: Transaction, study_id: int) -> "StoredStudy":
    return StoredStudy(transaction, *transaction.connection.execute(_OPEN, {"study": study_id}).one())


def lock_study(transaction: Transaction, study_id: int, *, for_desk: bool = False) -> "StoredStudy":
    """Open a study for writing. Counting the write keeps the study's other writers waiting until it ends."""
    row = transaction.connection.execute(_LOCK["saves" if for_desk else "revision"], {"study": study_id}).one()
    return StoredStudy(transaction, *row)


@dataclass
class StoredStudy:
    """One study, within one transaction."""

    transaction: Transaction
    id: int
    name: str
    uid: str
    notice: str
    highlight: bool
    revision: int
    saves: int
    bulk: str

    def _set(self, **values: Any) -> None:
        self.transaction.connection.execute(update(_STUDIES).where(_STUDIES.c.row_id == self.id).values(values))

    def rubric(self) -> Rubric:
        trees = self.transaction.connection.scalar(select(_STUDIES.c.rubrics).where(_STUDIES.c.row_id == self.id))
        cache = self.transaction.database.cache
        known = cache.get(("rubric", self.id))
        if known is None or known[0] != trees:
            *earlier, now = (Rubric.model_validate(tree) for tree in trees or ())
            known = cache["rubric", self.id] = (trees, now.model_copy(update={"earlier": tuple(earlier)}))
        rubric: Rubric = known[1]
        return rubric

    def read(self, table: Table) -> tuple[Any, ...]:
        return read_records(self.transaction.connection, table, self.id)

    def load(self) -> Study:
        cache = self.transaction.database.cache
        known = cache.get(("bulk", self.id))
        if known is None or known[0] != self.bulk:
            known = cache["bulk", self.id] = (self.bulk, {table.name: self.read(table) for table in _BULK})
        rest: dict[str, Any] = {table.name: self.read(table) for table in TABLES if table not in _BULK}
        return Study(
            name=self.name, rubric=self.rubric(), notice=self.notice, highlight=self.highlight, **known[1], **rest
        )

    def add(self, table: Table, records: Iterable[Record]) -> None:
        add_records(self.transaction.connection, table, self.id, records)
        self._changed(table)

    def replace(self, table: Table, records: Iterable[Record]) -> None:
        replace_records(self.transaction.connection, table, self.id, records)
        self._changed(table)

    def remove(self, table: Table, records: Iterable[Record]) -> None:
        remove_records(self.transaction.connection, table, self.id, records)
        self._changed(table)

    def _changed(self, table: Table) -> None:
        if table in _BULK:
            # Random, not counted: a count that was rolled back would come again, over other rows.
            self.bulk = secrets.token_hex(8)
            self._set(bulk=self.bulk)

    def apply(self, merged: Merged) -> None:
        for table in TABLES:
            if merged.added.get(table):
                self.add(table, merged.added[table])
            if merged.filled_in.get(table):
                self.replace(table, merged.filled_in[table])
        if merged.changed:
            self.mark_finished_tasks(merged.study)

    def set_rubric(self, rubric: Rubric) -> None:
        self._set(rubrics=_trees(rubric))
        self.mark_finished_tasks(self.load())

    def set_highlight(self, allowed: bool) -> None:
        self.highlight = allowed
        self._set(highlight=allowed)

    def mark_finished_tasks(self, study: Study) -> None:
        """Set each task's `done` flag, by which the desk finds a reviewer's queue without loading the study."""
        tasks, connection = sql("tasks"), self.transaction.connection
        finished = {task.key: not steps for task, steps in open_steps(study)}
        columns = (tasks.c[name] for name in ("uid", "done", "batch", "reviewer", "item_a", "item_b"))
        changes = [
            {"task": uid, "done": not done}
            for uid, done, batch, reviewer, *ids in connection.execute(
                select(*columns).where(tasks.c.study_id == self.id)
            )
            if finished.get((batch, reviewer, frozenset(filter(None, ids))), done) != done
        ]
        if changes:
            connection.execute(update(tasks).where(tasks.c.uid == bindparam("task")), changes)
