"""All that a reviewer is ever given.

These types have no field for a version, a model, a tag, a judge's score, another reviewer's work or an imported id.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from markdown_it import MarkdownIt

from annotator.review.desk.notes import SIDES, Note, note_on
from annotator.review.desk.tool_calls import BlindCall, blind_calls
from annotator.store.queue import StoredTask
from calibration.study.current_ratings import latest
from calibration.study.records import Item, PassageMark, Rating, Reading, Task, Turn
from calibration.study.rubric import Criterion, Rubric
from calibration.study.scale import NOT_APPLICABLE, NOT_APPLICABLE_TEXT
from calibration.study.steps import PASSAGE_RELEVANCE, Step, Work, answered_under, steps_of, still_open
from calibration.wording import number

T = TypeVar("T")

_SWAPPED = {"a": "b", "b": "a", "tie": "tie", "n/a": "n/a"}
# For levels that are not one digit. The desk's own keys, and Streamlit's `r` and `c`, are not among them.
_SPARE_KEYS = "xyzvuqpolgei"
_MAX_FORMATTED_CHARACTERS = 20_000


@dataclass(frozen=True)
class BlindTurn:
    """An earlier turn of the conversation. Its tool calls came before its text."""

    role: str
    content: str
    calls: tuple[BlindCall, ...]


@dataclass(frozen=True)
class BlindContext:
    """What an answer was given, or what two answers both were."""

    history: tuple[BlindTurn, ...]
    question: str
    reference: str
    passages: tuple[str, ...]


@dataclass(frozen=True)
class BlindAnswer:
    # The tool calls between the question and the text.
    calls: tuple[BlindCall, ...]
    text: str
    formatted: str | None
    context: BlindContext
    note: Note
    noted_at: float


@dataclass(frozen=True)
class BlindStep:
    """One thing that a task asks.

    `side` is None for what concerns both answers. `value` is the reviewer's own, and `at` when they gave it.
    """

    criterion: str
    side: str | None
    passage: int
    value: float | str | None
    at: float


@dataclass(frozen=True)
class BlindTask:
    id: str
    skipped: bool
    context: BlindContext
    answers: tuple[BlindAnswer, ...]
    steps: tuple[BlindStep, ...]
    # What every criterion offers here besides its levels.
    further_levels: tuple["BlindLevel", ...]


@dataclass(frozen=True)
class BlindExample:
    question: str
    answer: str
    reason: str


@dataclass(frozen=True)
class BlindLevel:
    value: float | str
    # How it is written in a cell.
    typed: str
    key: str
    label: str
    anchor: str = ""
    examples: tuple[BlindExample, ...] = ()
    asks_note: bool = False


@dataclass(frozen=True)
class BlindCriterion:
    name: str
    question: str
    guidance: str
    levels: tuple[BlindLevel, ...]
    reasons: tuple[str, ...]
    # The rubric version from which it has meant what it does now.
    since: int
    # It is a failure mode, and is asked with the others as a checklist.
    is_ticked: bool


_CHOICES = (
    BlindLevel("a", "A", "a", "A is better"),
    BlindLevel("tie", "Tie", "t", "Tie"),
    BlindLevel("b", "B", "b", "B is better"),
)
# A refusal states nothing false, so a rubric may give it full marks. In a release's check it must count.
NO_ANSWER = BlindLevel("none", "None", "d", "Doesn't answer", "It refuses, is an error message, or is cut off.")
DOES_NOT_APPLY = BlindLevel(NOT_APPLICABLE_TEXT, NOT_APPLICABLE_TEXT, "-", "Doesn't apply")


def blind_criteria(rubric: Rubric) -> list[BlindCriterion]:
    return [blind_criterion(each) for each in (*rubric.criteria, PASSAGE_RELEVANCE)]


def blind_criterion(criterion: Criterion) -> BlindCriterion:
    """The criterion as the desk shows it, with a key for each level."""
    spare_keys, scale = iter(_SPARE_KEYS), criterion.scale
    levels = tuple(
        BlindLevel(
            value=level,
            typed=scale.text(level),
            key=number(level) if len(number(level)) == 1 else next(spare_keys, ""),
            label=scale.labels[level],
            anchor=criterion.anchors.get(level, ""),
            examples=tuple(
                BlindExample(example.question, example.answer, example.reason)
                for example in criterion.examples
                if example.level == level
            ),
            asks_note=criterion.asks_note and not scale.accepts(level),
        )
        for level in scale
    )
    return BlindCriterion(
        criterion.name,
        criterion.question,
        criterion.guidance,
        levels or _CHOICES,
        criterion.reasons,
        criterion.since,
        is_ticked=scale.is_failure,
    )


def blind_contexts(items: Sequence[Item]) -> tuple[BlindContext, list[BlindContext]]:
    """Splits what the answers were given into what they share, and the rest of each one's own."""
    history, own_histories = _split_recorded([_blind_turns(item.history) for item in items], ())
    question, own_questions = _split_recorded([item.question for item in items], "")
    reference, own_references = _split_recorded([item.reference for item in items], "")
    passages, own_passages = _split([item.contexts for item in items], ())
    own = zip(own_histories, own_questions, own_references, own_passages, strict=True)
    return BlindContext(history, question, reference, passages), [BlindContext(*parts) for parts in own]


