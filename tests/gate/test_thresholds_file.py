"""The thresholds file through new exports, merges and a change of judge."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.released.fixtures import SECOND, copy_of
from tests.support.app import run
from tests.support.importing import written
from tests.support.shop import edit_file, file_tree, gated, is_bad, rows_of, saved, spoiling

pytestmark = pytest.mark.usefixtures("shop")


def rate(version, rows):
    ratings = (
        {"question": row["user_input"], "answer": row["response"], "r1": 1 if is_bad(row) else 5} for row in rows
    )
    run("import", saved(list(ratings), "rated.csv"), "--ratings", "r1=faithfulness", "--version", version)


@pytest.mark.parametrize("name", ["t.json", "first.json"])
def test_three_good_ratings_do_not_make_a_bad_version_the_baseline(name):
    run("import", "thirty-bad.csv", "--version", "v2")
    rate("v2", [row for row in rows_of("thirty-bad.csv") if not is_bad(row)][:3])
    run("thresholds", "-o", name)
    assert (file_tree(name)["baseline_version"], file_tree(name)["anchor"]) == ("v1", {"version": "v1"})


def test_a_first_export_asks_where_people_and_the_judge_favour_different_versions():
    better = [
        row | {"response": f"It can be returned, {at}.", "faithfulness": 0.9} if is_bad(row) else row
        for at, row in enumerate(rows_of("v1.csv"))
    ]
    run("import", saved(better), "--version", "v2")
    rate("v2", better[:5])
    assert "--baseline-version" in run("thresholds", "-o", "first.json", code=2).err
    run("thresholds", "-o", "first.json", "--baseline-version", "v2")


def test_a_new_export_keeps_a_baseline_that_the_study_lacks_and_its_anchor():
    run("baseline", saved(spoiling(range(3)), "week2.csv"), "--thresholds", "t.json")
    before = file_tree()
    run("thresholds", "-o", "t.json")
    assert file_tree() == before
    assert "which the study lacks" in run("thresholds", "-o", "t.json", "--judge", "panel", code=2).err
    run("import", "week2.csv", "--version", "second")
    run("thresholds", "-o", "t.json", "--judge", "panel")
    assert (file_tree()["baseline_version"], file_tree()["anchor"]["version"]) == ("week2", "v1")
    assert file_tree()["anchor"]["answers"] == before["anchor"]["answers"]


def test_a_users_edits_outlast_a_new_export_and_a_new_baseline():
    first = min(file_tree()["questions"])

    def edit(tree):
        tree.update(max_drop=1, must_pass=["vital"], _note="Ask Support first.")
        tree["rules"][0].update(min_pass_rate=0.75, threshold=0.72, must_pass_threshold=0.01, _why="Audit.")
        tree["questions"][first].update(tags=["vital"], _note="From a complaint.")

    def edits():
        tree = file_tree()
        rule = [tree["rules"][0][key] for key in ("min_pass_rate", "threshold", "must_pass_threshold", "_why")]
        return [tree["max_drop"], tree["must_pass"], tree["_note"], *rule, tree["questions"][first]]

    edit_file(edit)
    before = edits()
    for command in (("thresholds", "-o"), ("baseline", "v1.csv", "--thresholds"), ("thresholds", "-o")):
        run(*command, "t.json")
        assert edits() == before
    run("thresholds", "-o", "t.json", "--max-drop", 3, "--policy", "balanced")
    assert (edits()[0], edits()[3], edits()[4]) == (3, 0.75, 0.7)


def test_a_fitted_threshold_follows_new_labels():
    harsher = [
        {"question": r["user_input"], "r1": 1, "r2": 1} for r in rows_of("v1.csv") if float(r["faithfulness"]) < 0.85
    ]
    run("import", saved(harsher), "--ratings", "r1=faithfulness", "--ratings", "r2=faithfulness")
    assert "moves from 0.7 to" in run("thresholds", "-o", "t.json").out


def test_an_export_over_a_file_of_version_2_keeps_its_runs_and_limits(shop):
    study, file = copy_of("study", shop, SECOND), copy_of("gate/thresholds.json", shop, SECOND)
    before = file_tree(file)
    run("thresholds", study, "-o", file)
    after = file_tree(file)
    assert (after["format_version"], after["accepted"]) == (3, before["accepted"])
    assert after["anchor"]["marks"] == before["anchor"]["marks"]
    for key in ("baseline", "threshold", "min_pass_rate"):
        assert after["rules"][0][key] == before["rules"][0][key]
    assert ("example.com" in str(before), "example.com" in str(after)) == (True, False)


def test_what_is_no_thresholds_file_is_not_written_over():
    before = Path("v1.csv").read_bytes()
    assert "not a thresholds file" in run("thresholds", "-o", "v1.csv", code=2).err
    assert Path("v1.csv").read_bytes() == before


def git(*words, check=True):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    subprocess.run(["git", *identity, *words], check=check, capture_output=True)


@pytest.mark.parametrize("strategy", [(), ("-X", "theirs"), ("-X", "ours")])
def test_no_merge_gives_a_baseline_that_no_run_had_and_the_way_on_works(strategy):
    git("init", "-b", "start")
    git("add", "t.json")
    git("commit", "-m", "Gate")
    for branch, spoilt in (("origin/main", range(2)), ("ours", range(40, 42))):
        git("checkout", "-b", branch, "start")
        name = branch[-4:]
        run("release", saved(spoiling(spoilt)), "--version", name, "--thresholds", "t.json", "--accept", "Fine.")
        git("commit", "-am", branch)
    git("merge", *strategy, "origin/main", check=False)
    merged = saved(spoiling([0, 1, 40, 41]))
    refusal = gated(merged, code=2).err
    assert ("no run had this baseline" if strategy else "a merge has left two baselines") in refusal
    run("thresholds", "-o", "t.json", code=2)
    git(*shlex.split(re.search(r"`git (.*?)`", refusal)[1]))
    run("baseline", merged, "--thresholds", "t.json")
    gated(merged, code=0)


def rescored(name):
    """A judge that is a little kinder."""
    return saved(
        [row | {"faithfulness": round(0.3 + 0.7 * float(row["faithfulness"]), 3)} for row in rows_of(name)],
        f"new-{name}",
    )


def test_the_path_from_a_retired_model_to_a_new_judge():
    run("import", "v1.csv", "--version", "v1", "--judge-model", "old")
    run("import", "unchanged-in-quality.csv", "--version", "v2", "--judge-model", "old")
    run("thresholds", "-o", "t.json", "--baseline-version", "v2", "--min-pass-rate", 0.5)
    baseline, new = rescored("unchanged-in-quality.csv"), ("--judge-model", "new")
    said = re.search(r"`judgeproof (thresholds .*?)`", gated(baseline, *new, code=2).err)[1]
    switch = shlex.split(said.replace("FILE", "t.json"))
    run("import", baseline, "--version", "v2", *new)
    assert "no score for 100 of the 100 rated answers, in v1" in run(*switch, code=1).err
    run("import", rescored("v1.csv"), "--version", "v1", *new)
    assert "--judge ragas/faithfulness@new" in run("thresholds", "-o", "t.json").out
    assert "As a replacement for ragas/faithfulness" in run(*switch).out
    assert (file_tree()["baseline_version"], file_tree()["rules"][0]["min_pass_rate"]) == ("v2", 0.5)
    gated(baseline, *new, code=0)
    gated(rescored("thirty-bad.csv"), *new, code=1)


def test_the_path_from_a_judge_that_changed_unannounced():
    assert "`import` them with --judge-model. Then export again" in gated(rescored("v1.csv"), code=2).err
    run("import", "new-v1.csv", "--version", "v1", "--judge-model", "new")
    run("thresholds", "-o", "t.json")
    gated("new-v1.csv", "--judge-model", "new", code=0)
    gated(rescored("six-bad.csv"), "--judge-model", "new", code=1)


def test_no_address_or_key_reaches_the_file(shop):
    rows = [row | {"session_id": f"user{at // 2}@example.com"} for at, row in enumerate(rows_of("v1.csv"))]
    run("baseline", saved(rows), "--thresholds", "t.json")
    assert len({question["group"] for question in file_tree()["questions"].values()}) == 50
    assert "example.com" not in str(file_tree())
    for option in ("api_key=abc", "OPENAI_API_KEY=abc", "api_base=https://me:abc@host/v1", "x=sk-FAKE0123456789"):
        for command in (("import", "v1.csv"), ("gate", "six-bad.csv", "--thresholds", "t.json", "--markdown", "g.md")):
            assert "looks like a secret" in run(*command, "--judge-option", option, code=2).err
        assert option.partition("=")[2] not in Path("g.md").read_text()
    gated("v1.csv", "--judge-option", "max_tokens=100", code=0)
    run("export", "study")
    written(shop / "study/judges.yaml", "ragas/faithfulness: {options: {api_key: abc, temperature: 0}}")
    run("thresholds", "study", "-o", "t.json")
    assert file_tree()["rules"][0]["fingerprint"] == {"options": {"temperature": 0}}


def test_a_version_whose_declines_people_rated_well_is_not_the_first_baseline():
    declining = [
        row | {"response": "I don't know.", "faithfulness": 1.0} if is_bad(row) else row
        for row in rows_of("thirty-bad.csv")
    ]
    run("import", saved(declining), "--version", "v2")
    rated = [{"question": row["user_input"], "answer": row["response"], "r1": 5} for row in declining]
    run("import", saved(rated, "rated.csv"), "--ratings", "r1=faithfulness", "--version", "v2")
    run("thresholds", "-o", "first.json")
    assert file_tree("first.json")["baseline_version"] == "v1"
