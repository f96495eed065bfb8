"""What the pages of results share."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import streamlit as st

from annotator.app import parts
from annotator.review.lead_view import LeadView
from calibration.report.charts import plot_chart
from calibration.report.model import Finding
from calibration.report.sections import Section

T = TypeVar("T")


def worked_out(view: LeadView, name: Hashable, compute: Callable[[], T]) -> T:
    """Kept while the study doesn't change."""
    with st.spinner("Working it out…", show_time=True):
        return view.keep(name, compute)


def choose_finding(findings: Sequence[Finding]) -> Finding:
    """The choice follows the lead from page to page."""
    by_name = {finding.criterion: finding for finding in findings}
    if st.session_state.get("criterion") not in by_name:
        last = st.session_state.get("last criterion")
        st.session_state["criterion"] = last if last in by_name else findings[0].criterion
    st.session_state["last criterion"] = name = st.selectbox("Criterion", list(by_name), key="criterion", width=300)
    return by_name[name]


def show_section(section: Section, *, titled: bool = True) -> None:
    if titled:
        parts.heading(section.title, 2)
    with st.container(gap="xsmall"):
        for line in section.lines:
            parts.sentences(line)
        for warning in section.warnings:
            parts.callout(warning, "warning")
    for start in range(0, len(section.plots), 2):
        for column, plot in zip(st.columns(2), section.plots[start : start + 2], strict=False):
            with column:
                parts.chart(plot_chart(plot))
    if section.tables:
        with st.expander("The figures"):
            for table in section.tables:
                parts.table(table)
