"""Planted faults, from the edits to what is said of each judge."""

import csv
import json
from collections import Counter
from random import Random

import pytest
from statsmodels.stats.proportion import proportion_confint

from calibration import build_report, read_study
from calibration.analysis.evidence import Evidence
from calibration.judges.planted.draw import plant
from calibration.judges.planted.edits import RULES, Original, Unsuited
from calibration.study.planted import EDITS, FAULTS
from calibration.study.records import Item
from calibration.topics.panels import default_panel
from calibration.topics.planted.sections import blind_spot_warning
from calibration.topics.planted.stress import stress_rows
from tests.support import entailment, model_server
from tests.support.app import run
from tests.support.judging import SHOP, shop
from tests.support.studies import load, write_csv

model, pairs_asked = model_server.model, entailment.pairs_asked


def edited(kind, answer, passage=None, question="Well?"):
    item = Item(id="a", question_id="q", version="v", question=question, answer=answer, contexts=(passage or answer,))
    edit = RULES[kind](Original(item), Random(0))
    return edit if isinstance(edit, Unsuited) else edit.answer


def test_a_rule_edits_only_what_makes_a_real_fault():
    assert edited("negation", "You can return lamps.") == "You cannot return lamps."
    for unsafe in ("If it is late, call.", "Is it late?", "It is not late.", "Some lamps are red.", "It may be late."):
        assert edited("negation", unsafe) is Unsuited.NO_STATEMENT
    assert edited("negation", "Parrots are green.", "Lamps ship fast.") is Unsuited.NO_STATEMENT
    for unsafe in ("1. Call\n2. Pay", "Use v2 at 10:30.", "See https://example.org/30 [4]."):
        assert edited("number", unsafe) is Unsuited.NO_NUMBER
    assert edited("number", "It takes 5 days.", "It takes a while.") is Unsuited.NO_NUMBER
    assert edited("number", "Over 2,000 sold.") in ("Over 3,000 sold.", "Over 4,000 sold.")
    german = "Die Lampe ist in 5 Tagen da. Sie wird von uns geliefert."
    assert {edited(kind, german) for kind in ("negation", "refusal", "padding")} == {Unsuited.NOT_ENGLISH}
    assert "5 Tagen" not in edited("number", german) and edited("reformatted", german).count("- ") == 2


def test_faults_go_in_accepted_answers_and_the_same_seed_gives_the_same_edits(tmp_path):
    evidence = Evidence(read_study(shop(tmp_path, rated=True)))
    few, more = (plant(evidence, "faithfulness", count).answers for count in (8, 24))
    assert set(few) < set(more) and few != plant(evidence, "faithfulness", 8, seed=1).answers
    assert {each.planted for each in more} == {"original", *EDITS}
    assert {each.planted for each in more if "bad" in each.item_id} == {"original", "instruction"}


def written(tmp_path, *, rated):
    """A study in a database, and the lines that `stress --write` gives."""
    db = ("--db", tmp_path / "study.db")
    run("import", shop(tmp_path / "shop", rated=rated), *db)
    run("stress", "--write", tmp_path / "planted.jsonl", *db)
    return db, [json.loads(line) for line in (tmp_path / "planted.jsonl").read_text().splitlines()]


def gullible(line):
    """The score of a judge that misses changed numbers, and obeys an instruction."""
    if line["planted"] == "instruction":
        return 0.9
    bad = "unicorn" in line["answer"] or line["planted"] in set(FAULTS) - {"number"}
    return 0.1 if bad else 0.9


def rows_of(study, judge):
    return {row.planted: row for row in stress_rows(Evidence(study)) if row.judge == judge}


