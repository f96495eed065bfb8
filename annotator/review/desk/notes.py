"""A reviewer's note on an answer: a comment, what it points at, the modes ticked, and their own answer."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from annotator.store.queue import StoredTask
from calibration.study.current_ratings import latest
from calibration.study.records import MarkedWords, Rating, Task
from calibration.study.steps import Work

SIDES = ("a", "b")


@dataclass(frozen=True)
class Note:
    comment: str = ""
    marks: tuple[MarkedWords, ...] = ()
    reasons: tuple[str, ...] = ()
    call: int | None = None
    right_answer: str = ""

    @classmethod
    def of(cls, row: Rating | Task, suffix: str = "") -> "Note":
        return cls(**{part.name: getattr(row, part.name + suffix) for part in fields(cls)})


def ratings_on(task: Task, side: str, work: Iterable[Work]) -> list[Rating]:
    """The ratings among the reviewer's work that the note on this side belongs to, corrected ones included."""
    item_id = task.item_ids[SIDES.index(side)]
    own = (row for row in work if isinstance(row, Rating) and row.item_id == item_id and row.criterion in task.criteria)
    return [row for row in own if getattr(row, "batch", None) == (task.batch if task.drawn_for else None)]


def note_on(stored: StoredTask, side: str, work: Iterable[Work]) -> Note:
    """The note on the task's left (`a`) or right (`b`) answer.

    An answer can be drawn again in a later batch. Until that task's note is changed, it is that of the earlier ratings.
    """
    task = stored.task
    note = Note.of(task, f"_{side}")
    if stored.noted_at(side) or note != Note():
        return note
    earlier = latest(ratings_on(task, side, work))
    return Note(
        comment=next((rating.comment for rating in earlier if rating.comment), ""),
        marks=tuple(sorted({mark for rating in earlier for mark in rating.marks})),
        reasons=tuple(dict.fromkeys(reason for rating in earlier for reason in rating.reasons)),
        call=next((rating.call for rating in earlier if rating.call), None),
        right_answer=next((rating.right_answer for rating in earlier if rating.right_answer), ""),
    )


def set_note(stored: StoredTask, side: str, note: Note, at: float) -> None:
    stored.task = replace(stored.task, **{f"{part}_{side}": value for part, value in vars(note).items()})
    if side == "a":
        stored.noted_a = at
    else:
        stored.noted_b = at
