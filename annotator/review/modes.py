"""From notes to failure modes: starting to read, sorting, changing the modes, and asking them."""

import random
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count, cycle

from annotator.review.access import Lead
from annotator.review.batches.assign import BatchPlan, draw_batch, store_batch
from annotator.review.golden import set_golden
from annotator.review.requests import BatchRequest
from annotator.review.rubrics import change_rubric
from annotator.review.team import with_links
from annotator.store.stored_study import StoredStudy
from calibration.analysis.evidence import Evidence
from calibration.analysis.pace import team_pace
from calibration.errors import InputError
from calibration.planning.follow_up import follow_up_chances
from calibration.report.next_steps import NOTES
from calibration.study.current_ratings import latest
from calibration.study.golden import GoldenSet, questions_of
from calibration.study.model import Study
from calibration.study.records import Batch, GoldenQuestion, Sample, Sorting, Task
from calibration.study.rubric import MAX_MODE_NAME, Criterion, Rubric, failure_mode, load_built_in, parse_rubric
from calibration.study.steps import open_steps
from calibration.study.tables import BATCHES, DECISIONS, RATINGS, SCORES, SORTINGS
from calibration.topics.failure_modes import counted_modes
from calibration.wording import counted, listed, printable

NOTES_TO_START = 100
_SORTED = "sorting"


def start_notes(lead: Lead) -> BatchPlan:
    """Give the lead some answers to pass or fail, with a note on each failure."""
    with lead.writing() as stored:
        rubric, usual = stored.rubric(), load_built_in(NOTES).criteria[0]
        asked = next((each for each in rubric.criteria if each.asks_note), None)
        if asked is None:
            own = rubric.find(usual.name)
            asked = own.model_copy(update={"asks_note": True}) if own and own.levels else usual
            _set_criteria(stored, {asked.name: asked})
        name = _free_name(NOTES, stored.read(BATCHES))
    draw = BatchRequest(
        unit="answers",
        size=NOTES_TO_START,
        count_new=True,
        overlap=1,
        reviewers=(lead.name,),
        criteria=(asked.name,),
        name=name,
    )
    return draw_batch(lead, draw)


def _free_name(wanted: str, batches: Sequence[Batch]) -> str:
    taken = {batch.name for batch in batches}
    return next(name for n in count(1) if (name := f"{wanted}-{n}" if n > 1 else wanted) not in taken)


def _set_criteria(
    stored: StoredStudy, changed: Mapping[str, Criterion | None], ticks: Mapping[str, str] = {}
) -> Rubric:
    """Replace, add or remove criteria by name, and rename the `ticks` that stand beside others."""
    rubric = stored.rubric()
    criteria = [changed.get(each.name, each) for each in rubric.criteria]
    criteria += [each for name, each in changed.items() if not rubric.find(name)]
    ticked = (
        each.model_copy(update={"reasons": tuple(dict.fromkeys(ticks.get(name, name) for name in each.reasons))})
        for each in criteria
        if each
    )
    tree = rubric.model_copy(update={"criteria": tuple(ticked)}).to_tree()
    return change_rubric(stored, parse_rubric(tree, "The rubric"))


def _require_mode(rubric: Rubric, name: str) -> Criterion:
    if (mode := rubric.mode(name)) is None or mode.name != name:
        raise InputError(f"The mode {name!r} has been changed or removed meanwhile. Look at the modes again.")
    return mode


def _new_name(rubric: Rubric, name: str, instead_of: Criterion | None = None) -> str:
    name = printable(" ".join(name.split()))
    if not 0 < len(name) <= MAX_MODE_NAME:
        raise InputError(f"Give the mode a name, of up to {MAX_MODE_NAME} characters.")
    if (holder := rubric.mode(name) or rubric.find(name)) and holder != instead_of:
        raise InputError(f"The name {name!r} is taken, by {holder.name!r}.")
    return name


