"""`release`, from the gate's verdict through people's check to the file that turns CI green."""

import json
import re
import shlex
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from scipy.optimize import brentq

from annotator.cli.common import load_study
from calibration import build_report, read_study
from calibration.analysis.evidence import Evidence
from calibration.analysis.releases.build import releases_from
from calibration.analysis.releases.check import advise, whole_run_change
from calibration.io.delimited import csv_text
from calibration.render.release_summary import release_summary
from calibration.report.midway import midway_sentences
from calibration.report.releases.latest import release_to_decide
from calibration.stats.betting import anytime_mean
from calibration.stats.estimate import Estimate
from calibration.study.steps import open_steps
from tests.support.app import run
from tests.support.gates import answer_text, two_rated_versions, write_rated_study, write_run
from tests.support.importing import written

QUESTIONS = 60


@pytest.fixture(scope="module")
def first_study(tmp_path_factory):
    """The bytes of a database with two reviewers, and of its thresholds file, whose baseline is `old`."""
    folder = tmp_path_factory.mktemp("first")
    db = ("--db", folder / "first.db")
    run("import", write_rated_study(folder / "study", questions=QUESTIONS), *db)
    for name in ("cy", "di"):
        run("invite", name, *db)
    run("thresholds", "-o", folder / "t.json", *db)
    run("backup", folder / "copy.db", *db)
    return {"judgeproof.db": (folder / "copy.db").read_bytes(), "t.json": (folder / "t.json").read_bytes()}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch, first_study):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JUDGEPROOF_DB", raising=False)
    for name, content in first_study.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def results(path, changed, *, says="INVENTED", score=0, question="Question {}?"):
    """Ragas's table for `old`, but for the questions in `changed`, of which `old` has one in ten bad."""
    rows = [
        [question.format(at), [f"Passage {at}."], f"Now {at} is {says}.", score]
        if at in changed
        else [question.format(at), [f"Passage {at}."], answer_text(at, at % 10 == 1), int(at % 10 != 1)]
        for at in range(QUESTIONS)
    ]
    header = ["user_input", "retrieved_contexts", "response", "faithfulness"]
    return written(path, csv_text(header, ([q, repr(passages), *rest] for q, passages, *rest in rows)))


def release(path, *options, version="v2", code):
    return run("release", path, "--version", version, "--thresholds", "t.json", "--seed", 1, *options, code=code)


def study():
    return load_study(None, None, None)


def latest():
    return releases_from(Evidence(study()))[1][-1]


def review(here, lenient=None):
    """The reviewers reject what says INVENTED, but for a lenient one."""
    now = study()
    rows = [
        [
            step.item_ids[0],
            task.reviewer,
            "faithfulness",
            1 if "INVENTED" in now.item_by_id[step.item_ids[0]].answer and task.reviewer != lenient else 5,
        ]
        for task, steps in open_steps(now)
        for step in steps
    ]
    run("import", written(here / "ratings.csv", csv_text(["item_id", "reviewer", "criterion", "value"], rows)))


GOOD = [at for at in range(QUESTIONS) if at % 10 != 1]


def test_the_gates_own_command_draws_changed_questions_with_their_chances_once(here):
    path = results(here / "v2.csv", GOOD[:30])
    offer = run("gate", path, "--thresholds", "t.json", code=1).out.splitlines()[-1]
    for _ in range(2):
        assert "waiting for people's check" in run(*shlex.split(offer)[1:], code=1).out
    now = study()
    midway = midway_sentences(build_report(now), Evidence(now))
    assert midway == ["The decision on v2 waits for ratings of 20 changed questions."]
    assert (len(now.releases), len(now.tasks), len(now.chances)) == (1, 2 * 20, 2 * 30)
    assert {sample.probability for sample in now.samples} == {20 / 30}
    for task in now.tasks:
        shown = {now.item_by_id[item_id].version: now.item_by_id[item_id] for item_id in task.item_ids}
        assert (shown.keys(), shown["v2"].answer[:3]) == ({"old", "v2"}, "Now")
    assert sum(now.item_by_id[task.item_a].version == "old" for task in now.tasks) == 20


def test_people_find_a_worse_run_worse_over_the_whole_run_and_their_labels_join_the_calibration(here):
    path = results(here / "v2.csv", GOOD[:30])
    release(path, code=1)
    review(here)
    assert "Don't ship v2: people found it worse." in release(path, code=1).out
    (found,) = latest().by_people
    assert found.change.value == pytest.approx(-30 / QUESTIONS)
    evidence = Evidence(study())
    labels = evidence.labels["faithfulness"]
    assert np.sum(labels.counting & (evidence.versions == "v2")) == 20
    (row,) = (row for row in json.loads(run("report", "--json").out)["releases"] if row["version"] == "v2")
    assert (row["gate"], row["people"], row["people_change"]["value"]) == ("failed", "worse", -0.5)
    assert row["acceptance"]["low"] < 24 / QUESTIONS < row["acceptance"]["high"]


