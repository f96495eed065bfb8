"""What every tracing server has in common: one address, credentials from the environment, and retries."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from time import sleep
from typing import Any, ClassVar

import httpx2
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from calibration.errors import InputError
from calibration.io.files import MEGABYTE
from calibration.judges.hosted.pacing import pause_asked
from calibration.monitoring.verdicts import TraceVerdict
from calibration.wording import excerpt

# The waits between these add up to over a minute, which is how long a rate limit usually lasts.
ATTEMPTS = 8
# A server that has never answered is more likely a wrong address than a busy one.
_ATTEMPTS_TO_CONNECT = 3
_LONGEST_WAIT = 120.0
_TIMEOUT = httpx2.Timeout(60, connect=10)
_MAX_REPLY_BYTES = 256 * MEGABYTE


@dataclass(frozen=True)
class PulledPage:
    """Spans and scores as the server wrote them, and where to go on. Without a `cursor`, it is the last."""

    records: Sequence[dict[str, Any]]
    cursor: str | None


class RefusedError(InputError):
    """The server understood, and said no."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _TransientError(Exception):
    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.retry_after = pause_asked(retry_after)


def checked_address(address: str) -> str:
    try:
        url = httpx2.URL(address.strip())
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.userinfo:
        raise InputError("The server's address holds a name or a password. Keys are read from the environment.")
    if url.scheme not in ("http", "https") or not url.host or url.query or url.fragment:
        raise InputError(f"{excerpt(address, 60)!r} is not a server's address, such as http://localhost:6006.")
    return str(url).rstrip("/")


def key_from(variable: str) -> str:
    """Empty if it isn't set."""
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has.")
    return key


class Server:
    """Only `address` is contacted: a redirect is an error. `on_wait` hears why an attempt failed."""

    name: ClassVar[str]
    title: ClassVar[str]
    # The environment's variables that hold its keys.
    key_variables: ClassVar[tuple[str, ...]]
    has_projects: ClassVar[bool] = False

    def __init__(self, address: str, on_wait: Callable[[str], None] = lambda _: None) -> None:
        self.address, self._on_wait, self._has_answered = checked_address(address), on_wait, False
        self._http = httpx2.Client(base_url=self.address, headers=self.headers(), timeout=_TIMEOUT)

    @classmethod
    def address_variable(cls) -> str:
        """The environment's variable that names the server, for commands by default and for the app alone."""
        return f"JUDGEPROOF_{cls.name.upper()}_URL"

    @classmethod
    def configured_address(cls) -> str | None:
        return os.environ.get(cls.address_variable()) or None

    def close(self) -> None:
        self._http.close()

    def headers(self) -> dict[str, str]:
        raise NotImplementedError

    def project_called(self, name: str) -> str:
        """The project that is meant, also where none is named. Empty for a server whose keys say which."""
        return name

    def pages(self, project: str, since: datetime, cursor: str | None) -> Iterator[PulledPage]:
        """The spans that began since then, and their scores; from `cursor` on."""
        raise NotImplementedError

    def push(self, verdicts: Sequence[TraceVerdict]) -> int:
        """Write the verdicts, each in place of an earlier one of its own. Returns how many the server didn't take."""
        raise NotImplementedError

    def listing(
        self, path: str, query: Mapping[str, Any], cursor: str | None, next_cursor: Callable[[Any], Any]
    ) -> Iterator[PulledPage]:
        """Each page of a list. One that is short or empty need not be the last."""
        seen = set()
        while True:
            reply = self.request("GET", path, params={**query, **({"cursor": cursor} if cursor else {})})
            records = reply.get("data")
            if not isinstance(records, list) or not all(isinstance(each, dict) for each in records):
                raise self._not_this_server()
            cursor = str(next_cursor(reply) or "") or None
            if cursor in seen:
                raise InputError(f"{self.address} gives the same page again and again.")
            seen.add(cursor)
            yield PulledPage(records, cursor)
            if cursor is None:
                return

    def request(self, method: str, path: str, **options: Any) -> dict[str, Any]:
        """The reply's JSON. Transient errors are retried, which is safe since every write names its own id."""
        retrying = Retrying(
            retry=retry_if_exception_type(_TransientError),
            stop=self._gives_up,
            wait=self._wait,
            sleep=sleep,
            reraise=True,
        )
        try:
            return retrying(self._attempt, method, path, options)
        except _TransientError as error:
            raise InputError(
                f"{self.address} {error}.", "Once it answers, try again: nothing is lost, or added twice."
            ) from None

    def _gives_up(self, state: RetryCallState) -> bool:
        return state.attempt_number >= (ATTEMPTS if self._has_answered else _ATTEMPTS_TO_CONNECT)

    def _wait(self, state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        asked = error.retry_after if isinstance(error, _TransientError) else None
        seconds = min(_LONGEST_WAIT, 2.0 ** (state.attempt_number - 1) if asked is None else asked)
        if not self._gives_up(state):
            self._on_wait(f"{self.address} {error}. Trying again in {seconds:.0f} s.")
        return seconds

    def _attempt(self, method: str, path: str, options: Mapping[str, Any]) -> dict[str, Any]:
        content = bytearray()
        try:
            with self._http.stream(method, path, **options) as response:
                self._has_answered = True
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > _MAX_REPLY_BYTES:
                        raise InputError(f"{self.address} sent over {_MAX_REPLY_BYTES // MEGABYTE} MB in one reply.")
        except httpx2.RequestError as error:
            raise _TransientError(f"can't be reached ({excerpt(str(error) or type(error).__name__)})") from None
        self._check_status(response, content.decode(errors="replace"))
        try:
            reply = json.loads(content) if content else {}
        except (ValueError, RecursionError):
            raise self._not_this_server() from None
        if not isinstance(reply, dict):
            raise self._not_this_server()
        return reply

    def _check_status(self, response: httpx2.Response, text: str) -> None:
        status = response.status_code
        if status in (408, 429) or status >= 500:
            cause = "is limiting requests" if status == 429 else f"answers with error {status}"
            raise _TransientError(cause, response.headers.get("retry-after", ""))
        if status in (401, 403):
            raise InputError(f"{self.address} refuses access ({status}). Check {' and '.join(self.key_variables)}.")
        if 300 <= status < 400:
            target = excerpt(response.headers.get("location", "another address"))
            raise InputError(f"{self.address} points on to {target}, which was not contacted. Name the right address.")
        if status >= 400:
            said = "" if text.lstrip().startswith("<") else f": {excerpt(text, 200).rstrip('.')}"
            raise RefusedError(f"{self.address} answers {status}{said}.", status)

    def _not_this_server(self) -> InputError:
        return InputError(f"{self.address} doesn't answer as {self.title} does. Check the address.")


def in_batches(things: Sequence[Any], size: int) -> Iterator[Sequence[Any]]:
    return (things[start : start + size] for start in range(0, len(things), size))
