"""Trace files as tables for DuckDB: read in place, through Python, or converted from other tools' formats."""

import glob
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from calibration.errors import InputError
from calibration.importers.grid import OpenedSheet
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.tracing.assemble import Trace, feedback_word, is_feedback
from calibration.importers.tracing.reading import TraceReader
from calibration.importers.tracing.rows import origin_of
from calibration.importers.tracing.spans import object_in
from calibration.importers.tracing.texts import answer_of, texts_of
from calibration.importers.tracing.tools import TOOLS, is_from
from calibration.io.columns import snake_case
from calibration.io.delimited import Dialect
from calibration.io.files import MEGABYTE
from calibration.io.scratch import insert_json
from calibration.io.source import SUFFIXES, WORKBOOKS, Sheet, Source
from calibration.io.sql import literal
from calibration.study.rubric import NO_RUBRIC
from calibration.study.tables import Rows

_SAMPLED_ROWS = 1000
_DEEPEST_FIELD = 4

# The way to a field: its column, then the keys within it.
Field = tuple[str, ...]
_FAILED = "failed"


def trace_files(paths: Sequence[Path]) -> list[Source]:
    """Each file once. A folder stands for the files of traces in and below it."""
    found: dict[Path, Source] = {}
    for path in paths:
        if not path.is_dir() and not path.is_file():
            raise InputError(f"{path}: there is no such file.")
        below = [each for each in sorted(path.rglob("[!._]*")) if each.is_file()] if path.is_dir() else [path]
        files = {each.resolve(): replace(Source.of(each), is_streamed=True) for each in below}
        files = {each: file for each, file in files.items() if not path.is_dir() or _may_hold_traces(file)}
        if not files:
            raise InputError(f"{path}: the folder holds no .jsonl, .csv or .parquet file.")
        found |= files
    return list(found.values())


def _may_hold_traces(file: Source) -> bool:
    """Among logs, a .json file that no tracing tool wrote is more often a manifest, and a workbook someone's notes."""
    if file.suffix == ".json":
        return any(is_from(tool, OpenedSheet(file.sheets()[0], ImportOptions(), NO_RUBRIC)) for tool in TOOLS)
    return file.suffix in SUFFIXES and file.suffix not in (".txt", *WORKBOOKS)


def _pointer(keys: Sequence[str]) -> str:
    return literal("".join("/" + key.replace("~", "~0").replace("/", "~1") for key in keys))


def _fields_in(tree: Mapping[str, Any], above: Field = ()) -> Iterator[Field]:
    for key, inner in tree.items() if len(above) < _DEEPEST_FIELD else ():
        yield (*above, key)
        if isinstance(inner, dict) or (not above and isinstance(inner, str) and inner.startswith("{")):
            yield from _fields_in(object_in(inner), (*above, key))


class TraceTable:
    """`rows` is SQL for the rows, in order. `fields` are those seen in the first of them.

    Each row is a JSON object in the column `json`, unless `columns` gives the SQL for each one's text.
    """

    def __init__(
        self,
        name: str,
        rows: str,
        fields: Iterable[Field],
        where: Callable[[int], str],
        columns: Mapping[str, str] | None = None,
    ) -> None:
        self.name, self.rows, self.fields, self._columns = name, rows, list(dict.fromkeys(fields)), columns
        # The place of a row, counted from 0.
        self.where = where
        # Whether `1,250` is known to mean one and a quarter.
        self.decimal_comma = False
        # Whether the names that the user gave to fields have been dealt with already.
        self.has_usual_names = False

    def find(self, *names: str) -> Field | None:
        """The field with the first of these names, in any letter case. `a.b` is also `b` within `a`."""
        return next(filter(None, (self._by_name.get(snake_case(name)) for name in names)), None)

    @cached_property
    def _by_name(self) -> dict[str, Field]:
        return {snake_case(".".join(field)): field for field in reversed(self.fields)}

    def unseen(self, field: Field) -> Field | None:
        """The field, if a row further down could still have it."""
        column = self.find(field[0]) if len(field) > 1 else None
        return (*column, *field[1:]) if column else None if self._columns else field

    def texts(self, fields: Mapping[str, Field | None]) -> str:
        """A query for each row's number as `counted`, and for these fields as text, under their names."""
        outer = list(dict.fromkeys(field[0] for field in fields.values() if field))
        # All in one call, so that each line is parsed once.
        found = "NULL" if self._columns else f"json_extract_string(json, [{', '.join(_pointer([n]) for n in outer)}])"
        columns = self._columns or {name: f"found[{at}]" for at, name in enumerate(outer, start=1)}
        cells = ", ".join(f"{_text(columns, field)} AS {name}" for name, field in fields.items())
        numbered = f"SELECT *, row_number() OVER () - 1 AS counted, {found} AS found FROM {self.rows}"
        return f"SELECT counted, {cells} FROM ({numbered})"


