"""Retrieval figures, from right ids and from reviewers' marks."""

import json
import random

import ir_measures
import krippendorff
import numpy as np
import pytest
from ir_measures import RR, P, R, Success
from scipy.stats import binomtest, spearmanr

from benchmarks.retrieval_coverage import coverage
from tests.support.app import run
from tests.support.retrieving import answer, retrieval, write_halves

MEASURES = ("recall", "precision", "mrr", "hit_rate")


def generated(seed):
    """Two versions, with repeated ids, short and empty lists, and unanswerable questions."""
    rng, documents, items = random.Random(seed), [f"d{n}" for n in range(12)], []
    for question in range(80):
        right = [] if question % 10 == 0 else rng.sample(documents, rng.randint(1, 6))
        tags = ["unanswerable"] if not right else ["odd" if question % 2 else "even"]
        for version in ("v1", "v2") if question % 7 else ("v1",):
            items.append(answer(question, rng.choices(documents, k=rng.randint(0, 9)), right, version, tags=tags))
    return items


def by_ir_measures(items, k):
    """A run can't name a document twice, so each repeat becomes a document that is not relevant."""
    measures = dict(zip(MEASURES, (R @ k, P @ k, RR @ k, Success @ k), strict=True))
    qrels = {item["question_id"]: dict.fromkeys(item["relevant_ids"], 1) for item in items if item["relevant_ids"]}
    ranked = {item["question_id"]: item["context_ids"] for item in items}
    run = {
        question: {(f"repeat{at}" if name in ids[:at] else name): 100.0 - at for at, name in enumerate(ids)}
        for question, ids in ranked.items()
    }
    found = ir_measures.calc_aggregate(measures.values(), qrels, {q: docs for q, docs in run.items() if docs})
    return {name: found[measure] for name, measure in measures.items()} | {"questions": len(qrels)}


def values(row):
    return {name: row[name]["value"] for name in MEASURES} | {"questions": row["questions"]}


@pytest.mark.parametrize(("seed", "k"), [(0, 1), (1, 3), (2, 5), (3, 20)])
def test_the_figures_equal_those_of_ir_measures(tmp_path, seed, k):
    items = generated(seed)
    found = retrieval(write_halves(tmp_path, items), "--k", k)
    assert (len(found["versions"]), len(found["tags"]), len(found["differences"])) == (2, 4, 3)

    def of(version, tag, among=items):
        return [item for item in among if item["version"] == version and tag in (None, *item["tags"])]

    for row in found["versions"] + found["tags"]:
        assert values(row) == pytest.approx(by_ir_measures(of(row["version"], row["tag"]), k), abs=1e-9)
        assert all(0 <= row[name]["low"] <= row[name]["value"] <= row[name]["high"] <= 1 for name in MEASURES)
    shared = [item for item in items if int(item["question_id"]) % 7]
    for row in found["differences"]:
        first, second = (by_ir_measures(of(row[side], row["tag"], shared), k) for side in ("version", "other"))
        expected = {name: first[name] - second[name] for name in MEASURES} | {"questions": first["questions"]}
        assert values(row) == pytest.approx(expected, abs=1e-9)


def test_what_is_odd_or_left_out_is_said(tmp_path):
    items = [
        answer(1, "aab", "ab"),
        answer(2, "", "a"),
        answer(3, "a", "a", context_ids=[]),
        answer(4, "a", tags=["Unanswerable"]),
        answer(5, "a"),
        answer(1, "", version="silent"),
    ]
    folder = write_halves(tmp_path, items)
    silent, row = retrieval(folder, "--k", 2)["versions"]
    assert values(row) == {"recall": 0.25, "precision": 0.25, "mrr": 0.5, "hit_rate": 0.5, "questions": 2}
    assert silent["recall"]["value"] is None
    assert "context_ids" in silent["recall"]["reason"]
    said = run("retrieval", folder, "--k", 2).out
    assert "Left out: 1 unanswerable question, 1 question without right ids, 2 answers without the ids" in said
    assert "1 answer had fewer than 2 passages" in said
    assert "In 1 answer an id comes twice" in said
    assert "k must be from 1" in run("retrieval", folder, "--k", 0, code=2).err


