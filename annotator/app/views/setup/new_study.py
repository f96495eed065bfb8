"""Creating a study."""

import streamlit as st

from annotator.app import parts
from annotator.review.access import Lead
from annotator.review.team import FIRST_LEAD
from calibration.study.model import Study
from calibration.study.rubric import built_in_rubrics, load_built_in
from calibration.wording import listed


def show(lead: Lead) -> None:
    parts.headline("A study is one rubric with its answers, ratings and judge scores.")
    rubrics = {name: load_built_in(name) for name in sorted(built_in_rubrics(), key=lambda name: name != "rag")}
    with st.form("new study", width=640):
        name = st.text_input("Name of the study", max_chars=100)
        own_name = st.text_input("Your name", "" if lead.name == FIRST_LEAD else lead.name, max_chars=100)
        rubric = st.radio(
            "Rubric to start from",
            list(rubrics),
            captions=[listed(criterion.name for criterion in each.criteria) for each in rubrics.values()],
            help="You can rewrite all of it under Rubric.",
        )
        if st.form_submit_button("Create the study", type="primary"):
            with parts.errors_shown():
                created = lead.create_study(Study(name=name, rubric=rubrics[rubric]), own_name.strip() or lead.name)
                parts.open_study(created)
