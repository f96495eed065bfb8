"""Other tools' files, rewritten as plain traces for DuckDB to read."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.recognise import read_file, tool_format
from calibration.importers.tracing.assemble import Trace, feedback_word, is_feedback
from calibration.importers.tracing.reading import Reading, recognise
from calibration.importers.tracing.records import TraceFile
from calibration.importers.tracing.rows import PROMPT_AS_PASSAGE, origin_of
from calibration.importers.tracing.spans import object_in
from calibration.importers.tracing.texts import texts_of
from calibration.io.files import MEGABYTE
from calibration.monitoring.sources import JsonLines
from calibration.study.rubric import Rubric

_FAILED = "failed"
_LARGEST_RESULTS = 64 * MEGABYTE


class Converted(JsonLines):
    """Rows under the usual names of their fields, each with the `place` that it came from."""

    has_usual_names = True

    def __init__(self, rows: Iterable[Mapping[str, Any]], path: Path, name: str) -> None:
        names: dict[tuple[str, ...], None] = {}
        with path.open("w", encoding="utf-8", errors="replace") as file:
            for row in rows:
                names |= dict.fromkeys([*((key,) for key in row), *(("scores", key) for key in row["scores"])])
                file.write(json.dumps(row, ensure_ascii=False) + "\n")
        super().__init__(TraceFile(path, name))
        self.fields = list(names)

    def find_fields(self, database: object) -> None:
        """They were all seen as they were written."""

    def where(self, row: int) -> str:
        with self.file.path.open(encoding="utf-8", newline="\n") as lines:
            return str(json.loads(next(islice(lines, row, None)))["place"])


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
    reading: Reading, paths: Mapping[str, str], warn: Callable[[str], None], *, texts: bool
) -> Iterator[dict[str, Any]]:
    """A row for each trace. `paths` are the user's own, by role."""
    switched_off = {role for role, path in paths.items() if not path}
    from_prompt = False
    for trace in reading.traces():
        row = _trace_row(trace, paths) | trace.named
        if texts:
            try:
                cells, stood_in = texts_of(trace)
            except ValueError as error:
                raise InputError(f"{trace.root.place}: {error}") from None
            row, from_prompt = cells | row, from_prompt or stood_in
        if paths.get("feedback") and row["feedback"] is not None:
            reading.paths_found.add("feedback")
        row["scores"] = object_in(row["scores"])
        yield {"scores": {}} | {role: cell for role, cell in row.items() if role not in switched_off}
    for note in (reading.summary, *reading.notes):
        warn(note)
    if from_prompt:
        warn(f"Some traces {PROMPT_AS_PASSAGE}.")
    for role in sorted(paths.keys() - reading.paths_found):
        warn(f"No span has {paths[role]!r}.")


def imported_rows(file: TraceFile, format: str) -> Iterator[dict[str, Any]]:
    """A row for each answer in an evaluation or labelling tool's file."""
    found = read_file(file.path, ImportOptions(format=format), Rubric.model_construct(name="", criteria=()))
    for parsed in (each for each in found if isinstance(each, ParsedFile)):
        for row in parsed.rows:
            extra = row.details.get("extra", {})
            if "timestamp" not in extra:
                raise InputError(f"{file.name}: these {parsed.kind} don't say when each answer was given.")
            yield {
                **{name: extra.get(name) for name in ("timestamp", "latency_ms", "cost", "feedback")},
                **{name: cell for name, cell in row.details.items() if name != "extra"},
                "place": f"{file.name}, {parsed.unit} {row.line}",
                "id": row.row_name,
                "version": row.version,
                "answer": row.answer,
                "scores": {each.judge.name: _FAILED if each.score is None else each.score for each in row.scores},
            }


def format_of(file: TraceFile) -> str | None:
    """The tool that wrote the file. None for plain traces."""
    if name := recognise(file.path):
        return name
    # To tell these, a file is read whole, which a long list of plain traces is spared.
    may_be_results = file.suffix == ".eval" or (file.suffix == ".json" and file.path.stat().st_size < _LARGEST_RESULTS)
    return tool_format(file.path) if may_be_results and not file.zipped else None
