"""Work is never moved, dropped or written over without a word."""

import json
import stat
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from annotator.review import golden
from annotator.review.batches.second_opinions import account_of
from annotator.review.decisions import decide, disagreements
from annotator.review.importing import returned_workbooks
from annotator.review.team import stalls
from annotator.review.workbook.save import save_workbook
from annotator.review.workbook.write import workbook_name
from calibration import InputError
from calibration.io.source import Source
from tests.review.test_workbook import filled_in
from tests.support.app import run
from tests.support.studies import RUBRIC, deserved, team_of, write_csv, write_study


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "study.db")


def undo_last(team, kind):
    changes = json.loads(team.run("history", "--json").out)["changes"]
    return team.run("undo", max(change["number"] for change in changes if change["kind"] == kind))


def reword(team, tmp_path):
    (tmp_path / "new.yaml").write_text(RUBRIC.replace("Is it supported?", "Is it polite?"))
    team.run("rubric", tmp_path / "new.yaml")


def agent_run(path, result="Shipped.", **more):
    steps = [{"name": "track", "result": result}]
    rows = [{"question": f"Order {at}?", "answer": "It deserves 5", "contexts": ["A policy."]} for at in range(3)]
    path.write_text(json.dumps([row | {"steps": steps, "reference": "Today."} | more for row in rows]))
    return path


@pytest.mark.parametrize(("again", "counting"), [({}, 3), ({"result": "Lost."}, 0), ({"reference": "Never."}, 0)])
def test_ratings_follow_an_answer_only_if_all_that_was_seen_is_the_same(team, tmp_path, again, counting):
    team.run("import", agent_run(tmp_path / "run.json"), "--version", "v1")
    team.run("batch", "--answers", 3, "--version", "v1")
    team.desk("ana").finish()
    undo_last(team, "import")
    team.run("import", agent_run(tmp_path / "again.json", **again), "--version", "v2")
    assert len(team.study().current_ratings) == counting


def test_the_same_words_after_other_tool_calls_are_another_answer(team, tmp_path):
    team.run("import", agent_run(tmp_path / "run.json"), "--version", "v1")
    team.run("import", agent_run(tmp_path / "v2.json", "Lost."))
    assert [item.steps[0].result for item in team.study().items_by_version["v2"]] == ["Lost."] * 3


def test_a_workbook_from_before_a_new_meaning_is_said_not_to_count_and_is_asked_again(team, tmp_path):
    team.run("batch", "--answers", 4)
    team.run("workbook", "ana", "-o", tmp_path / "ana.xlsx")
    filled_in(tmp_path / "ana.xlsx")[0].save(tmp_path / "back.xlsx")
    reword(team, tmp_path)
    assert "4 entries by ana on faithfulness, which now means" in team.run("import", tmp_path / "back.xlsx").err
    assert team.desk("ana").send()["progress"]["done"] == 0 and team.study().current_ratings == ()
    assert team.desk("ana").finish() == len(team.study().current_ratings) == 4


def test_undoing_a_workbook_takes_its_comments_too_but_not_later_ones(team, tmp_path):
    team.run("batch", "--answers", 4)
    team.run("workbook", "ana", "-o", tmp_path / "ana.xlsx")
    filled_in(tmp_path / "ana.xlsx")[0].save(tmp_path / "back.xlsx")
    team.run("import", tmp_path / "back.xlsx")
    desk = team.desk("ana")
    desk.send(desk.event(desk.send()["tasks"][0], "note", side="a", comment="Mine."))
    undo_last(team, "import")
    assert [task.comment_a for task in team.study().tasks if task.comment_a] == ["Mine."]


def test_a_workbooks_preview_checks_its_entries_and_its_name_says_whose_it_is(team, tmp_path):
    team.run("batch", "--answers", 1)
    team.run("workbook", "ana", "-o", path := tmp_path / "ana.xlsx")
    book, entries = filled_in(path)
    entries[0].value = 7
    book.save(path)
    (returned,) = returned_workbooks([Source.of(path)]).values()
    team.invite("lea", "--lead")
    with team.lead("lea").reading() as stored, pytest.raises(InputError, match=r"7.* is not on the scale"):
        save_workbook(stored, returned, dry_run=True)
    assert workbook_name("Zoë O'Neil/..") == "tasks-Zoë-O-Neil.xlsx"


def test_a_rating_that_no_longer_counts_is_not_shown_as_given(team, tmp_path):
    team.run("batch", "--answers", 1)
    team.desk("ana").finish()
    reword(team, tmp_path)
    reply = team.desk("ana").send()
    assert reply["queue"] == [] and [step["value"] for step in reply["tasks"][0]["steps"]] == [None]


