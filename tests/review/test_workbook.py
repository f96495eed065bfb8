"""The workbook for a reviewer who can't reach the server."""

import csv
import zipfile

import pytest
from openpyxl import load_workbook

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


def test_importing_it_again_does_not_undo_a_correction_made_at_the_desk(team, tmp_path):
    filled_in(tmp_path / "ana.xlsx")[0].save(back := tmp_path / "back.xlsx")
    team.run("import", back)
    desk = team.desk("ana")
    task = desk.send()["tasks"][0]
    desk.send(desk.answer(task, task["steps"][0], task["steps"][0]["value"] % 5 + 1))
    before = team.study().current_ratings
    team.run("import", back)
    assert team.study().current_ratings == before


@pytest.mark.parametrize(
    ("at", "move", "typed", "cause"),
    [(-5, (0, 0), 7, "'7' is not on the scale"), (-1, (0, 0), "left", "not A, B or Tie"),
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


def test_a_formula_stays_text_and_a_long_passage_is_all_there(tmp_path):
    passage = "".join(f"word{n} " + "\n" * (n % 400 == 0) for n in range(6000)) + "巴黎是首都。" * 500
    item = {"id": "1", "question_id": "1", "version": "v", "answer": "=1+1\x07", "contexts": [passage]}
    with team_of(tmp_path / "study.db", write_items(tmp_path / "odd", [item])) as team:
        team.run("batch", "--answers", 1)
        team.run("workbook", "ana", "-o", tmp_path / "ana.xlsx")
    sheet = load_workbook(tmp_path / "ana.xlsx")["Tasks"]
    texts = [cell for cell in sheet["B"] if cell.value]
    assert [cell.data_type for cell in texts if cell.value.startswith("=1+1")] == ["s"]
    assert "".join(passage.split()) in "".join("".join(cell.value.split()) for cell in texts)
    assert max(row.height for row in sheet.row_dimensions.values()) <= 409
