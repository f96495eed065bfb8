"""A box over the page that says what an action will do, and asks before it is done."""

from collections.abc import Callable, Sequence

import streamlit as st

from annotator.app import parts
from annotator.review.access import NoAccessError


def confirm(title: str, explain: Callable[[], Sequence[str]], button: str, act: Callable[[], str]) -> None:
    """`act` returns what to say once it is done. An error from either function is shown in the box."""

    @st.dialog(title, width="medium")
    def ask() -> None:
        try:
            with parts.errors_shown():
                for sentence in explain():
                    parts.sentences(sentence)
                with st.container(horizontal=True):
                    agreed, declined = st.button(button, type="primary"), st.button("Keep it as it is")
                if agreed:
                    parts.after_rerun(act())
                if agreed or declined:
                    st.rerun()
        except NoAccessError:
            st.rerun()

    ask()
