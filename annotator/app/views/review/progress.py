"""How far the reviewers have come, and stopping a batch."""

import streamlit as st

from annotator.app import parts
from annotator.app.views.results import fold
from annotator.review.access import Lead
from annotator.review.batches.second_opinions import account_of
from annotator.review.history import cancel_batch
from annotator.review.lead_view import LeadView
from annotator.review.team import Tally, stalls, tallies, with_links
from calibration.report.midway import midway_sentences
from calibration.report.tables import labels_table
from calibration.report.text_table import table
from calibration.study.records import Batch
from calibration.wording import counted, listed


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    reviewers = view.keep("tallies", lambda: tallies(view.whole, "reviewer"))
    batches = view.keep("batch tallies", lambda: tallies(view.whole, "batch"))
    left = sum(tally.left for tally in reviewers.values())
    with lead.reading() as stored:
        linked = with_links(stored)
    stalled = view.keep("stalls", lambda: list(stalls(view.whole, linked)))
    if left:
        busy = sorted(name for name, tally in reviewers.items() if tally.left)
        parts.headline(f"{counted(left, 'task')} to go, for {listed(busy)}.")
    elif stalled:
        parts.headline(f"{counted(sum(tally.skipped for tally in reviewers.values()), 'skipped task')} to go.")
    else:
        parts.headline("No task is waiting for a reviewer." if reviewers else "Nobody has a task yet.")
    for stall in stalled:
        parts.callout(stall, "warning")
    if stalled:
        parts.page_link("team", "Hand tasks over, or give a new link")
    for name, tally in sorted(reviewers.items()):
        skipped = f", {tally.skipped} skipped" if tally.skipped else ""
        st.progress(tally.done / tally.total, parts.label(f"{name}: {tally.done} of {tally.total} tasks done{skipped}"))
    if left:
        parts.sentences(*view.keep("midway", lambda: midway_sentences(view.report, view.evidence)))
    else:
        parts.page_link("batches", "Draw a batch")
    for batch in view.whole.batches:
        if batch.adaptive and not view.hidden_ids:  # how many were doubted would tell a rating lead of others' ratings
            parts.sentences(*filter(None, [account_of(view.whole, batch)]))
        if batch.name in batches and batches[batch.name].left:
            _open_batch(lead, batch, batches[batch.name])
    fold("Every batch, and the labels so far", lambda: _tables(view, batches))


def _open_batch(lead: Lead, batch: Batch, tally: Tally) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        later = " Second opinions are added as the ratings come in." if batch.adaptive else ""
        parts.sentences(f"{batch.name}: {counted(tally.left, 'task')} open.{later}")
        with st.popover("Cancel this batch", key=f"cancel {batch.name}"), parts.errors_shown():
            parts.sentences(
                "Its open tasks are withdrawn, and no other batch's. The ratings that it has go on counting. You can "
                "undo this under Setup, History."
            )
            if st.button(parts.label(f"Cancel {batch.name}"), type="primary", key=f"really cancel {batch.name}"):
                with lead.writing() as stored:
                    parts.after_rerun(" ".join(cancel_batch(stored, batch.name)))
                st.rerun()


def _tables(view: LeadView, batches: dict[str, Tally]) -> None:
    def cells(batch: Batch) -> list[str | int]:
        tally = batches.get(batch.name, Tally())
        drawn = ", ".join(filter(None, [batch.kind, batch.method, "cancelled" if batch.cancelled else ""]))
        return [batch.name, drawn, f"{batch.size} {batch.unit}", tally.done, tally.skipped, tally.left]

    header = ["Batch", "Drawn", "Size", "Tasks done", "Skipped", "Left"]
    parts.table(table("Batches", header, map(cells, view.whole.batches)))
    parts.table(labels_table(view.report))
    parts.sentences(
        "Error rates rest on the accepted and rejected answers. Those that wait for a rating stay out, and so do those "
        "picked on purpose or used as an example (targeted).",
        quiet=True,
    )
