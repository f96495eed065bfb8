"""One reviewer's tasks. The work here doesn't grow with the study, so a save stays quick."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, func, insert, select, update

from annotator.store.rows import make_records, record_columns, values_of
from annotator.store.schema import sql
from annotator.store.stored_study import StoredStudy
from calibration.study.records import Item, Task
from calibration.study.steps import Work
from calibration.study.tables import ITEMS, TASKS, WORK, Table

# Of an adaptive batch, a desk holds only this many tasks. Second opinions are put in behind them, out of its sight.
WINDOW = 6

_TASKS, _EVENTS = sql("tasks"), sql("events")
_STATE = ("uid", "done", "touched", "noted_a", "noted_b")
_OWN = (_TASKS.c.study_id == bindparam("study"), _TASKS.c.reviewer == bindparam("who"))
_STANDING = (*_OWN, ~_TASKS.c.withdrawn, ~_TASKS.c.off_desk)
_WHOLE = select(*record_columns(TASKS), *(_TASKS.c[name] for name in _STATE))
_BY_UID = _WHOLE.where(*_OWN, _TASKS.c.uid.in_(bindparam("uids")))
_OPEN_ON = _WHOLE.where(*_STANDING, ~_TASKS.c.done)
_OPEN_ON = _OPEN_ON.where(_TASKS.c.item_a.in_(bindparam("ids")) | _TASKS.c.item_b.in_(bindparam("ids")))
_COUNTS = select(_TASKS.c.done, _TASKS.c.skipped, func.count()).where(*_STANDING).group_by("done", "skipped")
_UNFINISHED = select(_TASKS.c.uid).where(*_STANDING, ~_TASKS.c.done).limit(bindparam("most"))
_NEXT_PLAIN = _UNFINISHED.where(~_TASKS.c.skipped, _TASKS.c.position.is_(None))
# A release waits for its check, so that comes first.
_NEXT_PLAIN = _NEXT_PLAIN.order_by(_TASKS.c.drawn_for == "", _TASKS.c.row_id)
_NEXT_ADAPTIVE = _UNFINISHED.where(~_TASKS.c.skipped, _TASKS.c.position.is_not(None))
_NEXT_ADAPTIVE = _NEXT_ADAPTIVE.order_by(_TASKS.c.position, _TASKS.c.row_id)
# By when they were skipped: the order of their rows would tell which were added later, as second opinions.
_SKIPPED = _UNFINISHED.where(_TASKS.c.skipped).order_by(_TASKS.c.touched, _TASKS.c.row_id)
_RECENT = select(_TASKS.c.uid).where(*_STANDING, _TASKS.c.touched > 0, _TASKS.c.done | _TASKS.c.skipped)
_RECENT = _RECENT.order_by(_TASKS.c.touched.desc()).limit(bindparam("most"))
_IN_HAND = (
    _TASKS.c.study_id == bindparam("study"),
    ~_TASKS.c.withdrawn,
    ~_TASKS.c.off_desk,
    ~_TASKS.c.done,
    ~_TASKS.c.skipped,
)
# Ratings on these may call for further tasks: second opinions, or more questions of a check.
_MAY_GROW = (_TASKS.c.drawn_for != "") | (_TASKS.c.position.is_not(None) & (_TASKS.c.second_opinion == ""))
_GROWING = select(_TASKS.c.uid).where(*_IN_HAND, _MAY_GROW).limit(1)
_CHECKING = select(_TASKS.c.reviewer).where(*_IN_HAND, _TASKS.c.drawn_for != "").distinct()
_AT_WORK = select(_TASKS.c.reviewer).where(
    _TASKS.c.study_id == bindparam("study"), _TASKS.c.touched > bindparam("since")
)
_APPLIED = select(_EVENTS.c.task_uid, _EVENTS.c.id).where(_EVENTS.c.task_uid.in_(bindparam("uids")))


def _on_answers(table: Table, column: str) -> Any:
    """The query for a table's rows on some answers. Building one takes far longer than running it."""
    rows = sql(table.name).c
    wanted = (rows.study_id == bindparam("study"), rows[column].in_(bindparam("ids")))
    own = [rows.reviewer == bindparam("who"), ~rows.undone] if "reviewer" in rows else []
    return select(*record_columns(table)).where(*wanted, *own).order_by(rows.row_id)


_ITEMS = _on_answers(ITEMS, "id")
_WORK = [(table, _on_answers(table, table.answer_columns[0])) for table in WORK]


@dataclass
class StoredTask:
    """A task with the desk's state of it. Times are in milliseconds since 1970."""

    task: Task
    uid: str
    done: bool
    touched: float
    noted_a: float
    noted_b: float

    def noted_at(self, side: str) -> float:
        """When the note on the left (`a`) or right (`b`) answer was last changed."""
        return self.noted_a if side == "a" else self.noted_b


