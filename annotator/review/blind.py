"""All that a reviewer is ever given.

These types have no field for a version, a model, a tag, a judge's score, another reviewer's work or an imported id.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from annotator.store.queue import StoredTask
from calibration.study.records import Item, PassageMark, Rating, Span, Task, Turn
from calibration.study.rubric import Criterion, Rubric
from calibration.study.steps import PASSAGE_RELEVANCE, Step, Work, answered_under, steps_of, still_open
from calibration.wording import number

SIDES = ("a", "b")
# For levels that are not one digit. The desk's own keys, and Streamlit's `r` and `c`, are not among them.
_SPARE_KEYS = "xyzwvuqpolgedi"
_MAX_FORMATTED_CHARACTERS = 20_000


@dataclass(frozen=True)
class BlindContext:
    """What an answer was given, or what two answers both were."""

    history: tuple[Turn, ...]
    question: str
    reference: str
    passages: tuple[str, ...]


@dataclass(frozen=True)
class Note:
    comment: str
    marks: tuple[Span, ...]
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class BlindAnswer:
    text: str
    formatted: str | None
    context: BlindContext
    note: Note
    noted_at: float


@dataclass(frozen=True)
class BlindStep:
    """`side` is None for what concerns both answers. `value` is the reviewer's own, and `at` when they gave it."""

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


@dataclass(frozen=True)
class BlindExample:
    question: str
    answer: str
    reason: str


@dataclass(frozen=True)
class BlindLevel:
    value: float | str
    number: str
    key: str
    label: str
    anchor: str = ""
    examples: tuple[BlindExample, ...] = ()


@dataclass(frozen=True)
class BlindCriterion:
    name: str
    question: str
    guidance: str
    levels: tuple[BlindLevel, ...]
    reasons: tuple[str, ...]


_CHOICES = (
    BlindLevel("a", "", "a", "A is better"),
    BlindLevel("tie", "", "t", "Tie"),
    BlindLevel("b", "", "b", "B is better"),
)


def blind_criteria(rubric: Rubric) -> list[BlindCriterion]:
    return [blind_criterion(each) for each in (*rubric.criteria, PASSAGE_RELEVANCE)]


def blind_criterion(criterion: Criterion) -> BlindCriterion:
    spare = iter(_SPARE_KEYS)
    levels = tuple(
        BlindLevel(
            value=level,
            number=number(level),
            key=number(level) if len(number(level)) == 1 else next(spare, ""),
            label=criterion.levels[level],
            anchor=criterion.anchors.get(level, ""),
            examples=tuple(
                BlindExample(e.question, e.answer, e.reason) for e in criterion.examples if e.level == level
            ),
        )
        for level in criterion.scale
    )
    return BlindCriterion(criterion.name, criterion.question, criterion.guidance, levels or _CHOICES, criterion.reasons)


def blind_contexts(items: Sequence[Item]) -> tuple[BlindContext, list[BlindContext]]:
    """What the answers have in common, and the rest of each one's own."""
    parts = [(item.history, item.question, item.reference, item.contexts) for item in items]
    empty = ((), "", "", ())
    common = []
    for at, values in enumerate(zip(*parts, strict=True)):
        # A question or reference that only one file recorded belongs to both, and must not set that answer apart.
        distinct = set(values) if at == len(empty) - 1 else set(filter(None, values)) or {empty[at]}
        common.append(distinct.pop() if len(distinct) == 1 else None)
    shared = [none if value is None else value for value, none in zip(common, empty, strict=True)]
    own = [[v if c is None else none for v, c, none in zip(each, common, empty, strict=True)] for each in parts]
    return BlindContext(*shared), [BlindContext(*each) for each in own]  # type: ignore[arg-type]


@cache
def _markdown() -> MarkdownIt:
    """Raw HTML stays text, and nothing can be fetched or followed."""
    return MarkdownIt("js-default").disable(["image", "link", "autolink", "reference"])


def note_on(task: Task, side: str) -> Note:
    return Note(*(getattr(task, f"{part}_{side}") for part in ("comment", "marks", "reasons")))


def side_of(task: Task, step: Step) -> str | None:
    return None if len(step.item_ids) > 1 else SIDES[task.item_ids.index(step.item_ids[0])]


def milliseconds(row: Work) -> float:
    return round(row.rated_at.timestamp() * 1000) if row.rated_at else 0


def blind_task(stored: StoredTask, rubric: Rubric, items: Mapping[str, Item], own: Mapping[object, Work]) -> BlindTask:
    """`own` holds the reviewer's latest work for each step's key."""
    task, shown = stored.task, [items[item_id] for item_id in stored.task.item_ids]
    steps = steps_of(rubric, task, items)
    given = {step.key(task.reviewer): own[key] for step in steps if (key := step.key(task.reviewer)) in own}
    unanswered = {step.key(task.reviewer) for step in still_open(rubric, task, steps, answered_under(given.values()))}

    def blind_step(step: Step) -> BlindStep:
        row = given.get(step.key(task.reviewer))
        value: float | str | None = None
        if row and row.key not in unanswered:
            if isinstance(row, Rating):
                value = row.value
            elif isinstance(row, PassageMark):
                value = float(row.relevant)
            else:
                value = row.choice if row.item_a == task.item_a else {"a": "b", "b": "a"}.get(row.choice, "tie")
        return BlindStep(step.criterion.name, side_of(task, step), step.passage, value, milliseconds(row) if row else 0)

    shared, contexts = blind_contexts(shown)
    answers = tuple(
        BlindAnswer(
            text=item.answer,
            formatted=_markdown().render(item.answer) if len(item.answer) <= _MAX_FORMATTED_CHARACTERS else None,
            context=context,
            note=note_on(task, side),
            noted_at=getattr(stored, f"noted_{side}"),
        )
        for side, item, context in zip(SIDES, shown, contexts, strict=False)
    )
    return BlindTask(stored.uid, task.skipped, shared, answers, tuple(map(blind_step, steps)))