def _text(columns: Mapping[str, str], field: Field | None) -> str:
    if not field or len(field) == 1:
        return columns[field[0]] if field else "NULL::VARCHAR"
    # Text that is no JSON is handed on, so that it is refused and not overlooked.
    column = columns[field[0]]
    return f"CASE WHEN json_valid({column}) THEN json_extract_string({column}, {_pointer(field[1:])}) ELSE {column} END"


def _of_sheet(sheet: Sheet, rows: str, columns: Mapping[str, str] | None = None) -> TraceTable:
    def where(row: int) -> str:
        return sheet.where(next(islice(sheet.records(checked=False), row, None), (row + 1, None))[0])

    first = islice(sheet.records(checked=False), _SAMPLED_ROWS)
    fields = [*((name,) for name in sheet.columns if name), *(field for _, row in first for field in _fields_in(row))]
    table = TraceTable(sheet.source.name, rows, fields, where, columns)
    table.decimal_comma = sheet.dialect is not None and sheet.dialect.separator == ";"
    return table


def read_in_place(sheet: Sheet, database: DuckDBPyConnection) -> TraceTable | None:
    """For a file that DuckDB can read itself, which is many times as quick. It may still stumble on an untidy row."""
    source, dialect = sheet.source, sheet.dialect
    if source.path is None:
        return None
    path = literal(glob.escape(str(source.path.resolve())))
    options = f"hive_partitioning = false, compression = '{'gzip' if source.zipped else 'uncompressed'}'"
    if source.is_json_lines:
        return _of_sheet(sheet, f"read_json_objects({path}, format = 'newline_delimited', {options})")
    if source.suffix == ".parquet":
        rows = f"read_parquet({path}, hive_partitioning = false)"
        described = database.execute(f"DESCRIBE FROM {rows}").fetchall()
        return _of_sheet(sheet, rows, {name: _parquet_text(name, kind) for name, kind, *_ in described})
    names = [name for name in sheet.columns if name]
    if not (dialect and sheet.header and dialect == Dialect(dialect.separator)) or len(set(names)) < len(names):
        return None
    columns = {name: f"c{at}" for at, name in enumerate(sheet.columns) if name}
    every = [f"c{at}" for at in range(len(sheet.columns))]
    # As `Sheet.records` leaves out empty rows, and the header where it comes again.
    again = " AND ".join(f"{c} = {literal(name)}" for c, name in zip(every, sheet.header[1], strict=True) if name)
    empty = " AND ".join(f"regexp_full_match(coalesce({column}, ''), '\\s*')" for column in every)
    types = ", ".join(f"{column}: 'VARCHAR'" for column in every)
    rows = f"""(FROM read_csv({path}, auto_detect = false, header = false, skip = {sheet.header[0]}, quote = '"',
        escape = '"', delim = {literal(dialect.separator)}, columns = {{{types}}}, max_line_size = {2 * MEGABYTE},
        {options}) WHERE NOT coalesce(({empty}) OR ({again or "false"}), false))"""
    return _of_sheet(sheet, rows, columns)


