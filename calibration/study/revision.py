"""Making the next version of a rubric."""

from collections.abc import Collection

from calibration.errors import InputError
from calibration.study.rubric import Criterion, Rubric
from calibration.wording import listed

_WORDING = ("question", "guidance", "levels", "anchors", "kind", "options")


def reworded(old: Rubric, new: Rubric) -> list[str]:
    """The criteria that keep their scale but read differently, so that only the lead can say if they mean the same."""
    return [
        before.name
        for criterion in new.criteria
        if (before := old.find(criterion.name))
        and _same_scale(before, criterion)
        and not means_as_before(before, criterion)
    ]


def _same_scale(old: Criterion, new: Criterion) -> bool:
    return (old.scale.levels, old.options) == (new.scale.levels, new.options)


def means_as_before(old: Criterion, new: Criterion) -> bool:
    return all(getattr(old, part) == getattr(new, part) for part in _WORDING)


def _as_removed(rubric: Rubric, criterion: Criterion) -> Criterion | None:
    """The criterion as it was when it was removed, if it is being put back word for word."""
    last = next(filter(None, (each.find(criterion.name) for each in reversed(rubric.earlier))), None)
    return last if last and means_as_before(last, criterion) else None


def revised(old: Rubric, new: Rubric, same_meaning: Collection[str] = (), *, in_use: bool = True) -> Rubric:
    """`new` as the successor of `old`. Its ratings go on counting where the wording, or else the meaning, is the same.

    A rubric that is not yet `in_use` is simply replaced.
    """
    version = old.version + 1 if in_use else old.version
    same = {new.require(name).name.casefold() for name in same_meaning}
    changed = {name.casefold() for name in reworded(old, new)} - same

    def placed(criterion: Criterion) -> Criterion:
        before = old.find(criterion.name) or _as_removed(old, criterion)
        rescaled = before is None or not _same_scale(before, criterion)
        if rescaled and criterion.name.casefold() in same:
            raise InputError(f"{criterion.name!r} is new or has other levels, so earlier ratings can't count for it.")
        since = version if before is None or rescaled or criterion.name.casefold() in changed else before.since
        return criterion.model_copy(update={"name": before.name if before else criterion.name, "since": since})

    criteria = tuple(map(placed, new.criteria))
    if (new.name, criteria) == (old.name, old.criteria):
        return old
    return next_version(old, new.model_copy(update={"criteria": criteria}), version)


def next_version(old: Rubric, new: Rubric, version: int) -> Rubric:
    """`new` under this number. It follows `old`, or replaces it if the number is the same."""
    earlier = old.earlier if version == old.version else (*old.earlier, old.model_copy(update={"earlier": ()}))
    return new.model_copy(update={"version": version, "earlier": earlier})


def changes_between(old: Rubric, new: Rubric) -> list[str]:
    """What one version changed, in words."""
    changes = [f"{c.name} removed" for c in old.criteria if new.find(c.name) is None]
    for criterion in new.criteria:
        if (before := old.find(criterion.name)) is None:
            changes.append(f"{criterion.name} added")
        elif parts := [part for part, value in criterion if part != "since" and value != getattr(before, part, None)]:
            changes.append(f"{criterion.name} changed ({listed(parts)}){_effect_on_ratings(before, criterion)}")
    return changes


def _effect_on_ratings(old: Criterion, new: Criterion) -> str:
    if new.since == old.since:
        return ""
    return ", and earlier ratings " + ("no longer count" if new.since > old.since else "count again")
