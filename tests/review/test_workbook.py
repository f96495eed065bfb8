"""The workbook for a reviewer who can't reach the server."""

import csv
import shutil
import subprocess
import zipfile

import pytest
from openpyxl import load_workbook

from calibration.study.records import MarkedWords
from tests.support.studies import SECRETS, deserved, team_of, write_items, write_study


@pytest.fixture
def team(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small")) as made:
        made.run("batch", "--questions", 4)
        made.run("workbook", "Ana", "-o", tmp_path / "ana.xlsx")
        yield made


def filled_in(path):
    """The workbook as its reviewer would send it back, and its cells that take an entry."""
    book, levels, entries = load_workbook(path), {}, []
    for what, text, entry, key in book["Tasks"].iter_rows(min_row=2):
        if str(what.value).startswith("Answer"):
            levels[what.value[-1]] = level = deserved(text.value)
        elif key.value:
            better = "Tie" if levels.get("A") == levels.get("B") else max(levels, key=levels.get)
            entry.value = {"faithfulness": level, "overall": better, "comment": f"gave {level}"}[what.value]
            entries.append(entry)
    return book, entries


def assert_all_is_in_place(study):
    assert len(study.ratings) == 8
    for rating in study.ratings:
        level = deserved(study.item_by_id[rating.item_id].answer)
        assert (rating.reviewer, rating.value, rating.comment) == ("ana", level, f"gave {level}")
    assert len(study.preferences) == 4
    for preference in study.preferences:
        a, b = (deserved(study.item_by_id[item_id].answer) for item_id in preference.item_ids)
        assert preference.choice == ("tie" if a == b else "a" if a > b else "b")


def test_it_is_blind(team, tmp_path):
    team.desk("ben").finish()
    with zipfile.ZipFile(tmp_path / "ana.xlsx") as archive:
        everything = "".join(archive.read(name).decode() for name in archive.namelist())
    assert "Second passage of" in everything
    assert [secret for secret in SECRETS if secret in everything] == []


def test_entries_come_back_on_their_answers_and_only_once(team, tmp_path):
    filled_in(tmp_path / "ana.xlsx")[0].save(back := tmp_path / "back.xlsx")
    assert "20 entries by ana" in team.run("import", back).out
    assert "nothing new" in team.run("import", back).out
    assert_all_is_in_place(team.study())
    assert team.desk("ana").tasks() == []


def test_it_may_come_back_sorted_and_saved_as_csv(team, tmp_path):
    header, *rows = filled_in(tmp_path / "ana.xlsx")[0]["Tasks"].iter_rows(values_only=True)
    with (tmp_path / "back.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows([["My ratings"], header, *sorted(rows, key=str)])
    team.run("import", tmp_path / "back.csv")
    assert_all_is_in_place(team.study())


def test_importing_it_again_adds_only_what_is_new_and_names_what_was_corrected_at_the_desk(team, tmp_path):
    book, entries = filled_in(tmp_path / "ana.xlsx")
    rating, comment, _, later_comment = entries[:4]
    rating.value, later_comment.value = 1, None
    book.save(back := tmp_path / "back.xlsx")
    team.run("import", back)
    desk = team.desk("ana")
    task = next(task for task in desk.send()["tasks"] if task["id"] in rating.offset(0, 1).value)
    desk.send(desk.answer(task, task["steps"][0], 5), desk.event(task, "note", side="a", comment="on second thoughts"))
    later_comment.value = "new"
    book.save(back)
    result = team.run("import", back)
    said = result.out + result.err
    assert "1 entry by ana" in said
    assert f"row {rating.row}: it says 1, but ana has since changed that to 5, which still counts" in said
    assert f"row {comment.row}: " in said
    task = next(each for each in desk.send()["tasks"] if each["id"] == task["id"])
    assert task["steps"][0]["value"] == 5
    assert [answer["note"]["comment"] for answer in task["answers"]] == ["on second thoughts", "new"]


def test_a_cell_that_is_changed_and_changed_back_counts_each_time(team, tmp_path):
    book, entries = filled_in(tmp_path / "ana.xlsx")
    for value in (1, 2, 1):
        entries[0].value = value
        book.save(tmp_path / "back.xlsx")
        result = team.run("import", tmp_path / "back.xlsx")
        task = next(task for task in team.desk("ana").send()["tasks"] if task["id"] in entries[0].offset(0, 1).value)
        assert task["steps"][0]["value"] == value
    assert "it says 1, but ana gave 2 before" in result.out + result.err


def test_a_comment_on_an_answer_drawn_again_keeps_the_earlier_marks_and_reasons(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "one", questions=1)) as team:
        team.run("batch", "--answers", 2)
        desk = team.desk("ana")
        for task in desk.tasks():
            desk.send(desk.event(task, "note", side="a", marks=[{"start": 0, "end": 5}], reasons=["Invents a fact"]))
        desk.finish()
        team.run("batch", "--questions", 1)
        team.run("workbook", "ana", "-o", tmp_path / "ana.xlsx")
        filled_in(tmp_path / "ana.xlsx")[0].save(tmp_path / "back.xlsx")
        team.run("import", tmp_path / "back.xlsx")
        notes = [(row.comment[:4], row.marks, row.reasons) for row in team.study().current_ratings]
    assert notes == [("gave", (MarkedWords(0, 5),), ("Invents a fact",))] * 2


def test_it_comes_back_whole_from_libreoffice(team, tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice's soffice is not on PATH")
    filled_in(tmp_path / "ana.xlsx")[0].save(tmp_path / "back.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    resave = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", tmp_path / "back.xlsx"]
    subprocess.run(["soffice", profile, *resave], check=True, capture_output=True, timeout=300)
    with zipfile.ZipFile(tmp_path / "saved/back.xlsx") as archive:
        assert b"LibreOffice" in archive.read("docProps/app.xml")
    assert "20 entries by ana" in team.run("import", tmp_path / "saved/back.xlsx").out
    assert_all_is_in_place(team.study())


@pytest.mark.parametrize(
    ("at", "move", "typed", "cause"),
    [(-5, (0, 0), 7, "'7' is not on the scale"), (-1, (0, 0), "maybe", "no choice between two"),
     (0, (-1, 0), 4, "a row that asks nothing"), (0, (0, 1), "oops", "has been changed")],
)  # fmt: skip
def test_one_bad_cell_is_named_and_nothing_is_stored(team, tmp_path, at, move, typed, cause):
    book, entries = filled_in(tmp_path / "ana.xlsx")
    cell = entries[at].offset(*move)
    cell.value = typed
    book.save(tmp_path / "back.xlsx")
    error = team.run("import", tmp_path / "back.xlsx", code=2).err
    assert f"back.xlsx, sheet 'Tasks', row {cell.row}: " in error
    assert cause in error
    assert team.study().ratings == ()


def test_another_study_refuses_it(team, tmp_path):
    filled_in(tmp_path / "ana.xlsx")[0].save(tmp_path / "back.xlsx")
    with team_of(tmp_path / "other.db", tmp_path / "small") as other:
        assert "has no such task" in other.run("import", tmp_path / "back.xlsx", code=2).err


def test_a_formula_stays_text_what_xml_forbids_is_replaced_and_a_long_passage_is_all_there(tmp_path):
    passage = "".join(f"word{n} " + "\n" * (n % 400 == 0) for n in range(6000)) + "巴黎是首都。" * 500
    item = {"id": "1", "question_id": "1", "version": "v", "answer": "=1+1\x07\ufffe\uffff", "contexts": [passage]}
    with team_of(tmp_path / "study.db", write_items(tmp_path / "odd", [item])) as team:
        team.run("batch", "--answers", 1)
        team.run("workbook", "ana", "-o", tmp_path / "ana.xlsx")
    sheet = load_workbook(tmp_path / "ana.xlsx")["Tasks"]
    texts = [cell for cell in sheet["B"] if cell.value]
    assert [cell.data_type for cell in texts if cell.value == "=1+1\ufffd\ufffd\ufffd"] == ["s"]
    assert "".join(passage.split()) in "".join("".join(cell.value.split()) for cell in texts)
    assert max(row.height for row in sheet.row_dimensions.values()) <= 409
