"""Who is here, and which pages they get."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from annotator.app import identity, navigation, parts
from annotator.app.hints import for_page
from annotator.app.site import Site
from annotator.review.access import Lead, NoAccessError, is_lead
from annotator.store.links import Link
from calibration.errors import InputError


def show_app(site: Site) -> None:
    # The browser keeps these from page to page.
    if "configured" not in st.session_state:
        st.set_page_config(
            page_title="judgeproof", page_icon=":ballot_box_with_check:", layout="wide", initial_sidebar_state=220
        )
    try:
        _show_pages(site)
    except NoAccessError:
        identity.show_no_access(site)
    except InputError as error:
        parts.callout(for_page(error.problem), "error")
    st.session_state["configured"] = True


def _show_pages(site: Site) -> None:
    try:
        visitor = identity.current_visitor(site)
    except NoAccessError:
        _only(partial(identity.show_no_access, site))
        return
    link = _chosen_study(visitor.links)
    if is_lead(link):
        navigation.show_pages(site, Lead(site.database, visitor.token, link))
    else:
        _only(partial(identity.show_desk, site, link))


def _only(page: Callable[[], None]) -> None:
    """At whatever address was opened, or Streamlit would cover it with "Page not found"."""
    pages = [st.Page(page, title="judgeproof", url_path="only", default=True)]
    if opened := re.fullmatch(r"/([\w-]+)", urlsplit(st.context.url or "").path):
        pages += [st.Page(page, title="judgeproof", url_path=name) for name in {opened[1]} - {"only"}]
    st.navigation(pages, position="hidden").run()


def _chosen_study(links: list[Link]) -> Link:
    """The study that the address names, or else the one last opened. One personal link can hold several."""
    by_name = {link.study_name or "": link for link in links}
    wanted = (st.session_state.pop("study to open", None), st.query_params.get("study"), st.session_state.get("study"))
    name = next((name for name in wanted if name in by_name), next(iter(by_name)))
    st.session_state["study"] = name
    if name and st.query_params.get("study") != name and (len(links) > 1 or is_lead(by_name[name])):
        st.query_params["study"] = name
    if len(by_name) > 1:
        key = f"study after {name}"
        st.sidebar.selectbox("Study", list(by_name), list(by_name).index(name), key=key, on_change=_open, args=(key,))
    return by_name[name]


def _open(key: str) -> None:
    st.session_state["study to open"] = st.session_state[key]
