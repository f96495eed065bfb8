"""A span and an annotation, the same whichever tool wrote them."""

import base64
import math
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple

from calibration.errors import InputError
from calibration.importers.tracing.fields import ANNOTATION, SPAN, fold, is_absent, nested
from calibration.io.cells import FAILURE_WORDS, WORD_SCORES, is_gap, parse_number
from calibration.io.dates import UNIX_DIGITS, parse_moment
from calibration.io.structured import at_path, decoded, text_of, value_in
from calibration.wording import excerpt

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_BASE64_ID = re.compile(r"[A-Za-z0-9+/]{11}=|[A-Za-z0-9+/]{22}==")
_REMOTE_PARENT = 0x200
# What OpenInference writes in place of a text that it was told to hide.
REDACTED = "__REDACTED__"
_ANSWER_ROLES = ("output", "output_messages")
_TEXT_ROLES = ("input", "output", "input_messages", "output_messages", "instructions", "passages", "tags")
# Figures that some tools put in one object, with their keys in it.
_INSIDE_OBJECTS = (
    ("cost", "costs", ("total", "total_cost")),
    ("input_tokens", "tokens", ("input", "input_tokens", "prompt_tokens")),
    ("output_tokens", "tokens", ("output", "output_tokens", "completion_tokens")),
)


class SpanKind(StrEnum):
    """What a span does. `FLOW` is a chain, an agent, a request, or anything else that holds other spans."""

    FLOW = auto()
    MODEL = auto()
    TOOL = auto()
    RETRIEVER = auto()
    RERANKER = auto()
    EVALUATOR = auto()
    # Such as an embedding or a guardrail: its input is no question, and its output no answer.
    OTHER = auto()


_KINDS = {
    name: kind
    for kind, names in {
        SpanKind.MODEL: "llm chatmodel generation chat textcompletion generatecontent",
        SpanKind.TOOL: "tool executetool",
        SpanKind.RETRIEVER: "retriever retrieval",
        SpanKind.RERANKER: "reranker",
        SpanKind.EVALUATOR: "evaluator",
        SpanKind.OTHER: "embedding embeddings guardrail prompt parser memory event",
    }.items()
    for name in names.split()
}


class RecordPart(NamedTuple):
    """One span or annotation of a record, with its fields as the tool names them."""

    what: Literal["span", "annotation"]
    tool: str
    fields: Mapping[str, Any]


class Span(NamedTuple):
    """A tuple, since that is quick to write to disk and read back."""

    tool: str
    # The file and the line, for messages.
    place: str
    trace_id: str
    span_id: str
    parent_id: str
    # Whether the tool says that the application's work starts here, although the span has a parent.
    is_entry: bool
    name: str
    kind: SpanKind
    # In nanoseconds since 1970.
    start: int
    end: int | None
    error: str
    has_output: bool
    cost: float | None
    input_tokens: float | None
    output_tokens: float | None
    # `conversation_id`, `version`, `model`, `environment`, `has_input` and the unparsed `metadata`, where it has them.
    facts: dict[str, Any]
    # Each of `_TEXT_ROLES` that it has, as it is written.
    texts: dict[str, Any]
    # The values at the paths that the user named, by their role.
    named: dict[str, Any]
    # It is a log record with texts of the span that has its id.
    is_event: bool = False

    @property
    def is_model_work(self) -> bool:
        return self.kind != SpanKind.FLOW or self.has_output or self.facts.get("has_input", False) or bool(self.named)


class Annotation(NamedTuple):
    """What a judge or a person said of a span or a trace."""

    tool: str
    name: str
    trace_id: str = ""
    span_id: str = ""
    by_person: bool = False
    # The person, or the judge's model.
    author: str = ""
    score: float | None = None
    label: str = ""
    reason: str = ""
    error: str = ""
    # The expected answer, for an annotation that gives one in place of a verdict.
    reference: str = ""
    prompt_digest: str = ""
    at: int = 0
    # A person has put another value in its place.
    is_overridden: bool = False
    # Whether it was taken from an evaluator's span. One that the tool recorded as a score goes before that.
    inferred: bool = False

    @property
    def judges_score(self) -> float | None:
        if self.failed:
            return None
        return WORD_SCORES.get(self.label.casefold()) if self.score is None else self.score

    @property
    def failed(self) -> bool:
        return bool(self.error) or self.label.casefold() in FAILURE_WORDS or (self.score is None and not self.label)


