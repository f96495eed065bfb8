"""The fields of the Import page that say how files are to be read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.review.lead_view import LeadView
from calibration.importers import formats
from calibration.importers.column_roles import ROLES
from calibration.importers.metrics import KNOWN_TOOLS
from calibration.importers.options import ImportOptions, parse_pairs
from calibration.importers.parsed import BOOKKEEPING, KEPT, NOT_READ
from calibration.importers.survey import Survey, survey
from calibration.study.rubric import Rubric

_MOST_VERSION_FIELDS = 12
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
    "turns": "Whole conversation",
    "steps": "Tool calls",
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
_AS_FOUND = "As the file says"

# What a column can be said to hold: the field of `ImportOptions`, and the role or criterion.
Meaning = tuple[str, str]


def ask_how_to_read(
    names: Mapping[Path, str], view: LeadView, options: ImportOptions, uploads: str, turn: int
) -> ImportOptions:
    """Draw the fields, and return `options` with what they say. `uploads` tells one set of files from another."""
    options = replace(options, format=st.session_state.get(f"format-{turn}"))
    rubric, key = view.study.rubric, (uploads, view.revision, options.format)
    if st.session_state.get("survey", (None,))[0] != key:
        plain = replace(options, remembered=options.remembered.under(rubric))
        st.session_state["survey"] = (key, survey(list(names), plain, rubric))
    found: Survey = st.session_state["survey"][1]
    places = _places(4)
    runs = {path: name for (path, name), is_run in zip(names.items(), found.is_run, strict=True) if is_run}
    options = _ask_for_versions(runs, options, places, turn)
    model = next(places).text_input("Judge's model", placeholder=_AS_FOUND, key=f"model-{turn}")
    settings = next(places).text_input("Judge's options", placeholder="name=value, name=value", key=f"options-{turn}")
    sample = next(places).selectbox("Rated answers were picked", list(_SAMPLES), format_func=_SAMPLES.__getitem__)
    options = replace(
        options,
        sample=sample,
        judge_model=model.strip() or None,
        judge_options=parse_pairs("Judge's options", [text for text in settings.split(",") if text.strip()]),
    )
    with st.expander("Columns and metrics", expanded=found.needs_help):
        options = _ask_for_columns(found, rubric, options, turn)
        return _ask_for_the_rest(found, rubric, options, turn)


def _places(across: int) -> Iterator[Any]:
    """As many columns as are asked for, row by row."""
    while True:
        yield from st.columns(across)


def _ask_for_versions(
    runs: Mapping[Path, str], options: ImportOptions, places: Iterator[Any], turn: int
) -> ImportOptions:
    if not 1 < len(runs) <= _MOST_VERSION_FIELDS:
        version = next(places).text_input("Version", placeholder=_AS_FOUND, key=f"version-{turn}")
        return replace(options, version=version.strip() or None)
    versions = {
        path: next(places).text_input(
            parts.label(f"Version of {name}"), placeholder=_AS_FOUND, key=f"version-{turn}-{name}"
        )
        for path, name in runs.items()
    }
    return replace(options, versions={path: version.strip() for path, version in versions.items() if version.strip()})


def _ask_for_columns(found: Survey, rubric: Rubric, options: ImportOptions, turn: int) -> ImportOptions:
    roles = {("columns", role): words for role, words in _ROLES.items()}
    ratings = {("ratings", each.name): f"A person's ratings of {each.name}" for each in rubric.rated}
    scores = {("metrics", each.name): f"A judge's scores for {each.name}" for each in rubric.criteria}
    annotations = {("ratings", each.name): f"Ratings of {each.name}" for each in rubric.criteria}
    choosers: list[tuple[str, str, Mapping[Meaning, str]]] = [
        *((name, _in_words(role), annotations) for name, role in found.annotations.items()),
        *((name, _in_words(role), roles | ratings | scores) for name, role in found.columns.items()),
        *((name, scores.get(("metrics", own), "Scores"), scores) for name, own in found.metrics.items()),
    ]
    said: dict[str, dict[str, str]] = {"columns": {}, "ratings": {}, "metrics": {}}
    for (name, as_found, meanings), place in zip(choosers[:_MOST_CHOOSERS], _places(3), strict=False):
        by_words = {words: meaning for meaning, words in meanings.items() if words != as_found}
        has_role = found.columns.get(name) in ROLES
        offered = [as_found, _NOT_READ, *by_words] if has_role else [as_found, *by_words]
        words = place.selectbox(parts.label(name), offered, key=f"column-{turn}-{name}")
        if has_role and words != as_found:
            said["columns"].setdefault(found.columns[name], "")
        if words in by_words:
            kind, meaning = by_words[words]
            said[kind] |= {meaning: name} if kind == "columns" else {name: meaning}
    if choosers:
        st.divider()
    return replace(options, columns=said["columns"], ratings=said["ratings"], metrics=said["metrics"])


def _in_words(role: str) -> str:
    if role in (NOT_READ, BOOKKEEPING):
        return _NOT_READ
    if role == KEPT:
        return "Kept, but not counted"
    words = _ROLES.get(role, role if " " in role else role.replace("_", " "))
    return words[0].upper() + words[1:]


def _ask_for_the_rest(found: Survey, rubric: Rubric, options: ImportOptions, turn: int) -> ImportOptions:
    places = _places(3)
    score_columns = [name for name, role in found.columns.items() if role == "scores"]
    judges = list(dict.fromkeys([*found.metrics, *score_columns, *options.metrics]))
    directions: dict[str, str] = {}
    for direction in ("lower", "higher") if judges else ():
        label, key = f"{direction.capitalize()} is better for", f"{direction}-{turn}"
        directions |= dict.fromkeys(next(places).multiselect(label, judges, placeholder=_AS_FOUND, key=key), direction)
    reviewer = criterion = tool = sheet = None
    if found.columns and not found.annotations:
        names, unset = [each.name for each in rubric.rated], "As the columns say"
        reviewer = next(places).text_input("All ratings are by", placeholder=unset, key=f"by-{turn}").strip()
        criterion = next(places).selectbox("All ratings are of", names, None, placeholder=unset, key=f"of-{turn}")
        tool = next(places).selectbox("The scores come from", KNOWN_TOOLS, None, placeholder=unset, key=f"tool-{turn}")
    if found.has_workbook:
        sheet = next(places).text_input("Only this sheet", placeholder="All with a table", key=f"sheet-{turn}").strip()
    next(places).selectbox("Format", formats.NAMES, None, placeholder="As it is recognised", key=f"format-{turn}")
    return replace(
        options, directions=directions, tool=tool, sheet=sheet or None, reviewer=reviewer or None, criterion=criterion
    )
