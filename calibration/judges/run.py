"""Working through a plan: so many calls at a time, within a budget, storing each result as it arrives."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue

from calibration.errors import InputError, Problem
from calibration.judges.cost import Usage, dollars
from calibration.judges.errors import BadReplyError, NoReplyError, StoppedError
from calibration.judges.jobs import Job, Row, has_failed, lacked_input
from calibration.judges.plan import Plan
from calibration.study.failure import Failure
from calibration.study.records import Judge, Score
from calibration.wording import counted

Save = Callable[[Sequence[Judge | Row]], None]

# After so many judgings in a row without a reply, the server is taken to be down.
_GIVE_UP_AFTER = 5
# The first call goes alone for up to this long, so that a bad key or model name costs one request.
_HEAD_START_SECONDS = 2.0
# Results that cost nothing are stored together, since storing can take longer than judging.
_STORE_FREE_EVERY_SECONDS = 1.0


@dataclass(frozen=True)
class _Arrival:
    """A judging that has ended. `reserved` is the share of the cost limit that it held."""

    job: Job
    usage: Usage
    reserved: float
    rows: tuple[Row, ...] = ()
    error: Exception | None = None


@dataclass
class Run:
    """Carries out a plan. Another thread may read the counts while it goes, and call `stop`."""

    plan: Plan
    save: Save
    concurrency: int = 8
    max_cost: float | None = None
    done: int = 0
    calls: int = 0
    cost: float = 0.0
    # The first runs' results by status, and the causes of every failure.
    statuses: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)
    # Why it ended early.
    stopped: Problem | None = None

    def __post_init__(self) -> None:
        if self.max_cost is not None and self.plan.jobs and self.plan.engine.remote and self.plan.engine.price is None:
            raise InputError(f"The price of {self.plan.engine.model} is not known, so a cost limit needs it given.")
        if self.max_cost is not None and not self.max_cost >= 0:
            raise InputError("The cost limit must be 0 or more.")
        if self.plan.jobs:
            self.plan.engine.prepare()
        self.total = self.plan.judgings
        self._stop = threading.Event()
        self._waiting = deque(self.plan.jobs)
        self._arrivals: SimpleQueue[_Arrival] = SimpleQueue()
        self._under_way: list[float] = []
        self._unsaved: list[Judge | Row] = [*self.plan.judges, *self.plan.free]
        self._silent = 0
        self._stored_at = time.monotonic()

    def stop(self, why: str | Problem) -> None:
        """Start nothing more. What is under way is still stored."""
        if self.stopped is None:
            self.stopped = why if isinstance(why, Problem) else Problem(why)
        self._stop.set()

    def go(self, progress: Callable[["Run"], None] = lambda _: None) -> None:
        try:
            self._start(1)
            self._collect(_HEAD_START_SECONDS)
            self._start(self.concurrency)
            while self._under_way:
                self._collect(0.5)
                progress(self)
                self._start(self.concurrency)
            if not self._waiting:
                self.stopped = None
            if self.calls or not self._waiting:
                self._store()
        finally:
            self._stop.set()

    def _start(self, at_once: int) -> None:
        while self._waiting and len(self._under_way) < at_once and not self._stop.is_set():
            most = self.plan.engine.most_cost(self._waiting[0].size)
            if self.max_cost is not None and self.cost + sum(self._under_way) + most > self.max_cost:
                if not self._under_way:
                    limit = dollars(self.max_cost)
                    self.stop(f"The next judging could cost {dollars(most)}, and pass the cost limit of {limit}.")
                return
            self._under_way.append(most)
            if not self.plan.engine.remote:
                self._work(self._waiting.popleft(), most)
                return
            # Daemons, so that a second Ctrl+C needn't wait for them.
            threading.Thread(target=self._work, args=(self._waiting.popleft(), most), daemon=True).start()

    def _work(self, job: Job, reserved: float) -> None:
        arrival = _Arrival(job, Usage(), reserved)
        try:
            findings = self.plan.engine.judge(job.scorer, job.items, arrival.usage, self._stop)
            arrival = replace(arrival, rows=job.rows_from(findings, arrival.usage))
        except Exception as error:
            arrival = replace(arrival, error=error)
        self._arrivals.put(arrival)

    def _collect(self, seconds: float) -> None:
        arrived = []
        with suppress(Empty):
            arrived.append(self._arrivals.get(timeout=seconds if self._under_way else 0))
            while True:
                arrived.append(self._arrivals.get_nowait())
        rows = [row for arrival in arrived for row in self._settle(arrival)]
        self._unsaved += rows
        # Not before the first reply, or a mistyped model would leave a judge behind and keep its name taken.
        due = self.plan.engine.remote or time.monotonic() - self._stored_at > _STORE_FREE_EVERY_SECONDS
        if rows and self.calls and due:
            self._store()

    def _store(self) -> None:
        if self._unsaved:
            self.save(self._unsaved)
            self._unsaved, self._stored_at = [], time.monotonic()

    def _settle(self, arrival: _Arrival) -> tuple[Row, ...]:
        """Count a judging that has ended, and give the rows to store."""
        job, usage, error, rows = arrival.job, arrival.usage, arrival.error, arrival.rows
        self._under_way.remove(arrival.reserved)
        self.calls += usage.calls
        self.cost += usage.cost or 0
        if isinstance(error, BadReplyError):
            rows = job.failed_rows(str(error), usage)
            self.causes[str(error).partition(". ")[0].removesuffix(".") + "."] += 1
        elif isinstance(error, NoReplyError):
            reason = Failure.NO_REPLY.reason(error)
            rows = () if job.runs_done else job.failed_rows(reason, usage)
            self.causes[reason] += 1
        elif error:
            self.stop(_problem_of(error))
            self._waiting.append(job)
            return ()
        self._note_silence(error)
        self.done += 1
        if not job.runs_done:
            statuses = [row.status if isinstance(row, Score) else "ok" for row in rows]
            self.statuses.update(statuses or ["failed"] * len(job.rows))
        left = self.plan.repeats - job.runs_done - 1
        if left and rows and not has_failed(rows[0]):
            self._waiting.append(replace(job, rows=rows, runs_done=job.runs_done + 1))
        else:
            self.total -= left
        return rows

    def _note_silence(self, error: Exception | None) -> None:
        if not isinstance(error, NoReplyError):
            self._silent = 0
        elif not error.text_at_fault and (error.transient or not self.calls):
            self._silent += 1
            if self._silent >= _GIVE_UP_AFTER:
                self.stop(f"{_GIVE_UP_AFTER} judgings in a row got no reply.")

    @property
    def has_scores(self) -> bool:
        usable = self.statuses["ok"] + self.statuses["not_applicable"]
        return bool(usable) or any(not has_failed(row) and not lacked_input(row) for row in self.plan.kept)

    @property
    def standing(self) -> str:
        """How far it has got, such as `5 of 20 done, 1 failed, $0.12`."""
        parts = [f"{self.done:,} of {self.total:,} done"]
        # A copy, since the run's thread may add a cause meanwhile.
        if failed := sum(list(self.causes.values())):
            parts.append(f"{failed:,} failed")
        if self.plan.engine.price:
            parts.append(dollars(self.cost))
        return ", ".join(parts)

    def describe(self) -> list[str]:
        counts = [(self.statuses[status], status.replace("_", " ")) for status in ("ok", "not_applicable", "failed")]
        results = ", ".join(f"{count:,} {words}" for count, words in counts if count)
        cost = f", {dollars(self.cost)}" if self.plan.engine.price else ""
        paid = f"{counted(self.calls, 'reply', 'replies')}{cost}."
        return [f"Results: {results}. {paid}" if results else paid]

    def failures(self) -> list[str]:
        return [
            f"Failed {counted(count, 'time')}. {cause}" for cause, count in Counter(dict(self.causes)).most_common(5)
        ]


def _problem_of(error: Exception) -> Problem:
    if isinstance(error, InputError):
        return error.problem
    if isinstance(error, StoppedError):
        return Problem("It was stopped.")
    return Problem(f"judgeproof has a fault: {type(error).__name__}: {error}")
