"""The records of a tracing tool's file, one at a time, whatever kind of file holds them."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, cast

from calibration.errors import InputError
from calibration.importers.grids import json_grid
from calibration.io import delimited
from calibration.io.excel import WORKBOOK_SUFFIXES, read_workbook
from calibration.io.files import MEGABYTE, decode_text, load_json
from calibration.io.parquet import parquet_rows

JSON_SUFFIXES, DELIMITED_SUFFIXES = (".jsonl", ".ndjson", ".json"), (".csv", ".tsv")
SUFFIXES = (*JSON_SUFFIXES, *DELIMITED_SUFFIXES, ".parquet", ".pb", ".gz")
# A line of JSON Lines, or a file that can only be read whole.
MAX_RECORD_BYTES = 256 * MEGABYTE

# One of these is among the first names of any file that a tracing tool wrote, once in lower case.
_MARKERS = re.compile(
    r"resource.?(spans|logs)|(span|trace).?id|total.?cost|html.?path|bookmarked|data.?type|annotator.?kind"
    r"|judgeproof_pull"
)
_OPENING_BYTES = 256 * 1024

# A record, after the words that say where it is in its file.
Placed = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class TraceFile:
    path: Path
    # What messages call it.
    name: str

    @property
    def suffix(self) -> str:
        return Path(self.path.name.casefold().removesuffix(".gz")).suffix

    @property
    def zipped(self) -> bool:
        return self.path.suffix.casefold() == ".gz"

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        """Its bytes, unpacked."""
        try:
            with gzip.open(self.path) if self.zipped else self.path.open("rb") as file:
                yield cast(IO[bytes], file)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError(f"{self.name}: the file is cut off, or was not packed with gzip.") from None

    @contextmanager
    def lines(self, *, errors: str = "replace") -> Iterator[Iterator[str]]:
        with self.opened() as file:
            text = io.TextIOWrapper(file, encoding="utf-8-sig", errors=errors, newline="")
            try:
                yield iter(lambda: text.readline(delimited.MAX_CELL_CHARACTERS), "")
            except UnicodeDecodeError:
                raise InputError(f"{self.name}: the text is not UTF-8. Save it as UTF-8.") from None

    def opening(self) -> str:
        """The first line that holds anything."""
        with self.lines() as lines:
            first = next((line for line in lines if line.strip()), "")
        if "\x00" in first:
            raise InputError(f"{self.name}: the text is not UTF-8. Save it as UTF-8.")
        return first.strip()


def first_record(file: TraceFile) -> dict[str, Any]:
    """Empty where a quick look shows that no tracing tool wrote the file, which is then spared being parsed."""
    if file.suffix in (*JSON_SUFFIXES, *DELIMITED_SUFFIXES):
        with file.opened() as content:
            opening = content.read(_OPENING_BYTES).decode("utf-8-sig", errors="replace").lstrip()
        if not _MARKERS.search(opening.lower()):
            return {}
        if file.suffix in JSON_SUFFIXES and opening.startswith("["):
            with suppress(ValueError, RecursionError):
                first = json.JSONDecoder().raw_decode(opening[1:].lstrip())[0]
                return first if isinstance(first, dict) else {}
    elif file.suffix not in (".parquet", ".pb", *WORKBOOK_SUFFIXES):
        return {}
    return next((record for _, record in records_in(file)), {})


def records_in(file: TraceFile) -> Iterator[Placed]:
    if file.suffix in JSON_SUFFIXES:
        return _json_records(file)
    if file.suffix in DELIMITED_SUFFIXES:
        return _delimited_records(file)
    if file.suffix in WORKBOOK_SUFFIXES:
        return _workbook_records(file)
    if file.suffix == ".parquet":
        return ((f"row {number}", row) for number, row in enumerate(parquet_rows(file.path, file.name), start=1))
    if file.suffix == ".pb":
        return _protobuf_records(file)
    raise InputError(f"{file.name}: spans are read from {', '.join(SUFFIXES[:-1])}; text may be packed as .gz.")


def _within_limit(content: bytes, file: TraceFile) -> bytes:
    if len(content) > MAX_RECORD_BYTES:
        raise InputError(
            f"{file.name}: over {MAX_RECORD_BYTES // MEGABYTE} MB would have to be read in one piece, which is the "
            "limit. Save it as JSON Lines, with a span or a batch on each line."
        )
    return content


def _whole(file: TraceFile) -> bytes:
    with file.opened() as content:
        return _within_limit(content.read(MAX_RECORD_BYTES + 1), file)


def _json_records(file: TraceFile) -> Iterator[Placed]:
    name = Path(file.name)
    with file.opened() as content:
        lines = iter(lambda: _within_limit(content.readline(MAX_RECORD_BYTES + 1), file), b"")
        filled = ((number, line) for number, line in enumerate(lines, start=1) if line.strip(b" \t\r\n\xef\xbb\xbf"))
        first = list(islice(filled, 2))
        # The Collector writes JSON Lines under any name.
        if len(first) == 2 and _is_json(first[0][1]):
            for number, line in chain(first, filled):
                yield from _unwrapped(load_json(decode_text(line, name, number), name, number), f"line {number}", file)
            return
    if first:
        yield from _unwrapped(load_json(decode_text(_whole(file), name), name), "", file)


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _unwrapped(tree: Any, place: str, file: TraceFile) -> Iterator[Placed]:
    """A record alone, or those of a list, of a page of an API's reply, or of a table as pandas writes one."""
    if isinstance(tree, dict) and _is_table_by_columns(tree):
        tree = [row for _, row in json_grid(Path(file.name), tree).rows]
    elif isinstance(tree, dict) and isinstance(tree.get("data"), list):
        tree = tree["data"]
    if isinstance(tree, dict):
        yield place or "line 1", tree
        return
    for number, record in enumerate(tree if isinstance(tree, list) else [tree], start=1):
        where = f"{place}, record {number}".removeprefix(", ")
        if not isinstance(record, dict):
            raise InputError(f"{file.name}, {where}: each record must be one JSON object.")
        yield where, record


