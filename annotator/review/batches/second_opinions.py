"""Second opinions in an adaptive batch: which tasks get one, who gives it, and where it goes in their queue.

No judge's score enters any of this, since asking more often where people and the judge differ would flatter the judge.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from annotator.review.team import with_links
from annotator.store import adaptive
from annotator.store.queue import WINDOW
from annotator.store.stored_study import StoredStudy
from calibration.analysis.design.second_opinions import doubts
from calibration.planning.one_reading import one_reading_is_unreliable
from calibration.study.model import Study
from calibration.study.records import Batch, Subject, Task
from calibration.study.steps import all_work, answered_under, open_steps, still_open, task_steps
from calibration.study.tables import TASKS
from calibration.wording import counted

# The share of the tasks with only top ratings that get a second opinion all the same.
CHECKED = 0.15
# A second opinion goes behind the `WINDOW` of tasks that a desk holds, so that it arrives as any other task does.
_MIXED_AMONG = 3
# Agreement is watched from the first of these numbers of finished tasks, and on no more than the second.
_WATCHED_FROM, _WATCHED_UP_TO = 20, 150

Reason = Literal["doubt", "check", "fallback"]


def ask_second_opinions(stored: StoredStudy, item_ids: Collection[str] | None = None) -> int:
    """Add the tasks that new ratings of these answers, or of any, call for. Returns how many that was."""
    rated = None if item_ids is None else set(item_ids)
    return sum(_ask_in(stored, batch, rated) for batch in adaptive.adaptive_batches(stored))


def _ask_in(stored: StoredStudy, batch: Batch, rated: set[str] | None) -> int:
    finished = adaptive.first_readings(stored, batch)
    touched = [ids for ids in finished if rated is None or not rated.isdisjoint(ids)]
    if not touched:
        return 0

    def part(tasks: Sequence[tuple[str, ...]]) -> Study:
        return adaptive.part_of_study(stored, batch, {item_id for ids in tasks for item_id in ids})

    study, watched = part(touched), finished[:_WATCHED_UP_TO]
    two_on_each = adaptive.fell_back(stored, batch)
    bad_news = readers_differ(study) and touched[0] in watched
    if not two_on_each and bad_news and agree_poorly(part(watched), batch):
        study, two_on_each = part(finished), True
    positions = adaptive.open_positions(stored)
    queues = {name: positions.get(name, []) for name in _takers(stored, study, batch)}
    tasks = second_opinions(study, batch, queues, two_on_each=two_on_each)
    stored.add(TASKS, tasks)
    return len(tasks)


def account_of(study: Study, batch: Batch) -> str | None:
    """What an adaptive batch has bought so far."""
    done = [task for task, steps in open_steps(study) if task.batch == batch.name and not steps]
    if not (first := {frozenset(task.item_ids) for task in done if not task.second_opinion}):
        return None
    asked = Counter(task.second_opinion for task in study.tasks if task.batch == batch.name and not task.withdrawn)
    said = (
        f"{batch.name}: {counted(len(done), 'task')} done covered {counted(len(first), batch.unit[:-1])}, where two "
        f"reviewers on each would have covered {len(done) // 2:,}. Second opinions asked: {asked['doubt']:,} on a "
        f"doubtful first rating, {asked['check']:,} as spot checks."
    )
    if asked["fallback"]:
        said += (
            f" Reviewers agreed too little to rely on one, so it fell back to two on each ({asked['fallback']:,} more)."
        )
    return said


def readers_differ(study: Study) -> bool:
    """Whether two reviewers rated an answer differently. Only that can show agreement to be poor."""
    values = {(rating.item_id, rating.criterion, rating.value) for rating in study.current_ratings}
    return len(values) > len({(item_id, criterion) for item_id, criterion, _ in values})


def _takers(stored: StoredStudy, study: Study, batch: Batch) -> list[str]:
    """The batch's reviewers who still have a link. Where that is only one, the team's other reviewers too."""
    linked = with_links(stored)
    takers = adaptive.reviewers_in(stored, batch) & linked
    if len(takers) < 2:
        takers |= {member.name for member in study.members if member.role == "reviewer"} & linked
    return sorted(takers.difference(study.excluded(Subject.REVIEWER)))


def agree_poorly(study: Study, batch: Batch) -> bool:
    """Whether the batch shows that one reading can't be relied on, so that every task needs two."""
    if sum(not task.second_opinion for task in study.tasks if task.batch == batch.name) < _WATCHED_FROM:
        return False
    return one_reading_is_unreliable(study, batch.second_opinions_on)


def second_opinions(
    study: Study, batch: Batch, queues: dict[str, list[float]], *, two_on_each: bool = False
) -> list[Task]:
    """The tasks to add for the first readings that are finished.

    `queues` has the places of the open tasks of each reviewer who may be asked, in order; it is kept up to date.
    """
    answered, doubted = answered_under(all_work(study)), doubts(study)
    readers = defaultdict(set)
    for rating in study.current_ratings:
        readers[rating.item_id].add(rating.reviewer)

    def is_finished(task: Task) -> bool:
        return not still_open(study.rubric, task, task_steps(study, task), answered)

    same_answers = defaultdict(list)
    for task in study.tasks:
        if task.batch == batch.name:
            same_answers[tuple(sorted(task.item_ids))].append(task)
    wanted = []
    for ids, tasks in sorted(same_answers.items()):
        first = next((task for task in tasks if not task.second_opinion and is_finished(task)), None)
        if first is None or any(task.second_opinion for task in tasks):
            continue
        others = set.union(*(readers[item_id] for item_id in ids)) - {first.reviewer}
        if any(is_finished(replace(first, reviewer=name)) for name in others):
            continue
        # Seeded by the task, so that asking again gives the same result.
        rng = random.Random(f"{batch.seed}/{batch.name}/{ids}")
        doubtful = (first.reviewer, first.item_a) in doubted
        if reason := _reason(doubtful=doubtful, checked=rng.random() < CHECKED, two_on_each=two_on_each):
            wanted.append((first, reason, sorted(queues.keys() - {task.reviewer for task in tasks}), rng))
    among = max(_MIXED_AMONG, 2 * len(wanted))
    return [_second(study, first, reason, able, queues, among, rng) for first, reason, able, rng in wanted if able]


def _reason(*, doubtful: bool, checked: bool, two_on_each: bool) -> Reason | None:
    if doubtful:
        return "doubt"
    if two_on_each:
        return "fallback"
    return "check" if checked else None


def _second(
    study: Study,
    first: Task,
    reason: Reason,
    able: list[str],
    queues: dict[str, list[float]],
    among: int,
    rng: random.Random,
) -> Task:
    """Give it to someone who is still blind, with the shortest queue, which steers it round an absent reviewer."""
    unblinded = {sighting.lead for sighting in study.sightings if sighting.item_id in first.item_ids}
    reviewer = min(rng.sample(able, len(able)), key=lambda name: (name in unblinded, len(queues[name])))
    left, *right = rng.sample(first.item_ids, len(first.item_ids))
    return Task(
        batch=first.batch,
        reviewer=reviewer,
        item_a=left,
        item_b=right[0] if right else None,
        criteria=first.criteria,
        passages=first.passages,
        rubric_version=str(study.rubric.version),
        second_opinion=reason,
        position=_take_place(queues[reviewer], WINDOW + rng.randrange(among + 1)),
    )


def _take_place(queue: list[float], at: int) -> float:
    position = (queue[at - 1] + queue[at]) / 2 if at < len(queue) else queue[-1] + 1 if queue else 0.0
    queue.insert(at, position)
    return position
