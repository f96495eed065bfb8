"""Traces, checked and boiled down to a few numbers each, in a DuckDB file that lasts as long as the reading."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import duckdb

from calibration.errors import InputError, Problem
from calibration.gate_kernel import texts as signs
from calibration.importers.formats import FORMATS, format_of, open_sheets
from calibration.importers.grid import fields_at
from calibration.importers.options import ImportOptions
from calibration.importers.tracing.reading import TraceReader
from calibration.importers.tracing.rows import ENVIRONMENT, SPAN_ID, TRACE_TOOL
from calibration.io import dates
from calibration.io.columns import ROLES, snake_case
from calibration.io.scratch import scratch_database
from calibration.io.source import Sheet, Source
from calibration.io.sql import CELL_MACROS, DATE_MACROS, literal
from calibration.monitoring.requests import Layout
from calibration.monitoring.trace_tables import (
    Field,
    TraceTable,
    imported_rows,
    of_rows,
    read_in_place,
    read_through_python,
    span_rows,
)
from calibration.study.judge_name import JudgeName
from calibration.study.rubric import NO_RUBRIC
from calibration.wording import counted, excerpt, listed

# Each field with the names that are taken for it, the likeliest first.
MEASURED = {
    "timestamp": ("timestamp", "time_stamp", "created_at", "start_time", "datetime", "date_time", "ts", "date", "time"),
    "id": ("id", "trace_id", "request_id"),
    "conversation_id": ("conversation_id", "session_id", "thread_id"),
    "declined": ("declined",),
    "latency_ms": ("latency_ms", "duration_ms"),
    "cost": ("cost", "cost_usd", "total_cost"),
    "feedback": ("feedback", "user_feedback"),
    "scores": ("scores",),
}
_TEXTS = (
    "question", "answer", "contexts", "context_ids", "history", "turns", "steps", "reference", "tags", "model",
    "version",
)  # fmt: skip
FIELDS = (
    MEASURED
    | {role: (role, *ROLES[role]) for role in _TEXTS}
    | {name: (name,) for name in (SPAN_ID, TRACE_TOOL, ENVIRONMENT)}
)

# A position is the number of a file times this, plus the number of a row in it.
_ROWS_A_FILE = 2**40
_MOST_THREADS = 4
_MOST_SPELLINGS = 100_000
_NUMBER = "a number from 0 up without a thousands separator, such as 1250 or 1.25"
_ENDS = " OR ".join(f"suffix(text, {literal(end)})" for end in signs.UNFINISHED)

# The gate's signs of an answer that says nothing, as macros over its text.
_TEXT_MACROS = rf"""
CREATE MACRO says_so(text) AS regexp_matches(text, {literal(signs.SAYS_SO.pattern)}) AND NOT regexp_matches(
    regexp_replace(text, {literal(signs.APOLOGY.pattern)}, '', 'g'), {literal(signs.GOES_ON_TO_GUESS.pattern)});
CREATE MACRO says_it_does_not_know(text) AS CASE WHEN length(text) > {signs.LONGEST_REFUSAL} THEN false
    WHEN text IS NOT NULL THEN says_so(replace(lower(text), '’', chr(39))) END;
CREATE MACRO ends_open(text) AS regexp_matches(right(text, 1), '[\pL\pN\pM]') OR {_ENDS};
CREATE MACRO is_cut_off(text) AS ends_open(rtrim(right(text, 20), ' ' || chr(9) || chr(10) || chr(13)));
CREATE MACRO wording(text) AS hash(
    regexp_replace(left(coalesce(text, ''), {signs.LONGEST_REFUSAL}), '\w*\d\w*', '', 'g'));
