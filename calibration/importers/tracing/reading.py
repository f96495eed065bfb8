"""From any mix of tracing tools' files to their traces. A new tool is a module in `tools`, and a line here."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from calibration.errors import InputError
from calibration.importers.tracing.assemble import LeftOut, Trace, assemble
from calibration.importers.tracing.fields import ANNOTATION, SPAN, general_name
from calibration.importers.tracing.grouping import Groups
from calibration.importers.tracing.records import TraceFile, first_record, records_in
from calibration.importers.tracing.spans import Annotation, Part, Span, read_annotation, read_span
from calibration.importers.tracing.tools import langfuse, mlflow, otlp, phoenix
from calibration.wording import counted, listed

# The key of the lines with which `pull` notes how far it has come.
PULL_NOTE = "judgeproof_pull"
# The start of the names under which `push` writes people's verdicts. They must not come back as new opinions.
OWN_PREFIX = "judgeproof_"


@dataclass(frozen=True)
class Tool:
    title: str
    recognise: Callable[[Mapping[str, Any]], bool]
    parts: Callable[[Mapping[str, Any]], Iterator[Part]]


TOOLS = {
    "otlp": Tool("OpenTelemetry", otlp.recognise, otlp.parts),
    "phoenix": Tool("Phoenix", phoenix.recognise, phoenix.parts),
    "mlflow": Tool("MLflow", mlflow.recognise, mlflow.parts),
    "langfuse": Tool("Langfuse", langfuse.recognise, langfuse.parts),
}
FORMATS = tuple(TOOLS)


def _format_of(record: Mapping[str, Any]) -> str | None:
    if isinstance(note := record.get(PULL_NOTE), dict):
        return next((name for name in TOOLS if name == note.get("tool")), None)
    return next((name for name, tool in TOOLS.items() if tool.recognise(record)), None)


def recognise(path: Path) -> str | None:
    """The format of a file, by its first record. None if no tracing tool wrote it, or if it can't be read."""
    file = TraceFile(path, str(path))
    try:
        return _format_of(first_record(file))
    except (InputError, OSError):
        return None


class Reading:
    """Reads files as one body of spans, since a trace's spans and scores can be in any of them.

    `paths` are the user's own dotted paths, by role. A file that isn't recognised is read as `format`.
    """

    def __init__(
        self, files: Sequence[TraceFile], paths: Mapping[str, str], format: str | None = None, *, texts: bool = True
    ) -> None:
        self._files, self._format, self._texts = files, format, texts
        self._paths = {role: path for role, path in paths.items() if path and not _is_usual(role, path)}
        self._names: dict[str, set[str]] = {"span": set(), "annotation": set()}
        self._left_out: Counter[LeftOut] = Counter()
        self.titles: dict[str, None] = {}
        self.spans = self._traces = 0
        # The roles whose paths led to a value, or are read anyway.
        self.paths_found = paths.keys() - self._paths.keys()

    def traces(self) -> Iterator[Trace]:
        """In no particular order, but the same one for the same files."""
        with TemporaryDirectory(prefix="judgeproof-") as scratch:
            for group in self._grouped(Path(scratch)):
                # A span that was exported twice counts as it last was.
                spans = {each.span_id: each for each in group if isinstance(each, Span)}
                annotations = [each for each in group if isinstance(each, Annotation)]
                found = assemble(spans, annotations) if spans else LeftOut.SCORE_WITHOUT_SPAN
                if isinstance(found, LeftOut):
                    self._left_out[found] += 1 if spans else len(annotations)
                else:
                    self.paths_found |= found.named.keys()
                    self._traces += 1
                    yield found

    def _grouped(self, scratch: Path) -> Groups[Span | Annotation]:
        by_trace: Groups[Span | Annotation] = Groups(scratch / "traces")
        # Phoenix's annotations name only their span.
        by_span: Groups[str | Annotation] = Groups(scratch / "spans")
        for file in self._files:
            for each in self._read(file):
                self.spans += isinstance(each, Span)
                if isinstance(each, Annotation) and not each.trace_id:
                    by_span.add(each.span_id, each)
                else:
                    by_trace.add(each.trace_id, each)
        if not self.spans:
            names = listed((file.name for file in self._files), 3)
            beside = " Scores are read together with the file of their spans." if self._names["annotation"] else ""
            raise InputError(f"There is no span in {names}.{beside}")
        if by_span:
            _add_to_their_traces(by_span, by_trace)
        return by_trace

    def _read(self, file: TraceFile) -> Iterator[Span | Annotation]:
        tool = None
        for where, record in records_in(file):
            place = f"{file.name}, {where}"
            if tool is None:
                name = _format_of(record) or self._format
                if name is None:
                    raise InputError(f"{place}: this is not a record of {listed(t.title for t in TOOLS.values())}.")
                tool = TOOLS[name]
                self.titles[tool.title] = None
            if PULL_NOTE in record:
                continue
            try:
                for part in tool.parts(record):
                    yield from self._typed(part, place)
            except ValueError as error:
                raise InputError(f"{place}: {error}") from None
            except (TypeError, AttributeError, KeyError, OverflowError, RecursionError):
                # Checking the type of every value first would double the time that a million spans take.
                raise InputError(f"{place}: this is not laid out as {tool.title} writes it.") from None

    def _typed(self, part: Part, place: str) -> Iterator[Span | Annotation]:
        vocabulary = SPAN if part.what == "span" else ANNOTATION
        part = Part(part.what, part.tool, vocabulary.flat(part.fields))
        self._names[part.what].update(part.fields)
        if part.what == "span":
            yield from read_span(part, place, self._paths, texts=self._texts)
        elif not (annotation := read_annotation(part)).name.startswith(OWN_PREFIX):
            yield annotation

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
        return f"Read {counted(self.spans, 'span')} of {' and '.join(self.titles)} as {counted(self._traces, 'trace')}."

    @property
    def notes(self) -> list[str]:
        """What was left out, and why."""
        return [f"Left out: {counted(count, why.noun)} {why.cause}." for why, count in self._left_out.items()]


def _add_to_their_traces(by_span: Groups[str | Annotation], by_trace: Groups[Span | Annotation]) -> None:
    """Let each annotation meet the id of its span's trace, and file it there."""
    for span in (each for group in by_trace for each in group if isinstance(each, Span)):
        by_span.add(span.span_id, span.trace_id)
    for group in by_span:
        trace_id = next((each for each in group if isinstance(each, str)), "")
        for annotation in (each for each in group if isinstance(each, Annotation)):
            by_trace.add(trace_id, annotation)


_SHOWN_AS = {
    **dict.fromkeys(("span_id", "parent_id", "is_root", "flags", "name", "kind", "status", "error"), "structure"),
    **dict.fromkeys(("input", "input_messages"), "question"),
    **dict.fromkeys(("output", "output_messages"), "answer"),
    **dict.fromkeys(("end", "latency"), "latency"),
    **dict.fromkeys(("scores", "annotations"), "scores and feedback"),
    **dict.fromkeys(("passages", "instructions"), "contexts"),
    **dict.fromkeys(("metadata", "cost", "costs", "tokens", "input_tokens", "output_tokens"), "kept"),
}


def _is_usual(role: str, path: str) -> bool:
    """Whether the path is to a field that is read for this role anyway, and in its tool's own unit."""
    place = SPAN.place(path.removeprefix("attributes."))
    return place is not None and not place[2] and place[0] == role.removesuffix("_ms") != "version"