def _is_table_by_columns(tree: dict[str, Any]) -> bool:
    return "columns" in tree or any(isinstance(tree.get(name), dict) for name in ("name", "id", "trace_id"))


def _header_fit(names: Sequence[str]) -> int:
    if not any(_MARKERS.search(name.lower()) for name in names if len(name) < 200):
        return 0
    return len(names)


def _named(header: delimited.Line, lines: Iterable[delimited.Line], file: TraceFile, unit: str) -> Iterator[Placed]:
    # Phoenix's table has its index as a column too.
    given = [name.strip() for name in header[1]]
    names = [f"{name} again" if name and name in given[:at] else name for at, name in enumerate(given)]
    names = [name or f"column {at}" for at, name in enumerate(names, start=1)]
    rows = ((line, cells) for line, cells in lines if line > header[0] and cells != header[1])
    for line, row in delimited.named_cells(Path(file.name), (header[0], names), rows, unit):
        yield f"{unit} {line}", {name: cell for name, cell in row.items() if not name.endswith(" again")}


def _delimited_records(file: TraceFile) -> Iterator[Placed]:
    @contextmanager
    def rows(separator: str, *, strict: bool) -> Iterator[Iterator[delimited.Line]]:
        with file.lines(errors="strict") as lines:
            found = delimited.records(lines, separator, file.name, strict=strict)
            yield ((line, cells) for line, cells in found if any(map(str.strip, cells)))

    headers = {}
    for separator in delimited.SEPARATORS:
        with rows(separator, strict=False) as found:
            # The first row that fits, since a row of spans holds such names too.
            opening = islice(found, delimited.MAX_TITLE_ROWS + 1)
            headers[separator] = next((row for row in opening if _header_fit(row[1]) > 1), None)
    fitting = {separator: header for separator, header in headers.items() if header}
    if not fitting:
        raise InputError(f"{file.name}: no row names the columns of a tracing tool's table.")
    separator = min(fitting, key=lambda each: (fitting[each][0], -len(fitting[each][1])))
    with rows(separator, strict=True) as found:
        yield from _named(fitting[separator], found, file, "line")


def _workbook_records(file: TraceFile) -> Iterator[Placed]:
    for sheet, lines in read_workbook(file.path).items():
        opening = lines[: delimited.MAX_TITLE_ROWS + 1]
        if header := next((row for row in opening if _header_fit(row[1]) > 1), None):
            yield from _named(header, lines, file, f"sheet {sheet!r}, row")


def _protobuf_records(file: TraceFile) -> Iterator[Placed]:
    from google.protobuf.json_format import MessageToDict
    from google.protobuf.message import DecodeError
    from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

    try:
        message = TracesData.FromString(_whole(file))
    except DecodeError:
        raise InputError(f"{file.name}: this is not OTLP's protobuf for spans, or it is cut off.") from None
    yield "batch 1", MessageToDict(message)
