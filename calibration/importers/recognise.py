"""Telling what a file is, and handing it to its reader."""

from pathlib import Path

from calibration.errors import Problem
from calibration.importers.formats import format_of
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.source import open_file
from calibration.io.files import check_size
from calibration.study.folder import RUBRIC_FILE, STUDY_FILE, read_study_file, read_table
from calibration.study.rubric import Rubric
from calibration.study.tables import GOLDEN, ITEMS, RATINGS, SCORES, TABLES, Rows

# People give the other tables' names to files of their own too.
_KNOWN_BY_NAME = {table.file: table for table in TABLES if table not in (GOLDEN, ITEMS, RATINGS, SCORES)}


def read_file(path: Path, options: ImportOptions, rubric: Rubric) -> list[Rows | ParsedFile]:
    """`Rows` for a table of a study folder, a `ParsedFile` for anything else. A workbook gives one for each sheet."""
    check_size(path)
    name = path.name.casefold()
    if name == STUDY_FILE:
        read_study_file(path)
    if name in (STUDY_FILE, RUBRIC_FILE):
        return []
    if name in _KNOWN_BY_NAME:
        return [read_table(_KNOWN_BY_NAME[name], path, rubric)]
    sources, other_sheets = open_file(path, options, rubric)
    found = [format_of(source).read(source) for source in sources]
    for sheet in other_sheets:
        found[0].warnings.append(Problem(f"{path}: the sheet {sheet!r} has no known column, and was not read."))
    return found
