"""Changing a study's golden set. Its answers follow each change."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError, Problem
from calibration.identity import canonical
from calibration.io.cells import explain
from calibration.io.files import check_tree
from calibration.study.golden import GoldenSet, gist, made_id, questions_of, without_duplicates
from calibration.study.golden_merge import merged_golden
from calibration.study.merge import Merged, with_golden
from calibration.study.model import Study
from calibration.study.records import GoldenQuestion
from calibration.study.tables import GOLDEN, Rows
from calibration.wording import counted, listed


def set_golden(stored: StoredStudy, study: Study, golden: Sequence[GoldenQuestion]) -> Merged:
    """Make the set exactly this. Answers to a question that goes keep what they took from it."""
    kept = {question.question_id for question in golden}
    removed = [question for question in study.golden if question.question_id not in kept]
    merged = with_golden(study, golden)
    counts = {"added": len(merged.added[GOLDEN]), "changed": len(merged.filled_in[GOLDEN]), "removed": len(removed)}
    done = listed(f"{verb} {counted(count, 'question')}" for verb, count in counts.items() if count)
    stored.describe("golden", f"In the golden set, {done}")
    stored.remove(GOLDEN, removed)
    stored.apply(merged)
    return merged


def add_questions(stored: StoredStudy, questions: Iterable[GoldenQuestion]) -> list[GoldenQuestion]:
    """Add those that the set doesn't ask yet, and return them as they were stored."""
    study = stored.load()
    new = without_duplicates(study.golden, questions)
    set_golden(stored, study, [*study.golden, *new])
    return new


def answered_questions(study: Study) -> list[GoldenQuestion]:
    """The questions that versions answered and that the set lacks."""
    golden = GoldenSet(study.golden)
    return without_duplicates(study.golden, questions_of(i for i in study.items if not golden.answered_by(i)))


def add_answered_questions(stored: StoredStudy) -> list[GoldenQuestion]:
    return add_questions(stored, answered_questions(stored.load()))


@dataclass(frozen=True)
class GoldenChange:
    """What a file does to the set."""

    golden: Sequence[GoldenQuestion]
    new: int
    changed: int
    removed: int
    warnings: Sequence[Problem]

    @property
    def changes_anything(self) -> bool:
        return bool(self.new or self.changed or self.removed)

    def describe(self) -> str:
        if not self.changes_anything:
            return "the set already has all of this."
        return f"{counted(self.new, 'new question')}, {self.changed:,} changed, {self.removed:,} removed."


def planned(study: Study, files: Sequence[Rows], *, replacing: bool) -> GoldenChange:
    warnings = [warning for rows in files for warning in rows.warnings]
    golden = merged_golden(() if replacing else study.golden, files, warnings)
    merged = with_golden(study, golden)
    new, changed = len(merged.added[GOLDEN]), len(merged.filled_in[GOLDEN])
    return GoldenChange(golden, new, changed, len(study.golden) + new - len(golden), warnings + merged.warnings)


def take_rows(stored: StoredStudy, files: Sequence[Rows], *, replacing: bool) -> GoldenChange:
    study = stored.load()
    change = planned(study, files, replacing=replacing)
    set_golden(stored, study, change.golden)
    return change


def typed_ids(text: str, known: Collection[str]) -> list[str]:
    """Ids on lines of their own, or with commas or semicolons between them. A `known` id may hold those."""
    ids: list[str] = []
    for line in map(str.strip, text.splitlines()):
        ids += [line] if line in known else [part.strip() for part in re.split("[,;]", line)]
    return list(dict.fromkeys(filter(None, ids)))


def _as_typed(question: str, reference: str, **cells: Any) -> GoldenQuestion:
    if not question.strip():
        raise InputError("A golden question needs its text.")
    cells |= {"question": canonical(question), "reference": canonical(reference)}
    check_tree(cells, "The question")
    try:
        typed: GoldenQuestion = GOLDEN.adapter.validate_python(cells)
    except ValidationError as error:
        raise InputError(explain(error)) from None
    return typed


def _refuse_duplicate(others: Iterable[GoldenQuestion], question: GoldenQuestion) -> None:
    if same := GoldenSet(others).like(question):
        raise InputError(f"The golden set already asks this, as {same[0].question_id!r}.")


def write_question(
    stored: StoredStudy, *, question: str, reference: str, relevant_ids: Sequence[str], tags: Sequence[str]
) -> GoldenQuestion:
    typed = _as_typed(question, reference, question_id=made_id((), question), relevant_ids=relevant_ids, tags=tags)
    _refuse_duplicate(stored.read(GOLDEN), typed)
    return add_questions(stored, [typed])[0]


def edit_question(
    stored: StoredStudy,
    old: GoldenQuestion,
    *,
    question: str,
    reference: str,
    relevant_ids: Sequence[str],
    tags: Sequence[str],
) -> None:
    """Change a question. `old` is as the lead saw it, so that another lead's change is not undone unseen."""
    study = stored.load()
    if old not in study.golden:
        raise InputError("Someone changed or removed this question meanwhile. Look at it again.")
    kept = {"question_id": old.question_id, "history": old.history, "source": old.source, "extra": dict(old.extra)}
    new = _as_typed(question, reference, relevant_ids=relevant_ids, tags=tags, **kept)
    if gist(new) != gist(old):
        _refuse_duplicate(study.golden, new)
    set_golden(stored, study, [new if each == old else each for each in study.golden])


def remove_questions(stored: StoredStudy, question_ids: Collection[str]) -> None:
    known = {question.question_id: question for question in stored.read(GOLDEN)}
    if missing := [name for name in question_ids if name not in known]:
        raise InputError(f"The golden set has no question with the id {missing[0]!r}.")
    stored.describe("golden", f"In the golden set, removed {counted(len(set(question_ids)), 'question')}")
    stored.remove(GOLDEN, [known[name] for name in question_ids])
