"""Who is here: the links that the browser's cookie holds, and the notice for someone who has none."""

from dataclasses import dataclass

import streamlit as st

from annotator.app import desk
from annotator.app.routes import NO_LINK, Site
from annotator.review.access import NoAccessError, links_of, notice_for
from annotator.store.links import Link


@dataclass(frozen=True)
class Visitor:
    """The person at this browser. They have a link for each of their studies, and at least one."""

    token: str
    links: list[Link]


def current_visitor(site: Site) -> Visitor:
    """Looks the cookie up, on every run, so that an ended link stops in open tabs too. Raises `NoAccessError`."""
    token = _token(site)
    links = links_of(site.database, token)
    if not links:
        raise NoAccessError
    return Visitor(token, links)


def show_no_access(site: Site) -> None:
    """The page for someone whose link is missing or has ended."""
    st.title("judgeproof")
    st.text(NO_LINK if _token(site) else "Open the personal link that the study's lead sent you.")


def show_desk(site: Site, link: Link) -> None:
    """The page on which the link's holder rates."""
    desk.show(link, notice_for(site.database, link))


def _token(site: Site) -> str:
    return st.context.cookies.get(site.cookie, "")
