"""People's own tables, in the forms in which they save them."""

import csv
import io
import json
import zipfile

import pytest
from openpyxl import Workbook

from calibration import InputError
from calibration.io import packed
from tests.support.importing import import_plan, warnings_of, written

HEADER = ["Frage", "Antwort", "Version", "Ana", "Ben", "GPT score"]
ROWS = [
    ["How long?", "30 days; no more.", "v1", "5", "Fully supported", "0.95"],
    ["巴黎是首都。人口很多！", "=1+1", "v1", "contradicted", "", "0.125"],
    ["How long?", 'A "month",\nroughly.', "v2", "3", "4", ""],
]
OPTIONS = {
    "columns": {"question": "Frage", "answer": "Antwort"},
    "ratings": {"Ana": "", "Ben": ""},
    "criterion": "faithfulness",
    "metrics": {"GPT score": "faithfulness"},
}


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def excel(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(path)
    return path


def contents(study):
    answer = {item.id: item.answer for item in study.items}
    return (
        [[item.question, item.answer, item.version] for item in study.items],
        [(answer[r.item_id], r.reviewer.casefold(), r.criterion, r.value) for r in study.ratings],
        [(s.judge, s.criterion, s.score, s.status) for s in study.scores],
    )


CLEAN = (
    [row[:3] for row in ROWS],
    [
        (ROWS[at][1], who, "faithfulness", level)
        for at, who, level in [(0, "ana", 5), (0, "ben", 5), (1, "ana", 1), (2, "ana", 3), (2, "ben", 4)]
    ],
    [("gpt_score", "faithfulness", *mark) for mark in [(0.95, "ok"), (0.125, "ok"), (None, "failed")]],
)
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "clean.csv": delimited([HEADER, *ROWS]),
    "tabs.tsv": delimited([HEADER, *ROWS], "\t"),
    "semicolons.csv": delimited([HEADER, *([*row[:5], row[5].replace(".", ",")] for row in ROWS)], ";"),
    "mark.csv": "\ufeff" + delimited([HEADER, *ROWS]),
    "title.csv": delimited([["Ratings, March"], [], HEADER, *ROWS]),
    "empty rows.csv": delimited([HEADER, [""] * 6, ROWS[0], [], *ROWS[1:], [""] * 6]),
    "CASE.CSV": delimited([[f" {name.upper()} " for name in HEADER], *ROWS]),
    "ratings.csv": delimited([HEADER, *ROWS]),
    "rows.json": json.dumps(OBJECTS, indent=1),
    "wrapped.json": json.dumps({"title": "March", "data": OBJECTS}),
    "split.json": json.dumps({"columns": HEADER, "index": [0, 1, 2], "data": ROWS}),
    "columns.json": json.dumps({name: [row[name] for row in OBJECTS] for name in HEADER}),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, OBJECTS)),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_clean_result(tmp_path, name):
    assert contents(import_plan(written(tmp_path / name, SAVED[name]), **OPTIONS).study) == CLEAN


def test_a_workbook_with_a_title_and_a_sheet_of_notes(tmp_path):
    numbers = [[float(cell) if cell[:1].isdigit() and len(cell) < 6 else cell or None for cell in row] for row in ROWS]
    path = excel(tmp_path / "book.xlsx", Notes=[["Read me first"]], Ratings=[["March"], [], HEADER, *numbers])
    merged = import_plan(path, **OPTIONS)
    assert contents(merged.study) == CLEAN
    assert "'Notes' has no known column" in warnings_of(merged)[0]


def test_sheets_are_versions_and_errors_name_the_sheet(tmp_path):
    header = ["question", "answer", "Ana"]
    path = excel(tmp_path / "book.xlsx", old=[header, ["Q", "A", 1]], new=[header, ["Q", "B", 9]])
    assert import_plan(path).study.versions == ("new", "old")
    assert len(import_plan(path, sheet="OLD", ratings={"Ana": "relevance"}).study.ratings) == 1
    with pytest.raises(InputError, match=r"sheet 'new', row 2: in `Ana`, '9' is not on the scale"):
        import_plan(path, ratings={"Ana": "relevance"})


@pytest.fixture
def answers(tmp_path):
    table = "id,question,answer,version\nq1,How long?,A month.,v1\nq1,How long?,A year.,v2\nq2,Free?,Yes.,v1\n"
    return import_plan(written(tmp_path / "answers.csv", table)).study


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("question,version,Ana: faithfulness\nHow long?,V2,2", {"ratings": {"Ana: faithfulness": ""}}),
        ("id,version,faithfulness_Ana\nq1,v2,2", {"ratings": {"faithfulness_Ana": ""}}),
        ("question,answer,Ana\n How long? ,A year.,2", {"ratings": {"Ana": "faithfulness"}}),
        ("answer,Ana\nA year.,Mostly unsupported", {"ratings": {"Ana": "faithfulness"}}),
        ("id,version,criterion,Ana\nq1,v2,Faithfulness,2", {"ratings": {"Ana": ""}}),
        ("id,rater,dimension,rating\nq1,Ana,faithfulness,2", {"version": "v2"}),
        ("id,version,reviewer,Faithfulness\nq1,v2,Ana,2", {}),
        ("id,version,Faithfulness\nq1,v2,2", {"reviewer": "Ana"}),
    ],
)
def test_ratings_find_their_answer(tmp_path, answers, table, options):
    study = import_plan(written(tmp_path / "sheet.csv", table), into=answers, **options).study
    assert contents(study)[1] == [("A year.", "ana", "faithfulness", 2)]
    assert len(study.items) == 3