def test_a_false_alarm_is_accepted_and_the_file_turns_the_gate_green(here):
    path = results(here / "v2.csv", GOOD[:30], says="as sound", question="question  {}?")
    release(path, code=1)
    review(here)
    said = release(path, code=1).out
    assert ("Ship v2: it failed the gate, but" in said, "10 changed questions are left" in said) == (True, True)
    release(path, "--more", code=1)
    assert (latest().drawn, latest().people) == (30, "waiting")
    review(here)
    release(path, "--accept", " ", code=2)
    release(path, "--accept", "The judge dislikes the new wording.", code=0)
    run("gate", path, "--thresholds", "t.json")
    file = json.loads((here / "t.json").read_text())
    assert (file["baseline_version"], file["anchor"]) == ("v2", {"version": "v2"})
    assert file["accepted"]["reason"] == "The judge dislikes the new wording."
    assert "Of 30 changed questions that they read, 0 got worse" in file["accepted"]["evidence"]
    run("export", "out")
    assert releases_from(Evidence(read_study(here / "out"))) == releases_from(Evidence(study()))
    run("undo", json.loads(run("history", "--json").out)["changes"][-1]["number"])
    assert latest().decided is None


def test_exporting_again_keeps_the_accepted_release_and_never_picks_one_that_waits(here):
    def exported(*options):
        (here / "again.json").unlink(missing_ok=True)
        said = run("thresholds", "-o", "again.json", *options)
        return json.loads((here / "again.json").read_text()), said.err

    path = results(here / "v2.csv", GOOD[:30], says="as sound")
    release(path, code=1)
    review(here)
    assert exported()[0]["baseline_version"] == "old"
    release(path, "--accept", "The judge dislikes the new wording.", code=0)
    file, _ = exported()
    assert (file["baseline_version"], file["accepted"]["reason"]) == ("v2", "The judge dislikes the new wording.")
    run("gate", path, "--thresholds", "again.json")
    file, warnings = exported("--baseline-version", "old")
    assert "accepted" not in file and "the release that was last accepted is v2" in warnings


def test_even_splits_in_a_check_are_named_before_the_lead_decides(here):
    path = results(here / "v2.csv", GOOD[:30])
    release(path, code=1)
    review(here, lenient="di")
    assert "reviewers split evenly on 20 answers" in release(path, code=1).out
    assert release_to_decide([latest()]) == "Decide 20 even splits in the check of v2, then accept or reject it."


def test_a_decline_is_not_accepted_although_reviewers_find_it_faithful(here):
    answering = results(here / "v2.csv", GOOD[:30], score=1).read_text()
    release(written(here / "v2.csv", re.sub(r"Now \d+ is INVENTED", "I don't know", answering)), code=1)
    review(here)
    assert latest().people == "worse"


def test_a_baseline_that_the_study_lacks_is_asked_for_and_the_drop_since_the_anchor_is_shown(here):
    between, new = results(here / "results.csv", GOOD[:4]), results(here / "new.csv", GOOD[:8])
    run("baseline", between, "--thresholds", "t.json")
    assert "--baseline RESULTS" in release(new, code=2).err
    assert study().versions == ("old", "poor")
    release(new, "--baseline", between, code=1)
    review(here)
    assert (latest().baseline_version, latest().changed, latest().failed_otherwise) == ("results", 4, True)
    said = release(new, "--accept", "Known, and worth it.", code=0).out
    assert re.search(r"against the anchor old, about 1\d points fewer", said)
    run("gate", new, "--thresholds", "t.json")


def test_a_run_without_tags_takes_its_baselines_so_that_a_right_refusal_is_no_loss(here):
    tags = [["unanswerable"] if at in GOOD[:20] else [] for at in range(QUESTIONS)]
    db = ("--db", "tagged.db")
    run("import", write_rated_study(here / "study", questions=QUESTIONS, tags=tags), *db)
    run("thresholds", "-o", "t.json", *db)
    declining = re.sub(
        r"Now \d+ is INVENTED", "I don't know", results(here / "v2.csv", GOOD[:20], score="").read_text()
    )
    release(written(here / "v2.csv", declining), "--questions", 0, *db, code=0)
    rows, _ = releases_from(Evidence(load_study(None, "tagged.db", None)))
    assert rows[-1].acceptance.value > 0.75


def test_what_the_gate_refuses_and_a_name_that_is_taken_stay_out_of_the_study(here):
    assert "off the scale" in release(results(here / "a.csv", GOOD[:3], score=85), code=2).err
    for name in ("old", "poor"):
        assert "name of its own" in release(results(here / "b.csv", GOOD[:3]), version=name, code=2).err
    assert (study().versions, study().releases) == (("old", "poor"), ())


