"""The traces and the thresholds that Production works on: where they come from, and how they are read."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any, get_args

import streamlit as st

from annotator.app import parts
from annotator.app.options import ask_for_the_rest
from annotator.review import production
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.store.uploads import Upload
from calibration.errors import ProblemError
from calibration.gate.file import ThresholdsFile
from calibration.gate.making.make import make_thresholds
from calibration.gate.requests import ThresholdsRequest
from calibration.importers.formats import NAMES as FORMATS
from calibration.io.dates import DateOrder, zone_names
from calibration.io.source import SUFFIXES, Source
from calibration.monitoring.requests import Layout, MonitorRequest
from calibration.monitoring.servers import SERVERS
from calibration.monitoring.servers.client import Server
from calibration.monitoring.servers.pull import Pulled
from calibration.monitoring.trace_tables import trace_files
from calibration.request import parse_pairs
from calibration.wording import counted, excerpt


@dataclass(frozen=True)
class TraceInput:
    """The study's own traces take the place of those that whoever started the server named.

    A lead can have no other file of the server read.
    """

    lead: Lead
    view: LeadView
    settings: MonitorRequest
    kept: Sequence[Upload]
    named: Sequence[Path]
    uploaded_thresholds: tuple[str, ThresholdsFile] | None

    @property
    def has_traces(self) -> bool:
        return bool(self.kept or self.named)

    @property
    def on_server(self) -> list[Source]:
        return [] if self.kept else [replace(file, name=file.file_name) for file in trace_files(self.named)]

    @property
    def stamp(self) -> Hashable:
        """Changes when the server's traces do."""
        stats = ((file.name, file.path.stat()) for file in self.on_server if file.path)
        return tuple((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)

    @contextmanager
    def files(self) -> Iterator[Sequence[Source]]:
        with production.as_files(self.lead, self.kept) as files:
            yield files or self.on_server

    @property
    def thresholds(self) -> ThresholdsFile | None:
        """The file that the lead gave, else the study's balanced thresholds, if it supports any."""
        if self.uploaded_thresholds:
            return self.uploaded_thresholds[1]
        return self.view.keep("usual thresholds", self._study_thresholds)

    @property
    def request(self) -> MonitorRequest:
        """The settings, with the name of the thresholds file if the lead gave one."""
        return self.settings.but(thresholds=Path(self.uploaded_thresholds[0]) if self.uploaded_thresholds else None)

    def _study_thresholds(self) -> ThresholdsFile | None:
        try:
            return make_thresholds(self.view.evidence, ThresholdsRequest()).file
        except ProblemError:
            return None


def _read(lead: Lead) -> tuple[MonitorRequest, list[Upload], tuple[str, ThresholdsFile] | None]:
    with lead.reading() as stored:
        return production.read_settings(stored), production.kept_traces(stored), production.kept_thresholds(stored)


def open_tab(lead: Lead, named: Sequence[Path] = ()) -> TraceInput:
    view = parts.open_page(lead)
    settings, kept, thresholds = view.keep("trace input", lambda: _read(lead))
    return TraceInput(lead, view, settings, kept, named, thresholds)


def show_trace_files(given: TraceInput) -> None:
    for name in dict.fromkeys(each.name for each in given.kept):
        _show_file(given, name)
    if given.named and not given.kept:
        parts.sentences("These are the traces that the server was started with.")
    _ask_for_files(given)
    servers = configured_servers()
    for kind, address in servers.items():
        _ask_to_pull(given.lead, kind, address)
    if not servers:
        variables = " or ".join(f"`{kind.address_variable()}`" for kind in SERVERS.values())
        parts.sentences(f"To pull from Phoenix or Langfuse here, start judgeproof with {variables} set.", quiet=True)
    parts.fold("How to read them", lambda: _ask_for_layout(given))
    parts.fold("The thresholds in use", lambda: _ask_for_thresholds(given))


def configured_servers() -> dict[type[Server], str]:
    """The tracing tools whose address judgeproof was started with."""
    return {kind: address for kind in SERVERS.values() if (address := kind.configured_address())}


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


def _ask_for_layout(given: TraceInput) -> None:
    layout = given.settings.as_request(Layout)
    choices = {"timezone": list(zone_names().values()), "date_order": get_args(DateOrder), "format": FORMATS}
    with st.form("layout", border=False):
        layout = ask_for_the_rest(layout, besides=["columns"], choices=choices)
        written = ", ".join(f"{role}={name}" for role, name in layout.columns.items())
        names = st.text_input("Other names", written, placeholder="such as timestamp=at, cost=usage.usd")
        if st.form_submit_button("Save", type="primary"):
            with parts.errors_shown():
                columns = parse_pairs("“Other names”", [pair for pair in names.split(",") if pair.strip()])
                with given.lead.writing() as stored:
                    summary = "Changed how production traces are read"
                    production.change_settings(stored, summary, **dict(layout.but(columns=columns)))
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
