"""A golden set comes in as people save it, answers join it, and it is edited and exported."""

import json
from dataclasses import replace

import pytest
from openpyxl import Workbook, load_workbook

from annotator.review.golden import add_questions, edit_question, remove_questions, write_question
from calibration import InputError, read_study
from calibration.study.golden import golden_digest
from calibration.study.records import GoldenQuestion, Turn
from tests.support.importing import import_plan, written
from tests.support.retrieving import answer, write_halves
from tests.support.shared import sample
from tests.support.studies import team_of

REFUND = GoldenQuestion(
    question_id="007",
    question="Where does my refund go?",
    reference="To the card, in 5 days.",
    relevant_ids=("p1", "p2"),
    tags=("refunds",),
)
MOON = GoldenQuestion(question_id="NA", question="Do you ship to the Moon?", tags=("unanswerable",))
CLEAN = """id,question,expected_answer,relevant_ids,category
007,Where does my refund go?,"To the card, in 5 days.","p1,p2",refunds
NA,Do you ship to the Moon?,,,unanswerable
"""
SAVED = {
    "clean.csv": CLEAN,
    "from excel.csv": "\ufeffOur questions\r\n\r\nID;Question;Expected Answer;Right passage IDs;Category\r\n"
    '007;Where does my refund go?;To the card, in 5 days.;"p1\np2";refunds\r\n;;;;\r\n'
    "NA;Do you ship to the Moon?;;-;unanswerable\r\n",
    "pandas.tsv": "qid\tquery\tground_truth\tgold_doc_ids\ttopic\tanswerable\n"
    "007\tWhere does my refund go?\tTo the card, in 5 days.\t['p1', 'p2']\trefunds\tYes\n"
    "NA\tDo you ship to the Moon?\t\t[]\t\tNo\n",
    "spaced.csv": CLEAN.replace(",Where", ", Where").replace("refunds", " refunds "),
    "one row for each passage.csv": CLEAN.replace('"p1,p2"', "p1") + "007,Where does my refund go?,,p2,\n",
    "golden.csv": CLEAN.replace("expected_answer,relevant_ids", "answer,passage_ids").replace("p1,p2", "p1 | p2"),
    "golden.jsonl": '{"id": "007", "input": "Where does my refund go?", "expected_output": "To the card, in 5 days.", '
    '"actual_output": null, "reference_context_ids": ["p1", "p2"], "tags": ["refunds"]}\n'
    '{"id": "NA", "input": "Do you ship to the Moon?", "tags": "unanswerable"}\n',
}


@pytest.mark.parametrize("name", SAVED)
def test_a_set_is_read_as_people_save_it(tmp_path, name):
    merged = import_plan(written(tmp_path / name, SAVED[name]))
    assert (merged.study.golden, merged.study.items) == ((REFUND, MOON), ())
    assert not import_plan(tmp_path / name, into=merged.study).changed


def test_a_workbook_and_columns_of_ones_own_are_read(tmp_path):
    book = Workbook()
    for row in (["Frage", "Soll", "Belege", "Owner"], ["Where does my refund go?", "To the card.", 17, "Ana"]):
        book.active.append(row)
    book.save(tmp_path / "fragen.xlsx")
    merged = import_plan(
        tmp_path / "fragen.xlsx", columns={"question": "Frage", "reference": "Soll", "relevant_ids": "Belege"}
    )
    (question,) = merged.study.golden
    assert (question.reference, question.relevant_ids, question.extra) == ("To the card.", ("17",), {"Owner": "Ana"})
    assert "not used: `Owner`" in merged.warnings[0].text


def test_questions_with_only_a_category_are_a_set_before_there_are_answers(tmp_path):
    (question,) = import_plan(written(tmp_path / "asks.csv", "question,category\nWhy?,hard\n")).study.golden
    assert question.tags == ("hard",)