def test_people_can_check_a_run_on_which_the_judge_broke(here):
    release(results(here / "v2.csv", GOOD[:20], score=""), code=2)
    review(here)
    assert (latest().gate, latest().advice) == ("cannot_tell", "dont_ship")


def test_a_folder_that_reuses_its_ids_every_week_and_a_study_without_reviewers(here):
    for name in ("cy", "di"):
        run("revoke", name)
    for version in ("v2", "v3"):
        folder = write_run(here / version, [1] * QUESTIONS, version=version)
        items = (folder / "items.jsonl").read_text().replace('"tags"', '"contexts": ["So."], "tags"')
        written(folder / "items.jsonl", items)
        assert "no reviewers" in release(folder, version=version, code=0).err
    assert [check.version for check in releases_from(Evidence(study()))[1]] == ["v2", "v3"]


def test_the_managers_page_has_no_users_text_statistic_or_command(here):
    path = results(here / "v2.csv", GOOD[:30])
    release(path, code=1)
    review(here)
    release(path, "--reject", "SECRET reason", code=0)
    page = release_summary(*releases_from(Evidence(study())), date(2026, 3, 9))
    text = re.sub(r"(?s)<style>.*</style>|<[^>]+>", " ", page)
    assert all(words in text for words in ("Don&#39;t ship v2.", "9 March 2026", "about 50 more unacceptable answers"))
    assert not re.search(r"(?i)secret|invented|question \d|interval|auc|alpha|p-value|judgeproof|ragas|--", text)


def test_the_interval_is_where_the_bets_reach_forty_times_their_stake():
    values = np.array([-1.0] * 6 + [0.0] * 13 + [1.0])

    def wealth(mean):
        return np.mean([np.prod(1 + stake * (mean - values) / (1 - mean)) for stake in (0.25, 0.5, 0.75, 0.95)])

    found = anytime_mean(values, np.arange(20), empty="")
    assert found.high == pytest.approx(brentq(lambda mean: wealth(mean) - 40, -0.25, 0.9), abs=0.002)


def test_a_lead_who_keeps_looking_seldom_reads_an_equal_version_as_worse():
    rng, misled = np.random.default_rng(0), 0
    for _ in range(200):
        changes = rng.choice([-1.0, 0.0, 1.0], 100, p=[0.25, 0.5, 0.25])
        looks = (
            whole_run_change(changes[:n], np.arange(n), changed=100, lost=0, questions=100) for n in range(10, 101, 10)
        )
        misled += any(change.is_below(0) for change in looks)
    assert misled <= 10


@pytest.mark.parametrize(
    ("gate", "change", "otherwise", "advice"),
    [
        ("passed", (-0.3, -0.5, -0.1), False, "dont_ship"),
        ("passed", (-0.15, -0.4, 0.1), False, "open"),
        ("passed", (-0.05, -0.3, 0.2), False, "ship"),
        ("failed", (-0.05, -0.3, 0.2), False, "dont_ship"),
        ("failed", (0.0, -0.2, 0.2), False, "ship"),
        ("failed", (0.0, -0.2, 0.2), True, "open"),
        ("failed", None, False, "dont_ship"),
        ("cannot_tell", (0.0, -0.2, 0.2), False, "open"),
    ],
)
def test_the_advice(gate, change, otherwise, advice):
    changes = [Estimate(value=change[0], low=change[1], high=change[2], n=20)] if change else []
    assert advise(gate, changes, 0.03, failed_otherwise=otherwise) == advice


def test_acceptance_is_comparable_across_a_change_of_judge():
    """Only the old judge scored `old`, and only one on another scale scored `new`. People accept 80% and 50%."""
    rng = np.random.default_rng(0)
    accepted = np.array([rng.permutation(200) < 160, rng.permutation(200) < 100])
    scores = accepted + rng.normal(0, 0.3, accepted.shape)
    both = two_rated_versions(*scores, accepted=accepted)
    rescaled = [
        replace(score, judge="other", score=40 + 30 * score.score) if score.item_id.startswith("new") else score
        for score in both.scores
    ]
    some = tuple(rating for at, rating in enumerate(both.ratings) if at % 4 == 0)
    items = tuple(replace(item, contexts=("So.",)) for item in both.items)
    (new, old), _ = releases_from(Evidence(replace(both, items=items, scores=tuple(rescaled), ratings=some)))
    assert (old.judge, new.judge) == ("ragas/faithfulness", "other")
    assert old.acceptance.low < 0.8 < old.acceptance.high
    assert new.acceptance.low < 0.5 < new.acceptance.high < old.acceptance.low
