"""How many more labels a goal takes, and the batch that brings them."""

from functools import partial
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.parts import fold
from annotator.app.views.results import choose_criterion, worked_out
from annotator.app.views.review.batches import offer_batch
from annotator.review.access import Lead
from annotator.review.batches.usual_draws import more_labels_draw
from annotator.review.lead_view import LeadView
from annotator.review.team import with_links
from calibration.analysis.evidence import Scores
from calibration.topics.plans import FIGURES, Plan, plan_promise, plan_width, promises_table
from calibration.topics.topic import Focus, about
from calibration.topics.trust import grades_of

_PROMISES = {"cautious": "A promise that few bad answers pass", "lenient": "A promise that few good answers fail"}
_GOALS = _PROMISES | {figure: f"A narrower interval: {words}" for figure, words in FIGURES.items()}


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    findings = [f for f in view.report.findings if f.judge and about(view.report.judges, f.criterion)]
    if not findings:
        parts.headline("A plan starts from a few rated answers that a judge has scored. Draw a pilot first.")
        parts.page_link("batches#draw", "Draw a batch")
        return
    finding = choose_criterion(findings, "batches#labels")
    opening = st.container()
    grades = grades_of(Focus(view.report, view.evidence, finding.criterion, finding.judge))
    judge = st.selectbox("Judge", [row.judge for row in grades], width=300)
    scores = next(each for each in view.evidence.scores_for(finding.criterion) if each.judge == judge)
    goal, plan = _ask(view, scores)
    with opening:
        parts.sentences(plan.sentence)
    if plan.answers and not plan.out_of_reach:
        if plan.answers > plan.assigned and plan.available:
            _batch(lead, view, plan, plan.answers - plan.assigned, evenly=goal in _PROMISES)
        if plan.answers > plan.assigned + plan.available:
            parts.page_link("import", "Import more answers")
    if goal in _PROMISES:
        name = ("promises", scores.criterion, scores.judge, goal)
        table = partial(worked_out, view, name, lambda: promises_table(view.evidence, scores, goal))
        fold("What other promises would take", lambda: parts.table(table(), titled=False))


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


def _batch(lead: Lead, view: LeadView, plan: Plan, answers: int, *, evenly: bool) -> None:
    with lead.reading() as stored:
        reviewers = min(plan.reviewers, len(with_links(stored)))
    draw = more_labels_draw(view.whole, plan.criterion, answers, reviewers, evenly=evenly)
    words = "Draw this batch" if answers <= plan.available else "Draw what there is"
    offer_batch(lead, view, draw, words, with_outlook=False)
