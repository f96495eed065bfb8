"""The traces and the thresholds that the Production page's tabs work on."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.app import parts
from annotator.review import production
from annotator.review.access import Lead
from annotator.review.lead_view import LeadView
from annotator.review.production import ProductionSettings
from annotator.store.uploads import Upload
from calibration.errors import ProblemError
from calibration.gate.file import ThresholdsFile
from calibration.gate.making.make import make_thresholds
from calibration.gate.requests import ThresholdsRequest
from calibration.io.source import Source
from calibration.monitoring.trace_tables import trace_files


@dataclass(frozen=True)
class TraceInput:
    """The study's own traces take the place of those that whoever started the server named.

    A lead can have no other file of the server read.
    """

    lead: Lead
    view: LeadView
    settings: ProductionSettings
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

    def _study_thresholds(self) -> ThresholdsFile | None:
        try:
            return make_thresholds(self.view.evidence, ThresholdsRequest()).file
        except ProblemError:
            return None


def _read(lead: Lead) -> tuple[ProductionSettings, list[Upload], tuple[str, ThresholdsFile] | None]:
    with lead.reading() as stored:
        return production.read_settings(stored), production.kept_traces(stored), production.kept_thresholds(stored)


def open_tab(lead: Lead, named: Sequence[Path] = ()) -> TraceInput:
    view = parts.open_page(lead)
    settings, kept, thresholds = view.keep("trace input", lambda: _read(lead))
    return TraceInput(lead, view, settings, kept, named, thresholds)


def say_no_traces() -> None:
    with parts.together():
        parts.headline("There are no production traces yet.")
        parts.sentences("Add some to see when answers get worse, and to have reviewers read the ones that failed.")
        parts.page_link("traces", "Add traces")
