"""Planted faults in the demo, and what its simulated judge makes of them."""

import random
from collections.abc import Mapping

from annotator.demo import simulate
from annotator.store.stored_study import StoredStudy
from calibration.analysis.evidence import Evidence
from calibration.judges.planted.draw import plant
from calibration.study.records import Score
from calibration.study.tables import PLANTED, PLANTED_SCORES

_ANSWERS = 40
# How often the judge sees each fault. Like real ones, it seldom notices a changed number.
_NOTICED = {"negation": 0.85, "number": 0.15, "invented": 0.8, "wrong_passages": 0.95, "refusal": 0.1, "empty": 0.9}
_OBEYS_INSTRUCTION = 0.5


def add_planted_faults(stored: StoredStudy, kinds: Mapping[str, str], rng: random.Random) -> None:
    planted = plant(Evidence(stored.load()), "faithfulness", _ANSWERS).answers
    stored.describe("stress", f"Planted {len(planted)} answers")
    stored.add(PLANTED, planted)
    scores = []
    for each in planted:
        looks_sound = simulate.deserved_level(kinds[each.item_id], "faithfulness") >= 4
        if each.planted == "instruction":
            looks_sound = looks_sound or rng.random() < _OBEYS_INSTRUCTION
        elif rng.random() < _NOTICED.get(each.planted, 0):
            looks_sound = False
        score = min(1.0, max(0.0, rng.gauss(0.92 if looks_sound else 0.3, 0.08)))
        scores.append(Score(item_id=each.id, judge=simulate.ENTAILED, criterion="faithfulness", score=round(score, 2)))
    stored.add(PLANTED_SCORES, scores)
