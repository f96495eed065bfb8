"""Putting mistakes right: undoing, excluding, renaming, and cancelling a batch."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from annotator.review.releases import move_files_after_undo
from annotator.store.access import Access
from annotator.store.stored_study import StoredStudy
from annotator.store.studies import checked_name
from calibration.errors import InputError
from calibration.study.exclusions import what_counts
from calibration.study.history.model import Change, ChangeKind, History
from calibration.study.history.undo import (
    Renaming,
    after_undo,
    consequences,
    differences,
    effects_on_releases,
    first_undone,
    renaming_after,
    undoable,
)
from calibration.study.judge_name import BASELINE_PREFIX, JudgeName
from calibration.study.model import Study
from calibration.study.records import Exclusion, ReservedVersion, Subject
from calibration.study.tables import BATCHES, EXCLUSIONS, MEMBERS, TABLES
from calibration.wording import listed


@dataclass(frozen=True)
class UndoPlan:
    change: Change
    summary: str
    # What it does, and what depends on the change.
    consequences: list[str]
    before: History
    after: History
    renaming: Renaming | None


def plan_undo(stored: StoredStudy, number: int, *, lead: str | None = None) -> UndoPlan:
    """What undoing a change would do. A `lead` is kept from locking themselves out."""
    before = stored.history()
    change = undoable(before.changes, number)
    undo_number = before.changes[-1].number + 1
    after = after_undo(
        before, Change(number=undo_number, kind=ChangeKind.UNDO, summary="", by="", at=datetime.now(UTC), undoes=number)
    )
    target = first_undone(before.changes, change)
    verb = "Undid" if target.number in after.undone else "Brought back"
    sentences = consequences(before, after)
    if renaming := renaming_after(after):
        _refuse_taken(stored, renaming.subject, renaming.old, renaming.new)
        sentences.append(f"The {renaming.subject} {renaming.old} is called {renaming.new} again.")
    leads = {e.record.name for e in after.entries[MEMBERS] if not e.undone and e.record.role == "lead"}
    if lead is not None and lead not in leads:
        raise InputError(f"Without change {target.number} you would be no lead. Ask another lead to undo it.")
    return UndoPlan(change, f"{verb} change {target.number}: {target.summary}", sentences, before, after, renaming)


def undo(access: Access, number: int, *, lead: str | None = None) -> tuple[UndoPlan, int | None]:
    """Returns what was done, and the number of the undo. Only a command moves the files that `release` moved."""
    with access.planning(lambda stored: plan_undo(stored, number, lead=lead), on_every_rating=True) as (stored, plan):
        store_undo(stored, plan)
        moved = [] if lead else filter(None, move_files_after_undo(stored, plan.before.study, plan.after.study))
        return replace(plan, consequences=[*plan.consequences, *moved]), stored.journal.number


def store_undo(stored: StoredStudy, plan: UndoPlan) -> None:
    stored.describe(ChangeKind.UNDO, plan.summary)
    stored.journal.update(undoes=plan.change.number)
    stored.save_history(plan.before, plan.after)
    if plan.renaming:
        stored.swap_names(plan.renaming.subject, plan.renaming.old, plan.renaming.new)


def names_of(study: Study, subject: Subject) -> list[str]:
    """Every reviewer, version, judge or batch that the study has."""
    columns = ((table, table.owner_column(subject)) for table in TABLES)
    return sorted({getattr(row, column) for table, column in columns if column for row in getattr(study, table.name)})


def _known(names: Collection[str], subject: Subject, name: str) -> str:
    alike = [each for each in names if each.casefold() == name.strip().casefold()]
    if not alike:
        raise InputError(f"The study has no {subject} {name!r}. It has: {listed(names)}.")
    return name if name in alike else alike[0]


def _all_names(stored: StoredStudy, subject: Subject) -> list[str]:
    study = stored.load(with_excluded=True)
    return sorted({*names_of(study, subject), *study.excluded(subject)})


def exclude(stored: StoredStudy, subject: Subject, name: str) -> list[str]:
    """Keep something's rows, but stop counting them. Returns sentences on what that did."""
    name, before = _known(_all_names(stored, subject), subject, name), stored.load()
    if name in before.excluded(subject):
        raise InputError(f"The {subject} {name} is excluded already.")
    stored.describe("exclude", f"Excluded the {subject} {name}")
    stored.add(EXCLUSIONS, [Exclusion(subject=subject, name=name)])
    return [*differences(before, stored.load()), f"Excluded the {subject} {name}."]


def before_excluding(study: Study, subject: Subject, name: str) -> list[str]:
    """What excluding would do to releases."""
    after = what_counts(replace(study, exclusions=(*study.exclusions, Exclusion(subject=subject, name=name))))
    return list(effects_on_releases(study, after))


def include(stored: StoredStudy, subject: Subject, name: str) -> list[str]:
    """End an exclusion. Returns sentences on what that did."""
    before = stored.load()
    if name not in before.excluded(subject):
        raise InputError(f"The {subject} {name} is not excluded.")
    stored.describe("include", f"Brought back the {subject} {name}")
    stored.remove(EXCLUSIONS, [Exclusion(subject=subject, name=name)])
    return [f"Brought back the {subject} {name}.", *differences(before, stored.load())]


def _refuse_taken(stored: StoredStudy, subject: Subject, old: str, new: str) -> None:
    if any(name != old and name.casefold() == new.casefold() for name in _all_names(stored, subject)):
        raise InputError(f"The study has a {subject} called {new!r} already, and two are never made one.")


def rename(stored: StoredStudy, subject: Subject, old: str, new: str) -> str:
    """Change a name everywhere. Returns a sentence that says so."""
    old, new = _known(_all_names(stored, subject), subject, old), checked_name(new, f"A {subject}")
    if old == new:
        raise InputError(f"The {subject} is called {new} already.")
    if subject is Subject.VERSION and ReservedVersion.PRODUCTION in (old, new):
        raise InputError(f"The version {ReservedVersion.PRODUCTION} is kept for answers from production.")
    if subject is Subject.JUDGE and JudgeName.parse(new).is_baseline:
        raise InputError(f"Judge names that start with {BASELINE_PREFIX!r} are kept for the free scores.")
    _refuse_taken(stored, subject, old, new)
    summary = f"Renamed the {subject} {old} to {new}"
    stored.describe(ChangeKind.RENAME, summary)
    stored.swap_names(subject, old, new)
    stored.journal.note_value("name", old, new)
    stored.journal.update(subject=subject.value, name=new)
    return f"{summary}."


def cancel_batch(stored: StoredStudy, name: str) -> list[str]:
    """Withdraw one batch's open tasks. Its ratings go on counting. Returns sentences on what that did."""
    batches = {batch.name: batch for batch in stored.read(BATCHES)}
    batch, before = batches[_known(batches, Subject.BATCH, name)], stored.load()
    if batch.cancelled:
        raise InputError(f"The batch {batch.name} is cancelled already.")
    stored.describe("cancel", f"Cancelled the batch {batch.name}")
    stored.replace(BATCHES, [replace(batch, cancelled=True)])
    return [f"Cancelled the batch {batch.name}.", *differences(before, stored.load())]
