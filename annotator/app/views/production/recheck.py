"""Production, Recheck: whether the thresholds still hold, by people's labels on random traces."""

import streamlit as st

from annotator.app import parts
from annotator.app.hints import for_page
from annotator.app.views.production.trace_input import open_tab
from annotator.app.views.results import show_plot
from annotator.review.access import Lead
from calibration.errors import InputError
from calibration.monitoring.recheck import Recheck


def show(lead: Lead) -> None:
    given = open_tab(lead)
    view, thresholds = given.view, given.thresholds
    if thresholds is None:
        parts.headline("There is no threshold to check yet.")
        parts.page_link("traces", "Upload the thresholds file in use")
        return
    try:
        found = view.keep(("recheck", thresholds.to_text()), lambda: Recheck(view.study, thresholds))
    except InputError as error:
        parts.headline("Nobody has checked yet whether the thresholds hold in production.")
        parts.sentences(for_page(error.problem))
        parts.page_link("review-traces", "Draw random traces for review")
        return
    parts.headline(found.headline)
    for (title, lines), plots in zip(found.by_rule(), found.plots(), strict=True):
        parts.heading(title)
        show_plot(*plots)
        with st.expander("The counts, and how many more labels it takes"):
            for line in lines:
                parts.sentences(line)
    parts.sentences(*found.warnings, quiet=True)
    if not given.uploaded_thresholds:
        parts.sentences("These are the study's balanced thresholds. Others can be given on the Traces tab.", quiet=True)
    if found.status == "cannot_tell":
        parts.page_link("review-traces", "Draw more random traces")
    if found.status == "broken":
        with parts.errors_shown():
            file, lines = found.recalibrated()
            parts.heading("Fitted to these labels", 2)
            parts.sentences(*lines)
            st.download_button("Download the new thresholds.json", file.to_text(), "thresholds.json", type="primary")
