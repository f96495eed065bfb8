"""Reading the entries of a workbook that has come back."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.review.workbook.keys import ENTRY_COLUMN, KEY_COLUMN, Key, parse_key
from calibration.errors import InputError
from calibration.io.columns import column_name
from calibration.io.source import DELIMITED, WORKBOOKS, Source

_COLUMNS = (column_name(ENTRY_COLUMN), column_name(KEY_COLUMN))


@dataclass(frozen=True)
class Entry:
    where: str
    key: Key
    text: str


@dataclass(frozen=True)
class Returned:
    entries: tuple[Entry, ...]


def _cell(cells: Sequence[str], position: int) -> str:
    return cells[position].strip() if position < len(cells) else ""


def read_returned(source: Source) -> Returned | None:
    """The entries of a workbook that has come back, or None if the file is not one."""
    sheets = source.sheets(_COLUMNS) if source.suffix in (*WORKBOOKS, *DELIMITED) else []
    if not (sheets := [each for each in sheets if set(map(column_name, each.columns)).issuperset(_COLUMNS)]):
        return None
    entries = []
    for sheet in sheets:
        names = list(map(column_name, sheet.columns))
        for number, cells in sheet.lines():
            text, key = (_cell(cells, names.index(column)) for column in _COLUMNS)
            try:
                if text and not key:
                    raise ValueError(f"{text[:40]!r} stands in a row that asks nothing. Move it to its yellow cell.")
                if text and column_name(key) != _COLUMNS[1]:
                    entries.append(Entry(sheet.where(number), parse_key(key), text))
            except ValueError as error:
                raise InputError(f"{sheet.where(number)}: {error}") from None
    return Returned(tuple(entries))
