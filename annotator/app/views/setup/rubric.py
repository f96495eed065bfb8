"""Writing and rewording the rubric."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block
from annotator.review.access import Lead
from annotator.review.rubrics import change_rubric, in_use, what_is_lost
from calibration.content.section import table
from calibration.errors import InputError
from calibration.io.yaml_files import parse_yaml, yaml_text
from calibration.study.model import Study
from calibration.study.revision import changes_between, reworded
from calibration.study.rubric import Criterion, Rubric, parse_rubric
from calibration.wording import listed, number

_NEW = "+ Add a criterion"
_SCALES = {"1 to 5": (1, 2, 3, 4, 5), "1 to 3": (1, 2, 3), "Fail or pass": (0, 1), "A choice between two answers": ()}
_KINDS = {"A failure mode: yes is bad": "failure", "Categories with no order": "category"}
_MEANINGS = {
    "It means the same": "Earlier ratings go on counting.",
    "It means something else": "Earlier ratings are kept with their version, and no longer count.",
}


def edit_rubric(lead: Lead, study: Study) -> None:
    rubric = study.rubric
    if in_use(study):
        parts.sentences("It is in use, so a change makes a new version.", quiet=True)
    one_by_one, as_yaml, history = st.tabs(["Criteria", "As YAML", "Versions"])
    with one_by_one:
        name = st.selectbox("Criterion", [*(criterion.name for criterion in rubric.criteria), _NEW], width=320)
        _edit_criterion(lead, study, rubric.find(name))
    with as_yaml, st.form(f"yaml-{rubric.digest}", border=False):
        text = st.text_area("The whole rubric", yaml_text(rubric.to_tree()), height=520, max_chars=1_000_000)
        meaning = _ask_meaning(study, "yaml")
        if st.form_submit_button("Save the rubric", type="primary"):
            with parts.errors_shown():
                _save(lead, study, parse_rubric(parse_yaml(text, "The rubric"), "The rubric"), meaning)
    with history:
        versions = (*rubric.earlier, rubric)
        rows = [(new.version, "; ".join(changes_between(old, new))) for old, new in pairwise(versions)]
        parts.table(table("Versions", ["Version", "Change"], [(versions[0].version, "the first"), *rows]), titled=False)
    allowed = st.toggle(
        "Reviewers may highlight shared words and step through sentences",
        study.highlight,
        key=f"highlight-{study.highlight}",
        help="It speeds up checking, but may sway reviewers towards answers that copy.",
    )
    if allowed != study.highlight:
        with lead.writing() as stored:
            stored.describe("highlight", f"Turned highlighting {'on' if allowed else 'off'} for reviewers")
            stored.set_highlight(allowed)
        st.rerun()


def _ask_meaning(study: Study, key: str) -> str | None:
    if not in_use(study):
        return None
    captions = list(_MEANINGS.values())
    return st.radio(
        "If you changed the wording",
        list(_MEANINGS),
        None,
        captions=captions,
        horizontal=True,
        key=f"meaning-{key}-{study.rubric.version}",
    )


def _save(lead: Lead, study: Study, new: Rubric, meaning: str | None) -> None:
    changed = reworded(study.rubric, new)
    if changed and in_use(study) and meaning is None:
        raise InputError(f"The wording of {listed(changed)} has changed. Say whether it means the same.")
    same_meaning = changed if meaning == next(iter(_MEANINGS)) else []

    def save() -> str:
        with lead.writing() as stored:
            if stored.rubric().digest != study.rubric.digest:
                raise InputError("Someone else has changed the rubric meanwhile. Reload the page.")
            saved = change_rubric(stored, new, same_meaning)
        changes = changes_between(study.rubric, saved)
        return f"Saved as version {saved.version}: {'; '.join(changes)}." if changes else "Nothing has changed."

    if warnings := what_is_lost(study, new, same_meaning):
        parts.confirm("Change the rubric?", lambda: [*warnings, "You can undo this under History."], "Change it", save)
    else:
        parts.after_rerun(save())
        st.rerun()


def _edit_criterion(lead: Lead, study: Study, criterion: Criterion | None) -> None:
    rubric = study.rubric
    old = criterion or Criterion(name="new", question="")
    chosen = "" if criterion else st.selectbox("Scale", [*_SCALES, *_KINDS], width=320)
    scale, kind = _SCALES.get(chosen, tuple(sorted(old.levels))), _KINDS.get(chosen, old.kind)
    with st.form(f"criterion-{rubric.digest}-{rubric.criteria.index(criterion) if criterion else chosen}"):
        fields: dict[str, Any] = {
            "name": criterion.name if criterion else st.text_input("Name", max_chars=100),
            "question": st.text_input("Question", old.question),
            "guidance": st.text_area("Guidance", old.guidance, height="content"),
            "needs": st.multiselect(
                "Ask it only of answers that have", ["passages", "reference"], old.needs, placeholder="Ask it of all"
            ),
        }
        if scale:
            fields |= _levels(old, scale)
        elif kind == "category":
            fields |= _options(old)
        fields |= {"kind": kind} if kind else {}
        meaning = _ask_meaning(study, old.name) if criterion else None
        with st.container(horizontal=True):
            saving = st.form_submit_button("Save the criterion", type="primary")
            removing = criterion is not None and st.form_submit_button("Remove it", disabled=len(rubric.criteria) == 1)
        if saving or removing:
            with parts.errors_shown():
                if saving and not fields["question"].strip():
                    raise InputError("The criterion needs a question.")
                tree = rubric.to_tree()
                at = rubric.criteria.index(criterion) if criterion else len(rubric.criteria)
                before = tree["criteria"][at] if criterion else {}
                tree["criteria"][at : at + 1] = [before | fields] if saving else []
                _save(lead, study, parse_rubric(tree, "The rubric"), meaning)


def _options(old: Criterion) -> dict[str, Any]:
    def lines(label: str, names: Iterable[str]) -> list[str]:
        return [line for line in st.text_area(label, "\n".join(names), height="content").splitlines() if line.strip()]

    options = lines("Options, one a line", old.options)
    return {"options": options, "accept": lines("Those that are accepted, if some are bad", old.accept or ()) or None}


def _levels(old: Criterion, scale: tuple[float, ...]) -> dict[str, Any]:
    labels, anchors = {}, {}
    for level in scale:
        left, right = st.columns([1, 3])
        labels[level] = left.text_input(f"Label of {number(level)}", old.levels.get(level, "")) or number(level)
        anchors[level] = right.text_input(f"What {number(level)} means", old.anchors.get(level, ""))
    usual = scale[1:].index(old.accept) if old.accept is not None else len(scale) // 2
    accept = st.selectbox("Accepted from", scale[1:], min(usual, len(scale) - 2), format_func=number, width=160)
    reasons = st.text_area("Failure modes to tick, one a line", "\n".join(old.reasons), height="content")
    examples = []
    for position, example in enumerate(old.examples, start=1):
        st.html(block(f"Example {position}, of {old.scale.describe(example.level)}", example.answer))
        if st.checkbox(f"Keep example {position}", True):
            examples.append(example.model_dump(exclude_defaults=True))
    return {
        "levels": labels,
        "anchors": {level: text for level, text in anchors.items() if text},
        "accept": accept,
        "reasons": [line for line in reasons.splitlines() if line.strip()],
        "examples": examples,
    }
