"""Production, Review traces: drawing traces for the reviewers' desks."""

import secrets
from collections.abc import Sequence
from datetime import datetime, time
from pathlib import Path
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.hints import for_page
from annotator.app.views.production.trace_input import open_tab, say_no_traces
from annotator.review.access import Lead
from annotator.review.feedback import assign_traces
from annotator.review.team import with_links
from calibration.monitoring.sampling import MAX_PICKED, Pick, pick_traces

_KINDS = {
    "targeted": "Thumbs-down, declined and failed traces, to find faults. They enter no rate.",
    "random": "To check that the thresholds still hold.",
}


def show(lead: Lead, traces: Sequence[Path] = ()) -> None:
    given = open_tab(lead, traces)
    if not given.has_traces:
        say_no_traces()
        return
    view, layout = given.view, given.settings.layout
    with lead.reading() as stored:
        linked = sorted(with_links(stored))
    parts.headline("Have reviewers rate real answers from production, blind.")
    kind: Any = st.radio(
        "Kind", list(_KINDS), format_func=str.capitalize, captions=list(_KINDS.values()), horizontal=True
    )
    first, second, third = st.columns(3)
    size = first.number_input("Number of traces", 1, MAX_PICKED, 20 if kind == "targeted" else 50)
    day = second.date_input("From this day on", None)
    overlap = third.number_input("Reviewers for each trace", 1, 50, 2)
    left, right = st.columns(2)
    usual = "Those of the thresholds" if kind == "random" and given.thresholds else "All"
    criteria = left.multiselect("Criteria", [c.name for c in view.study.rubric.rated], placeholder=usual)
    reviewers = right.multiselect("Reviewers", linked, placeholder="All, and leads where they are needed")
    parts.sentences("The text of the traces drawn is stored in the study, and reviewers read it.", quiet=True)
    if st.button("Draw these traces", type="primary", key=f"draw-traces-{len(view.whole.batches)}"):
        with parts.errors_shown():
            pick = Pick(
                kind=kind,
                size=size,
                seed=secrets.randbelow(10**6),
                thresholds=given.thresholds,
                thresholds_required=given.uploaded_thresholds is not None,
                since=datetime.combine(day, time(), layout.zone) if day else None,
            )
            with st.spinner("Reading the traces…", show_time=True), given.files() as files:
                picked = pick_traces(files, layout, pick, view.whole)
            with lead.writing() as stored:
                plan = assign_traces(stored, pick, picked, overlap=overlap, criteria=criteria, reviewers=reviewers)
            parts.after_rerun("Drawn. " + " ".join(plan.describe()))
            for warning in (*map(for_page, picked.warnings), *map(str, plan.warnings)):
                parts.after_rerun(warning, "warning")
            st.rerun()
