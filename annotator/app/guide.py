"""The next step, as the home page shows it."""

import streamlit as st

from annotator.app import parts
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.review.team import tallies, with_links
from annotator.review.workflow import STAGES, next_step, pilot_warning
from calibration.analysis.reviewers import rounds
from calibration.wording import counted


def warning_from_pilot(view: LeadView) -> str | None:
    return pilot_warning(view.study, view.keep("rounds", lambda: rounds(view.study)))


def show_next_step(lead: Lead, view: LeadView) -> None:
    with lead.reading() as stored:
        reviewers = len(with_links(stored))
    warning = warning_from_pilot(view)
    step = view.keep("next step", lambda: next_step(view.whole, view.report, reviewers, warning))
    own = view.keep("tallies", lambda: tallies(view.whole, "reviewer")).get(lead.name)
    stages = (
        f"<li{' aria-current=step' if stage == step.stage else ''}>{n} {stage}</li>"
        for n, stage in enumerate(STAGES, 1)
    )
    with st.container(border=True):
        st.html(f'<ol class="jp-stages" aria-label="The stages of a study">{"".join(stages)}</ol>')
        parts.sentences(f"Next: {step.advice}")
        if warning:
            parts.callout(warning, "warning")
        with st.container(horizontal=True):
            if own and own.left:
                parts.page_link("desk", f"Rate your {counted(own.left, 'task')}")
            for path, words in step.pages:
                parts.page_link(path, words)
