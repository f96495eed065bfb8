"""Rules beyond one judge: panels, retrieval figures and refusals; and the golden set."""

import json
import math
import subprocess
import sys

import numpy as np
import pytest

from calibration.io.delimited import csv_text
from tests.support.app import run
from tests.support.gates import write_rated_study
from tests.support.importing import written

QUESTIONS, UNANSWERABLE = 40, range(30, 40)
JUDGES = "judgeproof/declines: {tool: judgeproof, model: m, prompt_digest: 'sha256:1', options: {temperature: 0}}"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write_lines(path, rows):
    return written(path, "".join(json.dumps(row) + "\n" for row in rows))


def gate(results, *options, code):
    done = run("gate", results, "--thresholds", "t.json", "--json", *options, code=code)
    return json.loads(done.out) if code < 2 else done.err


def golden(at):
    known = {"tags": ["unanswerable"]} if at in UNANSWERABLE else {"relevant_ids": [f"p{at}", f"r{at}"]}
    return {"question_id": f"q{at}", "question": f"Question {at}?", "reference": f"So it is, {at}."} | known


def write_results(folder, *, lost=(), answering=(), judges=JUDGES, changes=lambda at: {}):
    """A version that finds both right passages but for the questions in `lost`, and declines but for `answering`."""
    folder.mkdir(exist_ok=True)
    rows = [
        {"id": f"a{at}", "question_id": f"q{at}", "version": folder.name, "question": f"Question {at}?"}
        | {"answer": "Well.", "context_ids": ["x", "y" if at in lost else f"p{at}", f"r{at}"]}
        | changes(at)
        for at in range(QUESTIONS)
    ]
    write_lines(folder / "items.jsonl", rows)
    declines = [int(at in UNANSWERABLE and at not in answering) for at in range(QUESTIONS)]
    scores = ([f"a{at}", "judgeproof/declines", "declines", score] for at, score in enumerate(declines))
    written(folder / "scores.csv", csv_text(["item_id", "judge", "criterion", "score"], scores))
    written(folder / "judges.yaml", judges)
    return folder


@pytest.fixture
def study(here):
    """It has no ratings at all."""
    folder = write_results(here / "old")
    written(folder / "rubric.yaml", "name: shop\ncriteria: [{name: overall, question: Which is better}]")
    write_lines(folder / "golden.jsonl", map(golden, range(QUESTIONS)))
    return folder


@pytest.mark.parametrize(
    ("figure", "change"), [("recall@3", -1 / 2), ("Precision", -1 / 5), ("MRR@3", 1 / 3 - 1 / 2), ("hit rate@2", -1)]
)
def test_a_retrieval_figure_is_a_rule_that_needs_no_ratings(here, study, figure, change):
    run("thresholds", study, "-o", "t.json", "--criterion", figure)
    assert gate(write_results(here / "same"), code=0)["warnings"] == []
    (rule,) = gate(write_results(here / "worse", lost=range(10)), code=1)["rules"]
    assert rule["comparisons"][0]["questions"] == 30
    assert rule["comparisons"][0]["change"]["value"] == pytest.approx(change / 3)
    assert rule["worse"][0]["reason"].startswith("Not retrieved: p0")


def test_a_retriever_is_gated_on_a_table_of_ids_alone(here, study):
    run("thresholds", study, "-o", "t.json", "--criterion", "recall")

    def table(ids):
        return written(here / "run.csv", csv_text(["question", "context_ids"], ids))

    gate(table([f"Question {at}?", f"p{at}; r{at}"] for at in range(QUESTIONS)), code=0)
    gate(table([f"Question {at}?", f"p{at}" if at % 2 else ""] for at in range(QUESTIONS)), code=1)
    assert "`context_ids`" in gate(write_results(here / "bare", changes=lambda at: {"context_ids": []}), code=2)


def test_a_newer_baseline_keeps_the_right_passages(here, study):
    run("thresholds", study, "-o", "t.json", "--criterion", "recall")
    run("baseline", write_results(here / "new", lost=range(3)), "--thresholds", "t.json")
    gate(here / "new", code=0)
    gate(write_results(here / "worse", lost=range(15)), code=1)
    gate(here / "worse", "--baseline", write_results(here / "worst", lost=range(20)), code=0)


def test_a_run_that_starts_answering_unanswerable_questions_fails(here, study):
    assert "10 unanswerable questions" in run("thresholds", study, "-o", "t.json", "--criterion", "declines").out
    gate(write_results(here / "same"), code=0)
    (rule,) = gate(write_results(here / "bold", answering=range(30, 36)), code=1)["rules"]
    assert [(each["tag"], each["change"]["value"]) for each in rule["comparisons"]] == [(None, -0.6)]
    gate(write_results(here / "one", answering=[30]), code=0)
    run("thresholds", study, "-o", "t.json", "--judge", "judgeproof/declines", "--must-pass", "unanswerable")
    gate(here / "one", code=1)


@pytest.mark.parametrize(("old", "new"), [("model: m", "model: n"), ("sha256:1", "sha256:2"), ("ure: 0", "ure: 1")])
def test_a_judge_of_judgeproofs_own_is_refused_once_its_fingerprint_changes(here, study, old, new):
    run("thresholds", study, "-o", "t.json", "--criterion", "declines")
    changed = write_results(here / "new", judges=JUDGES.replace(old, new))
    assert "not the judge that was calibrated" in gate(changed, code=2)