@dataclass(frozen=True)
class Progress:
    done: int
    skipped: int
    total: int


class WorkByAnswer:
    """A reviewer's work, to be looked up by task."""

    def __init__(self, rows: Iterable[Work]) -> None:
        self._rows: dict[str, list[Work]] = defaultdict(list)
        for row in rows:
            self._rows[min(row.item_ids)].append(row)

    def on(self, task: Task) -> list[Work]:
        """The work on the task's answers. Rows with the same key are in the order that they were added."""
        return [row for item_id in task.item_ids for row in self._rows[item_id]]


def reviewers_of(study: StoredStudy, uids: Collection[str]) -> dict[str, str]:
    """Whose each of these tasks is."""
    query = select(_TASKS.c.uid, _TASKS.c.reviewer).where(_TASKS.c.study_id == study.id, _TASKS.c.uid.in_(uids))
    return {uid: reviewer for uid, reviewer in study.transaction.connection.execute(query)}  # noqa: C416


@dataclass(frozen=True)
class Queue:
    """One reviewer's tasks and work in one study, within one transaction."""

    study: StoredStudy
    reviewer: str

    def _rows(self, query: Any, **values: Any) -> list[Any]:
        values |= {"study": self.study.id, "who": self.reviewer}
        return list(self.study.transaction.connection.execute(query, values))

    def _records(self, table: Table, rows: list[Any]) -> list[Any]:
        return make_records(self.study.transaction.connection, table, self.study.id, rows)

    def _tasks(self, query: Any, **values: Any) -> list[StoredTask]:
        rows = self._rows(query, **values)
        tasks = zip(self._records(TASKS, rows), rows, strict=True)
        return [StoredTask(task, *row[-len(_STATE) :]) for task, row in tasks]

    def progress(self) -> Progress:
        counts = self._rows(_COUNTS)
        return Progress(
            done=sum(count for done, _, count in counts if done),
            skipped=sum(count for done, skipped, count in counts if skipped and not done),
            total=sum(count for _, _, count in counts),
        )

    def more_may_come(self) -> bool:
        return bool(self._rows(_GROWING))

    def who_is_checking(self) -> set[str]:
        """The reviewers, this one too, who hold an open task of a release's check."""
        return {name for (name,) in self._rows(_CHECKING)}

    def who_has_worked(self, since: float) -> set[str]:
        return {name for (name,) in self._rows(_AT_WORK.distinct(), since=since)}

    def next_uids(self, most: int, *, with_skipped: bool, window: int = WINDOW) -> list[str]:
        """The next unfinished tasks: up to `most` of plain batches, `window` of adaptive ones, and `most` skipped."""
        rows = self._rows(_NEXT_PLAIN, most=most) + self._rows(_NEXT_ADAPTIVE, most=window)
        if with_skipped:
            rows += self._rows(_SKIPPED, most=most)
        return [uid for (uid,) in rows]

    def recent_uids(self, most: int) -> list[str]:
        """The tasks last finished or skipped, oldest first."""
        return [uid for (uid,) in reversed(self._rows(_RECENT, most=most))]

    def tasks(self, uids: Collection[str]) -> dict[str, StoredTask]:
        """The reviewer's tasks with these ids. Another reviewer's are not found."""
        return {each.uid: each for each in self._tasks(_BY_UID, uids=list(uids))} if uids else {}

    def open_tasks_on(self, item_ids: Collection[str]) -> list[StoredTask]:
        return self._tasks(_OPEN_ON, ids=list(item_ids))

    def items(self, ids: Collection[str]) -> dict[str, Item]:
        return {item.id: item for item in self._records(ITEMS, self._rows(_ITEMS, ids=list(ids)))}

    def own_work(self, item_ids: Collection[str]) -> list[Work]:
        return [row for table, query in _WORK for row in self._records(table, self._rows(query, ids=list(item_ids)))]

    def applied_events(self, uids: Collection[str]) -> set[tuple[str, str]]:
        return {(uid, event_id) for uid, event_id in self._rows(_APPLIED, uids=list(uids))}

    def remember_events(self, events: Collection[tuple[str, str]]) -> None:
        if events:
            rows = [{"task_uid": uid, "id": event_id} for uid, event_id in events]
            self.study.transaction.connection.execute(insert(_EVENTS), rows)

    def save(self, stored: StoredTask) -> None:
        if self.study.journal.by is not None:  # a workbook's comments go with its import, should that be undone
            self.study.replace(TASKS, [stored.task])
        values = values_of(TASKS, stored.task) | {name: getattr(stored, name) for name in _STATE[1:]}
        for fixed in ("batch", "reviewer", "item_a", "item_b"):
            del values[fixed]
        change = update(_TASKS).where(_TASKS.c.uid == bindparam("task"))
        self.study.transaction.connection.execute(change, values | {"task": stored.uid})
