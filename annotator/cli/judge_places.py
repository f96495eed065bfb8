"""Where a judging command finds its answers and keeps its results: the database, a folder, or only its memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from annotator.cli.common import open_database, warn
from annotator.review.judging import RunSaver, known_addresses, remember_address
from annotator.review.stress import set_dismissed, store_planted
from annotator.store.access import DirectAccess
from annotator.store.database import Database
from calibration.errors import InputError
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.judges.hosted.connection import Connection
from calibration.judges.jobs import Row
from calibration.judges.plan import RunPlan
from calibration.judges.results_folder import ResultsFolder, add_lines, locked, read_results
from calibration.judges.run import Save
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.model import Study
from calibration.study.planted import dismissal, unstored
from calibration.study.records import Judge, PlantedAnswer, Score, Setting
from calibration.study.rubric import Rubric, load_rubric
from calibration.study.tables import PLANTED, SETTINGS


class Place(ABC):
    @abstractmethod
    def load(self) -> Study: ...

    @abstractmethod
    def saver(self, plan: RunPlan, connection: Connection) -> Save:
        """What stores the results of one run."""

    @abstractmethod
    def add_planted(self, planted: Sequence[PlantedAnswer]) -> None: ...

    @abstractmethod
    def set_setting(self, name: str, value: Mapping[str, Any]) -> None: ...

    @abstractmethod
    def dismiss(self, ids: Sequence[str]) -> None: ...

    def address_of(self, model: str) -> str | None:
        """The server of the user's own that the model last ran on, where that is known."""
        return None


class _InDatabase(Place):
    def __init__(self, database: Database, name: str | None) -> None:
        self.access = DirectAccess.to(database, name)

    def load(self) -> Study:
        with self.access.reading() as stored:
            return stored.load()

    def saver(self, plan: RunPlan, connection: Connection) -> Save:
        if plan.jobs:
            with self.access.writing() as stored:
                remember_address(stored, connection)
        return RunSaver(self.access, plan)

    def add_planted(self, planted: Sequence[PlantedAnswer]) -> None:
        with self.access.writing() as stored:
            store_planted(stored, planted)

    def set_setting(self, name: str, value: Mapping[str, Any]) -> None:
        with self.access.writing() as stored:
            stored.describe("stress", f"Set the {name}")
            stored.set_setting(name, value)

    def dismiss(self, ids: Sequence[str]) -> None:
        with self.access.writing() as stored:
            set_dismissed(stored, ids)

    def address_of(self, model: str) -> str | None:
        with self.access.reading() as stored:
            return known_addresses(stored).get(model)


class _InFolder(Place):
    def __init__(self, path: Path, rubric: Rubric | None) -> None:
        self.path, self.rubric = path, rubric

    def load(self) -> Study:
        self._study = read_results(self.path, self.rubric)
        return self._study

    def saver(self, plan: RunPlan, connection: Connection) -> Save:
        return ResultsFolder(self.path, self._study, warn, planted=plan.planted).save

    def add_planted(self, planted: Sequence[PlantedAnswer]) -> None:
        if new := unstored(self._study.planted, planted):
            add_lines(self.path, PLANTED, new)

    def set_setting(self, name: str, value: Mapping[str, Any]) -> None:
        add_lines(self.path, SETTINGS, [Setting(name=name, value=dict(value))])

    def dismiss(self, ids: Sequence[str]) -> None:
        add_lines(self.path, PLANTED, dismissal(self._study, ids, dismissed=True))


class InMemory(Place):
    """A study that is gone when the command ends. Only its planted answers can be judged."""

    def __init__(self, study: Study) -> None:
        self.study = study

    def load(self) -> Study:
        return self.study

    def saver(self, plan: RunPlan, connection: Connection) -> Save:
        return self._save

    def _save(self, rows: Sequence[Judge | Row]) -> None:
        judges = {judge.name: judge for judge in (*self.study.judges, *rows) if isinstance(judge, Judge)}
        scores = (*self.study.planted_scores, *(row for row in rows if isinstance(row, Score)))
        self.study = replace(self.study, judges=tuple(judges.values()), planted_scores=scores)

    def add_planted(self, planted: Sequence[PlantedAnswer]) -> None:
        self.study = replace(self.study, planted=(*self.study.planted, *unstored(self.study.planted, planted)))

    def set_setting(self, name: str, value: Mapping[str, Any]) -> None:
        self.study = replace(self.study, settings=(*self.study.settings, Setting(name=name, value=dict(value))))

    def dismiss(self, ids: Sequence[str]) -> None:
        self.study = replace(self.study, planted=(*self.study.planted, *dismissal(self.study, ids, dismissed=True)))


@contextmanager
def opened(
    folder: Path | None, db: str | None, study: str | None, rubric: str | None = None, *, writing: bool
) -> Iterator[Place]:
    """The folder if one is named, else the database."""
    if folder is None:
        if rubric:
            raise InputError("--rubric is for a folder. A study in the database has its own.")
        with closing(open_database(db)) as database:
            yield _InDatabase(database, study)
        return
    given = load_rubric(rubric) if rubric else None
    if given and Folder(folder).find(RUBRIC_FILE):
        raise InputError(f"{folder} has a {RUBRIC_FILE} of its own, so it takes no --rubric.")
    with locked(folder) if writing else nullcontext():
        yield _InFolder(folder, given)


def read_file(path: Path, rubric: str) -> InMemory:
    """Any file that `import` takes, as a study of its own."""
    merged = plan_import(Study(name=path.stem, rubric=load_rubric(rubric)), [path], ImportOptions()).merged
    for warning in merged.warnings:
        warn(str(warning))
    return InMemory(merged.study)
