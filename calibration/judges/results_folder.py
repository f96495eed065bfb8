"""A folder of answers that a run adds its scores to."""

import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from calibration.errors import InputError
from calibration.io.delimited import csv_text
from calibration.io.files import decode_text, write_whole
from calibration.io.keeping import keep_copy
from calibration.judges.jobs import INPUT_DIGEST, REPEATS, Row
from calibration.study.export import table_text
from calibration.study.folder import RUBRIC_FILE, Folder, read_study, read_table
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.records import ANSWER_DIGEST, Judge, Record, Score
from calibration.study.rubric import NO_RUBRIC, Rubric
from calibration.study.tables import (
    GOLDEN,
    ITEMS,
    JUDGE_PREFERENCES,
    JUDGED,
    JUDGES,
    PLANTED,
    PLANTED_SCORES,
    SCORES,
    SETTINGS,
    Table,
)

_LOCK_FILE = ".judging.lock"


def read_results(path: Path, rubric: Rubric | None) -> Study:
    """Read a study folder, or one with no more than items.jsonl. `rubric` serves where it has none of its own."""
    folder = Folder(path)
    if folder.find(RUBRIC_FILE):
        return read_study(path)
    empty = Study(name=path.name, rubric=rubric or NO_RUBRIC)
    return merge(empty, folder.rows(None, [GOLDEN, ITEMS, JUDGES, PLANTED, *JUDGED, SETTINGS])).study


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs out of the folder: two would pay twice, and overwrite each other's scores."""
    Folder(path).require(ITEMS.file)
    try:
        lock = FileLock(path / _LOCK_FILE).acquire(blocking=False)
    except Timeout:
        raise InputError(f"{path}: another run is judging this folder. Wait until it has ended.") from None
    with lock:
        yield


def add_lines(path: Path, table: Table, rows: Sequence[Record]) -> None:
    """Add rows to one of a folder's JSON Lines files."""
    file = Folder(path).find(table.file)
    before = read_table(table, file, None).records if file else []
    write_whole(file or path / table.file, table_text(table, [*before, *rows]))


class _Sheet:
    """One CSV file, whose lines are kept so that writing it again costs little."""

    def __init__(self, folder: Folder, table: Table) -> None:
        found = folder.find(table.file)
        self.table, self.path = table, found or folder.path / table.file
        rows = read_table(table, found, None).records if found else []
        ours = (INPUT_DIGEST, ANSWER_DIGEST, REPEATS, "reason")
        self.header = list(dict.fromkeys([*table.columns, *(name for row in rows for name in row.extra), *ours]))
        self.lines: dict[Hashable, str] = {}
        self.add(rows)

    def add(self, rows: Sequence[Row]) -> None:
        for row in rows:
            cells = self.table.adapter.dump_python(row, mode="json", exclude={"extra"}) | dict(row.extra)
            key = (row.item_ids, row.judge.casefold(), row.criterion.casefold())
            self.lines[key] = csv_text([_cell(name, cells.get(name)) for name in self.header], [])

    def write(self) -> None:
        write_whole(self.path, csv_text(self.header, []) + "".join(self.lines.values()))


def _cell(column: str, value: Any) -> Any:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False) if value else None
    return None if column == "was_nan" and not value else value


class ResultsFolder:
    """Stores a run's rows in a folder. Each file is replaced whole, so it is sound whenever the run is cut off."""

    def __init__(self, path: Path, study: Study, warn: Callable[[str], None], *, planted: bool = False) -> None:
        self._warn = warn
        self.folder, self.scores_table = Folder(path), PLANTED_SCORES if planted else SCORES
        self.judges = {judge.name: judge for judge in study.judges}
        self._sheets: dict[Table, _Sheet] = {}

    def save(self, rows: Sequence[Judge | Row]) -> None:
        if judges := {row.name: row for row in rows if isinstance(row, Judge) and self.judges.get(row.name) != row}:
            path = self.folder.find(JUDGES.file) or self.folder.path / JUDGES.file
            if (
                path.exists()
                and decode_text(path.read_bytes(), path).splitlines()
                != table_text(JUDGES, self.judges.values()).splitlines()
            ):
                self._warn(str(keep_copy(path)))  # it has comments, or a layout of the user's own
            self.judges |= judges
            write_whole(path, table_text(JUDGES, self.judges.values()))
        results = [row for row in rows if not isinstance(row, Judge)]
        for table in (self.scores_table, JUDGE_PREFERENCES):
            if own := [row for row in results if isinstance(row, Score) == (table is self.scores_table)]:
                if table not in self._sheets:
                    self._sheets[table] = _Sheet(self.folder, table)
                self._sheets[table].add(own)
                self._sheets[table].write()
