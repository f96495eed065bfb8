"""Which answers and pairs still wait for the ratings that were first asked of them."""

from collections import defaultdict

from calibration.study.model import Study
from calibration.study.records import Task
from calibration.study.steps import open_steps

Subject = tuple[str, ...]


def unfinished(study: Study) -> dict[str, set[Subject]]:
    """For each criterion, the answers or pairs that a batch has asked about and that have no finished label yet.

    A label that was finished stays so when a later batch asks for more. A second opinion holds nothing up here.
    """
    open_in: dict[tuple[str, Subject], set[str]] = defaultdict(set)
    for task, steps in open_steps(study):
        for step in () if task.skipped or task.second_opinion else steps:
            open_in[step.criterion.name, tuple(sorted(step.item_ids))].add(task.batch)
    found: dict[str, set[Subject]] = defaultdict(set)
    if not open_in:
        return found
    raters: dict[tuple[str, Subject], list[str]] = defaultdict(list)
    for rating in study.current_ratings:
        raters[rating.criterion, (rating.item_id,)].append(rating.reviewer)
    for preference in study.current_preferences:
        raters[preference.criterion, preference.pair].append(preference.reviewer)
    tasks: dict[tuple[str, Subject], list[Task]] = defaultdict(list)
    for task in study.tasks:
        for subject in {tuple(sorted(task.item_ids)), *((item_id,) for item_id in task.item_ids)}:
            tasks[task.reviewer, subject].append(task)
    for (criterion, subject), batches in open_in.items():
        own = (tasks[reviewer, subject] for reviewer in raters.get((criterion, subject), ()))
        if not any(_rated_elsewhere(study, criterion, each, batches) for each in own):
            found[criterion].add(subject)
    return found


def _rated_elsewhere(study: Study, criterion: str, tasks: list[Task], open_batches: set[str]) -> bool:
    """Whether a reviewer with these tasks gave their rating outside the batches that still wait."""
    asking = [task for task in tasks if criterion in task.criteria]
    if not any(task.batch in open_batches for task in asking):
        return True
    done = (task for task in asking if task.batch not in open_batches and not task.skipped and not task.withdrawn)
    return any(study.rubric.counts(criterion, task.rubric_version) for task in done)
