"""A file, an upload or a table in memory, as the records that it holds. Everything that reads one starts here."""

import gzip
import io
import json
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import IO, Any, cast

from pydantic_core import core_schema

from calibration.errors import InputError
from calibration.io import packed
from calibration.io.columns import ROLES, column_name, snake_case
from calibration.io.delimited import Dialect, Line, find_dialect, find_header
from calibration.io.files import (
    MAX_FILE_BYTES,
    MAX_PIECE_BYTES,
    MEGABYTE,
    UNSTORABLE,
    Allowance,
    check_tree,
    decode_text,
    load_json,
    not_utf8,
)
from calibration.wording import listed

DELIMITED, JSON, WORKBOOKS = (".csv", ".tsv", ".txt"), (".json", ".jsonl", ".ndjson"), (".xlsx", ".xlsm")
SUFFIXES = (*DELIMITED, *JSON, *WORKBOOKS, ".parquet", ".pb", ".eval", ".gz")
MAX_COLUMNS = 1000

# A row by its columns' names, after the number of its line.
Record = tuple[int, dict[str, Any]]


@dataclass(frozen=True)
class Sheet:
    """One table of a source. Without a `header`, each of its `lines` is an object that names its own fields."""

    source: "Source"
    unit: str
    lines: Callable[[], Iterable[tuple[int, Any]]]
    header: Line | None = None
    # Whether the header has a name that is known.
    is_known: bool = True
    title: str = ""
    dialect: Dialect | None = None

    def where(self, line: int) -> str:
        return f"{self.source}, {self.unit} {line}"

    @property
    def columns(self) -> list[str]:
        """The header's names, with an empty one for a column that has none."""
        return [name.strip() for name in self.header[1]] if self.header else []

    def records(self, *, checked: bool = True) -> Iterator[Record]:
        """Unless `checked`, a record may be too deep, or hold text that can't be stored."""
        if self.header:
            yield from self._named(self.header)
            return
        for line, record in self.lines():
            if not isinstance(record, dict):
                raise InputError(f"{self.where(line)}: each {self.unit} must be one JSON object.")
            if checked:
                check_tree(record, self.where(line))
            yield line, record

    def _named(self, header: Line) -> Iterator[Record]:
        names = self.columns
        firsts: dict[str, int] = {}
        repeats = [
            (first, at) for at, n in enumerate(names) if n and (first := firsts.setdefault(column_name(n), at)) < at
        ]
        # A spreadsheet pads the header too, so cells under its empty end have no column either.
        width = max((at + 1 for at, name in enumerate(names) if name), default=0)
        for line, cells in self.lines():
            # In a workbook no separator can have shifted them: they are notes or sums beside the table.
            if self.dialect and len(cells) > width and any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{self.where(line)}: there are more cells than the header's {width}. "
                    "Name every column, and put quotation marks around a value that holds the separator."
                )
            # pandas may write a column again as the index.
            for first, again in repeats:
                if cells[first : first + 1] != cells[again : again + 1]:
                    raise InputError(f"{self.where(header[0])}: two columns are called `{column_name(names[again])}`.")
            if cells != header[1]:  # files that were joined end to end repeat their header
                yield line, {name: cell for name, cell in zip(names, cells, strict=False) if name}


