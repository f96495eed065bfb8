"""The runs that leads start from the browser: what was asked for, the thread that does it, and resuming it."""

import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from annotator.review.access import Lead
from annotator.review.judging import RunSaver, remember_address, restrict_api_base, without_credentials
from annotator.store.access import Access
from annotator.store.notes import read_note, write_note
from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.cost import Price
from calibration.judges.definition import parse_definition
from calibration.judges.entailment.engine import DEFAULT_MODEL
from calibration.judges.hosted.connection import Connection
from calibration.judges.jobs import Row
from calibration.judges.plan import RunPlan, plan_run
from calibration.judges.run import Run
from calibration.judges.selection import Selection
from calibration.study.model import Study
from calibration.study.records import Judge

_UNFINISHED_NOTE = "unfinished judge run"


@dataclass(frozen=True, kw_only=True)
class RunRequest:
    """All that a lead chose for a run, as plain values that can be kept."""

    definition: dict[str, Any] = field(default_factory=dict)
    model: str
    address: str = ""
    price: tuple[float, float] | None = None
    answers: Literal["all", "rated", "planted"] = "all"
    versions: tuple[str, ...] = ()
    item_ids: tuple[str, ...] | None = None
    limit: int | None = None
    repeats: int = 1
    retry_failed: bool = False
    concurrency: int = 8
    max_cost: float | None = None
    # By its earlier starts, if it is resumed.
    spent: float = 0.0

    @property
    def connection(self) -> Connection:
        price = Price(*self.price) if self.price else None
        return restrict_api_base(Connection(model=self.model, api_base=self.address or None, price=price))

    def plan(self, study: Study) -> RunPlan:
        definition = parse_definition(self.definition, "The judge")
        # A name could be any folder on the server, or any size of download.
        allowed = {"", DEFAULT_MODEL, *(j.model for j in study.judges if j.definition.get("kind") == "entailment")}
        if definition.kind == "entailment" and self.model not in allowed:
            raise InputError("Another entailment model has to be run from the command line first.")
        selection = Selection(
            versions=self.versions,
            item_ids=None if self.item_ids is None else set(self.item_ids),
            rated=self.answers == "rated",
            planted=self.answers == "planted",
            limit=self.limit,
            repeats=self.repeats,
            retry_failed=self.retry_failed,
        )
        return plan_run(study, definition, self.connection, selection)

    def can_pay_for_more(self, plan: RunPlan) -> bool:
        return self.max_cost is None or self.spent + plan.engine.most_cost(plan.jobs[0].size) <= self.max_cost

    def offer_id(self, plan: RunPlan) -> str:
        """Differs whenever the settings do, or the work that they lead to."""
        return digest([asdict(self), plan.describe()])


@dataclass(frozen=True)
class BackgroundRun:
    """A run that outlasts the tab that started it. Any lead of the study can watch or stop it."""

    run: Run
    started_by: str
    thread: threading.Thread

    @property
    def going(self) -> bool:
        return self.thread.is_alive()


_RUNS: dict[str, BackgroundRun] = {}
_STARTING = threading.Lock()


def latest_run(lead: Lead) -> BackgroundRun | None:
    with lead.reading() as stored:
        return _RUNS.get(stored.uid)


def unfinished_request(lead: Lead) -> RunRequest | None:
    """The latest run, if it was stopped, or cut off by a restart."""
    with lead.reading() as stored:
        kept = read_note(stored, _UNFINISHED_NOTE)
    return RunRequest(**kept) if kept else None


def forget_unfinished(access: Access) -> None:
    with access.writing() as stored:
        write_note(stored, _UNFINISHED_NOTE, {})


def start_run(lead: Lead, request: RunRequest, plan: RunPlan) -> None:
    """The run is the study's: it goes on when the lead signs out."""
    access, saver = lead.lasting, RunSaver(lead.lasting, plan)
    kept = replace(request, address=without_credentials(request.address))

    def save(rows: Sequence[Judge | Row]) -> None:
        saver(rows)
        _note_unfinished(access, replace(kept, spent=run.cost))

    run = Run(plan, save, request.concurrency, request.max_cost, cost=request.spent)
    with _STARTING:
        with lead.writing() as stored:
            if (before := _RUNS.get(stored.uid)) and before.going:
                raise InputError(f"{before.started_by} has a run going. Wait for it, or stop it.")
            remember_address(stored, request.connection)
        _note_unfinished(access, kept)
        thread = threading.Thread(target=_go, args=(access, run, kept), daemon=True)
        thread.start()
        _RUNS[stored.uid] = BackgroundRun(run, lead.name, thread)


def _note_unfinished(access: Access, request: RunRequest) -> None:
    with access.writing() as stored:
        write_note(stored, _UNFINISHED_NOTE, asdict(request))


def _go(access: Access, run: Run, request: RunRequest) -> None:
    try:
        run.go()
        if run.stopped:
            _note_unfinished(access, replace(request, spent=run.cost))
        else:
            forget_unfinished(access)
    except InputError as error:
        run.stop(error.problem)
    except Exception:
        run.stop("judgeproof has a fault. The server's log names it.")
        raise
