"""Erasing leaves no byte of what was erased."""

import gzip
import json
import subprocess
from dataclasses import fields

import pytest
from sqlmodel import SQLModel

from annotator.review.decisions import decide, disagreements
from annotator.store.erasing import ERASE_RULES, NOT_BY_STUDY
from annotator.store.notes import write_note
from annotator.store.uploads import add_upload
from calibration.study.records import AboutItem, AboutPair, PlantedAnswer, Score, Task
from calibration.study.tables import PLANTED, PLANTED_SCORES, TABLES
from tests.support.studies import RUBRIC, team_of, write_csv, write_items, write_study

# Every text of the customer's, and every text about it, holds this.
MARK = "pangolin"
QUESTION, ANSWER = f"Where is the order of Mrs {MARK}?", f"It is on its way to {MARK} Street, and deserves 2"
HISTORY = [{"role": "user", "content": f"I am {MARK}"}, {"role": "assistant", "content": f"Hello, {MARK}"}]
ASKED = {"question_id": "q", "question": QUESTION, "history": HISTORY, "contexts": [f"{MARK} ordered shoes."]}
LATER_TURNS = [*HISTORY, {"role": "user", "content": QUESTION}, {"role": "assistant", "content": ANSWER}]
ITEMS = [
    ASKED | {"id": "it", "version": "v1", "answer": ANSWER, "note": MARK, "steps": [{"name": "find", "result": MARK}]},
    ASKED | {"id": "sibling", "version": "v2", "answer": "I can't tell, which deserves 4"},
    {"id": "later", "question_id": "r", "version": "v1", "question": "When?", "answer": "3", "history": LATER_TURNS},
]


@pytest.fixture
def exposed(team, tmp_path):
    """A study with a copy of one customer's words in every place that can hold one."""
    folder = write_items(tmp_path / "customer", ITEMS)
    reasons = [["it", "j", "faithfulness", 0, f"No {MARK}"], ["sibling", "j", "faithfulness", 1, f"Asked: {QUESTION}"]]
    write_csv(folder / "scores.csv", "item_id,judge,criterion,score,reason", reasons)
    team.run("import", folder)
    team.run("import", write_items(tmp_path / "twice", [ITEMS[0] | {"id": "twin", "version": "v3"}]))
    team.run("undo", json.loads(team.run("history", "--json").out)["changes"][-1]["number"])
    team.run("golden", "--from-answers")
    team.run("batch", "--questions", 1, "--version", "v1", "--version", "v2")
    ana = team.desk("ana")
    (task,) = ana.tasks()
    side = "a" if task["answers"][0]["text"] == ANSWER else "b"
    ana.send(ana.event(task, "note", side=side, comment=f"Poor {MARK}"))
    ana.finish()
    team.desk("ben").finish(lambda _: 4)
    team.invite("lea", "--lead")
    with team.lead("lea").writing() as stored:
        decide(stored, "lea", disagreements(stored.load())[0], 2, f"Wrong {MARK}", as_example=True)
        stored.add(PLANTED, [PlantedAnswer(id="planted-1", item_id="it", planted="negation", answer=f"Not {MARK}")])
        stored.add(PLANTED_SCORES, [Score(item_id="planted-1", judge="j", criterion="c", score=0, reason=MARK)])
        stored.set_setting("any", {"texts": [QUESTION]})
        write_note(stored, "any", {"text": f"Last seen: {ANSWER}"})
        add_upload(stored, "traces", f"{MARK}.csv.gz", gzip.compress(QUESTION.encode()))
    return team


def stored_bytes(team):
    if file := team.database.file:
        return b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*"))
    return subprocess.run(["pg_dump", team.location], capture_output=True, check=True).stdout


def test_an_erased_answer_leaves_no_byte_and_the_copies_are_named(exposed, tmp_path):
    for command, name in (("backup", "copy.db"), ("export", "out"), ("export", "deleted")):
        exposed.run(command, tmp_path / name)
    (tmp_path / "deleted").rename(tmp_path / "moved")
    assert "--yes" in exposed.run("erase", "--answer", "it", code=2).err and MARK.encode() in stored_bytes(exposed)

    said = exposed.run("erase", "--answer", "it", "--yes").out
    assert MARK.encode() not in stored_bytes(exposed)
    assert (
        f"backup {tmp_path / 'copy.db'}" in said
        and f"export {tmp_path / 'out'}" in said
        and "deleted still" not in said
    )
    study = exposed.study()
    assert len(study.items) == 26 and [rating.item_id for rating in study.current_ratings] == ["sibling"] * 2
    assert study.item_by_id["walrus-0-zebra-old"].question == "Question 0?"

    changes = json.loads(exposed.run("history", "--json").out)["changes"]
    assert "is gone" in exposed.run("undo", changes[-1]["number"], code=2).err
    exposed.run("undo", changes[-2]["number"])
    exposed.run("export", tmp_path / "out")
    assert not any(MARK in path.read_text() for path in (tmp_path / "out").rglob("*.*"))


def test_an_erased_study_leaves_no_byte_and_no_other_study_is_touched(exposed, tmp_path):
    exposed.run("import", write_study(tmp_path / "other", 2, rubric=RUBRIC.replace("small", "other")))
    exposed.run("erase", "--all", "--yes", "--study", "small")
    assert MARK.encode() not in stored_bytes(exposed)
    assert (exposed.study().name, len(exposed.study().scores)) == ("other", 4)


def test_one_unknown_id_erases_nothing(tmp_path):
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small", 2)) as team:
        assert "'typo'" in team.run("erase", "--answer", "walrus-0-zebra-old", "typo", "--yes", code=2).err
        assert "either" in team.run("erase", "--all", "--answer", "typo", "--yes", code=2).err
        assert len(team.study().items) == 4


def test_every_table_has_a_rule():
    tables = SQLModel.metadata.tables
    assert ERASE_RULES.keys() == tables.keys()
    assert {name for name, table in tables.items() if "study_id" not in table.c} == NOT_BY_STUDY


def test_every_record_that_names_an_answer_says_so():
    """Rows are erased by their `item_ids`."""
    for table in TABLES:
        naming = [each.name for each in fields(table.record) if each.name.startswith("item")]
        assert tuple(naming) == table.answer_columns
        assert bool(naming) == issubclass(table.record, AboutItem | AboutPair | Task)
