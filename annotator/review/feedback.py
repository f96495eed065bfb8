"""From production traces to the reviewers' desks, and from there into the golden set."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from annotator.review.batches import Plan, plan_batch
from annotator.review.golden import add_questions
from annotator.review.sampling import Draw
from annotator.review.team import with_links
from annotator.store.studies import StoredStudy
from calibration.monitoring.failures import reviewed_traces
from calibration.monitoring.sampling import Pick, Picked
from calibration.study.production import only_answers, only_traces
from calibration.study.records import GoldenQuestion
from calibration.study.tables import BATCHES, ITEMS, SAMPLES, SCORES, TASKS


def assign_traces(
    stored: StoredStudy,
    pick: Pick,
    picked: Picked,
    *,
    overlap: int = 2,
    criteria: Sequence[str] = (),
    reviewers: Sequence[str] = (),
) -> Plan:
    """Store the traces and share them out. One that was drawn before keeps its ratings."""
    known = stored.load().item_by_id
    stored.add(ITEMS, [item for item in picked.items if item.id not in known])
    scored = {score.key for score in stored.read(SCORES)}
    stored.add(SCORES, [score for score in picked.scores if score.key not in scored])
    study, ids = stored.load(), [item.id for item in picked.items]
    taken = {batch.name for batch in study.batches} | {sample.batch for sample in study.samples}
    draw = Draw(
        unit="answers",
        size=len(ids),
        overlap=overlap,
        seed=pick.seed,
        name=next(name for n in count(1) if (name := f"traces-{pick.kind}-{n}") not in taken),
        # A random batch is there to check thresholds, so it asks no more than those need.
        criteria=criteria or (picked.criteria if pick.kind == "random" else ()),
        reviewers=reviewers,
        item_ids=ids if pick.kind == "targeted" else (),
    )
    plan = plan_batch(only_traces(only_answers(study, ids)), draw, with_links(stored))
    plan = replace(
        plan,
        batch=replace(plan.batch, method=picked.method),
        samples=tuple(replace(sample, probability=picked.probability) for sample in plan.samples),
    )
    stored.add(BATCHES, [plan.batch])
    stored.add(SAMPLES, plan.samples)
    stored.add(TASKS, plan.tasks)
    return plan


def promote_failures(stored: StoredStudy, references: Mapping[str, str] | None = None) -> list[GoldenQuestion]:
    """All confirmed failures; or those that `references` names by their answer's id, each with its expected answer."""
    failures = reviewed_traces(stored.load()).failures
    if references is None:
        return add_questions(stored, [failure.as_question() for failure in failures])
    return add_questions(stored, [f.as_question(references[f.item.id]) for f in failures if f.item.id in references])
