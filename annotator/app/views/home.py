"""Home: can I trust the judge, is the latest release good, how does it fail, and what next?"""

import streamlit as st

from annotator.app import parts
from annotator.app.next_step_box import offer_notes, offer_to_exclude, show_next_step
from annotator.review.access import Lead
from annotator.review.lead_view import lead_view
from calibration.render.html_report import render_html, render_summary
from calibration.wording import counted


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    with parts.together():
        if view.report.findings:
            parts.html(view.keep("summary", lambda: render_summary(view.report, view.evidence)))
        step = show_next_step(lead, view)
        if view.report.findings:
            with parts.together("row"):
                if any(row.judge for row in view.report.findings):
                    parts.page_link("judges", "Read what the judge misses")
                if view.report.failure_modes:
                    parts.page_link("modes", "See the failure modes")
                parts.page_link("releases", "See the releases")
                if view.split_ids:
                    parts.page_link("decisions", "Decide the answers on which reviewers split")
    if view.whole.items and (step.action == "notes" or not (view.evidence.notes.written or step.action == "wait")):
        offer_notes(lead, view)
    offer_to_exclude(lead, view)
    if view.report.findings:
        _offer_report(lead)


def _offer_report(lead: Lead) -> None:
    def html() -> str:
        view, notice = lead_view(lead), ""
        if view.hidden_ids:
            hidden = counted(len(view.hidden_ids), "answer")
            notice = f"To keep the lead who downloaded this blind, it leaves out {hidden} that they are to rate."
        return view.keep("html", lambda: render_html(view.report, view.evidence, notice))

    st.download_button("Download the report", html, "report.html", "text/html")
