"""The runs that leads start from the browser: what was asked for, the thread that does it, and resuming it."""

import threading
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from annotator.review.access import Lead, NoAccessError
from annotator.review.judging import RunSaver, remember_address, restrict_api_base, without_credentials
from annotator.store.notes import read_note, write_note
from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.cost import Price
from calibration.judges.definition import parse_definition
from calibration.judges.entailment.engine import DEFAULT_MODEL
from calibration.judges.hosted.connection import Connection
from calibration.judges.plan import RunPlan, Selection, plan_run
from calibration.judges.run import Run
from calibration.study.model import Study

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
    limit: int | None = None
    repeats: int = 1
    retry_failed: bool = False
    concurrency: int = 8
    max_cost: float | None = None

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
            rated=self.answers == "rated",
            planted=self.answers == "planted",
            limit=self.limit,
            repeats=self.repeats,
            retry_failed=self.retry_failed,
        )
        return plan_run(study, definition, self.connection, selection)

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


def forget_unfinished(lead: Lead) -> None:
    with lead.writing() as stored:
        write_note(stored, _UNFINISHED_NOTE, {})


def start_run(lead: Lead, request: RunRequest, plan: RunPlan) -> None:
    run = Run(plan, RunSaver(lead.writing, plan), request.concurrency, request.max_cost)
    with _STARTING:
        with lead.writing() as stored:
            if (before := _RUNS.get(stored.uid)) and before.going:
                raise InputError(f"{before.started_by} has a run going. Wait for it, or stop it.")
            remember_address(stored, request.connection)
            write_note(stored, _UNFINISHED_NOTE, asdict(replace(request, address=without_credentials(request.address))))
        thread = threading.Thread(target=_go, args=(lead, run), daemon=True)
        thread.start()
        _RUNS[stored.uid] = BackgroundRun(run, lead.name, thread)


def _go(lead: Lead, run: Run) -> None:
    try:
        run.go()
        if not run.stopped:
            forget_unfinished(lead)
    except NoAccessError:
        run.stop("The link of the lead who started it was revoked.")
    except InputError as error:
        run.stop(error.problem)
    except Exception:
        run.stop("judgeproof has a fault. The server's log names it.")
        raise
