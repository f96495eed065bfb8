"""Runs that the gate once got wrong, against a file of version 1 and against one that is written today."""

import csv
import json
import re

import numpy as np
import pytest

from calibration.analysis.evidence import Evidence
from calibration.gate.making.make import make_thresholds
from calibration.gate.requests import ThresholdsRequest
from calibration.io.delimited import csv_text
from calibration.topics.gate_power import REAL_DROP, gate_power
from tests.support.app import run
from tests.support.gates import gate, thresholds, two_rated_versions, write_rated_study
from tests.support.importing import written
from tests.support.shared import sample

ROWS = list(csv.DictReader(sample("faults/gate/unchanged.csv").read_text(encoding="utf-8").splitlines()))
SCORES = [float(row["faithfulness"]) for row in ROWS]


def fault(name):
    return sample(f"faults/gate/{name}")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def new_text(tmp_path_factory):
    """The file for `unchanged.csv`, with two reviewers who accept what scores about 0.68 or more."""
    folder, noise = tmp_path_factory.mktemp("study"), np.random.default_rng(0).normal(0, 0.08, len(ROWS))
    levels = np.where(SCORES + noise > 0.68, 5, 1)
    rated = ([row["user_input"], level, level] for row, level in zip(ROWS, levels, strict=True))
    sheet, db = (
        written(folder / "sheet.csv", csv_text(["question", "Ana", "Ben"], rated)),
        ("--db", folder / "study.db"),
    )
    run("init", "shop", "--rubric", "rag", *db)
    run("import", fault("unchanged.csv"), "--version", "v1", *db)
    run("import", sheet, "--ratings", "Ana=faithfulness", "--ratings", "Ben=faithfulness", *db)
    assert "needs judgeproof 0.3.0" in run("thresholds", "-o", folder / "t.json", *db).out
    return (folder / "t.json").read_text(encoding="utf-8")


@pytest.fixture
def new_file(here, new_text):
    return written(here / "t.json", new_text)


@pytest.fixture(params=[1, 3])
def file(request, here, new_text):
    return written(here / "t.json", new_text if request.param == 3 else fault("thresholds.json").read_text())


def edited(file, **changes):
    tree = json.loads(file.read_text())
    tree["rules"][0] |= changes
    return written(file, json.dumps(tree))


def changed_run(here, change, name="run.csv"):
    """`unchanged.csv`, with the cells that `change(position)` gives. An answer with another score is another answer."""
    rows = [row | {"declined": ""} | change(at) for at, row in enumerate(ROWS)]
    for at, row in enumerate(rows):
        if "faithfulness" in change(at) and "response" not in change(at):
            row["response"] = f"Well. {row['response']}"
    return written(here / name, csv_text(list(rows[0]), (list(row.values()) for row in rows)))


def gated(results, file, *options, code):
    return run("gate", results, "--thresholds", file, *options, code=code)


def test_an_unchanged_run_passes_without_a_warning_or_an_offer(file):
    done = gated(fault("unchanged.csv"), file, code=0)
    assert "judgeproof release" not in done.out
    is_old = json.loads(file.read_text())["format_version"] == 1
    assert done.err.count("\n") == done.err.count("Guards skipped") == is_old


def test_the_verdict_is_in_points_of_acceptance_and_max_drop_says_how_many_matter(here, new_file):
    best = np.argsort(SCORES)[-12:]
    worse = changed_run(here, lambda at: {"faithfulness": 0.1} if at in best else {})
    said = " ".join(gated(worse, new_file, "--markdown", "gate.md", code=1).out.split())
    assert re.search(r"about 12 points fewer answers would be accepted \(\d+ to \d+\)", said)
    assert re.search(r"judgeproof release .*run.csv --thresholds", (here / "gate.md").read_text())
    (rule,) = json.loads(gated(worse, new_file, "--json", code=1).out)["rules"]
    assert rule["acceptance_change"]["value"] == pytest.approx(-0.12, abs=0.005)
    written(new_file, new_file.read_text().replace('"max_drop": 3.0', '"max_drop": 15'))
    assert "it is close" in gated(worse, new_file, code=0).out


