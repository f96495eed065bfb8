"""Reading an Excel workbook as rows of text, the same as its sheets would give saved as CSV."""

import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.io.delimited import Line
from calibration.io.files import MEGABYTE, check_size, check_tree

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_CELLS = 20_000_000
_EXCELS_LAST_ROW = 1_048_576


def read_workbook(path: Path, *, hidden: bool = False) -> dict[str, list[Line]]:
    """Each sheet's rows that hold anything, with their row numbers. A formula reads as its last saved value."""
    from openpyxl import load_workbook

    check_size(path, MAX_UNPACKED_BYTES)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{path}: the workbook unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB, which is the limit. "
                    "Save it as CSV."
                )
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = load_workbook(file, read_only=True, data_only=True)
            wanted = [sheet for sheet in book.worksheets if hidden or sheet.sheet_state == "visible"]
            sheets = {sheet.title: list(_rows(sheet, path)) for sheet in wanted}
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise InputError(
            f"{path}: this is not an Excel workbook, or it is damaged or has a password. Save it again as .xlsx."
        ) from None
    return sheets


def _rows(sheet: Any, path: Path) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    seen = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        seen += len(values)
        if seen > MAX_CELLS or number > _EXCELS_LAST_ROW:
            raise InputError(f"{path}, sheet {sheet.title!r}: it spans over {MAX_CELLS:,} cells, which is the limit.")
        cells = [_text(value) for value in values]
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            check_tree(cells, f"{path}, sheet {sheet.title!r}, row {number}")
            yield number, cells


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)  # Excel stores a carriage return as _x000D_
    if isinstance(value, date | time):
        return value.isoformat()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