@dataclass(frozen=True, eq=False)
class Source:
    # What messages call it.
    name: str
    content: Path | bytes | list[dict[str, Any]]
    # It tells what kind of file it is, and may name a version or a reviewer.
    file_name: str
    # Whether its records are dealt with one by one, so that there may be any number of them.
    is_streamed: bool = False

    @classmethod
    def of(cls, given: "Path | Source") -> "Source":
        return given if isinstance(given, Source) else cls(str(given), given, given.name)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.is_instance_schema(cls)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path | None:
        return self.content if isinstance(self.content, Path) else None

    @property
    def folder(self) -> Path | None:
        return self.path if self.path and self.path.is_dir() else None

    @property
    def zipped(self) -> bool:
        return self.file_name.casefold().endswith(".gz")

    @property
    def suffix(self) -> str:
        return PurePath(self.file_name.casefold().removesuffix(".gz")).suffix

    @property
    def stem(self) -> str:
        return PurePath(self.file_name[:-3] if self.zipped else self.file_name).stem.strip()

    def allowance(self) -> Allowance:
        return Allowance(self.name, is_unlimited=self.is_streamed)

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        if isinstance(self.content, list) or (self.path and not self.path.is_file()):
            raise InputError(f"{self}: there is no such file.")
        self.allowance().spend(size=self.path.stat().st_size if self.path else 0)
        try:
            with io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb") as file:
                yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if self.zipped else file
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError(f"{self}: the file is cut off, or was not packed with gzip.") from None

    def whole(self, most: int = MAX_PIECE_BYTES) -> bytes:
        with self.opened() as file:
            content = b"".join(islice(iter(partial(file.read, MEGABYTE), b""), most // MEGABYTE + 1))
        if len(content) > most:
            raise self._too_long(most)
        return content

    def _too_long(self, most: int) -> InputError:
        return InputError(
            f"{self}: over {most // MEGABYTE:,} MB would have to be read in one piece, which is the limit. Save it as "
            "JSON Lines, with a row or a batch on each line."
        )

    def text_lines(self) -> Iterator[str]:
        allowance = self.allowance()
        with self.opened() as file:
            text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape", newline="")
            for number, line in enumerate(iter(partial(text.readline, MAX_PIECE_BYTES + 1), ""), start=1):
                if len(line) > MAX_PIECE_BYTES:
                    raise self._too_long(MAX_PIECE_BYTES)
                if "\x00" in line or (not line.isascii() and UNSTORABLE.search(line)):
                    raise not_utf8(self, number)
                allowance.spend(size=len(line), values=1)
                yield line

    @cached_property
    def _opening(self) -> list[str]:
        """The first megabyte or so, in whole lines."""
        lines, size = [], 0
        for line in self.text_lines():
            lines.append(line)
            if (size := size + len(line)) > MEGABYTE and len(lines) > 1:
                break
        return lines

    @cached_property
    def _json_start(self) -> str:
        with self.opened() as file:
            return file.read(MEGABYTE).decode("utf-8-sig", errors="replace").lstrip()

    @cached_property
    def is_json_lines(self) -> bool:
        """By its content, since tools write either kind of JSON under either name."""
        if self.suffix not in JSON:
            return False
        with self.opened() as file:
            lines = islice(iter(partial(file.readline, MAX_PIECE_BYTES), b""), 1000)
            filled = filter(None, (line.removeprefix(BOM_UTF8).strip() for line in lines))
            first, second = next(filled, b""), next(filled, b"")
        if not second:
            return not first or (self.suffix != ".json" and first.startswith(b"{"))
        return first[:1] + first[-1:] in (b"{}", b"[]") or (len(first) > 1 and first[:1] == second[:1] == b"{")

    @property
    def is_json_list(self) -> bool:
        return self.suffix in JSON and self._json_start.startswith("[")

    @cached_property
    def document(self) -> Any:
        """The one JSON value that it holds, as yet unchecked. None for a file of another kind."""
        if self.suffix == ".eval":
            return packed.archive_tree(self.whole(MAX_FILE_BYTES), self.allowance())
        if self.suffix not in JSON or self.is_json_lines:
            return None
        text = decode_text(self.whole(MAX_PIECE_BYTES if self.zipped else MAX_FILE_BYTES), self)
        Allowance(self.name).spend_on_json(text)
        return load_json(text, self)

    def first_record(self, sheet: Sheet) -> dict[str, Any]:
        """Empty where there is none to be read. A long list is spared being parsed."""
        with suppress(ValueError, RecursionError):
            if self.is_json_list:
                first = json.JSONDecoder().raw_decode(self._json_start[1:].lstrip())[0]
                return first if isinstance(first, dict) else {}
        with suppress(InputError):
            return next(sheet.records(checked=False), (0, {}))[1]
        return {}

    @cached_property
    def _workbook(self) -> dict[str, list[Line]]:
        return packed.workbook_lines(self.whole(), self.allowance())

    def sheets(self, names: Collection[str] = ()) -> list[Sheet]:
        """Its tables. `names` are those that a header may have besides the usual ones."""
        known = {*chain.from_iterable(ROLES.values()), *map(snake_case, names)}
        if isinstance(self.content, list):
            return [Sheet(self, "row", partial(enumerate, self.content, 1))]
        if self.suffix in DELIMITED:
            dialect, is_known, header = find_dialect(self._opening, known, self)
            rows = partial(self._delimited_lines, dialect, header[0])
            return [Sheet(self, "line", rows, header, is_known, dialect=dialect)]
        if self.suffix in WORKBOOKS:
            return [self._sheet(title, lines, known) for title, lines in self._workbook.items() if lines]
        if self.is_json_lines:
            return [Sheet(self, "line", self._json_lines)]
        if self.suffix in (*JSON, ".eval"):
            return [Sheet(self, "row", lambda: enumerate(self._rows_of_document(), start=1))]
        if self.suffix == ".parquet":
            return [Sheet(self, "row", lambda: enumerate(packed.parquet_rows(self.opened, self.allowance()), start=1))]
        if self.suffix == ".pb":
            return [Sheet(self, "batch", lambda: enumerate(packed.otlp_batches(self.whole(), self.name), start=1))]
        raise InputError(
            f"{self}: this kind of file holds no results that judgeproof can read. It reads {listed(SUFFIXES, 20)}."
        )

    def _sheet(self, title: str, lines: Sequence[Line], known: Collection[str]) -> Sheet:
        fit, header = find_header(lines, known)
        below = [line for line in lines if line[0] > header[0]]
        return Sheet(self, f"sheet {title!r}, row", below.copy, header, fit[0] > 0, title)

    def _delimited_lines(self, dialect: Dialect, header_line: int) -> Iterator[Line]:
        return (line for line in dialect.lines(self.text_lines(), self) if line[0] > header_line)

    def _json_lines(self) -> Iterator[tuple[int, Any]]:
        allowance = self.allowance()
        for number, line in enumerate(self.text_lines(), start=1):
            if not line.isspace():
                allowance.spend_on_json(line)
                yield number, load_json(line.rstrip("\r\n"), self, number)

    def _rows_of_document(self) -> list[Any]:
        """A list of rows, alone or under one key, or any of the ways in which pandas writes columns."""
        tree = self.document
        if isinstance(tree, list):
            return tree
        if not isinstance(tree, dict):
            raise InputError(f"{self}: the JSON holds no table. Write a list with one object for each row.")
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