def _parquet_text(name: str, kind: str) -> str:
    column = '"' + name.replace('"', '""') + '"'
    is_nested = kind.startswith(("STRUCT", "MAP")) or kind.endswith("]")
    return f"to_json({column})::VARCHAR" if is_nested else f"{column}::VARCHAR"


def read_through_python(sheet: Sheet, database: DuckDBPyConnection, table: str) -> TraceTable:
    insert_json(database, table, (row for _, row in sheet.records(checked=False)))
    return _of_sheet(sheet, table)


def of_rows(rows: Iterable[Mapping[str, Any]], name: str, database: DuckDBPyConnection, table: str) -> TraceTable:
    """Rows under the usual names of their fields, each with the `place` that it came from."""
    fields: dict[Field, None] = {}

    def noted(row: Mapping[str, Any]) -> Mapping[str, Any]:
        fields.update(dict.fromkeys([*((key,) for key in row), *(("scores", key) for key in row["scores"])]))
        return row

    def where(row: int) -> str:
        return str(database.execute(f"SELECT json ->> 'place' FROM {table} WHERE rowid = {row}").fetchall()[0][0])

    insert_json(database, table, map(noted, rows))
    found = TraceTable(name, table, fields, where)
    found.has_usual_names = True
    return found


def _trace_row(trace: Trace, paths: Mapping[str, str]) -> dict[str, Any]:
    named_feedback = paths.get("feedback")
    thumb = trace.feedback(named_feedback)
    judged = (a for a in trace.annotations if not (a.by_person or a.reference or is_feedback(a, named_feedback)))
    declined = trace.fact("declined")
    return origin_of(trace) | {
        "place": trace.root.place,
        "id": trace.root.trace_id,
        "conversation_id": trace.fact("conversation_id"),
        "declined": True if trace.unanswered else declined,
        "latency_ms": trace.latency_ms,
        "cost": trace.cost,
        "feedback": feedback_word(thumb) if thumb else None,
        "scores": {each.name: _FAILED if each.failed else each.judges_score for each in judged},
    }


def span_rows(
    reading: TraceReader, paths: Mapping[str, str], warn: Callable[..., None], *, texts: bool
) -> Iterator[dict[str, Any]]:
    """A row for each trace. `paths` are the user's own, by role."""
    switched_off = {role for role, path in paths.items() if not path}
    from_prompt = False
    for trace in reading.traces():
        row = _trace_row(trace, paths) | trace.named
        try:
            cells, stood_in = texts_of(trace) if texts else ({"answer": answer_of(trace)}, False)
        except ValueError as error:
            raise InputError(f"{trace.root.place}: {error}") from None
        row, from_prompt = cells | row, from_prompt or stood_in
        if paths.get("feedback") and row["feedback"] is not None:
            reading.paths_found.add("feedback")
        row["scores"] = object_in(row["scores"])
        yield {"scores": {}} | {role: cell for role, cell in row.items() if role not in switched_off}
    warn(reading.summary)
    for note in reading.notes:
        warn(note.text, note.hint)
    if from_prompt:
        warn("Some traces have only their passages' ids, so the model's instructions are shown as the passage.")
    for role in sorted(paths.keys() - reading.paths_found):
        warn(f"No span has {paths[role]!r}.")


def imported_rows(parsed: ParsedFile | Rows) -> Iterator[dict[str, Any]]:
    """A row for each answer in an evaluation or labelling tool's file."""
    if isinstance(parsed, ParsedFile):
        if parsed.fault:
            raise parsed.fault
        for row in parsed.rows:
            extra = row.details.get("extra", {})
            if "timestamp" not in extra:
                raise InputError(f"{parsed.source}: these {parsed.kind} don't say when each answer was given.")
            yield {
                **{name: extra.get(name) for name in ("timestamp", "latency_ms", "cost", "feedback")},
                **{name: cell for name, cell in row.details.items() if name != "extra"},
                "place": f"{parsed.source}, {parsed.unit} {row.line}",
                "id": row.row_name,
                "version": row.version,
                "answer": row.answer,
                "scores": {each.judge.name: _FAILED if each.score is None else each.score for each in row.scores},
            }
