"""Turning what a reviewer did into rows. Rows are only ever added, and an event is applied once."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from annotator.review.batches.second_opinions import ask_second_opinions
from annotator.review.desk.blind import NO_ANSWER, side_of
from annotator.review.desk.notes import SIDES, Note, note_on, ratings_on, set_note
from annotator.store.queue import Queue, StoredTask
from calibration.study.current_ratings import latest
from calibration.study.readings import as_reading
from calibration.study.records import MarkedWords, PassageMark, Preference, Rating
from calibration.study.scale import NOT_APPLICABLE, NOT_APPLICABLE_TEXT
from calibration.study.steps import answered_under, steps_of, still_open
from calibration.study.tables import WORK

MAX_COMMENT_CHARACTERS = 10_000
MAX_MARKS = 200
# A clock that runs ahead must not make a rating that no later one can correct.
_MAX_MILLISECONDS_AHEAD = 60_000

Word = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]


class Event(BaseModel):
    """One thing that a reviewer did: answer a step, change a note, or skip a task."""

    id: Word
    task: Word
    kind: Literal["answer", "note", "skip"]
    # Milliseconds since 1970, by the server's clock as the browser reckons it.
    at: float = Field(ge=0, allow_inf_nan=False)
    side: Literal["a", "b"] | None = None
    criterion: str = ""
    passage: int = 0
    value: float | Literal["a", "b", "tie", "none", "n/a"] | None = None
    seconds: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    # The rubric version that was on screen.
    version: int = Field(default=1, ge=1)
    comment: str = Field(default="", max_length=MAX_COMMENT_CHARACTERS)
    marks: tuple[MarkedWords, ...] = Field(default=(), max_length=MAX_MARKS)
    reasons: tuple[str, ...] = ()
    call: int | None = Field(default=None, ge=1)
    right_answer: str = Field(default="", max_length=MAX_COMMENT_CHARACTERS)


class _RefusedError(Exception):
    """The event can never be saved, so the desk is to stop sending it."""


@dataclass
class Receipt:
    saved: list[str] = field(default_factory=list)
    # Why each of these can never be saved.
    refused: dict[str, str] = field(default_factory=dict)
    rows_added: int = 0
    # The batches of releases' checks that they were in.
    checks: set[str] = field(default_factory=set)


def save_events(queue: Queue, raw_events: Sequence[dict[str, Any]]) -> Receipt:
    """Applies the events in the order that they happened. A bad one is refused, and holds up no other."""
    receipt, events = Receipt(), []
    for raw in raw_events:
        try:
            events.append(Event.model_validate(raw))
        except ValidationError:
            receipt.refused[str(raw.get("id"))[:64]] = "The server could not read it."
    saver = _Saver(queue, {event.task for event in events})
    for event in sorted(events, key=lambda event: event.at):
        try:
            saver.apply(event)
            receipt.saved.append(event.id)
        except _RefusedError as refusal:
            receipt.refused[event.id] = str(refusal)
    receipt.rows_added = saver.finish()
    receipt.checks = {each.task.batch for each in saver.tasks.values() if each.task.drawn_for}
    return receipt


class _Saver:
    """Gathers the rows that some events make, and writes them all at `finish`."""

    def __init__(self, queue: Queue, uids: set[str]) -> None:
        self.queue, self.rubric = queue, queue.study.rubric()
        self.tasks = queue.tasks(uids)
        self.applied = queue.applied_events(self.tasks)
        # The same answer may be in another batch's task too, which this work then finishes.
        asked = {item_id for each in self.tasks.values() for item_id in each.task.item_ids}
        self.related = {each.uid: each for each in queue.open_tasks_on(asked)} | self.tasks
        item_ids = {item_id for each in self.related.values() for item_id in each.task.item_ids}
        self.items, self.work = queue.items(item_ids), queue.own_work(item_ids)
        self.stored_count = len(self.work)
        self.new_events: list[tuple[str, str]] = []

    def apply(self, event: Event) -> None:
        if (stored := self.tasks.get(event.task)) is None:
            raise _RefusedError("That task is not yours.")
        if (event.task, event.id) in self.applied:
            return
        at = min(event.at, time.time() * 1000 + _MAX_MILLISECONDS_AHEAD)
        if event.kind == "answer":
            self._answer(stored, event, at)
        elif event.kind == "note":
            self._note(stored, event, at)
        if event.kind != "note" and at >= stored.touched:
            stored.task, stored.touched = replace(stored.task, skipped=event.kind == "skip"), at
        self.applied.add((event.task, event.id))
        self.new_events.append((event.task, event.id))

    def _answer(self, stored: StoredTask, event: Event, at: float) -> None:
        task, rubric = stored.task, self.rubric.as_of(str(event.version))
        steps = {(s.criterion.name, side_of(task, s), s.passage): s for s in steps_of(rubric, task, self.items)}
        if (step := steps.get((event.criterion, event.side, event.passage))) is None:
            raise _RefusedError("The task doesn't ask that.")
        if not (stored.done or step.passage or self.rubric.counts(step.criterion.name, str(rubric.version))):
            # It comes too late to finish the task under the old meaning.
            stored.task = replace(task, rubric_version=str(self.rubric.version))
        shared: dict[str, Any] = {
            "reviewer": task.reviewer,
            "criterion": step.criterion.name,
            "rubric_version": str(rubric.version),
            "rated_at": _moment(at),
            "seconds": event.seconds,
        }
        levels = step.criterion.scale.levels
        if step.passage and event.value in levels:
            mark: dict[str, Any] = {"passage": step.passage, "relevant": bool(event.value), "rated_at": _moment(at)}
            self.work += [PassageMark(item_id=each, reviewer=task.reviewer, **mark) for each in step.item_ids]
        elif step.criterion.scale.for_pairs and event.value in ("a", "b", "tie", "n/a"):
            first, second = step.item_ids
            self.work.append(Preference(item_a=first, item_b=second, choice=event.value, order_known=True, **shared))
        elif event.side and not step.passage and event.value in (*levels, NOT_APPLICABLE_TEXT):
            value = event.value if isinstance(event.value, float) else NOT_APPLICABLE
            rating = Rating(item_id=step.item_ids[0], value=value, **shared)
            rating = self._with_note(rating, note_on(stored, event.side, self.work))
            self.work.append(as_reading(rating, step.check) if step.check else rating)
        elif event.side and step.check and event.value == NO_ANSWER.value:
            note = note_on(stored, event.side, self.work)
            for each in (each for each in steps.values() if each.item_ids == step.item_ids):
                rating = Rating(item_id=step.item_ids[0], value=each.criterion.scale.levels[0], **shared)
                rating = replace(rating, criterion=each.criterion.name, seconds=event.seconds if each is step else 0)
                self.work.append(as_reading(self._with_note(rating, note), step.check, no_answer=True))
        else:
            raise _RefusedError("That is not on the scale.")

    def _with_note(self, rating: Rating, note: Note) -> Rating:
        criterion = self.rubric.as_of(rating.rubric_version).require(rating.criterion)
        reasons = tuple(reason for reason in note.reasons if reason in criterion.reasons)
        return replace(rating, **vars(replace(note, reasons=reasons)))

    def _note(self, stored: StoredTask, event: Event, at: float) -> None:
        if event.side not in SIDES[: len(stored.task.item_ids)]:
            raise _RefusedError("The task has no such answer.")
        side = str(event.side)
        item = self.items[stored.task.item_ids[SIDES.index(side)]]
        if any(not mark.start < mark.end <= len(item.answer) for mark in event.marks):
            raise _RefusedError("A mark lies outside the answer.")
        if (event.call or 0) > len(item.steps) + sum(len(turn.steps) for turn in item.history):
            raise _RefusedError("The answer has no such tool call.")
        if at < stored.noted_at(side):
            return
        offered = [
            reason for criterion in self.rubric.as_of(str(event.version)).criteria for reason in criterion.reasons
        ]
        note = Note(
            comment=event.comment.replace("\x00", ""),
            marks=tuple(sorted(set(event.marks))),
            reasons=tuple(dict.fromkeys(reason for reason in offered if reason in event.reasons)),
            call=event.call,
            right_answer=event.right_answer.replace("\x00", ""),
        )
        before = note_on(stored, side, self.work)
        set_note(stored, side, note, at)
        # A rating takes only the parts that changed. The others may be newer there, from another task on this answer.
        changes = {part: value for part, value in vars(note).items() if value != getattr(before, part)}
        for rating in latest(ratings_on(stored.task, side, self.work)):
            noted = self._with_note(rating, replace(Note.of(rating), **changes))
            if changes and noted != rating:
                # It keeps the rating's own time, so that it can't displace a correction made elsewhere.
                self.work.append(replace(noted, seconds=None))

    def finish(self) -> int:
        """Writes the new rows and the tasks' states, and asks for second opinions. Returns how many rows that was."""
        added = self.work[self.stored_count :]
        for table in WORK:
            self.queue.study.add(table, [row for row in added if type(row) is table.record])
        self.queue.remember_events(self.new_events)
        answered, changed = answered_under(self.work), {uid for uid, _ in self.new_events}
        for stored in self.related.values():
            task = stored.task
            done = not still_open(self.rubric, task, steps_of(self.rubric, task, self.items), answered)
            if stored.uid in changed or done != stored.done:
                stored.done, stored.task = done, replace(task, skipped=task.skipped and not done)
                self.queue.save(stored)
        if added:
            ask_second_opinions(self.queue.study, {item_id for row in added for item_id in row.item_ids})
        return len(added)


def _moment(milliseconds: float) -> datetime:
    return datetime.fromtimestamp(round(milliseconds) / 1000, UTC)
