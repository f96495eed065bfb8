"""Opening a file, so that each format can say whether it is its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.importers.grids import Grid, delimited_grid, json_grid, object_grid, workbook_grids
from calibration.importers.nested import with_paths
from calibration.importers.options import ImportOptions
from calibration.io.excel import WORKBOOK_SUFFIXES
from calibration.io.files import check_size, json_lines, parse_json, read_text
from calibration.io.parquet import parquet_rows
from calibration.study.rubric import NO_RUBRIC, Rubric

DELIMITED_SUFFIXES = (".csv", ".tsv", ".txt")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
PARQUET_SUFFIX = ".parquet"
# A format that has such files unpacks them itself.
ARCHIVE_SUFFIXES = (".eval",)
SUFFIXES = (*DELIMITED_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES, PARQUET_SUFFIX, *ARCHIVE_SUFFIXES)

_OBJECT_ON_EACH_LINE = re.compile(r"\s*+\{[^\n]*\}[ \t\r]*\n\s*\{")


@dataclass(frozen=True)
class Source:
    """One file or one sheet, with what the user said of it and the rubric that it is read for."""

    path: Path
    options: ImportOptions
    rubric: Rubric
    # One of these three holds the content: a JSON document, numbered JSON lines, or rows of cells.
    tree: Any = None
    lines: Sequence[tuple[int, dict[str, Any]]] | None = None
    cells: Grid | None = None

    @cached_property
    def grid(self) -> Grid:
        """The content as a table, with a column for each path that the options name. Raises `InputError` if none."""
        return with_paths(self._table, self.options.named_fields)

    @cached_property
    def _table(self) -> Grid:
        if self.cells is not None:
            return self.cells
        if self.lines is not None:
            return object_grid(self.path, self.lines, "line")
        return json_grid(self.path, self.tree)

    def with_remembered_names(self) -> "Source":
        """The source with what earlier imports said of the columns that it has."""
        if not (fields := self.options.remembered.fields):
            return self
        try:
            columns = with_paths(self._table, fields).columns
        except InputError:
            return self
        return replace(self, options=self.options.with_remembered(columns))


def open_file(path: Path, options: ImportOptions, rubric: Rubric = NO_RUBRIC) -> tuple[list[Source], list[str]]:
    """The file, or each of its sheets that holds a table; and the names of the other sheets."""
    check_size(path)
    suffix = path.suffix.casefold()
    if suffix in JSON_SUFFIXES:
        return [_open_json(path, options, rubric)], []
    if suffix in DELIMITED_SUFFIXES:
        return [Source(path, options, rubric, cells=delimited_grid(path, options))], []
    if suffix in WORKBOOK_SUFFIXES:
        grids, other_sheets = workbook_grids(path, options)
        return [Source(path, options, rubric, cells=grid) for grid in grids], other_sheets
    if suffix == PARQUET_SUFFIX:
        return [Source(path, options, rubric, cells=object_grid(path, enumerate(parquet_rows(path), 1), "row"))], []
    if suffix in ARCHIVE_SUFFIXES:
        return [Source(path, options, rubric)], []
    if path.name.casefold().startswith("promptfooconfig"):
        raise InputError(
            f"{path}: this is promptfoo's configuration, which holds no results. Use the file from "
            "`promptfoo eval -o results.json`."
        )
    raise InputError(
        f"{path}: this kind of file holds no results that judgeproof can read. Use CSV, TSV, JSON, JSONL, .xlsx or "
        "Parquet."
    )


def _open_json(path: Path, options: ImportOptions, rubric: Rubric) -> Source:
    text = read_text(path)
    named_as_lines = path.suffix.casefold() != ".json" and not text.lstrip().startswith("[")
    if named_as_lines or not text.strip() or _OBJECT_ON_EACH_LINE.match(text):
        return Source(path, options, rubric, lines=list(json_lines(text, path)))
    return Source(path, options, rubric, tree=parse_json(text, path))
