"""One table of a study folder, such as ratings.csv, given as a file of its own and under any name."""

from calibration.errors import InputError
from calibration.importers.grid import OpenedSheet
from calibration.io.columns import column_name
from calibration.study.folder import read_table
from calibration.study.tables import (
    ITEMS,
    JUDGE_PREFERENCES,
    PREFERENCES,
    RATINGS,
    SAMPLES,
    SCORES,
    Rows,
    Table,
    parse_rows,
)

# Decisions are not among these: they look like ratings that lack their reviewer.
_KNOWN_BY_HEADER = (RATINGS, PREFERENCES, SCORES, JUDGE_PREFERENCES, SAMPLES)


def is_study_table(opened: OpenedSheet) -> bool:
    return bool(_by_header(opened) or _by_name(opened))


def read_study_table(opened: OpenedSheet) -> Rows:
    grid = opened.grid
    if table := _by_header(opened):
        return parse_rows(
            table, opened.source, grid.rows, opened.rubric if opened.rubric.criteria else None, opened.sheet.unit
        )
    if (table := _by_name(opened)) is None:
        raise InputError(f"{opened.source}: its columns are not those of any table of a study folder.")
    if table is ITEMS and not grid.rows:
        return Rows(table, opened.source)
    return read_table(table, opened.source, opened.rubric)


def _by_header(opened: OpenedSheet) -> Table | None:
    names = set(map(column_name, opened.grid.columns))
    # In any other table of answers, lists are spelled freely and further columns may be scores.
    if opened.source.file_name.casefold() == ITEMS.file and names >= set(ITEMS.required):
        return ITEMS
    if "answer" in names:
        return None
    return next((table for table in _KNOWN_BY_HEADER if names >= set(table.required)), None)


def _by_name(opened: OpenedSheet) -> Table | None:
    """The table whose file has this name, if it is empty or just one column short, which is a slip."""
    table = next((each for each in (ITEMS, RATINGS, SCORES) if each.file == opened.source.file_name.casefold()), None)
    if table is None:
        return None
    names, options = set(map(column_name, opened.grid.columns)), opened.options
    missing = set(table.required) - names
    if not opened.grid.rows and (table is ITEMS or not missing):
        return table
    is_slip = len(missing) == 1 and (table is ITEMS or "item_id" in names) and "answer" not in names
    is_explained = options.columns or options.ratings or options.reviewer or options.criterion
    return table if is_slip and not is_explained else None