def test_answers_in_a_column_of_an_unknown_name_are_not_taken_for_a_set(tmp_path):
    with pytest.raises(InputError) as refusal:
        import_plan(written(tmp_path / "run.csv", "question,reference,bot_reply\nWhy?,Because.,No idea.\n"))
    assert "--column answer=NAME" in str(refusal.value)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,Why?,A.\n2,,B.", "line 3: the row has no question"),
        ("1,Why?,A.\n1,How?,A.", "line 3: line 2 has the id '1' too"),
        (",Why?,A.\n,why,B.", "line 3: line 2 has the same question with another expected answer"),
        ("007,How?,A.", "line 2: the id '007' is 'How.' here, but 'Where does my refund go.' in the golden set"),
    ],
)
def test_a_bad_row_is_named(tmp_path, rows, message):
    study = import_plan(written(tmp_path / "clean.csv", CLEAN)).study
    with pytest.raises(InputError, match=f"more.csv, {message}"):
        import_plan(written(tmp_path / "more.csv", f"id,question,reference\n{rows}\n"), into=study)


@pytest.mark.parametrize("name", ["ragas/evaluate_v1.csv", "deepeval/test_run_v1.json", "promptfoo/results.json"])
def test_answers_from_other_tools_join_by_their_text_whichever_comes_first(tmp_path, name):
    results, golden = sample(f"formats/{name}"), written(tmp_path / "set.csv", CLEAN.replace("Where", "where "))
    later, earlier = (
        import_plan(results, into=import_plan(golden).study),
        import_plan(golden, into=import_plan(results).study),
    )
    for study in (later.study, earlier.study, import_plan(results, golden).study):
        joined = [item for item in study.items if item.question == REFUND.question]
        assert joined
        assert all(item.reference and item.relevant_ids == ("p1", "p2") and "refunds" in item.tags for item in joined)
        assert not import_plan(results, golden, into=study).changed
    assert "007" in {item.question_id for item in later.study.items}


def test_answers_with_only_an_id_get_the_rest_and_disagreements_are_said(tmp_path):
    study = import_plan(written(tmp_path / "set.csv", CLEAN)).study
    (item,) = import_plan(written(tmp_path / "v1.csv", "id,response\n007,To your card.\n"), into=study).study.items
    assert (item.question, item.reference, item.tags) == (REFUND.question, REFUND.reference, REFUND.tags)
    other = written(
        tmp_path / "v2.csv", "question_id,question,response,reference,relevant_ids\n007,Refund?,No.,Cash.,p9\n"
    )
    merged = import_plan(other, into=study, version="v2")
    assert [(item.reference, item.relevant_ids) for item in merged.study.items] == [("Cash.", ("p1", "p2"))]
    for words in ("another wording", "other right passage ids", "another reference"):
        assert any(words in warning.text for warning in merged.warnings)


def test_a_table_of_scores_without_the_answers_text_is_not_taken_for_a_set(tmp_path):
    study = import_plan(written(tmp_path / "v1.csv", "question,response\nWhy?,No idea.\n")).study
    scores = written(tmp_path / "scores of v1.csv", "question,reference,faithfulness\nWhy?,Because.,0.5\n")
    merged = import_plan(scores, into=study)
    assert (merged.study.golden, len(merged.study.scores)) == ((), 1)


def test_the_digest_follows_what_is_asked_and_expected():
    same = [
        replace(MOON, question_id="2", source="a log"),
        replace(REFUND, relevant_ids=("p2", "p1"), tags=("Refunds",)),
    ]
    assert golden_digest(same) == golden_digest([REFUND, MOON])
    changes = {
        "question": "Why?",
        "reference": "No.",
        "relevant_ids": ("p1",),
        "tags": (),
        "history": (Turn("user", "Hi"),),
    }
    digests = {golden_digest([replace(REFUND, **{name: value}), MOON]) for name, value in changes.items()}
    assert len(digests | {golden_digest(same), golden_digest([REFUND])}) == 7


@pytest.fixture
def shop(location, tmp_path):
    """Two answers to one golden question, of which the first is rated and marked."""
    items = [answer("007", ["p1", "p3"], version=version, question=REFUND.question) for version in ("v1", "v2")]
    scores = ("item_id,judge,criterion,score,relevant_passages", [("007-v1", "j", "fit", 0.5, "[true, false]")])
    marks = [("007-v1", "ana", "10")]
    folder = write_halves(tmp_path / "shop", items, [("007-v1", "correctness", 0)], marks, scores=scores)
    with team_of(location, folder, reviewers=()) as team:
        team.invite("lea", "--lead")
        team.run("import", written(tmp_path / "set.csv", CLEAN))
        yield team


