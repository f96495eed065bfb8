"""The lead's eight pages and their tabs. Each tab has an address of its own, and only the open one runs."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.resources import files
from typing import Any

import streamlit as st

from annotator.app import identity, parts
from annotator.app.site import Site
from annotator.review.access import Lead


@dataclass(frozen=True)
class Tab:
    """`path` is its address, which never changes. `view` is its module in `views`, loaded when it is first opened."""

    title: str
    path: str
    view: str
    # The settings of the site that the view takes.
    settings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Page:
    title: str
    icon: str
    tabs: tuple[Tab, ...]


_DESK = Tab("My desk", "desk", "")
_NEW_STUDY = Tab("New study", "new-study", "setup.new_study")
PAGES = (
    Page("Home", "home", (Tab("Home", "home", "home"),)),
    Page("My desk", "edit_note", (_DESK,)),
    Page("Answers", "forum", (Tab("Answers", "answers", "answers"),)),
    Page(
        "Review",
        "group",
        (
            Tab("Progress", "progress", "review.progress"),
            Tab("Batches", "batches", "review.batches"),
            Tab("More labels", "labels", "review.labels"),
            Tab("Decisions", "decisions", "review.decisions"),
            Tab("Agreement", "agreement", "review.agreement"),
            Tab("Team", "team", "review.team", ("url",)),
        ),
    ),
    Page(
        "Judges",
        "balance",
        (
            Tab("Trust", "judges", "judges.trust"),
            Tab("Planted faults", "stress", "judges.stress"),
            Tab("Thresholds", "thresholds", "judges.thresholds"),
            Tab("Run judges", "run-judges", "judges.run_judges"),
        ),
    ),
    Page(
        "Releases",
        "rocket_launch",
        (
            Tab("Latest", "releases", "releases.latest"),
            Tab("Versions", "versions", "releases.versions"),
            Tab("Retrieval", "retrieval", "releases.retrieval"),
        ),
    ),
    Page(
        "Production",
        "monitoring",
        (
            Tab("Alarms", "production", "production.alarms", ("traces",)),
            Tab("Review traces", "review-traces", "production.review_traces", ("traces",)),
            Tab("Failures", "failures", "production.failures"),
            Tab("Recheck", "recheck", "production.recheck"),
            Tab("Traces", "traces", "production.traces", ("traces",)),
        ),
    ),
    Page(
        "Setup",
        "settings",
        (
            Tab("Import", "import", "setup.upload"),
            Tab("History", "history", "setup.history"),
            Tab("Rubric", "rubric", "setup.rubric"),
            Tab("Golden set", "golden", "setup.golden"),
            _NEW_STUDY,
        ),
    ),
)


def show_pages(site: Site, lead: Lead) -> None:
    """Draw the menu, the open page's title and tabs, and the open tab."""
    parts.style()
    if lead.link.study_id is None:
        parts.heading(_NEW_STUDY.title, 1)
        identity.show_account(site)
        st.navigation([st.Page(partial(_show, site, lead, _NEW_STUDY), title="judgeproof")], position="hidden").run()
        return
    st.session_state["pages"] = {
        tab.path: st.Page(
            partial(_show, site, lead, tab), title=tab.title, url_path=tab.path, default=tab.path == "home"
        )
        for page in PAGES
        for tab in page.tabs
    }
    opened = st.navigation(list(st.session_state["pages"].values()), position="hidden")
    path = opened.url_path or "home"
    page, tab = next((page, tab) for page in PAGES for tab in page.tabs if tab.path == path)
    with st.sidebar:
        _menu(page, tab)
        identity.show_account(site)
    if tab is not _DESK:
        _title_and_tabs(lead, page, tab)
    opened.run()


def _link(tab: Tab, words: str, **look: Any) -> None:
    st.page_link(st.session_state["pages"][tab.path], label=words, query_params=parts.in_this_study(), **look)


def _menu(opened: Page, open_tab: Tab) -> None:
    with st.container(key="menu", gap="xxsmall"):
        for page in PAGES:
            # Streamlit marks the link to the open address, so the open page links to its open tab.
            tab = open_tab if page is opened else page.tabs[0]
            _link(tab, page.title, icon=f":material/{page.icon}:", width="stretch")
    script = (files(__package__) / "menu.js").read_text(encoding="utf-8")
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _title_and_tabs(lead: Lead, page: Page, open_tab: Tab) -> None:
    with st.container(gap="xsmall"):
        parts.title(page.title, lead.link.study_name or "")
        if len(page.tabs) > 1:
            with st.container(key="tabs", horizontal=True, gap="xxsmall"):
                for tab in page.tabs:
                    with st.container(key="open-tab" if tab is open_tab else None, width="content"):
                        _link(tab, tab.title)


def _show(site: Site, lead: Lead, tab: Tab) -> None:
    if tab is _DESK:
        identity.show_desk(site, lead.link)
        return
    settings = {name: getattr(site, name) for name in tab.settings}
    import_module(f"annotator.app.views.{tab.view}").show(lead, **settings)
