"""The rows of a study's tables. Field names are the column names of the study folder."""

import json
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from calibration.gate_kernel.model import UNANSWERABLE
from calibration.identity import QuestionKey, Seen, canonical, digest, short_digest
from calibration.io.cells import AnyCase, Flag, FromJson, Moment, Name, Names, Number, Texts
from calibration.study.failure import Failure

# The key in an answer's `extra` for what its file called it.
ROW_NAME = "row_name"
# The key in a score's `extra` for the identity of the answer that `judge` gave it to.
ANSWER_DIGEST = "answer_digest"
# The key in a judge's `extra` for the words that it scores in, with their numbers.
WORDS = "words"
_VERSION = re.compile(r"\s*v?(\d{1,9})(?:[.,]0*)?\s*", re.IGNORECASE)
_NO_EXTRA: Mapping[str, Any] = MappingProxyType({})

Choice = Annotated[Literal["a", "b", "tie"], AnyCase]
Status = Annotated[Literal["ok", "failed", "not_applicable"], AnyCase]
SampleKind = Annotated[Literal["random", "targeted"], AnyCase]
Role = Annotated[Literal["reviewer", "lead"], AnyCase]
PlantedKind = Annotated[
    Literal[
        "original", "negation", "number", "invented", "wrong_passages", "refusal", "empty", "instruction", "padding",
        "reformatted",
    ],
    AnyCase,
]  # fmt: skip
Count = Annotated[int, Field(ge=0, lt=2**31)]


class ReservedVersion(StrEnum):
    """Versions that judgeproof gives to answers. The brackets keep each apart from a user's version of that name."""

    # Answers that were drawn from production traces.
    PRODUCTION = "(production)"


class Subject(StrEnum):
    """What has a name that can be changed, and can be excluded."""

    REVIEWER = "reviewer"
    VERSION = "version"
    JUDGE = "judge"
    BATCH = "batch"


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(coerce_numbers_to_str=True)

    # Columns that judgeproof doesn't know, kept so that a round trip loses nothing.
    extra: Mapping[str, Any] = field(default_factory=lambda: _NO_EXTRA, hash=False)

    @property
    def key(self) -> Hashable:
        """Rows with the same key speak of the same thing."""
        raise NotImplementedError

    @property
    def item_ids(self) -> tuple[str, ...]:
        return ()


def _as_text(cell: Any) -> str:
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)


@dataclass(frozen=True, slots=True)
class ToolCall:
    """One call of a tool by the system under test."""

    name: Name
    # Any JSON value, usually an object; text where the call held no valid JSON.
    arguments: Any = field(default=None, hash=False)
    # A structured result is kept as JSON text.
    result: Annotated[str, BeforeValidator(_as_text)] = ""
    # Set where the call failed or was denied.
    error: Annotated[str, BeforeValidator(_as_text)] = ""
    # What the system told the user just before this call.
    said: str = ""


