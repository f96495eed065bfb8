"""Inviting people, ending their links, and moving their tasks."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

import streamlit as st

from annotator.app import parts
from annotator.review import team
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.review.sign_in import AccessSettings
from annotator.review.workbook.write import workbook_for, workbook_name
from calibration.content.section import TextTable, table
from calibration.errors import InputError
from calibration.study.records import Member, Role, Subject
from calibration.study.tables import MEMBERS
from calibration.wording import counted

_NOBODY = "Nobody: withdraw them"


@dataclass(frozen=True)
class _People:
    """The whole team, with those who are excluded."""

    members: Sequence[Member]
    linked: set[str]
    addresses: dict[str, str]


def show(lead: Lead, url: str | None) -> None:
    view = parts.open_page(lead)
    with lead.reading() as stored:
        people = _People(stored.read(MEMBERS), team.with_links(stored), team.addresses(stored))
    reviewers = sum(member.role == "reviewer" for member in view.whole.members)
    parts.headline(
        f"The team has {counted(reviewers, 'reviewer')} and {counted(len(view.whole.members) - reviewers, 'lead')}."
    )
    here = urlsplit(st.context.url or "")
    base = url or f"{here.scheme}://{here.netloc}"
    with st.container():
        if fresh := st.session_state.pop("fresh invitation", None):
            _show_invitation(fresh, base)
    parts.table(_table(view, people), titled=False)
    with st.form("invite", clear_on_submit=True, width=640):
        name = st.text_input("Name", max_chars=100)
        email = _ask_address("E-mail address")
        as_lead = st.checkbox("Make them a lead, who sees all results")
        if st.form_submit_button("Invite", type="primary"):
            with parts.errors_shown():
                if known := team.find_member(people.members, name):
                    raise InputError(f"{known.name} is already in the team. You can give them a new link below.")
                _issue(lead, name, email, as_lead=as_lead)
    if people.members:
        _one_person(lead, view, people)


def _show_invitation(invitation: team.Invitation, base: str) -> None:
    name = invitation.member.name
    if invitation.email:
        parts.callout(f"Send {name} this address. They sign in there as {invitation.email}.", "success")
    else:
        parts.callout(f"Send {name} this link. It is shown only now, and whoever has it works as them.", "success")
    st.code(invitation.link(base), language=None, wrap_lines=True)
    if team.is_local(base):
        parts.callout(team.LOCAL_ONLY, "warning")


def _ask_address(label: str, known: str = "") -> str:
    """Only asked where the server has a company sign-in."""
    access = AccessSettings.from_environment()
    if not access.has_sign_in:
        return ""
    otherwise = " Leave it empty for a personal link." if access.personal_links else ""
    return st.text_input(label, known, help=f"They sign in with their company account.{otherwise}", width=320).strip()


def _tally(view: LeadView, name: str) -> team.Tally:
    return view.keep("tallies", lambda: team.tallies(view.whole, "reviewer")).get(name, team.Tally())


def _table(view: LeadView, people: _People) -> TextTable:
    excluded = view.whole.excluded(Subject.REVIEWER)
    rows: list[list[str | int]] = []
    for member in people.members:
        tally = _tally(view, member.name)
        role = f"{member.role}, excluded" if member.name in excluded else member.role
        link = people.addresses.get(member.name, "works") if member.name in people.linked else "none"
        rows.append([member.name, role, link, tally.done, tally.left + tally.skipped])
    return table("People", ["Name", "Role", "Link", "Tasks done", "Tasks left"], rows)


def _issue(lead: Lead, name: str, email: str, *, as_lead: bool = False) -> None:
    if not email and not AccessSettings.from_environment().personal_links:
        raise InputError("Personal links are switched off here, so give their e-mail address.")
    with lead.writing() as stored:
        st.session_state["fresh invitation"] = team.invite(stored, name, lead=as_lead, email=email)
    st.rerun()


def _one_person(lead: Lead, view: LeadView, people: _People) -> None:
    parts.heading("Links and tasks", 2)
    roles = {member.name: member.role for member in people.members}
    names = sorted(roles, key=lambda name: name == lead.name)
    name = st.selectbox("Person", names, width=320, key="person")
    # A lead who ended their own link or role would be locked out.
    own = name == lead.name
    email = _ask_address("Their e-mail address", people.addresses.get(name, ""))
    again = "Invite again" if AccessSettings.from_environment().has_sign_in else "Issue a new link"
    with st.container(horizontal=True), parts.errors_shown():
        if st.button(again, disabled=own, help="The old link stops working. Their work is kept."):
            _issue(lead, name, email)
        if st.button("Revoke the link", disabled=own or name not in people.linked):
            with lead.writing() as stored:
                team.revoke(stored, name)
            parts.after_rerun(f"The link of {name} no longer works. Their ratings are kept.")
            st.rerun()
        other_role: Role = "reviewer" if roles[name] == "lead" else "lead"
        if st.button(f"Make them a {other_role}", disabled=own):
            with lead.writing() as stored:
                team.set_role(stored, name, other_role)
            parts.after_rerun(f"{name} is now a {other_role}. Their link goes on working.")
            st.rerun()
        if st.button("Remove from the team", disabled=own):
            _ask_to_remove(lead, name)
    parts.page_link("history", "Correct their name, or exclude their ratings", reviewer=name)
    tally = _tally(view, name)
    if tally.left + tally.skipped:
        takers = [m.name for m in view.whole.members if m.name != name and m.name in people.linked]
        _hand_over(lead, name, tally.left + tally.skipped, takers)
        _workbook(lead, name)


def _ask_to_remove(lead: Lead, name: str) -> None:
    def remove() -> str:
        with lead.writing() as stored:
            team.remove_member(stored, name)
        return f"Removed {name} from the team. You can undo this under History."

    effect = f"The link of {name} stops working, and their open tasks are withdrawn. Their ratings go on counting."
    parts.confirm("Remove them from the team?", lambda: [effect], "Remove", remove)


def _workbook(lead: Lead, name: str) -> None:
    def content() -> bytes:
        with lead.reading() as stored:
            return workbook_for(stored, name)[0]

    parts.sentences("If they can't reach this server, send them their tasks as a file, and upload it under Import.")
    st.download_button(
        "Download their workbook", content, workbook_name(name), icon=":material/table_view:", on_click="ignore"
    )


def _hand_over(lead: Lead, absent: str, unfinished: int, others: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        question = f"Hand their {counted(unfinished, 'unfinished task')} to"
        taker = st.selectbox(question, [*others, _NOBODY], index=None, width=320)
        if not st.button("Hand over", disabled=taker is None):
            return
    with parts.errors_shown():
        with lead.writing() as stored:
            moved, stayed = team.hand_over(stored, absent, None if taker == _NOBODY else taker)
        outcome = team.handed_over(absent, None if taker == _NOBODY else taker, moved, stayed)
        parts.after_rerun(outcome, "success" if moved else "info")
        st.rerun()
