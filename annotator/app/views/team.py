"""Inviting people, ending their links, and moving their tasks."""

from urllib.parse import urlsplit

import streamlit as st

from annotator.app import parts
from annotator.review import team
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.review.workbook.write import workbook_for
from calibration.errors import InputError
from calibration.report.tables import table
from calibration.wording import counted

_NOBODY = "Nobody: withdraw them"


def show(lead: Lead, url: str | None) -> None:
    view = parts.open_page(lead, "Team")
    with lead.reading() as stored:
        linked = team.with_links(stored)
    tallies = view.keep("tallies", lambda: team.tallies(view.whole, "reviewer"))
    with st.container():
        if fresh := st.session_state.pop("fresh link", None):
            parts.callout(
                f"Send {fresh[0]} this link. It is shown only now, and whoever has it works as them.", "success"
            )
            st.code(fresh[1], language=None, wrap_lines=True)
            if team.is_local(fresh[1].partition("/join/")[0]):
                parts.callout(team.LOCAL_ONLY, "warning")
    parts.table(
        table(
            "People",
            ["Name", "Role", "Link", "Tasks done", "Tasks left"],
            (
                [m.name, m.role, "works" if m.name in linked else "none", t.done, t.left + t.skipped]
                for m in view.whole.members
                for t in [tallies.get(m.name, team.Tally())]
            ),
        ),
        titled=False,
    )
    here = urlsplit(st.context.url or "")
    base = url or f"{here.scheme}://{here.netloc}"
    with st.form("invite", clear_on_submit=True, width=640):
        name = st.text_input("Name", max_chars=100)
        as_lead = st.checkbox("Make them a lead, who sees all results")
        if st.form_submit_button("Invite", type="primary"):
            with parts.errors_shown():
                if known := team.find_member(view.whole.members, name):
                    raise InputError(f"{known.name} is already in the team. You can give them a new link below.")
                _issue(lead, name, base, as_lead=as_lead)
    if view.whole.members:
        _one_person(lead, view, base, linked)


def _issue(lead: Lead, name: str, base: str, *, as_lead: bool = False) -> None:
    with lead.writing() as stored:
        invitation = team.invite(stored, name, lead=as_lead)
        st.session_state["fresh link"] = (invitation.member.name, team.link_to(base, invitation.token))
    st.rerun()


def _one_person(lead: Lead, view: LeadView, base: str, linked: set[str]) -> None:
    parts.heading("Links and tasks", 2)
    names = sorted((member.name for member in view.whole.members), key=lambda name: name == lead.name)
    name = st.selectbox("Person", names, width=320, key="person")
    # A lead who ended their own link would be locked out before they saw the new one.
    own = name == lead.name
    with st.container(horizontal=True), parts.errors_shown():
        if st.button("Issue a new link", disabled=own, help="The old link stops working. Their work is kept."):
            _issue(lead, name, base)
        if st.button("Revoke the link", disabled=own or name not in linked):
            with lead.writing() as stored:
                team.revoke(stored, name)
            parts.after_rerun(f"The link of {name} no longer works. Their ratings are kept.")
            st.rerun()
    tally = view.keep("tallies", lambda: team.tallies(view.whole, "reviewer")).get(name, team.Tally())
    if tally.left + tally.skipped:
        _hand_over(lead, name, tally.left + tally.skipped, [n for n in names if n != name and n in linked])
        _workbook(lead, name)


def _workbook(lead: Lead, name: str) -> None:
    def content() -> bytes:
        with lead.reading() as stored:
            return workbook_for(stored, name)[0]

    parts.sentences("If they can't reach this server, send them their tasks as a file, and upload it under Import.")
    st.download_button(
        "Download their workbook", content, "tasks.xlsx", icon=":material/table_view:", on_click="ignore"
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
        parts.after_rerun(team.handed_over(absent, None if taker == _NOBODY else taker, moved, stayed))
        st.rerun()
