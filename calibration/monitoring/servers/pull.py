"""Keeping a file of traces up to date with a server.

The file is JSON Lines: the server's records as they came, and after each page a note of how far the pull has come.
So it is all that a later pull needs, and a pull that was cut off leaves nothing that the next can't mend.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from calibration.errors import InputError
from calibration.importers.tracing.reading import OWN_PREFIX
from calibration.importers.tracing.tools import PULL_NOTE
from calibration.io.structured import at_path
from calibration.monitoring.servers.client import PulledPage, RefusedError, Server
from calibration.wording import counted

FIRST_REACH = timedelta(days=7)
# Judges' scores and users' feedback come after their trace, so a later pull looks this far behind the one before.
LOOK_BACK = timedelta(days=1)
_OPENS_A_NOTE = f'{{"{PULL_NOTE}"'.encode()


@dataclass(frozen=True)
class _Note:
    tool: str
    address: str
    project: str
    since: str
    started: str
    cursor: str | None = None
    finished: bool = False

    @property
    def line(self) -> bytes:
        return _line({PULL_NOTE: asdict(self)})


@dataclass
class Pulled:
    """What one pull has added so far."""

    since: datetime
    resumed: bool
    project: str
    finished: bool = False
    pages: int = 0
    spans: int = 0
    scores: int = 0
    traces: set[str] = field(default_factory=set)

    @property
    def added(self) -> bool:
        return bool(self.spans or self.scores)

    def describe(self) -> str:
        opening = "Went on with the pull that was cut off. " if self.resumed else ""
        opening += f"Project {self.project}: " if self.project else ""
        if not self.added:
            return f"{opening}Nothing new since {self.since:%Y-%m-%d %H:%M} UTC."
        return (
            f"{opening}Added {counted(self.spans, 'span')} of {counted(len(self.traces), 'trace')}, and "
            f"{counted(self.scores, 'score')}, since {self.since:%Y-%m-%d %H:%M} UTC."
        )


def _line(record: dict[str, Any]) -> bytes:
    return json.dumps(record, sort_keys=True, separators=(",", ":")).encode() + b"\n"


def _key(line: bytes) -> bytes:
    return hashlib.blake2b(line, digest_size=12).digest()


def _read_earlier(file: IO[bytes], name: str) -> tuple[_Note | None, set[bytes]]:
    """The last note, and the records before it. What follows that is half a page, and is cut off."""
    note, end = None, 0
    keys: set[bytes] = set()
    page: list[bytes] = []
    for line in iter(file.readline, b""):
        try:
            if line.startswith(_OPENS_A_NOTE) and line.endswith(b"\n"):
                note, end = _Note(**json.loads(line)[PULL_NOTE]), file.tell()
                keys.update(page)
                page.clear()
            page.append(_key(line))
        except (ValueError, TypeError):
            note = None
        if note is None:
            raise InputError(f"{name}: this file is not from a pull, so nothing is added to it. Name another.")
    file.truncate(end)
    file.seek(end)
    return note, keys


def _next_pull(earlier: _Note | None, server: Server, project: str, since: datetime | None, name: str) -> _Note:
    now = datetime.now(UTC)
    if earlier is None:
        start = since or now - FIRST_REACH
        return _Note(server.name, server.address, server.project_called(project), start.isoformat(), now.isoformat())
    is_other_project = project and earlier.project not in ("", project)
    if (earlier.tool, earlier.address) != (server.name, server.address) or is_other_project:
        of_project = f", project {earlier.project}" if earlier.project else ""
        raise InputError(f"{name}: it holds the traces of {earlier.address}{of_project}. Name another file.")
    earlier = replace(earlier, project=earlier.project or server.project_called(project))
    # A time ago, such as 7d, is a little later each time that it is given.
    later_by = since - datetime.fromisoformat(earlier.since) if since else timedelta(0)
    if not earlier.finished and timedelta(0) <= later_by < LOOK_BACK:
        return earlier
    since = since or max(datetime.fromisoformat(earlier.started) - LOOK_BACK, datetime.fromisoformat(earlier.since))
    return replace(earlier, since=since.isoformat(), started=now.isoformat(), cursor=None, finished=False)


def _pages(server: Server, note: _Note) -> Iterator[PulledPage]:
    """The first page is fetched at once, so that a wrong address or project leaves no file."""
    since = datetime.fromisoformat(note.since)
    pages = server.pages(note.project, since, note.cursor)
    try:
        return chain(list(islice(pages, 1)), pages)
    except RefusedError:
        if note.cursor is None:
            raise
        # A server may forget a cursor. Starting over adds nothing twice.
        return _pages(server, replace(note, cursor=None))


def _append(file: IO[bytes], page: PulledPage, keys: set[bytes], pulled: Pulled) -> None:
    for record in page.records:
        line = _line(record)
        is_score = "annotator_kind" in record or "dataType" in record
        if _key(line) in keys or (is_score and str(record.get("name")).startswith(OWN_PREFIX)):
            continue
        keys.add(_key(line))
        file.write(line)
        if is_score:
            pulled.scores += 1
        else:
            pulled.spans += 1
            pulled.traces.add(str(record.get("traceId") or at_path(record, "context.trace_id")))
    pulled.pages += 1


def pull(
    server: Server,
    path: Path,
    *,
    project: str = "",
    since: datetime | None = None,
    on_page: Callable[[Pulled], None] = lambda _: None,
    most_pages: int | None = None,
    name: str = "",
) -> Pulled:
    """Add to the file what it lacks. Without `since`, that is what has come since its last pull.

    `name` is what messages call the file, if not its path.
    """
    name = name or str(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0)
    try:
        with lock, path.open("a+b") as file:
            file.seek(0)
            earlier, keys = _read_earlier(file, name)
            note = _next_pull(earlier, server, project, since, name)
            resumed = earlier is not None and note.started == earlier.started
            pulled = Pulled(datetime.fromisoformat(note.since).astimezone(UTC), resumed, note.project)
            pages = _pages(server, note)
            file.write(note.line)
            for page in islice(pages, most_pages):
                _append(file, page, keys, pulled)
                pulled.finished = page.cursor is None
                file.write(replace(note, cursor=page.cursor, finished=pulled.finished).line)
                file.flush()
                on_page(pulled)
            return pulled
    except Timeout:
        raise InputError(f"{name}: another pull is writing to it.") from None
    except InputError:
        if path.exists() and not path.stat().st_size:
            path.unlink()
        raise
