"""A reviewer's note on an answer: their comment, the words that they marked, and the reasons that they ticked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from annotator.store.queue import StoredTask
from calibration.study.records import Rating, Span, Task
from calibration.study.steps import Work
from calibration.study.which_ratings_count import latest

SIDES = ("a", "b")


@dataclass(frozen=True)
class Note:
    comment: str = ""
    marks: tuple[Span, ...] = ()
    reasons: tuple[str, ...] = ()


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
    if side == "a":
        note = Note(task.comment_a, task.marks_a, task.reasons_a)
    else:
        note = Note(task.comment_b, task.marks_b, task.reasons_b)
    if stored.noted_at(side) or note != Note():
        return note
    earlier = latest(ratings_on(task, side, work))
    return Note(
        comment=next((rating.comment for rating in earlier if rating.comment), ""),
        marks=tuple(sorted({mark for rating in earlier for mark in rating.marks})),
        reasons=tuple(dict.fromkeys(reason for rating in earlier for reason in rating.reasons)),
    )


def set_note(stored: StoredTask, side: str, note: Note, at: float) -> None:
    if side == "a":
        stored.task = replace(stored.task, comment_a=note.comment, marks_a=note.marks, reasons_a=note.reasons)
        stored.noted_a = at
    else:
        stored.task = replace(stored.task, comment_b=note.comment, marks_b=note.marks, reasons_b=note.reasons)
        stored.noted_b = at
