"""Changing a study's rubric."""

from collections.abc import Collection

from annotator.store.stored_study import StoredStudy
from calibration.study.model import Study
from calibration.study.records import Decision
from calibration.study.revision import changes_between, revised
from calibration.study.rubric import Example, Rubric
from calibration.study.tables import UNDER_A_RUBRIC
from calibration.wording import counted, listed


def in_use(study: Study) -> bool:
    return any(getattr(study, table.name) for table in UNDER_A_RUBRIC)


def what_is_lost(study: Study, new: Rubric, same_meaning: Collection[str] = ()) -> list[str]:
    """Sentences on the criteria that a new rubric removes, and on the labels that it stops counting."""
    rubric = revised(study.rubric, new, same_meaning, in_use=in_use(study))
    lost = [f"{each.name} is removed." for each in study.rubric.criteria if rubric.find(each.name) is None]
    for noun, labels in (
        ("rating", study.current_ratings),
        ("preference", study.current_preferences),
        ("decision", study.current_decisions),
    ):
        dropped = [label.criterion for label in labels if not rubric.counts(label.criterion, label.rubric_version)]
        if dropped:
            lost.append(f"{counted(len(dropped), noun)} of {listed(sorted(set(dropped)))} will be kept, but not count.")
    return lost


def change_rubric(stored: StoredStudy, new: Rubric, same_meaning: Collection[str] = ()) -> Rubric:
    old = stored.rubric()
    rubric = revised(old, new, same_meaning, in_use=stored.has_had(*UNDER_A_RUBRIC))
    if rubric is not old:
        changes = "; ".join(changes_between(old, rubric)) or "its name or order"
        stored.describe("rubric", f"Changed the rubric: {changes}")
        stored.set_rubric(rubric)
    return rubric


def add_example(stored: StoredStudy, decision: Decision) -> None:
    """Show a decided answer under its level. The wording stays, so earlier ratings go on counting."""
    study = stored.load()
    item, criterion = study.item_by_id[decision.item_id], study.rubric.require(decision.criterion)
    example = Example(
        level=decision.value,
        question=item.question,
        answer=item.answer,
        reason=decision.reason,
        question_id=item.question_id,
    )
    others = [e for e in criterion.examples if (e.question_id, e.answer) != (item.question_id, item.answer)]
    taught = criterion.model_copy(update={"examples": (*others, example)})
    criteria = tuple(taught if each is criterion else each for each in study.rubric.criteria)
    change_rubric(stored, study.rubric.model_copy(update={"criteria": criteria}))
