"""Thresholds files and runs made from plain scores, and simulated runs whose truth is known."""

import json
from dataclasses import replace

import numpy as np

from calibration import Estimate
from calibration.gate.baseline import anchored_at_baseline, with_baseline
from calibration.gate.file import ThresholdsFile
from calibration.gate.output.as_json import verdict_json
from calibration.gate.output.details import answers_to_fire
from calibration.gate.results import results_of
from calibration.gate.rule import AcceptanceCurve, Behaviour, CalibrationLabels, Fingerprint, Rule
from calibration.gate.verdict import gate_results
from calibration.io.delimited import csv_text
from calibration.study.model import Study
from calibration.study.records import Item, Rating, Score
from calibration.study.rubric import NO_RUBRIC, built_in_rubrics, load_built_in

JUDGE = "ragas/faithfulness"
# A good answer scores about 0.85 and a bad one 0.35, each give or take 0.15.
GOOD, BAD, SPREAD = 0.85, 0.35, 0.15


# People accept such answers with a chance that crosses one half at 0.6.
CURVE = AcceptanceCurve(intercept=-7.2, slope=12.0, fall=0.73, fall_spread=0.27)


def rule(judge=JUDGE, *, fingerprint=None, worst=0.0, best=1.0, **changes):
    """Without `curve=CURVE`, its curve is a straight line."""
    fields = {
        "criterion": judge.rpartition("/")[2],
        "judge": judge,
        "direction": "higher_is_better" if best > worst else "lower_is_better",
        "threshold": 0.6,
        "policy": "balanced",
        "confidence": 0.95,
        "false_pass": Estimate(value=0.1, low=0.03, high=0.3, n=20),
        "false_block": Estimate(value=0.06, low=0.02, high=0.16, n=50),
        "labels": CalibrationLabels(accepted=50, rejected=20, undecided=0),
        "fingerprint": Fingerprint(**(fingerprint or {})),
        "behaviour": Behaviour(worst=worst, best=best, fall=GOOD - BAD, fall_spread=SPREAD * 2**0.5),
        "baseline": {},
    }
    return Rule(**fields | changes)


def scored_answer(at, scores):
    """An answer that changes whenever its scores do."""
    return f"Answer {at}. It is worth {' and '.join('x0' if score is None else str(float(score)) for score in scores)}."


def study_of(scores, *, tags=None, turns=1, version="new", declined=()):
    """`scores` is a list, or one for each judge. None is a failed score, and `turns` questions make a conversation."""
    columns = scores if isinstance(scores, dict) else {JUDGE: scores}
    items = [
        Item(
            id=f"a{at}",
            question_id=f"q{at}",
            version=version,
            question=f"Question {at}?",
            answer=scored_answer(at, [column[at] for column in columns.values()]),
            tags=tuple(tags[at]) if tags else (),
            declined=True if at in declined else None,
            conversation_id=f"c{at // turns}" if turns > 1 else "",
        )
        for at in range(len(next(iter(columns.values()))))
    ]
    rows = [
        Score(
            item_id=item.id,
            judge=judge,
            criterion=judge.rpartition("/")[2],
            **({"status": "failed"} if score is None else {"score": float(score)}),
        )
        for judge, column in columns.items()
        for item, score in zip(items, column, strict=True)
    ]
    return Study(name="test", rubric=NO_RUBRIC, items=tuple(items), scores=tuple(rows))


def two_rated_versions(old, new, accepted_from=0.6, *, accepted=None):
    """A reviewer accepts the answers that score `accepted_from` or more, or those that `accepted` marks."""
    items, scores = [], []
    for version, column in (("old", old), ("new", new)):
        study = study_of(column, version=version)
        items += [replace(item, id=f"{version}-{item.id}") for item in study.items]
        scores += [replace(score, item_id=f"{version}-{score.item_id}") for score in study.scores]
    verdicts = np.ravel([old, new]) >= accepted_from if accepted is None else np.ravel(accepted)
    ratings = [
        Rating(item_id=score.item_id, reviewer="ana", criterion=score.criterion, value=5 if verdict else 1)
        for score, verdict in zip(scores, verdicts, strict=True)
    ]
    return Study(
        name="test", rubric=load_built_in("rag"), items=tuple(items), scores=tuple(scores), ratings=tuple(ratings)
    )


def held_against(run, rules, must_pass=()):
    file = ThresholdsFile(
        study="test",
        rubric_digest="",
        labels_digest="",
        baseline_version=run.version,
        must_pass=tuple(must_pass),
        rules=tuple(rules),
        questions={},
    )
    return anchored_at_baseline(with_baseline(file, run))


def thresholds(scores, *, rules=None, must_pass=(), curve=None, **layout):
    run = results_of(study_of(scores, version="old", **layout), None, {}, source="old")
    return held_against(
        run, rules or [rule(j, curve=curve) for j in (scores if isinstance(scores, dict) else [JUDGE])], must_pass
    )


def run_for(file, scores, **layout):
    return results_of(study_of(scores, **layout), None, file.questions, source="new")


