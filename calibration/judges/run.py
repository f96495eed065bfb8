"""Working through a plan: so many calls at a time, within a budget, storing each result as it arrives."""

import math
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue

from calibration.errors import InputError, Problem
from calibration.judges.cost import Size, Usage, dollars
from calibration.judges.failures import BadReplyError, Delay, FailureLog, NoReplyError, StoppedError
from calibration.judges.fingerprints import ANSWERED_BY
from calibration.judges.jobs import Job, Row, has_failed, lacked_input
from calibration.judges.plan import RunPlan
from calibration.study.failure import Failure
from calibration.study.records import Judge, Score
from calibration.wording import counted

Save = Callable[[Sequence[Judge | Row]], None]

# Until one has succeeded, judgings go one at a time for up to this long, so that a wrong setting costs little.
TRIAL_SECONDS = 20.0
# A silence is worth a word once it is this long.
LONG_SILENCE_SECONDS = 15
# How long a run that a person stops waits for the calls under way, which are paid for.
PATIENCE_SECONDS = 5.0
# Results that cost nothing are stored together, since storing can take longer than judging.
_STORE_FREE_EVERY_SECONDS = 2.0


@dataclass(frozen=True)
class _Arrival:
    """A judging that has ended. `reserved` is the share of the cost limit that it held."""

    job: Job
    usage: Usage
    reserved: float
    rows: tuple[Row, ...] = ()
    error: Exception | None = None


