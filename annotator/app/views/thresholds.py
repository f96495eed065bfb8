"""Choosing a threshold, and downloading it for CI."""

import streamlit as st

from annotator.app import parts
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.gate.choose import Request, scored_versions
from calibration.gate.make import make_thresholds
from calibration.report.charts import error_chart
from calibration.report.evidence import Scores
from calibration.report.judges import best_judge, threshold_row
from calibration.report.phrases import caveats, errors_sentence
from calibration.report.tables import thresholds_table
from calibration.stats.thresholds import POLICIES
from calibration.wording import number

_TYPED = "typed"
_USES = {
    "balanced": "Weighs both errors alike. For a run's pass rate.",
    "cautious": "Promises few false passes. For letting answers through unread.",
    "lenient": "Promises few false blocks. For must-pass answers.",
    _TYPED: "The threshold that you typed, with no promise.",
}


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Thresholds", results=True)
    evidence = view.evidence
    criteria = [finding.criterion for finding in view.report.findings if finding.criterion in evidence.labels]
    criteria = [name for name in criteria if any(len(evidence.labelled(s).scores) for s in evidence.scores_for(name))]
    if not criteria:
        parts.sentences("A threshold needs answers that were drawn at random, rated by people and scored by a judge.")
        return
    first, second, third, fourth = st.columns([3, 3, 2, 2])
    criterion = first.selectbox("Criterion", criteria)
    judges, best = {s.judge: s for s in evidence.scores_for(criterion)}, best_judge(evidence, criterion)
    scores = judges[second.selectbox("Judge", list(judges), list(judges).index(best.judge) if best else 0)]
    max_error = third.number_input("Promised error, %", 1, 50, 10) / 100
    typed = fourth.number_input("Try a threshold", value=None, format="%g", key=f"typed-{criterion}-{scores.judge}")
    rows = [threshold_row(evidence, scores, policy, max_error=max_error) for policy in POLICIES]
    marks: dict[str, float] = {row.policy: row.threshold for row in rows if row.threshold is not None}
    if rows[0].threshold is not None:
        parts.sentences(f"At {number(rows[0].threshold)} {errors_sentence(rows[0])}.", *caveats(rows[0]))
    if typed is not None:
        rates = evidence.labelled(scores).error_rates(scores.sign * typed)
        parts.callout(f"At your {number(typed)} {errors_sentence(rates)}.")
        marks[_TYPED] = typed
    if len(evidence.labelled(scores).gaps):
        parts.chart(error_chart(evidence, scores, marks))
    parts.table(thresholds_table("The three policies", rows))
    if marks:
        _download(view, scores, marks, max_error)


def _download(view: LeadView, scores: Scores, marks: dict[str, float], max_error: float) -> None:
    parts.heading("Take it to CI", 2)
    left, right = st.columns(2)
    choice = left.radio("Threshold", list(marks), captions=[_USES[name] for name in marks])
    request = Request(
        criteria=[scores.criterion],
        judges=[f"{scores.criterion}={scores.judge}"],
        baseline_version=right.selectbox("Baseline version", scored_versions(view.evidence, [scores])),
        policy=next((policy for policy in POLICIES if policy == choice), "balanced"),
        max_error=max_error,
        judges_were_picked=True,
        typed={scores.criterion: marks[choice]} if choice == _TYPED else {},
    )
    with parts.errors_shown():
        export = make_thresholds(view.evidence, request)
        parts.sentences(*export.summary)
        for warning in export.warnings:
            parts.callout(warning, "warning")
        st.download_button("Download thresholds.json", export.file.to_text(), "thresholds.json", type="primary")
        st.code("judgeproof gate RESULTS --thresholds thresholds.json", language=None)
