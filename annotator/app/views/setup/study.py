"""Setup, Study: the rubric and the golden set in brief, the ways to change them, and a new study."""

import streamlit as st

from annotator.app import parts
from annotator.app.views.setup.golden import show_golden_set
from annotator.app.views.setup.rubric import edit_rubric
from annotator.review.access import Lead
from annotator.review.team import FIRST_LEAD
from calibration.content.section import table
from calibration.report.next_steps import NOTES
from calibration.study.model import Study
from calibration.study.rubric import Criterion, built_in_rubrics, load_built_in
from calibration.wording import counted, listed

_NO_RUBRIC = "No rubric yet: pass or fail each answer, and note what is wrong"


def show(lead: Lead) -> None:
    if lead.link.study_id is None:
        _new_study(lead)
        return
    view = parts.open_page(lead)
    with parts.together():
        _in_brief(view.whole)
    parts.fold("Edit the rubric", lambda: edit_rubric(lead, view.whole), name="rubric")
    parts.fold("The golden set", lambda: show_golden_set(lead, view), name="golden")
    parts.fold("Start a new study", lambda: _new_study(lead), name="new")


def _in_brief(study: Study) -> None:
    def cells(criterion: Criterion) -> list[str]:
        scale = criterion.scale
        accepted = listed(scale.describe(level) for level in scale if scale.accepts(level))
        return [criterion.name, criterion.question, "A choice between two" if scale.for_pairs else accepted]

    rubric = study.rubric
    golden = f"The golden set has {counted(len(study.golden), 'question')}." if study.golden else ""
    parts.headline(f"Reviewers rate by version {rubric.version} of the rubric {rubric.name}. {golden}".strip())
    header = ["Criterion", "Question", "Accepted"]
    parts.table(table("Criteria", header, map(cells, rubric.criteria)), titled=False)


def _new_study(lead: Lead) -> None:
    parts.sentences("A study is one rubric with its answers, ratings and judge scores.")
    rubrics = {
        name: load_built_in(name)
        for name in sorted(built_in_rubrics(), key=lambda name: (name != "rag", name != NOTES))
    }
    with st.form("new study", width=640):
        name = st.text_input("Name of the study", max_chars=100)
        own_name = st.text_input("Your name", "" if lead.name == FIRST_LEAD else lead.name, max_chars=100)
        rubric = st.radio(
            "Rubric to start from",
            list(rubrics),
            captions=[
                _NO_RUBRIC if name == NOTES else listed(c.name for c in each.criteria) for name, each in rubrics.items()
            ],
            help="You can rewrite all of it under Setup, Study.",
        )
        if st.form_submit_button("Create the study", type="primary"):
            with parts.errors_shown():
                created = lead.create_study(Study(name=name, rubric=rubrics[rubric]), own_name.strip() or lead.name)
                parts.open_study(created)
