"""Opening a file, so that each format can say whether it is its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.importers.grids import Grid, delimited_grid, json_grid, object_grid, workbook_grids
from calibration.importers.options import ImportOptions
from calibration.io.excel import WORKBOOK_SUFFIXES
from calibration.io.files import check_size, json_lines, parse_json, read_text
from calibration.study.rubric import NO_RUBRIC, Rubric

DELIMITED_SUFFIXES = (".csv", ".tsv", ".txt")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
SUFFIXES = (*DELIMITED_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES)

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
        """The content as a table. Raises `InputError` for JSON that holds none."""
        if self.cells is not None:
            return self.cells
        if self.lines is not None:
            return object_grid(self.path, self.lines, "line")
        return json_grid(self.path, self.tree)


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
    if path.name.casefold().startswith("promptfooconfig"):
        raise InputError(
            f"{path}: this is promptfoo's configuration, which holds no results. Use the file from "
            "`promptfoo eval -o results.json`."
        )
    raise InputError(
        f"{path}: this kind of file holds no results that judgeproof can read. Use CSV, TSV, JSON, JSONL or .xlsx."
    )


def _open_json(path: Path, options: ImportOptions, rubric: Rubric) -> Source:
    text = read_text(path)
    named_as_lines = path.suffix.casefold() != ".json" and not text.lstrip().startswith("[")
    if named_as_lines or not text.strip() or _OBJECT_ON_EACH_LINE.match(text):
        return Source(path, options, rubric, lines=list(json_lines(text, path)))
    return Source(path, options, rubric, tree=parse_json(text, path))
