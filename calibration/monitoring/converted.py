"""Other tools' files, rewritten as plain traces for DuckDB to read."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from calibration.errors import InputError
from calibration.importers.parsed import ParsedFile
from calibration.importers.tracing.assemble import Trace, feedback_word, is_feedback
from calibration.importers.tracing.reading import Reading
from calibration.importers.tracing.rows import origin_of
from calibration.importers.tracing.spans import object_in
from calibration.importers.tracing.texts import answer_of, texts_of
from calibration.study.tables import Rows

_FAILED = "failed"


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
    reading: Reading, paths: Mapping[str, str], warn: Callable[..., None], *, texts: bool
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
