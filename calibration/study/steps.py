"""What a task asks, and how much of it is done."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from calibration.study.model import Study
from calibration.study.records import Item, Preference, Rating, Task, version_number
from calibration.study.rubric import Criterion, Rubric


@dataclass(frozen=True, slots=True)
class Step:
    """One rating of one answer, or one choice between two."""

    criterion: Criterion
    item_ids: tuple[str, ...]

    def key(self, reviewer: str) -> Hashable:
        """The key of the rating or preference that answers this step."""
        about = tuple(sorted(self.item_ids)) if self.criterion.for_pairs else self.item_ids[0]
        return (about, reviewer, self.criterion.name)


def steps_for(rubric: Rubric, criteria: Iterable[str], items: Sequence[Item]) -> list[Step]:
    """Each answer on each criterion that applies to it, then the choices between the two."""
    names = set(criteria)
    asked = [criterion for criterion in rubric.criteria if criterion.name in names]
    steps = [Step(c, (item.id,)) for item in items for c in asked if not c.for_pairs and c.applies_to(item)]
    if len(items) == 2:
        pair = (items[0].id, items[1].id)
        steps += [Step(c, pair) for c in asked if c.for_pairs and all(c.applies_to(item) for item in items)]
    return steps


def answered_under(rows: Iterable[Rating | Preference]) -> dict[Hashable, int]:
    """For each step's key, the newest rubric version that it was answered under."""
    versions: dict[Hashable, int] = {}
    for row in rows:
        versions[row.key] = max(versions.get(row.key, 0), version_number(row.rubric_version))
    return versions


def still_open(rubric: Rubric, task: Task, steps: Iterable[Step], answered: Mapping[Hashable, int]) -> list[Step]:
    """A rating answers a step if it counted when the task was drawn, so rewording reopens no finished task."""
    then = rubric.as_of(task.rubric_version)
    return [
        step
        for step in steps
        if answered.get(step.key(task.reviewer), 0) < (then.find(step.criterion.name) or step.criterion).since
    ]


def open_steps(study: Study) -> list[tuple[Task, list[Step]]]:
    """Every task that stands, with the steps that its reviewer has yet to answer."""
    answered = answered_under([*study.ratings, *study.preferences]) if study.tasks else {}
    return [
        (task, still_open(study.rubric, task, task_steps(study, task), answered))
        for task in study.tasks
        if not task.withdrawn
    ]


def task_steps(study: Study, task: Task) -> list[Step]:
    return steps_for(study.rubric, task.criteria, [study.item_by_id[item_id] for item_id in task.item_ids])
