"""The runs that leads start from the browser: what was asked for, the thread that does it, and resuming it."""

import ipaddress
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from pydantic import ValidationError

from annotator.review.access import Lead
from annotator.review.places import InDatabase, without_credentials
from annotator.store.access import Access
from annotator.store.notes import read_note, write_note
from calibration.errors import InputError
from calibration.identity import digest
from calibration.judges.entailment.engine import DEFAULT_MODEL
from calibration.judges.hosted.connection import Connection
from calibration.judges.jobs import Row
from calibration.judges.plan import RunPlan, definition_for, plan_run
from calibration.judges.requests import JudgeRequest
from calibration.judges.run import JudgeRun
from calibration.study.model import Study
from calibration.study.records import Judge

TRUSTED_ADDRESSES = "JUDGEPROOF_API_BASES"
_OWN_SERVERS = ("openai/", "hosted_vllm/", "ollama/", "ollama_chat/", "lm_studio/", "llamafile/")
_UNFINISHED_NOTE = "unfinished judge run"


def restrict_api_base(connection: Connection) -> Connection:
    """Check an address that was typed in the browser.

    The keys are the server's, so they go only where whoever started it has said that they may.
    """
    address = connection.api_base
    trusted = [each.strip().rstrip("/") for each in os.environ.get(TRUSTED_ADDRESSES, "").split(",")]
    if not address or address.rstrip("/") in filter(None, trusted):
        return connection
    with suppress(ValueError):
        place = urlsplit(address)
        on_loopback = place.hostname == "localhost" or ipaddress.ip_address(place.hostname or "").is_loopback
        # Other providers have credentials besides a key, which can't be withheld.
        if on_loopback and not set(place.netloc) & set("@\\") and connection.model.startswith(_OWN_SERVERS):
            return replace(connection, with_key=False)
    raise InputError(
        f"From the browser, an address must be listed in {TRUSTED_ADDRESSES} where judgeproof is served, or be one on "
        "that machine, such as http://127.0.0.1:8080/v1, for a model named openai/NAME."
    )


class BackgroundRequest(JudgeRequest):
    """A run that is asked for in the browser. It is kept while it is unfinished."""

    # By its earlier starts, if it is resumed.
    spent: float = 0.0

    def plan(self, study: Study) -> RunPlan:
        definition = definition_for(study, self)
        # A name could be any folder on the server, or any size of download.
        allowed = {DEFAULT_MODEL, *(j.model for j in study.judges if j.definition.get("kind") == "entailment")}
        if definition.kind == "entailment" and self.model and self.model not in allowed:
            raise InputError("Another entailment model has to be run from the command line first.")
        return plan_run(study, definition, restrict_api_base(Connection.of(self)), self)

    def can_pay_for_more(self, plan: RunPlan) -> bool:
        return self.max_cost is None or self.spent + plan.engine.most_cost(plan.jobs[0].size) <= self.max_cost

    def offer_id(self, plan: RunPlan) -> str:
        """Differs whenever the settings do, or the work that they lead to."""
        return digest([self.model_dump(mode="json"), plan.describe()])


@dataclass(frozen=True)
class BackgroundRun:
    """A run that outlasts the tab that started it. Any lead of the study can watch or stop it."""

    run: JudgeRun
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


def unfinished_request(lead: Lead) -> BackgroundRequest | None:
    """The latest run, if it was stopped, or cut off by a restart."""
    with lead.reading() as stored:
        kept = read_note(stored, _UNFINISHED_NOTE)
    # One that another version of judgeproof noted isn't offered. A new run does only what is missing anyway.
    with suppress(ValidationError):
        return BackgroundRequest(**kept) if kept else None
    return None


def forget_unfinished(access: Access) -> None:
    with access.writing() as stored:
        write_note(stored, _UNFINISHED_NOTE, {})


def start_run(lead: Lead, request: BackgroundRequest, plan: RunPlan) -> None:
    """The run is the study's: it goes on when the lead signs out."""
    access, kept = lead.lasting, request.but(api_base=without_credentials(request.api_base or "") or None)

    def save(rows: Sequence[Judge | Row]) -> None:
        saver(rows)
        _note_unfinished(access, kept.but(spent=run.cost))

    run = JudgeRun(plan, save, request.concurrency, request.max_cost, cost=request.spent)
    with _STARTING:
        with lead.writing() as stored:
            if (before := _RUNS.get(stored.uid)) and before.going:
                raise InputError(f"{before.started_by} has a run going. Wait for it, or stop it.")
        saver = InDatabase(access).saver(plan)
        _note_unfinished(access, kept)
        thread = threading.Thread(target=_go, args=(access, run, kept), daemon=True)
        thread.start()
        _RUNS[stored.uid] = BackgroundRun(run, lead.name, thread)


def _note_unfinished(access: Access, request: BackgroundRequest) -> None:
    with access.writing() as stored:
        write_note(stored, _UNFINISHED_NOTE, request.model_dump(mode="json"))


def _go(access: Access, run: JudgeRun, request: BackgroundRequest) -> None:
    try:
        run.go()
        if run.stopped:
            _note_unfinished(access, request.but(spent=run.cost))
        else:
            forget_unfinished(access)
    except InputError as error:
        run.stop(error.problem)
    except Exception:
        run.stop("judgeproof has a fault. The server's log names it.")
        raise