@pytest.mark.parametrize("criterion", ["declines", "recall@5"])
def test_a_rule_without_its_data_writes_no_file(here, criterion):
    refused = run("thresholds", write_rated_study(here / "rated"), "-o", "t.json", "--criterion", criterion, code=1)
    assert "can't be a rule" in refused.err
    assert not (here / "t.json").exists()


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"question": "Another?"}, "1 question reworded (q3)"),
        ({"reference": "No."}, "1 question with another reference (q3)"),
        ({"relevant_ids": ["p3"]}, "1 question with other right passages (q3)"),
        ({"question": "Another?", "question_id": "new"}, "1 question not asked (q3); 1 question from outside the set"),
    ],
)
def test_the_gate_says_when_a_run_used_another_golden_set(here, study, changes, said):
    run("thresholds", study, "-o", "t.json", "--criterion", "recall")
    other = write_results(here / "new", changes=lambda at: changes if at == 3 else {})
    warning = " ".join(gate(other, code=0)["warnings"])
    assert "used another golden set" in warning
    assert said in warning


def test_a_run_that_brings_its_golden_set_is_held_to_the_digest(here, study):
    run("thresholds", study, "-o", "t.json", "--criterion", "recall")
    new = write_results(here / "new")
    write_lines(new / "golden.jsonl", map(golden, reversed(range(QUESTIONS))))
    assert gate(new, code=0)["warnings"] == []
    write_lines(new / "golden.jsonl", [golden(0) | {"tags": ["hard"]}, *map(golden, range(1, QUESTIONS))])
    assert "its own set is sha256:" in gate(new, code=0)["warnings"][0]
    run("baseline", new, "--thresholds", "t.json")
    assert gate(new, code=0)["warnings"] == []
    other = write_results(here / "other", changes=lambda at: {"question": f"New {at}?", "question_id": f"n{at}"})
    assert "lacks 30 questions of the baseline" in gate(other, code=2)


def write_panel_study(here):
    """Bad answers copy nothing from their passage, and a lower-is-better judge sees them through noise."""
    folder = write_rated_study(here / "study", "noisy", "{higher_is_better: false, model: m}")
    items = [json.loads(line) for line in (folder / "items.jsonl").read_text().splitlines()]
    write_lines(folder / "items.jsonl", [item | {"contexts": ["It is supported."]} for item in items])
    rng = np.random.default_rng(0)
    scores = [[i["id"], "noisy", "faithfulness", ("INVENTED" in i["answer"]) + rng.normal(0, 0.4)] for i in items]
    written(folder / "scores.csv", csv_text(["item_id", "judge", "criterion", "score"], scores))
    return folder, {row[0]: row[3] for row in scores}


def test_a_panel_is_exported_and_applied_to_the_runs_own_texts(here):
    folder, scores = write_panel_study(here)
    run("thresholds", folder, "-o", "t.json", "--judge", "panel")
    (rule,) = json.loads((here / "t.json").read_text())["rules"]
    noisy, overlap = rule["members"]
    assert (noisy["judge"], overlap["judge"]) == ("noisy", "baseline/overlap")
    assert noisy["weight"] < 0 < overlap["weight"]
    # Of the three word pairs in "Answer 0 is supported", the passage has one.
    logit = rule["intercept"] + noisy["weight"] * scores["old-0"] + overlap["weight"] / 3
    assert rule["baseline"]["q0"] == pytest.approx(1 / (1 + math.exp(-logit)))
    gate(folder, "--version", "old", code=0)
    assert "it also fails" in gate(folder, "--version", "poor", code=2)

    def table(passage):
        rows = ([f"Question {at}?", f"Answer {at} is supported.", passage, scores[f"old-{at}"]] for at in range(40))
        return written(here / "run.csv", csv_text(["question", "answer", "contexts", "noisy"], rows))

    lower = ("--direction", "noisy=lower")
    gate(table("It is supported."), *lower, code=0)
    assert "it also fails" in gate(table("Nothing of the kind."), *lower, code=2)
    assert "passages, which" in gate(table(""), *lower, code=2)
    assert "model is 'n'" in gate(table("It is supported."), *lower, "--judge-model", "n", code=2)
    assert (
        "can't work out" in run("thresholds", folder, "-o", "g.py", "--judge", "panel", "--format", "ragas", code=1).err
    )
    assert "no scores of 'b'" in run("thresholds", folder, "-o", "u.json", "--judge", "panel:noisy+b", code=2).err


def test_the_gate_loads_no_heavy_library(here):
    folder, _ = write_panel_study(here)
    run("thresholds", folder, "-o", "t.json", "--judge", "faithfulness=panel:noisy+baseline/overlap")
    script = (
        "import atexit, sys; from annotator.cli import main; atexit.register(lambda: print(*sys.modules));"
        "main(['gate', 'study', '--version', 'old', '--thresholds', 't.json'])"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "calibration.gate_kernel.decide" in loaded
    assert not {"litellm", "sklearn", "pandas", "scipy", "streamlit", "sqlalchemy", "altair"} & set(loaded)
    assert not {"calibration.analysis.rows", "calibration.study.export"} & set(loaded)