def object_in(value: Any) -> dict[str, Any]:
    """The object that a value holds or spells; else an empty one."""
    found = value_in(decoded(value))
    return found if isinstance(found, dict) else {}


def objects_in(value: Any) -> list[dict[str, Any]]:
    """The objects of the list that a value holds or spells."""
    found = value_in(decoded(value))
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def identifier(value: Any) -> str:
    """An id as the tools show it: in hex, where protobuf's JSON has base64."""
    text = text_of(value).strip()
    if text.endswith("=") and _BASE64_ID.fullmatch(text):
        return base64.b64decode(text).hex()
    return text.removeprefix("0x")


def nanoseconds(value: Any) -> int:
    """A date, or Unix time in any unit."""
    text = text_of(value).strip()
    if len(text) == 19 and text.isdecimal() and text[0] in "123":
        return int(text)
    if text.isascii() and text.isdigit() and len(text) < 20:
        for digits in UNIX_DIGITS:
            if 10**9 <= int(text) // 10**digits <= 4 * 10**9:
                return int(int(text) * 10 ** (9 - digits))
    try:
        return (parse_moment(text) - EPOCH) // timedelta(microseconds=1) * 1000
    except InputError as error:
        raise ValueError(f"the time {excerpt(text, 40)!r} {error}.") from None


def _number(value: Any, role: str) -> float | None:
    if value is None or is_gap(value):
        return None
    try:
        number = float(parse_number(value))
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 <= number <= 1e15:
        raise ValueError(f"its {role} is {excerpt(text_of(value), 40)!r}, which is not a number from 0 up.")
    return number


def _first(values: Mapping[str, Any], *names: str) -> Any:
    return next((values[name] for name in names if not is_absent(values.get(name))), None)


def _is_true(value: Any) -> bool:
    return text_of(value).strip().casefold() == "true"


def _error_of(found: Mapping[str, Any]) -> str:
    status = text_of(found.get("status", "")).upper()
    return (text_of(found.get("error")) or "error") if status == "2" or status.endswith("ERROR") else ""


def _end_of(found: Mapping[str, Any], start: int) -> int | None:
    if "end" in found and text_of(found["end"]) not in ("0", "NaT"):
        end = nanoseconds(found["end"])
        return end if end >= start else None
    seconds = _number(found.get("latency"), "latency")
    return None if seconds is None else start + round(seconds * 1e9)


def _facts_of(found: Mapping[str, Any]) -> dict[str, Any]:
    facts: dict[str, Any] = {
        r: text_of(found[r]).strip() for r in ("conversation_id", "version", "model", "environment") if r in found
    }
    if "metadata" in found:
        facts["metadata"] = found["metadata"]
    if "input" in found or "input_messages" in found:
        facts["has_input"] = True
    return facts


def _at_named_paths(fields: Mapping[str, Any], found: Mapping[str, Any], paths: Mapping[str, str]) -> dict[str, Any]:
    values = {role: at_path({**found, **fields}, path.removeprefix("attributes.")) for role, path in paths.items()}
    return {role: decoded(value) for role, value in values.items() if not is_absent(value)}