def add_modes(stored: StoredStudy, names: Collection[str]) -> None:
    """Make criteria of those that aren't yet, so that they can be asked and judged."""
    rubric = stored.rubric()
    new: dict[str, Criterion] = {}
    for name in names:
        mode = rubric.mode(name) or failure_mode(_new_name(rubric, name))
        if not rubric.find(mode.name):
            new.setdefault(mode.name.casefold(), mode)
    if new:
        _set_criteria(stored, {mode.name: mode for mode in new.values()})
        stored.describe("rubric", f"Added the failure mode {listed(mode.name for mode in new.values())}")


def sort_notes(lead: Lead, sorted_into: Mapping[str, Sequence[str]]) -> None:
    """By answer, its modes, which are made if they are new. One sitting of sorting is one line of the history."""
    with lead.reading() as stored:
        rubric = stored.rubric()
    if new := [name for names in sorted_into.values() for name in names if not rubric.mode(name)]:
        with lead.writing() as stored:
            add_modes(stored, new)
    with lead.writing() as stored:
        rubric, gone = stored.rubric(), stored.undone_answers()
        held = {row.item_id: row.modes for row in stored.read(SORTINGS) if not row.suggested_by}
        rows = []
        for item_id, names in sorted_into.items():
            modes = tuple(dict.fromkeys(mode.name for name in names if (mode := rubric.mode(name))))
            if held.get(item_id) != modes and item_id not in gone:
                rows.append(Sorting(item_id=item_id, modes=modes, decided_by=lead.name))
        for last in stored.changes()[-1:]:
            if (last.kind, last.by) == (_SORTED, lead.name):
                stored.journal.resume(last.number)
        stored.describe(_SORTED, "Sorted notes into failure modes")
        stored.add(SORTINGS, rows)


def store_suggestions(stored: StoredStudy, model: str, suggested: Mapping[str, Sequence[str]]) -> None:
    stored.describe("suggestion", f"{model} suggested modes for {counted(len(suggested), 'note')}")
    stored.add(SORTINGS, [Sorting(item_id=i, modes=tuple(modes), suggested_by=model) for i, modes in suggested.items()])


def edit_mode(stored: StoredStudy, name: str, new_name: str, question: str) -> str:
    """Rename a mode, or reword it. People's answers go with a new name, but don't count for a new question."""
    rubric = stored.rubric()
    old = _require_mode(rubric, name)
    new_name, is_same_question = _new_name(rubric, new_name, old), question.strip() == old.question
    if not question.strip() or (is_same_question and old.question == failure_mode(name).question):
        question = failure_mode(new_name).question
    is_renamed = new_name.casefold() != name.casefold()
    formerly = tuple(each for each in (*old.formerly, name) if each.casefold() != new_name.casefold())
    new = old.model_copy(
        update={"name": new_name if is_renamed else name, "question": question.strip(), "formerly": formerly}
    )
    study = stored.load(with_excluded=True)
    version = str(_set_criteria(stored, {name: new}, {name: new.name}).version)
    if is_renamed and is_same_question:
        _carry_over(stored, study, name, new.name, version)
    stored.describe("rubric", f"Renamed the mode {name} to {new.name}" if is_renamed else f"Reworded the mode {name}")
    return new.name


def _carry_over(stored: StoredStudy, study: Study, old: str, new: str, version: str) -> None:
    for table, rows in ((RATINGS, study.finished_ratings), (DECISIONS, study.current_decisions)):
        stored.add(table, [replace(row, criterion=new, rubric_version=version) for row in rows if row.criterion == old])
    stored.add(SCORES, [replace(row, criterion=new) for row in latest(study.scores) if row.criterion == old])
    stored.flag_tasks()


def merge_modes(stored: StoredStudy, name: str, into: str) -> None:
    """A yes to either is a case of the merged mode. A no to one says nothing of it, so it is asked anew."""
    rubric = stored.rubric()
    gone, kept = _require_mode(rubric, name), _require_mode(rubric, into)
    merged = kept.model_copy(
        update={"question": f"{kept.question} Or: {gone.question}", "formerly": (*kept.formerly, *gone.formerly, name)}
    )
    _set_criteria(stored, {name: None, into: merged}, {name: into})
    stored.describe("rubric", f"Merged the mode {name} into {into}")


