"""Bringing in results and tables by upload, after a look at how they would be read."""

from collections.abc import Mapping, Sequence

import streamlit as st

from annotator.app import parts
from annotator.app.answers import open_answer
from annotator.app.hints import for_page
from annotator.app.views.setup.import_options import ask_how_to_read
from annotator.review.access import Lead
from annotator.review.importing import import_into, remembered_names, returned_workbooks, with_rubric_of
from annotator.review.lead_view import LeadView
from annotator.review.workbook.save import SavedWorkbook, save_workbook
from calibration.importers.disagreement import JudgeDisagreement, judge_disagreements
from calibration.importers.formats import SUFFIXES
from calibration.importers.options import ImportOptions
from calibration.importers.plan import ImportPlan, plan_import
from calibration.importers.preview import (
    UNUSED_METRIC,
    disagreement_table,
    field_sentences,
    first_answers_table,
    first_golden_table,
    first_ratings_table,
    judges_table,
    kept_sentences,
    source_sentences,
    why_judges_disagree,
    why_nothing_is_added,
)
from calibration.io.source import Source
from calibration.study.model import Study
from calibration.wording import excerpt

_DISAGREEMENTS_SHOWN = 10


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    with parts.together():
        parts.headline("Bring in answers, scores or ratings. Nothing is stored until you press Import.")
        parts.sentences(
            "It reads results from Ragas, DeepEval, promptfoo or Inspect; traces from OpenTelemetry, Phoenix, MLflow "
            "or Langfuse; Label Studio's exports; your own tables; a golden set; and reviewers' workbooks."
        )
    if change := st.session_state.pop("last import", None):
        parts.page_link("history", "The wrong file? Undo the import", change=change)
    turn = st.session_state.setdefault("imports", 0)
    uploads = st.file_uploader("Files", SUFFIXES, accept_multiple_files=True, key=f"uploads-{turn}")
    if not uploads:
        _show_disagreements(lead, view)
        return
    sources = parts.sources_of(uploads)
    with parts.errors_shown():
        returned = returned_workbooks(sources)
        others = [each for each in sources if each not in returned]
        with lead.reading() as stored:
            options = ImportOptions(remembered=remembered_names(stored))
            before = stored.load(with_excluded=True) if view.whole.exclusions else view.whole
            checked = {file: save_workbook(stored, found, dry_run=True) for file, found in returned.items()}
        if others:
            options = ask_how_to_read(others, view, options, "-".join(each.file_id for each in uploads), turn)
        with st.spinner("Reading the files…"):
            import_plan = plan_import(with_rubric_of(before, others), others, options)
        if _preview(import_plan, before, checked, sources, turn):
            _store(lead, sources, options)


def _preview(
    import_plan: ImportPlan,
    before: Study,
    returned: Mapping[Source, SavedWorkbook],
    sources: Sequence[Source],
    turn: int,
) -> bool:
    """Show what would be read, and return whether the lead pressed Import."""
    parts.heading("What would be read", 2)
    study = import_plan.merged.study
    for file, found in returned.items():
        parts.sentences(f"{file}: a reviewer's workbook, which adds {found.added}.")
        for warning in found.warnings:
            parts.callout(for_page(warning), "warning")
    for source in import_plan.sources:
        parts.sentences(*source_sentences(source, study))
    parts.sentences(*kept_sentences(import_plan), quiet=True)
    for warning in import_plan.merged.warnings:
        parts.callout(for_page(warning), "warning")
    changes = _changes(import_plan, before)
    parts.sentences(*changes)
    pressed = False
    if changes or returned:
        is_sure = not import_plan.is_doubtful or st.checkbox(
            "This looks like the wrong file or the wrong version. Import it all the same",
            key=f"sure-{turn}-{hash(tuple(each.text for each in import_plan.merged.warnings))}",
        )
        pressed = st.button("Import", type="primary", disabled=not is_sure)
    else:
        parts.callout(why_nothing_is_added(import_plan, sources))
    parts.table(judges_table(import_plan, unused=for_page(UNUSED_METRIC)))
    parts.table(first_answers_table(import_plan))
    parts.table(first_ratings_table(import_plan))
    parts.table(first_golden_table(import_plan))
    for source in import_plan.sources:
        with st.expander(parts.label(f"How each field of {source.parsed.source} was read")):
            for sentence in field_sentences(source.parsed):
                parts.sentences(sentence)
    return pressed


def _changes(import_plan: ImportPlan, before: Study) -> list[str]:
    changes = [f"This adds {import_plan.merged.describe()}."] if import_plan.merged.changed else []
    if (rubric := import_plan.merged.study.rubric).digest != before.rubric.digest:
        changes.append(f"The study's rubric becomes this file's, version {rubric.version}.")
    return changes


def _store(lead: Lead, sources: Sequence[Source], options: ImportOptions) -> None:
    imported = import_into(lead, sources, options)
    parts.after_rerun(f"Imported {'; '.join(added for _, added in imported.added)}.")
    previewed = imported.import_plan.merged.warnings if imported.import_plan else []
    for warning in imported.warnings:
        if warning not in previewed:
            parts.after_rerun(for_page(warning), "warning")
    st.session_state["last import"] = imported.change
    st.session_state["imports"] += 1
    st.rerun()


def _judge_disagreements(view: LeadView) -> list[JudgeDisagreement]:
    """Where judges disagree, less the answers that the lead has yet to rate or decide, which must stay blind."""
    shown = view.study.item_by_id.keys() - view.hidden_ids - view.split_ids
    return [disagreement for disagreement in judge_disagreements(view.study, shown) if disagreement.splits]


def _show_disagreements(lead: Lead, view: LeadView) -> None:
    found = view.keep("judge disagreements", lambda: _judge_disagreements(view))
    by_criterion = {disagreement.criterion: disagreement for disagreement in found}
    if by_criterion:
        title = "Where do the judges disagree? (If you will rate, their scores can sway you)"
        parts.fold(title, lambda: _disagreements(lead, by_criterion))


def _disagreements(lead: Lead, by_criterion: Mapping[str, JudgeDisagreement]) -> None:
    parts.sentences("On these answers at least one judge is wrong, so they are worth rating.")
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
