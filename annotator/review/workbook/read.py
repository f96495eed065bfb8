"""Reading the entries of a workbook that has come back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.review.workbook.keys import ENTRY_COLUMN, KEY_COLUMN, Key, parse_key
from calibration.errors import InputError
from calibration.io.cells import column_name
from calibration.io.delimited import Line, find_header, read_delimited
from calibration.io.excel import WORKBOOK_SUFFIXES, read_workbook

_COLUMNS = (column_name(ENTRY_COLUMN), column_name(KEY_COLUMN))


@dataclass(frozen=True)
class Entry:
    where: str
    key: Key
    text: str


@dataclass(frozen=True)
class Returned:
    entries: tuple[Entry, ...]


def _fit(names: Sequence[str]) -> int:
    return int(set(_COLUMNS) <= set(names))


def _tables(path: Path) -> Iterator[tuple[str, Line, list[Line]]]:
    if path.suffix.casefold() in WORKBOOK_SUFFIXES:
        for sheet, lines in read_workbook(path).items():
            fit, header = find_header(lines, _fit)
            if fit:
                yield f"{path}, sheet {sheet!r}, row", header, [line for line in lines if line[0] > header[0]]
    elif path.suffix.casefold() in (".csv", ".tsv"):
        header, rows = read_delimited(path, _fit)
        if _fit([column_name(name) for name in header[1]]):
            yield f"{path}, line", header, list(rows)


def _cell(cells: Sequence[str], position: int) -> str:
    return cells[position].strip() if position < len(cells) else ""


def read_returned(path: Path) -> Returned | None:
    """The entries of a workbook that has come back, or None if the file is not one."""
    if not (tables := list(_tables(path))):
        return None
    entries = []
    for place, header, lines in tables:
        names = [column_name(name) for name in header[1]]
        for number, cells in lines:
            text, key = (_cell(cells, names.index(column)) for column in _COLUMNS)
            try:
                if text and not key:
                    raise ValueError(f"{text[:40]!r} stands in a row that asks nothing. Move it to its yellow cell.")
                if text and column_name(key) != _COLUMNS[1]:
                    entries.append(Entry(f"{place} {number}", parse_key(key), text))
            except ValueError as error:
                raise InputError(f"{place} {number}: {error}") from None
    return Returned(tuple(entries))
