"""The fields of the Import page that say how files are to be read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.review.lead_view import LeadView
from calibration.errors import InputError
from calibration.importers import formats
from calibration.importers.joining.judge_names import criteria_for
from calibration.importers.metrics import CHANGED_DIRECTION, KNOWN_TOOLS
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import BOOKKEEPING, EMPTY, KEPT, NOT_READ, ParsedFile
from calibration.importers.plan import options_for
from calibration.io.columns import ROLES
from calibration.io.source import WORKBOOKS, Source
from calibration.request import parse_pairs
from calibration.study.model import Study
from calibration.study.rubric import Rubric

_MOST_VERSION_FIELDS = 12
_MOST_CHOOSERS = 24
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
_KEPT = "Only kept with the answer"
_SAMPLES = {None: "All of them, or not known", "random": "At random", "targeted": "On purpose, such as low scores"}
_AS_FOUND = "As the file says"

# What a column can be said to hold: the field of `ImportOptions`, and the role or criterion.
Meaning = tuple[str, str]


@dataclass
class _Found:
    """What some files hold, as they are read before the user has said more."""

    # What each column that the user may speak of is taken for.
    columns: dict[str, str] = field(default_factory=dict)
    # The criterion of each tool's metric; "" if it has none.
    metrics: dict[str, str] = field(default_factory=dict)
    # The files that can have a version of their own. All spans are read as one.
    runs: list[str] = field(default_factory=list)
    # The columns that most likely await the user's word.
    unclaimed: list[str] = field(default_factory=list)
    needs_help: bool = False


def _look_over(sources: Sequence[Source], options: ImportOptions, study: Study) -> _Found:
    found, options = _Found(), options_for(study, options)
    # Without a direction, these may be left out, and then could not be asked about.
    hopeful = options.but(directions=dict.fromkeys(CHANGED_DIRECTION, "higher"))
    with suppress(InputError):  # the preview says what is wrong
        for parsed in (
            each for each in formats.read_files(sources, hopeful, study.rubric) if isinstance(each, ParsedFile)
        ):
            is_own = parsed.is_table and not parsed.tool
            open_to_choice = [*parsed.unclaimed, *(parsed.columns if is_own or parsed.fault else ())]
            found.columns |= {n: role for n in open_to_choice if (role := parsed.columns.get(n, EMPTY)) != EMPTY}
            found.unclaimed += parsed.unclaimed
            scores = {score.judge.name: score for row in parsed.rows for score in row.scores if not is_own}
            criteria = {name: criteria_for(score, options, study.rubric)[0] for name, score in scores.items()}
            found.metrics |= {name: each if study.rubric.find(each) else "" for name, each in criteria.items()}
            found.runs += [] if parsed.source.name in found.runs else [parsed.source.name]
            lacks_texts = is_own and not {"question", "answer"} <= set(parsed.columns.values())
            found.needs_help |= bool(parsed.fault or lacks_texts or KEPT in map(parsed.columns.get, parsed.unclaimed))
    return found


def ask_how_to_read(
    sources: Sequence[Source], view: LeadView, options: ImportOptions, uploads: str, turn: int
) -> ImportOptions:
    """Draw the fields, and return `options` with what they say. `uploads` tells one set of files from another."""
    options = options.but(format=st.session_state.get(f"format-{turn}"))
    rubric, key = view.study.rubric, (uploads, view.revision, options.format)
    if st.session_state.get("looked over", (None,))[0] != key:
        st.session_state["looked over"] = (key, _look_over(sources, options, view.whole))
    found: _Found = st.session_state["looked over"][1]
    places = _places(4)
    options = _ask_for_versions(found.runs, options, places, turn)
    model = next(places).text_input("Judge's model", placeholder=_AS_FOUND, key=f"model-{turn}")
    settings = next(places).text_input("Judge's options", placeholder="name=value, name=value", key=f"options-{turn}")
    sample = next(places).selectbox("Rated answers were picked", list(_SAMPLES), format_func=_SAMPLES.__getitem__)
    judge_options = _pairs("Judge's options", settings)
    options = options.but(sample=sample, judge_model=model.strip() or None, judge_options=judge_options)
    with st.expander("How to read them", expanded=found.needs_help):
        options = _ask_for_columns(found, rubric, options, turn)
        has_workbook = any(each.suffix in WORKBOOKS for each in sources)
        return _ask_for_the_rest(found, rubric, options, turn, has_workbook=has_workbook).as_request(ImportOptions)


def _pairs(label: str, text: str) -> dict[str, str]:
    return parse_pairs(f"“{label}”", [pair for pair in text.split(",") if pair.strip()])


def _places(across: int) -> Iterator[Any]:
    """As many columns as are asked for, row by row."""
    while True:
        yield from st.columns(across)


def _ask_for_versions(runs: Sequence[str], options: ImportOptions, places: Iterator[Any], turn: int) -> ImportOptions:
    if not 1 < len(runs) <= _MOST_VERSION_FIELDS:
        version = next(places).text_input("Version", placeholder=_AS_FOUND, key=f"version-{turn}")
        return options.but(version=version.strip() or None)
    versions = {
        name: next(places).text_input(
            parts.label(f"Version of {name}"), placeholder=_AS_FOUND, key=f"version-{turn}-{name}"
        )
        for name in runs
    }
    return options.but(versions={name: version.strip() for name, version in versions.items() if version.strip()})


def _ask_for_columns(found: _Found, rubric: Rubric, options: ImportOptions, turn: int) -> ImportOptions:
    scores = {("metrics", each.name): f"A judge's scores for {each.name}" for each in rubric.criteria}
    meanings = {("columns", role): words for role, words in _ROLES.items()}
    for each in rubric.criteria:
        meanings["ratings", each.name] = f"A person's {'choices' if each.scale.for_pairs else 'ratings'} of {each.name}"
    choosers: list[tuple[str, str, Mapping[Meaning, str]]] = [
        *((name, _in_words(role), meanings | scores) for name, role in found.columns.items()),
        *((name, scores.get(("metrics", own), "Scores"), scores) for name, own in found.metrics.items()),
    ]
    if len(choosers) > _MOST_CHOOSERS:
        in_use = [name for name, as_found, _ in choosers if as_found != _KEPT or name in found.unclaimed]
        shown = st.multiselect("Columns to read", [name for name, *_ in choosers], in_use, key=f"shown-{turn}")
        choosers = [each for each in choosers if each[0] in shown]
    roles: dict[str, list[str]] = {}
    said: dict[str, dict[str, str]] = {"ratings": {}, "metrics": {}}
    changed = set()
    for (name, as_found, offered), place in zip(choosers, _places(3), strict=False):
        by_words = {words: meaning for meaning, words in offered.items() if words != as_found}
        if (role := found.columns.get(name, "")) in ROLES:
            by_words = {_KEPT: ("kept", ""), **by_words}
        words = place.selectbox(parts.label(name), [as_found, *by_words], key=f"column-{turn}-{name}")
        kind, meaning = by_words.get(words, ("columns", role))
        changed |= {role, meaning} if words != as_found else set()
        if kind == "columns":
            roles.setdefault(meaning, []).append(name)
        elif kind in said:
            said[kind][name] = meaning
    if choosers:
        st.divider()
    # Only the roles that the user touched are theirs to name. Two answers are a row's two sides.
    return options.but(columns={role: roles.get(role, "") for role in changed & ROLES.keys()}, **said)


def _in_words(role: str) -> str:
    if role in (NOT_READ, BOOKKEEPING, KEPT):
        return _KEPT
    words = _ROLES.get(role, role if " " in role else role.replace("_", " "))
    return words[0].upper() + words[1:]


def _ask_for_the_rest(
    found: _Found, rubric: Rubric, options: ImportOptions, turn: int, *, has_workbook: bool
) -> ImportOptions:
    places = _places(3)
    score_columns = [name for name, role in found.columns.items() if role == "scores"]
    judges = list(dict.fromkeys([*found.metrics, *score_columns, *options.metrics]))
    directions: dict[str, str] = {}
    for direction in ("lower", "higher") if judges else ():
        label, key = f"{direction.capitalize()} is better for", f"{direction}-{turn}"
        directions |= dict.fromkeys(next(places).multiselect(label, judges, placeholder=_AS_FOUND, key=key), direction)
    reviewer = criterion = tool = sheet = None
    if found.columns:
        names, unset = [each.name for each in rubric.rated], "As the columns say"
        reviewer = next(places).text_input("All ratings are by", placeholder=unset, key=f"by-{turn}").strip()
        criterion = next(places).selectbox("All ratings are of", names, None, placeholder=unset, key=f"of-{turn}")
        tool = next(places).selectbox("The scores come from", KNOWN_TOOLS, None, placeholder=unset, key=f"tool-{turn}")
    if has_workbook:
        sheet = next(places).text_input("Only this sheet", placeholder="All with a table", key=f"sheet-{turn}").strip()
    values = next(places).text_input("Words stand for", placeholder="such as good=1, unsure=", key=f"values-{turn}")
    environment = next(places).text_input("Only traces of the environment", key=f"environment-{turn}").strip()
    options = options.but(values=_pairs("Words stand for", values), environment=environment or None)
    next(places).selectbox("Format", formats.NAMES, None, placeholder="As it is recognised", key=f"format-{turn}")
    return options.but(
        directions=directions, tool=tool, sheet=sheet or None, reviewer=reviewer or None, criterion=criterion
    )