"""


def field_paths(layout: Layout) -> dict[str, str]:
    """The layout's `columns`, by the fields' own names."""
    paths = {snake_case(name): column for name, column in layout.columns.items()}
    if unknown := sorted(paths.keys() - FIELDS.keys()):
        raise InputError(f"Traces have no field {unknown[0]!r}. The fields are: {listed(FIELDS, len(FIELDS))}.")
    return paths


def _names_for(layout: Layout, role: str) -> Sequence[str]:
    paths = field_paths(layout)
    return (paths[role],) if role in paths else FIELDS[role]


class Traces:
    """The view `traces` has a row for each: `position`, `moment`, `conversation`, `declined`, `down`, `latency`,
    `cost`, `cut_off`, digests of its `wording` and of what was `asked`, and a column for each of `judges`,
    in which NaN is a judge that broke. What is unknown is NULL.
    """

    def __init__(self, database: duckdb.DuckDBPyConnection, layout: Layout, judges: Sequence[str]) -> None:
        self._database, self._layout = database, layout
        self.zone = layout.zone
        self.warnings: list[Problem] = []
        self._score_columns = {judge: f"score_{at}" for at, judge in enumerate(dict.fromkeys(judges))}
        self._sources: list[TraceTable] = []
        # The columns in which any trace has a value.
        self.known: set[str] = set()

    def warn(self, text: str, hint: str = "") -> None:
        self.warnings.append(Problem(text, hint))

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        return self._database.execute(sql).fetchall()

    def arrays(self, sql: str) -> list[Any]:
        return list(self._database.execute(sql).fetchnumpy().values())

    def score_column(self, judge: str) -> str | None:
        """The column of a judge's scores. None where no trace has one."""
        return column if (column := self._score_columns.get(judge)) in self.known else None

    def extremes(self, judge: str) -> tuple[float, float] | None:
        """A judge's lowest and highest score. None where it gave none."""
        if (column := self.score_column(judge)) is None:
            return None
        lowest, highest = self.query(f"SELECT min({column}), max({column}) FROM traces WHERE NOT isnan({column})")[0]
        return None if lowest is None else (lowest, highest)

    @property
    def judges_seen(self) -> list[str]:
        found = ((source, self._field(source, "scores")) for source in self._sources)
        return sorted({each[-1] for source, scores in found for each in source.fields if each[:-1] == scores})

    def _names(self, source: TraceTable, role: str) -> Sequence[str]:
        return (role,) if source.has_usual_names else _names_for(self._layout, role)

    def _field(self, source: TraceTable, role: str) -> Field | None:
        names = self._names(source, role)
        return source.find(*names) or source.unseen(tuple(names[0].split(".")))

    def _score_field(self, source: TraceTable, judge: str) -> Field | None:
        """A judge's field: in `scores` or beside it, under its name, or that without the label or the tool."""
        scores, parts = self._names(source, "scores")[0], JudgeName.parse(judge)
        # A bare metric could be either of two tools' judges.
        rivals = {other for other in self._score_columns if JudgeName.parse(other).metric == parts.metric}
        names = (judge, parts.base, parts.metric) if len(rivals) == 1 else (judge,)
        found = source.find(*(each for name in names for each in (f"{scores}.{name}", name)))
        return found or source.unseen((*scores.split("."), judge))

    def read(self, files: Sequence[Source], *, texts: bool) -> None:
        scores = "".join(f", {column} DOUBLE" for column in self._score_columns.values())
        self._database.execute(
            f"""{DATE_MACROS} {CELL_MACROS} {_TEXT_MACROS}
            CREATE TABLE staged (position BIGINT, fault VARCHAR, moment TIMESTAMPTZ, zoneless BOOL, spelling VARCHAR,
                seconds DOUBLE, key UBIGINT, conversation UBIGINT, declined BOOL, thumb TINYINT,
                latency DOUBLE, cost DOUBLE, says_no BOOL, cut_off BOOL, wording UBIGINT, asked UBIGINT {scores})"""
        )
        self._stage_all(files, texts=texts)
        for position, fault in self.query(
            "SELECT position, fault FROM staged WHERE fault IS NOT NULL ORDER BY position LIMIT 1"
        ):
            name, expected, cell = fault.split("\n", 2)
            cause = f"is {excerpt(cell, 60)!r}, which is not {expected}" if expected else "is missing"
            raise InputError(f"{self.where(position)}: `{name}` {cause}.")
        if not self.query("SELECT 1 FROM staged LIMIT 1"):
            names = listed((file.name for file in files), 3)
            raise InputError(" ".join([f"There is no trace in {names}.", *map(str, self.warnings)]))
        self._read_spellings()
        self._make_view()

    def _stage_all(self, files: Sequence[Source], *, texts: bool) -> None:
        """A table for each sheet, but one for all spans: a trace can be spread over several files."""
        layout, of_spans = self._layout, []
        options = ImportOptions(format=layout.format)
        for file in files:
            for opened in open_sheets(file, options, NO_RUBRIC, names=_names_for(layout, "timestamp"))[0]:
                format = format_of(opened, any_table=True)
                if format.read is None:
                    of_spans.append((opened.sheet, format.name))
                elif format is FORMATS[-1]:
                    self._stage_plain(opened.sheet)
                else:
                    self._stage(
                        of_rows(imported_rows(format.read(opened)), file.name, self._database, self._new_table())
                    )
        if of_spans:
            reading = TraceReader(of_spans, field_paths(layout), layout.environment, texts=texts)
            rows, names = (
                span_rows(reading, field_paths(layout), self.warn, texts=texts),
                listed((s.source for s, _ in of_spans), 3),
            )
            self._stage(of_rows(rows, names, self._database, self._new_table()))

    def _new_table(self) -> str:
        return f"rows_{len(self._sources)}"

    def _stage_plain(self, sheet: Sheet) -> None:
        with suppress(duckdb.InvalidInputException, duckdb.IOException, duckdb.ConversionException):
            if table := read_in_place(sheet, self._database):
                return self._stage(table)
        # This reads what is only untidy, and says what is wrong with the rest.
        return self._stage(read_through_python(sheet, self._database, self._new_table()))

    def _stage(self, source: TraceTable) -> None:
        if not source.fields:  # as a log is just after it was rotated
            return
        fields = {
            f"raw_{role}": self._field(source, role) for role in (*MEASURED, "question", "answer") if role != "scores"
        }
        fields |= {f"raw_{column}": self._score_field(source, judge) for judge, column in self._score_columns.items()}
        if fields["raw_timestamp"] not in source.fields:
            raise _no_timestamp(source.name, (each[0] for each in source.fields if len(each) == 1), self._layout)
        if source.find("date") == fields["raw_timestamp"] and (clock := source.find("time")):
            fields["raw_clock"] = clock
        comma = str(source.decimal_comma)
        values = {
            "declined": "flag_in(lower(trim(raw_declined)))",
            "thumb": "thumb_in(lower(trim(raw_feedback)))",
            "latency": f"number_in(raw_latency_ms, {comma})",
            "cost": f"number_in(raw_cost, {comma})",
        }
        checks = [
            ("declined", "raw_declined", "declined IS NOT NULL", "true or false"),
            ("feedback", "raw_feedback", "thumb IS NOT NULL", "up or down"),
            ("latency_ms", "raw_latency_ms", "latency BETWEEN 0 AND 1e15", _NUMBER),
            ("cost", "raw_cost", "cost BETWEEN 0 AND 1e15", _NUMBER),
        ]
        if source.decimal_comma:
            plain = r"NOT regexp_full_match(trim(raw_latency_ms), '[1-9]\d{0,2}\.\d{3}')"
            checks.append(
                ("latency_ms", "raw_latency_ms", plain, "clear in a file with semicolons: write 1250 or 1,25")
            )
        for judge, column in self._score_columns.items():
            values[column] = f"coalesce(number_in(raw_{column}, {comma}), word_score(lower(trim(raw_{column}))))"
            sound = f"NOT isinf({column}) OR lower(trim(raw_{column})) IN ('not_applicable', 'not applicable')"
            checks.append((" ".join(judge.split()), f"raw_{column}", sound, "a score"))
        faults = " ".join(
            f"WHEN {raw} IS NOT NULL AND NOT coalesce({sound}, false) AND NOT is_gap({raw}) "
            f"THEN concat_ws(chr(10), {literal(name)}, '{expected}', {raw}[:200])"
            for name, raw, sound, expected in checks
        )
        stamp = "concat_ws(' ', raw_timestamp, raw_clock)" if "raw_clock" in fields else "raw_timestamp"
        wanted = self._layout.environment if not source.has_usual_names else None
        fields["raw_environment"] = self._field(source, ENVIRONMENT) if wanted else None
        chosen = f"lower(trim(raw_environment)) = {literal(wanted.lower())}" if wanted else "true"
        self._database.execute(
            f"""INSERT INTO staged SELECT {len(self._sources) * _ROWS_A_FILE} + counted,
                CASE WHEN moment IS NULL AND is_gap(stamp) THEN 'timestamp' || chr(10) || chr(10) {faults} END,
                moment, moment IS NOT NULL AND lacks_zone(stamp),
                CASE WHEN moment IS NULL THEN whole_hour(stamp[:200]) END,
                CASE WHEN moment IS NULL THEN past_the_hour(stamp[:200]) END,
                CASE WHEN raw_id <> '' THEN hash(raw_id, stamp) END,
                CASE WHEN NOT is_gap(raw_conversation_id) THEN hash(raw_conversation_id) END,
                declined, thumb, nullif(latency, 'nan'), nullif(cost, 'nan'),
                CASE WHEN declined IS NULL THEN says_it_does_not_know(raw_answer) END, is_cut_off(raw_answer),
                wording(raw_answer), hash(coalesce(raw_question, counted::VARCHAR))
                {"".join(f", {column}" for column in self._score_columns.values())}
            FROM (SELECT *, trim({stamp}) AS stamp, plain_time(stamp) AS moment,
                {", ".join(f"{value} AS {name}" for name, value in values.items())}
                FROM ({source.texts(fields)}) WHERE {chosen})"""
        )
        self._sources.append(source)

    def where(self, position: int) -> str:
        at, row = divmod(position, _ROWS_A_FILE)
        return self._sources[at].where(row)

    def _read_spellings(self) -> None:
        spellings = self.query(
            f"""SELECT spelling, min(position) AS first FROM staged WHERE spelling IS NOT NULL
            GROUP BY spelling ORDER BY first LIMIT {_MOST_SPELLINGS + 1}"""
        )
        order = self._layout.date_order or dates.order_shown(text for text, _ in spellings)
        hours: list[dict[str, Any]] = []
        for text, position in spellings:
            try:
                if len(hours) == _MOST_SPELLINGS:
                    raise InputError("is spelled in a way that is too slow to read. Write it as 2026-03-31T14:00:00Z")
                moment, zoneless = dates.read_spelling(text, self.zone, order)
            except InputError as error:
                cell = excerpt(self.texts_of([position])[position]["timestamp"], 60)
                message = f"{self.where(position)}: `timestamp` is {cell!r}, which {error.problem.text}."
                raise InputError(message, error.problem.hint) from None
            hours.append({"spelling": text, "hour": moment.timestamp(), "assumed": zoneless})
        self._database.execute(
            "CREATE TABLE hours AS SELECT unnest(from_json(?, ?), recursive := true)",
            [json.dumps(hours), '[{"spelling": "VARCHAR", "hour": "DOUBLE", "assumed": "BOOL"}]'],
        )
        assumed = any(hour["assumed"] for hour in hours) or self.query("SELECT 1 FROM staged WHERE zoneless LIMIT 1")
        if assumed and not self._layout.timezone:
            self.warn("Timestamps without a time zone were read as UTC.", "Name another with `--timezone`.")

    def _make_view(self) -> None:
        self._database.execute(
            """CREATE TABLE repeated AS SELECT key, max(position) AS last, count(*) - 1 AS others FROM staged
            WHERE key IS NOT NULL GROUP BY key HAVING count(*) > 1"""
        )
        if repeats := self.query("SELECT sum(others) FROM repeated")[0][0]:
            self.warn(f"Left out: {counted(repeats, 'trace')} whose id and timestamp came again. The later one counts.")
        columns = ["conversation", "declined", "down", "latency", "cost", "cut_off", *self._score_columns.values()]
        *counts, answered, total, least_thumb = self.query(
            f"""SELECT {", ".join(f"count({column})" for column in columns)}, count_if(NOT declined), count(*),
                min(thumb) FROM (SELECT *, thumb AS down FROM staged)"""
        )[0]
        # Beside 1, a 0 is a thumbs-down. Between -1 and 1, it is no opinion.
        if least_thumb == 0:
            self.warn("A `feedback` of 0 was read as a thumbs-down.")
        down = "thumb < 1" if least_thumb == 0 else "thumb < 0"
        self.known = {column for column, count in zip(columns, counts, strict=True) if count}
        declined = "declined"
        if "declined" in self.known and not answered and counts[1] < total:
            declined = "coalesce(declined, false)"
            self.warn("No trace has `declined` false, so those without it count as answered.")
        elif "cut_off" in self.known:
            declined = "coalesce(declined, says_no)"
            self.known.add("declined")
        self._database.execute(
            f"""CREATE VIEW traces AS SELECT position, wording, asked,
                coalesce(moment, to_timestamp(hour + seconds)) AS moment, {declined} AS declined, {down} AS down,
                {", ".join(column for column in columns if column not in ("declined", "down"))}
            FROM staged LEFT JOIN hours USING (spelling) LEFT JOIN repeated USING (key)
            WHERE last IS NULL OR last = position"""
        )
        for role, column in field_paths(self._layout).items():
            found = any(source.has_usual_names or source.find(column) for source in self._sources)
            if column and role != "scores" and not found:
                self.warn(f"The first traces of no file have the column {column!r}.")

    def texts_of(self, positions: Sequence[int]) -> dict[int, dict[str, str]]:
        """These traces' fields as they are written, from a second reading of their files."""
        found = {}
        for at, source in enumerate(self._sources):
            start = at * _ROWS_A_FILE
            if rows := [str(position - start) for position in positions if position // _ROWS_A_FILE == at]:
                fields = {f"raw_{role}": self._field(source, role) for role in FIELDS}
                texts = source.texts(fields)
                for row, *cells in self.query(f"FROM ({texts}) WHERE counted IN ({', '.join(rows)})"):
                    found[start + row] = {
                        role: cell for role, cell in zip(FIELDS, cells, strict=True) if cell is not None
                    }
        return found


def _no_timestamp(file: str, columns: Iterable[str], layout: Layout) -> InputError:
    names = listed((excerpt(name, 30) for name in columns), 100)
    return InputError(
        f"{file}: there is no `{_names_for(layout, 'timestamp')[0]}`, only {names}, so it is no log of traces.",
        "If one of those says when each answer was given, name it with `--column timestamp=NAME`.",
    )


def check_holds_traces(file: Source, layout: Layout) -> None:
    """Refuse, by how it opens, a file that is neither a tool's nor a log."""
    names = _names_for(layout, "timestamp")
    for opened in open_sheets(file, ImportOptions(), NO_RUBRIC, names=names)[0]:
        if format_of(opened, any_table=True) is FORMATS[-1]:
            first = next(opened.sheet.records(checked=False), (0, {}))[1]
            if first and not fields_at(names, first):
                raise _no_timestamp(file.name, first, layout)


@contextmanager
def open_traces(
    files: Sequence[Source], layout: Layout, judges: Sequence[str] = (), *, texts: bool = True
) -> Iterator[Traces]:
    """Read and check the files. Scores are read for `judges` only. Without `texts`, `texts_of` may find none."""
    # Each thread holds buffers of its own, which the memory limit must have room for.
    with scratch_database("1GB", threads=min(_MOST_THREADS, os.cpu_count() or 1)) as database:
        traces = Traces(database, layout, judges)
        database.execute(f"SET TimeZone = {literal(traces.zone.key)}; SET Calendar = 'gregorian'")
        traces.read(files, texts=texts)
        yield traces
