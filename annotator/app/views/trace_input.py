"""The traces and the thresholds that the Production page works on."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st

from annotator.app import parts
from annotator.review.lead_view import LeadView
from calibration.errors import InputError, NoThresholdError
from calibration.gate.file import ThresholdsFile, parse_thresholds
from calibration.gate.making.choose import Request
from calibration.gate.making.make import make_thresholds
from calibration.importers.options import parse_pairs
from calibration.io.dates import zone_names
from calibration.io.files import decode_text
from calibration.monitoring.sources import SUFFIXES, TraceFile, trace_files
from calibration.monitoring.traces import Layout
from calibration.wording import counted, excerpt

_ORDERS = {None: "As the dates show", "day-first": "3 April", "month-first": "March 4"}


@dataclass(frozen=True)
class TraceInput:
    layout: Layout
    uploads: Sequence[Any] = ()
    on_server: Sequence[TraceFile] = ()

    @property
    def stamp(self) -> Hashable:
        """Changes when the server's traces do."""
        stats = ((file.name, file.path.stat()) for file in self.on_server)
        return tuple((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)

    @contextmanager
    def files(self) -> Iterator[Sequence[TraceFile]]:
        with TemporaryDirectory() as scratch:
            saved = []
            for at, upload in enumerate(self.uploads):
                # The browser's name for it says only what kind of file it is, never where it goes.
                ending = re.search(r"(\.[a-z]{1,8})?(\.gz)?$", upload.name.casefold())
                path = Path(scratch) / f"{at}{ending[0] if ending else ''}"
                path.write_bytes(upload.getbuffer())
                saved.append(TraceFile(path, excerpt(upload.name)))
            yield [*saved, *self.on_server]


def ask_for_traces(named: Sequence[Path]) -> TraceInput | None:
    """Uploads take the place of the server's own traces."""
    label = "Other traces than the server's" if named else "Traces"
    uploads = st.file_uploader(label, SUFFIXES, accept_multiple_files=True, key="traces")
    first, second, third = st.columns(3)
    zones = ["UTC", *(name for name in zone_names().values() if name != "UTC")]
    zone = first.selectbox("Time zone", zones, None, placeholder="UTC")
    order: Any = second.selectbox("03/04 means", list(_ORDERS), format_func=_ORDERS.__getitem__)
    names = third.text_input("Other names", placeholder="such as timestamp=at, cost=usage.usd")
    columns = parse_pairs("“Other names”", [pair for pair in names.split(",") if pair.strip()])
    layout = Layout(timezone=zone, date_order=order, columns=columns)
    if uploads or not named:
        return TraceInput(layout, uploads=uploads) if uploads else None
    files = [TraceFile(file.path, file.path.name) for file in trace_files(named)]
    parts.sentences(f"Reading {counted(len(files), 'file')} that the server was started with.", quiet=True)
    return TraceInput(layout, on_server=files)


def _study_thresholds(view: LeadView) -> ThresholdsFile | None:
    try:
        return make_thresholds(view.evidence, Request()).file
    except (InputError, NoThresholdError):
        return None


def ask_for_thresholds(view: LeadView) -> tuple[ThresholdsFile | None, bool]:
    """The thresholds, and whether the lead gave them."""
    upload = st.file_uploader("The thresholds file in use (else the study's balanced thresholds)", ["json"])
    if upload is None:
        return view.keep("usual thresholds", lambda: _study_thresholds(view)), False
    name = Path(excerpt(upload.name))
    return parse_thresholds(decode_text(upload.getvalue(), name), name), True
