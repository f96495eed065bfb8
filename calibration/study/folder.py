"""Reading a study folder, or single files of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from calibration.errors import InputError
from calibration.io.cells import explain
from calibration.io.columns import column_name
from calibration.io.source import Source
from calibration.study.exclusions import what_counts
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.rubric import Rubric, read_rubric
from calibration.study.tables import ITEMS, JUDGES, TABLES, Rows, Table, parse_rows
from calibration.wording import listed

FORMAT_VERSION = 1
STUDY_FILE = "study.yaml"
RUBRIC_FILE = "rubric.yaml"
HISTORY_FOLDER = "history"
CHANGES_FILE = f"{HISTORY_FOLDER}/changes.jsonl"
ROWS_FILE = f"{HISTORY_FOLDER}/rows.jsonl"


class StudyFile(BaseModel):
    format_version: int = 1
    name: str | None = None
    notice: str = ""
    highlight: bool = True


@dataclass(frozen=True)
class Folder:
    """A folder's files, found in any letter case."""

    path: Path

    def find(self, name: str) -> Path | None:
        if not self.path.is_dir():
            return None
        return next((file for file in sorted(self.path.iterdir()) if file.name.casefold() == name), None)

    def require(self, name: str) -> Path:
        if not self.path.is_dir():
            raise InputError(f"{self.path}: there is no such folder.")
        if (file := self.find(name)) is None:
            raise InputError(f"{self.path}: the folder has no {name}.")
        return file

    def own_files(self) -> list[Path]:
        """The files in it that are part of a study."""
        tables, history = [table.file for table in TABLES], Folder(self.path / HISTORY_FOLDER)
        found = [*map(self.find, [STUDY_FILE, RUBRIC_FILE, *tables]), *map(history.find, tables)]
        found += [self.path / CHANGES_FILE, self.path / ROWS_FILE, *history.path.glob("rubric-*.yaml")]
        return [file for file in found if file and file.is_file()]

    def study_file(self) -> StudyFile:
        file = self.find(STUDY_FILE)
        return read_study_file(file) if file else StudyFile()

    def empty_study(self) -> Study:
        about = self.study_file()
        rubric = read_rubric(self.require(RUBRIC_FILE))
        older = sorted(map(read_rubric, self.path.glob(f"{HISTORY_FOLDER}/rubric-*.yaml")), key=lambda old: old.version)
        rubric = rubric.model_copy(update={"earlier": tuple(old for old in older if old.version < rubric.version)})
        return Study(name=about.name or rubric.name, rubric=rubric, notice=about.notice, highlight=about.highlight)

    def whole_study(self) -> Study:
        """All that the files hold, whether or not it is excluded."""
        empty = self.empty_study()
        return merge(empty, self.rows(empty.rubric)).study

    def rows(self, rubric: Rubric | None, tables: Sequence[Table] = TABLES) -> list[Rows]:
        self.study_file()
        self.require(ITEMS.file)
        found = []
        for table in tables:
            if table.on_repeat == "log" and (file := Folder(self.path / HISTORY_FOLDER).find(table.file)):
                found.append(read_table(table, file, rubric))
                found[-1].history = True
            if file := self.find(table.file):
                found.append(read_table(table, file, rubric))
        return found


def _yaml_in(path: Path | Source) -> Any:
    from calibration.io.yaml_files import read_yaml  # a gate's folder seldom has any

    return read_yaml(path) or {}


def read_study_file(path: Path | Source) -> StudyFile:
    tree = _yaml_in(path)
    if not isinstance(tree, dict):
        raise InputError(f"{path}: it should hold `format_version: {FORMAT_VERSION}`.")
    try:
        about = StudyFile.model_validate({column_name(key): value for key, value in tree.items() if value is not None})
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from None
    if about.format_version > FORMAT_VERSION:
        raise InputError(
            f"{path}: the study has format version {about.format_version}, and this judgeproof reads up to "
            f"{FORMAT_VERSION}. Upgrade judgeproof."
        )
    return about


def read_table(table: Table, file: Path | Source, rubric: Rubric | None) -> Rows:
    source = Source.of(file)
    if table is JUDGES:
        return parse_rows(table, source, _judge_entries(source), rubric, "entry")
    sheet = source.sheets(table.required)[0]
    if sheet.header and (missing := [name for name in table.required if name not in map(column_name, sheet.columns)]):
        raise InputError(
            f"{sheet.where(sheet.header[0])}: the header lacks {listed(f'`{name}`' for name in missing)}. "
            f"The columns of {table.file} are {','.join(table.required)}."
        )
    return parse_rows(table, source, sheet.records(), rubric, sheet.unit)


def _judge_entries(path: Source) -> list[tuple[int, dict[str, Any]]]:
    tree = _yaml_in(path)
    if not isinstance(tree, dict) or not all(isinstance(entry, dict | None) for entry in tree.values()):
        raise InputError(f"{path}: it should map each judge's name to what is known of it, such as `model`.")
    return [
        (position, {**{str(key): value for key, value in (entry or {}).items()}, "name": name})
        for position, (name, entry) in enumerate(tree.items(), start=1)
    ]


def read_study(folder: str | PathLike[str]) -> Study:
    """Read a study folder. Raises `InputError`, naming the file and line, if anything in it is wrong."""
    return what_counts(Folder(Path(folder)).whole_study())
