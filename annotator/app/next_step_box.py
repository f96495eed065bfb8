"""The next step, as the home page shows it."""

from dataclasses import replace

import streamlit as st

from annotator.app import parts
from annotator.review.access import Lead
from annotator.review.history import exclude
from annotator.review.lead_view import LeadView
from annotator.review.modes import start_notes
from annotator.review.team import stalls, tallies, with_links
from calibration.report.midway import midway_sentences
from calibration.report.next_steps import NOTES, STAGES, Action, NextStep, next_steps, pilot_warning
from calibration.study.records import Subject
from calibration.topics.releases.sentences import release_waiting
from calibration.topics.reviewers import rounds
from calibration.wording import counted

# Where each step is taken, with the words of the links.
_PAGES: dict[Action, dict[str, str]] = {
    "import": {"import": "Import files"},
    "notes": {},
    "sort": {"modes#sort": "Sort the notes"},
    "ask": {"modes#ask": "Ask the modes"},
    "draft": {"modes": "Open the mode"},
    "invite": {"team": "Invite reviewers"},
    "wait": {"batches": "See the progress, or stop early"},
    "draw": {"batches#draw": "Draw the batch"},
    "plan": {"batches#labels": "Plan the batch"},
    "decide": {"decisions": "Decide them"},
    "talk": {"decisions": "See the disagreements", "agreement": "See the agreement"},
    "reword": {"study#rubric": "Edit the rubric", "batches#draw": "Draw a batch"},
    "exclude": {"agreement": "See the agreement", "decisions": "See the disagreements"},
    "misses": {"judges": "Read its misses", "run-judges": "Run a changed judge"},
    "judge": {"run-judges": "Run a judge"},
    "export": {"thresholds": "Choose a threshold"},
    "stress": {"judges#faults": "See what a judge misses, before anyone rates"},
    "release": {"releases": "Open the releases"},
}


def warning_from_pilot(view: LeadView) -> str | None:
    return pilot_warning(view.study, view.keep("rounds", lambda: rounds(view.study)))


def show_next_step(lead: Lead, view: LeadView) -> NextStep:
    def work_out() -> tuple[NextStep, dict[str, str]]:
        with lead.reading() as stored:
            linked = with_links(stored)
        step, *later = next_steps(view.report, view.evidence, view.whole, len(linked))
        if step.action == "wait" and (stalled := list(stalls(view.whole, linked))):
            return replace(step, text=stalled[0]), {"team": "Hand tasks over, or give a new link", **_PAGES["wait"]}
        if step.action == "notes" and later and later[0].stage:
            return step, dict.fromkeys(_PAGES[later[0].action], "Or rate by a rubric, with a second reviewer")
        offers_stress = step.action != "wait" and any(each.action == "stress" for each in later)
        return step, _PAGES[step.action] | (_PAGES["stress"] if offers_stress else {})

    warning = warning_from_pilot(view)
    step, pages = view.keep("next step", work_out)
    progress = view.keep("tallies", lambda: tallies(view.whole, "reviewer"))
    own = progress.get(lead.name)
    only_own_left = [name for name, tally in progress.items() if tally.left] == [lead.name]
    with parts.together("box"):
        parts.html('<h2 class="jp-asks">What next?</h2>')
        is_own = step.action == "wait" and only_own_left
        parts.headline("Finish your own tasks: everyone else is done." if is_own else step.text)
        has_notes_batch = any(batch.name.startswith(NOTES) for batch in view.whole.batches)
        if (step.stage == "Main batch" and not has_notes_batch) or release_waiting(view.report.release_checks):
            parts.sentences(*view.keep("midway", lambda: midway_sentences(view.report, view.evidence)))
        if step.action == "export":
            parts.sentences("That is the last step. Once CI has the file, come back when the gate asks for people.")
        if warning:
            parts.callout(warning, "warning")
        with parts.together("row"):
            if own and own.left:
                parts.page_link("desk", f"Rate your {counted(own.left, 'task')}")
            for path, words in pages.items():
                parts.page_link(path, words, **({"mode": step.about} if step.about else {}))
        if step.stage in STAGES[:-1] and not has_notes_batch:
            stages = (f"<li{' aria-current=step' if stage == step.stage else ''}>{stage}</li>" for stage in STAGES)
            parts.html(f'<ol class="jp-stages" aria-label="The stages of a first study">{"".join(stages)}</ol>')
    return step


def offer_notes(lead: Lead, view: LeadView) -> None:
    with st.container(horizontal=True, vertical_alignment="center"), parts.errors_shown():
        if st.button("Find out how it fails", type="secondary" if view.whole.scores else "primary"):
            start_notes(lead)
            parts.go_to("desk")
        parts.sentences("Read your assistant's answers yourself, and note what is wrong with them.", quiet=True)


def offer_to_exclude(lead: Lead, view: LeadView) -> None:
    for row in view.report.careless:
        with st.container(horizontal=True, vertical_alignment="center"), parts.errors_shown():
            if st.button(parts.label(f"Exclude the ratings of {row.reviewer}"), key=f"exclude {row.reviewer}"):
                with lead.writing() as stored:
                    parts.after_rerun(" ".join(exclude(stored, Subject.REVIEWER, row.reviewer)))
                st.rerun()
            parts.sentences("They are kept, and you can bring them back under Setup, History.", quiet=True)
