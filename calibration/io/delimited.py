"""CSV and its kin, as people save them and as is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.io.cells import Comma
from calibration.io.columns import column_name
from calibration.io.files import MEGABYTE, read_text

SEPARATORS = (",", ";", "\t", "|")
MAX_TITLE_ROWS = 20
MAX_CELL_CHARACTERS = 16 * MEGABYTE

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@])")
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d+,\d{3}\s*")

Line = tuple[int, Sequence[Any]]
# How well a row's cells, as column names, fit the header that is wanted; 0 if not at all.
HeaderFit = Callable[[Sequence[str]], int]


def _without_padding(row: str, separator: str) -> str:
    """Take out the spaces that follow a cell's closing quotation mark."""
    return re.sub(rf"""((?:^|{re.escape(separator)})"(?:[^"]|"")*+") *""", r"\1", row)


def records(lines: Iterable[str], separator: str, file: object, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row, also an empty one, with the line that it starts on. `strict` refuses a quotation left open."""
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    row_lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield line

    source = remembered()
    reader = csv.reader(source, delimiter=separator, strict=strict)

    def next_row() -> list[str] | None:
        try:
            return next(reader, None)
        except csv.Error:
            # The strict reader stopped partway, so a lenient one finds where the row ends.
            next(csv.reader(chain(list(row_lines), source), delimiter=separator))
            row = _without_padding("".join(row_lines), separator)
            return next(csv.reader([row], delimiter=separator, strict=strict))

    start = 1
    try:
        while (cells := next_row()) is not None:
            yield start, cells
            start += len(row_lines)
            row_lines.clear()
    except csv.Error as error:
        cause = (
            "a cell is over the limit of 16 MB" if "limit" in str(error) else "a quotation mark is not closed properly"
        )
        raise InputError(f"{file}, line {start}: {cause}.") from None


def _lines(text: str, separator: str, path: Path, *, strict: bool) -> Iterator[Line]:
    rows = records(io.StringIO(text, newline=""), separator, path, strict=strict)
    return ((line, cells) for line, cells in rows if any(map(str.strip, cells)))


def find_header(lines: Iterable[Line], fit: HeaderFit) -> tuple[int, Line]:
    """The best candidate among the first rows, with its fit. Rows above it are a title."""
    scored = [(fit([column_name(cell) for cell in line[1]]), line) for line in islice(lines, MAX_TITLE_ROWS + 1)]
    return max(scored, key=lambda candidate: candidate[0], default=(0, (1, [])))


def read_delimited(path: Path, fit: HeaderFit) -> tuple[Line, Iterator[Line]]:
    """The header, and the rows below it."""
    text = read_text(path)
    opening = text[:MEGABYTE]
    found = {separator: find_header(_lines(opening, separator, path, strict=False), fit) for separator in SEPARATORS}
    separator = max(SEPARATORS, key=lambda s: (found[s][0], len(found[s][1][1])))
    header = found[separator][1]

    def read(cell: str) -> str:
        if cell.startswith("'") and _FORMULA.match(cell):
            return cell[1:]
        return Comma(cell) if separator == ";" and _DECIMAL_COMMA.fullmatch(cell) else cell

    rows = (
        (n, [read(cell) for cell in cells]) for n, cells in _lines(text, separator, path, strict=True) if n > header[0]
    )
    return (header[0], [read(cell) for cell in header[1]]), rows


def named_cells(
    path: Path, header: Line, lines: Iterable[Line], unit: str = "line"
) -> Iterator[tuple[int, dict[str, Any]]]:
    names = [str(name).strip() for name in header[1]]
    folded = [column_name(name) for name in names if name]
    if len(set(folded)) < len(folded):
        repeated = next(name for name in folded if folded.count(name) > 1)
        raise InputError(f"{path}, {unit} {header[0]}: two columns are called `{repeated}`.")
    # A spreadsheet pads the header too, so cells under its empty end have no column either.
    width = max((index + 1 for index, name in enumerate(names) if name), default=0)
    for line, cells in lines:
        if len(cells) > width and any(str(cell).strip() for cell in cells[width:]):
            raise InputError(
                f"{path}, {unit} {line}: there are more cells than the header's {width}. "
                "Name every column, and put quotation marks around a value that holds the separator."
            )
        if cells != header[1]:  # files that were joined end to end repeat their header
            yield line, {name: cell for name, cell in zip(names, cells, strict=False) if name}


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
