"""Whether the right passages come, and which half of the system is behind the rejected answers."""

from collections.abc import Sequence

import streamlit as st

from annotator.app import parts
from annotator.app.answers import open_answer
from annotator.app.views.results import show_plot, show_section, worked_out
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.content.section import Section
from calibration.stats.retrieval import DEFAULT_K, MAX_K
from calibration.topics.retrieval import sections
from calibration.topics.retrieval.build import retrieval_from
from calibration.topics.retrieval.rows import Retrieval, Triaged
from calibration.wording import excerpt

_MOST_LISTED = 25


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    if view.hidden_ids:
        parts.sentences(parts.left_out_notice(view), quiet=True)
    k, criterion = st.session_state.get("k", DEFAULT_K), st.session_state.get("rejected on")
    names = [each.name for each in view.study.rubric.rated]
    criterion = criterion if criterion in names else None
    found = worked_out(view, ("retrieval", k, criterion), lambda: retrieval_from(view.evidence, k, criterion))
    measured = [section for section in (sections.by_ids(found), sections.by_marks(found)) if section]
    advice = sections.triage_headline(found)
    if why := sections.why_no_figures(found):
        parts.headline(advice or "Retrieval can't be measured yet.")
        parts.sentences(why)
        with parts.together("row"):
            parts.page_link("study#golden", "Golden set")
            parts.page_link("batches#draw", "Draw a batch")
    else:
        parts.headline(advice or measured[0].findings[0].claim)
        show_plot(*measured[0].plots[:1])
    parts.fold("Do the right passages come?", lambda: _figures(measured))
    parts.fold("Which half fails in the rejected answers?", lambda: _faults(lead, view, found, names))
    parts.fold("Can I trust the judge of passages?", lambda: _passage_judges(found))


def _figures(measured: Sequence[Section]) -> None:
    st.number_input("Passages that count (k)", 1, MAX_K, DEFAULT_K, key="k", persist_state="page", width=200)
    for section in measured:
        show_section(section, titled=len(measured) > 1)


def _faults(lead: Lead, view: LeadView, found: Retrieval, criteria: Sequence[str]) -> None:
    st.selectbox(
        "Rejected on", criteria, None, key="rejected on", persist_state="page", placeholder="Any criterion", width=300
    )
    if split := sections.triage(found):
        show_section(split, titled=False)
        _list_rejected(lead, view, found.rejected)
    else:
        parts.sentences("When reviewers reject answers that rest on passages, this says which half failed in each.")


def _passage_judges(found: Retrieval) -> None:
    if checked := sections.passage_judges(found):
        show_section(checked, titled=False)
        return
    parts.sentences("Run a judge of passages, then draw a batch that asks whether each passage is relevant.")
    with parts.together("row"):
        parts.page_link("run-judges", "Run a judge")
        parts.page_link("batches#draw", "Draw a batch")


def _list_rejected(lead: Lead, view: LeadView, rejected: Sequence[Triaged]) -> None:
    """List them without their versions. Only the answer in full shows that, and notes it as seen."""
    parts.heading("Read the rejected answers")
    faults = [fault for fault in sections.FAULTS if any(row.fault == fault for row in rejected)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fault = st.selectbox("What went wrong", faults, format_func=sections.FAULTS.__getitem__, width=360)
        rows = [row for row in rejected if row.fault == fault]
        items = [view.study.item_by_id[row.item_id] for row in rows]
        at = st.selectbox(
            "Answer",
            range(len(rows)),
            format_func=lambda at: f"{at + 1}. {excerpt(items[at].question or items[at].answer)}",
        )
        if st.button("Open in full"):
            open_answer(lead, rows[at].item_id)
    parts.table(sections.rejected_table(rows[:_MOST_LISTED], view.study, blind=True), titled=False)
    if len(rows) > _MOST_LISTED:
        parts.sentences(f"These are the first {_MOST_LISTED} of {len(rows):,}. The list above has all.", quiet=True)
