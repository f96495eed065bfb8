"""Reading and writing the study folder."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration import InputError, build_report, read_study
from calibration.study.export import write_study as export
from calibration.study.records import Item, Rating, version_number
from calibration.study.rubric import load_built_in
from calibration.study.steps import steps_for
from tests.support.studies import RUBRIC, write_csv, write_items

ITEMS = [{"id": i, "question_id": "q", "version": f"v{i}", "contexts": ["p"]} for i in ("007", "7", "NA")]
CLEAN = "item_id,reviewer,criterion,value\n007,ana,faithfulness,5\nNA,ana,faithfulness,2\n"


def study_with(tmp_path, **files):
    write_items(tmp_path, ITEMS)
    for name, text in files.items():
        (tmp_path / name.replace("_", ".")).write_bytes(text.encode())
    return read_study(tmp_path)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace("5", "5,0"),
        CLEAN.replace(",", "\t"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Ratings, week one\n\n" + CLEAN + ",,,\n",
        CLEAN.replace("item_id", "Item ID").replace("faithfulness", "Faithfulness "),
        CLEAN.replace("5", "right").replace("2", "Poor"),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(tmp_path, saved):
    ratings = study_with(tmp_path, ratings_csv=saved).ratings
    assert [(r.item_id, r.criterion, r.value) for r in ratings] == [
        ("007", "faithfulness", 5),
        ("NA", "faithfulness", 2),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"ratings_csv": CLEAN + "7,ana,faithfulness,9\n"}, r"ratings.csv, line 4: '9' is not on the scale"),
        ({"ratings_csv": CLEAN + "8,ana,faithfulness,1\n"}, r"ratings.csv, line 4: there is no answer with the id '8'"),
        ({"ratings_csv": CLEAN + "7,ana,tone,1\n"}, r"line 4: The rubric has no criterion 'tone'"),
        ({"ratings_csv": "item_id,value\n7,1\n"}, r"line 1: the header lacks `reviewer`, `criterion`"),
        ({"ratings_csv": CLEAN.replace("value", "value,rated_at").replace("5", "5,01/02/2026")}, "day first or month"),
        ({"scores_csv": "item_id,judge,criterion,score\n7,j,c,high\n"}, r"scores.csv, line 2: `score` is 'high'"),
        ({"items_jsonl": '{"id": 1, "version": "v"}\n'}, r"items.jsonl, line 1: `question_id` is missing"),
        ({"items_jsonl": "\n{oops\n"}, r"items.jsonl, line 2: this is not valid JSON"),
        ({"items_jsonl": '{"id": ' + "[" * 100 + "]" * 100 + "}"}, "nested more than 64 deep"),
        ({"study_yaml": "format_version: 2"}, "format version 2.*Upgrade"),
        ({"rubric_yaml": RUBRIC.replace("accept: 4", "accept: 9")}, "`accept` of 'faithfulness' must be one of"),
    ],
)
def test_bad_input_names_the_file_the_line_and_the_cause(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        study_with(tmp_path, **files)


def test_a_label_such_as_no_is_text(tmp_path):
    rubric = "name: r\ncriteria:\n  - {name: c, question: q, levels: {0: No, 1: Yes}, accept: 1}\n"
    assert study_with(tmp_path, rubric_yaml=rubric).rubric.criteria[0].levels == {0: "No", 1: "Yes"}


def test_a_score_for_an_unknown_criterion_is_kept_and_reported(tmp_path):
    study = study_with(tmp_path, scores_csv="item_id,judge,criterion,score,run\n7,j,tone,0.5,nightly\n")
    assert study.scores[0].extra == {"run": "nightly"}
    assert [(row.criterion, row.scores) for row in build_report(study).unused_scores] == [("tone", 1)]


def test_a_criterion_is_not_asked_where_what_it_needs_is_missing():
    rag = load_built_in("rag")

    def asked(**has):
        item = Item(id="a", question_id="q", version="v", **has)
        return [step.criterion.name for step in steps_for(rag, [c.name for c in rag.criteria], [item])]

    assert asked() == ["relevance", "completeness"]
    assert asked(contexts=("p",), reference="r") == ["faithfulness", "relevance", "completeness", "correctness"]


TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\x00"), min_size=1).filter(str.strip)


@settings(max_examples=60)
@given(text=st.one_of(TEXT, st.sampled_from(["=1+1", "'=x", "@a", "-1", "巴黎是首都。人口很多！", "a\r\nb", '"'])))
def test_any_text_survives_an_export(tmp_path_factory, text):
    folder = write_items(tmp_path_factory.mktemp("in"), [ITEMS[0] | {"answer": text, "own": {"deep": [text]}}])
    study = read_study(folder)
    rating = Rating(item_id="007", reviewer="ana", criterion="faithfulness", value=5, comment=text)
    study = replace(study, ratings=(rating,))
    export(study, folder / "out")
    again = read_study(folder / "out")
    assert (again.items, again.ratings) == (study.items, (rating,))
    assert json.loads((folder / "out" / "items.jsonl").read_bytes())["answer"] == text


def test_a_formula_in_a_comment_is_exported_as_text(tmp_path):
    write_items(tmp_path, ITEMS)
    write_csv(
        tmp_path / "ratings.csv", "item_id,reviewer,criterion,value,comment", [["7", "ana", "faithfulness", 5, "=1+1"]]
    )
    export(read_study(tmp_path), tmp_path / "out")
    assert ",'=1+1" in (tmp_path / "out" / "ratings.csv").read_text()


def test_an_export_overwrites_no_other_study(tmp_path):
    study = study_with(tmp_path, ratings_csv=CLEAN)
    with pytest.raises(InputError, match="not an earlier export"):
        export(study, tmp_path)
    assert (tmp_path / "ratings.csv").read_text() == CLEAN


@pytest.mark.parametrize(("typed", "version"), [("2", 2), ("2.0", 2), (" v2", 2), ("", 1), ("draft", 1)])
def test_a_rubric_version_is_read_as_people_and_pandas_write_it(typed, version):
    assert version_number(typed) == version
