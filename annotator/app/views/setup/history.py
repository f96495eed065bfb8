"""The study's history with undo, and excluding, renaming and erasing."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NoReturn

import streamlit as st

from annotator.app import parts
from annotator.review import erasing
from annotator.review import history as mistakes
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from calibration.errors import InputError
from calibration.study.history.listing import when
from calibration.study.history.model import FINAL, Change, undone_numbers
from calibration.study.records import Subject
from calibration.wording import counted, listed

_AT_ONCE = 15
_WHAT_STOPS = {
    Subject.REVIEWER: "Their ratings stop counting, and their open tasks are withdrawn.",
    Subject.VERSION: "Its answers stop counting, with their ratings and scores.",
    Subject.JUDGE: "Its scores stop counting.",
    Subject.BATCH: "The ratings given in it stop counting, and its open tasks are withdrawn.",
}


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    with lead.reading() as stored:
        changes = stored.changes()
    parts.headline("Any mistake can be put right: undoing deletes nothing, and can itself be undone.")
    if excluded := view.whole.exclusions:
        parts.sentences(f"Not counting: {listed(f'the {each.subject} {each.name}' for each in excluded)}.")
    with st.expander("Exclude or rename a reviewer, version, judge or batch", expanded="reviewer" in st.query_params):
        _exclude_or_rename(lead, view)
    with st.expander("Erase answers, or the whole study, for good", expanded="erase" in st.query_params):
        _erase(lead, view)
    _changes(lead, changes)
    # Other pages link here with the change that they have just made.
    if (asked := st.query_params.pop("change", "")).isdecimal():
        _ask_to_undo(lead, int(asked))


def _changes(lead: Lead, changes: Sequence[Change]) -> None:
    if not changes:
        parts.sentences("No change has been made yet. Imports, batches, decisions and all others will be listed here.")
        return
    undone, shown = undone_numbers(changes), st.session_state.get("changes shown", _AT_ONCE)
    now = datetime.now(UTC)
    for change in changes[::-1][:shown]:
        with st.container(horizontal=True, vertical_alignment="center", key=f"change-{change.number}"):
            with st.container(gap=None):
                state = f" Undone by change {undone[change.number]}." if change.number in undone else ""
                parts.sentences(f"{change.number}. {change.summary}.", quiet=bool(state))
                parts.sentences(f"{change.by}, {when(change.at, now)}.{state}", quiet=True)
            can_undo = change.kind not in FINAL and change.number not in undone
            if can_undo and st.button("Undo", key=f"undo-{change.number}", icon=":material/undo:"):
                _ask_to_undo(lead, change.number)
    if len(changes) > shown:
        more = {"changes shown": shown + 3 * _AT_ONCE}
        st.button(f"Show earlier changes ({len(changes) - shown:,})", on_click=st.session_state.update, args=[more])


def _ask_to_undo(lead: Lead, number: int) -> None:
    def explain() -> list[str]:
        with lead.reading() as stored:
            plan = mistakes.plan_undo(stored, number, lead=lead.name)
        effects = (
            ["If you undo it:", *plan.consequences] if plan.consequences else ["No rating or score depends on it."]
        )
        return [f"“{plan.change.summary}”", *effects]

    def undo() -> str:
        plan, _ = mistakes.undo(lead, number, lead=lead.name)
        return f"{plan.summary}."

    parts.confirm(f"Undo change {number}?", explain, "Undo it", undo)


def _exclude_or_rename(lead: Lead, view: LeadView) -> None:
    study = view.whole
    with st.container(horizontal=True, vertical_alignment="bottom"):
        subject = Subject(st.selectbox("Kind", [each.value for each in Subject], format_func=str.capitalize, width=160))
        excluded = study.excluded(subject)
        names = sorted({*view.keep(("names", subject), partial(mistakes.names_of, study, subject)), *excluded})
        linked = st.query_params.get("reviewer")
        name = st.selectbox(
            "Name",
            names,
            names.index(linked) if linked in names else None,
            placeholder="Choose one" if names else "The study has none",
            width=320,
        )
    if name is None:
        return
    for effect in view.keep(("excluding", subject, name), partial(mistakes.before_excluding, study, subject, name)):
        parts.callout(effect, "warning")
    with st.container(horizontal=True, vertical_alignment="center"):
        toggling = st.button("Bring back" if name in excluded else "Exclude")
        parts.sentences("It is excluded now." if name in excluded else f"{_WHAT_STOPS[subject]} Nothing is deleted.")
    with st.form(f"rename-{subject}-{name}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        new = st.text_input("New name", max_chars=500, width=320)
        renaming = st.form_submit_button("Rename")
    if toggling or renaming:
        with parts.errors_shown():
            with lead.writing() as stored:
                if renaming:
                    done = [mistakes.rename(stored, subject, name, new)]
                else:
                    done = (mistakes.include if name in excluded else mistakes.exclude)(stored, subject, name)
            parts.after_rerun(" ".join(done))
            st.rerun()


def _erase(lead: Lead, view: LeadView) -> None:
    parts.sentences("For words that must not be kept, such as a customer's. This alone can't be undone.")
    with st.form("erase", border=False):
        typed = st.text_area(
            "Ids of the answers, one on each line",
            st.query_params.get("erase", ""),
            help="Under Answers, an answer that is opened in full shows its id.",
        )
        answers = st.form_submit_button("Erase these answers…")
    ids = [line.strip() for line in typed.splitlines() if line.strip()]
    if answers and not ids:
        parts.callout("Name an answer first.", "warning")
    elif answers:
        parts.confirm(
            f"Erase {counted(len(ids), 'answer')}?",
            partial(_takes, lead, ids),
            "Erase",
            lambda: " ".join(_erase_now(lead, ids)),
        )
    if st.button("Erase the whole study…"):
        _ask_to_erase_study(lead, view.whole.name)


def _takes(lead: Lead, ids: Sequence[str] | None) -> list[str]:
    with lead.reading() as stored:
        plan = erasing.plan_erase(stored, ids)
    copies = [f"The {copy.kind} {copy.path} will still hold it: delete that on the server." for copy in plan.copies]
    return ["This deletes, for good:", *plan.takes, *copies]


def _erase_now(lead: Lead, ids: Sequence[str] | None) -> list[str]:
    """Returns a sentence on what went, and then those on what is left."""
    with lead.writing() as stored:
        plan = erasing.plan_erase(stored, ids)
        erasing.erase(stored, plan)
    return [f"Erased: {plan.takes[0]}", *erasing.clear_remains(lead.database, plan)]


def _ask_to_erase_study(lead: Lead, name: str) -> None:
    def explain() -> list[str]:
        st.text_input("To confirm, type the study's name", key="study to erase")
        return [*_takes(lead, None), "Every link to it stops working, yours too."]

    def erase() -> NoReturn:
        if st.session_state["study to erase"].strip() != name:
            raise InputError(f"Type the study's name, {name}, to erase it.")
        # There is no page left to say it on.
        parts.callout(f"The study {name} has been erased. {' '.join(_erase_now(lead, None)[1:])}", "success")
        st.stop()

    parts.confirm("Erase the whole study?", explain, "Erase", erase)
