"""How far the reviewers have come."""

import streamlit as st

from annotator.app import parts
from annotator.review.access import Lead
from annotator.review.team import tallies
from calibration.report.tables import labels_table, table


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Progress", results=True)
    reviewers = view.keep("tallies", lambda: tallies(view.whole, "reviewer"))
    if not reviewers:
        parts.sentences("Nobody has a task yet.")
        parts.page_link("batches", "Draw a batch")
    for name, tally in sorted(reviewers.items()):
        skipped = f", {tally.skipped} skipped" if tally.skipped else ""
        st.progress(tally.done / tally.total, parts.label(f"{name}: {tally.done} of {tally.total} tasks done{skipped}"))
    batches = tallies(view.whole, "batch")
    parts.table(
        table(
            "Batches",
            ["Batch", "Drawn", "Size", "Tasks done", "Skipped", "Left"],
            (
                [b.name, ", ".join(filter(None, [b.kind, b.method])), f"{b.size} {b.unit}", t.done, t.skipped, t.left]
                for b in view.whole.batches
                if (t := batches.get(b.name))
            ),
        )
    )
    parts.table(labels_table(view.report))
    parts.sentences(
        "Error rates rest on the accepted and rejected answers. Those waiting for a rating, and those picked "
        "on purpose "
        "or used as an example (targeted), stay out.",
        quiet=True,
    )
