"""One failure mode's judge: drafting it, trying it, reading its misses, testing it once, and taking it to CI."""

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block
from annotator.app.views.judges.run_judges import offer_run, show_latest_run
from annotator.review.access import Lead
from annotator.review.judge_runs import BackgroundRequest
from annotator.review.lead_view import LeadView
from annotator.review.modes import add_modes
from annotator.review.places import InDatabase
from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import recommended_judge
from calibration.io.yaml_files import yaml_text
from calibration.judges.definition import Definition
from calibration.judges.fingerprints import TOOL, stored_definition
from calibration.judges.modes import ModeJudging
from calibration.report.summary import in_brief
from calibration.study.rubric import Criterion
from calibration.study.tables import JUDGES
from calibration.topics.errors import counts_finding, errors_of, mistakes
from calibration.topics.topic import Focus
from calibration.wording import excerpt

_TO_READ = 10
_FROM_NOTES = "People's side is the sorted notes, so some answers that it fails may have the fault, unnoted."


def ask_for_model(lead: Lead) -> BackgroundRequest:
    """The model that suggests and judges. It starts as the one that last ran."""
    known = InDatabase(lead).addresses()
    with lead.reading() as stored:
        last = next((judge.model for judge in reversed(stored.read(JUDGES)) if judge.tool == TOOL), "")
    left, right = st.columns(2)
    about_model = "As litellm names it. Its key comes from the environment where judgeproof is served."
    model = left.text_input(
        "Model", last or next(reversed(known), ""), placeholder="openai/gpt-5.4-mini", help=about_model
    ).strip()
    address = right.text_input("Address of your own server", known.get(model, ""), placeholder="None: the provider's")
    return BackgroundRequest.of(model=model, api_base=address)


def show_mode_judge(lead: Lead, view: LeadView, mode: Criterion) -> None:
    if not view.study.rubric.find(mode.name):
        if st.button("Draft a judge"):
            with lead.writing() as stored:
                add_modes(stored, [mode.name])
            st.rerun()
        return
    if show_latest_run(lead):
        return
    judging = view.keep(("judging", mode.name), lambda: ModeJudging(view.evidence, mode))
    latest = next(reversed(judging.drafts), None)
    definition = stored_definition(view.study, latest.name) if latest else None
    is_tested = bool(latest and judging.tested_on(latest))
    if latest and definition and not is_tested:
        evidence = view.keep(("trial", latest.name), lambda: Evidence(judging.on_development(latest, definition)))
        parts.headline(f"{latest.name}, on the development part")
        _counts_and_mistakes(evidence, mode, latest.name)
    elif judge := (latest.name if latest else recommended_judge(view.evidence, mode.name)):
        parts.headline(in_brief(Focus(view.report, view.evidence, mode.name, judge)).title)
        _counts_and_mistakes(view.evidence, mode, judge)
        parts.page_link("thresholds", "Take it to CI", on=mode.name)
    if definition and is_tested:
        _offer_files(view, definition)
    with parts.errors_shown():
        _try(lead, view, judging, None if is_tested else definition, definition.guidance if definition else "")


def _counts_and_mistakes(evidence: Evidence, mode: Criterion, judge: str) -> None:
    scores, labels = evidence.scores_of(mode.name, judge), evidence.labels[mode.name]
    if scores is None or (errors := errors_of(evidence, scores)) is None:
        parts.sentences("It has scored no answer here that people have read.")
        return
    with parts.together():
        parts.sentences(str(counts_finding(errors)))
        parts.sentences(*([_FROM_NOTES] if labels.from_notes else []), quiet=True)
    for title, items in zip(
        ("Its misses", "Its false alarms"), mistakes(evidence, scores, errors.threshold), strict=True
    ):
        cards = [
            '<div class="jp-card jp-beside">'
            + block("Answer", f"{excerpt(item.question, 140)}\n{excerpt(item.answer, 600)}")
            + "<div>"
            + "".join(block(note.reviewer, note.in_full(item)) for note in evidence.notes.written.get(item.id, ()))
            + block("Judge's reason", excerpt(scores.reasons.get(item.id, "None given."), 400))
            + "</div></div>"
            for item in items[:_TO_READ]
            if not evidence.undecided[evidence.index[item.id]]
        ]
        if cards:
            with st.expander(f"{title} ({len(items):,})"):
                parts.html(f'<div class="jp-cards">{"".join(cards)}</div>')


def _try(lead: Lead, view: LeadView, judging: ModeJudging, untested: Definition | None, guidance: str) -> None:
    if not judging.drafts:
        parts.sentences(
            "The judge is drafted from the mode's question and a few sorted answers. You improve it on a development "
            "part of your answers, and then test it once on the rest."
        )
    request = ask_for_model(lead)
    guidance = st.text_area("Guidance for the judge: what counts, and what doesn't", guidance, max_chars=20_000).strip()
    limit = st.number_input("Stop before spending more than, US$", 0.0, value=None, placeholder="No limit", width=300)
    if not (model := request.model):
        parts.sentences("Name a model, or write the judge as a Python function in a notebook.", quiet=True)
        return
    request = request.but(max_cost=limit)
    latest = next(reversed(judging.drafts), None)
    is_as_tried = (
        latest and latest.definition.get("guidance", "") == guidance and model.rpartition("/")[2] in latest.model
    )
    if untested and is_as_tried:
        if not judging.left_to_test(untested):
            parts.callout("An earlier version has used up the test part. Read new answers, to have another.", "warning")
        parts.sentences("Edit the guidance to try again. Or test it: that can be done once, and scores every answer.")
        offer_run(lead, view, request.but(definition=untested.to_tree()), "Test it")
    elif not is_as_tried:
        draft = judging.draft(guidance)
        trial = request.but(definition=draft.to_tree(), item_ids=frozenset(judging.to_try_on(draft)))
        offer_run(lead, view, trial, "Try it again" if judging.drafts else "Draft a judge, and try it")


def _offer_files(view: LeadView, definition: Definition) -> None:
    parts.sentences("CI scores a new run with these two files, and then gates it:", quiet=True)
    st.code(
        "judgeproof judge RESULTS --definition judge.yaml --rubric rubric.yaml --model MODEL",
        language=None,
        wrap_lines=True,
    )
    with st.container(horizontal=True):
        st.download_button("Download judge.yaml", yaml_text(definition.to_tree()), "judge.yaml")
        st.download_button("Download rubric.yaml", yaml_text(view.study.rubric.to_tree()), "rubric.yaml")
