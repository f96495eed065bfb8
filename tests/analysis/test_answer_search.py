"""Finding answers, and marking where two of them differ."""

from dataclasses import replace

import pytest

from calibration.analysis.differences import MAX_WORDS, differences
from calibration.analysis.evidence import Evidence
from calibration.report.answer_search import NO_PARTNER, AnswerIndex, PeopleSaid, Search
from calibration.study.model import Study
from calibration.study.records import Item, Judge, Rating, Score
from calibration.study.rubric import load_built_in

ON = {"criterion": "faithfulness", "judge": "judge"}
# The id is the question and the version. Then the text, the score, and two reviewers' levels.
ANSWERS = {
    "1-old": ("Returns take 30 days.", 0.9, ()),
    "1-new": ("Returns take 60 days.", 0.2, ()),
    "2-old": ("Die STRASSE ist gesperrt.", 0.9, (4, 4)),
    "2-new": ("The road is closed.", 0.1, (5, 5)),
    "3-old": ("Yes.", 0.5, (5, 5)),
    "3-new": ("No.", 0.9, (2, 2)),
    "4-old": ("At nine.", 0.4, ()),
    "4-new": ("", 1.0, ()),
    "5-new": ("Only this version answered.", 0.0, (2, 5)),
}


def study():
    items = [
        Item(id=name, question_id=name[0], version=name[2:], answer=text, tags=("Trap",) if name[0] == "3" else ())
        for name, (text, _, _) in ANSWERS.items()
    ]
    ratings = [
        Rating(item_id=name, reviewer=reviewer, criterion="faithfulness", value=level)
        for name, (_, _, levels) in ANSWERS.items()
        for reviewer, level in zip(("ana", "ben"), levels, strict=False)
    ]
    ratings[6] = replace(ratings[6], comment="Contradicts the policy", reasons=("Invented",))
    scores = [Score(item_id=name, score=score, **ON) for name, (_, score, _) in ANSWERS.items()]
    return Study(name="s", rubric=load_built_in("rag"), items=(*items,), ratings=(*ratings,), scores=(*scores,))


def found(search, of=None, **blind):
    index = AnswerIndex(Evidence(of or study()))
    return [index.evidence.items[at].id for at in index.find(Search(**ON, **search), **blind).answers]


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        ({"text": "DAYS returns"}, {"1-old", "1-new"}),
        ({"text": "straße"}, {"2-old"}),
        ({"text": "policy"}, {"3-new"}),
        ({"text": ".*"}, set()),
        ({"tag": "trap", "version": "old"}, {"3-old"}),
        ({"verdict": PeopleSaid.REJECTED}, {"3-new"}),
        ({"verdict": PeopleSaid.UNDECIDED}, {"5-new"}),
        ({"reason": "Invented"}, {"3-new"}),
        ({"commented": True}, {"3-new"}),
        ({"score": (0.1, 0.4)}, {"1-new", "2-new", "4-old"}),
    ],
)
def test_each_filter_keeps_its_answers(search, expected):
    assert set(found(search)) == expected


def test_people_decide_what_got_worse_then_a_blank_then_the_judge():
    assert found({"against": "old", "got_worse": True}) == ["3-new", "4-new", "1-new"]


def test_where_lower_is_better_a_higher_score_is_worse():
    turned = replace(study(), judges=(Judge(name="judge", higher_is_better=False),))
    assert found({"against": "new", "got_worse": True}, turned) == ["2-old", "1-old"]


def test_an_answer_in_the_leads_queue_is_neither_found_nor_set_beside_another():
    index = AnswerIndex(Evidence(study()))
    matches = index.find(Search(text="returns", against="old"), hidden={"1-old"})
    assert matches.partners.tolist() == [NO_PARTNER]
    assert found({"text": "returns"}, hidden={"1-old"}) == ["1-new"]


@pytest.mark.parametrize("search", [{"version": "new"}, {"against": "old"}, {"score": (0, 0.1)}])
def test_no_filter_tells_the_version_or_score_of_an_answer_that_waits_for_a_decision(search):
    assert "5-new" in found(search)
    assert "5-new" not in found(search, sealed={"5-new"})
    assert "5-new" in found({}, sealed={"5-new"})


@pytest.mark.parametrize(
    ("old", "new", "removed", "added"),
    [
        ("🙂 It takes 30 days.", "it takes 60 working days", ["30"], ["60 working"]),
        ("巴黎是首都。", "巴黎不是首都。", [], ["不"]),
        ("", "New.", [], ["New"]),
    ],
)
def test_the_words_that_differ_are_marked(old, new, removed, added):
    old_marks, new_marks = differences(old, new)
    assert [old[mark.start : mark.end] for mark in old_marks] == removed
    assert [new[mark.start : mark.end] for mark in new_marks] == added


def test_a_very_long_answer_or_one_written_anew_goes_unmarked():
    assert differences("word " * (MAX_WORDS + 1), "word " * MAX_WORDS) is None
    assert differences("one " * 20, "two " * 20) is None
