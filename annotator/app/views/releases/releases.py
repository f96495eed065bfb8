"""Releases: the verdict on one, the lead's decision, and acceptance from version to version."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal

import streamlit as st

from annotator.app import parts
from annotator.app.views.releases.release_upload import bring_in_a_run
from annotator.app.views.results import choose_criterion, show_plot, show_section, whole_view
from annotator.review.access import Lead
from annotator.review.checks import plan_check, settled_check, store_check
from annotator.review.lead_view import LeadView
from annotator.review.releases import decide_release
from calibration.errors import InputError
from calibration.gate.file import parse_thresholds
from calibration.io.files import decode_text
from calibration.releases.decided_file import accepted_file, file_after
from calibration.render.html_report import release_summary
from calibration.topics.planted.sections import blind_spot_warning
from calibration.topics.releases import sentences as words
from calibration.topics.releases.history import ticked_reasons
from calibration.topics.releases.peoples_check import FIRST_READINGS
from calibration.topics.releases.rows import ReleaseCheckRow
from calibration.topics.topic import Focus, about
from calibration.topics.versions import versions_section
from calibration.wording import counted


def show(lead: Lead) -> None:
    view = parts.open_page(lead, results=True)
    checks = view.report.release_checks
    # A new release resets the choice.
    choice_key = f"release-{len(view.releases)}"
    if checks:
        chosen = st.session_state.get(choice_key) if st.session_state.get(choice_key) in view.releases else None
        its = view if chosen in (None, *(each.version for each in checks)) else whole_view(lead)
        _release(lead, its, next((each for each in its.report.release_checks if each.version == chosen), checks[-1]))
    else:
        with parts.together():
            parts.headline("No release has been checked yet.")
            parts.sentences("Bring in a new version's run: the gate checks it, and your reviewers read what changed.")
    parts.fold("Bring in a new run", lambda: bring_in_a_run(lead, view, checks), turn=len(view.releases))
    if checks:
        # Beside a release's change, the gap between two bars would be a second size for it.
        parts.fold("Every version and release", lambda: _versions(whole_view(lead), in_full=True))
    else:
        _versions(view, in_full=False)
    if len(view.releases) > 1:
        st.selectbox("Open another release", view.releases[::-1], key=choice_key, persist_state="page", width=260)


def _release(lead: Lead, view: LeadView, check: ReleaseCheckRow) -> None:
    is_reading = any(view.study.item_by_id[item_id].version == check.version for item_id in view.hidden_ids)
    with parts.together():
        parts.headline(words.release_headline(check))
        parts.sentences(*words.verdict_sentences(check))
        if check.decided:
            parts.sentences(f"The reason, from {check.decided.by}: {check.decided.reason}", quiet=True)
        elif is_reading:
            parts.page_link("desk", "Check it on your desk")
        else:
            for warning in view.keep(("blind spots", check.version), lambda: _blind_spots(view, check)):
                parts.callout(f"{warning} The gate may not see such faults.", "warning")
        if check.advice != "wait" and check.by_people:
            pair = {"version": check.version, "against": check.by_people[0].against, "on": check.by_people[0].criterion}
            with parts.together("row"):
                parts.page_link("answers", "Read the answers that got worse", **pair, worse="true")
                parts.page_link("answers", "Read old and new side by side", **pair)
            parts.table(words.reasons_table(check.version, ticked_reasons(view.evidence, check.version)))
    with st.container(horizontal=True):
        page = release_summary([check], datetime.now(UTC).date(), view.study.notice)
        st.download_button("Download a page for a manager", page, "release-summary.html", "text/html")
        if (check.undrawn or check.unread) and not check.unfinished and not check.decided:
            _offer_more(lead, check)
    if check.decided:
        _offer_file(view, check)
    if check.decided or check.advice == "wait":
        with st.expander("Change the decision" if check.decided else "Decide without waiting"):
            _decide(lead, view, check)
    else:
        _decide(lead, view, check)


def _blind_spots(view: LeadView, check: ReleaseCheckRow) -> list[str]:
    gating = (view.evidence.scores_of(each.criterion, each.judge) for each in check.by_judge if not check.drawn)
    warnings = (blind_spot_warning(view.evidence, scores) for scores in gating if scores)
    return list(dict.fromkeys(filter(None, warnings)))


def _offer_more(lead: Lead, check: ReleaseCheckRow) -> None:
    size = min(FIRST_READINGS, check.undrawn) + check.unread
    label = f"Have people read {counted(size, 'more question')}" if check.drawn else "Have people check it"
    if st.button(label, key=f"more-{check.version}-{check.drawn}"):
        with parts.errors_shown():
            with lead.planning(lambda stored: plan_check(stored, check.version, more=True)) as (stored, deal):
                asked = store_check(stored, deal)
            parts.after_rerun(asked or "No changed question is left to read.")
            st.rerun()


def _decide(lead: Lead, view: LeadView, check: ReleaseCheckRow) -> None:
    judged = view.whole.current_releases[check.version].release_digest
    key = f"decide-{check.version}-{judged}"

    def save(choice: Literal["accepted", "rejected"]) -> str:
        with lead.planning(lambda stored: settled_check(stored, check.version)) as (stored, now):
            if (now.release.release_digest, now.advice) != (judged, check.advice):
                raise InputError(f"The run or the verdict of {check.version} has changed meanwhile. Look at it again.")
            override = st.session_state.get(f"{key} override", False)
            decide_release(stored, now, choice, st.session_state[f"{key} reason"], lead.name, override=override)
        return f"{choice.capitalize()} {check.version}."

    with st.form(key, enter_to_submit=False):
        parts.sentences(f"Accept to let {check.version} ship, and to have the gate compare new runs with it.")
        for warning in words.before_accepting(check):
            parts.callout(warning, "warning")
        st.text_input(
            "Reason", max_chars=2000, help="Kept with the decision, and in the thresholds file.", key=f"{key} reason"
        )
        if check.needs_override:
            st.checkbox("If I accept it, record that this is against the advice", key=f"{key} override")
        with st.container(horizontal=True):
            for button, advised, act in (
                ("Accept", "ship", partial(save, "accepted")),
                ("Reject", "dont_ship", partial(save, "rejected")),
            ):
                parts.submit(
                    button, act, typed=[f"{key} reason"], type="primary" if check.advice == advised else "secondary"
                )


def _offer_file(view: LeadView, check: ReleaseCheckRow) -> None:
    """The file is made from the one in use today, so that no edit since the release was brought in is lost."""
    study, name = view.whole, check.version
    release, decision = study.current_releases[name], study.decision_on_release[name]
    is_accepted = decision.choice == "accepted"
    if not any(each.version == name and each.choice == "accepted" for each in study.release_decisions):
        return
    with st.container(border=True), parts.errors_shown():
        aim = f"have the gate compare new runs with {name}" if is_accepted else f"take {name} out of it again"
        parts.sentences(f"Commit a new thresholds file, to {aim}. Your edits to it are kept.")
        upload = st.file_uploader("The thresholds file that CI uses now", ["json"], key=f"file-{name}")
        file = None
        if upload:
            current = parse_thresholds(decode_text(upload.getvalue(), Path(upload.name)), Path(upload.name))
            file = file_after(current, release, decision)
        elif is_accepted and st.checkbox(f"It hasn't changed since {check.opened_on}", key=f"unchanged-{name}"):
            file = accepted_file(release, decision)
        if file:
            st.download_button("Download thresholds.json", file.to_text(), "thresholds.json", type="primary")


def _versions(view: LeadView, *, in_full: bool) -> None:
    report = view.report
    if not report.findings:
        rows = about(report.releases, report.releases[0].criterion) if report.releases else []
        parts.table(words.releases_table(rows, report.release_checks), titled=False)
        return
    finding = choose_criterion(report.findings, "releases")
    if in_full:
        rows = about(report.releases, finding.criterion)
        parts.table(words.releases_table(rows, report.release_checks), titled=False)
        show_plot(
            words.acceptance_plot(rows, "Answers that people accept, by each version's scores and random ratings")
        )
    elif (section := versions_section(Focus(report, view.evidence, finding.criterion, finding.judge))).findings:
        parts.heading(section.title, 2)
        parts.findings(section.findings[:1])
        show_plot(*(replace(plot, rows=plot.rows[: words.MOST_PLOTTED]) for plot in section.plots[:1]))
        rest = replace(section, findings=section.findings[1:])
        parts.fold("Each version against the others", lambda: show_section(rest, titled=False, unfolded=True))
