"""Reading a workbook that has come back. Each entry's row has a key, so that sorting or deleting misplaces nothing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote, unquote

from calibration.errors import InputError
from calibration.identity import short_digest
from calibration.io.columns import column_name
from calibration.io.source import DELIMITED, WORKBOOKS, Source
from calibration.study.records import Item

ENTRY_COLUMN, KEY_COLUMN = "Your entry", "judgeproof key"
_KEY = re.compile(r"t(\w+)/([ab]?)/(\d{1,9})/(\d{1,9})/([^/]*)(?:/(\w+))?")
_COLUMNS = (column_name(ENTRY_COLUMN), column_name(KEY_COLUMN))


@dataclass(frozen=True)
class Key:
    """Which step of which task a row asks about. The criterion is empty for a comment."""

    task: str
    side: str | None
    passage: int
    rubric_version: int
    criterion: str
    # `texts_digest` of what the workbook shows. Those of judgeproof 0.2 have none.
    seen: str = ""

    def __str__(self) -> str:
        place = f"t{self.task}/{self.side or ''}/{self.passage}/{self.rubric_version}"
        return f"{place}/{quote(self.criterion, safe='')}/{self.seen}"


def texts_digest(items: Iterable[Item]) -> str:
    return short_digest([item.seen.digest() for item in items])[-8:]


def parse_key(text: str) -> Key:
    if not (parts := _KEY.fullmatch(text.strip())):
        raise ValueError(f"the cell under `{KEY_COLUMN}` has been changed.")
    task, side, passage, version, criterion, seen = parts.groups()
    return Key(task, side or None, int(passage), int(version), unquote(criterion), seen or "")


@dataclass(frozen=True)
class FilledCell:
    where: str
    key: Key
    text: str


@dataclass(frozen=True)
class Returned:
    entries: tuple[FilledCell, ...]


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
                    entries.append(FilledCell(sheet.where(number), parse_key(key), text))
            except ValueError as error:
                raise InputError(f"{sheet.where(number)}: {error}") from None
    return Returned(tuple(entries))