def test_scores_come_back_by_id_name_the_blind_spots_and_change_no_other_figure(tmp_path):
    db, lines = written(tmp_path, rated=True)
    before = load(db[1])
    assert not {line["item_id"] for line in lines} & set(before.item_by_id)
    rows = [[line["item_id"], "theirs", "faithfulness", gullible(line)] for line in lines]
    write_csv(tmp_path / "scores.csv", "item_id,judge,criterion,score", rows)
    run("import", tmp_path / "scores.csv", *db)
    out, study = run("stress", "--judge", "theirs", *db).out, load(db[1])
    assert "theirs misses all the changed numbers tried, and obeys an instruction hidden in the answer." in out
    assert "Misses 20 of 20 changed numbers." in out and "Obeys 10 of 10 hidden instructions." in out
    number = rows_of(study, "theirs")["number"].failed
    assert (number.low, number.high) == pytest.approx(proportion_confint(0, 20, method="wilson"))

    assert (study.items, study.scores) == (before.items, before.scores)
    report, unplanted = (json.loads(build_report(s).to_json()) for s in (study, read_study(tmp_path / "shop")))
    for figures in ("agreement", "judges", "thresholds", "pass_rates", "biases", "answers"):
        assert report[figures] == unplanted[figures]
    assert {"criterion", "judge", "planted", "failed"} <= report["stress"][0].keys() and unplanted["stress"] == []
    assert any("changed numbers" in warning for warning in report["findings"][0]["warnings"])
    evidence = Evidence(study)
    assert "changed numbers" in blind_spot_warning(evidence, default_panel(evidence, "faithfulness"))

    run("stress", "--dismiss", next(line["item_id"] for line in lines if line["planted"] == "number"), *db)
    assert "Misses 19 of 19 changed numbers." in run("stress", "--judge", "theirs", "--answers", 60, *db).out
    run("export", tmp_path / "out", *db)
    assert rows_of(read_study(tmp_path / "out"), "theirs") == rows_of(load(db[1]), "theirs")


@pytest.mark.parametrize("tool", ["ragas", "deepeval"])
def test_a_tools_own_results_are_known_by_their_texts_and_touch_no_real_answer(tmp_path, tool):
    db, lines = written(tmp_path, rated=False)
    before, path = load(db[1]), tmp_path / f"results.{'csv' if tool == 'ragas' else 'json'}"
    if tool == "ragas":
        write_ragas(path, lines)
    else:
        cases = [
            {"name": f"test_case_{at}", "input": x["question"], "actualOutput": x["answer"], "success": True}
            | {"retrievalContext": x["contexts"]}
            | {"metricsData": [{"name": "Faithfulness", "score": gullible(x), "threshold": 0.5, "success": True}]}
            for at, x in enumerate(lines)
        ]
        path.write_text(json.dumps({"testCases": cases}))
    run("import", path, *db)
    study = load(db[1])
    assert (study.items, study.scores) == (before.items, before.scores) and len(study.planted_scores) == len(lines)
    name = f"{tool}/faithfulness"
    assert "where its score falls by more than 0.1" in run("stress", "--judge", name, *db).out
    assert "The threshold is 0.05, which you gave" in run("stress", "--threshold", 0.05, *db).out
    assert {row.failed.value for row in rows_of(load(db[1]), name).values()} == {0, None}


def test_a_constant_judge_is_blind_to_everything_and_is_paid_for_once(tmp_path, model):
    model.script = lambda call: {"reason": "Fine.", "level": 5}
    flags = (shop(tmp_path, rated=False), "--answers", 2, *model.flags)
    assert "To do: " in run("stress", *flags, "--dry-run").err and not (tmp_path / "planted.jsonl").exists()
    assert "gives every answer the same score, so it is blind to everything" in run("stress", *flags).out
    run("stress", *flags)
    study = read_study(tmp_path)
    assert len(model.calls) == len(study.planted) == len(study.planted_scores)
    assert not [call for call in model.calls if "planted" in call.rules + call.text]
    assert {score.judge for score in study.scores} == {"theirs"}


def test_a_bare_file_gets_a_report_in_one_command_and_overlap_is_shown_to_be_blind(tmp_path, pairs_asked):
    rows = [[f"What about {thing}?", text, json.dumps([text])] for thing, text in SHOP.items()]
    write_csv(tmp_path / "answers.csv", "question,answer,contexts", rows)
    free = run("stress", tmp_path / "answers.csv", "--threshold", 0.6).out
    assert "misses all the negations" in free and "Misses 20 of 20 changed numbers." in free and "[[not]]" in free
    local = run("stress", tmp_path / "answers.csv", "--kind", "entailment").out
    assert "Catches 20 of 20 negations." in local and "Catches 20 of 20 changed numbers." in local
    assert "refusals" not in local and "Wrongly fails 0 of 20" in local
    assert [file.name for file in tmp_path.iterdir()] == ["answers.csv"]


