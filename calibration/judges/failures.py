"""The ways in which one judging ends without a score, and when a run's failures show that it is no use going on."""

from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from calibration.errors import Problem, ProblemError
from calibration.study.failure import Failure
from calibration.wording import counted

GIVE_UP_AFTER = 5
# Unusable replies end a run when one cause spoils most of so many latest judgings.
_WINDOW = 20
_MOST_SHOWN = 5


class BadReplyError(ProblemError):
    """The judge replied, and the reply can't be used. `cause` is the same for all of one kind; `detail` is its own."""

    def __init__(self, cause: str, hint: str = "", *, detail: str = "") -> None:
        super().__init__(f"{cause} {detail}".rstrip(), hint)
        self.cause, self.detail = cause, detail


class NoReplyError(ProblemError):
    """A call got no reply, so it wasn't paid for."""


class RefusedTextError(NoReplyError):
    """The provider won't take this text, which says nothing about the others."""


class TransientError(NoReplyError):
    """The cause may pass by itself, so the call is worth another try."""


class RateLimitError(TransientError):
    """The provider wants fewer calls."""


class StoppedError(Exception):
    """The run was stopped while a call waited for its turn."""


class Delay(NamedTuple):
    """Why nothing is arriving. The `cause` stays the same while the provider's words vary."""

    cause: Hashable
    sentence: str


class FailureLog:
    def __init__(self) -> None:
        self.total = 0
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, Problem] = {}
        self._first_details: dict[str, str] = {}
        # The causes whose failures were not all alike.
        self._varied: set[str] = set()
        self._latest: deque[str | None] = deque(maxlen=_WINDOW)
        self._silent = 0

    def note(self, error: BadReplyError | NoReplyError | None) -> Problem | None:
        """Record how a judging ended. Gives the reason to stop, if there now is one."""
        if isinstance(error, NoReplyError):
            reason = Failure.NO_REPLY.reason(error.problem.text)
            self._count(reason, replace(error.problem, text=reason))
            if not isinstance(error, RefusedTextError):
                self._silent += 1
            return (
                Problem(f"{GIVE_UP_AFTER} judgings in a row got no reply.") if self._silent >= GIVE_UP_AFTER else None
            )
        self._silent = 0
        if error is None:
            self._latest.append(None)
            return None
        cause, example = error.cause, error.problem
        if self._first_details.setdefault(cause, error.detail) != error.detail:
            self._varied.add(cause)
        if cause in self._varied:
            example = replace(example, text=f"{cause} They differ. For example: {error.detail}")
        self._count(cause, example)
        self._latest.append(cause)
        spoiled = self._latest.count(cause)
        if spoiled >= GIVE_UP_AFTER and 2 * spoiled > len(self._latest):
            return Problem(f"{spoiled} of the last {len(self._latest)} judgings failed in the same way.")
        return None

    def _count(self, cause: str, example: Problem) -> None:
        self._examples[cause] = example
        self._counts[cause] += 1
        self.total += 1

    def commonest(self) -> list[Problem]:
        """The latest example of each of the commonest causes, with how often it came."""
        # A copy, since the run's thread may add a cause meanwhile.
        counts = Counter(dict(self._counts))
        return [
            replace(self._examples[cause], text=f"Failed {counted(count, 'time')}. {self._examples[cause].text}")
            for cause, count in counts.most_common(_MOST_SHOWN)
        ]