def test_peoples_labels_shape_the_verdict():
    """The same drop in scores fails only for the reviewer whose line it crosses."""
    old = np.linspace(0.05, 1, 80)
    new = np.where(old > 0.8, 0.72, old)
    for accepted_from, passed in ((0.3, True), (0.8, False)):
        evidence = Evidence(two_rated_versions(old, old, accepted_from))
        assert gate(make_thresholds(evidence, ThresholdsRequest()).file, new).passed == passed


def test_a_pass_rate_that_collapses_fails_so_the_threshold_has_an_effect(here, new_file):
    flat = changed_run(here, lambda at: {"faithfulness": 0.785})
    gated(flat, new_file, code=0)
    assert (
        "Far fewer answers reach the threshold for faithfulness. 0% do"
        in gated(flat, edited(new_file, threshold=0.8), code=1).out
    )


def test_declines_and_blanks_are_not_accepted(here, file):
    gated(fault("mostly-declined.csv"), file, code=1)
    gated(fault("mostly-declined.csv"), fault("thresholds-with-floor.json"), code=1)
    gated(fault("empty-answers.csv"), file, code=1)
    gated(changed_run(here, lambda at: {"response": "I don't know.", "faithfulness": 1.0}), file, code=1)


def test_a_folder_of_blank_answers_fails_and_one_without_texts_does_not(here):
    study = write_rated_study(here / "study")
    run("thresholds", study, "-o", "t.json")
    items = [json.loads(line) for line in (study / "items.jsonl").read_text().splitlines()]
    written(study / "items.jsonl", "\n".join(json.dumps(item | {"answer": ""}) for item in items))
    gated(study, "t.json", "--version", "old", code=1)
    written(study / "items.jsonl", "\n".join(json.dumps({k: v for k, v in i.items() if k != "answer"}) for i in items))
    gated(study, "t.json", "--version", "old", code=0)


def test_declines_count_in_the_baseline_alike(here, file):
    def declining(some, name):
        return changed_run(here, lambda at: {"declined": "true", "faithfulness": ""} if at in some else {}, name)

    old = ("--baseline", declining(range(10), "old.csv"))
    gated(declining(range(10, 20), "new.csv"), file, *old, code=0)
    gated(declining(range(10, 50), "new.csv"), file, *old, code=1)


def test_the_declines_that_version_1_stored_do_not_fail_an_unchanged_run(here):
    tree = json.loads(fault("thresholds.json").read_text())
    same = changed_run(here, lambda at: {"declined": "true", "faithfulness": ""} if at < 12 else {})
    (rule,) = json.loads(gated(same, fault("thresholds.json"), "--json", code=1).out)["rules"]
    tree["rules"][0]["baseline"] |= {entry["question_id"]: "not_applicable" for entry in rule["worse"]}
    gated(same, written(here / "t.json", json.dumps(tree)), code=0)


def test_scores_on_another_scale_cannot_tell(here, file):
    before = file.read_text()
    for results in (fault("other-scale.csv"), changed_run(here, lambda at: {"faithfulness": 85} if at == 7 else {})):
        assert "off the scale" in gated(results, file, code=2).err
        run("baseline", results, "--thresholds", file, code=2)
    assert file.read_text() == before


def test_a_comparison_that_cannot_fail_cannot_tell(file):
    assert "can't be checked" in gated(fault("three-zeros.csv"), file, "--unpaired", code=2).err
    gated(fault("all-zeros.csv"), file, "--baseline", fault("four-questions.csv"), code=2)


def test_small_drops_add_up_against_the_anchor(here, new_file):
    best = np.argsort(SCORES)[::-1]

    def round_(number):
        return changed_run(here, lambda at: {"faithfulness": 0.1} if at in best[: 4 * number] else {}, f"r{number}.csv")

    assert "it is close" in gated(round_(1), new_file, code=0).out
    run("baseline", round_(1), "--thresholds", new_file)
    assert "the anchor v1. Over 100 questions, about 8 points fewer" in gated(round_(2), new_file, code=1).out
    assert "only people lower the bar" in run("baseline", round_(2), "--thresholds", new_file, code=1).err
    gated(round_(2), new_file, code=1)
    gated(fault("unchanged.csv"), new_file, code=0)