def test_answers_follow_an_edit_but_a_rated_one_keeps_its_reference(shop, tmp_path):
    shop.run("export", tmp_path / "before")
    typed = {"question": REFUND.question, "reference": "By cheque.", "relevant_ids": ["p3"], "tags": ["hard"]}
    with shop.lead("lea").writing() as stored:
        edit_question(stored, REFUND, **typed)
        with pytest.raises(InputError, match="meanwhile"):
            edit_question(stored, REFUND, **typed)
        with pytest.raises(InputError, match="already asks this, as '007'"):
            edit_question(stored, MOON, **typed)
    rated, unrated = shop.study().items
    assert (rated.reference, unrated.reference) == (REFUND.reference, "By cheque.")
    assert {(item.relevant_ids, item.tags) for item in (rated, unrated)} == {(("p3",), ("hard",))}
    assert "nothing new" in shop.run("import", tmp_path / "shop").out
    shop.run("import", tmp_path / "before")
    assert shop.study().golden[0] == REFUND
    assert shop.study().items[1].reference == REFUND.reference


def test_adding_makes_no_duplicates_and_removing_keeps_the_answers(shop):
    again, fresh = (
        replace(REFUND, question_id="x", question=" where does my  refund go"),
        replace(MOON, question="Mars?"),
    )
    follow_up = replace(again, history=(Turn("user", "I paid cash."),))
    with shop.lead("lea").writing() as stored:
        added = add_questions(stored, [again, fresh, fresh, follow_up])
        with pytest.raises(InputError, match="needs its text"):
            write_question(stored, question=" ", reference="", relevant_ids=[], tags=[])
        remove_questions(stored, ["007"])
    assert [question.question for question in added] == ["Mars?", follow_up.question]
    assert shop.study().golden == (MOON, *added)
    assert len({question.question_id for question in shop.study().golden}) == 3
    assert shop.study().items[0].relevant_ids == ("p1", "p2")
    assert "1 question from the study's answers" in shop.run("golden", "--from-answers").err


def test_a_folder_and_each_kind_of_file_lose_nothing(shop, tmp_path):
    odd = GoldenQuestion(
        question_id="=1",
        question='=HYPERLINK("x")\n巴黎?',
        history=(Turn("user", "Hi"), Turn("assistant", "Hello")),
        reference="-5",
        relevant_ids=("a,b", "[c]", "null"),
        tags=("x; y",),
        source="trace 9",
        extra={"Owner": "Ana"},
    )
    with shop.lead("lea").writing() as stored:
        add_questions(stored, [odd])
    study = shop.study()
    shop.run("export", tmp_path / "out")
    exported = read_study(tmp_path / "out")
    for name in ("golden", "items", "passage_marks", "scores"):
        assert getattr(exported, name) == getattr(study, name) != ()
    for name in ("out.jsonl", "out.csv", "out.xlsx"):
        shop.run("golden", "--export", tmp_path / name)
        assert import_plan(tmp_path / name).study.golden == study.golden
    assert {cell.data_type for row in load_workbook(tmp_path / "out.xlsx").active for cell in row} <= {
        "s",
        "n",
        "inlineStr",
    }
    assert "'=HYPERLINK" in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_the_command_says_what_the_set_lacks_and_changes_all_or_nothing(shop, tmp_path):
    said = shop.run("golden").out
    assert "No question is tagged `real`" in said
    assert "Only 1 unanswerable question" in said
    summary = json.loads(shop.run("golden", "--json").out)
    assert summary["digest"] == golden_digest([REFUND, MOON])
    assert summary["versions"][0] == {"version": "v1", "answered": 1, "missing": ["NA"], "others": 0}

    rows = "".join(f"Why {n}?,Because.,Multi-hop\n" for n in range(11))
    hard = written(tmp_path / "hard.csv", f"question,answer,difficulty\n{rows}")
    assert "not as .txt" in shop.run("golden", "--replace", hard, "--export", tmp_path / "a.txt", code=2).err
    assert "no column 'x'" in shop.run("golden", "--add", hard, "--column", "tags=x", code=2).err
    assert shop.study().golden == (REFUND, MOON)
    replaced = shop.run("golden", "--replace", hard)
    assert "11 new questions, 0 changed, 2 removed" in replaced.err
    assert "11 hard" in replaced.out
    assert "Only 11" not in replaced.out
    assert "No right passage ids, so recall can't be measured: 11 questions" in replaced.out
