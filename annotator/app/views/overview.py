"""Home: the next step, then what the study has found."""

import streamlit as st

from annotator.app import parts
from annotator.app.guide import show_next_step
from annotator.review.access import Lead


def show(lead: Lead) -> None:
    view = parts.open_page(lead, lead.link.study_name or "", results=True)
    show_next_step(lead, view)
    for finding in view.report.findings:
        with st.container(border=True):
            parts.heading(f"{finding.criterion}: {finding.headline}")
            parts.sentences(*finding.sentences)
    parts.sentences(*view.report.notes, quiet=True)