def test_the_second_lead_to_decide_a_split_is_told_and_replaces_nothing(team):
    team.run("batch", "--answers", 24)
    team.desk("ana").finish()
    team.desk("ben").finish(lambda text: max(1, deserved(text) - 1))
    split = disagreements(team.study())[0]
    for name in ("lea", "leo"):
        team.invite(name, "--lead")
    with team.lead("lea").writing() as stored:
        decide(stored, "lea", split, 2)
    with pytest.raises(InputError, match="lea has decided this meanwhile: 2"), team.lead("leo").writing() as stored:
        decide(stored, "leo", split, 5)
    assert [decision.value for decision in team.study().current_decisions] == [2]


def test_answers_follow_a_golden_question_that_is_reworded(team, tmp_path):
    team.run("golden", "--add", write_csv(tmp_path / "g.csv", "id,question,relevant_ids", [["g", "Question 0?", "a"]]))
    team.invite("lea", "--lead")
    for text, right_id in (("What of question zero?", "b"), ("And question nought?", "c")):
        with team.lead("lea").writing() as stored:
            old = stored.load().golden[0]
            golden.edit_question(stored, old, question=text, reference="", relevant_ids=[right_id], tags=[])
        assert [item.relevant_ids for item in team.study().items if item.relevant_ids] == [(right_id,)] * 2


def test_each_stall_is_named_with_its_cure(team):
    team.run("batch", "--answers", 2)
    desk = team.desk("ana")
    desk.finish(most=1)
    desk.send(desk.event(desk.tasks()[0], "skip"))
    ana, ben = stalls(team.study(), linked={"ana"})
    assert ana.startswith("ana has only skipped tasks left (1). Ask them")
    assert ben.startswith("ben holds 2 tasks, but has no link. Give them a new one")


def test_an_adaptive_batch_says_that_more_may_come_and_what_it_bought(team):
    team.run("batch", "--answers", 12, "--adaptive", "--criterion", "faithfulness", "--seed", 1)
    team.desk("ana").finish()
    assert team.desk("ana").send()["more_may_come"]
    while team.desk("ben").finish() + team.desk("ana").finish():
        pass
    study = team.study()
    doubted = len({task.item_a for task in study.tasks if deserved(study.item_by_id[task.item_a].answer) < 5})
    said = account_of(study, study.batches[0])
    assert f"{len(study.tasks)} tasks done covered 12 answers" in said and f"{doubted} on a doubtful" in said
    fallen = replace(study, tasks=(*study.tasks[:-1], replace(study.tasks[-1], second_opinion="fallback")))
    assert "fell back to two on each" in account_of(fallen, study.batches[0])


def test_an_export_keeps_a_file_that_was_edited(team, tmp_path):
    team.run("export", out := tmp_path / "out")
    assert team.run("export", out).err == ""
    edited = "# Agreed on Monday.\n" + (out / "rubric.yaml").read_text()
    (out / "rubric.yaml").write_text(edited)
    assert "kept as rubric.kept-1.yaml" in team.run("export", out).err
    assert (out / "rubric.kept-1.yaml").read_text() == edited


@pytest.mark.parametrize("command", [("report", "--html"), ("thresholds", "--format", "ragas", "-o")])
def test_a_file_that_is_not_ours_or_was_edited_is_kept_and_our_own_is_replaced(shop, command):
    mine = write_csv(shop / "mine.csv", "a,b", [[1, 2]])
    before = mine.read_bytes()
    assert "kept as mine.kept-1.csv" in run(*command, mine).err
    run("rename", "--reviewer", "r1", "rita")
    run("exclude", "--reviewer", "r2")
    run(*command, mine, code=None)
    assert [path.read_bytes() for path in shop.glob("mine.kept*")] == [before]
    run("undo", 4)
    mine.write_text(mine.read_text() + "# Mine.")
    run(*command, mine)
    assert (shop / "mine.kept-2.csv").read_text().endswith("# Mine.")


def test_thresholds_are_not_written_over_another_file(shop):
    run("thresholds", "-o", "ratings.csv", code=2)
    assert (shop / "ratings.csv").read_text().count("\n") > 100


def test_a_filled_in_workbook_is_kept_when_a_new_one_is_written(team, tmp_path):
    team.run("batch", "--answers", 1)
    team.run("workbook", "ana", "-o", path := tmp_path / "ana.xlsx")
    filled_in(path)[0].save(path)
    if team.run("workbook", "ana", "-o", path, code=None).code == 0:
        path = tmp_path / "ana.kept-1.xlsx"
    assert any(str(row[2].value).startswith("gave") for row in load_workbook(path)["Tasks"].iter_rows())


def test_only_its_owner_can_read_a_database_or_its_backup(tmp_path):
    run("import", write_study(tmp_path / "small"), "--db", tmp_path / "new.db")
    with team_of(tmp_path / "new.db", None) as team:
        team.run("backup", tmp_path / "copy.db")
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("*.db*")} == {0o600}
