"""The report on four public studies, against figures from SciPy, scikit-learn and krippendorff."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

from calibration import build_report, read_study
from calibration.study.export import write_study
from tests.support.app import run
from tests.support.reports import one
from tests.support.shared import shared
from tests.support.studies import read_csv, write_csv

STUDIES = ["mtrag", "summeval", "llmbar", "ragchecker"]


def assert_matches(report, expected):
    for name in ("agreement", "judges", "pairwise"):
        found = {(row["criterion"], row.get("judge")): row for row in report[name]}
        for row in expected.get(name, []):
            ours = found[row["criterion"], row.get("judge")]
            for field, value in row.items():
                figure = ours[field]["value"] if isinstance(ours[field], dict) else ours[field]
                assert figure == (pytest.approx(value, abs=2e-6) if isinstance(value, float) else value), (row, field)


def estimates(tree):
    if isinstance(tree, dict) and {"value", "low", "high", "n"} <= tree.keys():
        yield tree
    elif isinstance(tree, dict | list):
        for inner in tree.values() if isinstance(tree, dict) else tree:
            yield from estimates(inner)


@cache
def direct_report(name):
    return run("report", shared(f"data/{name}"), "--json").out


@pytest.mark.parametrize("name", STUDIES)
def test_the_report_matches_the_expected_figures(name):
    folder, direct = shared(f"data/{name}"), direct_report(name)
    assert_matches(json.loads(direct), json.loads((folder / "expected.json").read_text(encoding="utf-8")))
    for estimate in estimates(json.loads(direct)):
        assert estimate.get("reason") or estimate["low"] <= estimate["value"] <= estimate["high"]


@pytest.mark.parametrize("name", STUDIES)
def test_the_report_is_the_same_after_import_and_export(name, tmp_path):
    folder, db, direct = shared(f"data/{name}"), tmp_path / "study.db", direct_report(name)
    run("import", folder, "--db", db)
    assert "nothing new" in run("import", folder, "--db", db).out
    run("export", tmp_path / "out", "--db", db)
    assert run("report", "--json", "--db", db).out == direct
    assert run("report", tmp_path / "out", "--json").out == direct


@pytest.fixture(scope="module")
def mtrag():
    return read_study(shared("data/mtrag"))


def usual_study(mtrag, seed):
    """30 questions and two versions, with two of each answer's raters standing in for the two reviewers."""
    rng = random.Random(seed)
    questions = rng.sample(sorted({item.question_id for item in mtrag.items}), 30)
    versions = rng.sample(mtrag.versions, 2)
    items = [item for item in mtrag.items if item.question_id in questions and item.version in versions]
    ratings = []
    for item in items:
        own = [rating for rating in mtrag.ratings if rating.item_id == item.id]
        raters = dict(zip(rng.sample(sorted({rating.reviewer for rating in own}), 2), ("first", "second"), strict=True))
        ratings += [replace(rating, reviewer=raters[rating.reviewer]) for rating in own if rating.reviewer in raters]
    ids = {item.id for item in items}
    scores = tuple(score for score in mtrag.scores if score.item_id in ids)
    return replace(mtrag, items=tuple(items), ratings=tuple(ratings), preferences=(), scores=scores)


@pytest.mark.parametrize("seed", range(12))
def test_the_usual_study_ends_in_a_threshold_or_a_concrete_step(mtrag, seed):
    report = build_report(usual_study(mtrag, seed))
    judge = next(finding.judge for finding in report.findings if finding.criterion == "faithfulness")
    row = next(r for r in report.thresholds if (r.criterion, r.judge, r.policy) == ("faithfulness", judge, "balanced"))
    steps = " ".join(step for step in report.next_steps if "faithfulness" in step)
    if row.status == "ok":
        assert row.false_pass.value is not None
        power = one(report.gate_power, criterion="faithfulness", judge=judge)
        assert ("judgeproof thresholds" in steps) <= (power.recommended or power.lacks_questions) and steps
        assert ("Score 100 questions or more" in steps) <= power.lacks_questions
    else:
        assert any(action in steps for action in ("Rate about", "Find more", "Try another judge", "Talk through")), (
            report.next_steps
        )


def test_the_terminal_report_ends_with_the_next_steps(mtrag, tmp_path):
    study = usual_study(mtrag, 0)
    write_study(study, tmp_path / "usual")
    assert run("report", tmp_path / "usual").out.strip().endswith(build_report(study).next_steps[-1])


def test_a_threshold_from_real_labels_gates_real_scores(tmp_path):
    folder, file, rng = shared("data/mtrag"), tmp_path / "thresholds.json", random.Random(0)
    ask = ["thresholds", folder, "--criterion", "faithfulness", "--judge", "ragas", "--baseline-version", "gpt-4o"]
    run(*ask, "-o", file)

    def gate(change, code):
        results = tmp_path / f"exit-{code}"
        results.mkdir()
        rows = [row for row in read_csv(folder / "scores.csv") if row["judge"] == "ragas" and row["score"]]
        changed = ([row["item_id"], "ragas", row["criterion"], change(float(row["score"]))] for row in rows)
        items = (json.loads(line) for line in (folder / "items.jsonl").read_text(encoding="utf-8").splitlines())
        reworded = (json.dumps(item | {"answer": f"Well: {item['answer']}"}) for item in items)
        (results / "items.jsonl").write_text("\n".join(reworded))
        write_csv(results / "scores.csv", "item_id,judge,criterion,score", changed)
        return run("gate", results, "--thresholds", file, "--version", "gpt-4o", code=code).out

    assert "PASSED" in gate(lambda score: min(1, max(0, score + rng.gauss(0, 0.03))), 0)
    assert "got worse" in gate(lambda score: 0 if rng.random() < 0.25 else score, 1)
    refused = run(*ask, "--policy", "cautious", "-o", tmp_path / "cautious.json", code=1)
    assert "tightest promise" in refused.err and not (tmp_path / "cautious.json").exists()


def test_a_judge_that_always_answers_five_is_called_useless():
    study = read_study(shared("data/summeval"))
    real = [score for score in study.scores if score.judge == "gpt-4o"]
    report = build_report(replace(study, scores=tuple(replace(score, judge="five", score=5.0) for score in real)))
    assert [verdict.trust for verdict in report.verdicts] == ["useless"] * 4
    headlines = {finding.headline for finding in report.findings}
    assert headlines == {"don't rely on five: it can't tell good answers from bad."}
    assert {row.status for row in report.thresholds} == {"no_signal"}


def test_position_bias_is_flagged_on_falcon_and_not_on_gpt_4():
    report = build_report(read_study(shared("data/llmbar")))
    flags = {row.judge: row.flagged for row in report.biases if row.kind == "position"}
    assert flags["falcon-vanilla"] and not flags["gpt-4-vanilla"] and not flags["gpt-4-metrics-reference"]


def test_overlap_is_ahead_of_ragas_which_sees_mostly_the_question(mtrag):
    report = build_report(mtrag)
    ahead = one(report.comparisons, criterion="faithfulness", judge="baseline/overlap", other="ragas").difference
    assert ahead.low < 0 < ahead.value < ahead.high
    verdict = one(report.verdicts, criterion="faithfulness", judge="ragas")
    assert f"too close to call: {-100 * ahead.value:+.0f} points ({-100 * ahead.high:+.0f} to" in verdict.sentence
    assert "mostly sees question difficulty" in verdict.warnings[0]
