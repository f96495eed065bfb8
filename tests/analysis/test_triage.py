"""Which half of the system is behind a rejected answer."""

import pytest

from tests.support.app import run
from tests.support.retrieving import answer, retrieval, write_halves
from tests.support.shared import shared

UNANSWERABLE = {"tags": ["unanswerable"]}


@pytest.mark.parametrize(
    ("item", "faithful", "marks", "fault"),
    [
        (answer(0, "bc", "a"), None, (), "never_came"),
        (answer(0, "", "a"), None, (), "never_came"),
        (answer(0, "bc", "a"), 0, ("11",), "never_came"),
        (answer(0, "bcdefga", "a"), None, (), "misused"),
        (answer(0, "ac", "ab"), 1, (), "never_came"),
        (answer(0, "ac", "ab"), 0, (), "misused"),
        (answer(0, "ac", "ab"), None, (), "cant_tell"),
        (answer(0, "ab", **UNANSWERABLE), None, (), "answered_anyway"),
        (answer(0, "ab", **UNANSWERABLE, declined=True), None, (), "cant_tell"),
        (answer(0, "ab", **UNANSWERABLE, answer="I don't know."), None, (), "cant_tell"),
        (answer(0, "ab"), None, ("01",), "misused"),
        (answer(0, "ab"), None, ("00", "00"), "never_came"),
        (answer(0, "ab"), None, ("00", "01"), "cant_tell"),
        (answer(0, "ab"), None, ("0",), "cant_tell"),
        (answer(0, "ab"), None, (), "cant_tell"),
        (answer(0, ""), None, (), "cant_tell"),
    ],
)
def test_each_rejected_answer_gets_its_fault(tmp_path, item, faithful, marks, fault):
    ratings = [("0-v1", "correctness", 0), ("1-v1", "correctness", 1)]
    ratings += [] if faithful is None else [("0-v1", "faithfulness", faithful)]
    marks = [("0-v1", who, flags) for who, flags in zip(("ana", "ben"), marks, strict=False)]
    (row,) = retrieval(write_halves(tmp_path, [item, answer(1, "a", "a")], ratings, marks))["rejected"]
    assert (row["item_id"], row["fault"]) == ("0-v1", fault)


def rejecting(folder, missed=0, misused=0, invented=0, unexplained=0, **tables):
    kinds = [("b", "a", {})] * missed + [("a", "a", {})] * misused
    kinds += [("a", "", UNANSWERABLE)] * invented + [("a", "", {})] * unexplained
    items = [answer(n, came, right, **fields) for n, (came, right, fields) in enumerate(kinds)]
    return write_halves(folder, items, [(item["id"], "correctness", 0) for item in items], **tables)


@pytest.mark.parametrize(
    ("split", "half", "advice"),
    [
        ({"missed": 18, "misused": 2}, "retrieval", "v1: work on retrieval."),
        ({"missed": 2, "misused": 12, "invented": 6}, "generation", "v1: work on generation."),
        ({"misused": 2, "invented": 12}, "generation", "first on saying “I don't know”"),
        (
            {"missed": 7, "misused": 3},
            None,
            "start with retrieval, though the difference could be chance. At this",
        ),
        ({"missed": 4, "misused": 4}, None, "neither half"),
        ({"missed": 20, "misused": 1, "unexplained": 30}, None, "can't tell which half"),
    ],
)
def test_a_half_is_named_only_where_the_answers_show_it(tmp_path, split, half, advice):
    (row,) = retrieval(rejecting(tmp_path, **split))["triage"]
    assert row["work_on"] == half
    assert row["never_came"]["value"] == pytest.approx(split.get("missed", 0) / sum(split.values()))
    assert advice in run("retrieval", tmp_path).out


def test_the_further_answers_that_are_asked_for_do_settle_it(tmp_path):
    assert "about 15 more rejected answers" in run("retrieval", rejecting(tmp_path / "few", missed=7, misused=3)).out
    assert retrieval(rejecting(tmp_path / "more", missed=18, misused=7))["triage"][0]["work_on"] == "retrieval"


def test_answers_picked_on_purpose_are_listed_but_in_no_share(tmp_path):
    folder = rejecting(tmp_path, missed=1, misused=2, samples=("item_id,batch,kind", [("0-v1", "low", "targeted")]))
    found = retrieval(folder)
    assert (len(found["rejected"]), found["triage"][0]["rejected"]) == (3, 2)
    assert found["triage"][0]["never_came"]["value"] == 0
    assert "0-v1" in run("retrieval", folder, "--details").out
    assert retrieval(folder, "--criterion", "Faithfulness")["rejected"] == []


def test_real_answers_without_ids_or_marks_blame_no_retriever():
    found = retrieval(shared("data/mtrag"))
    assert {row["fault"] for row in found["rejected"]} == {"cant_tell", "answered_anyway"}
    assert [row["work_on"] for row in found["triage"]] == [None] * 3
