"""A file of traces as DuckDB is to read it: its rows, and each field of a row as text."""

import csv
import glob
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from calibration.errors import InputError
from calibration.importers.tracing import recognise
from calibration.importers.tracing.records import DELIMITED_SUFFIXES, JSON_SUFFIXES, TraceFile
from calibration.io.columns import snake_case
from calibration.io.delimited import MAX_TITLE_ROWS, SEPARATORS, records
from calibration.io.files import MEGABYTE
from calibration.io.sql import literal
from calibration.wording import listed

_PLAIN_SUFFIXES = (*JSON_SUFFIXES, *DELIMITED_SUFFIXES, ".parquet")
SUFFIXES = (*_PLAIN_SUFFIXES, ".pb", ".eval", ".gz")
_SAMPLED_ROWS = 1000
_DEEPEST_FIELD = 4

# The way to a field: its column, then the keys within it.
Field = tuple[str, ...]


def trace_files(paths: Sequence[Path]) -> list[TraceFile]:
    """Each file once. A folder stands for the files of traces in and below it."""
    found: dict[Path, TraceFile] = {}
    for path in paths:
        if not path.is_dir() and not path.is_file():
            raise InputError(f"{path}: there is no such file.")
        files = [TraceFile(path, str(path))]
        if path.is_dir():
            below = (each for each in sorted(path.rglob("[!._]*")) if each.is_file())
            files = [TraceFile(each, str(each)) for each in below]
            # A plain .json file in a folder of logs is more often a manifest than traces.
            files = [file for file in files if file.suffix in SUFFIXES]
            files = [file for file in files if file.suffix != ".json" or recognise(file.path)]
        if not files:
            raise InputError(f"{path}: the folder holds no .jsonl, .csv or .parquet file.")
        found |= {file.path.resolve(): file for file in files}
    return list(found.values())


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _pointer(keys: Sequence[str]) -> str:
    return literal("".join("/" + key.replace("~", "~0").replace("/", "~1") for key in keys))


def _fields_in(tree: Any, above: Field = ()) -> Iterator[Field]:
    if not isinstance(tree, dict) or len(above) >= _DEEPEST_FIELD:
        return
    for key, inner in tree.items():
        yield (*above, key)
        yield from _fields_in(inner, (*above, key))


def _parsed(text: str | None) -> Any:
    try:
        return json.loads(text or "")
    except (ValueError, RecursionError):
        return None


class Source:
    """`rows` is SQL for the file's rows, in order. `fields` are those seen in its first rows."""

    rows: str
    fields: list[Field]
    # SQL for a row's number from 0, and for whether it has nothing in it.
    _number, _blank = "row_number() OVER () - 1", "false"
    # Whether `1,250` is known to mean one and a quarter.
    decimal_comma = False
    # Whether the names that the user gave to fields have been dealt with already.
    has_usual_names = False

    def __init__(self, file: TraceFile) -> None:
        self.file = file
        self._path = literal(glob.escape(str(file.path.resolve())))
        self._options = f"hive_partitioning = false, compression = '{'gzip' if file.zipped else 'uncompressed'}'"

    def find_fields(self, database: DuckDBPyConnection) -> None:
        """Fill `fields` from the first rows."""
        raise NotImplementedError

    def find(self, *names: str) -> Field | None:
        """The field with the first of these names, in any letter case. `a.b` is also `b` within `a`."""
        return next(filter(None, (self._by_name.get(snake_case(name)) for name in names)), None)

    @cached_property
    def _by_name(self) -> dict[str, Field]:
        return {snake_case(".".join(field)): field for field in reversed(self.fields)}

    def unseen(self, field: Field) -> Field | None:
        """The field, if a row further down could still have it."""
        column = self.find(field[0]) if len(field) > 1 else None
        return (*column, *field[1:]) if column else None

    def texts(self, fields: Mapping[str, Field | None]) -> str:
        """A query for each row's number as `counted`, for `blank`, and for these fields as text, under their names."""
        cells = (f"{self._text(field) if field else 'NULL::VARCHAR'} AS {name}" for name, field in fields.items())
        return f"SELECT {self._row_facts}, {', '.join(cells)} FROM {self.rows}"

    @property
    def _row_facts(self) -> str:
        return f"{self._number} AS counted, {self._blank} AS blank"

    def _text(self, field: Field) -> str:
        raise NotImplementedError

    def read_from_copy(self, error: Exception, copy: Path) -> bool:
        """Whether a tidied copy of the file gets round DuckDB's error. If so, it is written, and `rows` reads it."""
        return False

    def where(self, row: int) -> str:
        """The place of a row, counted from 0."""
        return f"{self.file.name}, row {row + 1:,}"

    def unreadable(self, error: Exception) -> InputError:
        cause = (
            str(error).splitlines()[0].partition("Error: ")[2].replace(str(self.file.path.resolve()), self.file.name)
        )
        return InputError(f"{self.file.name}: the file can't be read ({cause.strip(' .')}).")


