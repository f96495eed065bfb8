"""From any mix of tracing tools' files to their traces."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from tempfile import TemporaryFile

from calibration.errors import InputError, Problem
from calibration.importers.tracing.assemble import LeftOut, Trace, assemble, by_id
from calibration.importers.tracing.fields import ANNOTATION, SPAN, general_name
from calibration.importers.tracing.spans import Annotation, RecordPart, Span, read_annotation, read_span
from calibration.importers.tracing.tools import TOOLS, records_in
from calibration.io.scratch import insert_json, scratch_database
from calibration.io.source import Sheet
from calibration.wording import counted, listed

# The start of the names under which `push` writes people's verdicts. They must not come back as new opinions.
OWN_PREFIX = "judgeproof_"
_MEMORY = "48MB"
_FETCHED_AT_ONCE = 2000
# Phoenix's annotations name only their span. A trace's parts stay in the order in which they were read.
_BY_TRACE = """
WITH parts AS NOT MATERIALIZED (
    SELECT nullif(json ->> 0, '') AS trace, json ->> 1 AS span, (json ->> 2)::BIGINT AS place FROM places),
owners AS (SELECT span, min(trace) AS trace FROM parts
    WHERE span IN (SELECT span FROM parts WHERE trace IS NULL) GROUP BY span)
