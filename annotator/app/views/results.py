"""What the pages of results share."""

from collections.abc import Callable, Hashable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

import streamlit as st

from annotator.app import answers, parts
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.analysis.evidence import Scores
from calibration.render.charts import PICKED, answers_chart, plot_chart, plotted_answers
from calibration.report.model import Finding
from calibration.report.sections import Plot, Section

T = TypeVar("T")


def worked_out(view: LeadView, name: Hashable, compute: Callable[[], T]) -> T:
    """Compute behind a spinner, and keep the result while the study doesn't change."""
    with st.spinner("Working it out…", show_time=True):
        return view.keep(name, compute)


def choose_finding(findings: Sequence[Finding]) -> Finding:
    """Let the lead choose a criterion. The choice follows the lead from page to page."""
    by_name = {finding.criterion: finding for finding in findings}
    if st.session_state.get("criterion") not in by_name:
        last = st.session_state.get("last criterion")
        st.session_state["criterion"] = last if last in by_name else findings[0].criterion
    st.session_state["last criterion"] = name = st.selectbox("Criterion", list(by_name), key="criterion", width=300)
    return by_name[name]


@lru_cache(maxsize=256)
def _spec(plot: Plot) -> dict[str, Any]:
    return plot_chart(plot).to_dict()


def show_plot(plot: Plot) -> None:
    st.vega_lite_chart(deepcopy(_spec(replace(plot, rows=tuple(plot.rows)))), width="stretch")


def show_chart(view: LeadView, name: Hashable, draw: Callable[[], Any], **options: Any) -> None:
    """An Altair chart, made once while the study doesn't change."""
    st.vega_lite_chart(deepcopy(worked_out(view, name, lambda: draw().to_dict())), width="stretch", **options)


def show_section(section: Section, *, titled: bool = True, unfolded: bool = False) -> None:
    if titled:
        parts.heading(section.title, 2)
    with st.container(gap="xsmall"):
        parts.findings(section.lines)
        for warning in section.warnings:
            parts.callout(warning, "warning")
    for start in range(0, len(section.plots), 2):
        for column, plot in zip(st.columns(2, gap="large"), section.plots[start : start + 2], strict=False):
            with column:
                show_plot(plot)
    if section.tables:
        with st.expander("The figures", expanded=unfolded):
            for table in section.tables:
                parts.table(table)


def show_points(lead: Lead, view: LeadView, scores: Scores, threshold: float | None) -> None:
    """Each rated answer as a point that opens it."""
    parts.heading("Each rated answer")
    parts.sentences("Click a point to open its answer. Even splits are left out until they are decided.", quiet=True)
    name = f"points-{scores.criterion}-{scores.judge}-{threshold}"
    # A new key after each click clears the selection, so that the same point can be opened again.
    key = f"{name}-{st.session_state.setdefault('points opened', 0)}"

    def draw() -> Any:
        return answers_chart(view.evidence, scores, threshold, plotted_answers(view.evidence, scores))

    def note_click() -> None:
        for point in st.session_state[key].selection[PICKED][:1]:
            st.session_state["answer to open"] = point["id"]
            st.session_state["points opened"] += 1

    show_chart(view, name, draw, key=key, on_select=note_click)
    if (item_id := st.session_state.pop("answer to open", None)) in view.study.item_by_id:
        answers.open_answer(lead, item_id)
