"""Releases: is the latest good, what people found, the lead's decision, and acceptance from version to version."""

from datetime import UTC, datetime
from typing import Literal

import streamlit as st

from annotator.app import parts
from annotator.app.views.releases.release_upload import bring_in_a_run
from annotator.app.views.results import fold, show_plot, worked_out
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.review.releases import ask_people, decide_release, file_of_accepted
from calibration.analysis.releases.build import releases_from
from calibration.analysis.releases.draw import CHECKED_QUESTIONS
from calibration.analysis.releases.history import ticked_reasons
from calibration.analysis.releases.rows import ReleaseCheck, ReleaseRow
from calibration.render.release_summary import release_summary
from calibration.report.judges.stress import blind_spot_warning
from calibration.report.releases import latest as words
from calibration.wording import counted

_BARS = "Go by the change above, not the gap between bars: it compares the same questions, and is more exact."


def show(lead: Lead) -> None:
    view = parts.open_page(lead)
    rows, checks = worked_out(view, "releases", lambda: releases_from(view.evidence))
    check = _chosen(checks)
    own = _rows_to_show(rows, check)
    with parts.together():
        parts.headline(words.release_headline(check) if check else "No release has been checked yet.")
        if check:
            _evidence(view, check)
        else:
            parts.sentences("Bring in a new version's run: the gate checks it, and your reviewers read what changed.")
        if any(row.acceptance.value is not None for row in own):
            title = f"Answers that people would accept on {own[0].criterion}, estimated from scores and ratings"
            show_plot(words.acceptance_plot(own, title))
            if check and (words.judge_sentences(check) or check.by_people):
                parts.sentences(_BARS, quiet=True)
    if check:
        _next_steps(lead, view, check)
        parts.table(words.reasons_table(check.version, ticked_reasons(view.evidence, check.version)))
    fold("Bring in a new run", lambda: bring_in_a_run(lead, view, checks), turn=len(checks))
    if rows:
        fold("Every version and release", lambda: _history(rows, checks))
    if checks:
        shown = checks[: checks.index(check) + 1] if check else checks
        page = release_summary(rows, shown, datetime.now(UTC).date(), view.study.notice)
        st.download_button("Download a page for a manager", page, "release-summary.html", "text/html")


def _chosen(checks: tuple[ReleaseCheck, ...]) -> ReleaseCheck | None:
    """The latest release, unless the lead has opened an earlier one."""
    wanted = st.session_state.get(_choice_key(checks))
    return next((check for check in checks if check.version == wanted), checks[-1] if checks else None)


def _choice_key(checks: tuple[ReleaseCheck, ...]) -> str:
    # A new release resets the choice.
    return f"release-{len(checks)}"


def _rows_to_show(rows: tuple[ReleaseRow, ...], check: ReleaseCheck | None) -> list[ReleaseRow]:
    checked = [each.criterion for each in check.by_people] if check else []
    criterion = next(iter([*checked, *(row.criterion for row in rows)]), None)
    return [row for row in rows if row.criterion == criterion]


def _evidence(view: LeadView, check: ReleaseCheck) -> None:
    lines = [*words.people_sentences(check), *words.judge_sentences(check)]
    if check.failed_otherwise or not words.judge_sentences(check):
        lines += check.gate_reasons
    if check.decided:
        lines.insert(0, f"The reason, from {check.decided.by}: {check.decided.reason}")
    parts.findings(lines)
    if _own_tasks(view, check):
        parts.page_link("desk", "Check it on your desk")
    elif check.even_splits:
        parts.page_link("decisions", "Decide the even splits")
    if not check.decided:
        for warning in view.keep(("blind spots", check.version), lambda: _blind_spots(view, check)):
            parts.callout(f"{warning} The gate may not see such faults.", "warning")


def _blind_spots(view: LeadView, check: ReleaseCheck) -> list[str]:
    gating = (view.evidence.scores_of(each.criterion, each.judge) for each in check.by_judge)
    warnings = (blind_spot_warning(view.evidence, scores) for scores in gating if scores)
    return list(dict.fromkeys(filter(None, warnings)))


def _own_tasks(view: LeadView, check: ReleaseCheck) -> bool:
    return any(view.study.item_by_id[item_id].version == check.version for item_id in view.hidden_ids)


def _next_steps(lead: Lead, view: LeadView, check: ReleaseCheck) -> None:
    pair = {"version": check.version, "against": check.baseline_version}
    if check.by_people:
        pair["on"] = check.by_people[0].criterion
    with parts.together("row"):
        parts.page_link("answers", "Read the answers that got worse", **pair, worse="true")
        parts.page_link("answers", "Read old and new side by side", **pair)
    if check.undrawn and check.people in (None, "unclear") and not check.decided:
        _offer_more(lead, check)
    if not check.decided:
        _decide(lead, check)
        return
    with parts.errors_shown():
        if file := file_of_accepted(view.whole, check.version):
            needs = f" CI needs judgeproof {file.needs_judgeproof} or later." if file.needs_judgeproof else ""
            parts.sentences(f"Commit this file, and the gate holds new runs against {check.version}.{needs}")
            st.download_button("Download thresholds.json", file.to_text(), "thresholds.json", type="primary")
    with st.expander("Change the decision"):
        _decide(lead, check)


def _offer_more(lead: Lead, check: ReleaseCheck) -> None:
    size = min(CHECKED_QUESTIONS, check.undrawn)
    label = f"Ask people to check {counted(size, 'more question' if check.drawn else 'question')}"
    if st.button(label, key=f"more-{check.version}-{check.drawn}"):
        with parts.errors_shown():
            with lead.writing() as stored:
                plan = ask_people(stored, check.version, size)
            if plan:
                parts.after_rerun(" ".join(plan.describe()))
            st.rerun()


def _decide(lead: Lead, check: ReleaseCheck) -> None:
    with st.form(f"decide-{check.version}", enter_to_submit=False):
        parts.heading("Your decision", 2)
        if check.unfinished:
            parts.callout("People's check is not finished, so it is early to decide.", "warning")
        accepting = f"Accept to let {check.version} ship, and to have the gate compare new runs with it."
        parts.sentences(accepting, *words.anchor_sentences(check))
        reason = st.text_input("Reason", max_chars=2000, help="Kept with the decision, and in the thresholds file.")
        choice: Literal["accepted", "rejected"] | None = None
        with st.container(horizontal=True):
            if st.form_submit_button("Accept", type="primary" if check.advice == "ship" else "secondary"):
                choice = "accepted"
            if st.form_submit_button("Reject", type="primary" if check.advice == "dont_ship" else "secondary"):
                choice = "rejected"
        if choice:
            with parts.errors_shown():
                with lead.writing() as stored:
                    decide_release(stored, check.version, choice, reason, lead.name)
                st.rerun()


def _history(rows: tuple[ReleaseRow, ...], checks: tuple[ReleaseCheck, ...]) -> None:
    criteria = list(dict.fromkeys(row.criterion for row in rows))
    with st.container(horizontal=True):
        criterion = st.selectbox("Criterion", criteria, width=260)
        if len(checks) > 1:
            newest_first = [check.version for check in reversed(checks)]
            st.selectbox("Open a release", newest_first, key=_choice_key(checks), persist_state="page", width=260)
    parts.table(words.releases_table([row for row in rows if row.criterion == criterion], checks), titled=False)
    parts.sentences(
        "Each judge's scores are turned into people's acceptance by its own curve, so versions can be compared across "
        "a change of judge. A version's own ratings correct that, and narrow its interval. Declining a question that "
        "has an answer counts as not accepted.",
        quiet=True,
    )