@dataclass
class JudgeRun:
    """Carries out a plan. Another thread may read the counts while it goes, and call `stop`."""

    plan: RunPlan
    save: Save
    concurrency: int = 8
    max_cost: float | None = None
    done: int = 0
    calls: int = 0
    # It starts at what a run that is resumed has spent.
    cost: float = 0.0
    # The first runs' results by status.
    statuses: Counter[str] = field(default_factory=Counter)
    # Why it ended early.
    stopped: Problem | None = None

    def __post_init__(self) -> None:
        self.engine = self.plan.engine
        if self.max_cost is not None and self.plan.jobs and self.engine.remote and self.engine.price is None:
            raise InputError(f"The price of {self.engine.model} is not known, so a cost limit needs it given.")
        if self.max_cost is not None and not self.max_cost >= 0:
            raise InputError("The cost limit must be 0 or more.")
        if self.plan.jobs:
            self.engine.prepare()
        self.total = self.plan.judgings
        self._failures = FailureLog()
        self._stop = threading.Event()
        self._waiting = deque(self.plan.jobs)
        self._arrivals: SimpleQueue[_Arrival] = SimpleQueue()
        self._under_way: list[float] = []
        self._paid: list[tuple[Size, float]] = []
        self._unsaved_judges: list[Judge] = list(self.plan.judges)
        self._unsaved: list[Row] = list(self.plan.free)
        self._answered_by = next(filter(None, (judge.options.get(ANSWERED_BY) for judge in self.plan.judges)), "")
        self._give_up_at = math.inf
        self._started_at = self._stored_at = self._heard_at = time.monotonic()

    def stop(self, why: str | Problem, *, patience: float = math.inf) -> None:
        """Start nothing more. What is under way is still stored, if it arrives within `patience` seconds."""
        self._give_up_at = min(self._give_up_at, time.monotonic() + patience)
        if self.stopped is None:
            self.stopped = why if isinstance(why, Problem) else Problem(why)
        self._stop.set()

    def go(self, progress: Callable[["JudgeRun"], None] = lambda _: None) -> None:
        try:
            self._start()
            while self._under_way and time.monotonic() < self._give_up_at:
                self._collect()
                progress(self)
                self._start()
            self.cost += sum(self._under_way)  # calls that were given up may be billed all the same
            is_whole = not (self._waiting or self._under_way)
            if is_whole:
                self.stopped = None
            if self.calls or is_whole:
                self._store()
        finally:
            self._stop.set()

    def _start(self) -> None:
        on_trial = self.done == self._failures.total and time.monotonic() - self._started_at < TRIAL_SECONDS
        at_once = self.concurrency if self.engine.remote and not on_trial else 1
        while self._waiting and len(self._under_way) < at_once and not self._stop.is_set():
            most = self.engine.most_cost(self._waiting[0].size)
            if self.max_cost is not None and self.cost + sum(self._under_way) + most > self.max_cost:
                if not self._under_way:
                    limit = dollars(self.max_cost)
                    self.stop(f"The next judging could cost {dollars(most)}, and pass the cost limit of {limit}.")
                return
            self._under_way.append(most)
            if self.engine.remote:
                # Daemons, so that a second Ctrl+C needn't wait for them.
                threading.Thread(target=self._work, args=(self._waiting.popleft(), most), daemon=True).start()
            else:
                self._work(self._waiting.popleft(), most)

    def _work(self, job: Job, reserved: float) -> None:
        arrival = _Arrival(job, Usage(), reserved)
        try:
            findings = self.engine.judge(job.scorer, job.items, arrival.usage, self._stop)
            arrival = replace(arrival, rows=job.rows_from(findings, arrival.usage))
        except Exception as error:
            arrival = replace(arrival, error=error)
        self._arrivals.put(arrival)

    def _collect(self) -> None:
        arrived = []
        with suppress(Empty):
            arrived.append(self._arrivals.get(timeout=0.5))
            while True:
                arrived.append(self._arrivals.get_nowait())
        rows = [row for arrival in arrived for row in self._settle(arrival)]
        self._unsaved += rows
        due = self.engine.remote or time.monotonic() - self._stored_at > _STORE_FREE_EVERY_SECONDS
        # Not before the first reply, or a mistyped model would leave a judge behind and keep its name taken.
        if rows and self.calls and due:
            self._store()

    def _store(self) -> None:
        learned = {ANSWERED_BY: self._answered_by} if self._answered_by else {}
        judges = (
            replace(each, options=each.options | learned) for each in map(self.engine.as_run, self._unsaved_judges)
        )
        if rows := [*judges, *self._unsaved]:
            self.save(rows)
            self._unsaved_judges, self._unsaved, self._stored_at = [], [], time.monotonic()

    def _settle(self, arrival: _Arrival) -> tuple[Row, ...]:
        """Count a judging that has ended, and give the rows to store."""
        job, usage, error, rows = arrival.job, arrival.usage, arrival.error, arrival.rows
        self._under_way.remove(arrival.reserved)
        self._count(job, usage)
        self._answered_by = self._answered_by or usage.answered_by
        if usage.answered_by not in ("", self._answered_by):
            error = InputError(
                f"{self.engine.model} is now answered by {usage.answered_by}, and was by {self._answered_by}. That is "
                "another judge, whose scores no threshold has been checked for.",
                "Name the earlier model with `--model`, or give the new judge a name of its own with `--name`.",
            )
        if not isinstance(error, BadReplyError | NoReplyError | None):
            self.stop(_problem_of(error))
            self._waiting.append(job)
            return ()
        if isinstance(error, BadReplyError):
            rows = job.failed_rows(error.problem.text, usage)
        elif isinstance(error, NoReplyError):
            rows = () if job.runs_done else job.failed_rows(Failure.NO_REPLY.reason(error.problem.text), usage)
        if hopeless := self._failures.note(error):
            self.stop(hopeless)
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

    def _count(self, job: Job, usage: Usage) -> None:
        self._heard_at = time.monotonic()
        self.calls += usage.calls
        if usage.cost is not None:
            self.cost += usage.cost
            self._paid.append((job.size, usage.cost))

    @property
    def has_scores(self) -> bool:
        usable = self.statuses["ok"] + self.statuses["not_applicable"]
        return bool(usable) or any(not has_failed(row) and not lacked_input(row) for row in self.plan.kept)

    @property
    def standing(self) -> str:
        """How far it has got, such as `5 of 20 done, 1 failed, $0.12`."""
        parts = [f"{self.done:,} of {self.total:,} done"]
        if self._failures.total:
            parts.append(f"{self._failures.total:,} failed")
        if self.engine.price:
            parts.append(dollars(self.cost))
        return ", ".join(parts)

    @property
    def forecast(self) -> str | None:
        """A sentence on the whole run's cost, from what its judgings have really used so far."""
        paid = list(self._paid)
        cost = self.plan.cost_given(paid)
        if not paid or cost is None:
            return None
        return f"Going by the first {counted(len(paid), 'judging')}, this run will cost about {dollars(cost)}."

    @property
    def delay(self) -> Delay | None:
        if setback := self.engine.setback:
            return setback
        if self.engine.remote and time.monotonic() - self._heard_at > LONG_SILENCE_SECONDS:
            silence = f"Waiting for {self.engine.model}, which has sent nothing for over {LONG_SILENCE_SECONDS} s."
            return Delay("silence", silence)
        return None

    def describe(self) -> list[str]:
        counts = [(self.statuses[status], status.replace("_", " ")) for status in ("ok", "not_applicable", "failed")]
        results = ", ".join(f"{count:,} {words}" for count, words in counts if count)
        lines = [f"Results: {results}."] if results else []
        if self.engine.remote:
            cost = f", {dollars(self.cost)}" if self.engine.price else ""
            lines.append(f"{counted(self.calls, 'reply', 'replies')}{cost}.")
        return [" ".join(lines)]

    def failures(self) -> list[Problem]:
        return self._failures.commonest()


def _problem_of(error: Exception) -> Problem:
    if isinstance(error, InputError):
        return error.problem
    if isinstance(error, StoppedError):
        return Problem("It was stopped.")
    return Problem(f"judgeproof has a fault: {type(error).__name__}: {error}")