def gate(file, scores, *, turns=1, declined=(), **options):
    return gate_results(file, run_for(file, scores, turns=turns, declined=declined), **options)


def figures(verdict):
    """The first rule, as `gate --json` has it."""
    return json.loads(verdict_json(verdict))["rules"][0]


def write_run(folder, scores, **layout):
    study = study_of(scores, **layout)
    folder.mkdir(parents=True, exist_ok=True)
    fields = ("id", "question_id", "version", "question", "answer", "tags")
    lines = (json.dumps({name: getattr(item, name) for name in fields}) + "\n" for item in study.items)
    (folder / "items.jsonl").write_text("".join(lines))
    rows = ([s.item_id, s.judge, s.criterion, s.score] for s in study.scores)
    (folder / "scores.csv").write_text(csv_text(["item_id", "judge", "criterion", "score"], rows))
    return folder


def fresh_run(rng, chance_of_bad, *, rules=2, turns=1, failing=0.0, levels=None):
    """One version answers anew. A conversation's answers go bad together, and all judges see the same answers."""
    luck = np.repeat(rng.random(len(chance_of_bad) // turns), turns)
    columns = {}
    for at in range(rules):
        scores = np.clip(np.where(luck < chance_of_bad, BAD, GOOD) + rng.normal(0, SPREAD, len(luck)), 0, 1)
        scores = np.round(scores * (levels - 1)) / (levels - 1) if levels else scores
        columns[f"ragas/metric_{at}"] = [None if rng.random() < failing else score for score in scores]
    return columns


def false_alarms(trials, *, questions=96, tags=6, paired=True, seed=0, curve=CURVE, declining=0.0, **kind):
    """The share of fresh runs of an unchanged version that fail."""
    rng, turns, failed = np.random.default_rng(seed), kind.get("turns", 1), 0
    tagged = [[f"tag{at // turns % tags}"] if tags else [] for at in range(questions)]
    for _ in range(trials):
        hardness = rng.beta(1, 4, questions)
        before, now = (np.flatnonzero(rng.random(questions) < declining) for _ in range(2))
        file = thresholds(fresh_run(rng, hardness, **kind), tags=tagged, turns=turns, curve=curve, declined=before)
        run = fresh_run(rng, hardness if paired else rng.beta(1, 4, questions), **kind)
        failed += gate(file, run, turns=turns, declined=now, paired=paired).outcome == "failed"
    return failed / trials


def firing_rate(trials, *, noise, tag=None, extra=0, questions=96, seed=0):
    """The number of newly bad answers that the gate states, and how often that many, plus `extra`, do fire it."""
    rng, stated, fired = np.random.default_rng(seed), [], 0
    tagged = [[f"tag{at % 6}"] for at in range(questions)]
    among = [at for at in range(questions) if tag in (None, *tagged[at])]
    for _ in range(trials):
        usual = rng.normal(GOOD, SPREAD, questions)
        old, same, new = (np.clip(usual + rng.normal(0, noise / 2**0.5, questions), 0, 1) for _ in range(3))
        file = thresholds(old, tags=tagged, curve=CURVE)
        said = answers_to_fire(next(each for each in gate(file, same).case.comparisons if each.tag == tag), 0.03)
        stated.append(said or len(among))
        broken = rng.choice(among, min(len(among), max(0, stated[-1] + extra)), replace=False)
        new[broken] = np.clip(rng.normal(BAD, SPREAD, len(broken)), 0, 1)
        fired += not gate(file, new).passed
    return float(np.median(stated)), fired / trials


def write_rated_study(folder, judge=JUDGE, about="{}", *, questions=40, tags=None):
    """Version `old` is good but for one answer in ten, and `poor` is bad on every other. The judge is always right."""
    items, ratings, scores = [], [], []
    for version, step in (("old", 10), ("poor", 2)):
        for at in range(questions):
            bad, name = at % step == 1, f"{version}-{at}"
            texts = {"question": f"Question {at}?", "answer": answer_text(at, bad), "contexts": [f"Passage {at}."]}
            tagged = {"tags": tags[at]} if tags else {}
            items.append(json.dumps({"id": name, "question_id": f"q{at}", "version": version} | texts | tagged) + "\n")
            ratings += [[name, reviewer, "faithfulness", 1 if bad else 5] for reviewer in ("ana", "ben")]
            scores.append([name, judge, "faithfulness", 0 if bad else 1])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "rubric.yaml").write_text(built_in_rubrics()["rag"])
    (folder / "items.jsonl").write_text("".join(items))
    (folder / "judges.yaml").write_text(f"{json.dumps(judge)}: {about}")
    (folder / "ratings.csv").write_text(csv_text(["item_id", "reviewer", "criterion", "value"], ratings))
    (folder / "scores.csv").write_text(csv_text(["item_id", "judge", "criterion", "score"], scores))
    return folder


def answer_text(at, bad):
    return f"Answer {at} is {'INVENTED' if bad else 'supported'}."
