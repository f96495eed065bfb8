"""Choosing a threshold, and downloading the gate for CI."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from annotator.app import parts
from annotator.app.views.results import choose_finding, fold, show_chart, show_points, worked_out
from annotator.hints import for_page
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.analysis.gate.decision import DEFAULT_MAX_DROP
from calibration.analysis.gate.power import gate_power
from calibration.analysis.judges.panels import default_panel
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.rows import ThresholdRow, about
from calibration.analysis.scores import Scores
from calibration.errors import NoThresholdError
from calibration.gate.exports.write import Format, in_format
from calibration.gate.making.choose import Request, on_offer, scored_versions, tool_of
from calibration.gate.making.make import Export, make_thresholds
from calibration.render.charts import error_chart
from calibration.report.model import Finding
from calibration.report.phrases import caveats, errors_sentence, why_none
from calibration.report.releases.gate_power import catch_sentence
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
_FILES: dict[Format, str] = {"deepeval": "gate.py", "ragas": "gate.py", "promptfoo": "gate.yaml"}
_EFFECT = (
    "The gate fails a run when fewer of its answers would be accepted, which it works out from your reviewers' labels. "
    "The threshold is a second guard: a run also fails if far fewer of its answers reach it than the baseline's. It "
    "also sets the pass rate that a minimum and the production alarms go by."
)


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    evidence, report = view.evidence, view.report
    findings = [f for f in report.findings if any(row.answers for row in about(report.judges, f.criterion))]
    if not findings:
        parts.headline("A threshold needs answers that were drawn at random, rated by people and scored by a judge.")
        return
    finding = choose_finding(findings, "thresholds")
    opening = st.container(gap="xsmall")
    with st.container(horizontal=True):
        scores = _choose_judge(view, finding, "Judge")
        max_error = st.number_input("Promised error, %", 1, 50, 10, width=170) / 100
        key = f"typed-{scores.criterion}-{scores.judge}"
        typed = st.number_input("Try a threshold", value=None, format="%g", key=key, width=170)
    name = (scores.criterion, scores.judge, max_error)
    rows = worked_out(view, name, lambda: [threshold_row(evidence, scores, p, max_error=max_error) for p in POLICIES])
    marks: dict[str, float] = {row.policy: row.threshold for row in rows if row.threshold is not None}
    if typed is not None:
        marks[_TYPED] = typed
    with opening:
        _opening(view, scores, rows[0], typed)
    if len(evidence.labelled(scores).gaps):
        show_chart(view, ("errors", *name, typed), lambda: error_chart(evidence, scores, marks))
    fold("The three policies", lambda: _policies(rows))
    if len(evidence.labelled(scores).scores):
        fold("Each rated answer", lambda: show_points(lead, view, scores, marks.get(_TYPED, rows[0].threshold)))
    if marks:
        parts.heading("Take it to CI", 2)
        parts.sentences(_EFFECT)
        _download(view, _request(view, scores, findings, marks, max_error), scores)


def _choose_judge(view: LeadView, finding: Finding, label: str) -> Scores:
    """The recommended judge comes first, then the others, the free scores and the panel."""

    def gateable() -> dict[str, Scores]:
        columns = [*view.evidence.scores_for(finding.criterion), default_panel(view.evidence, finding.criterion)]
        return {s.judge: s for s in sorted(filter(None, columns), key=lambda each: each.judge != finding.judge)}

    judges = worked_out(view, ("gateable", finding.criterion), gateable)
    return judges[st.selectbox(parts.label(label), list(judges), width=300, key=f"gated-{label}-{finding.criterion}")]


def _opening(view: LeadView, scores: Scores, balanced: ThresholdRow, typed: float | None) -> None:
    lines = []
    if balanced.threshold is None:
        parts.headline(f"There is no threshold for {scores.judge} yet.")
        lines.append(why_none(balanced))
    else:
        power = view.keep(("power", scores.criterion, scores.judge), lambda: gate_power(view.evidence, scores))
        verdict = "good enough" if power.recommended else "too weak"
        parts.headline(f"{scores.judge} is {verdict} to gate releases on {scores.criterion}.")
        lines.append(catch_sentence(power))
        lines.append(f"Balanced at {number(balanced.threshold)}: {errors_sentence(balanced)}.")
    if scores.members:
        members = listed(member.judge for member in scores.members)
        lines.append(f"The panel weighs {members}. Its figures are from held-out scores.")
    if typed is not None:
        rates = view.evidence.labelled(scores).error_rates(scores.sign * typed)
        lines.append(f"At your {number(typed)}: {errors_sentence(rates)}.")
    parts.findings(lines)


def _policies(rows: Sequence[ThresholdRow]) -> None:
    parts.findings(caveats(rows[0]))
    parts.table(thresholds_table("The three policies", rows), titled=False)


def _request(
    view: LeadView, scores: Scores, findings: Sequence[Finding], marks: dict[str, float], max_error: float
) -> Request:
    """Every option of the `thresholds` command."""
    evidence = view.evidence
    left, right = st.columns(2)
    choice = left.radio("Threshold", list(marks), captions=[_USES[name] for name in marks])
    version = right.selectbox("Baseline version", scored_versions(evidence, [scores]))
    max_drop = right.number_input(
        "The drop that matters, in points",
        0.0,
        50.0,
        DEFAULT_MAX_DROP,
        step=1.0,
        format="%g",
        help="A run fails only if this many fewer answers in 100 would be accepted.",
    )
    others = {each.criterion: each for each in findings if each.criterion != scores.criterion}
    with st.expander("More rules and limits"):
        offered = [*others, *view.keep("rules without ratings", lambda: on_offer(evidence))]
        also = st.multiselect("Also gate on", offered, help="Each further rule makes the others less sensitive.")
        judges = [scores, *(_choose_judge(view, others[name], f"Judge of {name}") for name in also if name in others)]
        minimum = st.number_input("Also fail under a pass rate of, %", 0.0, 100.0, None, format="%g", width=260)
        tags = view.keep("tags", lambda: sorted({tag for item in evidence.items for tag in item.tags}))
        must_pass = st.multiselect("Must-pass tags", tags, help="One bad answer with such a tag fails a run.")
    return Request(
        criteria=[scores.criterion, *also],
        judges=[f"{each.criterion}={each.judge}" for each in judges],
        baseline_version=version,
        policy=next((policy for policy in POLICIES if policy == choice), "balanced"),
        max_error=max_error,
        max_drop=max_drop,
        min_pass_rate=None if minimum is None else minimum / 100,
        must_pass=must_pass,
        judges_were_picked=True,
        typed={scores.criterion: marks[choice]} if choice == _TYPED else {},
    )


def _download(view: LeadView, request: Request, scores: Scores) -> None:
    with parts.errors_shown():
        export = worked_out(view, repr(request), lambda: make_thresholds(view.evidence, request))
        written = in_format(export, "json")
        for warning in written.warnings:
            parts.callout(for_page(warning), "warning")
        st.download_button("Download thresholds.json", written.text, "thresholds.json", type="primary")
        st.code("judgeproof gate RESULTS --thresholds thresholds.json", language=None, wrap_lines=True)
        parts.findings([line.strip() for line in written.summary])
        own_tool = tool_of(view.evidence.study.judge(scores.judge))
        for tool in _FILES:
            if tool == own_tool:
                with st.expander(f"Or keep the gate inside {tool}"):
                    _for_tool(view, request, replace(export, warnings=()), tool)


def _for_tool(view: LeadView, request: Request, export: Export, tool: Format) -> None:
    per_answer = st.checkbox("Assert on each answer, and not on the whole run")
    try:
        written = worked_out(
            view, (repr(request), tool, per_answer), lambda: in_format(export, tool, per_answer=per_answer)
        )
    except NoThresholdError as error:
        parts.sentences(for_page(error.problem))
        return
    parts.findings([line.strip() for line in written.summary if line not in export.summary])
    for warning in written.warnings:
        parts.callout(for_page(warning), "warning")
    st.download_button(f"Download {_FILES[tool]}", written.text, _FILES[tool])
