"""A study in a database or a folder."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import pandas as pd

import calibration
from annotator.cli.outputs import check_output
from annotator.review.importing import import_into, import_paths
from annotator.review.places import InDatabase
from annotator.store.access import Access, DirectAccess
from annotator.store.copies import CopyKind, note_copy
from annotator.store.database import Database
from annotator.store.studies import (
    choose_study,
    create_study,
    find_study,
    open_study,
    study_ids,
)
from calibration.errors import InputError
from calibration.gate.actions import export_thresholds
from calibration.gate.requests import ThresholdsRequest
from calibration.importers.options import ImportOptions
from calibration.judges.function import FunctionEngine
from calibration.judges.plan import plan_with
from calibration.judges.requests import Selection
from calibration.judges.run import JudgeRun
from calibration.study.export import write_study
from calibration.study.records import Item, Record
from calibration.study.rubric import load_rubric
from calibration.study.tables import DECISIONS, ITEMS, PREFERENCES, RATINGS, SCORES, Table
from calibration.wording import listed
from judgeproof._inputs import Data, StrPath, request_of, source_of, warn
from judgeproof._report import Report

TableName = Literal["answers", "ratings", "scores", "preferences", "decisions"]


def open(location: StrPath | None = None, *, study: str | None = None, rubric: StrPath | None = None) -> "Study":
    """Open a database, its URL or a study folder. By default that is $JUDGEPROOF_DB, else judgeproof.db.

    `study` names one of several in a database. With `rubric`, a file or a built-in name such as `rag`, the database and
    the study are created if they are missing.
    """
    place = os.fspath(location or os.environ.get("JUDGEPROOF_DB") or "judgeproof.db")
    if "://" not in place:
        # A notebook may change its folder later.
        place = str(Path(place).expanduser().absolute())
        if Path(place).is_dir():
            return Study(place, calibration.read_study(place).name)
    given = None if rubric is None else load_rubric(os.fspath(rubric))
    with closing(Database(place, create=given is not None)) as database:
        if given:
            with database.writing() as transaction:
                is_missing = find_study(transaction, study) is None if study else not study_ids(transaction)
                if is_missing:
                    create_study(transaction, calibration.Study(name=study or given.name, rubric=given))
        with database.reading() as transaction:
            return Study(place, open_study(transaction, choose_study(transaction, study)).name)


class Study:
    """One study; `judgeproof.open` gives it. Each call reads it anew, so it sees the ratings that have come in.

    A folder is never written to: what is added to it stays with this object until `export`.
    """

    def __init__(self, location: str, name: str) -> None:
        self.name = name
        self._location = location
        self._folder = Path(location) if "://" not in location and Path(location).is_dir() else None
        # The temporary database that a folder's study moves to when it is first changed.
        self._copy: TemporaryDirectory[str] | None = None
        self._has_said_so = False

    def add(self, data: Data, *more: Data, **options: Any) -> str:
        """Import a DataFrame, a list of dicts or a path, as `judgeproof import` does, and say what was added.

        Tables that belong together, such as spans and their annotations, go in one call. `options` are the
        command's, such as `version`, `columns` and `ratings`; one that can be repeated is a dict.
        """
        given = request_of(ImportOptions, options)
        sources = [source_of(each) for each in (data, *more)]
        with self._access() as access:
            imported = import_into(access, sources, given)
        warn(imported.warnings)
        if imported.is_doubtful and imported.change and not self._copy:
            warn([f"If this was the wrong table or version, take it back: judgeproof undo {imported.change}"])
        return f"Added {'; '.join(added for _, added in imported.added)}."

    def judge(
        self,
        function: Callable[[Item], float | tuple[float | None, str] | None],
        *,
        name: str,
        criterion: str | None = None,
        higher_is_better: bool | None = None,
        planted: bool = False,
        **options: Any,
    ) -> str:
        """Score each answer with `function`, store the scores as they come, and say how it went.

        The function gets an `Answer`. It returns a score, a score and its reason, or None where there is nothing to
        score. If it raises, that score is failed. A second call scores only what is new or failed, and changed code
        is another judge, `name@label`. With `planted`, it scores the planted answers of `judgeproof stress` instead.
        `options` choose the answers as those of `judgeproof judge` do: `versions`, `rated`, `limit` and `repeats`.
        """
        study = self.load()
        engine = FunctionEngine(
            function, study.rubric, name=name, criterion=criterion, higher_is_better=higher_is_better
        )
        plan = plan_with(study, engine, request_of(Selection, {"retry_failed": True, **options}, planted=planted))
        with self._access() as access:
            run = JudgeRun(plan, InDatabase(access).saver(plan))
            run.go()
        warn([*plan.warnings, *run.failures(), *filter(None, [run.stopped])])
        return " ".join(run.describe())

    def to_pandas(self, table: TableName) -> pd.DataFrame:
        """The rows that count, in the order of their answers and with the columns of the study folder."""
        study = self.load()
        tables: dict[str, tuple[Table, Sequence[Record]]] = {
            "answers": (ITEMS, study.items),
            "ratings": (RATINGS, study.current_ratings),
            "scores": (SCORES, study.current_scores),
            "preferences": (PREFERENCES, study.current_preferences),
            "decisions": (DECISIONS, study.current_decisions),
        }
        if table not in tables:
            raise InputError(f"There is no table {table!r}. The tables are: {listed(tables)}.")
        kind, records = tables[table]
        place = {item.id: index for index, item in enumerate(study.items)}
        records = sorted(records, key=lambda record: [place[item_id] for item_id in record.item_ids])
        further = dict.fromkeys(name for record in records for name in record.extra)
        rows = [{**record.extra, **{name: _cell(getattr(record, name)) for name in kind.columns}} for record in records]
        return pd.DataFrame(rows, columns=list(dict.fromkeys([*kind.columns, *further])))

    def report(self) -> Report:
        """How far reviewers and judges agree, and what to do next."""
        return Report(self.load())

    def thresholds(
        self,
        path: StrPath,
        *,
        criteria: Sequence[str] = (),
        judges: Sequence[str] = (),
        baseline_version: str | None = None,
        policy: Literal["balanced", "cautious", "lenient"] | None = None,
        **options: Any,
    ) -> str:
        """Write the file that `gate` needs, as `judgeproof thresholds` does, and say what is in it.

        `options` are the command's others, such as `max_drop` and `must_pass`. Raises `NoThresholdError` where the
        labels support none.
        """
        check_output(Path(path).expanduser(), self._folder)
        request = request_of(
            ThresholdsRequest,
            options,
            criteria=criteria,
            judges=judges,
            baseline_version=baseline_version,
            policy=policy,
        )
        written = export_thresholds(self.load(), request, Path(path).expanduser())
        warn(written.warnings)
        return " ".join(written.summary)

    def export(self, folder: StrPath) -> None:
        """Write the study as a folder of plain files, as `judgeproof export` does."""
        target = Path(folder).expanduser()
        self._work_on_copy()
        with closing(Database(self._location)) as database:
            with database.reading() as transaction:
                history = open_study(transaction, choose_study(transaction, self.name)).history()
            warn(write_study(history.study, target, history))
            note_copy(database, CopyKind.EXPORT, target)

    def load(self) -> calibration.Study:
        """The study as it is now, for the functions of `calibration`."""
        if self._folder and self._copy is None:
            return calibration.read_study(self._location)
        with closing(Database(self._location)) as database, database.reading() as transaction:
            return open_study(transaction, choose_study(transaction, self.name)).load()

    @contextmanager
    def _access(self) -> Iterator[Access]:
        self._work_on_copy()
        if self._folder and not self._has_said_so:
            self._has_said_so = True
            warn(["The study's folder is left as it is. To keep what you add, call `export(folder)`."])
        with closing(Database(self._location)) as database:
            yield DirectAccess.to(database, self.name)

    def _work_on_copy(self) -> None:
        if self._folder is None or self._copy is not None:
            return
        copy = TemporaryDirectory(prefix="judgeproof-")
        place = str(Path(copy.name) / "study.db")
        with closing(Database(place, create=True)) as database:
            import_paths(database, self.name, [self._folder], ImportOptions())
        self._location, self._copy = place, copy

    def __repr__(self) -> str:
        return repr(self.load())


def _cell(value: Any) -> Any:
    """Lists and dicts in place of tuples and records."""
    if isinstance(value, tuple):
        return [_cell(each) for each in value]
    if is_dataclass(value):
        return {each.name: _cell(getattr(value, each.name)) for each in fields(value)}
    return value
