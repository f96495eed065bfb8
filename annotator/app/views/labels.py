"""How many more labels a goal takes, and the batch that brings them."""

import math
import secrets
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.views.results import choose_finding, worked_out
from annotator.review.access import Lead
from annotator.review.batches import draw_batch, plan_batch
from annotator.review.lead_view import LeadView
from annotator.review.sampling import Draw, usual_unit
from annotator.review.team import with_links
from calibration.analysis.evidence import Scores
from calibration.analysis.rows import about
from calibration.report.model import Plan
from calibration.report.plans import FIGURES, plan_promise, plan_width, promises_table
from calibration.report.sections import verdicts_of

_PROMISES = {"cautious": "A promise of few false passes", "lenient": "A promise of few false blocks"}
_GOALS = _PROMISES | {figure: f"A narrower interval on {words}" for figure, words in FIGURES.items()}


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "More labels", results=True)
    findings = [f for f in view.report.findings if f.judge and about(view.report.judges, f.criterion)]
    if not findings:
        parts.sentences("A plan starts from a few rated answers that a judge has scored. Draw a pilot first.")
        parts.page_link("batches", "Draw a batch")
        return
    with st.container(horizontal=True):
        finding = choose_finding(findings)
        judge = st.selectbox("Judge", [row.judge for row in verdicts_of(view.report, finding)], width=300)
    scores = next(each for each in view.evidence.scores_for(finding.criterion) if each.judge == judge)
    goal, plan = _ask(view, scores)
    parts.callout(plan.sentence, "success" if plan.answers == 0 else "info")
    if plan.answers and plan.answers > plan.assigned and plan.available:
        _batch(lead, view, plan, min(plan.answers - plan.assigned, plan.available))
    if goal in _PROMISES:
        name = ("promises", scores.criterion, scores.judge, goal)
        parts.table(worked_out(view, name, lambda: promises_table(view.evidence, scores, goal)))


def _ask(view: LeadView, scores: Scores) -> tuple[Any, Plan]:
    with st.container(horizontal=True):
        goal: Any = st.selectbox("Goal", list(_GOALS), format_func=_GOALS.__getitem__, width=420)
        if goal in _PROMISES:
            planner: Any = plan_promise
            amount = st.number_input("At most, %", 1, 50, 10, width=180) / 100
        elif goal in ("auc", "alpha"):
            planner, amount = plan_width, st.number_input("From end to end", 0.01, 0.9, 0.1, 0.05, width=180)
        else:
            planner, amount = plan_width, st.number_input("From end to end, points", 1, 90, 20, width=180) / 100
    name = ("plan", scores.criterion, scores.judge, goal, amount)
    plan: Plan = worked_out(view, name, lambda: planner(view.evidence, scores, goal, amount))
    return goal, plan


def _batch(lead: Lead, view: LeadView, plan: Plan, answers: int) -> None:
    study = view.whole
    with lead.reading() as stored:
        linked = frozenset(with_links(stored))
    unit = usual_unit(study)
    draw = Draw(
        unit=unit,
        size=math.ceil(answers / 2) if unit == "questions" else answers,
        count_new=True,
        criteria=[plan.criterion],
        overlap=max(1, min(plan.reviewers, len(linked))),
        # The seed outlasts reruns, so that the batch drawn is the one previewed.
        seed=st.session_state.setdefault(f"seed-{len(study.batches)}", secrets.randbelow(10**6)),
    )
    with st.container(border=True), parts.errors_shown():
        preview = worked_out(view, (repr(draw), linked), lambda: plan_batch(study, draw, linked))
        for line in preview.describe():
            parts.sentences(line)
        for line in preview.warnings:
            parts.callout(line, "warning")
        words = "Draw this batch" if plan.assigned + answers == plan.answers else "Draw what there is"
        if st.button(words, type="primary", key=f"draw-{len(study.batches)}"):
            with lead.writing() as stored:
                drawn = draw_batch(stored, draw)
            parts.after_rerun("Drawn. " + " ".join(drawn.describe()))
            st.switch_page(st.session_state["pages"]["progress"])
