"""The spans and annotations of one trace, as one answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from functools import cached_property
from typing import Any

from calibration.importers.tracing.fields import fold
from calibration.importers.tracing.spans import EPOCH, Annotation, Span, SpanKind, object_in, objects_in
from calibration.io.cells import THUMBS, thumb_word
from calibration.io.structured import decoded, text_of

_FEEDBACK_NAMES = frozenset(
    {"feedback", "userfeedback", "enduserfeedback", "thumbs", "thumb", "thumbsup", "thumbsupdown", "userthumbs"}
)
# The keys of an application's own metadata that have a role.
_METADATA_ROLES = {
    "version": ("version", "appversion", "systemversion", "variant"),
    "conversation_id": ("sessionid", "conversationid", "threadid"),
    "declined": ("declined",),
    "question_id": ("questionid",),
    "reference": ("reference", "expectedoutput", "expectedanswer"),
}


class LeftOut(Enum):
    """Why something is no trace."""

    NO_ROOT = ("trace", "whose outermost span is not in the files, as when it began earlier or had not ended")
    JUDGES_OWN = ("trace", "of an evaluator's own work")
    NO_MODEL_WORK = ("trace", "with no model's work, input or output, such as a health probe's")
    TOOLS_OWN = ("trace", "of Langfuse's own judges and experiments")
    OTHER_ENVIRONMENT = ("trace", "of other environments")
    SCORE_WITHOUT_SPAN = ("score", "whose span is not in the files")

    def __init__(self, noun: str, cause: str) -> None:
        self.noun, self.cause = noun, cause


@dataclass(frozen=True)
class Trace:
    root: Span
    # Each span with its depth below the root, in the order they began. An evaluator's spans are not among them.
    levels: Sequence[tuple[int, Span]]
    # The one that counts of each judge's, and of each person's, annotations of a name.
    annotations: Sequence[Annotation]

    def of_kind(self, kind: SpanKind) -> list[Span]:
        return [span for _, span in self.levels if span.kind == kind]

    @cached_property
    def _outermost_first(self) -> list[Span]:
        return [span for _, span in sorted(self.levels, key=lambda each: each[0])]

    @cached_property
    def named(self) -> dict[str, Any]:
        return {role: value for span in reversed(self._outermost_first) for role, value in span.named.items()}

    @cached_property
    def metadata(self) -> dict[str, Any]:
        """The application's own. Inner spans' is left out, since frameworks fill it with their internals."""
        found = (object_in(span.facts.get("metadata")) for span in self._outermost_first)
        return {key: decoded(value) for key, value in next(filter(None, found), {}).items()}

    def fact(self, role: str) -> Any:
        """What the user named for the role, else what the metadata says, else what the outermost span says."""
        if role in self.named:
            return self.named[role]
        for key, value in self.metadata.items():
            if fold(key) in _METADATA_ROLES.get(role, ()) and value is not None:
                return value
        return next((span.facts[role] for span in self._outermost_first if span.facts.get(role)), None)

    @cached_property
    def environment(self) -> str:
        return text_of(self.fact("environment"))

    def why_left_out(self, environment: str | None, *, others_have_work: bool) -> LeftOut | None:
        if environment and self.environment.casefold() != environment.casefold():
            return LeftOut.OTHER_ENVIRONMENT
        if not environment and self.environment.startswith(("langfuse-", "sdk-experiment")):
            return LeftOut.TOOLS_OWN
        has_work = self.annotations or any(span.is_model_work for _, span in self.levels)
        return LeftOut.NO_MODEL_WORK if others_have_work and not has_work else None

    @property
    def timestamp(self) -> str:
        return (EPOCH + timedelta(microseconds=self.root.start // 1000)).isoformat()

    @property
    def latency_ms(self) -> float | None:
        return None if self.root.end is None else (self.root.end - self.root.start) / 1e6

    @property
    def unanswered(self) -> bool:
        """Whether it ended in an error, with nothing for the user."""
        return bool(self.root.error) and not self.root.has_output

    @property
    def cost(self) -> float | None:
        # A figure on the root is the whole trace's.
        costs = [span.cost for _, span in self.levels if span.cost is not None]
        return self.root.cost or (sum(costs) if costs else None)

    def tokens(self, side: str) -> int | None:
        counts = [getattr(span, f"{side}_tokens") for span in self.of_kind(SpanKind.MODEL) or [self.root]]
        known = [count for count in counts if count is not None]
        return round(sum(known)) if known else None

    def feedback(self, name: str | None = None) -> Annotation | None:
        """The end user's latest thumb. `name` is the annotation that holds it, if the user says."""
        thumbs = [each for each in self.annotations if is_feedback(each, name)]
        return max(thumbs, key=lambda each: each.at, default=None)


