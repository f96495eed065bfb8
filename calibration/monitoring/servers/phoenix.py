"""A Phoenix server, through its REST API."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any
from urllib.parse import quote

from calibration.errors import InputError
from calibration.monitoring.servers.client import PulledPage, RefusedError, Server, in_batches, key_from
from calibration.monitoring.verdicts import TraceVerdict
from calibration.wording import excerpt, listed

_PAGE_SIZE = 1000
_PHOENIXS_OWN = ("default", "playground", "assistant_agent")
# Ids go in the address, which proxies keep to 8 KB.
_IDS_AT_ONCE = 150
_VERDICTS_AT_ONCE = 100


def _next_cursor(reply: Any) -> Any:
    return reply.get("next_cursor")


class Phoenix(Server):
    name, title = "phoenix", "Phoenix"
    key_variables = ("PHOENIX_API_KEY",)
    has_projects = True

    def headers(self) -> dict[str, str]:
        key = key_from(self.key_variables[0])
        return {"Authorization": f"Bearer {key}"} if key else {}

    @cached_property
    def _project_ids(self) -> dict[str, str]:
        pages = self.listing("/v1/projects", {}, None, _next_cursor)
        return {str(each.get("name")): str(each.get("id")) for page in pages for each in page.records}

    def project_called(self, name: str) -> str:
        """Without a name, it is the only project besides Phoenix's own, or else `default`."""
        own = [each for each in self._project_ids if each not in _PHOENIXS_OWN] or ["default"]
        meant = name or (own[0] if len(own) == 1 else "")
        if meant not in self._project_ids:
            lacking = f"has no project {excerpt(meant)!r}" if meant else "has several projects, so name one"
            raise InputError(f"{self.address} {lacking}. It has: {listed(map(excerpt, self._project_ids))}.")
        return meant

    def pages(self, project: str, since: datetime, cursor: str | None) -> Iterator[PulledPage]:
        # By its id, since a name may hold a slash.
        base = f"/v1/projects/{quote(self._project_ids[self.project_called(project)], safe='')}"
        query = {"limit": _PAGE_SIZE, "start_time": since.isoformat()}
        for page in self.listing(f"{base}/spans", query, cursor, _next_cursor):
            spans = [each for each in page.records if isinstance(each.get("context"), dict)]
            span_ids = [each["context"].get("span_id") for each in spans]
            trace_ids = [each["context"].get("trace_id") for each in spans if not each.get("parent_id")]
            said = [*self._annotations(base, "span", span_ids), *self._annotations(base, "trace", trace_ids)]
            yield PulledPage([*page.records, *said], page.cursor)

    def _annotations(self, base: str, subject: str, ids: Sequence[str]) -> Iterator[dict[str, Any]]:
        for some in in_batches(ids, _IDS_AT_ONCE):
            query = {f"{subject}_ids": some, "limit": _PAGE_SIZE}
            try:
                for page in self.listing(f"{base}/{subject}_annotations", query, None, _next_cursor):
                    yield from page.records
            except RefusedError as error:
                # The spans were deleted meanwhile, or the server is too old to annotate traces.
                if error.status != 404:
                    raise

    def push(self, verdicts: Sequence[TraceVerdict]) -> int:
        return sum(self._write(some) for some in in_batches(verdicts, _VERDICTS_AT_ONCE))

    def _write(self, verdicts: Sequence[TraceVerdict]) -> int:
        annotations = [
            {
                "span_id": each.span_id,
                "name": each.name,
                "annotator_kind": "HUMAN",
                # Phoenix overwrites the annotation that has the same span, name and identifier.
                "identifier": each.study,
                "result": {"label": each.label, "score": each.value, "explanation": each.explanation},
            }
            for each in verdicts
        ]
        try:
            self.request("POST", "/v1/span_annotations", params={"sync": "true"}, json={"data": annotations})
        except RefusedError as error:
            if error.status != 404 or "span" not in str(error).casefold():
                raise
            # One span that is gone has the whole batch refused.
            half = len(verdicts) // 2
            return self._write(verdicts[:half]) + self._write(verdicts[half:]) if half else 1
        return 0