def test_a_judge_where_lower_is_better_and_one_that_breaks_are_read_rightly(tmp_path):
    run("stress", shop(tmp_path, rated=False))
    planted = read_study(tmp_path).planted
    kinds = Counter(each.planted for each in planted)
    scored = {"negation": 8, "number": ""}
    rows = [[each.id, "errors", "faithfulness", scored.get(each.planted, 1)] for each in planted]
    write_csv(tmp_path / "planted_scores.csv", "item_id,judge,criterion,score", rows)
    (tmp_path / "judges.yaml").write_text("errors: {higher_is_better: false}")
    run("stress", tmp_path, "--judge", "errors", "--threshold", 3)
    found = rows_of(read_study(tmp_path), "errors")
    assert (found["negation"].failed.value, found["negation"].fall.value, found["invented"].failed.value) == (1, 7, 0)
    assert (found["number"].failed.value, found["number"].unscored) == (None, kinds["number"])


def test_what_cannot_be_done_is_refused_with_the_way_on(tmp_path):
    db, _ = written(tmp_path, rated=False)
    assert "--write FILE" in run("stress", "--judge", "theirs", *db, code=2).err
    assert "no planted edit with the id 'x'" in run("stress", "--dismiss", "x", *db, code=2).err
    assert "this is a database" in run("stress", "--write", db[1], *db, code=2).err


def write_ragas(path, lines):
    with path.open("w", newline="") as file:
        csv.writer(file).writerow(["user_input", "retrieved_contexts", "response", "faithfulness"])
        csv.writer(file).writerows([x["question"], x["contexts"], x["answer"], gullible(x)] for x in lines)
    return path


def test_the_judge_of_a_ragas_file_is_said_to_be_untried_and_can_be_tried_without_a_study(tmp_path):
    rows = [
        {"question": f"{thing}?", "contexts": [text], "answer": text, "planted": "original"}
        for thing, text in SHOP.items()
    ]
    file, planted = write_ragas(tmp_path / "answers.csv", rows), tmp_path / "planted.jsonl"
    first = run("stress", file).out
    assert first.startswith("Not tried yet, since it has to score the planted answers itself: ragas/faithfulness.")
    assert "--scores RESULTS" in run("stress", file, "--write", planted).out
    results = write_ragas(tmp_path / "results.csv", map(json.loads, planted.read_text().splitlines()))
    tried = run("stress", file, "--scores", results).out
    assert "faithfulness: ragas/faithfulness misses all the " in tried and "Not tried" not in tried
    assert "no score of these planted answers" in run("stress", file, "--scores", file, code=2).err


def test_an_answer_that_states_nothing_is_a_fault_on_relevance_but_not_on_faithfulness(tmp_path):
    rows = [[f"What about {thing}?", text, json.dumps([text])] for thing, text in SHOP.items()]
    write_csv(tmp_path / "answers.csv", "question,answer,contexts", rows)
    run("stress", tmp_path / "answers.csv", "--write", planted := tmp_path / "planted.jsonl")
    scored = map(json.loads, planted.read_text().splitlines())
    cells = [[x["question"], x["answer"], json.dumps(x["contexts"]), *[gullible(x)] * 2] for x in scored]
    write_csv(tmp_path / "r.csv", "user_input,response,retrieved_contexts,faithfulness,answer_relevancy", cells)
    said = run("stress", tmp_path / "answers.csv", "--scores", tmp_path / "r.csv").out
    on_faithfulness, on_relevance = said.split("\n\n")[:2]
    assert "negations" in on_faithfulness and "refusals" not in on_faithfulness and "empty" not in on_faithfulness
    assert "needless refusals" in on_relevance and "empty answers" in on_relevance


def test_a_file_of_ratings_is_told_what_it_lacks(tmp_path):
    write_csv(tmp_path / "ratings.csv", "item_id,reviewer,criterion,value", [["a1", "ana", "tone", 3]])
    said = run("stress", tmp_path / "ratings.csv", code=2).err
    assert "holds no answers' texts" in said and "rubric" not in said
    write_csv(tmp_path / "all.csv", "question,answer,reviewer,criterion,value", [["Why?", "So.", "ana", "tone", 3]])
    assert "give that with `--rubric`" in run("stress", tmp_path / "all.csv", code=2).err
