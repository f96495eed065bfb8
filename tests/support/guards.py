"""Real versions and simulated runs that no guard should stop."""

import re
from dataclasses import replace
from itertools import permutations

import numpy as np

from calibration import InputError, read_study
from calibration.gate.results import results_of
from calibration.gate.verdict import gate_results
from calibration.study.model import Study
from calibration.study.records import Item, Score
from calibration.study.rubric import NO_RUBRIC
from tests.support.gates import BAD, CURVE, GOOD, JUDGE, SPREAD, held_against, rule, study_of
from tests.support.shared import shared
from tests.support.studies import read_csv

SHORTENINGS = {
    "first sentence": lambda text: _sentences(text)[0],
    "last sentence": lambda text: _sentences(text)[-1],
    "shortest sentence": lambda text: min(_sentences(text), key=lambda each: (len(each.split()) < 3, len(each))),
}


def _sentences(text):
    return re.split(r"(?<=[.!?])\s+", text.strip())


def with_made_up_scores(items, seed=0):
    scores = np.random.default_rng(seed).random(len(items)).tolist()
    rows = (
        Score(item_id=i.id, judge=JUDGE, criterion="faithfulness", score=s) for i, s in zip(items, scores, strict=True)
    )
    return Study(name="test", rubric=NO_RUBRIC, items=tuple(items), scores=tuple(rows))


def real_study(name):
    if name != "d2t":
        return read_study(shared(f"data/{name}"))
    fields = ("id", "question_id", "version", "question", "answer")
    return with_made_up_scores(
        [Item(**{f: row[f] for f in fields}) for row in read_csv(shared("data/d2t/answers.csv"))]
    )


def guards_that_fire(old, new, rules):
    """`old` and `new` are each a study and a version."""
    file = held_against(results_of(*old, {}, source="old"), rules)
    try:
        verdict = gate_results(file, results_of(*new, file.questions, source="new"))
    except InputError:
        return ["left_over_rows"]
    return [each.check for each in verdict.found if each.finding.severity.name == "CANNOT_TELL"]


def between_versions(study):
    """What fires between every two versions, under each of the study's judges."""
    for criterion, judge in sorted({(score.criterion, score.judge) for score in study.scores}):
        seen = [s.score for s in study.scores if (s.criterion, s.judge, s.status) == (criterion, judge, "ok")]
        own = rule(judge, criterion=criterion, worst=min(seen), best=max(seen), threshold=float(np.median(seen)))
        for old, new in permutations(study.versions, 2):
            yield (judge, old, new), guards_that_fire((study, old), (study, new), [own])


def when_shortened(study, shorten):
    before = with_made_up_scores(study.items)
    after = with_made_up_scores([replace(item, answer=shorten(item.answer)) for item in study.items], seed=1)
    for version in study.versions:
        yield version, guards_that_fire((before, version), (after, version), [rule()])


def unchanged_runs(trials, *, levels, rewritten, questions=100, seed=0):
    """What fires on each run of an unchanged version. `rewritten` of its answers are new, and all are scored anew."""
    rng = np.random.default_rng(seed)

    def judged(bad, is_new):
        scores = np.clip(np.where(bad, BAD, GOOD) + rng.normal(0, SPREAD, questions), 0, 1)
        scores = np.round(scores * (levels - 1)) / (levels - 1)
        study = study_of([None if rng.random() < 0.03 else score for score in scores])
        items = (
            replace(i, answer=f"{'Yes' if new else 'So'}, {i.id}.") for i, new in zip(study.items, is_new, strict=True)
        )
        return replace(study, items=tuple(items)), None

    for _ in range(trials):
        hardness, is_new = rng.beta(1, 4, questions), rng.random(questions) < rewritten
        old, again = rng.random((2, questions)) < hardness
        runs = judged(old, [False] * questions), judged(np.where(is_new, again, old), is_new)
        yield guards_that_fire(*runs, [rule(curve=CURVE)])
