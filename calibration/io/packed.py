"""Files that unpack to more than their size: workbooks, Parquet, OTLP's protobuf and Inspect's archives."""

import io
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from typing import IO, Any

from calibration.errors import InputError
from calibration.io.delimited import Line
from calibration.io.files import MAX_PIECE_BYTES, Allowance, check_tree, load_json

_EXCELS_LAST_ROW = 1_048_576
# Few, since each may hold a long text that the file has only once.
_PARQUET_ROWS_AT_ONCE = 64
# An empty message of protobuf ends in a zero byte, and takes the memory of about this many values.
_VALUES_A_MESSAGE = 10


@contextmanager
def _read_as(kind: str, name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # the libraries let through whatever their own parsers raise
        raise InputError(f"{name}: this is not {kind}, or it is cut off, damaged or has a password.") from None


def _archive(content: bytes, allowance: Allowance) -> Any:
    # Inspect compresses with Zstandard, which Python's own zipfile reads from 3.14 on.
    if sys.version_info >= (3, 14):
        import zipfile
    else:
        from backports.zstd import zipfile

    archive = zipfile.ZipFile(io.BytesIO(content))
    allowance.spend(size=sum(part.file_size for part in archive.infolist()))
    return archive


def archive_tree(content: bytes, allowance: Allowance) -> dict[str, Any]:
    """An Inspect archive as the one JSON document that `inspect log convert` would make of it, less the events."""

    def part(name: str) -> dict[str, Any]:
        if archive.getinfo(name).file_size > MAX_PIECE_BYTES:
            raise InputError(f"{allowance.name}: {name} unpacks to over the limit of {MAX_PIECE_BYTES >> 20} MB.")
        allowance.spend_on_json(text := archive.read(name).decode())
        return {key: value for key, value in load_json(text, f"{allowance.name}/{name}").items() if key != "events"}

    with _read_as("an Inspect log", allowance.name), _archive(content, allowance) as archive:
        # A sample that was run again is in the archive twice, and the later counts.
        names = list(dict.fromkeys(archive.namelist()))
        header = part("header.json") if "header.json" in names else part("_journal/start.json") | {"status": "started"}
        return header | {"samples": [part(name) for name in names if re.fullmatch(r"samples/.+\.json", name)]}


def workbook_lines(content: bytes, allowance: Allowance) -> dict[str, list[Line]]:
    """Each visible sheet's rows that hold anything, as they would be saved as CSV. A formula is its last value."""
    from openpyxl import load_workbook

    with _read_as("an Excel workbook", allowance.name), warnings.catch_warnings(action="ignore"):
        _archive(content, Allowance(allowance.name, most_bytes=MAX_PIECE_BYTES)).close()
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return {each.title: list(_lines(each, allowance)) for each in book.worksheets if each.sheet_state == "visible"}


def _lines(sheet: Any, allowance: Allowance) -> Iterator[Line]:
    from openpyxl.utils.escape import unescape

    def text(value: Any) -> str:
        if isinstance(value, str):
            return unescape(value)  # Excel stores a carriage return as _x000D_
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return "" if value is None else str(_plain(value))

    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if number > _EXCELS_LAST_ROW:
            raise ValueError(number)
        cells = list(map(text, values))
        allowance.spend(size=sum(map(len, cells)), values=2 * len(cells))
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            check_tree(cells, f"{allowance.name}, sheet {sheet.title!r}, row {number}")
            yield number, cells


def _plain(value: Any) -> Any:
    """A typed cell as JSON would hold it."""
    if isinstance(value, dict):
        # Every row of a column of objects has all the keys that any has.
        return {key: _plain(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return str(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return float(value) if isinstance(value, Decimal) else value


def parquet_rows(opened: Callable[[], AbstractContextManager[IO[bytes]]], allowance: Allowance) -> Iterator[Any]:
    from pyarrow.parquet import ParquetFile

    with opened() as content, _read_as("a Parquet file", allowance.name), ParquetFile(content) as file:
        # Measured before any of it is kept.
        allowance.spend(values=file.metadata.num_rows * file.metadata.num_columns)
        for batch in () if allowance.is_unlimited else file.iter_batches(_PARQUET_ROWS_AT_ONCE):
            allowance.spend(size=batch.nbytes)
        for batch in file.iter_batches(_PARQUET_ROWS_AT_ONCE):
            for row in batch.to_pylist(maps_as_pydicts="strict"):
                yield {column: _plain(cell) for column, cell in row.items()}


def otlp_batches(content: bytes, name: str) -> Iterator[dict[str, Any]]:
    """One message, or the Collector's, which each follow their length in four bytes."""
    from google.protobuf.json_format import MessageToDict
    from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

    Allowance(name).spend(values=_VALUES_A_MESSAGE * content.count(0))
    stream = io.BytesIO(content)
    with _read_as("OTLP's protobuf for spans", name):
        while stream.tell() < len(content):
            # A bare message opens with a line feed, which as a length would be over 160 MB.
            length = len(content) if content.startswith(b"\n") else int.from_bytes(stream.read(4))
            if len(message := stream.read(length)) < length:
                raise ValueError(length)
            yield MessageToDict(TracesData.FromString(message))
