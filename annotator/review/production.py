"""What a lead sets up to watch production, kept with the study: traces, how to read them, thresholds and limits."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from annotator.review.access import Lead
from annotator.store.stored_study import StoredStudy
from annotator.store.uploads import Upload, add_upload, read_upload, remove_uploads, uploads
from calibration.gate.file import ThresholdsFile, parse_thresholds
from calibration.io.files import decode_text
from calibration.io.source import Source
from calibration.monitoring.requests import MonitorRequest
from calibration.monitoring.servers.client import Server
from calibration.monitoring.servers.pull import Pulled, pull
from calibration.monitoring.signals import limits_from
from calibration.monitoring.traces import check_holds_traces, field_paths
from calibration.wording import counted, excerpt

_SETTING = "production"
# The thresholds are kept as an upload. A path would name a file of the server's.
_KEPT_OPTIONS = MonitorRequest.flags().keys() - {"thresholds"}
_TRACES, _PULLED, _THRESHOLDS = "traces", "pulled traces", "production thresholds"
# A pull on a page stops here, and the next goes on. What it brings is held in memory and kept in the database.
MOST_PAGES_AT_ONCE = 100


def read_settings(stored: StoredStudy) -> MonitorRequest:
    """How the lead watches production, as `monitor` would be asked it."""
    kept = stored.setting(_SETTING)
    return MonitorRequest.of(**{name: value for name, value in kept.items() if name in _KEPT_OPTIONS})


def change_settings(stored: StoredStudy, summary: str, **changed: Any) -> None:
    """Change only these settings, so that what another lead set meanwhile stays."""
    settings = MonitorRequest.of(**dict(read_settings(stored)) | changed)
    # Each of these refuses what it can't read.
    _ = limits_from(settings.limits, units_required=True), settings.zone, settings.start, field_paths(settings)
    stored.describe("settings", summary)
    stored.set_setting(_SETTING, settings.model_dump(mode="json", include=_KEPT_OPTIONS))


def kept_traces(stored: StoredStudy) -> list[Upload]:
    """The files that were uploaded or pulled, oldest first."""
    return sorted([*uploads(stored, _TRACES), *uploads(stored, _PULLED)], key=lambda each: each.id)


def keep_traces(stored: StoredStudy, files: Sequence[tuple[str, bytes]]) -> int:
    """Keep each file under its name. Returns how many the study didn't have."""
    for name, content in files:
        check_holds_traces(Source(excerpt(name), content, name, is_streamed=True), read_settings(stored))
    added = sum(add_upload(stored, _TRACES, name, zlib.compress(content, 1)) for name, content in files)
    stored.describe("traces", f"Uploaded {counted(added, 'file')} of traces")
    return added


def remove_traces(stored: StoredStudy, files: Sequence[Upload]) -> None:
    stored.describe("traces", f"Removed {counted(len(files), 'file')} of traces")
    remove_uploads(stored, [each for each in kept_traces(stored) if each in files])


def _content(lead: Lead, upload: Upload) -> bytes:
    with lead.reading() as stored:
        return zlib.decompress(read_upload(stored, upload))


@contextmanager
def as_files(lead: Lead, kept: Sequence[Upload]) -> Iterator[list[Source]]:
    """The kept traces as files, which last as long as the block."""
    with TemporaryDirectory(prefix="judgeproof-") as scratch:
        files = []
        for upload in kept:
            # The browser's name for it says only what kind of file it is, never where it goes.
            ending = re.search(r"(\.[a-z]{1,8})?(\.gz)?$", upload.name.casefold())
            path = Path(scratch) / f"{upload.id}{ending[0] if ending else ''}"
            path.write_bytes(_content(lead, upload))
            files.append(Source(excerpt(upload.name), path, path.name, is_streamed=True))
        yield files


def kept_thresholds(stored: StoredStudy) -> tuple[str, ThresholdsFile] | None:
    """The thresholds file that the lead said is in use, after its name."""
    for upload in uploads(stored, _THRESHOLDS)[-1:]:
        return upload.name, _parsed(upload.name, read_upload(stored, upload))
    return None


def _parsed(name: str, content: bytes) -> ThresholdsFile:
    return parse_thresholds(decode_text(content, Path(excerpt(name))), Path(excerpt(name)))


def keep_thresholds(stored: StoredStudy, file: tuple[str, bytes] | None) -> None:
    """Watch production at this file's thresholds; or, without one, at the study's own."""
    remove_uploads(stored, uploads(stored, _THRESHOLDS))
    if file:
        _parsed(*file)
        add_upload(stored, _THRESHOLDS, *file)
    stored.describe("settings", "Changed the thresholds that production is watched at")


def last_project(stored: StoredStudy) -> str:
    """The project of the latest pull that named one."""
    named = (re.fullmatch(r"\w+-(.+)\.jsonl", each.name) for each in reversed(uploads(stored, _PULLED)))
    return next((found[1] for found in named if found), "")


def pull_into_study(
    lead: Lead, server: Server, project: str, since: datetime | None, on_page: Callable[[Pulled], None]
) -> Pulled:
    """Pull what the study lacks. What came before a failure is kept too, so that the next pull goes on from there."""
    name = f"{server.name}-{project}.jsonl" if project else f"{server.name}.jsonl"
    with lead.reading() as stored:
        earlier = [each for each in uploads(stored, _PULLED) if each.name == name]
    progress: list[Pulled] = []

    def note_page(pulled: Pulled) -> None:
        progress[:] = [pulled]
        on_page(pulled)

    with TemporaryDirectory(prefix="judgeproof-") as scratch:
        path = Path(scratch) / "pulled.jsonl"
        with path.open("wb") as file:
            known = sum(file.write(_content(lead, each)) for each in earlier)
        try:
            return pull(
                server, path, project=project, since=since, on_page=note_page, most_pages=MOST_PAGES_AT_ONCE, name=name
            )
        finally:
            if progress and (progress[0].added or progress[0].resumed or not progress[0].finished):
                with path.open("rb") as content, lead.writing() as stored:
                    content.seek(known)
                    add_upload(stored, _PULLED, name, zlib.compress(content.read(), 1))
                    stored.describe("traces", f"Pulled {counted(len(progress[0].traces), 'trace')} from {server.title}")
