"""Settling disagreements, blind to versions and judges."""

import streamlit as st

from annotator.app import answers, parts
from annotator.review.access import Lead
from annotator.review.decisions import Disagreement, decide, disagreements
from annotator.review.lead_view import LeadView
from calibration.wording import counted


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Decisions")
    waiting = view.keep("disagreements", lambda: disagreements(view.study))
    queue = [each for each in waiting if each.item_id not in view.sighted_ids]
    if seen := sum(each.even_split for each in waiting) - sum(each.even_split for each in queue):
        parts.callout(f"Another lead must decide {counted(seen, 'even split')} whose version and scores you have seen.")
    if not queue:
        parts.callout("No disagreement is waiting for you.", "success")
        return
    splits = sum(each.even_split for each in queue)
    parts.sentences(
        f"{counted(splits, 'even split')} to decide. Until then, thresholds are provisional."
        if splits
        else "No even split is left.",
        f"The other {counted(len(queue) - splits, 'disagreement')} can wait: the verdict there is clear."
        if len(queue) > splits
        else "",
    )
    passed = st.session_state.setdefault("passed over", set())
    if all(each.key in passed for each in queue):
        passed.clear()
    # The one being read stays on screen while new ratings reorder the queue.
    ahead = [each for each in queue if each.key not in passed]
    current = next((each for each in ahead if each.key == st.session_state.get("deciding")), ahead[0])
    st.session_state["deciding"] = current.key
    _disagreement(lead, view, current)


def _disagreement(lead: Lead, view: LeadView, about: Disagreement) -> None:
    criterion, (context, answer) = about.criterion, about.blind_text(view.study)
    parts.heading(f"{criterion.name}: {criterion.question}", 2)
    answers.show_text(context, answer, {mark for rating in about.ratings for mark in rating.marks})
    for column, rating in zip(st.columns(len(about.ratings), border=True), about.ratings, strict=True):
        verdict = "accepts" if criterion.accepts(rating.value) else "rejects"
        said = [answers.level_text(criterion, rating.value), answers.remarks(rating, answer)]
        column.html(answers.block(f"{rating.reviewer} {verdict}", "\n".join(filter(None, said))))
    with st.form(f"decision-{about.key}", border=False):
        level = st.radio(
            "Your decision",
            criterion.scale,
            index=None,
            format_func=lambda level: parts.label(answers.level_text(criterion, level)),
            captions=[parts.label(criterion.anchors.get(level, "")) for level in criterion.scale],
        )
        reason = st.text_input("Why (optional)", max_chars=2000)
        as_example = st.checkbox(
            "Show it to reviewers as an example of that level",
            help="Its question then stays out of every rate, since reviewers have been told what it deserves.",
        )
        with st.container(horizontal=True):
            saving, passing = st.form_submit_button("Save the decision", type="primary"), st.form_submit_button("Later")
    if passing:
        st.session_state["passed over"].add(about.key)
        st.rerun()
    if saving and level is None:
        parts.callout("Choose a level first.", "warning")
    elif saving and level is not None:
        with parts.errors_shown():
            with lead.writing() as stored:
                decide(stored, lead.name, about, level, reason, as_example=as_example)
            parts.after_rerun(f"Decided: {answers.level_text(criterion, level)}. The reviewers' ratings are kept.")
            st.rerun()
