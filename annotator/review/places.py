"""Where judging finds its answers and keeps its results: the database, a folder, or only memory."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from annotator.store.access import Access
from annotator.store.notes import read_note, write_note
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError
from calibration.judges.hosted.connection import Connection
from calibration.judges.jobs import Row
from calibration.judges.plan import RunPlan
from calibration.judges.results_folder import ResultsFolder, add_lines, read_results
from calibration.judges.run import Save
from calibration.study.model import Study
from calibration.study.records import Judge, JudgePreference, Record, Score
from calibration.study.rubric import Rubric
from calibration.study.tables import JUDGE_PREFERENCES, JUDGES, PLANTED_SCORES, SCORES, Table
from calibration.wording import listed

_ADDRESSES_NOTE = "model addresses"


class Place(ABC):
    @abstractmethod
    def load(self) -> Study: ...

    @abstractmethod
    def saver(self, plan: RunPlan) -> Save:
        """What stores the results of one run."""

    @abstractmethod
    def add(self, table: Table, rows: Sequence[Record], kind: str, summary: str) -> None:
        """Add planted answers or settings. `kind` and `summary` describe the change, where there is a history."""

    def addresses(self) -> dict[str, str]:
        """For each model that last ran on a server of the user's own, that server's address."""
        return {}


@dataclass(frozen=True)
class InDatabase(Place):
    access: Access

    def load(self) -> Study:
        with self.access.reading() as stored:
            return stored.load()

    def saver(self, plan: RunPlan) -> Save:
        """It stores a run's rows over many transactions, as one change in the history."""
        names = listed(dict.fromkeys(name for name, _ in plan.columns))
        change: int | None = None

        def save(rows: Sequence[Judge | Row]) -> None:
            nonlocal change
            with self.access.writing() as stored:
                stored.describe("judge", f"Ran {names} on the planted answers" if plan.planted else f"Ran {names}")
                stored.journal.resume(change)
                _save_results(stored, rows, planted=plan.planted)
                change = stored.journal.number

        if plan.jobs and plan.connection:
            self.remember_address(plan.connection)
        return save

    def add(self, table: Table, rows: Sequence[Record], kind: str, summary: str) -> None:
        with self.access.writing() as stored:
            stored.describe(kind, summary)
            stored.add(table, rows)

    def addresses(self) -> dict[str, str]:
        with self.access.reading() as stored:
            return read_note(stored, _ADDRESSES_NOTE)

    def remember_address(self, connection: Connection) -> None:
        """Note where a model runs, so that its judge isn't later sent to a provider by mistake."""
        with self.access.writing() as stored:
            known = read_note(stored, _ADDRESSES_NOTE)
            addresses = {model: address for model, address in known.items() if model != connection.model}
            if connection.api_base:
                addresses[connection.model] = without_credentials(connection.api_base)
            if addresses != known:
                write_note(stored, _ADDRESSES_NOTE, addresses)


def _save_results(stored: StoredStudy, rows: Sequence[Judge | Row], *, planted: bool) -> None:
    for judge in (row for row in rows if isinstance(row, Judge)):
        known = next((each for each in stored.read(JUDGES) if each.name.casefold() == judge.name.casefold()), None)
        if known is None:
            stored.add(JUDGES, [judge])
        elif known.differences(judge):
            raise InputError(f"Another judge has just taken the name {judge.name}. Run this again.")
        else:
            stored.replace(JUDGES, [replace(judge, name=known.name, options=known.options | judge.options)])
    stored.add(PLANTED_SCORES if planted else SCORES, [row for row in rows if isinstance(row, Score)])
    stored.add(JUDGE_PREFERENCES, [row for row in rows if isinstance(row, JudgePreference)])


def without_credentials(address: str) -> str:
    place = urlsplit(address)
    return place._replace(netloc=place.netloc.rpartition("@")[2], query="", fragment="").geturl()


@dataclass
class InFolder(Place):
    path: Path
    # For a folder without one of its own.
    rubric: Rubric | None
    warn: Callable[[str], None]

    def load(self) -> Study:
        self._study = read_results(self.path, self.rubric)
        return self._study

    def saver(self, plan: RunPlan) -> Save:
        return ResultsFolder(self.path, self._study, self.warn, planted=plan.planted).save

    def add(self, table: Table, rows: Sequence[Record], kind: str, summary: str) -> None:
        if rows:
            add_lines(self.path, table, rows)


@dataclass
class InMemory(Place):
    """A study that is gone when the command ends. Only its planted answers can be judged."""

    study: Study

    def load(self) -> Study:
        return self.study

    def saver(self, plan: RunPlan) -> Save:
        return self._save

    def _save(self, rows: Sequence[Judge | Row]) -> None:
        judges = {judge.name: judge for judge in (*self.study.judges, *rows) if isinstance(judge, Judge)}
        scores = (*self.study.planted_scores, *(row for row in rows if isinstance(row, Score)))
        self.study = replace(self.study, judges=tuple(judges.values()), planted_scores=scores)

    def add(self, table: Table, rows: Sequence[Record], kind: str, summary: str) -> None:
        grown: dict[str, Any] = {table.name: (*getattr(self.study, table.name), *rows)}
        self.study = replace(self.study, **grown)
