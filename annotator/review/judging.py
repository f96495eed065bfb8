"""Storing a judge's results as they arrive, and the runs that leads start from the browser."""

import ipaddress
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlsplit

from annotator.review.access import Lead, NoAccessError
from annotator.store.studies import StoredStudy
from calibration.errors import InputError
from calibration.judges.hosted.client import Connection
from calibration.judges.jobs import Row
from calibration.judges.plan import Plan
from calibration.judges.run import Run
from calibration.study.records import Judge, JudgePreference, Score
from calibration.study.tables import JUDGE_PREFERENCES, JUDGES, SCORES

TRUSTED_ADDRESSES = "JUDGEPROOF_API_BASES"
_OWN_SERVERS = ("openai/", "hosted_vllm/", "ollama/", "ollama_chat/", "lm_studio/", "llamafile/")


def save_results(stored: StoredStudy, rows: Sequence[Judge | Row]) -> None:
    for judge in (row for row in rows if isinstance(row, Judge)):
        known = next((each for each in stored.read(JUDGES) if each.name.casefold() == judge.name.casefold()), None)
        if known is None:
            stored.add(JUDGES, [judge])
        elif known.differences(judge):
            raise InputError(f"Another judge has just taken the name {judge.name}. Run this again.")
        else:
            stored.replace(JUDGES, [replace(judge, name=known.name, options=known.options | judge.options)])
    for table, kind in ((SCORES, Score), (JUDGE_PREFERENCES, JudgePreference)):
        if own := [row for row in rows if isinstance(row, kind)]:
            stored.add(table, own)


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


def start_run(lead: Lead, plan: Plan, concurrency: int, max_cost: float | None) -> None:
    run = Run(plan, partial(_save_as, lead), concurrency, max_cost)
    with _STARTING, lead.reading() as stored:
        if (before := _RUNS.get(stored.uid)) and before.going:
            raise InputError(f"{before.started_by} has a run going. Wait for it, or stop it.")
        thread = threading.Thread(target=_go, args=(run,), daemon=True)
        thread.start()
        _RUNS[stored.uid] = BackgroundRun(run, lead.name, thread)


def _save_as(lead: Lead, rows: Sequence[Judge | Row]) -> None:
    with lead.writing() as stored:
        save_results(stored, rows)


def _go(run: Run) -> None:
    try:
        run.go()
    except NoAccessError:
        run.stop("The link of the lead who started it was revoked.")
    except InputError as error:
        run.stop(error.problem)
    except Exception:
        run.stop("judgeproof has a fault. The server's log names it.")
        raise
