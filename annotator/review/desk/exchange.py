"""The desk's one exchange with the server: it hands in its outbox, and gets the tasks that it lacks."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from annotator.review.access import NoAccessError, require_desk
from annotator.review.checks import go_on_with_checks, needs_going_on
from annotator.review.desk.blind import BlindCriterion, BlindTask, blind_criteria, blind_task
from annotator.review.desk.saving import Receipt, save_events
from annotator.store.database import Database, Transaction
from annotator.store.queue import Progress, Queue, WorkByAnswer
from annotator.store.studies import lock_study, open_study

# Enough to type ahead of a slow network, and to work through an outage.
TASKS_AHEAD = 50
MAX_TASKS_BACK = 5000
MAX_EVENTS = 200


class Sync(BaseModel):
    """What the desk sends: its outbox, and which tasks it has already."""

    desk: str
    events: list[dict[str, Any]] = Field(default=[], max_length=MAX_EVENTS)
    have: list[str] = Field(default=[], max_length=2 * MAX_TASKS_BACK)
    # The digest of the rubric that the tasks in `have` came with.
    rubric: str = ""
    with_skipped: bool = False
    # How many of the tasks that were last finished or skipped it wants. It asks for more as the reviewer goes back.
    back: int = Field(default=5, ge=0)


@dataclass(frozen=True)
class DeskState:
    """What the desk is sent: the fate of its events, its queue, and the tasks that it lacks."""

    saved: list[str]
    refused: dict[str, str]
    queue: list[str]
    recent: list[str]
    tasks: list[BlindTask]
    progress: Progress
    # Others are still rating, and what they find may bring this reviewer further tasks.
    more_may_come: bool
    rubric: str
    version: int
    # Only when the desk's rubric is out of date.
    criteria: list[BlindCriterion] | None
    highlight: bool
    now: float


def blind_tasks(queue: Queue, uids: Collection[str]) -> list[BlindTask]:
    """These tasks of the queue, each with what its reviewer has given so far."""
    if not uids:
        return []
    stored, rubric = queue.tasks(uids), queue.study.rubric()
    item_ids = {item_id for each in stored.values() for item_id in each.task.item_ids}
    items = queue.items(item_ids)
    work = WorkByAnswer(queue.own_work(item_ids))
    return [blind_task(stored[uid], rubric, items, work.on(stored[uid].task)) for uid in uids]


def sync(database: Database, token: str, request: Sync) -> DeskState:
    """Saves the request's events, and replies with the reviewer's queue. Whatever the reply calls saved is on disk.

    Raises `NoAccessError` unless the token is that of the desk's reviewer.
    """
    receipt = Receipt()
    if request.events:
        with database.writing() as transaction:
            study_id, reviewer = _desk_owner(transaction, token, request.desk)
            stored = lock_study(transaction, study_id, for_desk=True)
            receipt = save_events(Queue(stored, reviewer), request.events)
    with database.reading() as transaction:
        study_id, reviewer = _desk_owner(transaction, token, request.desk)
        queue = Queue(open_study(transaction, study_id), reviewer)
        # A desk that has just opened takes up a check that stopped with the server.
        if not needs_going_on(queue, receipt.checks, has_just_opened=not request.rubric):
            return _reply(queue, request, receipt)
    with database.writing() as transaction:
        go_on_with_checks(lock_study(transaction, study_id, for_desk=True), reviewer, receipt.checks)
    with database.reading() as transaction:
        return _reply(Queue(open_study(transaction, study_id), reviewer), request, receipt)


def _desk_owner(transaction: Transaction, token: str, key: str) -> tuple[int, str]:
    link = require_desk(transaction, token, key)
    if link.study_id is None:
        raise NoAccessError
    return link.study_id, link.name


def _reply(queue: Queue, request: Sync, receipt: Receipt) -> DeskState:
    rubric = queue.study.rubric()
    digest = rubric.digest
    ahead = queue.next_uids(TASKS_AHEAD, with_skipped=request.with_skipped)
    recent = queue.recent_uids(min(request.back, MAX_TASKS_BACK))
    have = set(request.have) if request.rubric == digest else set()
    return DeskState(
        saved=receipt.saved,
        refused=receipt.refused,
        queue=ahead,
        recent=recent,
        tasks=blind_tasks(queue, [uid for uid in dict.fromkeys(ahead + recent) if uid not in have]),
        progress=queue.progress(),
        more_may_come=queue.more_may_come(),
        rubric=digest,
        version=rubric.version,
        criteria=None if request.rubric == digest else blind_criteria(rubric),
        highlight=queue.study.highlight,
        now=time.time() * 1000,
    )
