"""Who is here, and which pages they get."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from annotator.app import identity, parts
from annotator.app.routes import Site
from annotator.hints import for_page
from annotator.review.access import Lead, NoAccessError, is_lead
from annotator.store.links import Link
from calibration.errors import InputError


def show_app(site: Site) -> None:
    st.set_page_config(
        page_title="judgeproof", page_icon=":ballot_box_with_check:", layout="wide", initial_sidebar_state=220
    )
    try:
        _show_pages(site)
    except NoAccessError:
        identity.show_no_access(site)
    except InputError as error:
        parts.callout(for_page(error.problem), "error")


def _show_pages(site: Site) -> None:
    try:
        visitor = identity.current_visitor(site)
    except NoAccessError:
        _only(partial(identity.show_no_access, site))
        return
    link = _chosen_study(visitor.links)
    if is_lead(link):
        _lead_pages(site, Lead(site.database, visitor.token, link)).run()
    else:
        _only(partial(identity.show_desk, site, link))


def _only(page: Callable[[], None]) -> None:
    st.navigation([st.Page(page, title="judgeproof", url_path="desk", default=True)], position="hidden").run()


def _chosen_study(links: list[Link]) -> Link:
    """A lead's link can hold several studies."""
    by_name = {link.study_name: link for link in links}
    if len(by_name) == 1:
        return links[0]
    if (created := st.session_state.pop("created study", None)) in by_name:
        st.session_state["study"] = created
    return by_name[st.sidebar.selectbox("Study", list(by_name), key="study", bind="query-params")]


def _lead_pages(site: Site, lead: Lead) -> st.Page:
    # Here, so that a server with only reviewers never loads the charts.
    from annotator.app.views import (
        agreement,
        batches,
        decisions,
        golden,
        judges,
        labels,
        new_study,
        overview,
        production,
        progress,
        retrieval,
        rubric,
        run_judges,
        team,
        thresholds,
        upload,
        versions,
    )

    def page(show: Callable[[Lead], None], title: str, icon: str, path: str = "") -> st.Page:
        path = path or title.lower()
        made = st.Page(
            partial(show, lead), title=title, icon=f":material/{icon}:", url_path=path, default=path == "home"
        )
        st.session_state.setdefault("pages", {})[path] = made
        return made

    parts.style()
    if lead.link.study_id is None:
        return st.navigation([page(new_study.show, "New study", "add", "home")], position="hidden")
    sections = {
        "": [
            page(overview.show, "Home", "home"),
            page(lambda lead: identity.show_desk(site, lead.link), "My desk", "edit_note", "desk"),
        ],
        "Results": [
            page(progress.show, "Progress", "donut_large"),
            page(agreement.show, "Agreement", "handshake"),
            page(decisions.show, "Decisions", "gavel"),
            page(judges.show, "Judges", "balance"),
            page(thresholds.show, "Thresholds", "tune"),
            page(versions.show, "Versions", "compare_arrows"),
            page(retrieval.show, "Retrieval", "manage_search"),
            page(partial(production.show, traces=site.traces), "Production", "monitoring"),
            page(labels.show, "More labels", "calculate", "labels"),
        ],
        "Set up": [
            page(upload.show, "Import", "upload_file"),
            page(golden.show, "Golden set", "star", "golden"),
            page(run_judges.show, "Run judges", "play_circle", "run-judges"),
            page(rubric.show, "Rubric", "checklist"),
            page(partial(team.show, url=site.url), "Team", "group"),
            page(batches.show, "Batches", "casino"),
            page(new_study.show, "New study", "add", "new-study"),
        ],
    }
    return st.navigation(sections, expanded=True)