def read_span(part: RecordPart, place: str, paths: Mapping[str, str], *, texts: bool) -> Iterator[Span | Annotation]:
    """The span, and the annotations that it carries. Without `texts`, only what may be the answer is kept."""
    found = SPAN.by_role(part.fields)
    for role in ("trace_id", "span_id", "timestamp"):
        if role not in found:
            raise ValueError(f"a span lacks its {role.replace('_', ' ')}.")
    start = nanoseconds(found["timestamp"])
    for role, holder, keys in _INSIDE_OBJECTS:
        if holder in found and role not in found:
            found[role] = _first(object_in(found[holder]), *keys)
    flags = found.get("flags")
    span = Span(
        tool=part.tool,
        place=place,
        trace_id=identifier(found["trace_id"]),
        span_id=identifier(found["span_id"]),
        parent_id="" if is_gap(found.get("parent_id")) else identifier(found["parent_id"]),
        is_entry=_is_true(found.get("is_root", "")) or (isinstance(flags, int) and bool(flags & _REMOTE_PARENT)),
        name=text_of(found.get("name")),
        kind=_KINDS.get(fold(text_of(found.get("kind"))), SpanKind.FLOW),
        start=start,
        end=_end_of(found, start),
        error=_error_of(found),
        has_output="output" in found or "output_messages" in found,
        cost=_number(found.get("cost"), "cost"),
        input_tokens=_number(found.get("input_tokens"), "count of tokens"),
        output_tokens=_number(found.get("output_tokens"), "count of tokens"),
        facts=_facts_of(found),
        texts={
            role: found[role]
            for role in (_TEXT_ROLES if texts else _ANSWER_ROLES)
            if found.get(role, REDACTED) != REDACTED
        },
        named=_at_named_paths(part.fields, found, paths) if paths else {},
        is_event="is_event" in part.fields,
    )
    yield span
    if span.kind == SpanKind.EVALUATOR or "scores" in found or "annotations" in found:
        yield from _carried(span, found)


def _carried(span: Span, found: Mapping[str, Any]) -> Iterator[Annotation]:
    ids = {"trace_id": span.trace_id, "span_id": span.span_id}
    for role, key, source in (("scores", "evaluation", "LLM"), ("annotations", "annotation", "HUMAN")):
        if role in found:
            for each in objects_in(nested(value_in(found[role]))):
                fields = {"annotator_kind": source, **object_in(each.get(key)), **ids}
                yield read_annotation(RecordPart("annotation", span.tool, fields))
    if span.kind == SpanKind.EVALUATOR and span.name:
        output = value_in(found.get("output"))
        said = ANNOTATION.flat(output) if isinstance(output, dict) else {"score": output}
        annotation = read_annotation(RecordPart("annotation", span.tool, said | {"name": span.name} | ids))
        if span.error or annotation.judges_score is not None:
            yield annotation._replace(inferred=True, error=span.error, at=span.start)


def _score_and_word(value: Any) -> tuple[float | None, str]:
    """A value as a number; else as a word, such as `yes`."""
    if is_gap(value):
        return None, ""
    try:
        number = float(parse_number(value))
    except (TypeError, ValueError, OverflowError):
        return None, text_of(value).strip()
    return (number, "") if math.isfinite(number) else (None, "")


def read_annotation(part: RecordPart) -> Annotation:
    found = ANNOTATION.by_role(part.fields)
    if is_absent(found.get("name")):
        raise ValueError("a score lacks its name.")
    score, word = _score_and_word(found.get("score"))
    source = text_of(found.get("source")).strip().upper()
    return Annotation(
        tool=part.tool,
        name=text_of(found["name"]).strip(),
        trace_id=identifier(found.get("trace_id")),
        span_id=identifier(found.get("span_id")),
        by_person=source == "HUMAN",
        # Of a judge, only MLflow says more than who owns the key, and only of a model.
        author=text_of(found.get("author")) if source in ("HUMAN", "LLM_JUDGE") else "",
        score=score,
        label=text_of(found.get("label")).strip() or word,
        reason=text_of(found.get("reason")),
        error=text_of(found.get("error") or ""),
        # Langfuse's corrections hold the right answer, and no score.
        reference=word if text_of(found.get("type")).upper() == "CORRECTION" else text_of(found.get("reference")),
        is_overridden=found.get("is_valid") is False,
        prompt_digest=text_of(found.get("prompt_digest")),
        at=nanoseconds(found["timestamp"]) if text_of(found.get("timestamp")) not in ("", "0") else 0,
    )
