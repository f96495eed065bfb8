"""One study within one transaction: loading it, and writing to it."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, exists, select, union, update

from annotator.store.changes import Journal, add_change, last_number, read_changes, update_change
from annotator.store.database import Transaction
from annotator.store.entries import EntryStore
from annotator.store.renaming import swap_names
from annotator.store.rows import read_records
from annotator.store.schema import sql
from annotator.store.writes import Writer
from calibration.study.exclusions import what_counts
from calibration.study.history.folder import numbered_after
from calibration.study.history.model import Change, History
from calibration.study.history.returning import have_returned
from calibration.study.history.settle import settled
from calibration.study.merge import Merged
from calibration.study.model import Study
from calibration.study.plain import to_plain
from calibration.study.production import only_answers
from calibration.study.records import Batch, Record, Release, ReleaseDecision, Setting, Subject
from calibration.study.rubric import Rubric
from calibration.study.steps import open_steps
from calibration.study.tables import (
    BATCHES,
    CHANCES,
    DECISIONS,
    EXCLUSIONS,
    ITEMS,
    JUDGE_PREFERENCES,
    JUDGED,
    JUDGES,
    PASSAGE_MARKS,
    PLANTED,
    PLANTED_SCORES,
    PREFERENCES,
    RATINGS,
    RELEASE_DECISIONS,
    RELEASES,
    SAMPLES,
    SCORES,
    SETTINGS,
    TABLES,
    TASKS,
    Table,
)

_STUDIES, _TASKS, _ITEMS = sql("studies"), sql("tasks"), sql("items")
# The big tables, which reviewing never changes.
_BULK = (ITEMS, JUDGES, *JUDGED, PLANTED, CHANCES, RELEASES)
_RELEASE_HEAD = (*RELEASES.required, "anchor_version", "reference_version", "run_digest", "baseline_digest", "check_id")
_PARTS_KEPT = 4
# A version with rows in any of these has a part in the figures.
_IN_USE = (RATINGS, PREFERENCES, PASSAGE_MARKS, DECISIONS, SAMPLES, CHANCES, TASKS, PLANTED, JUDGE_PREFERENCES)


def rubric_trees(rubric: Rubric) -> list[dict[str, Any]]:
    return [each.to_tree() for each in (*rubric.earlier, rubric)]


@dataclass
class StoredStudy:
    """All that is written through it is one change in the history, which `describe` names."""

    transaction: Transaction
    journal: Journal
    id: int
    name: str
    uid: str
    notice: str
    highlight: bool
    revision: int
    saves: int
    bulk: str

    @property
    def _connection(self) -> Connection:
        return self.transaction.connection

    @property
    def _entries(self) -> EntryStore:
        return EntryStore(self._connection, self.id)

    @property
    def _writer(self) -> Writer:
        return Writer(self._entries, self.journal)

    # Reading

    def rubric(self) -> Rubric:
        trees = self._connection.scalar(select(_STUDIES.c.rubrics).where(_STUDIES.c.row_id == self.id))
        cache = self.transaction.database.cache
        known = cache.get(("rubric", self.id))
        if known is None or known[0] != trees:
            *earlier, now = (Rubric.model_validate(tree) for tree in trees or ())
            known = cache["rubric", self.id] = (trees, now.model_copy(update={"earlier": tuple(earlier)}))
        rubric: Rubric = known[1]
        return rubric

    def read(self, table: Table) -> tuple[Any, ...]:
        """A table's rows that are not undone. They may be excluded, or about an answer that is undone."""
        return read_records(self._connection, table, self.id)

    def load(self, *, with_excluded: bool = False) -> Study:
        """What counts. An import is merged `with_excluded` and cancelled rows, so that it adds none of them twice."""
        cache = self.transaction.database.cache
        known = cache.get(("bulk", self.id))
        if known is None or known[0] != self.bulk:
            bulk = {table.name: self.read(table) for table in _BULK}
            known = cache["bulk", self.id] = (self.bulk, (bulk, bool(self.undone_answers())))
        bulk, has_undone_answers = known[1]
        rest: dict[str, Any] = {table.name: self.read(table) for table in TABLES if table not in _BULK}
        study = replace(self._head(), **(bulk | rest))
        if not with_excluded:
            study = what_counts(study)
        return only_answers(study, study.item_by_id) if has_undone_answers else study

    def load_part(self, versions: Collection[str], *, with_excluded: bool = False) -> Study:
        """The same for some versions: their answers and releases, the rows about those, and the team."""
        own = select(_ITEMS.c.id).where(_ITEMS.c.study_id == self.id, _ITEMS.c.version.in_(versions), ~_ITEMS.c.undone)

        def read(table: Table) -> tuple[Any, ...]:
            columns = sql(table.name).c
            if "version" in table.columns:
                return read_records(self._connection, table, self.id, columns.version.in_(versions))
            about = (columns[name].in_(own) | columns[name].is_(None) for name in table.answer_columns[1:])
            first = (columns[name].in_(own) for name in table.answer_columns[:1] if table is not PLANTED_SCORES)
            return read_records(self._connection, table, self.id, *first, *about)

        # A few are kept, since the desk's checks and the lead's pages want different ones.
        cache, wanted = self.transaction.database.cache, frozenset(versions)
        stamp, parts = cache.get(("parts", self.id), (None, {}))
        if stamp != self.bulk or wanted not in parts:
            kept = list(parts.items())[1 - _PARTS_KEPT :] if stamp == self.bulk else []
            parts = dict([*kept, (wanted, {table.name: read(table) for table in _BULK})])
            cache["parts", self.id] = (self.bulk, parts)
        study = replace(self._head(), **(parts[wanted] | {t.name: read(t) for t in TABLES if t not in _BULK}))
        planted = {each.id for each in study.planted}
        study = replace(study, planted_scores=tuple(row for row in study.planted_scores if row.item_id in planted))
        return study if with_excluded else what_counts(study)

    def past_releases(self) -> set[str]:
        """The releases that no page needs unasked: not the latest, not waiting for anyone, and never rated."""
        heads = self.release_heads()
        past = set(heads.current_releases) - heads.excluded(Subject.VERSION)
        past -= {*[each for each in heads.current_releases if each in past][-1:], *heads.accepted_releases[-1:]}
        for table in _IN_USE if past else ():
            rows = sql(table.name).c
            for column in table.answer_columns:
                about = (rows.study_id == self.id, _ITEMS.c.study_id == self.id, _ITEMS.c.id == rows[column])
                query = select(_ITEMS.c.version).where(*about, ~rows.undone).distinct()
                if table is TASKS:
                    query = query.where((rows.drawn_for == "") | ~(rows.done | rows.withdrawn | rows.off_desk))
                past -= set(self._connection.scalars(query))
        return past

    def versions_in_use(self, past: Collection[str]) -> set[str]:
        """All but the `past` releases, unless another release is compared with one."""
        own = select(_ITEMS.c.version).where(_ITEMS.c.study_id == self.id).distinct()
        live = (each for version, each in self.release_heads().current_releases.items() if version not in past)
        return set(self._connection.scalars(own)).difference(past).union(*(each.versions for each in live))

    def answer_texts(self) -> Iterator[tuple[str, str, str]]:
        """The id, version and text of every answer, which is far quicker than loading them."""
        own = (_ITEMS.c.study_id == self.id, ~_ITEMS.c.undone)
        yield from self._connection.execute(select(_ITEMS.c.id, _ITEMS.c.version, _ITEMS.c.answer).where(*own))

    def release_heads(self) -> Study:
        """The releases without their long texts, with the decisions and batches."""
        rows = sql(RELEASES.name).c
        query = select(*(rows[name] for name in _RELEASE_HEAD)).where(rows.study_id == self.id, ~rows.undone)
        releases = tuple(Release(**row) for row in self._connection.execute(query.order_by(rows.row_id)).mappings())
        rest: dict[str, Any] = {table.name: self.read(table) for table in (RELEASE_DECISIONS, BATCHES, EXCLUSIONS)}
        return replace(self._head(), releases=releases, **rest)

    def setting(self, name: str) -> dict[str, Any]:
        """Empty if it was never set."""
        return next((each.value for each in reversed(self.read(SETTINGS)) if each.name == name), {})

    def changes(self) -> list[Change]:
        return read_changes(self._connection, self.id)

    def history(self) -> History:
        """Every change and every row, undone or not."""
        return History(self._head(), self.changes(), self._entries.read_all())

    def has_had(self, *tables: Table) -> bool:
        """Whether any of the tables has a row, be it undone."""
        return any(self._connection.scalar(select(exists().where(sql(t.name).c.study_id == self.id))) for t in tables)

    def undone_answers(self) -> set[str]:
        return set(self._connection.scalars(select(_ITEMS.c.id).where(_ITEMS.c.study_id == self.id, _ITEMS.c.undone)))

    def _head(self) -> Study:
        return Study(name=self.name, rubric=self.rubric(), notice=self.notice, highlight=self.highlight)

    # Writing

    def describe(self, kind: str, summary: str) -> None:
        """Say what the change is, before or after its writes. The summary holds no answer's text or id."""
        self.journal.describe(kind, summary)

    def add(self, table: Table, records: Iterable[Record]) -> None:
        if records := list(records):
            returning = table is ITEMS and have_returned(self._entries.undone(ITEMS), records)
            self._writer.add(table, records)
            self._changed(table)
            if returning:
                self._welcome_back()
            elif table is EXCLUSIONS:
                self.flag_tasks()
            elif table in (RELEASES, RELEASE_DECISIONS):
                self._flag_checks({each.version for each in records if isinstance(each, Release | ReleaseDecision)})

    def replace(self, table: Table, records: Iterable[Record]) -> None:
        """Change the rows that have these records' keys."""
        self._writer.replace(table, records := list(records))
        self._changed(table)
        if table is BATCHES and any(isinstance(each, Batch) and each.cancelled for each in records):
            self.flag_tasks()

    def remove(self, table: Table, records: Iterable[Record]) -> None:
        self._writer.remove(table, list(records))
        self._changed(table)
        if table is EXCLUSIONS:
            self.flag_tasks()

    def repeat(self, table: Table, records: Iterable[Record]) -> None:
        """Note that the change rests on rows which were there already, so that they outlast an undo of the first."""
        self._writer.repeat(table, list(records))

    def apply(self, merged: Merged) -> None:
        if not merged.changed and self.journal.number is None:
            return
        returning = merged.added.get(ITEMS) and have_returned(self._entries.undone(ITEMS), merged.added[ITEMS])
        for table in TABLES:
            if merged.repeated.get(table):
                self._writer.repeat(table, merged.repeated[table])
            if merged.added.get(table):
                self._writer.add(table, merged.added[table])
                self._changed(table)
            if merged.filled_in.get(table):
                self._writer.replace(table, merged.filled_in[table])
                self._changed(table)
        if returning:
            self._welcome_back()
        elif merged.filled_in.get(ITEMS) or any(merged.added.get(t) for t in set(TABLES) - {ITEMS, JUDGES, SCORES}):
            self.flag_tasks()

    def set_rubric(self, rubric: Rubric) -> None:
        self.journal.note_value("rubric", self.rubric().to_tree(), rubric.to_tree())
        self._set(rubrics=rubric_trees(rubric))
        self.flag_tasks()

    def set_highlight(self, allowed: bool) -> None:
        self.journal.note_value("highlight", self.highlight, allowed)
        self.highlight = allowed
        self._set(highlight=allowed)

    def set_setting(self, name: str, value: Mapping[str, Any]) -> None:
        """Keep JSON values with the study. They are exported, and setting them is a change."""
        if to_plain(value) != self.setting(name):
            self.add(SETTINGS, [Setting(name=name, value=dict(value))])

    def swap_names(self, subject: Subject, old: str, new: str) -> None:
        swap_names(self._connection, self.id, subject, old, new)
        self._changed(ITEMS)

    def save_history(self, before: History, after: History) -> None:
        """Store what undoing or erasing made of the history."""
        self._entries.write_differences(before.entries, after.entries)
        for old, new in zip(before.changes, after.changes, strict=False):
            if old != new:
                update_change(
                    self._connection, self.id, new.number, summary=new.summary, before=new.before, after=new.after
                )
        self.highlight = after.head.highlight
        self._set(rubrics=rubric_trees(after.head.rubric), highlight=self.highlight)
        self._changed(ITEMS)
        self._flag_tasks(after.study)

    def restore_history(self, history: History) -> None:
        """Take in an exported history, after the study's own changes. Rows that the study has already stay its own."""
        self.journal.close()
        history = numbered_after(history, last_number(self._connection, self.id))
        for change in history.changes:
            add_change(self._connection, self.id, change)
        for table, own in self._entries.read_all().items():
            held = {entry.record.key for entry in own if table.on_repeat != "log"}
            self._entries.add(table, [entry for entry in history.entries[table] if entry.record.key not in held])
        self._changed(ITEMS)
        self.flag_tasks()

    def flag_tasks(self) -> None:
        """Set each task's `done` and `off_desk`, by which the desk finds a queue without loading the study."""
        if self.has_had(TASKS):
            self._flag_tasks(self.load())

    def _flag_checks(self, releases: Collection[str]) -> None:
        batches = (
            _TASKS.c.study_id == self.id,
            _TASKS.c.batch.in_([each.name for each in self.read(BATCHES) if each.release in releases]),
        )
        asked = union(*(select(side).where(*batches) for side in (_TASKS.c.item_a, _TASKS.c.item_b)))
        about = (_ITEMS.c.study_id == self.id, _ITEMS.c.id.in_(asked))
        if versions := set(self._connection.scalars(select(_ITEMS.c.version).where(*about).distinct())):
            self._flag_tasks(self.load_part(versions.union(releases)), *batches)

    def _flag_tasks(self, study: Study, *where: Any) -> None:
        finished = {task.key: not steps for task, steps in open_steps(study)}
        names = ("uid", "done", "off_desk", "undone", "withdrawn", "batch", "reviewer", "item_a", "item_b")
        query = select(*(_TASKS.c[name] for name in names)).where(_TASKS.c.study_id == self.id, *where)
        changes = []
        for row in self._connection.execute(query):
            key = (row.batch, row.reviewer, frozenset(filter(None, (row.item_a, row.item_b))))
            off_desk = row.undone or (key not in finished and not row.withdrawn)
            if (finished.get(key, row.done), off_desk) != (row.done, row.off_desk):
                changes.append({"task": row.uid, "done": finished.get(key, row.done), "off_desk": off_desk})
        if changes:
            self._connection.execute(update(_TASKS).where(_TASKS.c.uid == bindparam("task")), changes)

    def _welcome_back(self) -> None:
        """Let the ratings on undone answers count again, now that those have come back."""
        history = self.history()
        self.save_history(history, settled(history))

    def _set(self, **values: Any) -> None:
        self._connection.execute(update(_STUDIES).where(_STUDIES.c.row_id == self.id).values(values))

    def _changed(self, table: Table) -> None:
        if table in _BULK:
            # Random, not counted: a count that was rolled back would come again, over other rows.
            self.bulk = secrets.token_hex(8)
            self._set(bulk=self.bulk)
