"""What the pages of results share."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import nullcontext
from copy import deepcopy
from typing import Any, TypeVar

import streamlit as st

from annotator.app import answers, parts
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView, lead_view
from calibration.analysis.evidence import Scores
from calibration.content.section import Plot, Section
from calibration.render.plots import interval_plot
from calibration.topics.fitness import CriterionSummary

T = TypeVar("T")


def worked_out(view: LeadView, name: Hashable, compute: Callable[[], T]) -> T:
    """Compute behind a spinner, and keep the result while the study doesn't change."""
    with nullcontext() if view.has(name) else st.spinner("Working it out…", show_time=True):
        return view.keep(name, compute)


def whole_view(lead: Lead) -> LeadView:
    """With every past release, and its report ready."""
    with st.spinner("Reading every release…", show_time=True):
        view = lead_view(lead)
        worked_out(view, "report", lambda: view.report)
    return view


def choose_criterion(findings: Sequence[CriterionSummary], path: str) -> CriterionSummary:
    """Let the lead choose a criterion on the tab at `path`. The choice follows the lead from page to page."""
    by_name = {finding.criterion: finding for finding in findings}
    wanted = (st.query_params.get("on"), st.session_state.get("criterion"))
    st.session_state["criterion"] = chosen = next((name for name in wanted if name in by_name), findings[0].criterion)
    parts.choices("Criterion", path, {name: {"on": name} for name in by_name}, chosen)
    return by_name[chosen]


def show_plot(*plots: Plot) -> None:
    """Side by side, where there is room."""
    drawn = "".join(map(interval_plot, plots))
    if drawn:
        parts.html(f'<div class="jp-plots">{drawn}</div>' if len(plots) > 1 else drawn)


def show_chart(view: LeadView, name: Hashable, draw: Callable[[], Any], **options: Any) -> None:
    """An Altair chart, made once while the study doesn't change."""
    st.vega_lite_chart(deepcopy(worked_out(view, name, lambda: draw().to_dict())), width="stretch", **options)


def show_section(section: Section, *, titled: bool = True, unfolded: bool = False) -> None:
    if titled:
        parts.heading(section.title, 2)
    parts.findings(section.findings)
    show_plot(*section.plots)
    if section.tables:
        with st.expander("The figures", expanded=unfolded):
            for table in section.tables:
                parts.table(table)


def show_points(lead: Lead, view: LeadView, scores: Scores, threshold: float | None) -> None:
    """Each rated answer as a point that opens it."""
    from calibration.render.charts import PICKED, answers_chart

    parts.sentences("Click a point to open its answer. Even splits are left out until they are decided.", quiet=True)
    name = f"points-{scores.criterion}-{scores.judge}-{threshold}"
    # A new key after each click clears the selection, so that the same point can be opened again.
    key = f"{name}-{st.session_state.setdefault('points opened', 0)}"

    def draw() -> Any:
        return answers_chart(view.evidence, scores, threshold)

    def note_click() -> None:
        for point in st.session_state[key].selection[PICKED][:1]:
            st.session_state["answer to open"] = point["id"]
            st.session_state["points opened"] += 1

    show_chart(view, name, draw, key=key, on_select=note_click)
    if (item_id := st.session_state.pop("answer to open", None)) in view.study.item_by_id:
        answers.open_answer(lead, item_id)
