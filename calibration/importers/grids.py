"""Rows and columns out of CSV, Excel and the shapes in which JSON holds a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.importers.column_roles import ROLES
from calibration.importers.options import ImportOptions
from calibration.io.columns import snake_case
from calibration.io.delimited import HeaderFit, Line, find_header, named_cells, read_delimited
from calibration.io.excel import read_workbook
from calibration.wording import listed

MAX_COLUMNS = 1000
_LONGEST_NAME = 60

Row = tuple[int, dict[str, Any]]


@dataclass(frozen=True)
class Grid:
    path: Path
    header: Line
    # Cells in the header's order, or from JSON by name.
    lines: Sequence[Line] = ()
    objects: Sequence[Row] = ()
    unit: str = "line"
    sheet: str = ""

    def __post_init__(self) -> None:
        if len(self.columns) > MAX_COLUMNS:
            raise InputError(f"{self.path}: the table has more than {MAX_COLUMNS:,} columns, which is the limit.")

    @cached_property
    def columns(self) -> list[str]:
        return [name for cell in self.header[1] if (name := cell.strip())]

    @cached_property
    def rows(self) -> Sequence[Row]:
        return self.objects or list(named_cells(self.path, self.header, self.lines, self.unit))


def _header_fit(options: ImportOptions) -> HeaderFit:
    known = {name for names in ROLES.values() for name in names} | {"item_a", "item_b", "choice"}
    known |= {snake_case(name) for name in (*options.named_fields, *options.remembered.fields)}

    def fit(names: Sequence[str]) -> int:
        given = [name for name in names if name]
        # Where no name is known, the header is the widest row that looks like one.
        plausible = all(len(name) <= _LONGEST_NAME and not name[0].isdigit() for name in given)
        recognised = len(known.intersection(snake_case(name[:200]) for name in given)) if len(given) > 1 else 0
        return MAX_COLUMNS * recognised + len(given) * plausible

    return fit


def delimited_grid(path: Path, options: ImportOptions) -> Grid:
    header, lines = read_delimited(path, _header_fit(options))
    return Grid(path, header, list(lines))


def workbook_grids(path: Path, options: ImportOptions) -> tuple[list[Grid], list[str]]:
    """The sheets that hold a table with known columns (else the first), and the names of the others."""
    sheets = {name: lines for name, lines in read_workbook(path).items() if lines}
    if options.sheet:
        if not (named := [name for name in sheets if name.casefold() == options.sheet.casefold()]):
            raise InputError(f"{path}: there is no sheet {options.sheet!r} with rows. It has: {listed(sheets)}.")
        sheets = {named[0]: sheets[named[0]]}
    if not sheets:
        raise InputError(f"{path}: the workbook is empty.")
    headers = {name: find_header(lines, _header_fit(options)) for name, lines in sheets.items()}
    tables = [name for name, (fit, _) in headers.items() if fit >= MAX_COLUMNS] or list(sheets)[:1]

    def grid(name: str) -> Grid:
        header = headers[name][1]
        below = [line for line in sheets[name] if line[0] > header[0]]
        return Grid(path, header, below, unit=f"sheet {name!r}, row", sheet=name if len(tables) > 1 else "")

    return [grid(name) for name in tables], [name for name in sheets if name not in tables]


def object_grid(path: Path, rows: Iterable[tuple[int, Any]], unit: str) -> Grid:
    objects = []
    for line, row in rows:
        if not isinstance(row, dict):
            raise InputError(f"{path}, {unit} {line}: each row must be one JSON object.")
        objects.append((line, {name.strip(): cell for name, cell in row.items()}))
    names = dict.fromkeys(name for _, row in objects for name in row)
    return Grid(path, (1, list(names)), objects=objects, unit=unit)


def json_grid(path: Path, tree: Any) -> Grid:
    return object_grid(path, enumerate(_json_rows(path, tree), start=1), "row")


def _json_rows(path: Path, tree: Any) -> list[Any]:
    """A list of rows, alone or under one key, or any of the ways in which pandas writes columns."""
    if isinstance(tree, list):
        return tree
    if not isinstance(tree, dict):
        raise InputError(f"{path}: the JSON holds no table. Write a list with one object for each row.")
    parts = list(tree.values())
    if isinstance(tree.get("columns"), list) and isinstance(tree.get("data"), list):
        names = list(map(str, tree["columns"]))
        return [dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in tree["data"]]
    if parts and all(isinstance(part, dict) for part in parts):
        if all(name.isdigit() for name in tree):
            return parts
        keys = dict.fromkeys(key for part in parts for key in part)
        if len(parts) <= MAX_COLUMNS:
            return [{name: part.get(key) for name, part in tree.items()} for key in keys]
    if len(parts) > 1 and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(tree, cells, strict=True)) for cells in zip(*parts, strict=True)]
    lists = [part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)]
    is_one_row = any(snake_case(name) in (*ROLES["question"], "turns") for name in tree)
    return lists[0] if len(lists) == 1 and not is_one_row else [tree]
