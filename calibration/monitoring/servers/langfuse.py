"""A Langfuse server, through its public API. Its keys say which project."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.io.structured import at_path
from calibration.monitoring.servers.client import PulledPage, RefusedError, Server, in_batches, key_from
from calibration.monitoring.verdicts import TraceVerdict

_OBSERVATIONS_PATH, _SCORES_PATH = "/api/public/v2/observations", "/api/public/scores"
_OBSERVATIONS = {
    "limit": 1000,
    "fields": "core,basic,io,metadata,model,usage,metrics,trace_context",
}
# Without `subject`, a score names no trace.
_SCORES = {"limit": 100, "fields": "details,subject,annotation"}
# A cursor says which of the two lists it is in.
_IN_SCORES = "scores:"
# It may also say where a range of time starts, and how many seconds it has.
_IN_A_RANGE = re.compile(r"([-\d:.T]+Z)~(\d+)~(.*)")
_SHORTEST_RANGE = 60
_VERDICTS_AT_ONCE = 100


def _next_cursor(reply: Any) -> Any:
    return at_path(reply, "meta.cursor")


class Langfuse(Server):
    name, title = "langfuse", "Langfuse"
    key_variables = ("LANGFUSE_PUBLIC_KEY", "LANGFUSE_SECRET_KEY")

    def headers(self) -> dict[str, str]:
        keys = [key_from(variable) for variable in self.key_variables]
        if not all(keys):
            raise InputError(f"Langfuse needs {' and '.join(self.key_variables)} in the environment.")
        return {"Authorization": "Basic " + base64.b64encode(":".join(keys).encode()).decode()}

    def pages(self, project: str, since: datetime, cursor: str | None) -> Iterator[PulledPage]:
        if not (cursor or "").startswith(_IN_SCORES):
            for page in self._in_ranges(_OBSERVATIONS_PATH, _OBSERVATIONS, "StartTime", since, cursor):
                yield PulledPage(page.records, page.cursor or _IN_SCORES)
            cursor = None
        within = (cursor or "").removeprefix(_IN_SCORES) or None
        for page in self._in_ranges("/api/public/v3/scores", _SCORES, "Timestamp", since, within):
            yield PulledPage(page.records, _IN_SCORES + page.cursor if page.cursor else None)

    def _in_ranges(
        self, path: str, query: Mapping[str, Any], clock: str, start: datetime, cursor: str | None
    ) -> Iterator[PulledPage]:
        """A list's pages. A 422 says that the range of time is too much for the server, so it is halved."""
        now, width = datetime.now(UTC), None
        if found := _IN_A_RANGE.fullmatch(cursor or ""):
            start, width, cursor = datetime.fromisoformat(found[1]), timedelta(seconds=int(found[2])), found[3] or None
        while True:
            end = start + width if width and start + width < now else None
            bounds = {f"from{clock}": _spelt(start)} | ({f"to{clock}": _spelt(end)} if end else {})
            try:
                for page in self.listing(path, {**query, **bounds}, cursor, _next_cursor):
                    at = start if page.cursor else end
                    ranged = f"{_spelt(at)}~{width.total_seconds():.0f}~{page.cursor or ''}" if at and width else None
                    yield PulledPage(page.records, ranged or page.cursor)
            except RefusedError as error:
                if error.status != 422 or (half := ((end or now) - start).total_seconds() // 2) < _SHORTEST_RANGE:
                    raise
                width, end = timedelta(seconds=half), start
            if end is None:
                return
            start, cursor = end, None

    def push(self, verdicts: Sequence[TraceVerdict]) -> int:
        # Langfuse takes a score without looking for its trace.
        present = {trace for trace in {each.trace_id for each in verdicts} if self._has_trace(trace)}
        sent = [each for each in verdicts if each.trace_id in present]
        return len(verdicts) - len(sent) + sum(self._write(some) for some in in_batches(sent, _VERDICTS_AT_ONCE))

    def _has_trace(self, trace_id: str) -> bool:
        query = {"traceId": trace_id, "limit": 1, "fields": "core"}
        return bool(self.request("GET", _OBSERVATIONS_PATH, params=query).get("data"))

    def _write(self, verdicts: Sequence[TraceVerdict]) -> int:
        scores = list(map(_score, verdicts))
        try:
            rejected = self.request("POST", _SCORES_PATH, json=scores).get("rejected")
        except RefusedError as error:
            if error.status != 400:
                raise
            # An older server takes one score at a time, and no timestamp.
            for score in scores:
                self.request("POST", _SCORES_PATH, json={name: score[name] for name in score if name != "timestamp"})
            return 0
        return rejected if isinstance(rejected, int) else 0


def _spelt(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _score(verdict: TraceVerdict) -> dict[str, Any]:
    return {
        # Langfuse overwrites the score that has the same id and timestamp.
        "id": digest([verdict.study, verdict.trace_id, verdict.name])[7:39],
        "timestamp": verdict.trace_time,
        "traceId": verdict.trace_id,
        "name": verdict.name,
        "dataType": "NUMERIC",
        "value": verdict.value,
        "comment": verdict.explanation,
        "metadata": {"verdict": verdict.label},
    } | ({"environment": verdict.environment} if verdict.environment else {})
