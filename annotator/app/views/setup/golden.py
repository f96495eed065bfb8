"""The golden set: what it lacks, its questions to edit, and its file."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block
from annotator.app.hints import for_page
from annotator.review import golden as changes
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.store.stored_study import StoredStudy
from calibration.content.section import table
from calibration.errors import InputError
from calibration.importers.options import ImportOptions
from calibration.importers.plan import read_golden_file
from calibration.io.source import SUFFIXES
from calibration.study.golden import with_tags
from calibration.study.golden_file import golden_file
from calibration.study.records import GoldenQuestion
from calibration.topics.golden_set import KINDS, answered_table, holds_sentence, summarise
from calibration.wording import counted, excerpt, listed

_FORMATS = {"Excel": ".xlsx", "CSV": ".csv", "JSON Lines": ".jsonl"}
_MOST_LISTED = 20
_MOST_OFFERED = 1000


def show_golden_set(lead: Lead, view: LeadView) -> None:
    golden = view.whole.golden
    if golden:
        _summary(view)
    else:
        parts.sentences(
            "The questions that every version is run on, each with its expected answer, the ids of its right passages "
            "and its category. Answers that you import later join them by id or by text."
        )
    adding = ["Add from a file", "Add a question"]
    tabs = st.tabs(["Questions", *adding] if golden else adding)
    if golden:
        with tabs[0]:
            _questions(lead, golden)
    with tabs[-2]:
        _upload(lead, view)
        _from_answers(lead, view)
    with tabs[-1], st.form(f"new-{st.session_state.get('golden changes', 0)}", border=False):
        typed = _fields(GoldenQuestion(question_id="", question=""), golden)
        if st.form_submit_button("Add", type="primary"):
            _change(lead, partial(changes.write_question, **typed), "Added the question.")


def _change(lead: Lead, change: Callable[[StoredStudy], object], done: str) -> None:
    with parts.errors_shown():
        with lead.writing() as stored:
            change(stored)
        parts.after_rerun(done)
        st.session_state["golden changes"] = st.session_state.get("golden changes", 0) + 1
        st.rerun()


def _summary(view: LeadView) -> None:
    summary = view.keep("golden", lambda: summarise(view.whole))
    parts.sentences(holds_sentence(summary))
    parts.sentences(f"Digest `{summary.digest}`. The gate says when a run used another set.", quiet=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        refusals = []
        for name, suffix in _FORMATS.items():
            try:
                content = view.keep(("golden", suffix), partial(golden_file, view.whole.golden, suffix))
            except InputError as error:
                refusals.append(str(error))
            else:
                st.download_button(name, content, f"golden{suffix}", icon=":material/download:", on_click="ignore")
    parts.sentences(*refusals, quiet=True)
    if summary.lacks:
        parts.heading("What it lacks", 2)
        parts.numbered(summary.lacks)
    parts.table(answered_table(summary))


def _fields(question: GoldenQuestion, golden: Sequence[GoldenQuestion]) -> dict[str, Any]:
    known = with_tags(question.tags, [*KINDS, *(tag for each in golden for tag in each.tags)])
    left, right = st.columns(2)
    text = left.text_area("Question", question.question)
    reference = right.text_area("Expected answer", question.reference)
    left, right = st.columns(2)
    right_ids = left.text_area("Right passage ids, one on each line", "\n".join(question.relevant_ids))
    tags = right.multiselect("Tags", known, question.tags, accept_new_options=True, placeholder="Choose or type")
    ids = changes.typed_ids(right_ids, {name for each in (question, *golden) for name in each.relevant_ids})
    return {"question": text, "reference": reference, "relevant_ids": ids, "tags": tags}


def _questions(lead: Lead, golden: Sequence[GoldenQuestion]) -> None:
    left, right = st.columns([1, 2])
    sought = left.text_input("Find", placeholder="A word, id or tag").strip().casefold()
    found = {
        each.question_id: each
        for each in golden
        if sought
        in " ".join([each.question_id, each.question, each.reference, *each.tags, *each.relevant_ids]).casefold()
    }
    chosen = right.selectbox(
        "Edit",
        list(found)[:_MOST_OFFERED],
        None,
        lambda name: f"{excerpt(found[name].question)} ({name})",
        key=f"editing-{st.session_state.get('golden changes', 0)}",
        placeholder="Choose a question",
    )
    if chosen in found:
        # As it was when the lead chose it, so that saving can notice another lead's change.
        seen = st.session_state.get("golden question")
        if seen is None or seen.question_id != chosen:
            seen = st.session_state["golden question"] = found[chosen]
        _edit(lead, seen, golden)
    else:
        st.session_state.pop("golden question", None)
    rows = (
        [q.question_id, excerpt(q.question, 200), excerpt(q.reference, 200), _few(q.relevant_ids), _few(q.tags)]
        for q in list(found.values())[:_MOST_LISTED]
    )
    parts.table(table("Questions", ["Id", "Question", "Expected answer", "Right passages", "Tags"], rows), titled=False)
    if not 0 < len(found) <= _MOST_LISTED:
        shown = f"These are the first {_MOST_LISTED} of {len(found):,}." if found else "No question has that."
        parts.sentences(shown, quiet=True)


def _few(names: Sequence[str]) -> str:
    return listed(names, 5) if names else ""


def _edit(lead: Lead, question: GoldenQuestion, golden: Sequence[GoldenQuestion]) -> None:
    with st.form(f"edit-{question.question_id}"):
        if question.history:
            st.html("".join(block(turn.role, turn.content) for turn in question.history))
        typed = _fields(question, golden)
        parts.sentences(
            *([f"From {question.source}."] if question.source else []),
            "Answers take new ids and tags at once. One that is scored or with a reviewer keeps its expected answer.",
            quiet=True,
        )
        with st.container(horizontal=True):
            save, remove = st.form_submit_button("Save", type="primary"), st.form_submit_button("Remove from the set")
        if save:
            _change(lead, partial(changes.edit_question, old=question, **typed), "Saved the question.")
            del st.session_state["golden question"]  # it was refused, so look at it anew
        if remove:
            done = f"Removed “{excerpt(question.question)}”. Its answers stay."
            _change(lead, partial(changes.remove_questions, question_ids=[question.question_id]), done)


def _upload(lead: Lead, view: LeadView) -> None:
    parts.sentences(
        "A CSV, Excel or JSON Lines table with the column `question`, and any of `id`, `expected answer`, "
        "`right passage ids` and `category`.",
        quiet=True,
    )
    upload = st.file_uploader("File", SUFFIXES, key=f"golden-file-{st.session_state.get('golden changes', 0)}")
    if upload is None:
        return
    replacing = bool(view.whole.golden) and st.checkbox("Replace the whole set with this file")
    try:
        files = read_golden_file(parts.sources_of([upload])[0], ImportOptions())
        change = changes.planned(view.whole, files, replacing=replacing)
    except InputError as error:
        parts.callout(for_page(error.problem), "error")
        return
    for warning in change.warnings:
        parts.callout(for_page(warning), "warning")
    parts.sentences(f"{upload.name}: {change.describe()}")
    if change.changes_anything and st.button("Import", type="primary"):
        _change(lead, partial(changes.take_rows, files=files, replacing=replacing), f"Imported: {change.describe()}")


def _from_answers(lead: Lead, view: LeadView) -> None:
    study = view.whole
    new = view.keep("not golden", lambda: changes.answered_questions(study))
    if new and st.button(f"Add the {counted(len(new), 'question')} that versions answered and the set lacks"):
        _change(lead, changes.add_answered_questions, f"Added {counted(len(new), 'question')}.")
