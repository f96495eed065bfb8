"""What stops counting when a batch is cancelled, or a reviewer, version, judge or batch is excluded."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from typing import Any

from calibration.study.model import Study
from calibration.study.production import only_answers
from calibration.study.readings import with_checks_ended
from calibration.study.records import Subject, Task
from calibration.study.steps import Work, all_work, answered_under, still_open, task_steps
from calibration.study.tables import TABLES, WORK


def what_counts(study: Study) -> Study:
    """The study less what is cancelled or excluded. Applying this twice changes nothing more."""
    if any(batch.cancelled for batch in study.batches):
        study = _with_batches_cancelled(study)
    if batches := study.excluded(Subject.BATCH):
        study = _without_work_for(study, batches)
    if versions := study.excluded(Subject.VERSION):
        study = only_answers(study, [item.id for item in study.items if item.version not in versions])
    for subject in Subject:
        if names := study.excluded(subject):
            study = _without_rows_of(study, subject, names)
    return with_checks_ended(study)


def _without_rows_of(study: Study, subject: Subject, names: Collection[str]) -> Study:
    kept: dict[str, Any] = {
        table.name: tuple(row for row in getattr(study, table.name) if getattr(row, column) not in names)
        for table in TABLES
        if (column := table.owner_column(subject))
    }
    return replace(study, **kept)


def _asked(task: Task) -> Iterator[Hashable]:
    criteria = (*task.criteria, None) if task.passages else task.criteria
    check = task.batch if task.drawn_for else None
    return ((task.reviewer, item_id, criterion, check) for item_id in task.item_ids for criterion in criteria)


def _given(row: Work) -> set[Hashable]:
    return {
        (row.reviewer, item_id, getattr(row, "criterion", None), getattr(row, "batch", None))
        for item_id in row.item_ids
    }


def _work_for(study: Study, batches: Collection[str], others: Collection[str]) -> list[Work]:
    """The work that these batches asked for, and that none of the `others` did."""
    asked = {step for task in study.tasks if task.batch in batches for step in _asked(task)}
    elsewhere = {step for task in study.tasks if task.batch in others and not task.withdrawn for step in _asked(task)}
    return [row for row in all_work(study) if _given(row) <= asked and not _given(row) <= elsewhere]


def _with_batches_cancelled(study: Study) -> Study:
    """Open tasks are withdrawn. A batch that nobody worked on goes; in any other, the ratings keep their design."""
    cancelled = {batch.name for batch in study.batches if batch.cancelled}
    standing = {task.batch for task in study.tasks} - cancelled
    worked_on = {name: {i for row in _work_for(study, [name], standing) for i in row.item_ids} for name in cancelled}
    study = _without_rows_of(study, Subject.BATCH, [name for name in cancelled if not worked_on[name]])
    answered = answered_under(all_work(study))

    def is_finished(task: Task) -> bool:
        has_answers = all(item_id in study.item_by_id for item_id in task.item_ids)
        return has_answers and not still_open(study.rubric, task, task_steps(study, task), answered)

    tasks = tuple(
        replace(task, withdrawn=True) if task.batch in cancelled and not is_finished(task) else task
        for task in study.tasks
    )
    # A targeted answer that nobody rated would be kept out of every rate for no reason.
    samples = tuple(
        sample
        for sample in study.samples
        if sample.batch not in cancelled or sample.kind == "random" or sample.item_id in worked_on[sample.batch]
    )
    return replace(study, tasks=tasks, samples=samples)


def _without_work_for(study: Study, batches: Collection[str]) -> Study:
    """An imported batch has no tasks, so its work is all that was done on the answers which it alone drew."""
    with_tasks = {task.batch for task in study.tasks}
    imported = {s.item_id for s in study.samples if s.batch in batches and s.batch not in with_tasks}
    imported -= {sample.item_id for sample in study.samples if sample.batch not in batches}
    gone = {row.key: row for row in _work_for(study, batches, with_tasks.difference(batches))}
    gone |= {row.key: row for row in all_work(study) if not imported.isdisjoint(row.item_ids)}
    kept: dict[str, Any] = {
        table.name: tuple(row for row in getattr(study, table.name) if row.key not in gone) for table in WORK
    }
    left_bare = {(row.item_id, row.criterion) for row in study.ratings if row.key in gone}
    left_bare -= {(row.item_id, row.criterion) for row in kept["ratings"]}
    kept["decisions"] = tuple(row for row in study.decisions if (row.item_id, row.criterion) not in left_bare)
    return replace(study, **kept)
