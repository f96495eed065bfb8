"""What the desk sends and is sent."""

import json

import pytest

from annotator.review.access import NoAccessError
from annotator.review.desk.blind import blind_criterion
from annotator.review.desk.exchange import Sync, sync
from calibration.study.records import MarkedWords
from calibration.study.rubric import Criterion
from tests.support.studies import RUBRIC, SECRETS, deserved, team_of, write_items


@pytest.fixture
def ana(team):
    team.run("batch", "--questions", 4, "--seed", 1)
    return team.desk("ana")


def test_every_rating_lands_on_its_answer(team, ana):
    assert ana.finish(seconds=2.5) == 4
    study = team.study()
    assert [r.value for r in study.ratings] == [deserved(study.item_by_id[r.item_id].answer) for r in study.ratings]
    assert {(r.reviewer, r.seconds, r.rubric_version) for r in study.ratings} == {("ana", 2.5, "1")}
    assert len(study.ratings) == 8 and all(row.order_known and row.rated_at for row in study.preferences)


def test_a_reviewer_is_sent_nothing_of_another_reviewer_a_version_or_a_judge(team, ana):
    for task in ana.tasks():
        ana.send(ana.event(task, "note", side="a", comment="SECRET"), ana.answer(task, task["steps"][0], 2))
    reply = team.desk("ben").send()
    assert len(reply["tasks"]) == 4 and {step["value"] for task in reply["tasks"] for step in task["steps"]} == {None}
    assert not [secret for secret in (*SECRETS, "SECRET", '"ana"') if secret in json.dumps(reply)]
    assert not {task["id"] for task in reply["tasks"]} & {task["id"] for task in ana.tasks()}


def test_a_resent_save_is_one_row_and_is_confirmed_again(team, ana):
    task = ana.tasks()[0]
    event = ana.answer(task, task["steps"][0], 4)
    assert ana.send(event)["saved"] == ana.send(event, event)["saved"][:1] == [event["id"]]
    assert len(team.study().ratings) == 1


def test_the_latest_of_several_presses_counts_in_whichever_order_they_arrive(team, ana):
    task = ana.tasks()[0]
    five, four, five_again = (ana.answer(task, task["steps"][0], value) for value in (5, 4, 5))
    for event in (five, five_again, four):
        ana.send(event)
    assert [rating.value for rating in team.study().current_ratings] == [5] and len(team.study().ratings) == 3


def test_a_save_for_another_reviewers_task_is_refused(team, ana):
    theirs = team.desk("ben").tasks()[0]
    event = ana.answer(theirs, theirs["steps"][0], 1)
    assert ana.send(event)["refused"] == {event["id"]: "That task is not yours."}
    with pytest.raises(NoAccessError):
        sync(team.database, team.tokens["ana"], Sync(desk=team.desk("ben").key, events=[event]))
    assert not team.study().ratings


def test_a_bad_event_is_refused_without_holding_up_the_others(team, ana):
    task = ana.tasks()[0]
    rating, choice = task["steps"][0], task["steps"][-1]
    bad = [
        ana.answer(task, rating, 9),
        ana.answer(task, rating, "a"),
        ana.answer(task, choice, 3),
        ana.answer(task, rating | {"criterion": "tone"}, 3),
        ana.event(task, "note", side="a", marks=[{"start": 3, "end": 999}]),
        ana.event(task, "note", side="a", comment="x" * 10_001),
        {"id": "junk"},
    ]
    reply = ana.send(*bad, good := ana.answer(task, rating, 3))
    assert reply["saved"] == [good["id"]] and reply["refused"].keys() == {event["id"] for event in bad}


def test_a_note_reaches_the_rating_whether_it_comes_before_or_after(team, ana):
    task = ana.tasks()[0]
    note = {"comment": "why", "marks": [{"start": 0, "end": 5}], "reasons": ["Invents a fact", "not offered"]}
    ana.send(ana.event(task, "note", side="a", **note), *(ana.answer(task, step, 2) for step in task["steps"][:2]))
    ana.send(ana.event(task, "note", side="b", **note))
    ratings = team.study().current_ratings
    assert [(r.value, r.comment, r.marks, r.reasons) for r in ratings] == [
        (2, "why", (MarkedWords(0, 5),), ("Invents a fact",))
    ] * 2


