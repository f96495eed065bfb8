"""What a task asks, and how much of it is done."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from calibration.study.model import Study
from calibration.study.records import Item, Task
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


def answered_keys(study: Study) -> set[Hashable]:
    return {row.key for rows in (study.ratings, study.preferences) for row in rows}


def open_steps(study: Study) -> list[tuple[Task, list[Step]]]:
    """Every task, with the steps that its reviewer has yet to answer."""
    answered = answered_keys(study) if study.tasks else set()
    return [
        (task, [step for step in task_steps(study, task) if step.key(task.reviewer) not in answered])
        for task in study.tasks
    ]


def task_steps(study: Study, task: Task) -> list[Step]:
    return steps_for(study.rubric, task.criteria, [study.item_by_id[item_id] for item_id in task.item_ids])
