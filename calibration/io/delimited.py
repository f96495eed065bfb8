"""CSV and its kin, as people save them and as is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from calibration.errors import InputError
from calibration.io.cells import Comma
from calibration.io.columns import snake_case
from calibration.io.files import MEGABYTE

SEPARATORS = (",", ";", "\t", "|")
MAX_TITLE_ROWS = 20
MAX_CELL_CHARACTERS = 16 * MEGABYTE
_LONGEST_NAME = 60

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@])")
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d+,\d{3}\s*")

# A row's cells, after the number of the line that it starts on.
Line = tuple[int, Sequence[str]]


@dataclass(frozen=True)
class Dialect:
    separator: str
    # Whether a quotation mark encloses a cell, or is text like any other.
    is_quoted: bool = True
    # Whether a space follows each separator.
    is_spaced: bool = False

    def lines(self, text_lines: Iterable[str], file: object, *, strict: bool = True) -> Iterator[Line]:
        """The rows that hold anything. `strict` refuses a quotation that is left open."""
        csv.field_size_limit(MAX_CELL_CHARACTERS)
        row_lines: list[str] = []

        def remembered() -> Iterator[str]:
            for line in text_lines:
                row_lines.append(line)
                yield line

        def next_row() -> list[str] | None:
            try:
                return next(reader, None)
            except csv.Error:
                # Spaces after a closing quotation mark are no fault. A lenient reader finds where the row ends.
                next(self._reader(chain(list(row_lines), source), strict=False))
                padded = rf"""((?:^|{re.escape(self.separator)}) *"(?:[^"]|"")*+") *"""
                return next(self._reader([re.sub(padded, r"\1", "".join(row_lines))], strict=strict))

        source, start = remembered(), 1
        reader = self._reader(source, strict=strict)
        try:
            while (cells := next_row()) is not None:
                if any(map(str.strip, cells)):
                    yield start, list(map(self._cell, cells))
                start += len(row_lines)
                row_lines.clear()
        except csv.Error as error:
            is_long = "field limit" in str(error)
            cause = "a cell is over the limit of 16 MB" if is_long else "a quotation mark is not closed properly"
            raise InputError(f"{file}, line {start}: {cause}.") from None

    def _reader(self, lines: Iterable[str], *, strict: bool) -> Iterator[list[str]]:
        quoting: Any = csv.QUOTE_MINIMAL if self.is_quoted else csv.QUOTE_NONE
        return csv.reader(
            lines, delimiter=self.separator, quoting=quoting, skipinitialspace=self.is_spaced, strict=strict
        )

    def _cell(self, cell: str) -> str:
        if cell.startswith("'") and _FORMULA.match(cell):
            return cell[1:]
        return Comma(cell) if self.separator == ";" and _DECIMAL_COMMA.fullmatch(cell) else cell


def find_header(lines: Iterable[Line], known: Collection[str]) -> tuple[tuple[int, ...], Line]:
    """The first row with the most `known` names, else the widest that looks like a header; after how well it fits."""

    def fit(cells: Sequence[str]) -> tuple[int, ...]:
        names = [name for cell in cells if (name := cell.strip())]
        recognised = len({snake_case(name[:200]) for name in names}.intersection(known))
        is_plausible = all(len(name) <= _LONGEST_NAME and not name[0].isdigit() for name in names)
        # One known word alone may be a title.
        return recognised * (len(names) > 1), len(names) * is_plausible, recognised

    scored = [(fit(line[1]), line) for line in islice(lines, MAX_TITLE_ROWS + 1)]
    return max(scored, key=lambda candidate: candidate[0], default=((0,), (1, [])))


def find_dialect(opening: Sequence[str], known: Collection[str], file: object) -> tuple[Dialect, bool, Line]:
    """The dialect of a file's first lines, whether its header has a known name, and that header."""
    found = {each: find_header(Dialect(each).lines(opening, file, strict=False), known) for each in SEPARATORS}
    separator = max(SEPARATORS, key=lambda each: (found[each][0], len(found[each][1][1])))
    fit, (start, header) = found[separator]
    body = [line for line in opening[start:] if line.strip()]

    def is_spaced(line: str) -> bool:
        return 0 < len(header) - 1 <= line.count(separator + " ") and not line.startswith('"')

    spaced = bool(body) and (all(name.startswith(" ") for name in header[1:]) or all(map(is_spaced, body)))
    dialect = Dialect(separator, is_spaced=spaced and len(header) > 1)
    # Where each line is a whole row as it stands, quotation marks that would join or break rows are text.
    if any('"' in line for line in body) and all(line.count(separator) == len(header) - 1 > 0 for line in body):
        try:
            is_quoted = [len(cells) for _, cells in dialect.lines(body, file)] == [len(header)] * len(body)
        except InputError:
            is_quoted = False
        is_typed = all(line.count('"') % 2 == 0 for line in body) or separator == "\t"
        dialect = replace(dialect, is_quoted=is_quoted or not is_typed)
    return dialect, fit[0] > 0, (start, header)


def inert(text: str) -> str:
    """Text that a spreadsheet won't run as a formula. Reading takes the added apostrophe off again."""
    return "'" + text if _FORMULA.match(text) else text


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    for cells in (header, *rows):
        writer.writerow([_written(cell) for cell in cells])
    return output.getvalue()


def _written(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return int(cell)
    return inert(cell) if isinstance(cell, str) else cell
