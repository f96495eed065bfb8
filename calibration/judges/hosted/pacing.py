"""When to try a call again. The threads of a run share one `Pacer`, and so wait out a rate limit together."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential_jitter

from calibration.errors import InputError
from calibration.judges.failures import RateLimitError, StoppedError, TransientError

# Rate limits are counted by the minute, so a provider that refuses everything for this long has another reason.
RATE_LIMIT_PATIENCE_SECONDS = 150
_LONGEST_BACKOFF_SECONDS = 15

T = TypeVar("T")


def pause_asked(retry_after: str) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def _now() -> float:
    return time.monotonic()


def _wait(stop: threading.Event, seconds: float) -> None:
    if stop.wait(seconds):
        raise StoppedError


class Pacer:
    def __init__(self, model: str, retries: int) -> None:
        self.model, self.retries = model, retries
        self._not_before = 0.0
        self._limited_since: float | None = None

    def pause(self, seconds: float) -> None:
        """Hold back every call, as the provider asks."""
        self._not_before = max(self._not_before, _now() + seconds)

    def call(self, attempt: Callable[[], T], stop: threading.Event) -> T:
        """Try until there is a reply. A rate limit uses up none of the retries, unless there are to be none."""
        faults = 0

        def out_of_retries(state: RetryCallState) -> bool:
            nonlocal faults
            limited = state.outcome is not None and isinstance(state.outcome.exception(), RateLimitError)
            if not limited or not self.retries:
                faults += 1
            return faults > self.retries

        retrying = Retrying(
            retry=retry_if_exception_type(TransientError),
            stop=out_of_retries,
            wait=wait_exponential_jitter(multiplier=0.5, max=_LONGEST_BACKOFF_SECONDS, jitter=0.5),
            sleep=lambda seconds: _wait(stop, seconds),
            reraise=True,
        )
        reply: T = retrying(self._in_turn, attempt, stop)
        return reply

    def _in_turn(self, attempt: Callable[[], T], stop: threading.Event) -> T:
        while (pause := self._not_before - _now()) > 0:
            _wait(stop, pause)
        try:
            reply = attempt()
        except RateLimitError as error:
            since = self._limited_since = self._limited_since or _now()
            if _now() - since > RATE_LIMIT_PATIENCE_SECONDS:
                raise InputError(f"{self.model} has refused every call for {_now() - since:.0f} s: {error}") from None
            raise
        self._limited_since = None
        return reply
