"""Choosing a threshold, and downloading the gate for CI."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import streamlit as st

from annotator.app import parts
from annotator.app.hints import for_page
from annotator.app.parts import fold
from annotator.app.views.results import choose_criterion, show_chart, show_points, worked_out
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.analysis.scores import Scores
from calibration.content.phrases import errors_sentence
from calibration.errors import NoThresholdError
from calibration.gate.actions import in_format
from calibration.gate.file import ThresholdsFile, parse_thresholds
from calibration.gate.making.choose import on_offer, scored_versions, tool_of
from calibration.gate.making.make import Export, make_thresholds
from calibration.gate.requests import Format, ThresholdsRequest
from calibration.gate_kernel.checks.failures import LIMITS
from calibration.gate_kernel.model import DEFAULT_MAX_DROP
from calibration.identity import digest
from calibration.io.files import decode_text
from calibration.render.charts import error_chart
from calibration.stats.thresholds import POLICIES
from calibration.topics.fitness import CriterionSummary
from calibration.topics.gate_power import gate_power, power_finding
from calibration.topics.panels import default_panel
from calibration.topics.thresholds import ThresholdRow, caveats, threshold_row, thresholds_table, why_none
from calibration.topics.topic import about
from calibration.wording import excerpt, listed, number

_TYPED = "typed"
_USES = {
    "balanced": "Weighs both errors alike. For a run's pass rate.",
    "cautious": "Promises few false passes. For letting answers through unread.",
    "lenient": "Promises few false blocks. For must-pass answers.",
    _TYPED: "The threshold that you typed, with no promise.",
}
_FILES: dict[Format, str] = {"deepeval": "gate.py", "ragas": "gate.py", "promptfoo": "gate.yaml"}
_KEPT = "The new file keeps its baseline, and whatever you chose or edited in it and don't change here."
_AS_FILED = "As in the file"
_EFFECT = (
    "The gate fails a run when fewer of its answers would be accepted, which it works out from your reviewers' labels. "
    "The threshold is a second guard: a run also fails if far fewer of its answers reach it than the baseline's."
)
_PROMISE = (
    "A cautious threshold promises to let through at most this share of bad answers, and a lenient one to fail at "
    "most this share of good ones. The balanced one promises nothing."
)


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    evidence, report = view.evidence, view.report
    findings = [f for f in report.findings if any(row.answers for row in about(report.judges, f.criterion))]
    if not findings:
        parts.headline("A threshold needs answers that were drawn at random, rated by people and scored by a judge.")
        return
    finding = choose_criterion(findings, "thresholds")
    opening = st.container(gap="xsmall")
    with st.container(horizontal=True):
        scores = _choose_judge(view, finding, "Judge")
        max_error = st.number_input("Promised error, %", 1, 50, 10, width=170, help=_PROMISE) / 100
        key = f"typed-{scores.criterion}-{scores.judge}"
        typed = st.number_input("Try a threshold", value=None, format="%g", key=key, width=170)
    chosen = (scores.criterion, scores.judge, max_error)
    rows = worked_out(view, chosen, lambda: [threshold_row(evidence, scores, p, max_error=max_error) for p in POLICIES])
    marks: dict[str, float] = {row.policy: row.threshold for row in rows if row.threshold is not None}
    if typed is not None:
        marks[_TYPED] = typed
    with opening:
        _opening(view, scores, rows[0], typed)
    if len(evidence.labelled(scores).gaps):
        show_chart(view, ("errors", *chosen, typed), lambda: error_chart(evidence, scores, marks))
    fold("The three policies", lambda: _policies(rows))
    if len(evidence.labelled(scores).scores):
        fold("Each rated answer", lambda: show_points(lead, view, scores, marks.get(_TYPED, rows[0].threshold)))
    if marks:
        parts.heading("Take it to CI", 2)
        parts.sentences(_EFFECT)
        upload = st.file_uploader("The thresholds file that CI uses now, if any", ["json"], help=_KEPT)
        with parts.errors_shown():
            name = Path(excerpt(upload.name if upload else ""))
            earlier = parse_thresholds(decode_text(upload.getvalue(), name), name) if upload else None
            _download(view, _request(view, scores, findings, marks, max_error, earlier), scores, earlier)


def _choose_judge(view: LeadView, finding: CriterionSummary, label: str) -> Scores:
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
        parts.headline(power_finding(gate_power(view.evidence, scores)).claim)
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
    view: LeadView,
    scores: Scores,
    findings: Sequence[CriterionSummary],
    marks: dict[str, float],
    max_error: float,
    earlier: ThresholdsFile | None,
) -> ThresholdsRequest:
    """Every option of the `thresholds` command."""
    evidence = view.evidence
    left, right = st.columns(2)
    filed = [_AS_FILED] if earlier else []
    choice = left.radio("Threshold", [*filed, *marks], captions=[_USES.get(name, "") for name in (*filed, *marks)])
    versions = worked_out(
        view, ("baselines", scores.criterion, scores.judge), lambda: scored_versions(evidence, [scores])
    )
    version = right.selectbox("Baseline version", [*filed, *versions])
    max_drop = right.number_input(
        "The drop that matters, in points",
        0.0,
        99.0,
        earlier.max_drop if earlier else DEFAULT_MAX_DROP,
        step=1.0,
        format="%g",
        help="A run fails only if this many fewer answers in 100 would be accepted.",
    )
    others = {each.criterion: each for each in findings if each.criterion != scores.criterion}
    with st.expander("More rules and limits"):
        offered = [*others, *view.keep("rules without ratings", lambda: on_offer(evidence))]
        gated = [r.criterion for r in earlier.rules if r.criterion != scores.criterion] if earlier else []
        about = "Each further rule makes the others less sensitive."
        also = st.multiselect("Also gate on", dict.fromkeys([*offered, *gated]), dict.fromkeys(gated), help=about)
        added = (others[name] for name in also if name in others and name not in gated)
        judges = [scores, *(_choose_judge(view, each, f"Judge of {each.criterion}") for each in added)]
        limits = {
            name: st.number_input(f"{label}, %", 0.0, 100.0, None, format="%g", width=260, placeholder="".join(filed))
            for name, label in LIMITS.items()
        }
        tags = view.keep("tags", lambda: sorted({tag for item in evidence.items for tag in item.tags}))
        held = earlier.must_pass if earlier else ()
        about = "One bad answer with such a tag fails a run."
        must_pass = st.multiselect("Must-pass tags", dict.fromkeys([*tags, *held]), held, help=about)
    return ThresholdsRequest.of(
        criteria=[scores.criterion, *also],
        judges=[f"{each.criterion}={each.judge}" for each in judges],
        baseline_version=None if version == _AS_FILED else version,
        policy=choice if choice in POLICIES else None,
        max_error=None if choice == _AS_FILED else max_error,
        max_drop=max_drop,
        must_pass=must_pass,
        judges_were_picked=True,
        typed={scores.criterion: {"threshold": marks[choice]}} if choice == _TYPED else {},
        **{name: limit / 100 for name, limit in limits.items() if limit is not None},
    )


def _download(view: LeadView, request: ThresholdsRequest, scores: Scores, earlier: ThresholdsFile | None) -> None:
    asked = repr((request, sorted(request.model_fields_set), earlier and digest(earlier.tree())))
    export = worked_out(view, asked, lambda: make_thresholds(view.evidence, request, earlier))
    written = in_format(export, "json")
    for warning in written.warnings:
        parts.callout(for_page(warning), "warning")
    st.download_button("Download thresholds.json", written.text, "thresholds.json", type="primary")
    model = " --judge-model MODEL" if any(rule.fingerprint.model for rule in written.file.rules) else ""
    st.code(f"judgeproof gate RESULTS --thresholds thresholds.json{model}", language=None, wrap_lines=True)
    parts.findings([line.strip() for line in written.summary])
    own_tool = tool_of(view.evidence.study.judge(scores.judge))
    for tool in _FILES:
        if tool == own_tool:
            with st.expander(f"Or keep the gate inside {tool}"):
                _for_tool(view, asked, replace(export, warnings=()), tool)


def _for_tool(view: LeadView, asked: str, export: Export, tool: Format) -> None:
    per_answer = st.checkbox("Assert on each answer, and not on the whole run")
    try:
        written = worked_out(view, (asked, tool, per_answer), lambda: in_format(export, tool, per_answer=per_answer))
    except NoThresholdError as error:
        parts.sentences(for_page(error.problem))
        return
    parts.findings([line.strip() for line in written.summary if line not in export.summary])
    for warning in written.warnings:
        parts.callout(for_page(warning), "warning")
    st.download_button(f"Download {_FILES[tool]}", written.text, _FILES[tool])