def test_a_hit_rate_has_wilsons_interval_and_a_conversation_widens_it(tmp_path):
    items = [answer(n, "a" if n < 28 else "b", "a") for n in range(40)]
    alone = retrieval(write_halves(tmp_path / "alone", items))["versions"][0]["hit_rate"]
    assert (alone["low"], alone["high"]) == pytest.approx(tuple(binomtest(28, 40).proportion_ci(method="wilson")))
    in_fours = [item | {"conversation_id": str(n // 4)} for n, item in enumerate(items)]
    grouped = retrieval(write_halves(tmp_path / "grouped", in_fours))["versions"][0]["hit_rate"]
    assert grouped["high"] - grouped["low"] > 1.5 * (alone["high"] - alone["low"])


def test_the_intervals_cover():
    assert min(coverage(questions=30, turns=1, studies=300).values()) >= 0.93


def test_a_better_version_and_a_weak_tag_are_named(tmp_path):
    tags = [["billing" if n < 15 else "shipping"] for n in range(90)]
    items = [answer(n, "b" if n < 15 else "a", "a", "old", tags=tags[n]) for n in range(90)]
    items += [answer(n, "a", "a", "new", tags=tags[n]) for n in range(90)]
    said = run("retrieval", write_halves(tmp_path, items)).out
    assert "new finds more than old: +17 points" in said
    assert "old is weakest on billing" in said


def test_ids_of_another_kind_are_doubted_and_not_blamed_on_the_retriever(tmp_path):
    items = [answer(n, [f"returns.md#{n}"], ["returns.md"]) for n in range(6)]
    found = retrieval(write_halves(tmp_path, items, [("0-v1", "correctness", 0)]))
    assert "Check that both name the same kind of thing" in found["notes"][0]
    assert found["rejected"][0]["fault"] == "cant_tell"


def test_marks_give_all_but_recall_from_random_answers_that_were_marked_in_full(tmp_path):
    items = [answer(n, "abc") for n in range(5)] + [answer(5, "abc", "a"), answer(6, "abc", tags=["unanswerable"])]
    marks = [("0-v1", "ana", "011"), ("1-v1", "ana", "100"), ("1-v1", "ben", "000"), ("2-v1", "ana", "1")]
    marks += [(f"{n}-v1", "ana", "111") for n in (3, 5, 6)]
    folder = write_halves(tmp_path, items, marks=marks, samples=("item_id,batch,kind", [("3-v1", "b", "targeted")]))
    found = retrieval(folder, "--k", 2)
    assert found["versions"][0]["questions"] == 1
    (row,) = found["marked"]["versions"]
    assert values(row) == {"recall": None, "precision": 0.375, "mrr": 0.5, "hit_rate": 0.75, "questions": 2}
    assert "Recall is at most the hit rate" in run("retrieval", folder).out


def test_marks_calibrate_the_judges_of_passages(tmp_path):
    rng = np.random.default_rng(0)
    truth = rng.random((40, 3)) < 0.5
    ben, judge = truth ^ (rng.random((40, 3)) < 0.1), truth ^ (rng.random((40, 3)) < 0.25)
    items = [answer(n, "abc", version=version) for n in range(40) for version in ("v1", "v2")]
    marks, scores = [], []
    for item in items:
        name, n = item["id"], int(item["question_id"])
        marks += [(name, "ana", truth[n]), (name, "ben", ben[n])]
        scores += [(name, "own", "fit", judge[n].mean(), json.dumps(judge[n].tolist()))]
        scores += [(name, "ragas/context_precision", "context_precision", n % 5, ""), (name, "other", "tone", n, "")]
    header = "item_id,judge,criterion,score,relevant_passages"
    found = retrieval(write_halves(tmp_path, items, marks=marks, scores=(header, scores)))
    ragas, own = found["passage_judges"]

    def alpha(*rows):
        return krippendorff.alpha(np.array(rows, dtype=int), level_of_measurement="nominal")

    agreed = truth == ben
    assert found["marks_alpha"]["value"] == pytest.approx(alpha(truth.ravel(), ben.ravel()))
    assert own["alpha"]["value"] == pytest.approx(alpha(truth[agreed], judge[agreed]))
    for name, wrong in (("false_pass", judge[agreed & ~truth]), ("false_block", ~judge[agreed & truth])):
        assert (own[name]["value"], own[name]["n"]) == (pytest.approx(wrong.mean()), len(wrong))
        assert own[name]["low"] < wrong.mean() < own[name]["high"]
    shares = (truth.sum(axis=1) + ben.sum(axis=1)) / 6
    assert ragas["spearman"]["value"] == pytest.approx(spearmanr(np.arange(40) % 5, shares).statistic)
    assert ragas["false_pass"] is None
    said = [line for line in run("retrieval", tmp_path).out.splitlines() if "better than chance" in line]
    assert ["ragas" in line for line in said] == [True]


def test_a_judge_of_passages_that_nobody_marked_is_left_out(tmp_path):
    scores = ("item_id,judge,criterion,score,relevant_passages", [("1-v1", "own", "fit", 1, "[true]")])
    folder = write_halves(tmp_path, [answer(0, "a"), answer(1, "a")], marks=[("0-v1", "ana", "1")], scores=scores)
    assert retrieval(folder)["passage_judges"] == []


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"marks": [("0-v1", "ana", "101")]}, "passage_marks.csv, line 4: the answer '0-v1' has 2 passages, so no"),
        (
            {"scores": ("item_id,judge,criterion,score,relevant_passages", [("0-v1", "j", "c", 1, "[true]")])},
            "scores.csv, line 2: `relevant_passages` has 1 verdict, but '0-v1' has 2 passages",
        ),
    ],
)
def test_a_verdict_on_a_passage_that_is_not_there_is_refused(tmp_path, tables, message):
    assert message in run("retrieval", write_halves(tmp_path, [answer(0, "ab")], **tables), code=2).err


def test_a_study_without_answers_says_what_would_give_figures(tmp_path):
    assert "There are no answers yet. Import a golden set" in run("retrieval", write_halves(tmp_path, [])).out


def test_the_report_holds_the_same_figures(tmp_path):
    folder = write_halves(tmp_path / "study", generated(0), [("1-v1", "correctness", 0)])
    in_report = json.loads(run("report", folder, "--json").out)["retrieval"]
    assert {"format_version": 1, **in_report} == retrieval(folder)
    assert "Which half fails?" in run("report", folder).out
    run("report", folder, "--html", tmp_path / "report.html")
    assert "<summary>Does the right passage come?</summary>" in (tmp_path / "report.html").read_text(encoding="utf-8")
