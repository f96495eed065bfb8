"""Production, Traces: where they come from, how they are read, and people's verdicts on their way back."""

from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.app.views.production.trace_input import TraceInput, open_tab
from annotator.review import production
from annotator.review.access import Lead
from calibration.io.dates import zone_names
from calibration.io.source import SUFFIXES
from calibration.monitoring.servers import SERVERS
from calibration.monitoring.servers.client import Server
from calibration.monitoring.servers.pull import Pulled
from calibration.monitoring.verdicts import pushed_sentence, verdicts_for
from calibration.request import parse_pairs
from calibration.wording import counted, excerpt

_ORDERS = {None: "As the dates show", "day-first": "3 April", "month-first": "March 4"}


def show(lead: Lead, traces: Sequence[Path] = ()) -> None:
    given = open_tab(lead, traces)
    names = list(dict.fromkeys(each.name for each in given.kept))
    if names:
        parts.headline(f"Production is watched in {counted(len(names), 'file')} of traces, kept with this study.")
    elif traces:
        parts.headline("Production is watched in the traces that the server was started with.")
    else:
        parts.headline("Add the traces of your system in production.")
    for name in names:
        _show_file(given, name)
    if given.has_traces:
        parts.page_link("production", "See the alarms")
    _ask_for_files(given)
    allowed = {kind: address for kind in SERVERS.values() if (address := kind.configured_address())}
    for kind, address in allowed.items():
        with st.container(border=True):
            parts.heading(kind.title)
            _ask_to_pull(lead, kind, address)
            _ask_to_push(given, kind, address)
    with st.expander("How to read them"):
        _ask_for_layout(given)
    with st.expander("The thresholds in use"):
        _ask_for_thresholds(given)
    if not allowed:
        variables = " or ".join(f"`{kind.address_variable()}`" for kind in SERVERS.values())
        parts.sentences(f"To pull from Phoenix or Langfuse here, start judgeproof with {variables} set.", quiet=True)


def _show_file(given: TraceInput, name: str) -> None:
    files = [each for each in given.kept if each.name == name]
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        parts.sentences(excerpt(name.replace("`", "'")) + (f", in {len(files)} parts" if len(files) > 1 else ""))
        if st.button("Remove", key=f"remove-traces-{files[0].id}"):
            with given.lead.writing() as stored:
                production.remove_traces(stored, files)
            parts.after_rerun("Removed. You can undo that under Setup, History.")
            st.rerun()


def _fresh_key(name: str) -> str:
    """A new key empties an uploader once its files are kept."""
    return f"{name}-{st.session_state.get('uploads kept', 0)}"


def _done_uploading() -> None:
    st.session_state["uploads kept"] = st.session_state.get("uploads kept", 0) + 1
    st.rerun()


def _ask_for_files(given: TraceInput) -> None:
    label = "Other traces than the server's" if given.named and not given.kept else "Add traces"
    files = st.file_uploader(label, SUFFIXES, accept_multiple_files=True, key=_fresh_key("traces"))
    parts.sentences(
        "Exports of OpenTelemetry, Phoenix, MLflow or Langfuse, or a log with a `timestamp` for each answer. "
        "They are kept in the database, with your users' words, until you erase an answer or the study.",
        quiet=True,
    )
    if not files:
        return
    with parts.errors_shown():
        _keep(given, files)


def _keep(given: TraceInput, files: Sequence[Any]) -> None:
    with given.lead.writing() as stored:
        added = production.keep_traces(stored, [(file.name, file.getvalue()) for file in files])
    if added:
        parts.after_rerun(f"Added {counted(added, 'file')}.")
    else:
        parts.after_rerun("The study has these files already.", "info")
    if added and {file.name for file in files} & {each.name for each in given.kept}:
        parts.after_rerun(
            "A file of that name was here, and both are read. A trace that is in both counts twice, unless it has an "
            "`id`.",
            "warning",
        )
    _done_uploading()


def _ask_to_pull(lead: Lead, kind: type[Server], address: str) -> None:
    with st.form(f"pull-{kind.name}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        project = _ask_for_project(lead) if kind.has_projects else ""
        day = st.date_input("From this day on", None, help="Else since the last pull, or for the last seven days.")
        asked = st.form_submit_button(f"Pull from {kind.title}", type="primary")
    if not asked:
        return
    status = st.empty()

    def say(text: str) -> None:
        status.text(text)

    def say_progress(pulled: Pulled) -> None:
        say(f"{counted(len(pulled.traces), 'new trace')} so far…")

    with parts.errors_shown(), st.spinner("Pulling…", show_time=True), closing(kind(address, say)) as server:
        since = datetime.combine(day, time(), UTC) if day else None
        pulled = production.pull_into_study(lead, server, project, since, say_progress)
        parts.after_rerun(pulled.describe(), "success" if pulled.added else "info")
        if not pulled.finished:
            parts.after_rerun("The server has more. Pull again to go on.", "warning")
        st.rerun()
    status.empty()


def _ask_for_project(lead: Lead) -> str:
    with lead.reading() as stored:
        last = production.last_project(stored)
    return st.text_input("Project", last, placeholder="Needed if there are several").strip()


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


def _ask_for_layout(given: TraceInput) -> None:
    settings = given.settings
    zones = ["UTC", *(name for name in zone_names().values() if name != "UTC")]
    with st.form("layout", border=False):
        first, second, third, fourth = st.columns(4)
        at = zones.index(settings.timezone) if settings.timezone in zones else None
        zone = first.selectbox("Time zone", zones, at, placeholder="UTC")
        orders: list[Any] = list(_ORDERS)
        order = second.selectbox("03/04 means", orders, orders.index(settings.date_order), _ORDERS.__getitem__)
        written = ", ".join(f"{role}={name}" for role, name in settings.columns.items())
        names = third.text_input("Other names", written, placeholder="such as timestamp=at, cost=usage.usd")
        environment = fourth.text_input("Only this environment", settings.environment or "").strip() or None
        if st.form_submit_button("Save", type="primary"):
            with parts.errors_shown():
                columns = parse_pairs("“Other names”", [pair for pair in names.split(",") if pair.strip()])
                with given.lead.writing() as stored:
                    summary = "Changed how production traces are read"
                    production.change_settings(
                        stored, summary, timezone=zone, date_order=order, columns=columns, environment=environment
                    )
                parts.after_rerun("Saved.")
                st.rerun()


def _ask_for_thresholds(given: TraceInput) -> None:
    if given.uploaded_thresholds:
        parts.sentences(f"Pass rates are at the thresholds of {excerpt(given.uploaded_thresholds[0])}.")
        if st.button("Use the study's own"):
            with given.lead.writing() as stored:
                production.keep_thresholds(stored, None)
            st.rerun()
    else:
        parts.sentences("Pass rates are at the study's balanced thresholds, if it has any. Your CI may use others.")
    if file := st.file_uploader("The thresholds file in use", ["json"], key=_fresh_key("thresholds")):
        with parts.errors_shown():
            with given.lead.writing() as stored:
                production.keep_thresholds(stored, (file.name, file.getvalue()))
            parts.after_rerun("Production is now watched at these thresholds.")
            _done_uploading()