def split_mode(stored: StoredStudy, name: str, new_name: str) -> None:
    """Its notes stay in it until they are sorted again. What people said of the whole no longer counts for the rest."""
    rubric = stored.rubric()
    old, new = _require_mode(rubric, name), failure_mode(_new_name(rubric, new_name))
    rest = old.model_copy(update={"guidance": f"{old.guidance} This leaves out: {new.name}.".strip()})
    _set_criteria(stored, {name: rest, new.name: new})
    stored.describe("rubric", f"Split {new.name} off the mode {name}")


def plan_follow_up(study: Study, linked: Collection[str], overlap: int = 1) -> BatchPlan:
    """The batch that asks each mode that has a case of the failed answers, and of a sample of the accepted ones."""
    evidence = Evidence(study)
    modes, read = [labels.criterion.name for labels in counted_modes(evidence)], evidence.read_for()
    if not modes or read is None:
        raise InputError("Sort some notes into modes first.")
    earlier = {batch.name for batch in study.batches if batch.follows}
    chances = follow_up_chances(evidence, read, {each.item_id for each in study.samples if each.batch in earlier})
    name, members = _free_name("modes", study.batches), [each for each in study.members if each.name in linked]
    readers = [each.name for each in members if each.role == "reviewer" or each.name in read.reviewers]
    readers = readers or [each.name for each in members]
    if len(readers) < overlap:
        raise InputError(f"That takes {counted(overlap, 'reviewer')} with a link. Invite more.")
    given = {rating.key for rating in study.finished_ratings}
    given |= {step.key(task.reviewer) for task, steps in open_steps(study) for step in steps}
    turns, pace, tasks, seconds = cycle(readers), team_pace(study), [], defaultdict[str, float](float)
    for item_id in random.Random(0).sample(sorted(chances), len(chances)):
        done = {m.name for m in study.members if all((item_id, m.name, mode) in given for mode in modes)}
        for _ in range(overlap - len(done)):
            done.add(reviewer := next(each for each in turns if each not in done))
            tasks.append(Task(batch=name, reviewer=reviewer, item_a=item_id, criteria=tuple(modes)))
            seconds[reviewer] += pace.seconds([study.item_by_id[item_id]], len(modes))
    if not tasks:
        raise InputError("Every mode has been asked of these answers already.")
    method = "the failed answers and some accepted ones"
    return BatchPlan(
        batch=Batch(
            name=name,
            kind="random",
            unit="answers",
            size=len(chances),
            overlap=overlap,
            seed=0,
            method=method,
            follows=read.criterion.name,
        ),
        criteria=tuple(modes),
        samples=tuple(Sample(item_id=i, batch=name, kind="random", probability=p) for i, p in chances.items()),
        tasks=tuple(tasks),
        seconds=seconds,
        pace=pace,
        warnings=(),
    )


def ask_modes(lead: Lead, overlap: int = 1) -> BatchPlan:
    with lead.planning(lambda stored: plan_follow_up(stored.load(), with_links(stored), overlap)) as (stored, plan):
        add_modes(stored, plan.criteria)
        version = str(stored.rubric().version)
        return store_batch(
            stored, replace(plan, tasks=tuple(replace(each, rubric_version=version) for each in plan.tasks))
        )


def right_answers(study: Study) -> list[GoldenQuestion]:
    """What reviewers would have answered, as golden questions, where the set has no expected answer yet."""
    golden, offered = GoldenSet(study.golden), {}
    for rating in (each for each in study.current_ratings if each.right_answer.strip()):
        item = study.item_by_id[rating.item_id]
        for question in golden.like(item)[:1] or questions_of([item]):
            if not (question.reference.strip() and question in study.golden):
                offered[question.question_id] = replace(question, reference=rating.right_answer.strip())
    return list(offered.values())


def take_right_answer(stored: StoredStudy, question: GoldenQuestion) -> None:
    study = stored.load()
    if question not in right_answers(study):
        raise InputError("That answer or the golden set has changed meanwhile. Look at it again.")
    set_golden(
        stored,
        study,
        list(({each.question_id: each for each in study.golden} | {question.question_id: question}).values()),
    )
    stored.describe("golden", "Added a reviewer's right answer to the golden set")
