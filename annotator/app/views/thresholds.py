"""Choosing a threshold, and downloading it for CI."""

from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.views.results import choose_finding, show_chart, show_points, worked_out
from annotator.hints import for_page
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.analysis.evidence import Scores
from calibration.analysis.judges.panels import default_panel
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.rows import about
from calibration.errors import NoThresholdError
from calibration.gate.exports.write import in_format
from calibration.gate.making.choose import TOOLS, Request, scored_versions, tool_of
from calibration.gate.making.make import Export, make_thresholds
from calibration.render.charts import error_chart
from calibration.report.phrases import caveats, errors_sentence, why_none
from calibration.report.tables import thresholds_table
from calibration.stats.thresholds import POLICIES
from calibration.wording import listed, number

_TYPED = "typed"
_USES = {
    "balanced": "Weighs both errors alike. For a run's pass rate.",
    "cautious": "Promises few false passes. For letting answers through unread.",
    "lenient": "Promises few false blocks. For must-pass answers.",
    _TYPED: "The threshold that you typed, with no promise.",
}
_FILES = {"deepeval": "gate.py", "ragas": "gate.py", "promptfoo": "gate.yaml"}


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Thresholds", results=True)
    evidence, report = view.evidence, view.report
    findings = [f for f in report.findings if any(row.answers for row in about(report.judges, f.criterion))]
    if not findings:
        parts.sentences("A threshold needs answers that were drawn at random, rated by people and scored by a judge.")
        return
    with st.container(horizontal=True):
        finding = choose_finding(findings)
        criterion = finding.criterion
        judges = worked_out(view, ("gateable", criterion), lambda: _gateable(view, criterion, finding.judge))
        scores = judges[st.selectbox("Judge", list(judges), width=300, key=f"gated-{criterion}")]
        max_error = st.number_input("Promised error, %", 1, 50, 10, width=170) / 100
        key = f"typed-{criterion}-{scores.judge}"
        typed = st.number_input("Try a threshold", value=None, format="%g", key=key, width=170)
    name = (criterion, scores.judge, max_error)
    rows = worked_out(view, name, lambda: [threshold_row(evidence, scores, p, max_error=max_error) for p in POLICIES])
    marks: dict[str, float] = {row.policy: row.threshold for row in rows if row.threshold is not None}
    lines = [why_none(rows[0])]
    if rows[0].threshold is not None:
        lines = [f"Balanced at {number(rows[0].threshold)}: {errors_sentence(rows[0])}.", *caveats(rows[0])]
    if scores.members:
        lines.append(
            f"The panel weighs {listed(m.judge for m in scores.members)}. Its figures are from held-out scores."
        )
    if typed is not None:
        rates = view.keep(("typed", *name, typed), lambda: evidence.labelled(scores).error_rates(scores.sign * typed))
        lines.append(f"At your {number(typed)}: {errors_sentence(rates)}.")
        marks[_TYPED] = typed
    parts.findings(lines)
    if len(evidence.labelled(scores).gaps):
        show_chart(view, ("errors", *name, typed), lambda: error_chart(evidence, scores, marks))
    parts.table(thresholds_table("The three policies", rows))
    if len(evidence.labelled(scores).scores):
        show_points(lead, view, scores, marks.get(_TYPED, rows[0].threshold))
    if marks:
        _download(view, scores, marks, max_error)


def _gateable(view: LeadView, criterion: str, best: str | None) -> dict[str, Scores]:
    """The recommended judge first, then the others, the baselines and the panel."""
    columns = [*view.evidence.scores_for(criterion), default_panel(view.evidence, criterion)]
    return {scores.judge: scores for scores in sorted(filter(None, columns), key=lambda each: each.judge != best)}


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
        export = worked_out(view, repr(request), lambda: make_thresholds(view.evidence, request))
        parts.findings([line.strip() for line in export.summary])
        for warning in export.warnings:
            parts.callout(for_page(warning), "warning")
        st.download_button("Download thresholds.json", export.file.to_text(), "thresholds.json", type="primary")
        st.code("judgeproof gate RESULTS --thresholds thresholds.json", language=None)
        if (tool := tool_of(view.evidence.study.judge(scores.judge))) in TOOLS:
            _for_tool(view, request, export, tool)


def _for_tool(view: LeadView, request: Request, export: Export, tool: Any) -> None:
    with st.expander(f"Or keep the gate inside {tool}"):
        try:
            written = worked_out(view, (repr(request), tool), lambda: in_format(export, tool))
        except NoThresholdError as error:
            parts.sentences(for_page(error.problem))
            return
        parts.findings([line.strip() for line in written.summary if line not in export.summary])
        for warning in written.warnings:
            if warning not in export.warnings:
                parts.callout(for_page(warning), "warning")
        st.download_button(f"Download {_FILES[tool]}", written.text, _FILES[tool])
