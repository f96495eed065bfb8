"""Erasing answers or a whole study, and saying what that takes and what it leaves."""

from collections.abc import Collection
from dataclasses import dataclass

from annotator.store import erasing
from annotator.store.copies import Copy, known_copies
from annotator.store.database import Database
from annotator.store.stored_study import StoredStudy
from calibration.study.history.erase import Erasure, plan_erasure
from calibration.study.history.model import ChangeKind, History
from calibration.study.tables import ITEMS, RATINGS
from calibration.wording import counted, listed


@dataclass(frozen=True)
class ErasePlan:
    # What goes, in sentences.
    takes: list[str]
    # The backups and exports that hold it too.
    copies: list[Copy]
    history: History
    # None for the whole study.
    erasure: Erasure | None


def plan_erase(stored: StoredStudy, answer_ids: Collection[str] | None) -> ErasePlan:
    """What erasing these answers, or without them the study, would take."""
    history = stored.history()
    erasure = None if answer_ids is None else plan_erasure(history, dict.fromkeys(answer_ids))
    holding = None if erasure is None else erasure.ids | erasure.related_ids
    copies = [copy for copy in known_copies(stored.transaction) if copy.holds(stored.name, stored.uid, holding)]
    if erasure is not None:
        return ErasePlan(_what_goes(stored, erasure, answer_ids or ()), copies, history, erasure)
    rows = listed(counted(len(history.entries[table]), table.noun) for table in (ITEMS, RATINGS))
    return ErasePlan([f"The study {stored.name}: {rows}, its history, its links and all else."], copies, history, None)


def _what_goes(stored: StoredStudy, erasure: Erasure, named: Collection[str]) -> list[str]:
    takes = [
        f"{counted(len(erasure.items), 'answer')}, with question, history, passages, ratings, comments and scores."
    ]
    if twins := sorted(erasure.ids.difference(named)):
        takes.append(f"Among them, the same answer under another id: {listed(twins, 5)}.")
    if erasure.related_ids:
        takes.append(
            f"The same words in {counted(len(erasure.related_ids), 'other answer')} to that question or in that "
            f"conversation ({listed(sorted(erasure.related_ids), 5)}), with any open tasks. Ratings, scores and other "
            "words stay there: if those repeat what must go, erase those answers too."
        )
    if erasure.golden_ids:
        takes.append(f"{counted(len(erasure.golden_ids), 'question')} of the golden set.")
    if files := erasing.count_uploads(stored):
        takes.append(f"{counted(files, 'uploaded file')}, which may hold it.")
    return takes


def erase(stored: StoredStudy, plan: ErasePlan) -> None:
    """Carry out a plan that was made in this transaction. Once that has ended, call `clear_remains`."""
    if plan.erasure is None:
        erasing.erase_study(stored)
        return
    erasing.erase_answers(stored, plan.history, plan.erasure)
    stored.describe(ChangeKind.ERASE, f"Erased {counted(len(plan.erasure.items), 'answer')}")
    stored.journal.note_value("erased", [], plan.erasure.digests)


def clear_remains(database: Database, plan: ErasePlan) -> list[str]:
    """Clear what the database file keeps of deleted rows. Returns sentences on where the erased words still are."""
    left = [f"The {copy.kind} {copy.path} still holds it." for copy in plan.copies]
    if not erasing.purge(database):
        left.append(
            f"{database.name} was busy or its disk is full, so its free space may still hold it. Stop the server, and "
            "run SQLite's VACUUM on the file."
        )
    if database.file is None:
        left.append("PostgreSQL keeps deleted rows until VACUUM FULL, and in its write-ahead log and its own backups.")
    return left