def test_a_blind_sheet_mixes_versions_and_may_be_marked_as_targeted(tmp_path, answers):
    path = written(tmp_path / "sheet.csv", "question,answer,Ana\nHow long?,A year.,2\nFree?,Yes.,5")
    study = import_plan(path, into=answers, ratings={"Ana": "relevance"}, sample="targeted").study
    assert study.items == answers.items
    assert {study.item_by_id[name].answer for name in study.targeted_ids} == {"A year.", "Yes."}


def test_ratings_in_the_studys_format_may_use_the_ids_of_the_imported_table(tmp_path, answers):
    path = written(tmp_path / "mine.csv", "item_id,reviewer,criterion,value\nq2,Ana,relevance,4")
    assert contents(import_plan(path, into=answers).study)[1] == [("Yes.", "ana", "relevance", 4)]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("question,Ana\nHow long?,2", "line 2: the row fits 2 answers"),
        ("question,Ana\nFree?,5\nWhere?,2", "line 3: the study has no answer for 'Where"),
        ("question,answer,Ana\nFree?,Yes.,5\nHow long?,A yaer.,2", "line 3: the study has no answer 'A yaer.'"),
        ("question,answer,version,Ana\nWhy?,So.,v3,5\n,Thus.,v3,2", "line 3: the row has no question"),
        ("question,Anna\nFree?,5", "No file has the column 'Ana'"),
        ("Frage,Ana\nFree?,5", "no column is known to hold the question"),
        ("question,Ana\n", "holds no rows"),
    ],
)
def test_a_sheet_that_does_not_fit_is_refused_with_its_cause(tmp_path, answers, table, cause):
    with pytest.raises(InputError, match=cause):
        import_plan(written(tmp_path / "sheet.csv", table), into=answers, ratings={"Ana": "relevance"})


def test_a_column_that_could_be_a_person_or_a_judge_is_not_guessed(tmp_path):
    merged = import_plan(written(tmp_path / "t.csv", "question,contexts,answer,faithfulness\nQ,P,A,4\nR,P,B,1"))
    assert not merged.study.scores + merged.study.ratings
    assert "`faithfulness` may hold ratings or scores" in warnings_of(merged)[0]


@pytest.mark.parametrize(
    ("cell", "passages"),
    [
        ("['a' 'b']", ("a", "b")),
        ('["a\\/b", "\\ud83d\\ude42"]', ("a/b", "🙂")),
        ("[1] A footnote.", ("[1] A footnote.",)),
        ("[{'page_content': 'a'}\n {'page_content': 'b'}]", ("a", "b")),
        ("[]", ()),
    ],
)
def test_lists_of_passages(tmp_path, cell, passages):
    path = written(tmp_path / "t.csv", delimited([["question", "answer", "contexts"], ["Q", "A", cell]]))
    assert import_plan(path).study.items[0].contexts == passages


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", 'user_input,response,retrieved_contexts\nQ,A,"[\'cut o"', "line 2: .* is cut off"),
        (
            "t.csv",
            "user_input,response,faithfulness\nQ,A,1\nR,B,oops",
            "line 3: in `faithfulness`, 'oops' is not a score",
        ),
        ("t.csv", "user_input,response,faithfulness\nQ,A,1\nR,B,inf", "line 3: .* is not a score"),
        ("t.csv", "question,answer,contexts\nQ,A,\"['a'," + "[" * 50_000 + '"', "nested too deeply"),
        ("t.csv", "question," + ",".join(f"c{n}" for n in range(1000)), "more than 1,000 columns"),
        ("t.json", "[" * 100_000, "nested more than 64 deep"),
        ("t.xlsx", "not a workbook", "not an Excel workbook"),
    ],
    ids=lambda value: value[:30],
)
def test_damage_and_limits(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        import_plan(written(tmp_path / name, text))


def test_a_workbook_is_refused_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "MAX_PIECE_BYTES", 2**20)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2**21)
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        import_plan(tmp_path / "big.xlsx")


def test_rows_of_totals_are_left_out_and_a_tag_keeps_one_spelling(tmp_path):
    table = (
        "question,answer,tags,faithfulness\nA?,Total,Refunds,0.5\nB?,Yes.,REFUNDS,0.75\nTotal,,,1.25\nAverage:,,,0.625"
    )
    merged = import_plan(written(tmp_path / "v1.csv", table))
    assert [(item.answer, item.tags) for item in merged.study.items] == [
        ("Total", ("Refunds",)),
        ("Yes.", ("Refunds",)),
    ]
    assert "line 4, 5 sums up the others" in warnings_of(merged)[0]


def test_a_scored_answer_without_text_gives_a_warning(tmp_path):
    merged = import_plan(written(tmp_path / "v1.csv", "question,answer,faithfulness\nA?,,0.5"), version="v1")
    assert "the answer is empty" in warnings_of(merged)[0]
