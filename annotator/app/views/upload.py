"""Bringing in results and tables by upload, after a look at how they would be read."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.answers import open_answer
from annotator.hints import HINTS, for_page
from annotator.review.access import Lead
from annotator.review.decisions import disagreements
from annotator.review.importing import import_into, returned_workbooks
from annotator.review.lead_view import LeadView
from annotator.review.workbook.read import Returned
from calibration.analysis.judges.disagreement import JudgeDisagreement, judge_disagreements
from calibration.errors import InputError
from calibration.gate.making.choose import TOOLS
from calibration.importers.column_roles import ROLES
from calibration.importers.options import ImportOptions, parse_pairs
from calibration.importers.plan import ImportPlan, plan_import
from calibration.importers.remedies import ImportRemedy
from calibration.importers.source import SUFFIXES
from calibration.importers.survey import Survey, survey
from calibration.report.imports import (
    disagreement_table,
    first_answers_table,
    first_golden_table,
    judges_table,
    source_sentences,
    why_judges_disagree,
)
from calibration.study.rubric import Rubric
from calibration.wording import counted, excerpt

_DISAGREEMENTS_SHOWN = 10
_MOST_CHOOSERS = 60
_ROLES = {
    "question": "Question",
    "answer": "Answer",
    "contexts": "Passages",
    "reference": "Reference answer",
    "version": "Version",
    "tags": "Tags",
    "question_id": "Id of the question",
    "item_id": "Id of the answer",
    "history": "Earlier turns",
    "conversation_id": "Id of the conversation",
    "context_ids": "Ids of the passages",
    "relevant_ids": "Ids of the right passages",
    "declined": "Whether it declined",
    "reviewer": "Name of the reviewer",
    "criterion": "Name of the criterion",
    "value": "That reviewer's rating",
    "comment": "That reviewer's comment",
}
_NOT_READ = "Not read"
_SAMPLES = {None: "At random, or all of them", "targeted": "On purpose, such as low scores"}


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Import")
    parts.sentences(
        "Results from Ragas, DeepEval or promptfoo, your own tables of answers, ratings or tags, a golden set, "
        "and reviewers' workbooks. "
        "Nothing is stored until you press Import."
    )
    turn = st.session_state.setdefault("imports", 0)
    uploads = st.file_uploader("Files", [*SUFFIXES, ".yaml"], accept_multiple_files=True, key=f"uploads-{turn}")
    if not uploads:
        _show_disagreements(lead, view)
        return
    with TemporaryDirectory() as scratch:
        paths = [_saved(upload, Path(scratch) / str(at)) for at, upload in enumerate(uploads)]

        def worded(message: str) -> str:
            """Files go by the names that they were uploaded under."""
            for path in paths:
                message = message.replace(str(path), path.name)
            return message

        key = "-".join(upload.file_id for upload in uploads)
        try:
            returned = returned_workbooks(paths)
            others = [path for path in paths if path not in returned]
            if st.session_state.get("survey", (None,))[0] != (key, view.revision):
                st.session_state["survey"] = ((key, view.revision), survey(others, view.study.rubric))
            options = _ask(st.session_state["survey"][1], view.study.rubric, turn) if others else ImportOptions()
            with st.spinner("Reading the files…"):
                import_plan = plan_import(view.whole, others, options)
            if _preview(import_plan, returned, worded):
                _store(lead, paths, options)
        except InputError as error:
            parts.callout(worded(for_page(error.problem)), "error")


def _saved(upload: Any, folder: Path) -> Path:
    """Save an upload under its own name, which tells what it is and may name its version."""
    name = re.sub(r"[/\\:\x00-\x1f]", "_", upload.name).encode(errors="replace")[-200:].decode(errors="ignore")
    folder.mkdir()
    (folder / name).write_bytes(upload.getvalue())
    return folder / name


def _ask(found: Survey, rubric: Rubric, turn: int) -> ImportOptions:
    first, second, third, fourth = st.columns(4)
    version = first.text_input("Version", placeholder="As the file says", key=f"version-{turn}")
    model = second.text_input("Judge's model", placeholder="As the file says", key=f"model-{turn}")
    settings = third.text_input("Judge's options", placeholder="name=value, name=value", key=f"options-{turn}")
    sample: Any = fourth.selectbox("Rated answers were picked", list(_SAMPLES), format_func=_SAMPLES.__getitem__)
    options = ImportOptions(
        version=version.strip() or None,
        sample=sample,
        judge_model=model.strip() or None,
        judge_options=parse_pairs("Judge's options", [text for text in settings.split(",") if text.strip()]),
    )
    if not found.columns and not found.metrics:
        return options
    with st.expander("Columns and metrics", expanded=found.needs_help):
        return _ask_for_columns(found, rubric, options, turn)


def _ask_for_columns(found: Survey, rubric: Rubric, options: ImportOptions, turn: int) -> ImportOptions:
    ratings = {("ratings", each.name): f"A person's ratings of {each.name}" for each in rubric.rated}
    scores = {("metrics", each.name): f"A judge's scores for {each.name}" for each in rubric.criteria}
    roles = {("columns", role): words for role, words in _ROLES.items()}
    fields = [
        (name, _ROLES.get(role, role.replace("_", " ").capitalize()) or _NOT_READ, roles | ratings | scores)
        for name, role in found.columns.items()
    ]
    fields += [(name, scores.get(("metrics", own), "Scores"), scores) for name, own in found.metrics.items()]
    said: dict[str, dict[str, str]] = {"columns": {}, "ratings": {}, "metrics": {}}
    places = (place for _ in range(_MOST_CHOOSERS // 3) for place in st.columns(3))
    for (name, as_found, choices), place in zip(fields, places, strict=False):
        by_words = {words: choice for choice, words in choices.items() if words != as_found}
        can_drop = found.columns.get(name) in ROLES
        offered = [as_found, _NOT_READ, *by_words] if can_drop else [as_found, *by_words]
        words = place.selectbox(parts.label(name), offered, key=f"column-{turn}-{name}")
        if can_drop and words != as_found:
            said["columns"].setdefault(found.columns[name], "")
        if words in by_words:
            kind, meaning = by_words[words]
            said[kind] |= {meaning: name} if kind == "columns" else {name: meaning}
    judges = list(
        dict.fromkeys([*found.metrics, *(c for c, r in found.columns.items() if r == "scores"), *said["metrics"]])
    )
    st.divider()
    places = (place for _ in range(2) for place in st.columns(3))
    directions: dict[str, str] = {}
    for direction in ("lower", "higher") if judges else ():
        label, key = f"{direction.capitalize()} is better for", f"{direction}-{turn}"
        picked = next(places).multiselect(label, judges, placeholder="As the file says", key=key)
        directions |= dict.fromkeys(picked, direction)
    reviewer = criterion = tool = sheet = None
    if found.columns:
        names, unset = [each.name for each in rubric.rated], "As the columns say"
        reviewer = next(places).text_input("All ratings are by", placeholder=unset, key=f"by-{turn}").strip()
        criterion = next(places).selectbox("All ratings are of", names, None, placeholder=unset, key=f"of-{turn}")
        tool = next(places).selectbox("The scores come from", TOOLS, None, placeholder=unset, key=f"tool-{turn}")
    if found.has_workbook:
        sheet = next(places).text_input("Only this sheet", placeholder="All with a table", key=f"sheet-{turn}").strip()
    return replace(
        options,
        columns=said["columns"],
        ratings=said["ratings"],
        metrics=said["metrics"],
        directions=directions,
        tool=tool,
        sheet=sheet or None,
        reviewer=reviewer or None,
        criterion=criterion,
    )


def _preview(import_plan: ImportPlan, returned: Mapping[Path, Returned], worded: Callable[[str], str]) -> bool:
    """Show what would be read, and return whether the lead pressed Import."""
    parts.heading("What would be read", 2)
    for path, found in returned.items():
        parts.sentences(f"{path.name}: a reviewer's workbook, with {counted(len(found.entries), 'entry', 'entries')}.")
    for source in import_plan.sources:
        parts.sentences(*map(worded, source_sentences(source, import_plan.merged.study)))
    for warning in import_plan.merged.warnings:
        parts.callout(worded(for_page(warning)), "warning")
    if import_plan.merged.changed:
        parts.sentences(f"This adds {import_plan.merged.describe()}.")
    elif not returned:
        parts.callout("The study already has all of this.")
    pressed = (import_plan.merged.changed or bool(returned)) and st.button("Import", type="primary")
    parts.table(judges_table(import_plan, unused=HINTS[ImportRemedy.GIVE_METRIC_A_CRITERION].page))
    parts.table(first_answers_table(import_plan))
    parts.table(first_golden_table(import_plan))
    return pressed


def _store(lead: Lead, paths: Sequence[Path], options: ImportOptions) -> None:
    with lead.writing() as stored:
        imported = import_into(stored, paths, options)
    parts.after_rerun(f"Imported {'; '.join(added for _, added in imported.added)}.")
    st.session_state["imports"] += 1
    st.rerun()


def _judge_disagreements(view: LeadView) -> list[JudgeDisagreement]:
    """Where judges disagree, less the answers that the lead has yet to rate or decide, which must stay blind."""
    undecided = {each.item_id for each in disagreements(view.study) if each.even_split}
    shown = view.study.item_by_id.keys() - view.hidden_ids - undecided
    return [disagreement for disagreement in judge_disagreements(view.study, shown) if disagreement.splits]


def _show_disagreements(lead: Lead, view: LeadView) -> None:
    found = view.keep("judge disagreements", lambda: _judge_disagreements(view))
    by_criterion = {disagreement.criterion: disagreement for disagreement in found}
    if not by_criterion:
        return
    parts.heading("Where the judges part", 2)
    parts.sentences(
        "On these answers at least one judge is wrong, so they are worth rating. Seeing the scores can sway you: "
        "leave this closed if you will rate them yourself.",
        quiet=True,
    )
    if not st.toggle("Show the answers and their scores"):
        return
    left, right = st.columns([1, 2])
    disagreement = by_criterion[left.selectbox("Criterion", list(by_criterion))]
    items = [split.item for split in disagreement.splits[:_DISAGREEMENTS_SHOWN]]
    with right.container(horizontal=True, vertical_alignment="bottom"):
        at = st.selectbox(
            "Answer", range(len(items)), format_func=lambda at: f"{at + 1}. {excerpt(items[at].answer or items[at].id)}"
        )
        if st.button("Open in full"):
            open_answer(lead, items[at].id)
    parts.table(disagreement_table(disagreement, _DISAGREEMENTS_SHOWN))
    parts.sentences(*why_judges_disagree(disagreement), quiet=True)
