"""The failures of a run by their cause, and when they show that it is no use going on."""

from collections import Counter, deque
from dataclasses import replace

from calibration.errors import Problem
from calibration.judges.errors import BadReplyError, NoReplyError, RefusedTextError
from calibration.study.failure import Failure
from calibration.wording import counted

GIVE_UP_AFTER = 5
# Unusable replies end a run when one cause spoils most of so many latest judgings.
_WINDOW = 20
_MOST_SHOWN = 5


class FailureLog:
    def __init__(self) -> None:
        self.total = 0
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, Problem] = {}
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
        cause = error.problem.text.partition(". ")[0]
        self._count(cause, error.problem)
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