SELECT md5(coalesce(parts.trace, owners.trace)) AS key, place FROM parts LEFT JOIN owners USING (span)
ORDER BY key, place
"""


class TraceReader:
    """Reads sheets as one body of spans, since a trace's spans and scores can be in any of them.

    Each sheet comes with its tool. `paths` are the user's own dotted paths, by role.
    """

    def __init__(
        self,
        sheets: Sequence[tuple[Sheet, str]],
        paths: Mapping[str, str],
        environment: str | None,
        *,
        texts: bool = True,
    ) -> None:
        self._sheets, self._environment, self._texts = sheets, environment, texts
        self._paths = {role: path for role, path in paths.items() if path and not _is_usual(role, path)}
        self._names: dict[str, set[str]] = {"span": set(), "annotation": set()}
        self._left_out: Counter[LeftOut] = Counter()
        self._environments: Counter[str] = Counter()
        self._has_model_work = False
        self.titles = " and ".join(dict.fromkeys(TOOLS[tool].TITLE for _, tool in sheets))
        self.spans = 0
        # The roles whose paths led to a value, or are read anyway.
        self.paths_found = paths.keys() - self._paths.keys()

    def traces(self) -> Iterator[Trace]:
        """In no particular order, but the same one for the same files."""
        for group in self._grouped():
            spans = by_id([each for each in group if isinstance(each, Span)])
            annotations = [each for each in group if isinstance(each, Annotation)]
            found = assemble(spans, annotations) if spans else LeftOut.SCORE_WITHOUT_SPAN
            if isinstance(found, Trace):
                found = found.why_left_out(self._environment, others_have_work=self._has_model_work) or found
            if isinstance(found, LeftOut):
                self._left_out[found] += 1 if spans else len(annotations)
            else:
                self.paths_found |= found.named.keys()
                self._environments[found.environment] += 1
                yield found

    def _grouped(self) -> Iterator[list[Span | Annotation]]:
        """There may be more spans than memory holds, so they wait on disk while DuckDB sorts their places."""

        def put_aside(part: Span | Annotation) -> tuple[str, str, int]:
            place = waiting.tell()
            waiting.write(json.dumps([isinstance(part, Span), part]).encode() + b"\n")
            return part.trace_id, part.span_id, place

        def taken_from(place: int) -> Span | Annotation:
            waiting.seek(place)
            is_span, fields = json.loads(waiting.readline())
            return Span(*fields) if is_span else Annotation(*fields)

        with scratch_database(_MEMORY, threads=1) as database, TemporaryFile() as waiting:
            insert_json(database, "places", map(put_aside, self._read()))
            if not self.spans:
                names = listed((sheet.source for sheet, _ in self._sheets), 3)
                beside = " Scores are read together with the file of their spans." if self._names["annotation"] else ""
                raise InputError(f"There is no span in {names}.{beside}")
            database.execute(_BY_TRACE)
            rows = (row for some in iter(lambda: database.fetchmany(_FETCHED_AT_ONCE), []) for row in some)
            for _, group in groupby(rows, key=lambda row: row[0]):
                yield [taken_from(place) for _, place in group]

    def _read(self) -> Iterator[Span | Annotation]:
        for sheet, tool in self._sheets:
            for place, record in records_in(sheet, tool):
                try:
                    for part in TOOLS[tool].parts(record):
                        yield from self._typed(part, place)
                except ValueError as error:
                    raise InputError(f"{place}: {error}") from None
                except (TypeError, AttributeError, KeyError, OverflowError, RecursionError):
                    # Checking the type of every value first would double the time that a million spans take.
                    raise InputError(f"{place}: this is not laid out as {TOOLS[tool].TITLE} writes it.") from None

    def _typed(self, part: RecordPart, place: str) -> Iterator[Span | Annotation]:
        vocabulary = SPAN if part.what == "span" else ANNOTATION
        part = RecordPart(part.what, part.tool, vocabulary.flat(part.fields))
        self._names[part.what].update(part.fields)
        if part.what == "annotation":
            found: Iterable[Span | Annotation] = [read_annotation(part)]
        else:
            found = read_span(part, place, self._paths, texts=self._texts)
        for each in found:
            if isinstance(each, Span):
                self.spans += not each.is_event
                self._has_model_work |= each.is_model_work
            if isinstance(each, Span) or not each.name.startswith(OWN_PREFIX):
                yield each

    @property
    def fields(self) -> dict[str, str]:
        """Every field that was met, with what it was read as: a role, `kept`, or "" if it wasn't read."""
        found: dict[str, str] = {}
        for what, vocabulary in (("annotation", ANNOTATION), ("span", SPAN)):
            for name in sorted(self._names[what]):
                place = vocabulary.place(name)
                if place is None:
                    found.setdefault(general_name(name), "")
                    continue
                role, _, rest = place
                family = name.removesuffix(f".{rest}") + ".*" if rest else name
                found[family] = _SHOWN_AS.get(role, role) if what == "span" else "scores and feedback"
        return found

    @property
    def summary(self) -> str:
        traces = counted(self._environments.total(), "trace")
        return f"Read {counted(self.spans, 'span')} of {self.titles} as {traces}."

    @property
    def notes(self) -> list[Problem]:
        """What was left out and why, and what may be mixed."""
        notes = [Problem(f"Left out: {counted(count, why.noun)} {why.cause}.") for why, count in self._left_out.items()]
        if len(self._environments) > 1:
            counts = listed(f"{name or 'none'} ({count:,})" for name, count in self._environments.most_common())
            notes.append(
                Problem(f"The traces are of several environments: {counts}.", "Choose one with `--environment`.")
            )
        return notes


_SHOWN_AS = {
    **dict.fromkeys(
        ("span_id", "parent_id", "is_root", "is_event", "flags", "name", "kind", "status", "error"), "structure"
    ),
    **dict.fromkeys(("input", "input_messages"), "question"),
    **dict.fromkeys(("output", "output_messages"), "answer"),
    **dict.fromkeys(("end", "latency"), "latency"),
    **dict.fromkeys(("scores", "annotations"), "scores and feedback"),
    **dict.fromkeys(("passages", "instructions"), "contexts"),
    **dict.fromkeys(("metadata", "cost", "costs", "tokens", "input_tokens", "output_tokens", "environment"), "kept"),
}


def _is_usual(role: str, path: str) -> bool:
    """Whether the path is to a field that is read for this role anyway, and in its tool's own unit."""
    place = SPAN.place(path.removeprefix("attributes."))
    return place is not None and not place[2] and place[0] == role.removesuffix("_ms") != "version"
