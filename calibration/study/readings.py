"""People's check of a release, as rows: which checks go on, and which imported ratings answer their tasks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from calibration.study.model import Study
from calibration.study.records import Rating, Reading
from calibration.study.steps import all_work, answered_under, still_open, task_steps
from calibration.study.tables import RATINGS, READINGS, Rows


def without_checks(study: Study) -> Study:
    """A check is aimed, and stops on what it finds, so its readings enter no rate or threshold."""
    checks = {batch.name for batch in study.batches if batch.release and batch.kind == "targeted"}
    if not checks:
        return study
    return replace(
        study,
        batches=tuple(batch for batch in study.batches if batch.name not in checks),
        tasks=tuple(task for task in study.tasks if task.batch not in checks),
        readings=(),
    )


def with_checks_ended(study: Study) -> Study:
    """The open tasks of a check are withdrawn once its release is decided, undone, or replaced by another."""
    going_on = {(v, each.check_id) for v, each in study.current_releases.items() if v not in study.decision_on_release}
    ended = {batch.name for batch in study.batches if batch.release and (batch.release, batch.check_id) not in going_on}
    if not ended:
        return study
    answered, tasks = answered_under(all_work(study)), list(study.tasks)
    for at, task in enumerate(tasks):
        if task.batch in ended and not task.withdrawn:
            has_answers = all(item_id in study.item_by_id for item_id in task.item_ids)
            if not has_answers or still_open(study.rubric, task, task_steps(study, task), answered):
                tasks[at] = replace(task, withdrawn=True)
    return replace(study, tasks=tuple(tasks))


def as_reading(rating: Rating, batch: str, *, no_answer: bool = False) -> Reading:
    cells = {name: getattr(rating, name) for name in (*RATINGS.columns, "extra")}
    return Reading(**cells, batch=batch, no_answer=no_answer)


def readings_apart(study: Study, rows: Rows) -> Sequence[Rows]:
    """A file's ratings, and apart from them those that answer a task of one of the study's checks.

    The reviewer may have rated the old answer long ago, and that rating must not be taken for a fresh reading. So one
    that may be an ordinary rating is a reading only beside the task's other answer.
    """
    asked = [
        (task, [(item_id, task.reviewer, criterion) for item_id in task.item_ids])
        for task in reversed(study.tasks)
        for criterion in (task.criteria if task.drawn_for else ())
    ]
    if not asked:
        return [rows]
    ordinary = {rating.key for rating in study.ratings}
    for task in (task for task in study.tasks if not task.drawn_for):
        ordinary |= {(item_id, task.reviewer, name) for item_id in task.item_ids for name in task.criteria}
    places = defaultdict(list)
    for at, rating in enumerate(rows.records):
        places[rating.key].append(at)
    is_only_checks = places.keys() <= {key for _, keys in asked for key in keys}
    found: dict[tuple[int, str], None] = {}
    for task, keys in asked:
        if all(key in places for key in keys) and (is_only_checks or not ordinary.issuperset(keys)):
            for own in (places[key] for key in keys):
                found[own.pop() if len(own) > 1 else own[0], task.batch] = None
    taken = {at for at, _ in found}
    for task, keys in asked:
        for at in (at for key in keys if key not in ordinary for at in places.get(key, ()) if at not in taken):
            found[at, task.batch] = None
            taken.add(at)
    ratings, readings = (
        replace(rows, records=[], lines=[]),
        Rows(READINGS, rows.path, unit=rows.unit, history=rows.history),
    )
    for at, batch in sorted(found):
        readings.add(rows.lines[at], as_reading(rows.records[at], batch))
    for at in sorted(set(range(len(rows.records))) - taken):
        ratings.add(rows.lines[at], rows.records[at])
    return [ratings, readings]
