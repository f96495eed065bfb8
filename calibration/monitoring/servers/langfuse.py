"""A Langfuse server, through its public API. Its keys say which project."""

import base64
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.io.structured import at_path
from calibration.monitoring.servers.client import Page, Server, in_batches, key_from
from calibration.monitoring.verdicts import Verdict

_OBSERVATIONS = {
    "limit": 1000,
    "fields": "core,basic,io,metadata,model,usage,metrics,trace_context",
}
# Without `subject`, a score names no trace.
_SCORES = {"limit": 100, "fields": "details,subject,annotation"}
# A cursor says which of the two lists it is in.
_IN_SCORES = "scores:"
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

    def pages(self, project: str, since: datetime, cursor: str | None) -> Iterator[Page]:
        start = since.astimezone(UTC).isoformat().replace("+00:00", "Z")
        if not (cursor or "").startswith(_IN_SCORES):
            query = _OBSERVATIONS | {"fromStartTime": start}
            for page in self.listing("/api/public/v2/observations", query, cursor, _next_cursor):
                yield Page(page.records, page.cursor or _IN_SCORES)
            cursor = None
        within = (cursor or "").removeprefix(_IN_SCORES) or None
        for page in self.listing("/api/public/v3/scores", _SCORES | {"fromTimestamp": start}, within, _next_cursor):
            yield Page(page.records, _IN_SCORES + page.cursor if page.cursor else None)

    def push(self, verdicts: Sequence[Verdict]) -> int:
        refused = 0
        for some in in_batches(verdicts, _VERDICTS_AT_ONCE):
            reply = self.request("POST", "/api/public/scores", json=[_score(each) for each in some])
            rejected = reply.get("rejected")
            refused += rejected if isinstance(rejected, int) else 0
        return refused


def _score(verdict: Verdict) -> dict[str, Any]:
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
    }
