"""The entailment judge on MTRAG: against people and Ragas, on planted faults, and against an untuned recipe's time.

    python -m benchmarks.entailment [tune | test | time] [MODEL]

It needs the `local` extra. The 20 conversations are split in two by a digest of their ids. The judge was tuned on
`tune` alone, and `test` gives the figures. JUDGEPROOF_PAIR_CACHE names a file that keeps the model's results.
"""

import hashlib
import json
import os
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from calibration import read_study
from calibration.analysis.baselines import OVERLAP
from calibration.analysis.evidence import Evidence, Scores
from calibration.content.phrases import figure
from calibration.gate_kernel.texts import words
from calibration.judges.entailment.check import check_claims, score_of
from calibration.judges.entailment.engine import DEFAULT_MODEL
from calibration.judges.entailment.model import Entailment, load_classifier
from calibration.judges.planted.draw import plant
from calibration.judges.sentences import sentences
from calibration.stats.auc import auc_with_influence
from calibration.stats.difference import difference
from calibration.study.planted import as_item
from calibration.study.production import only_answers
from calibration.study.records import Score
from calibration.topics.planted.sections import kind_sentence
from calibration.topics.planted.stress import stress_of
from tests.support.shared import shared

CRITERION, JUDGE, GOOD_FAILED = "faithfulness", "entailment", 0.15
PLANTED_IN, TIMED = 160, 30


def half(name):
    study = read_study(shared("data/mtrag"))
    ordered = sorted({i.conversation_id for i in study.items}, key=lambda c: hashlib.sha256(c.encode()).hexdigest())
    own = ordered[:10] if name == "tune" else ordered[10:]
    return only_answers(study, {item.id for item in study.items if item.conversation_id in own and item.contexts})


def remembering(model):
    """The model, asked only once about each pair."""
    path = Path(os.environ.get("JUDGEPROOF_PAIR_CACHE", os.devnull))
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    known = {(evidence, claim): Entailment(*chances) for evidence, claim, *chances in map(json.loads, lines)}
    classify = load_classifier(model)

    def remembered(pairs):
        new = [pair for pair in pairs if pair not in known]
        known.update(zip(new, classify(new), strict=True))
        with path.open("a", encoding="utf-8") as file:
            file.writelines(json.dumps([*p, known[p].entailed, known[p].contradicted]) + "\n" for p in new)
        return [known[pair] for pair in pairs]

    return remembered


def score(item, classify):
    claims = check_claims(item, classify)
    return score_of(claims) if claims else np.nan


def compare_aucs(evidence, ours, title):
    verdicts = evidence.labels[CRITERION].verdicts
    both = ~np.isnan(ours + verdicts)
    columns = {JUDGE: ours} | {name: evidence.scores_of(CRITERION, name).values for name in ("ragas", OVERLAP)}
    print(f"{title}: {both.sum()} answers, {np.sum(verdicts[both] == 0)} rejected")
    areas = {n: auc_with_influence(v[both], verdicts[both] == 1, evidence.groups[both]) for n, v in columns.items()}
    for name, area in areas.items():
        print(f"  AUC of {name}: {figure(area.estimate)}")
    print(f"  {JUDGE} less ragas, paired: {figure(difference(areas[JUDGE], areas['ragas']), signed=True)}")


def measure(name, model):
    study, classify = half(name), remembering(model)
    evidence = Evidence(study)
    ours = np.array([score(item, classify) for item in evidence.items])
    compare_aucs(evidence, ours, "Answers with claims")
    compare_aucs(evidence, np.nan_to_num(ours, nan=1.0), "All, with 1 for an answer that claims nothing")
    planted = plant(evidence, CRITERION, PLANTED_IN).answers
    values = {each.id: score(as_item(study, each), classify) for each in planted}
    rows = [Score(item_id=i, judge=JUDGE, criterion=CRITERION, score=v) for i, v in values.items() if not np.isnan(v)]
    evidence = Evidence(replace(study, planted=planted, planted_scores=tuple(rows)))
    accepted = evidence.labels[CRITERION].verdicts == 1
    for scores in (Scores(CRITERION, JUDGE, 1, ours), evidence.scores_of(CRITERION, OVERLAP)):
        threshold = float(np.nanquantile(scores.values[accepted], GOOD_FAILED))
        print(f"{scores.judge} at {threshold:.3f}, which fails {GOOD_FAILED:.0%} of accepted answers:")
        for row in stress_of(evidence, scores, threshold).rows:
            print(f"  {kind_sentence(row)}")


def untuned(item, classify):
    """Each sentence against the three passage sentences that cover most of its words."""
    pool = [(sentence, set(words(sentence))) for text in item.contexts for sentence in sentences(text)]
    pairs = []
    for claim in sentences(item.answer):
        own = set(words(claim))
        closest = sorted(pool, key=lambda entry: -len(own & entry[1]))[:3]
        pairs.append((" ".join(sentence for sentence, _ in closest), claim))
    return classify(pairs)


def measure_time(model):
    items, classify = half("test").items, load_classifier(model)
    items = items[:: len(items) // TIMED][:TIMED]
    untuned(items[0], classify)
    seconds = {check_claims: 0.0, untuned: 0.0}
    for item in items:
        for method in seconds:
            started = time.process_time()
            method(item, classify)
            seconds[method] += (time.process_time() - started) / len(items)
    ours, theirs = seconds.values()
    print(f"CPU seconds an answer: {ours:.2f}, against {theirs:.2f} untuned: {ours / theirs:.2f} times")


def main(part="test", model=DEFAULT_MODEL):
    if part == "time":
        measure_time(model)
    else:
        measure(part, model)


if __name__ == "__main__":
    main(*sys.argv[1:])