def test_an_answer_drawn_again_keeps_its_note_until_the_reviewer_changes_it(team):
    team.run("batch", "--answers", 24, "--overlap", 2)
    team.run("batch", "--questions", 12, "--overlap", 2)
    ana = team.desk("ana")
    single, *others = ana.tasks()
    note = {"comment": "why", "marks": [{"start": 0, "end": 5}], "reasons": ["Invents a fact"]}
    ana.send(ana.event(single, "note", side="a", **note), ana.answer(single, single["steps"][0], 2))
    ((pair, at),) = [
        (task, at)
        for task in ana.tasks()
        for at, answer in enumerate(task["answers"])
        if answer["text"] == single["answers"][0]["text"]
    ]
    assert pair["id"] in [task["id"] for task in others] and note.items() <= pair["answers"][at]["note"].items()
    ana.send(ana.answer(pair, pair["steps"][at], 1))
    (rating,) = team.study().current_ratings
    assert (rating.value, rating.comment, rating.marks, rating.reasons) == (
        1,
        "why",
        (MarkedWords(0, 5),),
        ("Invents a fact",),
    )


def test_a_changed_meaning_is_asked_again_in_a_half_done_task_but_not_in_a_finished_one(team, ana, tmp_path):
    ana.finish(most=1)
    half = ana.tasks()[0]
    ana.send(ana.answer(half, half["steps"][0], 4))
    (tmp_path / "new.yaml").write_text(RUBRIC.replace("Is it supported?", "Is it true?"), encoding="utf-8")
    team.run("rubric", tmp_path / "new.yaml")
    assert [step["value"] for step in ana.tasks()[0]["steps"]] == [None, None, None]
    _, second, choice = half["steps"]
    reply = ana.send(ana.answer(half, second, 4, version=2), ana.answer(half, choice, "a", version=2))
    assert (reply["queue"][0], reply["progress"]["done"]) == (half["id"], 1)
    assert ana.send(ana.answer(half, half["steps"][0], 4, version=2))["progress"]["done"] == 2


def test_a_skipped_task_leaves_the_queue_and_can_be_fetched_back(ana):
    task = ana.tasks()[0]
    reply = ana.send(ana.event(task, "skip"))
    assert task["id"] not in reply["queue"] and reply["progress"] == {"done": 0, "skipped": 1, "total": 4}
    assert ana.send(with_skipped=True)["queue"][-1] == task["id"]


def test_a_revoked_link_saves_nothing_and_a_new_one_keeps_the_outbox(team, ana):
    task = ana.tasks()[0]
    event = ana.answer(task, task["steps"][0], 4)
    team.run("revoke", "Ana")
    with pytest.raises(NoAccessError):
        ana.send(event)
    team.invite("ana")
    assert team.desk("ana").key == ana.key and team.desk("ana").send(event)["saved"] == [event["id"]]


def test_what_both_answers_saw_is_sent_once_and_the_rest_with_each(tmp_path):
    shared = {"question_id": "q", "question": "Why?", "history": [{"role": "user", "content": "Hello"}]}
    items = [
        shared | {"id": "x", "version": "1", "answer": "X", "contexts": ["p1", "p2"], "reference": "R"},
        shared | {"id": "y", "version": "2", "answer": "<b>Y</b> ![i](http://127.0.0.1:1/i) **z**", "contexts": ["p2"]},
    ]
    with team_of(tmp_path / "db", write_items(tmp_path / "in", items)) as team:
        team.run("batch", "--questions", 1)
        (task,) = team.desk("ana").tasks()
    history = [{"role": "user", "content": "Hello", "calls": []}]
    assert task["context"] == {"history": history, "question": "Why?", "reference": "R", "passages": []}
    first, second = sorted(task["answers"], key=lambda answer: answer["text"] != "X")
    assert (first["context"]["passages"], second["context"]["passages"]) == (["p1", "p2"], ["p2"])
    assert second["formatted"] == "<p>&lt;b&gt;Y&lt;/b&gt; ![i](http://127.0.0.1:1/i) <strong>z</strong></p>\n"


def test_every_level_has_a_key_of_its_own():
    criterion = Criterion(name="c", question="q", levels={0: "a", 0.5: "b", 1: "c", 10: "d"}, accept=1)
    assert [level.key for level in blind_criterion(criterion).levels] == ["0", "x", "1", "y"]


def test_passages_that_both_answers_saw_are_marked_once_for_both(team):
    team.run("batch", "--questions", 1, "--criterion", "overall", "--passages")
    desk = team.desk("ana")
    (task,) = desk.tasks()
    first, second, choice = task["steps"]
    assert [(step["passage"], step["side"]) for step in task["steps"]] == [(1, None), (2, None), (0, None)]
    refused = desk.send(desk.answer(task, first, 1), desk.answer(task, second, "a"))["refused"]
    assert list(refused.values()) == ["That is not on the scale."]
    assert [step["value"] for step in desk.tasks()[0]["steps"]] == [1, None, None]
    desk.send(desk.answer(task, second, 0), desk.answer(task, choice, "tie"))
    marks = team.study().current_passage_marks
    assert sorted((mark.passage, mark.relevant) for mark in marks) == [(1, True), (1, True), (2, False), (2, False)]
    assert len({mark.item_id for mark in marks}) == 2
    assert desk.tasks() == []
