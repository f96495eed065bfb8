"""Production, Trace review: drawing traces for the desks, and what people's verdicts on them lead to."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import streamlit as st

from annotator.app import parts
from annotator.app.answers import block
from annotator.app.hints import for_page
from annotator.app.options import ask_for_the_rest
from annotator.app.views.production.trace_files import TraceInput, configured_servers, open_tab
from annotator.app.views.results import show_plot
from annotator.review.access import Lead
from annotator.review.feedback import draw_traces, promote_failures
from annotator.review.requests import TraceReviewRequest
from annotator.review.team import with_links
from calibration.errors import InputError, Problem
from calibration.monitoring.failures import FailedTrace, Reviewed, reviewed_traces
from calibration.monitoring.recheck import Recheck
from calibration.monitoring.requests import MOST_TRACES_DRAWN, Layout
from calibration.monitoring.servers.client import Server
from calibration.monitoring.verdicts import pushed_sentence, verdicts_for
from calibration.wording import counted, excerpt, listed

_KINDS = {
    "targeted": "Thumbs-down, declined and failed traces, to find faults. They enter no rate.",
    "random": "To check that the thresholds still hold.",
}
_FAILURES_SHOWN = 10


def show(lead: Lead, traces: Sequence[Path] = ()) -> None:
    given = open_tab(lead, traces)
    view = given.view
    reviewed = view.keep("reviewed traces", lambda: reviewed_traces(view.study))
    if reviewed.drawn:
        recheck = _recheck(given)
        _show_standing(reviewed, recheck)
        parts.fold("Add the failures to the golden set", lambda: _failures(lead, reviewed), name="failures")
        parts.fold("Do the thresholds still hold?", lambda: _show_recheck(given, recheck), name="recheck")
    else:
        parts.headline("Have reviewers rate real answers from production, blind.")
        parts.sentences(
            "Those that they reject can join the golden set, so that every later version is tested on them."
        )
    if given.has_traces:
        parts.fold("Draw traces for review", lambda: _draw(given), name="draw", opened=not reviewed.drawn)
    else:
        parts.page_link("production#files", "Add traces")
    for kind, address in configured_servers().items():
        parts.fold(f"Send the verdicts to {kind.title}", partial(_ask_to_push, given, kind, address))


def _show_standing(reviewed: Reviewed, recheck: Recheck | Problem) -> None:
    with parts.together():
        if reviewed.new:
            parts.headline(f"Your golden set lacks {counted(len(reviewed.new), 'question')} that failed in production.")
        else:
            parts.headline("No failure from production waits for you.")
        parts.sentences(reviewed.describe())
        if isinstance(recheck, Recheck):
            parts.callout(recheck.headline, "warning" if recheck.status == "broken" else "info")


def _draw(given: TraceInput) -> None:
    lead, view = given.lead, given.view
    with lead.reading() as stored:
        linked = sorted(with_links(stored))
    kind = st.radio("Kind", list(_KINDS), format_func=str.capitalize, captions=list(_KINDS.values()), horizontal=True)
    size = st.number_input("Number of traces", 1, MOST_TRACES_DRAWN, 20 if kind == "targeted" else 50, width=200)
    request = ask_for_the_rest(
        given.request.as_request(TraceReviewRequest).but(since=None, **{kind: size}),
        besides={*_KINDS, "thresholds", *Layout.flags()},
        choices={"criteria": [each.name for each in view.study.rubric.rated], "reviewers": linked},
    )
    if kind == "random" and given.thresholds and not request.criteria:
        parts.sentences("Reviewers are asked only the criteria of the thresholds.", quiet=True)
    parts.sentences("The text of the traces drawn is stored in the study, and reviewers read it.", quiet=True)
    if st.button("Draw these traces", type="primary", key=f"draw-traces-{len(view.whole.batches)}"):
        with parts.errors_shown():
            with st.spinner("Reading the traces…", show_time=True), given.files() as files:
                plan, warnings = draw_traces(lead, files, request, given.thresholds)
            parts.after_rerun("Drawn. " + " ".join(plan.describe()))
            for warning in warnings:
                parts.after_rerun(for_page(warning), "warning")
            st.rerun()


def _failures(lead: Lead, reviewed: Reviewed) -> None:
    if reviewed.new:
        _offer(lead, reviewed.new)
    else:
        parts.page_link("study#golden", "See the golden set")
    if reviewed.dismissed:
        parts.fold("Dismissed", lambda: _offer_again(lead, reviewed.dismissed))


def _show_failure(failure: FailedTrace) -> None:
    item = failure.item
    earlier = "".join(block(turn.role, turn.content) for turn in item.history if turn.content)
    rejected = block(f"Rejected on {listed(failure.rejected_on)}", item.answer or "(empty)")
    st.html(earlier + block("Question", item.question) + rejected)
    if item.contexts:
        passages = (block(f"Passage {at}", text) for at, text in enumerate(item.contexts, start=1))
        st.expander("Passages").html("".join(passages))


def _offer(lead: Lead, new: Sequence[FailedTrace]) -> None:
    first = 0
    if len(new) > _FAILURES_SHOWN:
        spans = {at: f"{at + 1} to {min(at + _FAILURES_SHOWN, len(new))}" for at in range(0, len(new), _FAILURES_SHOWN)}
        first = st.selectbox("Questions", list(spans), format_func=spans.__getitem__, width=240)
    with st.form("failures", border=False):
        shown = [failure.item for failure in new[first : first + _FAILURES_SHOWN]]
        for failure, item in zip(new[first:], shown, strict=False):
            left, right = st.container(border=True).columns([3, 2])
            with left:
                _show_failure(failure)
            right.text_area("Expected answer", item.reference, key=f"expected-{item.id}", height=80)
            right.checkbox("Add it", True, key=f"add-{item.id}")

        def save() -> str:
            ticked = [item.id for item in shown if st.session_state[f"add-{item.id}"]]
            references = {item_id: st.session_state[f"expected-{item_id}"] for item_id in ticked}
            return _save(lead, references, [item.id for item in shown if item.id not in ticked])

        parts.sentences("Those that you untick are dismissed, and not offered again.", quiet=True)
        parts.submit("Add to the golden set", save, typed=[f"expected-{item.id}" for item in shown], type="primary")


def _offer_again(lead: Lead, dismissed: Sequence[FailedTrace]) -> None:
    questions = {failure.item.id: excerpt(failure.item.question, 120) for failure in dismissed}
    chosen = st.selectbox("Question", list(questions), format_func=questions.__getitem__)
    if st.button("Add it after all"):
        parts.after_rerun(_save(lead, {chosen: ""}, []))
        st.rerun()


def _save(lead: Lead, references: dict[str, str], dismissed: Sequence[str]) -> str:
    with lead.writing() as stored:
        added = promote_failures(stored, references, dismissed)
    rest = f" Dismissed {counted(len(dismissed), 'question')}." if dismissed else ""
    return (
        f"Added {counted(len(added), 'question')} to the golden set.{rest}"
        if added
        else f"No question was added to the golden set.{rest}"
    )


def _recheck(given: TraceInput) -> Recheck | Problem:
    """The thresholds against people's labels on random traces, or why they can't be checked yet."""
    view, thresholds = given.view, given.thresholds
    if thresholds is None:
        return Problem("There is no threshold to check yet. Give the file in use on the Alarms tab, with the traces.")
    try:
        return view.keep(("recheck", thresholds.to_text()), lambda: Recheck(view.study, thresholds))
    except InputError as error:
        return error.problem


def _show_recheck(given: TraceInput, found: Recheck | Problem) -> None:
    if isinstance(found, Problem):
        parts.sentences(for_page(found))
        return
    for (title, lines), plots in zip(found.by_rule(), found.plots(), strict=True):
        parts.heading(title, 2)
        show_plot(*plots)
        parts.findings(lines)
    parts.sentences(*found.warnings, quiet=True)
    if not given.uploaded_thresholds:
        parts.sentences("These are the study's balanced thresholds.", quiet=True)
        parts.page_link("production#files", "Give the thresholds file that CI uses")
    if found.status == "broken":
        with parts.errors_shown():
            file, lines = found.recalibrated()
            parts.heading("Fitted to these labels", 2)
            parts.sentences(*lines)
            st.download_button("Download the new thresholds.json", file.to_text(), "thresholds.json", type="primary")


def _ask_to_push(given: TraceInput, kind: type[Server], address: str) -> None:
    view = given.view
    verdicts = view.keep(("verdicts", kind.name), lambda: verdicts_for(view.study, kind.name))
    if not verdicts:
        parts.sentences(f"Once reviewers have rated its traces, their verdicts can go to {kind.title}.", quiet=True)
        return
    if st.button(f"Send {counted(len(verdicts), 'verdict')} to {kind.title}"):
        with parts.errors_shown(), st.spinner("Sending…", show_time=True), closing(kind(address)) as server:
            refused = server.push(verdicts)
            parts.callout(pushed_sentence(verdicts, refused, kind.title), "warning" if refused else "success")
    parts.sentences("Each replaces the one sent before. Reviewers' names and comments stay here.", quiet=True)