class JsonLines(Source):
    def __init__(self, file: TraceFile) -> None:
        super().__init__(file)
        self._one_list = file.opening().startswith("[")
        shape = "array" if self._one_list else "newline_delimited"
        self.rows = f"read_json_objects({self._path}, format = '{shape}', {self._options})"

    def find_fields(self, database: DuckDBPyConnection) -> None:
        rows = database.execute(f"SELECT json FROM {self.rows} LIMIT {_SAMPLED_ROWS}").fetchall()
        self.fields = list(dict.fromkeys(field for (text,) in rows for field in _fields_in(_parsed(text))))

    def unseen(self, field: Field) -> Field:
        return super().unseen(field) or field

    def texts(self, fields: Mapping[str, Field | None]) -> str:
        # All in one call, so that each line is parsed once.
        present = {name: field for name, field in fields.items() if field}
        found = f"json_extract_string(json, [{', '.join(map(_pointer, present.values()))}])"
        cells = dict.fromkeys(fields, "NULL::VARCHAR") | {name: f"found[{at}]" for at, name in enumerate(present, 1)}
        columns = ", ".join(f"{cell} AS {name}" for name, cell in cells.items())
        return f"SELECT * EXCLUDE (found), {columns} FROM (SELECT {self._row_facts}, {found} AS found FROM {self.rows})"

    def where(self, row: int) -> str:
        if self._one_list:
            return super().where(row)
        with self.file.lines() as lines:
            filled = (number for number, line in enumerate(lines, 1) if line.strip())
            return f"{self.file.name}, line {next(islice(filled, row, None), row + 1)}"

    def unreadable(self, error: Exception) -> InputError:
        if "maximum_object_size" in str(error):
            return InputError(f"{self.file.name}: a trace is over the limit of 16 MB.")
        if self._one_list or "Malformed JSON" not in str(error):
            return super().unreadable(error)
        with self.file.lines() as lines:
            broken = (
                number
                for number, line in enumerate(lines, 1)
                if line.strip() and ("\N{REPLACEMENT CHARACTER}" in line or not isinstance(_parsed(line), dict))
            )
            if (number := next(broken, None)) is None:
                return super().unreadable(error)
        return InputError(f"{self.file.name}, line {number}: each line must be one whole JSON object, in UTF-8.")


