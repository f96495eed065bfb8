"""The rubric as it would be had the undone changes never been made."""

from typing import Any

from calibration.errors import InputError
from calibration.study.history.model import History
from calibration.study.revision import means_as_before, next_version
from calibration.study.rubric import Criterion, Rubric, parse_rubric
from calibration.study.tables import UNDER_A_RUBRIC


def replayed_rubric(history: History) -> Rubric:
    """The first rubric with each standing edit applied to it, criterion by criterion and field by field."""
    edits = [change for change in history.changes if "rubric" in change.after]
    rubric = parse_rubric(edits[0].before["rubric"], "The history")
    for change in edits:
        if change.number not in history.undone:
            before, after = (parse_rubric(side["rubric"], "The history") for side in (change.before, change.after))
            try:
                rubric = parse_rubric(_edited(rubric, before, after).to_tree(), "The rubric")
            except InputError:
                raise InputError(f"Change {change.number} to the rubric builds on this one. Undo that first.") from None
    return _placed(rubric, history)


def _edited(rubric: Rubric, before: Rubric, after: Rubric) -> Rubric:
    removed = {criterion.name for criterion in before.criteria if after.find(criterion.name) is None}
    criteria = {criterion.name: criterion for criterion in rubric.criteria if criterion.name not in removed}
    for new in after.criteria:
        old, now = before.find(new.name), criteria.get(new.name)
        if old is None:
            kept = now is not None and means_as_before(now, new)
            criteria[new.name] = new.model_copy(update={"since": now.since}) if now and kept else new
        elif now is not None:
            criteria[new.name] = _with_differences(now, old, new)
    order = [criterion.name for criterion in after.criteria]
    names = order if criteria.keys() == set(order) else list(criteria)
    name = rubric.name if before.name == after.name else after.name
    return after.model_copy(update={"name": name, "criteria": tuple(criteria[each] for each in names)})


def _with_differences(now: Criterion, old: Criterion, new: Criterion) -> Criterion:
    changed: dict[str, Any] = {part: value for part, value in new if value != getattr(old, part, None)}
    if "examples" in changed:
        kept = [example for example in now.examples if example in new.examples or example not in old.examples]
        changed["examples"] = (*kept, *(e for e in new.examples if e not in old.examples and e not in kept))
    return now.model_copy(update=changed)


def _placed(wanted: Rubric, history: History) -> Rubric:
    """`wanted` as the next version, so that each row keeps the wording that it was made under."""
    now = history.head.rubric
    if (wanted.name, wanted.criteria) == (now.name, now.criteria):
        return now
    in_use = any(history.entries[table] for table in UNDER_A_RUBRIC)
    return next_version(now, wanted, now.version + 1 if in_use else now.version)