def is_feedback(annotation: Annotation, name: str | None = None) -> bool:
    if name:
        return fold(annotation.name) == fold(name)
    return fold(annotation.name) in _FEEDBACK_NAMES or fold(annotation.label) in ("thumbsup", "thumbsdown", "👍", "👎")


def feedback_word(annotation: Annotation) -> str:
    """The label, if that is a thumb; else the score."""
    if annotation.score is None or thumb_word(annotation.label) in THUMBS:
        return annotation.label
    return text_of(annotation.score)


def _root_of(spans: Mapping[str, Span]) -> Span | LeftOut:
    tops = sorted((span for span in spans.values() if span.parent_id not in spans), key=lambda span: span.start)
    own = [span for span in tops if span.kind != SpanKind.EVALUATOR]
    if not own and tops and not tops[0].parent_id:
        return LeftOut.JUDGES_OWN
    roots = [span for span in own if not span.parent_id] or [span for span in own if span.is_entry]
    # A service that another one calls has a parent that is recorded elsewhere.
    if not roots and len(own) == 1 and own[0].kind == SpanKind.FLOW:
        roots = own
    return roots[0] if roots else LeftOut.NO_ROOT


def _below(root: Span, spans: Mapping[str, Span]) -> Iterator[tuple[int, Span]]:
    children: dict[str, list[Span]] = {}
    for span in spans.values():
        if span is not root and span.kind != SpanKind.EVALUATOR:
            # A span whose parent was not exported still belongs to the trace.
            children.setdefault(span.parent_id if span.parent_id in spans else root.span_id, []).append(span)
    level, depth = [root], 0
    while level:
        yield from ((depth, span) for span in level)
        level, depth = [child for span in level for child in children.pop(span.span_id, ())], depth + 1


def _counting(annotations: Sequence[Annotation], root: Span, spans: Mapping[str, Span]) -> list[Annotation]:
    """Of several by one name, a recorded one goes first, then one on the whole trace or on its last step, then the
    latest.
    """

    def rank(each: Annotation) -> tuple[bool, bool, bool, int, int]:
        span = spans.get(each.span_id, root)
        return not each.inferred, not each.is_overridden, span is root, 0 if span is root else span.start, each.at

    ranked = sorted(annotations, key=rank)
    return list({(fold(a.name), a.by_person, a.author if a.by_person else ""): a for a in ranked}.values())


def by_id(parts: Sequence[Span]) -> dict[str, Span]:
    """A span that was exported twice counts as it last was. It takes the messages that were logged apart from it."""
    spans = {each.span_id: each for each in parts if not each.is_event}
    logged: dict[str, dict[str, list[Any]]] = {}
    for event in sorted((each for each in parts if each.is_event and each.span_id in spans), key=lambda e: e.start):
        for role, messages in event.texts.items():
            own = logged.setdefault(event.span_id, {}).setdefault(role, [])
            own += [each for each in objects_in(messages) if each not in own]
    for name, texts in logged.items():
        span = spans[name]
        spans[name] = span._replace(texts=texts | span.texts, has_output=span.has_output or "output_messages" in texts)
    return spans


def assemble(spans: Mapping[str, Span], annotations: Sequence[Annotation]) -> Trace | LeftOut:
    """`spans` are by their ids."""
    root = _root_of(spans)
    if isinstance(root, LeftOut):
        return root
    levels = sorted(_below(root, spans), key=lambda each: (each[1].start, each[0], each[1].span_id))
    return Trace(root, levels, _counting(annotations, root, spans))
