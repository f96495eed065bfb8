"""Home: one page of decisions."""

import streamlit as st

from annotator.app import parts
from annotator.app.guide import show_next_step
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.render.summary import render_summary


def show(lead: Lead) -> None:
    view = parts.open_page(lead, lead.link.study_name or "", results=True)
    report = view.report
    show_next_step(lead, view)
    st.html(render_summary(report))
    if report.findings:
        _onwards(view)


def _onwards(view: LeadView) -> None:
    def html() -> str:
        from calibration.render.html import render_html

        return view.keep("html", lambda: render_html(view.report, view.evidence))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button("Download the report", html, "report.html", "text/html", icon=":material/download:")
        for path, words in (("judges", "Where the judges fail"), ("versions", "Versions"), ("labels", "More labels?")):
            parts.page_link(path, words)
