"""Undoing a change, and saying what that does."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

from calibration.errors import InputError
from calibration.study.current_ratings import latest
from calibration.study.history.model import FINAL, Action, Change, ChangeKind, History, undone_numbers
from calibration.study.history.rubric import replayed_rubric
from calibration.study.history.settle import settled
from calibration.study.model import Study
from calibration.study.records import Subject
from calibration.study.revision import changes_between
from calibration.study.steps import open_steps
from calibration.study.tables import GOLDEN, ITEMS, RATINGS, WORK
from calibration.wording import counted, listed


@dataclass(frozen=True)
class Renaming:
    subject: Subject
    old: str
    new: str


def undoable(changes: Sequence[Change], number: int) -> Change:
    """The change with this number, if it can be undone."""
    change = next((each for each in changes if each.number == number), None)
    if change is None:
        raise InputError(f"The history has no change {number}.", "See the changes with `judgeproof history`.")
    if change.kind in FINAL:
        raise InputError(f"Change {number} can't be undone: {FINAL[change.kind]}.")
    if undo := undone_numbers(changes).get(number):
        raise InputError(
            f"Change {number} is undone already.",
            f"To bring it back, undo change {undo} with `judgeproof undo {undo}`.",
        )
    return change


def first_undone(changes: Sequence[Change], change: Change) -> Change:
    """The change at the bottom of a line of undos."""
    by_number = {each.number: each for each in changes}
    while change.undoes is not None:
        change = by_number[change.undoes]
    return change


def after_undo(history: History, undo: Change) -> History:
    """The history with this undo added. Names are left to `renaming_after`."""
    after = settled(replace(history, changes=(*history.changes, undo)))
    target, head = first_undone(after.changes, undo), history.head
    if "rubric" in target.after:
        head = replace(head, rubric=replayed_rubric(after))
    if "highlight" in target.after:
        head = replace(head, highlight=_value(after, [c for c in after.changes if "highlight" in c.after], "highlight"))
    return replace(after, head=head)


def _value(history: History, changes: Sequence[Change], name: str) -> Any:
    """What the last of these changes that stands made it, or else what it was before the first."""
    standing = [change for change in changes if change.number not in history.undone]
    return standing[-1].after[name] if standing else changes[0].before[name]


def renaming_after(history: History) -> Renaming | None:
    """The renaming that the history's last change, an undo, calls for."""
    target = first_undone(history.changes, history.changes[-1])
    if target.kind != ChangeKind.RENAME:
        return None
    line = [change for change in history.changes if (change.subject, change.name) == (target.subject, target.name)]
    name = _value(history, line, "name")
    return None if name == target.name else Renaming(Subject(target.subject), target.name, name)


def _tally(study: Study) -> dict[str, int]:
    return {
        ITEMS.noun: len(study.items),
        RATINGS.noun: len(study.current_ratings),
        "reading": len(latest(study.readings)),
        "preference": len(study.current_preferences),
        "passage mark": len(study.current_passage_marks),
        "decision": len(study.current_decisions),
        "score": len(study.current_scores) + len(study.current_judge_preferences),
        GOLDEN.noun: len(study.golden),
        "team member": len(study.members),
    }


def _open_tasks(study: Study) -> int:
    return sum(bool(steps) for _, steps in open_steps(study))


def effects_on_releases(before: Study, after: Study) -> Iterator[str]:
    gone = set(before.versions) - set(after.versions)
    for version, release in after.current_releases.items():
        if version not in gone and (lost := gone & {release.baseline_version, release.reference_version}):
            yield (
                f"The release {version} was checked against {listed(sorted(lost))}. Without those answers, what people "
                "found there no longer counts. A decision on it stays."
            )
    for version in (each for each in before.accepted_releases if each not in after.accepted_releases):
        yield f"{version} is no longer an accepted release, so no thresholds file should have it as its baseline."


def differences(before: Study, after: Study) -> Iterator[str]:
    """Sentences on what counts in one study and not in the other."""
    yield from effects_on_releases(before, after)
    then, now = _tally(before), _tally(after)
    if lost := [counted(then[noun] - now[noun], noun) for noun in now if now[noun] < then[noun]]:
        yield f"No longer counting, but kept: {listed(lost)}."
    if gained := [counted(now[noun] - then[noun], noun) for noun in now if now[noun] > then[noun]]:
        yield f"Counting again: {listed(gained)}."
    for noun, rows in (("rating", "current_ratings"), ("decision", "current_decisions"), ("score", "current_scores")):
        was = {row.key: row for row in getattr(before, rows)}
        if other := sum(was.get(row.key, row) != row for row in getattr(after, rows)):
            yield f"Another value counts for {counted(other, noun)}."
    if more := _open_tasks(after) - _open_tasks(before):
        yield f"{'Back on' if more > 0 else 'Withdrawn from'} reviewers' desks: {counted(abs(more), 'open task')}."
    if changes := changes_between(before.rubric, after.rubric):
        yield f"In the rubric: {'; '.join(changes)}."


def consequences(before: History, after: History) -> list[str]:
    """What an undo does, and what depends on the change that it undoes."""
    sentences = list(differences(before.study, after.study))
    gone = before.study.item_by_id.keys() - after.study.item_by_id.keys()
    work = [pair for table in WORK for pair in zip(before.entries[table], after.entries[table], strict=True)]
    standing = [(old.record, new.record) for old, new in work if not new.undone]
    if any(old.item_ids != new.item_ids and gone.isdisjoint(new.item_ids) for old, new in standing):
        sentences.append("Reviewers' work moves to the same answers under their other version.")
    if any(not gone.isdisjoint(new.item_ids) for _, new in standing):
        sentences.append("Reviewers' work on those answers counts again if you import them under the right version.")
    newly_undone = after.undone.keys() - before.undone.keys()
    staying = [entry for entry in after.entries[ITEMS] if entry.change in newly_undone and not entry.undone]
    bringers = {edit.change for entry in staying for edit in entry.edits if edit.action is Action.BROUGHT}
    if names := _standing_changes(after, bringers):
        sentences.append(f"Staying, since {names} brought the same: {counted(len(staying), 'answer')}.")
    edited = (e for e in after.entries[ITEMS] if not e.undone and any(each.change in newly_undone for each in e.edits))
    if read := sum(any(each.action is Action.DERIVED for each in entry.edits) for entry in edited):
        sentences.append(f"Keeping the texts that reviewers rated them with: {counted(read, 'answer')}.")
    if names := _standing_changes(after, _dependents(before, after, gone)):
        sentences.append(f"Depending on it: {names}.")
    return sentences


def _dependents(before: History, after: History, gone: Set[str]) -> Iterator[int | None]:
    """The changes that added a row about an answer that goes, or that edited a row that goes."""
    for table, entries in after.entries.items():
        for old, new in zip(before.entries[table], entries, strict=True):
            if not new.undone and not gone.isdisjoint(new.record.item_ids):
                yield new.change
            elif new.undone and not old.undone:
                yield from (edit.change for edit in new.edits if edit.action is Action.CHANGED)


def _standing_changes(history: History, numbers: Iterable[int | None]) -> str:
    """Those of the changes that stand, in words. Empty if none does."""
    wanted = set(numbers) - history.undone.keys()
    names = [f"change {change.number} ({change.kind})" for change in history.changes if change.number in wanted]
    return listed(names, 8) if names else ""