@dataclass(frozen=True, slots=True)
class Turn:
    role: Name
    content: str
    # The calls that an assistant made before it said this.
    steps: tuple[ToolCall, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Item(Record):
    """What one version of the system said to one question."""

    id: Name
    question_id: Name
    version: Name
    question: str = ""
    answer: str = ""
    contexts: Texts = ()
    reference: str = ""
    tags: Names = ()
    history: tuple[Turn, ...] = ()
    conversation_id: str = ""
    context_ids: Names = ()
    relevant_ids: Names = ()
    model: str = ""
    declined: Flag | None = None
    # The calls made between the question and the answer, in order.
    steps: tuple[ToolCall, ...] = ()

    @property
    def key(self) -> str:
        return self.id

    @property
    def from_production(self) -> bool:
        return self.version == ReservedVersion.PRODUCTION

    @property
    def unanswerable(self) -> bool:
        return any(tag.casefold() == UNANSWERABLE for tag in self.tags)

    @property
    def seen(self) -> Seen:
        """All that a reviewer sees of it. Two answers are the same if this has the same `digest()`."""
        by_turn = [*(turn.steps for turn in self.history), self.steps]
        calls = [[at, c.name, c.arguments, c.result, c.error, c.said] for at, own in enumerate(by_turn) for c in own]
        # An import repeats what the tools returned as passages, where the rubric asks about those.
        are_results = list(self.contexts) == [call.result for call in self.steps if call.result]
        turns = [(turn.role, turn.content) for turn in self.history]
        return Seen(self.question, self.answer, turns, () if are_results else self.contexts, self.reference, calls)

    @property
    def wording(self) -> str:
        """Wider than its identity, for blinding: another answer in the same words would give this one away."""
        return short_digest([self.question_id, canonical(self.answer) or self.seen.digest()])

    @property
    def question_key(self) -> QuestionKey:
        return self.seen.question_key(self.question_id, str(self.extra.get(ROW_NAME, "")))

    @property
    def question_digest(self) -> str:
        return question_digest(self.history, self.question)


@dataclass(frozen=True, slots=True, kw_only=True)
class GoldenQuestion(Record):
    """A question that every version is to be run on, with what a right answer says and rests on."""

    question_id: Name
    question: str
    history: tuple[Turn, ...] = ()
    reference: str = ""
    relevant_ids: Names = ()
    tags: Names = ()
    # Where it came from, such as the trace that it failed in.
    source: str = ""
    # Its earlier wordings, whose answers stay with it.
    reworded_from: Texts = ()

    @property
    def key(self) -> str:
        return self.question_id

    @property
    def question_digest(self) -> str:
        return question_digest(self.history, self.question)


# Reading a run asks for each digest several times over.
@lru_cache(maxsize=4096)
def question_digest(history: tuple[Turn, ...], question: str) -> str:
    """A digest of a question's history and text, which identifies it in files whose rows have no lasting names."""
    asked = Seen(question, "", [(turn.role, turn.content) for turn in history]).asked()
    return digest(asked) if question.strip() else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class AboutItem(Record):
    item_id: Name

    @property
    def item_ids(self) -> tuple[str, ...]:
        return (self.item_id,)


@dataclass(frozen=True, slots=True, kw_only=True)
class AboutPair(Record):
    item_a: Name
    item_b: Name

    @property
    def item_ids(self) -> tuple[str, ...]:
        return (self.item_a, self.item_b)

    @property
    def pair(self) -> tuple[str, str]:
        """The two answers in an order that doesn't depend on which was shown first."""
        return (self.item_a, self.item_b) if self.item_a < self.item_b else (self.item_b, self.item_a)

    def vote_of(self, choice: str) -> int:
        """+1 for the first of `pair`, -1 for the second, 0 for a tie."""
        if choice == "tie":
            return 0
        return 1 if (choice == "a") == (self.item_a < self.item_b) else -1


@dataclass(frozen=True, slots=True, order=True)
class MarkedWords:
    """Part of an answer, in code points from 0. `end` is the first one after it."""

    start: Count
    end: Count


Spans = Annotated[tuple[MarkedWords, ...], FromJson]


def version_number(rubric_version: str) -> int:
    """The rubric version that a cell names. An empty cell, or one that is no number, means the first."""
    found = _VERSION.fullmatch(rubric_version)
    return max(1, int(found[1])) if found else 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating(AboutItem):
    reviewer: Name
    criterion: Name
    value: Number
    comment: str = ""
    # The words that the reviewer marked as unsupported, and the failure reasons that they ticked.
    marks: Spans = ()
    reasons: Names = ()
    # The tool call that the comment is about, counted from 1, and what the reviewer would have answered.
    call: Count | None = None
    right_answer: str = ""
    rubric_version: str = ""
    rated_at: Moment | None = None
    seconds: Annotated[Number, Field(ge=0)] | None = None

    @property
    def key(self) -> Hashable:
        return (self.item_id, self.reviewer, self.criterion)


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading(Rating):
    """A rating in a release's check. It is asked afresh, and counts only there."""

    batch: Name
    # The reviewer said that it doesn't answer. `value` is then the lowest level.
    no_answer: Flag = False

    @property
    def key(self) -> Hashable:
        return (self.item_id, self.reviewer, self.criterion, self.batch)


@dataclass(frozen=True, slots=True, kw_only=True)
class Preference(AboutPair):
    reviewer: Name
    criterion: Name
    choice: Choice | Literal["n/a"]
    order_known: Flag = False
    rubric_version: str = ""
    rated_at: Moment | None = None
    seconds: Annotated[Number, Field(ge=0)] | None = None

    @property
    def key(self) -> Hashable:
        return (self.pair, self.reviewer, self.criterion)


@dataclass(frozen=True, slots=True, kw_only=True)
class PassageMark(AboutItem):
    """Whether one of an answer's passages, counted from 1, helps to answer the question."""

    reviewer: Name
    passage: Annotated[Count, Field(ge=1)]
    relevant: Flag
    rated_at: Moment | None = None

    @property
    def key(self) -> Hashable:
        return (self.item_id, self.reviewer, self.passage)


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision(AboutItem):
    criterion: Name
    value: Number
    blind: Flag = True
    reason: str = ""
    decided_by: str = ""
    rubric_version: str = ""

    @property
    def key(self) -> Hashable:
        # A decision that wasn't blind doesn't count, so it must not displace one that was.
        return (self.item_id, self.criterion, self.blind)


@dataclass(frozen=True, slots=True, kw_only=True)
class Sorting(AboutItem):
    """The failure modes that the notes on an answer speak of. A model's suggestion counts for nothing."""

    modes: Names = ()
    decided_by: str = ""
    suggested_by: str = ""

    @property
    def key(self) -> Hashable:
        return (self.item_id, bool(self.suggested_by))


@dataclass(frozen=True, slots=True, kw_only=True)
class Sample(AboutItem):
    batch: Name
    kind: SampleKind
    probability: Annotated[Number, Field(gt=0, le=1)] | None = None

    @property
    def key(self) -> Hashable:
        return (self.item_id, self.batch)


@dataclass(frozen=True, slots=True, kw_only=True)
class Chance(AboutItem):
    """An answer's chance of being drawn into a batch, whether or not it was."""

    batch: Name
    probability: Annotated[Number, Field(gt=0, le=1)]

    @property
    def key(self) -> Hashable:
        return (self.item_id, self.batch)


@dataclass(frozen=True, slots=True)
class Claim:
    """One statement of an answer, with a judge's verdict on it."""

    text: str
    verdict: Annotated[Literal["supported", "contradicted", "not_mentioned"], AnyCase]
    reason: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Score(AboutItem):
    judge: Name
    criterion: Name
    score: Number | None = None
    status: Status = "ok"
    reason: str = ""
    claims: Annotated[tuple[Claim, ...], FromJson] = ()
    # A passage judge's verdict on each of the answer's passages, in order.
    relevant_passages: Annotated[tuple[Flag, ...], FromJson] = ()
    # What the judge's calls cost, in US dollars, and how long they took.
    cost: Annotated[Number, Field(ge=0)] | None = None
    seconds: Annotated[Number, Field(ge=0)] | None = None
    # The tool wrote NaN, which can mean a broken judge or nothing to score.
    was_nan: Flag = False

    @property
    def key(self) -> Hashable:
        return (self.item_id, self.judge, self.criterion)

    @property
    def failure(self) -> Failure | None:
        return Failure.of(self.reason)

    def read_for(self, item: Item) -> "Score":
        """The score as it reads for this answer: a NaN means "nothing to score" if no answer was due or given."""
        if self.was_nan and self.status == "failed" and (item.declined or item.unanswerable):
            return replace(self, status="not_applicable")
        return self


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgePreference(AboutPair):
    judge: Name
    criterion: Name
    choice: Choice

    @property
    def key(self) -> Hashable:
        return (self.item_a, self.item_b, self.judge, self.criterion)


def option_value(value: Any) -> Any:
    """A judge's option with `true` and `0.0` read as values, whether typed on a command line, in YAML or in JSON."""
    if isinstance(value, dict):
        return {str(key): option_value(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [option_value(inner) for inner in value]
    if not isinstance(value, str):
        return value
    try:
        parsed = json.loads(value.casefold())
        json.dumps(parsed, allow_nan=False)
    except (ValueError, RecursionError):
        return value
    return parsed if isinstance(parsed, int | float) else value


@dataclass(frozen=True, slots=True, kw_only=True)
class Judge(Record):
    """What is known of a judge. Empty means unknown."""

    name: Name
    higher_is_better: Flag | None = None
    tool: str = ""
    model: str = ""
    options: Annotated[dict[str, Any], BeforeValidator(option_value)] = field(default_factory=dict, hash=False)
    prompt_digest: str = ""
    # For a judge that judgeproof runs: what its YAML file said, and the questions that its guidance was learned from.
    definition: dict[str, Any] = field(default_factory=dict, hash=False)
    learned_from: Names = ()

    @property
    def key(self) -> str:
        return self.name

    @property
    def sign(self) -> int:
        return -1 if self.higher_is_better is False else 1

    def differences(self, other: "Judge") -> list[str]:
        """How the two fingerprints are known to differ. What either side doesn't know is no difference."""
        fields = ("tool", "model", "prompt_digest", "higher_is_better")
        both = [(name, getattr(self, name), getattr(other, name)) for name in fields]
        both += [(f"option {name}", value, other.options.get(name)) for name, value in self.options.items()]
        return [
            f"{name} is {theirs!r}, not {ours!r}"
            for name, ours, theirs in both
            if ours not in (None, "") and theirs not in (None, "") and ours != theirs
        ]


@dataclass(frozen=True, slots=True, kw_only=True)
class Member(Record):
    name: Name
    role: Role = "reviewer"

    @property
    def key(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch(Record):
    name: Name
    kind: SampleKind
    unit: Annotated[Literal["questions", "answers"], AnyCase]
    size: Count
    overlap: Count
    seed: Count
    # In words: the strata, or what was aimed at.
    method: str = ""
    # The criteria on which a doubtful first rating calls for a second opinion.
    second_opinions_on: Names = ()
    # The version whose release this batch checks, and that release's `check_id`.
    release: str = ""
    check_id: str = ""
    # The criterion on whose rejected answers, and a sample of the rest, it asks the failure modes.
    follows: str = ""
    # The check grows until its verdict is clear.
    open_ended: Flag = False
    # Its open tasks are withdrawn. The ratings that it got go on counting, with its design.
    cancelled: Flag = False

    @property
    def adaptive(self) -> bool:
        return bool(self.second_opinions_on)

    @property
    def key(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class Task(Record):
    """One answer, or two side by side, given to one reviewer. `item_a` is on the left."""

    batch: Name
    reviewer: Name
    item_a: Name
    item_b: Name | None = None
    criteria: Names = ()
    # The reviewer is also to say of each passage whether it is relevant.
    passages: Flag = False
    rubric_version: str = ""
    skipped: Flag = False
    # Taken back by the lead. Ratings that were still on their way are kept all the same.
    withdrawn: Flag = False
    comment_a: str = ""
    comment_b: str = ""
    marks_a: Spans = ()
    marks_b: Spans = ()
    reasons_a: Names = ()
    reasons_b: Names = ()
    call_a: Count | None = None
    call_b: Count | None = None
    right_answer_a: str = ""
    right_answer_b: str = ""
    # Why another reviewer is asked too. Empty for a first reading.
    second_opinion: Annotated[Literal["", "doubt", "check", "fallback"], AnyCase] = ""
    # Its place in the reviewer's queue, in an adaptive batch.
    position: Number | None = None
    # In a release's check, the comparison that it was drawn for. Its ratings are then readings.
    drawn_for: str = ""

    @property
    def key(self) -> Hashable:
        return (self.batch, self.reviewer, frozenset(self.item_ids))

    @property
    def item_ids(self) -> tuple[str, ...]:
        return (self.item_a,) if self.item_b is None else (self.item_a, self.item_b)


@dataclass(frozen=True, slots=True, kw_only=True)
class Sighting(AboutItem):
    """A lead saw this answer with its version and scores, and can no longer decide it blind."""

    lead: Name

    @property
    def key(self) -> Hashable:
        return (self.item_id, self.lead)


@dataclass(frozen=True, slots=True, kw_only=True)
class PlantedAnswer(AboutItem):
    """A copy of the answer `item_id` with one edit, made to test judges. No reviewer sees it."""

    id: Name
    planted: PlantedKind
    answer: str = ""
    # Where the edit swaps the passages; else the original's are meant.
    contexts: Texts = ()
    # The lead found that the edit is not what it claims to be.
    dismissed: Flag = False

    @property
    def key(self) -> str:
        return self.id


@dataclass(frozen=True, slots=True, kw_only=True)
class FailureChoice(AboutItem):
    """What the lead did with a confirmed failure from production."""

    choice: Annotated[Literal["promoted", "dismissed"], AnyCase]

    @property
    def key(self) -> str:
        return self.item_id


@dataclass(frozen=True, slots=True)
class JudgedChange:
    """What the gate estimated from one rule's judge: the change in the share of accepted answers."""

    criterion: str
    judge: str
    since: Literal["baseline", "anchor"]
    fired: bool
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, slots=True)
class Cause:
    """Something that kept the gate from passing a run."""

    check: str
    claim: str
    # The gate failed the run for it, where else it only couldn't tell.
    fails: bool
    criterion: str = ""
    # Where it concerns a part of the run: what that is called, and the ids of its questions.
    part: str = ""
    questions: list[str] = field(default_factory=list, hash=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Release(Record):
    """A run that was brought in for a decision, with what the gate made of it. Of a version's, the last one counts."""

    version: Name
    baseline_version: Name
    anchor_version: str = ""
    # What people read it against: the last version that they showed to be no worse, or put there by an override.
    reference_version: str = ""
    # Of the run's answers and scores, and of the baseline's answers.
    run_digest: str = ""
    baseline_digest: str = ""
    # Ties it to the batches of its check. A release that is undone and brought in again gets another.
    check_id: str = ""
    opened_at: Moment
    gate: Annotated[Literal["passed", "failed", "cannot_tell"], AnyCase]
    # Why it failed, or couldn't be told. They name tags and question ids, never an answer's text.
    reasons: Texts = ()
    changes: Annotated[tuple[JudgedChange, ...], FromJson] = ()
    causes: Annotated[tuple[Cause, ...], FromJson] = ()
    # By criterion and answer, the chance of acceptance that the gate's judge gives it.
    chances: dict[str, dict[str, float]] = field(default_factory=dict, hash=False)
    # It failed on more than an overall drop against the baseline.
    failed_otherwise: Flag = False
    max_drop: Number = 3
    # The text of the thresholds file that it was gated with, and of the one that accepting it gives.
    earlier_thresholds: str = ""
    next_thresholds: str = ""
    # Why the gate would still not pass it then.
    stays_red: Texts = ()

    @property
    def versions(self) -> set[str]:
        """Its own, and those that it is compared with."""
        return {self.version, self.baseline_version, self.anchor_version, self.reference_version} - {""}

    @property
    def release_digest(self) -> str:
        return self.run_digest and short_digest([self.run_digest, self.baseline_digest])

    @property
    def key(self) -> str:
        return self.version


@dataclass(frozen=True, slots=True, kw_only=True)
class ReleaseDecision(Record):
    version: Name
    choice: Annotated[Literal["accepted", "rejected"], AnyCase]
    reason: str
    decided_by: str
    decided_at: Moment
    # The verdict as it stood.
    evidence: str = ""
    # It counts only for the run and baseline that were judged.
    release_digest: str = ""
    # It accepts the release against the advice.
    override: Flag = False
    # People are to read later releases against this one.
    is_reference: Flag = False

    @property
    def key(self) -> str:
        return self.version


@dataclass(frozen=True, slots=True, kw_only=True)
class Exclusion(Record):
    """A reviewer, version, judge or batch whose rows are kept but don't count."""

    subject: Annotated[Subject, AnyCase]
    name: Name

    @property
    def key(self) -> Hashable:
        return (self.subject, self.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class Setting(Record):
    """Options that a lead set up for one job, such as the limits on production."""

    name: Name
    value: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def key(self) -> str:
        return self.name
