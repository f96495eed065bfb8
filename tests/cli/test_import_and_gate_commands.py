"""`import`, `thresholds`, `gate` and `baseline`, as a user runs them."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from calibration import read_study
from tests.support.app import run
from tests.support.gates import answer_text, rule, thresholds, write_rated_study, write_run
from tests.support.importing import written
from tests.support.shared import sample


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JUDGEPROOF_DB", raising=False)
    return tmp_path


def stored(here):
    run("export", "out")
    return read_study(here / "out")


def test_two_tools_give_eight_answers_and_show_where_they_part(here):
    run("init", "shop", "--rubric", "rag")
    run("import", sample("formats/ragas/evaluate_v1.csv"), "--metric", "factual_correctness(mode=f1)=completeness")
    said = run("import", sample("formats/deepeval/test_run_v1.json")).out
    study = stored(here)
    assert len(study.items) == 8
    assert {score.criterion for score in study.scores if "factual" in score.judge} == {"completeness"}
    assert "The judges of faithfulness disagree on" in said
    assert "Antarctica" in said


def test_a_dry_run_changes_nothing_with_or_without_a_study(here):
    results = sample("formats/promptfoo/results.json")
    assert "would add 16 answers" in run("import", results, "--dry-run").out
    assert "Would create" in run("import", write_rated_study(here / "study"), "--dry-run").out
    assert "judgeproof init" in run("import", results, code=2).err
    assert not (here / "judgeproof.db").exists()
    run("init", "shop", "--rubric", "rag")
    assert "You have 60 days" in run("import", results, "--dry-run").out
    assert not stored(here).items


def test_one_bad_file_keeps_all_out(here):
    run("init", "shop", "--rubric", "rag")
    sheet = written(here / "sheet.csv", "question,Ana\nWhere does my refund go?,7")
    refused = run("import", sample("formats/ragas/evaluate_v1.csv"), sheet, "--ratings", "Ana=relevance", code=2)
    assert "sheet.csv, line 2" in refused.err
    assert not stored(here).items


def changes():
    return [(each["kind"], each["undone"]) for each in json.loads(run("history", "--json").out)["changes"]]


def test_an_import_that_looks_like_a_mistake_says_how_to_undo_it(here):
    run("init", "shop", "--rubric", "rag")
    first, second = (written(here / f"{name}.csv", f"question,answer,Ana\nQ,{name},2") for name in ("a", "b"))
    assert "undo" not in run("import", first, "--version", "v2").err
    assert "undo" not in run("import", first, "--version", "v2").err
    for number, (path, version) in enumerate([(second, "v2"), (first, "v3")], start=1):
        assert f"judgeproof undo {2 * number}" in run("import", path, "--version", version).err
        run("undo", 2 * number)
    assert [(item.version, item.answer) for item in stored(here).items] == [("v2", "a")]
    assert changes() == [("import", False), *[("import", True), ("undo", False)] * 2]
    run("import", first, "--ratings", "Ana=relevance")
    said = run("import", written(first, "question,answer,Ana\nQ,a,5")).err
    assert "1 rating came again" in said
    assert "judgeproof undo 7" in said


def test_column_names_are_kept_with_the_study_and_survive_an_export(here):
    run("init", "shop", "--rubric", "rag")
    first, second = (written(here / f"v{n}.csv", f"Frage,Antwort,GPT\nQ,Answer {n},0.{n}") for n in (1, 2))
    run("import", first, "--column", "question=Frage", "--column", "answer=Antwort", "--metric", "GPT=relevance")
    run("export", "first")
    assert "with their history" in run("import", "first", "--db", "other.db").out
    assert "`Frage`, `Antwort`, `GPT` read as in an earlier import" in run("import", second, "--db", "other.db").err
    run("import", written(here / "v3.csv", "question,answer\nQ,Answer 3"), "--db", "other.db")
    run("export", "second", "--db", "other.db")
    study = read_study(here / "second")
    assert [item.answer for item in study.items] == ["Answer 1", "Answer 2", "Answer 3"]
    assert [(score.criterion, score.score) for score in study.scores] == [("relevance", 0.1), ("relevance", 0.2)]


def test_the_gate_reads_an_inspect_log_and_counts_its_failed_scorer(here):
    written(here / "t.json", thresholds([1] * 3).to_text().replace("ragas", "inspect"))
    log = sample("formats/tracing/inspect/shop.eval")
    assert "2 of 3 scored" in run("gate", log, "--thresholds", "t.json", "--version", "v2", "--unpaired", code=2).err


def ragas_file(path, is_bad):
    rows = [f"Question {at}?,{answer_text(at, is_bad(at))},{int(not is_bad(at))}" for at in range(40)]
    return written(path, "\n".join(["user_input,response,faithfulness", *rows]))


def test_from_ragas_files_and_a_spreadsheet_to_a_gate_and_a_newer_baseline(here):
    old, worse = (
        ragas_file(here / "v1.csv", lambda at: at % 4 == 0),
        ragas_file(here / "v0.csv", lambda at: at % 2 == 0),
    )
    levels = ["Contradicted;2" if at % 4 == 0 else "5;Fully supported" for at in range(40)]
    sheet = written(here / "s.csv", "\n".join(["Frage;Ana;Ben", *(f"Question {at}?;{levels[at]}" for at in range(40))]))
    run("init", "shop", "--rubric", "rag")
    run("import", old, "--judge-model", "m")
    run(
        "import",
        sheet,
        "--column",
        "question=Frage",
        "--ratings",
        "Ana",
        "--ratings",
        "Ben",
        "--criterion",
        "faithfulness",
    )
    assert json.loads(run("report", "--json").out)["agreement"][0]["answers"] == 40
    assert "newly bad answers" in run("thresholds", "-o", "t.json").out
    run("gate", old, "--thresholds", "t.json")
    run("gate", worse, "--thresholds", "t.json", code=1)
    assert "model is 'n', not 'm'" in run("gate", old, "--thresholds", "t.json", "--judge-model", "n", code=2).err

    before = json.loads((here / "t.json").read_text())
    run("baseline", ragas_file(here / "v2.csv", lambda at: False), "--thresholds", "t.json")
    after = json.loads((here / "t.json").read_text())
    assert after["baseline_version"] == "v2"
    assert {key for key, value in after["rules"][0].items() if value != before["rules"][0][key]} == {"baseline", "seal"}
    run("gate", old, "--thresholds", "t.json", code=1)
    assert "lower the bar" in run("baseline", worse, "--thresholds", "t.json", code=1).err
    run("baseline", "v2.csv", "--thresholds", "t.json", "--format", "ragas", "-o", "g.py")
    assert json.loads((here / "t.json").read_text()) == after


def test_a_format_picks_its_own_tools_judge_or_writes_nothing(here):
    study = write_rated_study(here / "study")
    assert "GATE_JUDGE_MODEL" in run("thresholds", study, "-o", "test_gate.py", "--format", "ragas").err
    assert "def test_run" in (here / "test_gate.py").read_text()
    assert (
        "fails with a chance of about"
        in run("thresholds", study, "-o", "g.py", "--format", "ragas", "--per-answer").out
    )
    run("thresholds", study, "-o", "gate.yaml", "--format", "promptfoo", code=1)
    assert not (here / "gate.yaml").exists()


def gated(here, file, scores, *options, code):
    written(here / "t.json", file if isinstance(file, str) else file.to_text())
    return run("gate", write_run(here / "run", scores), "--thresholds", "t.json", *options, code=code)


def test_a_windows_pipe_gets_every_character(here):
    written(here / "t.json", thresholds([1] * 20).to_text())
    command = [sys.executable, "-m", "annotator", "gate", write_run(here / "run", [1] * 20), "--thresholds", "t.json"]
    piped = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"PASSED" in piped.stdout and b"?" not in piped.stdout


def test_failed_scores_do_not_raise_the_mean(here):
    assert "1 of 2 scored" in gated(here, thresholds([1, 1]), [1.0, float("nan")], code=2).err


def test_a_missing_threshold_is_an_error_and_zero_is_honoured(here):
    tree = json.loads(thresholds([1] * 10).to_text())
    del tree["rules"][0]["threshold"]
    assert "`rules.1.threshold` is missing" in gated(here, json.dumps(tree), [1] * 10, code=2).err
    at_zero = thresholds([0] * 10, rules=[rule(threshold=0.0, min_pass_rate=1.0)])
    gated(here, at_zero, [0] * 10, code=0)
    gated(here, at_zero, [-0.1] + [0] * 9, code=1)


def test_failing_results_exit_1_and_empty_ones_2(here):
    gated(here, thresholds([1] * 10), [0] * 10, code=1)
    gated(here, thresholds([1] * 10), [], code=2)
    for name, text in (
        ("a.csv", ""),
        ("b.csv", "user_input,response\n"),
        ("c.json", "[]"),
        ("d.json", '{"testCases": []}'),
    ):
        assert len(run("gate", written(here / name, text), "--thresholds", "t.json", code=2).err.splitlines()) == 1


def test_cannot_tell_wins_over_a_failure(here):
    gated(here, thresholds([1] * 10), [0] * 8 + [None] * 2, code=2)


def test_a_judge_with_a_steady_offset_gets_a_usable_threshold(here):
    study = write_rated_study(here / "study")
    scores = (study / "scores.csv").read_text().replace(",1\n", ",6\n").replace(",0\n", ",2\n")
    (study / "scores.csv").write_text(scores)
    run("thresholds", study, "-o", "t.json")
    assert 2 < json.loads((here / "t.json").read_text())["rules"][0]["threshold"] < 6
    run("gate", study, "--thresholds", "t.json", "--version", "old")
    run("gate", study, "--thresholds", "t.json", "--version", "poor", code=1)


def test_all_outputs_and_none_left_over_from_an_earlier_run(here):
    outputs = ("--json", "--junit", "ci/gate.xml", "--markdown", "ci/gate.md")
    verdict = json.loads(gated(here, thresholds([1] * 20), [0] * 10 + [1] * 10, *outputs, code=1).out)
    assert (verdict["passed"], verdict["rules"][0]["comparisons"][0]["change"]["value"]) == (False, -0.5)
    assert ElementTree.parse(here / "ci/gate.xml").getroot().get("failures") == "1"
    assert "| q3 | 1 | 0 |" in (here / "ci/gate.md").read_text(encoding="utf-8")
    gated(here, thresholds([1] * 20), [None] * 20, *outputs, code=2)
    assert ElementTree.parse(here / "ci/gate.xml").getroot().get("errors") != "0"
    assert "0 of 20 scored" in (here / "ci/gate.md").read_text(encoding="utf-8")
    gated(here, thresholds([1] * 20), [1] * 20, "--junit", "t.json", code=2)


def test_the_way_on_from_a_gate_names_no_version_that_the_user_did_not_give(tmp_path):
    results = tmp_path / "results.csv"
    results.write_bytes(sample("faults/files/03-gate-run.csv").read_bytes())
    said = run("gate", results, "--thresholds", sample("faults/files/03-thresholds.json"), code=2).err
    assert f"judgeproof release {results} --thresholds" in said and "--version" not in said
