"""Settling disagreements, blind to versions and judges."""

import streamlit as st

from annotator.app import answers, parts
from annotator.review.access import Lead
from annotator.review.decisions import Disagreement, decide, decided
from annotator.review.lead_view import LeadView
from calibration.errors import InputError
from calibration.wording import counted, excerpt

_MOST_OFFERED = 1000


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    done = view.keep("decided", lambda: decided(view.study))
    with st.container():
        if done and st.session_state.get("showing decided"):
            _decided(lead, view, done)
        else:
            _waiting(lead, view)
    if done:
        st.toggle("Show what has been decided, to change it", key="showing decided")


def _decided(lead: Lead, view: LeadView, done: list[Disagreement]) -> None:
    def line(about: Disagreement) -> str:
        level = about.criterion.scale.describe(about.decision.value) if about.decision else ""
        return f"{about.criterion.name} {level}: {excerpt(view.study.item_by_id[about.item_id].answer, 90)}"

    parts.headline(f"{counted(len(done), 'decision')} made. A new one replaces the old, which stays in the history.")
    by_key = {about.key: about for about in done[:_MOST_OFFERED]}
    about = by_key[st.selectbox("Decided answer, latest first", list(by_key), format_func=lambda k: line(by_key[k]))]
    if about.item_id in view.sighted_ids:
        parts.callout("You have seen this answer's version and scores since, so another lead must change it.")
    else:
        _disagreement(lead, view, about)


def _waiting(lead: Lead, view: LeadView) -> None:
    waiting = view.disagreements
    queue = [each for each in waiting if each.item_id not in view.sighted_ids]
    if seen := sum(each.even_split for each in waiting) - sum(each.even_split for each in queue):
        parts.callout(f"Another lead must decide {counted(seen, 'even split')} whose version and scores you have seen.")
    if not queue:
        parts.callout("No disagreement is waiting for you.", "success")
        return
    splits = sum(each.even_split for each in queue)
    with parts.together():
        if splits:
            parts.headline(f"{counted(splits, 'even split')} to decide. Until then, thresholds are provisional.")
        else:
            parts.headline("No even split is left.")
        if others := len(queue) - splits:
            parts.sentences(f"The other {counted(others, 'disagreement')} can wait: the verdict there is clear.")
    passed = st.session_state.setdefault("passed over", set())
    if all(each.key in passed for each in queue):
        passed.clear()
    # The one being read stays on screen while new ratings reorder the queue.
    ahead = [each for each in queue if each.key not in passed]
    current = next((each for each in ahead if each.key == st.session_state.get("deciding")), ahead[0])
    st.session_state["deciding"] = current.key
    _disagreement(lead, view, current)


def _disagreement(lead: Lead, view: LeadView, about: Disagreement) -> None:
    criterion, item = about.criterion, view.study.item_by_id[about.item_id]
    parts.heading(f"{criterion.name}: {criterion.question}", 2)
    ratings = ""
    for rating in about.ratings:
        verdict = "accepts" if criterion.scale.accepts(rating.value) else "rejects"
        said = [criterion.scale.describe(rating.value), answers.remarks(rating, item.answer)]
        ratings += answers.block(f"{rating.reviewer} {verdict}", "\n".join(filter(None, said)))
    marks = {mark for rating in about.ratings for mark in rating.marks}
    answers.show_text(item, marks, below=f'<div class="jp-box">{ratings}</div>' if ratings else "")
    _form(lead, view, about)


def _form(lead: Lead, view: LeadView, about: Disagreement) -> None:
    criterion, earlier = about.criterion, about.decision
    level_key, reason_key, example_key = (
        f"{field}-{about.key}-{earlier and earlier.value}" for field in ("level", "why", "example")
    )

    def save() -> str:
        level, as_example = st.session_state[level_key], st.session_state.get(example_key, False)
        if level is None:
            raise InputError("Choose a level first.")
        with lead.writing() as stored:
            decide(stored, lead.name, about, level, st.session_state[reason_key], as_example=as_example)
        return f"Decided: {criterion.scale.describe(level)}. The reviewers' ratings are kept."

    with st.form(f"decision-{about.key}", border=False):
        st.radio(
            "Your decision",
            criterion.scale.levels,
            index=criterion.scale.levels.index(earlier.value) if earlier else None,
            format_func=lambda level: parts.label(criterion.scale.describe(level)),
            captions=[parts.label(criterion.anchors.get(level, "")) for level in criterion.scale],
            key=level_key,
        )
        st.text_input("Why (optional)", earlier.reason if earlier else "", max_chars=2000, key=reason_key)
        if not about.is_example(view.study):
            st.checkbox(
                "Show it to reviewers as an example of that level",
                help="Its question then stays out of every rate, since reviewers have been told what it deserves.",
                key=example_key,
            )
        with st.container(horizontal=True):
            parts.submit(
                "Change the decision" if earlier else "Save the decision", save, typed=[reason_key], type="primary"
            )
            if earlier is None:
                st.form_submit_button("Later", on_click=st.session_state["passed over"].add, args=[about.key])
