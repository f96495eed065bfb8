"""From production traces to the reviewers' desks, and from there into the golden set."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

from annotator.review.batches.assign import BatchPlan, plan_batch, store_plan
from annotator.review.golden import add_questions
from annotator.review.requests import BatchRequest, TraceReviewRequest
from annotator.review.team import with_links
from annotator.store.access import Access
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError, Problem
from calibration.gate.file import ThresholdsFile
from calibration.identity import canonical
from calibration.io.source import Source
from calibration.monitoring.failures import reviewed_traces
from calibration.monitoring.sampling import Picked, pick_traces
from calibration.study.golden import GoldenSet
from calibration.study.production import only_answers, only_traces
from calibration.study.records import FailureChoice, GoldenQuestion
from calibration.study.tables import BATCHES, FAILURE_CHOICES, ITEMS, SAMPLES, SCORES
from calibration.wording import counted, excerpt


def draw_traces(
    access: Access, files: Sequence[Source], request: TraceReviewRequest, thresholds: ThresholdsFile | None = None
) -> tuple[BatchPlan, list[Problem]]:
    """Draw traces for review. Gives the batch, and the warnings."""
    request = request.but(seed=secrets.randbelow(10**6)) if request.seed is None else request
    # Before the study is locked: reading can take minutes, and reviewers' saves would wait.
    with access.reading() as stored:
        study = stored.load()
    picked = pick_traces(files, request, study, thresholds)
    with access.writing() as stored:
        plan = assign_traces(stored, request, picked)
    return plan, [*picked.warnings, *map(Problem, plan.warnings)]


def assign_traces(stored: StoredStudy, request: TraceReviewRequest, picked: Picked) -> BatchPlan:
    """Store the traces and share them out. One that was drawn before keeps its ratings."""
    known = stored.load(with_excluded=True).item_by_id
    stored.repeat(ITEMS, [known[item.id] for item in picked.items if item.id in known])
    stored.add(ITEMS, [item for item in picked.items if item.id not in known])
    scored = {score.key for score in stored.read(SCORES)}
    stored.add(SCORES, [score for score in picked.scores if score.key not in scored])
    study, ids = stored.load(), [item.id for item in picked.items]
    taken = {batch.name for batch in stored.read(BATCHES)} | {sample.batch for sample in stored.read(SAMPLES)}
    draw = request.as_request(BatchRequest).but(
        unit="answers",
        size=len(ids),
        name=next(name for n in count(1) if (name := f"traces-{request.kind}-{n}") not in taken),
        # A random batch is there to check thresholds, so it asks no more than those need.
        criteria=request.criteria or (tuple(picked.criteria) if request.kind == "random" else ()),
        item_ids=ids if request.kind == "targeted" else (),
    )
    plan = plan_batch(only_traces(only_answers(study, ids)), draw, with_links(stored))
    plan = replace(
        plan,
        batch=replace(plan.batch, method=picked.method),
        samples=tuple(replace(sample, probability=picked.probability) for sample in plan.samples),
    )
    stored.describe("batch", f"Drew {plan.batch.name}: {counted(len(ids), 'trace')} from production")
    store_plan(stored, plan)
    return plan


def promote_failures(
    stored: StoredStudy, references: Mapping[str, str] | None = None, dismissed: Collection[str] = ()
) -> list[GoldenQuestion]:
    """Add the new failures' questions to the golden set, and keep the choice, so that none is offered twice.

    `references` names the failures to add by their answers' ids, each with its expected answer; else all are added.
    """
    study = stored.load()
    reviewed, golden = reviewed_traces(study), GoldenSet(study.golden)
    if references is None:
        references = {failure.item.id: "" for failure in reviewed.new}
    # Another tab may have promoted it meanwhile.
    for item in (
        study.item_by_id[name] for name, text in references.items() if text.strip() and name in study.item_by_id
    ):
        if (held := golden.like(item)) and canonical(held[0].reference) != canonical(references[item.id]):
            raise InputError(f"The golden set has {excerpt(item.question, 80)!r} by now, with another expected answer.")
    undealt = [failure for failure in reviewed.failures if failure.choice != "promoted"]
    promoted = [failure for failure in undealt if failure.item.id in references]
    added = add_questions(stored, [failure.as_question(references[failure.item.id]) for failure in promoted])
    choices = [FailureChoice(item_id=failure.item.id, choice="promoted") for failure in promoted]
    choices += [FailureChoice(item_id=f.item.id, choice="dismissed") for f in undealt if f.item.id in dismissed]
    stored.add(FAILURE_CHOICES, choices)
    rest = f", and dismissed {len(choices) - len(promoted)}" if len(choices) > len(promoted) else ""
    stored.describe("golden", f"Added {counted(len(added), 'failure')} from production to the golden set{rest}")
    return added
