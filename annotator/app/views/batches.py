"""Drawing a batch, after a look at what it costs and what it can establish."""

import secrets
from dataclasses import replace
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.guide import warning_from_pilot
from annotator.review.access import Lead
from annotator.review.batches import draw_batch, plan_batch
from annotator.review.sampling import Draw, usual_unit
from annotator.review.team import with_links
from annotator.review.workflow import has_main_batch, pilot_draw, pilots
from calibration.study.model import Study
from calibration.study.production import without_traces

_PILOT, _RANDOM, _TARGETED = "Pilot", "Random", "Targeted"
_KINDS = {
    _PILOT: "A short trial of the rubric.",
    _RANDOM: "The main batch, or more labels. Only these support rates.",
    _TARGETED: "To find faults.",
}
_UNITS = {"questions": "Questions: two answers side by side", "answers": "Single answers"}
_STRATA = {None: "Leave it to chance", "tag": "Tags", "version": "Versions", "score": "The judge's scores"}
_AIMS = {"disagreement": "Judges that disagree", "threshold": "Scores near the threshold", None: "Tags only"}


def show(lead: Lead) -> None:
    view = parts.open_page(lead, "Batches")
    study = view.whole
    with lead.reading() as stored:
        linked = with_links(stored)
    if not study.items:
        parts.sentences("There are no answers to draw yet.")
        return
    started = bool(pilots(study)) or has_main_batch(study)
    kind = st.radio("Kind", list(_KINDS), int(started), captions=list(_KINDS.values()), horizontal=True)
    if kind == _RANDOM and (warning := warning_from_pilot(view)):
        parts.callout(warning, "warning")
    # The seed outlasts reruns, so that the batch drawn is the one previewed.
    seed = st.session_state.setdefault(f"seed-{len(study.batches)}", secrets.randbelow(10**6))
    draw = replace(_ask(without_traces(study), kind, sorted(linked)), seed=seed)
    with st.container(border=True), parts.errors_shown():
        if kind == _TARGETED and not draw.targeted:
            parts.sentences("Choose at least one tag.")
            return
        plan = plan_batch(study, draw, linked)
        for line in (*plan.describe(), *plan.outlook(view.evidence)):
            parts.sentences(line)
        for line in plan.warnings:
            parts.callout(line, "warning")
        if st.button("Draw this batch", type="primary", key=f"draw-{len(study.batches)}"):
            with lead.writing() as stored:
                drawn = draw_batch(stored, draw)
            parts.after_rerun("Drawn. " + " ".join(drawn.describe()))
            st.switch_page(st.session_state["pages"]["progress"])


def _ask(study: Study, kind: str, linked: list[str]) -> Draw:
    usual = pilot_draw(study) if kind == _PILOT else Draw(unit=usual_unit(study), size=20)
    first, second, third = st.columns([3, 2, 2])
    unit: Any = first.selectbox(
        "Task", list(_UNITS), list(_UNITS).index(usual.unit or ""), format_func=_UNITS.__getitem__
    )
    measures = ["Minutes for each reviewer", f"Number of {unit}"]
    in_minutes = second.selectbox("Size by", measures, int(kind != _RANDOM)) == measures[0]
    amount = third.number_input(
        "Minutes" if in_minutes else unit.capitalize(), 1, 1_000_000, 120 if in_minutes else usual.size
    )
    criteria = [c.name for c in study.rubric.criteria if c.levels or unit == "questions"]
    draw = replace(
        usual,
        unit=unit,
        size=None if in_minutes else amount,
        minutes=amount if in_minutes else None,
        criteria=st.multiselect("Criteria", criteria, list(usual.criteria), placeholder="All"),
        passages=any(item.contexts for item in study.items)
        and st.checkbox("Also ask whether each passage is relevant", help="For retrieval figures without right ids."),
    )
    if kind == _TARGETED:
        left, right = st.columns(2)
        aim: Any = left.selectbox("Aim at", list(_AIMS), format_func=_AIMS.__getitem__)
        tags = sorted({tag for item in study.items for tag in item.tags})
        draw = replace(draw, aim=aim, tags=right.multiselect("Tags", tags, placeholder="Any"))
    with st.expander("Reviewers, versions and spread"):
        left, right = st.columns(2)
        strata: Any = right.selectbox(
            "Spread in proportion over", list(_STRATA), format_func=_STRATA.__getitem__, disabled=bool(draw.aim)
        )
        return replace(
            draw,
            reviewers=left.multiselect("Reviewers", linked, placeholder="All, and leads where they are needed"),
            overlap=left.number_input("Reviewers for each task", 1, 50, 2),
            versions=right.multiselect("Versions", study.versions, placeholder="All"),
            strata=None if draw.aim else strata,
        )
