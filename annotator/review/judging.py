"""Storing a judge's results as they arrive, and remembering where its model was reached."""

import ipaddress
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from annotator.store.access import Access
from annotator.store.notes import read_note, write_note
from annotator.store.stored_study import StoredStudy
from calibration.errors import InputError
from calibration.judges.hosted.connection import Connection
from calibration.judges.jobs import Row
from calibration.judges.plan import RunPlan
from calibration.study.records import Judge, JudgePreference, Score
from calibration.study.tables import JUDGE_PREFERENCES, JUDGES, PLANTED_SCORES, SCORES
from calibration.wording import listed

TRUSTED_ADDRESSES = "JUDGEPROOF_API_BASES"
_OWN_SERVERS = ("openai/", "hosted_vllm/", "ollama/", "ollama_chat/", "lm_studio/", "llamafile/")
_ADDRESSES_NOTE = "model addresses"


def save_results(stored: StoredStudy, rows: Sequence[Judge | Row], *, planted: bool = False) -> None:
    for judge in (row for row in rows if isinstance(row, Judge)):
        known = next((each for each in stored.read(JUDGES) if each.name.casefold() == judge.name.casefold()), None)
        if known is None:
            stored.add(JUDGES, [judge])
        elif known.differences(judge):
            raise InputError(f"Another judge has just taken the name {judge.name}. Run this again.")
        else:
            stored.replace(JUDGES, [replace(judge, name=known.name, options=known.options | judge.options)])
    stored.add(PLANTED_SCORES if planted else SCORES, [row for row in rows if isinstance(row, Score)])
    stored.add(JUDGE_PREFERENCES, [row for row in rows if isinstance(row, JudgePreference)])


@dataclass
class RunSaver:
    """Stores a run's rows over many transactions, as one change in the history."""

    access: Access
    plan: RunPlan
    change: int | None = None

    def __call__(self, rows: Sequence[Judge | Row]) -> None:
        names = listed(dict.fromkeys(name for name, _ in self.plan.columns))
        with self.access.writing() as stored:
            stored.describe("judge", f"Ran {names} on the planted answers" if self.plan.planted else f"Ran {names}")
            stored.journal.resume(self.change)
            save_results(stored, rows, planted=self.plan.planted)
            self.change = stored.journal.number


def known_addresses(stored: StoredStudy) -> dict[str, str]:
    """For each model that last ran on a server of the user's own, that server's address."""
    return read_note(stored, _ADDRESSES_NOTE)


def remember_address(stored: StoredStudy, connection: Connection) -> None:
    """Note where a model runs, so that its judge isn't later sent to a provider by mistake."""
    known = known_addresses(stored)
    addresses = {model: address for model, address in known.items() if model != connection.model}
    if connection.api_base:
        addresses[connection.model] = without_credentials(connection.api_base)
    if addresses != known:
        write_note(stored, _ADDRESSES_NOTE, addresses)


def without_credentials(address: str) -> str:
    place = urlsplit(address)
    return place._replace(netloc=place.netloc.rpartition("@")[2], query="", fragment="").geturl()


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