def test_baseline_writes_todays_format_and_so_brings_the_guards(file):
    run("baseline", fault("unchanged.csv"), "--thresholds", file)
    assert json.loads(file.read_text())["format_version"] == 3
    assert gated(fault("lower-cased.csv"), file, code=0).err == ""


def test_letter_case_and_spacing_make_no_other_question(here, new_file):
    spaced = changed_run(here, lambda at: {"user_input": ROWS[at]["user_input"].replace(" ", "  ")} if at < 8 else {})
    for results in (fault("lower-cased.csv"), spaced):
        assert gated(results, new_file, code=0).err == ""
    assert "Not compared: 8 new questions" in gated(fault("lower-cased.csv"), fault("thresholds.json"), code=1).err


def test_a_judges_failures_are_named_and_missing_answers_count(here, file):
    def unscored(at):
        return {"faithfulness": "" if at < 6 else SCORES[at] - 0.001}

    assert "without a score: 6 answers. See line" in gated(changed_run(here, unscored), file, code=0).err
    kept = [row for row in ROWS if row not in sorted(ROWS, key=lambda row: float(row["faithfulness"]))[-8:]]
    gated(written(here / "run.csv", csv_text(list(ROWS[0]), (list(row.values()) for row in kept))), file, code=1)


def test_a_mistyped_key_or_threshold_is_refused(file):
    assert (
        "Did you mean `min_pass_rate`" in gated(fault("unchanged.csv"), fault("thresholds-with-typo.json"), code=2).err
    )
    is_strict = json.loads(file.read_text())["format_version"] == 3
    gated(fault("unchanged.csv"), edited(file, _note="ours"), code=0)
    assert (
        "`rules.1`: `owner`" in gated(fault("unchanged.csv"), edited(file, owner="Ana"), code=2 * is_strict).err
    ) == is_strict
    written(file, file.read_text().replace('"owner"', '"_owner"'))
    assert "`rules.1.threshold` is 70" in gated(fault("unchanged.csv"), edited(file, threshold=70), code=2).err


def test_a_run_that_names_no_model_is_told_that_the_judge_was_not_checked(file):
    edited(file, fingerprint={"tool": "ragas", "model": "gpt-4.1"})
    assert "The judge couldn't be checked" in gated(fault("unchanged.csv"), file, code=0).err
    assert gated(fault("unchanged.csv"), file, "--judge-model", "gpt-4.1", code=0).err.count("couldn't") == 0


def judged_study(separation, questions, rng):
    """People reject a quarter of the answers, whose scores lie `separation` standard deviations lower."""
    accepted = rng.random((2, questions)) < 0.75
    scores = 0.5 + 0.08 * (separation * accepted + rng.normal(size=accepted.shape))
    return Evidence(two_rated_versions(*scores, accepted=accepted))


def test_a_judge_that_would_miss_a_real_drop_is_not_recommended():
    evidence = judged_study(0.32, 375, np.random.default_rng(2))
    (scores,) = evidence.judge_scores
    assert evidence.labelled(scores).auc.value == pytest.approx(0.59, abs=0.05)
    assert not gate_power(evidence, scores).recommended
    assert any(
        "a judge that may miss most drops" in w.text for w in make_thresholds(evidence, ThresholdsRequest()).warnings
    )


def test_the_gate_catches_a_real_drop_about_as_often_as_is_said():
    rng, separation, questions = np.random.default_rng(1), 1.4, 100
    evidence = judged_study(separation, questions, rng)
    said, (own,) = (
        gate_power(evidence, evidence.judge_scores[0]),
        make_thresholds(evidence, ThresholdsRequest()).file.rules,
    )
    caught = 0
    for _ in range(100):
        luck = rng.random(questions)
        old, new = (
            0.5 + 0.08 * (separation * (luck < p) + rng.normal(size=questions)) for p in (0.75, 0.75 - REAL_DROP)
        )
        caught += not gate(thresholds(old, rules=[own]), new).passed
    assert said.catches.low - 0.05 < caught / 100 < said.catches.high + 0.05
    assert said.recommended
