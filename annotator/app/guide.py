"""The next step, as the home page shows it."""

import streamlit as st

from annotator.app import parts
from annotator.review.access import Lead
from annotator.review.history import exclude
from annotator.review.lead_view import LeadView
from annotator.review.team import stalls, tallies, with_links
from annotator.review.workflow import STAGES, NextStep, next_step, pilot_warning
from calibration.analysis.reviewers import rounds
from calibration.report.midway import midway_sentences
from calibration.report.releases.latest import release_waiting
from calibration.study.records import Subject
from calibration.wording import counted


def warning_from_pilot(view: LeadView) -> str | None:
    return pilot_warning(view.study, view.keep("rounds", lambda: rounds(view.study)))


def show_next_step(lead: Lead, view: LeadView) -> None:
    def work_out() -> NextStep:
        with lead.reading() as stored:
            linked = with_links(stored)
        step = next_step(view.whole, view.report, len(linked), warning, view.evidence)
        if step.waits and (stalled := list(stalls(view.whole, linked))):
            return NextStep(step.stage, stalled[0], (("team", "Hand tasks over, or give a new link"), *step.pages))
        return step

    warning = warning_from_pilot(view)
    step = view.keep("next step", work_out)
    progress = view.keep("tallies", lambda: tallies(view.whole, "reviewer"))
    own = progress.get(lead.name)
    only_own_left = [name for name, tally in progress.items() if tally.left] == [lead.name]
    with parts.together("box"):
        parts.html('<h2 class="jp-asks">What next?</h2>')
        parts.headline("Finish your own tasks: everyone else is done." if step.waits and only_own_left else step.advice)
        if step.stage == "Main batch" or release_waiting(view.report.release_checks):
            parts.sentences(*view.keep("midway", lambda: midway_sentences(view.report, view.evidence)))
        if warning:
            parts.callout(warning, "warning")
        with parts.together("row"):
            if own and own.left:
                parts.page_link("desk", f"Rate your {counted(own.left, 'task')}")
            for path, words in step.pages:
                parts.page_link(path, words)
        if step.stage in STAGES[:-1]:
            stages = (f"<li{' aria-current=step' if stage == step.stage else ''}>{stage}</li>" for stage in STAGES)
            parts.html(f'<ol class="jp-stages" aria-label="The stages of a first study">{"".join(stages)}</ol>')


def offer_to_exclude(lead: Lead, view: LeadView) -> None:
    for row in view.report.careless:
        with st.container(horizontal=True, vertical_alignment="center"), parts.errors_shown():
            if st.button(parts.label(f"Exclude the ratings of {row.reviewer}"), key=f"exclude {row.reviewer}"):
                with lead.writing() as stored:
                    parts.after_rerun(" ".join(exclude(stored, Subject.REVIEWER, row.reviewer)))
                st.rerun()
            parts.sentences("They are kept, and you can bring them back under Setup, History.", quiet=True)
