"""Who is here: the links that the browser's cookie holds, the way out, and the page for someone who has none."""

from dataclasses import asdict, dataclass

import streamlit as st

from annotator.app import desk
from annotator.app.plain_page import GIVE_BACK, SIGN_IN, SIGN_OUT, RouteButton
from annotator.app.routes import NO_LINK
from annotator.app.site import Site
from annotator.review.access import NoAccessError, desk_key, links_of, notice_for
from annotator.review.sign_in import is_session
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
    """The page for someone whose link or sign-in is missing or has ended."""
    st.title("judgeproof")
    st.text(_how_to_get_in(site))
    if way_in := _way_in(site):
        st.html(way_in.html)


def show_desk(site: Site, link: Link) -> None:
    """The page on which the link's holder rates."""
    notices = [notice_for(site.database, link)]
    if _is_borrowed(site):
        notices.append(f"You have opened the link of {link.name}. Whatever you rate here counts as their work.")
    way_in, way_out = _way_in(site), _way_out(site)
    desk.show(
        desk.Setup(
            desk=desk_key(link),
            reviewer=link.name,
            notice=" ".join(notices).strip(),
            signed_in=is_session(_token(site)),
            way_in=asdict(way_in) if way_in else None,
            way_out=asdict(way_out) if way_out else None,
        )
    )


def way_out_html(site: Site) -> str:
    """For a lead's pages: the button that ends their access, if there is one."""
    way_out = _way_out(site)
    return way_out.html if way_out else ""


def _token(site: Site) -> str:
    return site.borrowed_token(st.context.cookies) or site.own_token(st.context.cookies)


def _is_borrowed(site: Site) -> bool:
    return bool(site.borrowed_token(st.context.cookies))


def _how_to_get_in(site: Site) -> str:
    if is_session(_token(site)):
        return "Your sign-in has ended."
    if _token(site):
        return NO_LINK
    if not site.access.has_sign_in:
        return "Open the personal link that the study's lead sent you."
    if site.access.personal_links:
        return "Sign in with your company account, or open the personal link that the study's lead sent you."
    return "Sign in with your company account."


def _way_in(site: Site) -> RouteButton | None:
    if _is_borrowed(site):
        return GIVE_BACK
    return SIGN_IN if site.access.has_sign_in else None


def _way_out(site: Site) -> RouteButton | None:
    """A personal link has none: it is shown only once, so its holder might never get back in."""
    if _is_borrowed(site):
        return GIVE_BACK
    return SIGN_OUT if is_session(_token(site)) else None
