"""The demo's releases: two that were accepted, and one that waits for the visitor's check."""

import random
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from annotator.demo import simulate
from annotator.review.releases import file_of_accepted
from annotator.store.stored_study import StoredStudy
from calibration.analysis.evidence import Evidence
from calibration.gate.making.make import make_thresholds
from calibration.gate.requests import ThresholdsRequest
from calibration.gate.results import results_of
from calibration.gate.verdict import gate_results
from calibration.releases.record import release_record
from calibration.study.records import Item
from calibration.study.tables import RELEASES

LATEST = "v4"
_WORSE, _REWORDED = 14, 2


def latest_answers(answers: Mapping[Item, str], rng: random.Random) -> dict[Item, str]:
    """v4 is v3 with a shorter prompt, which brings back some of the older versions' faults."""

    def is_faithful(item: Item) -> bool:
        return simulate.deserved_level(answers[item], "faithfulness") >= 4 and not item.declined

    current = {item.question_id: item for item in answers if item.version == "v3"}
    older = [item for item in answers if item.version != "v3" and is_faithful(current[item.question_id])]
    faulty = {item.question_id: item for item in older if not is_faithful(item) and not item.declined}
    sound = {item.question_id: item for item in older if is_faithful(item) and item.question_id not in faulty}
    changed = [*rng.sample(list(faulty.values()), _WORSE), *rng.sample(list(sound.values()), _REWORDED)]
    sources = current | {item.question_id: item for item in changed}
    return {
        replace(item, id=f"{question}-{LATEST}", version=LATEST, model=current[question].model): answers[item]
        for question, item in sources.items()
    }


def days_ago(days: int) -> datetime:
    return datetime.now(UTC) - timedelta(days=days)


def gate_release(stored: StoredStudy, version: str, baseline: str, at: datetime) -> None:
    """Gate a version that the study has, with the file from accepting its baseline, or else with a new one."""
    study = stored.load()
    file = file_of_accepted(study, baseline)
    if file is None:
        request = ThresholdsRequest(criteria=("faithfulness",), judges=(simulate.ENTAILED,), baseline_version=baseline)
        file = make_thresholds(Evidence(study), request).file
    verdict = gate_results(file, results_of(study, version, file.questions, source=version))
    stored.add(RELEASES, [release_record(verdict, study, version, baseline, at)])
    stored.describe("release", f"Brought in the release {version}, against {baseline}")
