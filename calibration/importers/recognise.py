"""Telling what a file is, and handing it to its reader."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from calibration.errors import InputError
from calibration.importers import deepeval, promptfoo
from calibration.importers.golden import is_golden, read_golden
from calibration.importers.grids import Grid, delimited_grid, json_grid, object_grid, workbook_grids
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.table import read_grid
from calibration.io.cells import column_name
from calibration.io.excel import WORKBOOK_SUFFIXES
from calibration.io.files import check_size, json_lines, parse_json, read_text
from calibration.study.folder import RUBRIC_FILE, STUDY_FILE, read_study_file, read_table
from calibration.study.rubric import Rubric
from calibration.study.tables import (
    GOLDEN,
    ITEMS,
    JUDGE_PREFERENCES,
    PREFERENCES,
    RATINGS,
    SAMPLES,
    SCORES,
    TABLES,
    Rows,
    parse_rows,
)

DELIMITED_SUFFIXES = (".csv", ".tsv", ".txt")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
SUFFIXES = (*DELIMITED_SUFFIXES, *JSON_SUFFIXES, *WORKBOOK_SUFFIXES)

# The tables that their header alone gives away. Decisions look like ratings that lack their reviewer.
_KNOWN_BY_HEADER = (ITEMS, RATINGS, PREFERENCES, SCORES, JUDGE_PREFERENCES, SAMPLES)
_OBJECT_ON_EACH_LINE = re.compile(r"\s*+\{[^\n]*\}[ \t\r]*\n\s*\{")


def read_file(path: Path, declared: ImportOptions, rubric: Rubric) -> list[Rows | ParsedFile]:
    """`Rows` for a table of a study folder, a `ParsedFile` for anything else. A workbook gives one for each sheet."""
    check_size(path)
    named = next((table for table in TABLES if table.file == path.name.casefold()), None)
    if path.name.casefold() == STUDY_FILE:
        read_study_file(path)
    if path.name.casefold() in (STUDY_FILE, RUBRIC_FILE):
        return []
    if named and named not in (GOLDEN, ITEMS, RATINGS, SCORES):  # people give those names to tables of their own too
        return [read_table(named, path, rubric)]
    opened, other_sheets = open_file(path, declared)
    found = [read_rows(each, declared, rubric) if isinstance(each, Grid) else each for each in opened]
    found[0].warnings += [f"{path}: the sheet {name!r} has no known column, and was not read." for name in other_sheets]
    return found


def open_file(path: Path, declared: ImportOptions) -> tuple[Sequence[Grid | ParsedFile], list[str]]:
    """The file's tables, or a tool's results that are no table; and the names of the sheets that hold neither."""
    suffix = path.suffix.casefold()
    if suffix in JSON_SUFFIXES:
        return [_open_json(path, declared)], []
    if suffix in DELIMITED_SUFFIXES:
        return [delimited_grid(path, declared)], []
    if suffix in WORKBOOK_SUFFIXES:
        return workbook_grids(path, declared)
    if path.name.casefold().startswith("promptfooconfig"):
        raise InputError(
            f"{path}: this is promptfoo's configuration, which holds no results. Use the file from "
            "`promptfoo eval -o results.json`."
        )
    raise InputError(
        f"{path}: this kind of file holds no results that judgeproof can read. Use CSV, TSV, JSON, JSONL or .xlsx."
    )


def _open_json(path: Path, declared: ImportOptions) -> Grid | ParsedFile:
    text = read_text(path)
    by_line = path.suffix.casefold() != ".json" and not text.lstrip().startswith("[")
    if by_line or not text.strip() or _OBJECT_ON_EACH_LINE.match(text):
        lines = list(json_lines(text, path))
        if lines and promptfoo.is_result(lines[0][1]):
            return promptfoo.read_promptfoo(path, lines, "line", declared)
        return object_grid(path, lines, "line")
    tree = parse_json(text, path)
    if deepeval.is_deepeval(tree):
        return deepeval.read_deepeval(path, tree, declared)
    if (results := promptfoo.results_in(tree)) is not None:
        return promptfoo.read_promptfoo(path, enumerate(results, start=1), "result", declared)
    return json_grid(path, tree)


def read_rows(grid: Grid, declared: ImportOptions, rubric: Rubric) -> Rows | ParsedFile:
    if promptfoo.is_promptfoo_csv(grid):
        return promptfoo.read_promptfoo_csv(grid, declared)
    names = set(map(column_name, grid.columns))
    for table in _KNOWN_BY_HEADER:
        # Lists in a table of answers are spelled as in any other table, and its further columns may be scores.
        if names >= set(table.required) and (table is not ITEMS or grid.path.name.casefold() == ITEMS.file):
            if table is not ITEMS and "answer" in names:
                break
            return parse_rows(table, grid.path, grid.rows, rubric if rubric.criteria else None, grid.unit)
    if named := next((t for t in (ITEMS, RATINGS, SCORES) if t.file == grid.path.name.casefold()), None):
        missing = [name for name in named.required if name not in names]
        if not grid.rows and (named is ITEMS or not missing):
            return Rows(named, grid.path)
        # One column short of the study's own file is a slip, unless the options say how to read it.
        is_slip = len(missing) == 1 and (named is ITEMS or "item_id" in names) and "answer" not in names
        if is_slip and not (declared.columns or declared.ratings or declared.reviewer or declared.criterion):
            return read_table(named, grid.path, rubric)
    if is_golden(grid, declared):
        return read_golden(grid, declared)
    if names >= set(ITEMS.required) and "item_id" not in declared.columns:
        declared = replace(declared, columns={"item_id": "id", **declared.columns})
    return read_grid(grid, declared, rubric)