def _blind_turns(history: Sequence[Turn]) -> tuple[BlindTurn, ...]:
    turns, calls_so_far = [], 0
    for turn in history:
        turns.append(BlindTurn(turn.role, turn.content, blind_calls(turn.steps, calls_so_far + 1)))
        calls_so_far += len(turn.steps)
    return tuple(turns)


def _split(values: Sequence[T], empty: T) -> tuple[T, list[T]]:
    """The value if all answers have the same, else each answer's own."""
    if all(value == values[0] for value in values):
        return values[0], [empty for _ in values]
    return empty, list(values)


def _split_recorded(values: Sequence[T], empty: T) -> tuple[T, list[T]]:
    """As `_split`, but what only one file recorded belongs to both answers, and must not set one of them apart."""
    recorded = next((value for value in values if value), empty)
    return _split([value or recorded for value in values], empty)


@cache
def _markdown() -> MarkdownIt:
    """A Markdown renderer under which raw HTML stays text, and nothing can be fetched or followed."""
    return MarkdownIt("js-default").disable(["image", "link", "autolink", "reference"])


def side_of(task: Task, step: Step) -> str | None:
    """Which of the task's answers the step is about, or None for both."""
    return None if len(step.item_ids) > 1 else SIDES[task.item_ids.index(step.item_ids[0])]


def milliseconds(row: Work) -> float:
    """When the row was made, as the browser counts time. 0 if that is not known."""
    return round(row.rated_at.timestamp() * 1000) if row.rated_at else 0


def blind_task(stored: StoredTask, rubric: Rubric, items: Mapping[str, Item], work: Sequence[Work]) -> BlindTask:
    """The task as its reviewer is given it. `work` is all of theirs on its answers."""
    task = stored.task
    shown = [items[item_id] for item_id in task.item_ids]
    shared, contexts = blind_contexts(shown)
    answers = tuple(
        BlindAnswer(
            calls=blind_calls(item.steps, sum(len(turn.calls) for turn in shared.history + context.history) + 1),
            text=item.answer,
            formatted=_markdown().render(item.answer) if len(item.answer) <= _MAX_FORMATTED_CHARACTERS else None,
            context=context,
            note=note_on(stored, side, work),
            noted_at=stored.noted_at(side),
        )
        for side, item, context in zip(SIDES, shown, contexts, strict=False)
    )
    steps = _blind_steps(task, rubric, items, work)
    further = (NO_ANSWER, DOES_NOT_APPLY) if task.drawn_for else (DOES_NOT_APPLY,)
    return BlindTask(stored.uid, task.skipped, shared, answers, steps, further)


def _blind_steps(task: Task, rubric: Rubric, items: Mapping[str, Item], work: Sequence[Work]) -> tuple[BlindStep, ...]:
    steps = steps_of(rubric, task, items)
    counting = {row.key: row for row in latest(work)}
    rows = [counting.get(step.key(task.reviewer)) for step in steps]
    # A finished task stays so when a criterion is reworded, but its old ratings answer another question.
    unanswered = still_open(rubric, replace(task, rubric_version=str(rubric.version)), steps, answered_under(work))
    return tuple(
        BlindStep(
            criterion=step.criterion.name,
            side=side_of(task, step),
            passage=step.passage,
            value=value_shown(task, row) if row and step not in unanswered else None,
            at=milliseconds(row) if row else 0,
        )
        for step, row in zip(steps, rows, strict=True)
    )


def value_shown(task: Task, row: Work) -> float | str:
    """The row's value, with a choice turned to the sides that this task shows."""
    if isinstance(row, Reading) and row.no_answer:
        return NO_ANSWER.value
    if isinstance(row, Rating):
        return NOT_APPLICABLE_TEXT if row.value == NOT_APPLICABLE else row.value
    if isinstance(row, PassageMark):
        return float(row.relevant)
    return row.choice if row.item_a == task.item_a else _SWAPPED[row.choice]
