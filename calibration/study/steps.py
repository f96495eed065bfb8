"""What a task asks, and how much of it is done."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from calibration.study.model import Study
from calibration.study.records import Item, PassageMark, Preference, Rating, Task, version_number
from calibration.study.rubric import Criterion, Rubric

Work = Rating | Preference | PassageMark

# Asked beside the rubric's criteria. None of those can have this name, since a name is trimmed.
PASSAGE_RELEVANCE = Criterion.model_construct(
    name=" passage",
    question="Does this passage help to answer the question?",
    levels={0.0: "Not relevant", 1.0: "Relevant"},
    anchors={0.0: "It is at most on the same topic.", 1.0: "A right answer could rest on it, wholly or in part."},
    accept=1.0,
)


@dataclass(frozen=True, slots=True)
class Step:
    """One rating of one answer, one choice between two, or one mark on a passage that one or both of them saw."""

    criterion: Criterion
    item_ids: tuple[str, ...]
    # Counted from 1.
    passage: int = 0
    # The batch, where it is a release's check, which takes no earlier rating for an answer.
    check: str = ""

    def key(self, reviewer: str) -> Hashable:
        """The key of the rating, preference or passage mark that answers this step."""
        if self.passage:
            return (min(self.item_ids), reviewer, self.passage)
        about = tuple(sorted(self.item_ids)) if self.criterion.scale.for_pairs else self.item_ids[0]
        key = (about, reviewer, self.criterion.name)
        return (*key, self.check) if self.check else key


def _passage_steps(items: Sequence[Item]) -> list[Step]:
    alike = len({item.contexts for item in items}) == 1
    return [
        Step(PASSAGE_RELEVANCE, tuple(item.id for item in seen_by), position)
        for seen_by in ([items] if alike else [[item] for item in items])
        for position in range(1, len(seen_by[0].contexts) + 1)
    ]


def steps_for(rubric: Rubric, criteria: Iterable[str], items: Sequence[Item], *, passages: bool = False) -> list[Step]:
    """The passages if asked, each answer on each criterion that applies to it, then the choices between the two."""
    names = set(criteria)
    asked = [criterion for criterion in rubric.criteria if not names.isdisjoint((criterion.name, *criterion.formerly))]
    steps = _passage_steps(items) if passages else []
    steps += [Step(c, (item.id,)) for item in items for c in asked if not c.scale.for_pairs and c.applies_to(item)]
    if len(items) == 2:
        pair = (items[0].id, items[1].id)
        steps += [Step(c, pair) for c in asked if c.scale.for_pairs and all(c.applies_to(item) for item in items)]
    return steps


def answered_under(rows: Iterable[Work]) -> dict[Hashable, set[int]]:
    """For each step's key, the rubric versions that it was answered under."""
    versions: dict[Hashable, set[int]] = {}
    for row in rows:
        versions.setdefault(row.key, set()).add(version_number(getattr(row, "rubric_version", "")))
    return versions


def still_open(rubric: Rubric, task: Task, steps: Sequence[Step], answered: Mapping[Hashable, set[int]]) -> list[Step]:
    """The steps without an answer that counts now. A task that was once finished stays so, whatever is reworded."""

    def open_under(then: Rubric, newest: float) -> list[Step]:
        def is_answered(step: Step) -> bool:
            since = 1 if step.passage else (then.find(step.criterion.name) or step.criterion).since
            return any(since <= version <= newest for version in answered.get(step.key(task.reviewer), ()))

        return [step for step in steps if not is_answered(step)]

    drawn = version_number(task.rubric_version)
    if any(not open_under(then, then.version) for then in rubric.earlier if then.version >= drawn):
        return []
    return open_under(rubric, math.inf)


def all_work(study: Study) -> list[Work]:
    return [*study.ratings, *study.readings, *study.preferences, *study.passage_marks]


def open_steps(study: Study) -> list[tuple[Task, list[Step]]]:
    """Every task that stands, with the steps that its reviewer has yet to answer."""
    answered = answered_under(all_work(study)) if study.tasks else {}
    return [
        (task, still_open(study.rubric, task, task_steps(study, task), answered))
        for task in study.tasks
        if not task.withdrawn
    ]


def task_steps(study: Study, task: Task) -> list[Step]:
    return steps_of(study.rubric, task, study.item_by_id)


def steps_of(rubric: Rubric, task: Task, items: Mapping[str, Item]) -> list[Step]:
    steps = steps_for(rubric, task.criteria, [items[item_id] for item_id in task.item_ids], passages=task.passages)
    return [replace(step, check=task.batch) for step in steps] if task.drawn_for else steps
