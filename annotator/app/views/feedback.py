"""The Production page's way from traces to reviewers, and from their labels to the golden set and the thresholds."""

import secrets
from datetime import datetime, time
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block
from annotator.app.views.trace_input import TraceInput
from annotator.hints import for_page
from annotator.review.access import Lead
from annotator.review.feedback import assign_traces, promote_failures
from annotator.review.lead_view import LeadView
from annotator.review.team import with_links
from calibration.errors import InputError
from calibration.gate.file import ThresholdsFile
from calibration.monitoring.failures import reviewed_traces
from calibration.monitoring.recheck import Recheck
from calibration.monitoring.sampling import MAX_PICKED, Pick, pick_traces
from calibration.wording import counted, listed

_KINDS = {
    "targeted": "Thumbs-down, declined and failed traces, to find faults. They enter no rate.",
    "random": "To check that the thresholds still hold.",
}
_TONES: dict[str, parts.Tone] = {"broken": "warning", "holds": "success", "cannot_tell": "info"}
_FAILURES_SHOWN = 10


def draw(
    lead: Lead, view: LeadView, given: TraceInput | None, thresholds: ThresholdsFile | None, *, required: bool
) -> None:
    if given is None:
        parts.sentences("Give the traces first, under Alarms.")
        return
    with lead.reading() as stored:
        linked = sorted(with_links(stored))
    kind: Any = st.radio(
        "Kind", list(_KINDS), format_func=str.capitalize, captions=list(_KINDS.values()), horizontal=True
    )
    first, second, third = st.columns(3)
    size = first.number_input("Number of traces", 1, MAX_PICKED, 20 if kind == "targeted" else 50)
    day = second.date_input("From this day on", None)
    overlap = third.number_input("Reviewers for each trace", 1, 50, 2)
    left, right = st.columns(2)
    usual = "Those of the thresholds" if kind == "random" and thresholds else "All"
    criteria = left.multiselect("Criteria", [c.name for c in view.study.rubric.rated], placeholder=usual)
    reviewers = right.multiselect("Reviewers", linked, placeholder="All, and leads where they are needed")
    parts.sentences("The text of the traces drawn is stored in the study, and reviewers read it.", quiet=True)
    if st.button("Draw these traces", type="primary", key=f"draw-traces-{len(view.whole.batches)}"):
        with parts.errors_shown():
            pick = Pick(
                kind=kind,
                size=size,
                seed=secrets.randbelow(10**6),
                thresholds=thresholds,
                thresholds_required=required,
                since=datetime.combine(day, time(), given.layout.zone) if day else None,
            )
            with st.spinner("Reading the traces…", show_time=True), given.files() as files:
                picked = pick_traces(files, given.layout, pick, view.whole)
            with lead.writing() as stored:
                plan = assign_traces(stored, pick, picked, overlap=overlap, criteria=criteria, reviewers=reviewers)
            parts.after_rerun("Drawn. " + " ".join(plan.describe()))
            for warning in (*map(for_page, picked.warnings), *plan.warnings):
                parts.after_rerun(warning, "warning")
            st.rerun()


def failures(lead: Lead, view: LeadView) -> None:
    reviewed = view.keep("reviewed traces", lambda: reviewed_traces(view.study))
    if not reviewed.drawn:
        parts.sentences("Traces that reviewers reject appear here, ready for the golden set. None has been drawn yet.")
        return
    parts.sentences(reviewed.describe())
    if not reviewed.new:
        parts.page_link("golden", "See the golden set")
        return
    new, first = reviewed.new, 0
    if len(new) > _FAILURES_SHOWN:
        spans = {at: f"{at + 1} to {min(at + _FAILURES_SHOWN, len(new))}" for at in range(0, len(new), _FAILURES_SHOWN)}
        first = st.selectbox(f"Of {len(new):,} new questions", list(spans), format_func=spans.__getitem__, width=240)
    with st.form("failures", border=False):
        references = {}
        for failure in new[first : first + _FAILURES_SHOWN]:
            item = failure.item
            left, right = st.container(border=True).columns([3, 2])
            earlier = "".join(block(turn.role, turn.content) for turn in item.history)
            rejected = block(f"Rejected on {listed(failure.rejected_on)}", item.answer or "(empty)")
            left.html(earlier + block("Question", item.question) + rejected)
            if item.contexts:
                passages = (block(f"Passage {at}", text) for at, text in enumerate(item.contexts, start=1))
                left.expander("Passages").html("".join(passages))
            reference = right.text_area("Expected answer", item.reference, key=f"expected-{item.id}", height=80)
            if right.checkbox("Add it", True, key=f"add-{item.id}"):
                references[item.id] = reference
        if st.form_submit_button("Add to the golden set", type="primary"):
            with lead.writing() as stored:
                added = promote_failures(stored, references)
            parts.after_rerun(f"Added {counted(len(added), 'question')} to the golden set.")
            st.rerun()


def recheck(view: LeadView, thresholds: ThresholdsFile | None, *, chosen: bool) -> None:
    if thresholds is None:
        parts.sentences("The study supports no threshold yet. Upload the file in use, under Alarms.")
        return
    try:
        found = view.keep(("recheck", thresholds.to_text()), lambda: Recheck(view.study, thresholds))
    except InputError as error:
        parts.sentences(str(error))
        return
    parts.callout(found.headline, _TONES[found.status])
    for title, lines in found.by_rule():
        parts.heading(title)
        for line in lines:
            parts.sentences(line)
    parts.sentences(*found.warnings, quiet=True)
    if not chosen:
        parts.sentences(
            "These are the study's balanced thresholds. To check others, upload them under Alarms.", quiet=True
        )
    if found.status == "broken":
        with parts.errors_shown():
            file, lines = found.recalibrated()
            parts.heading("Fitted to these labels", 2)
            parts.sentences(*lines)
            st.download_button("Download the new thresholds.json", file.to_text(), "thresholds.json", type="primary")
