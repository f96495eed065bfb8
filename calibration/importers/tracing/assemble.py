"""The spans and annotations of one trace, as one answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from functools import cached_property
from typing import Any

from calibration.importers.tracing.fields import fold
from calibration.importers.tracing.spans import EPOCH, Annotation, Kind, Span, decoded, object_in
from calibration.io.cells import THUMBS, thumb_word
from calibration.io.structured import text_of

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

    def of_kind(self, kind: Kind) -> list[Span]:
        return [span for _, span in self.levels if span.kind is kind]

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
        counts = [getattr(span, f"{side}_tokens") for span in self.of_kind(Kind.MODEL) or [self.root]]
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
    own = [span for span in tops if span.kind is not Kind.EVALUATOR]
    if not own and tops and not tops[0].parent_id:
        return LeftOut.JUDGES_OWN
    roots = [span for span in own if not span.parent_id] or [span for span in own if span.is_entry]
    # A service that another one calls has a parent that is recorded elsewhere.
    if not roots and len(own) == 1 and own[0].kind is Kind.FLOW:
        roots = own
    return roots[0] if roots else LeftOut.NO_ROOT


def _below(root: Span, spans: Mapping[str, Span]) -> Iterator[tuple[int, Span]]:
    children: dict[str, list[Span]] = {}
    for span in spans.values():
        if span is not root and span.kind is not Kind.EVALUATOR:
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

    def rank(each: Annotation) -> tuple[bool, bool, int, int]:
        span = spans.get(each.span_id, root)
        return not each.inferred, span is root, 0 if span is root else span.start, each.at

    ranked = sorted(annotations, key=rank)
    return list({(fold(a.name), a.by_person, a.author if a.by_person else ""): a for a in ranked}.values())


def assemble(spans: Mapping[str, Span], annotations: Sequence[Annotation]) -> Trace | LeftOut:
    """`spans` are by their ids."""
    root = _root_of(spans)
    if isinstance(root, LeftOut):
        return root
    levels = sorted(_below(root, spans), key=lambda each: (each[1].start, each[0], each[1].span_id))
    return Trace(root, levels, _counting(annotations, root, spans))
