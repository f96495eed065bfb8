"""Working through a plan: so many calls at a time, within a budget, storing each result as it arrives."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue

from calibration.errors import InputError
from calibration.judges.client import Asker, NoReplyError, StoppedError
from calibration.judges.jobs import NO_REPLY, Job, Row, has_failed, is_free
from calibration.judges.plan import Plan, dollars
from calibration.judges.prompts import BadReplyError
from calibration.study.records import Judge, Score
from calibration.wording import counted

Save = Callable[[Sequence[Judge | Row]], None]

# After so many judgings in a row without a reply, the server is taken to be down.
_GIVE_UP_AFTER = 5
# The first call goes alone for up to this long, so that a bad key or model name costs one request.
_LEAD_SECONDS = 2.0


@dataclass(frozen=True)
class _Arrival:
    job: Job
    asker: Asker
    reserved: float
    rows: tuple[Row, ...] = ()
    error: Exception | None = None


@dataclass
class Run:
    """Another thread may read the counts while it goes, and call `stop`."""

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
    stopped: str | None = None

    def __post_init__(self) -> None:
        if self.max_cost is not None and self.plan.jobs and self.plan.client.price is None:
            raise InputError(f"The price of {self.plan.client.model} is not known, so a cost limit needs it given.")
        if self.max_cost is not None and not self.max_cost >= 0:
            raise InputError("The cost limit must be 0 or more.")
        if self.plan.jobs:
            self.plan.client.key_argument()
        self.total = self.plan.judgings
        self._stop = threading.Event()
        self._waiting = deque(self.plan.jobs)
        self._arrivals: SimpleQueue[_Arrival] = SimpleQueue()
        self._under_way: list[float] = []
        self._unsaved: list[Judge | Row] = [*self.plan.judges, *self.plan.free]
        self._silent = 0

    def stop(self, why: str) -> None:
        """Start nothing more. What is under way is still stored."""
        self.stopped = self.stopped or why
        self._stop.set()

    def go(self, progress: Callable[["Run"], None] = lambda _: None) -> None:
        try:
            self._start(1)
            self._collect(_LEAD_SECONDS)
            self._start(self.concurrency)
            while self._under_way:
                self._collect(0.5)
                progress(self)
                self._start(self.concurrency)
            if not self._waiting:
                self.stopped = None
                self._store()
        finally:
            self._stop.set()

    def _start(self, at_once: int) -> None:
        while self._waiting and len(self._under_way) < at_once and not self._stop.is_set():
            most = self._waiting[0].most_cost(self.plan.client)
            if self.max_cost is not None and self.cost + sum(self._under_way) + most > self.max_cost:
                if not self._under_way:
                    limit = dollars(self.max_cost)
                    self.stop(f"The next judging could cost {dollars(most)}, and pass the cost limit of {limit}.")
                return
            self._under_way.append(most)
            # Daemons, so that a second Ctrl+C needn't wait for them.
            threading.Thread(target=self._work, args=(self._waiting.popleft(), most), daemon=True).start()

    def _work(self, job: Job, reserved: float) -> None:
        arrival = _Arrival(job, asker := Asker(self.plan.client, self._stop), reserved)
        try:
            arrival = replace(arrival, rows=job.rows_from(job.scorer.judge(asker, *job.items), asker))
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
        if rows and self.calls:
            self._store()

    def _store(self) -> None:
        if self._unsaved:
            self.save(self._unsaved)
            self._unsaved = []

    def _settle(self, arrival: _Arrival) -> tuple[Row, ...]:
        job, asker, error, rows = arrival.job, arrival.asker, arrival.error, arrival.rows
        self._under_way.remove(arrival.reserved)
        self.calls += asker.calls
        self.cost += asker.cost or 0
        if isinstance(error, BadReplyError):
            rows = job.failed_rows(str(error), asker)
            self.causes[str(error).partition(". ")[0].removesuffix(".") + "."] += 1
        elif isinstance(error, NoReplyError):
            rows = () if job.runs_done else job.failed_rows(f"{NO_REPLY} {error}", asker)
            self.causes[f"{NO_REPLY} {error}"] += 1
        elif error:
            known = isinstance(error, InputError | StoppedError)
            self.stop(str(error) if known else f"judgeproof has a fault: {type(error).__name__}: {error}")
            self._waiting.append(job)
            return ()
        self._note_silence(error)
        self.done += 1
        if not job.runs_done:
            statuses = [row.status if isinstance(row, Score) else "ok" for row in rows]
            self.statuses.update(statuses or ["failed"] * len(job.rows))
        if (left := self.plan.repeats - job.runs_done - 1) and rows and not has_failed(rows[0]):
            self._waiting.append(replace(job, rows=rows, runs_done=job.runs_done + 1))
        else:
            self.total -= left
        return rows

    def _note_silence(self, error: Exception | None) -> None:
        if not isinstance(error, NoReplyError):
            self._silent = 0
        elif not error.own_fault and (error.passing or not self.calls):
            self._silent += 1
            if self._silent >= _GIVE_UP_AFTER:
                self.stop(f"{_GIVE_UP_AFTER} judgings in a row got no reply.")

    @property
    def has_scores(self) -> bool:
        usable = self.statuses["ok"] + self.statuses["not_applicable"]
        return bool(usable) or any(not has_failed(row) and not is_free(row) for row in self.plan.kept)

    @property
    def standing(self) -> str:
        failed = sum(list(self.causes.values()))
        cost = f", {dollars(self.cost)}" if self.plan.client.price else ""
        return f"{self.done:,} of {self.total:,} done{f', {failed:,} failed' * bool(failed)}{cost}"

    def describe(self) -> list[str]:
        counts = [(self.statuses[status], status.replace("_", " ")) for status in ("ok", "not_applicable", "failed")]
        results = ", ".join(f"{count:,} {words}" for count, words in counts if count)
        cost = f", {dollars(self.cost)}" if self.plan.client.price else ""
        paid = f"{counted(self.calls, 'reply', 'replies')}{cost}."
        return [f"Results: {results}. {paid}" if results else paid]

    def failures(self) -> list[str]:
        return [
            f"Failed {counted(count, 'time')}. {cause}" for cause, count in Counter(dict(self.causes)).most_common(5)
        ]