class _Delimited(Source):
    def __init__(self, file: TraceFile, timestamp_names: Sequence[str]) -> None:
        super().__init__(file)
        self._separator, self._skipped, self._header = self._find_header({snake_case(name) for name in timestamp_names})
        self.decimal_comma = self._separator == ";"
        names = [snake_case(name) for name in self._header if snake_case(name)]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{file.name}: two columns are called `{repeated[0]}`.")
        self._columns = columns = [f"c{at}" for at in range(len(self._header))]
        self.rows = self._rows_of(self._path, self._options)
        # Files that were joined end to end repeat their header.
        again = " AND ".join(f"{c} = {literal(name)}" for c, name in zip(columns, self._header, strict=True) if name)
        empty = " AND ".join(f"({column} IS NULL OR regexp_full_match({column}, '\\s*'))" for column in columns)
        self._blank = f"coalesce(({empty}) OR ({again}), false)"
        self.fields = [(name,) for name in self._header if name.strip()]

    def _rows_of(self, path: str, options: str) -> str:
        types = ", ".join(f"{column}: 'VARCHAR'" for column in self._columns)
        return (
            f"read_csv({path}, auto_detect = false, header = false, skip = {self._skipped}, "
            f"delim = {literal(self._separator)}, quote = '\"', escape = '\"', "
            f"columns = {{{types}}}, max_line_size = {2 * MEGABYTE}, {options})"
        )

    def read_from_copy(self, error: Exception, copy: Path) -> bool:
        if "state machine" not in str(error):
            return False
        # DuckDB wants one kind of line ending.
        with copy.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter=self._separator)
            for line, cells in self._records(self._separator, strict=True):
                if "\N{REPLACEMENT CHARACTER}" in "".join(cells):
                    raise InputError(f"{self.file.name}, line {line}: the text is not UTF-8. Save it as UTF-8.")
                writer.writerow(cells)
        self.rows = self._rows_of(literal(glob.escape(str(copy))), "hive_partitioning = false")
        return True

    def _records(self, separator: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
        """Each row with the line that it starts on."""
        with self.file.lines() as lines:
            yield from records(lines, separator, self.file.name, strict=strict)

    def _find_header(self, wanted: set[str]) -> tuple[str, int, list[str]]:
        """The first row that names the timestamp; else the widest, whose names a message can then list."""
        candidates = [
            (not wanted.isdisjoint(map(snake_case, cells)), len(cells), -row, separator, cells)
            for separator in SEPARATORS
            for row, (_, cells) in enumerate(islice(self._records(separator), MAX_TITLE_ROWS + 1), 1)
        ]
        _, _, row, separator, cells = max(candidates, key=lambda each: each[:3])
        return separator, -row, cells

    def find_fields(self, database: DuckDBPyConnection) -> None:
        rows = database.execute(f"SELECT * FROM {self.rows} LIMIT {_SAMPLED_ROWS}").fetchall()
        cells = ((name, cell) for row in rows for name, cell in zip(self._header, row, strict=True) if cell)
        inner = (field for name, cell in cells if cell[0] == "{" for field in _fields_in(_parsed(cell), (name,)))
        self.fields += dict.fromkeys(inner)

    def _text(self, field: Field) -> str:
        column = f"c{self._header.index(field[0])}"
        return _within_text(column, field[1:]) if field[1:] else column

    def where(self, row: int) -> str:
        filled = (line for line, cells in islice(self._records(self._separator), self._skipped, None) if cells)
        return f"{self.file.name}, line {next(islice(filled, row, None), row + 1)}"

    def unreadable(self, error: Exception) -> InputError:
        for line, cells in islice(self._records(self._separator, strict=True), self._skipped, None):
            if any(cells[len(self._header) :]):
                return InputError(
                    f"{self.file.name}, line {line}: there are more cells than the header's {len(self._header)}. "
                    "Put quotation marks around a value that holds the separator."
                )
            if 0 < len(cells) < len(self._header):
                return InputError(
                    f"{self.file.name}, line {line}: there are fewer cells than the header's {len(self._header)}, "
                    "so the row may be cut off. Complete it, or take it out."
                )
            if "\N{REPLACEMENT CHARACTER}" in "".join(cells):
                return InputError(f"{self.file.name}, line {line}: the text is not UTF-8. Save it as UTF-8.")
        if "Maximum line size" in str(error):
            return InputError(f"{self.file.name}: a row is over the limit of 2 MB.")
        return super().unreadable(error)


def _within_text(column: str, keys: Sequence[str]) -> str:
    """A key of the JSON in a text. Text that is no JSON is handed on, so that it is refused and not overlooked."""
    return f"CASE WHEN json_valid({column}) THEN json_extract_string({column}, {_pointer(keys)}) ELSE {column} END"


class _Parquet(Source):
    _number = "file_row_number"

    def __init__(self, file: TraceFile) -> None:
        super().__init__(file)
        self.rows = f"read_parquet({self._path}, hive_partitioning = false)"
        self._types: dict[str, str] = {}

    def _nested(self, column: str) -> bool:
        return bool(re.search(r"^(STRUCT|MAP)|\]$", self._types[column]))

    def find_fields(self, database: DuckDBPyConnection) -> None:
        self._types = {row[0]: row[1] for row in database.execute(f"DESCRIBE FROM {self.rows}").fetchall()}
        self.fields = [(name,) for name in self._types]
        texts = {name: self._text((name,)) for name in self._types}
        objects = ", ".join(f"CASE WHEN starts_with({text}, '{{') THEN {text} END" for text in texts.values())
        rows = database.execute(f"SELECT {objects} FROM {self.rows} LIMIT {_SAMPLED_ROWS}").fetchall()
        cells = ((name, cell) for row in rows for name, cell in zip(texts, row, strict=True) if cell)
        self.fields += dict.fromkeys(field for name, cell in cells for field in _fields_in(_parsed(cell), (name,)))

    def _text(self, field: Field) -> str:
        column = _quoted(field[0])
        text = f"to_json({column})::VARCHAR" if self._nested(field[0]) else f"{column}::VARCHAR"
        return _within_text(text, field[1:]) if field[1:] else text


def source_of(file: TraceFile, timestamp_names: Sequence[str]) -> Source | None:
    """None for an empty file, as a log is just after it was rotated."""
    if file.suffix not in _PLAIN_SUFFIXES:
        raise InputError(f"{file.name}: traces are read from {listed(_PLAIN_SUFFIXES)}; text may be packed as .gz.")
    if file.suffix == ".parquet":
        return _Parquet(file)
    if not file.opening():
        return None
    return JsonLines(file) if file.suffix in JSON_SUFFIXES else _Delimited(file, timestamp_names)
