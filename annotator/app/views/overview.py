"""Home: one page of decisions."""

import streamlit as st

from annotator.app import parts
from annotator.app.guide import show_next_step
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.report.model import Finding
from calibration.report.sections import version_lines


def show(lead: Lead) -> None:
    view = parts.open_page(lead, lead.link.study_name or "", results=True)
    report = view.report
    show_next_step(lead, view)
    with st.container(gap="xsmall"):
        for finding in report.findings:
            if finding.judge:
                _decision(finding)
    parts.sentences(
        *(f"{f.criterion}: {f.headline}" for f in report.findings if not f.judge), *report.notes, quiet=True
    )
    if lines := version_lines(report):
        with st.container(gap="xsmall"):
            parts.heading("Which version is better?")
            for line in lines:
                parts.sentences(line)
    if report.findings:
        _onwards(view)


def _decision(finding: Finding) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            parts.heading(f"{finding.criterion}: {finding.headline}")
            with st.popover("Why?", type="tertiary"):
                for line in filter(None, (*finding.sentences, finding.which_judge)):
                    parts.sentences(line)
        parts.sentences(finding.gist)
        for warning in finding.warnings:
            parts.callout(warning, "warning")


def _onwards(view: LeadView) -> None:
    def html() -> str:
        from calibration.report.html import render_html

        return view.keep("html", lambda: render_html(view.report, view.evidence))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button("Download the report", html, "report.html", "text/html", icon=":material/download:")
        for path, words in (("judges", "Where the judges fail"), ("versions", "Versions"), ("labels", "More labels?")):
            parts.page_link(path, words)
