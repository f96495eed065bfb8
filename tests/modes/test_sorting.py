"""From notes to modes: sorting, changing and asking them, a model's suggestions, and a judge's two parts."""

import json
from dataclasses import replace

import pytest

from annotator.review.lead_view import lead_view
from annotator.review.modes import (
    ask_modes,
    edit_mode,
    merge_modes,
    right_answers,
    sort_notes,
    split_mode,
    start_notes,
    store_suggestions,
    take_right_answer,
)
from calibration import InputError, build_report
from calibration.analysis.evidence import Evidence
from calibration.judges.hosted.connection import Connection
from calibration.judges.modes import ModeJudging
from calibration.judges.suggestions import suggest_sorting
from calibration.report.next_steps import next_steps
from calibration.topics.failure_modes import commonest_first, saturation
from tests.support import model_server
from tests.support.app import run
from tests.support.model_server import MODEL, Refusal
from tests.support.studies import team_of, write_items

model = model_server.model
FAULTS = {0: "invents", 1: "invents", 2: "rude"}
NOTES_RUBRIC = """name: n
criteria:
  - {name: acceptable, question: Good, levels: {0: Fail, 1: Pass}, accept: 1, reasons: [Too long]}
"""


def faults(text):
    """Of each ten answers two invent and one is rude. A first reading misses that another one invents."""
    last = int(text[-1])
    return {FAULTS.get(last), "invents" if last == 3 else None} - {None}


def take_notes(desk):
    while tasks := desk.tasks():
        version, events = desk.send()["version"], []
        for task in tasks:
            fault = FAULTS.get(int(task["answers"][0]["text"][-1]))
            events += [desk.event(task, "note", side="a", comment=f"It {fault}.", version=version)] if fault else []
            events.append(desk.answer(task, task["steps"][0], float(not fault), version=version))
        assert desk.send(*events)["refused"] == {}


def tick(desk, has=lambda mode, text: mode in faults(text)):
    while tasks := desk.tasks():
        version = desk.send()["version"]
        steps = [(task, step) for task in tasks for step in task["steps"]]
        given = [
            desk.answer(t, s, float(has(s["criterion"], t["answers"][0]["text"])), version=version) for t, s in steps
        ]
        assert desk.send(*given)["refused"] == {}


@pytest.fixture
def team(tmp_path):
    items = [
        {"id": f"a{at}", "question_id": f"q{at}", "version": "v1", "question": f"Q{at}?", "answer": f"Reply {at}"}
        for at in range(100)
    ]
    with team_of(tmp_path / "study.db", write_items(tmp_path / "small", items, NOTES_RUBRIC), ()) as made:
        made.invite("lea", "--lead")
        start_notes(made.lead("lea"))
        take_notes(made.desk("lea"))
        yield made


def sort_all(team):
    written = Evidence(team.study()).notes.written
    sort_notes(team.lead("lea"), {item_id: [notes[0].text[3:-1]] for item_id, notes in written.items()})


def rates(team):
    return {r.criterion: (round(r.rate.value, 2), r.at_least) for r in commonest_first(build_report(team.study()))}


def change(team, action, *arguments):
    with team.lead("lea").writing() as stored:
        action(stored, *arguments)


def undo_last(team):
    team.run("undo", json.loads(team.run("history", "--json").out)["changes"][-1]["number"])


def next_action(team):
    study = team.study()
    return next_steps(build_report(study), Evidence(study))[0].action


def test_one_person_goes_from_notes_to_true_rates_and_is_never_asked_for_a_second(team):
    assert next_action(team) == "sort" and "second reviewer" not in team.run("report").out
    sort_all(team)
    assert rates(team) == {"invents": (0.2, True), "rude": (0.1, True)} and next_action(team) == "ask"
    assert "stopped bringing new modes" in str(saturation(Evidence(team.study())))
    assert ask_modes(team.lead("lea")).batch.size == 30 + 20
    assert rates(team)["invents"] == (0.2, True) and lead_view(team.lead("lea")).report.failure_modes == ()
    tick(team.desk("lea"))
    found = commonest_first(build_report(team.study()))[0]
    asked = [team.study().item_by_id[task.item_a].answer for task in team.study().tasks if task.batch == "modes"]
    assert found.rate.value == pytest.approx(0.2 + 0.7 * sum(text[-1] == "3" for text in asked) / 20)
    assert not found.at_least and found.rate.low < 0.3 < found.rate.high and next_action(team) == "draft"
    with pytest.raises(InputError, match="already"):
        ask_modes(team.lead("lea"))


def test_the_sorted_notes_stand_for_the_unsorted_and_a_tick_is_a_mode(team):
    notes = Evidence(team.study()).notes
    sort_notes(team.lead("lea"), {item_id: ["invents"] for item_id in notes.unsorted[:10]})
    assert rates(team) == {"invents": (0.3, True)}
    study = team.study()
    ticked = [replace(r, reasons=("Too long",)) if r.item_id in ("a4", "a5") else r for r in study.ratings]
    row = next(
        r for r in build_report(replace(study, ratings=tuple(ticked))).failure_modes if r.criterion == "Too long"
    )
    assert (row.rate.value, row.at_least) == (pytest.approx(0.02), True)


def test_rename_merge_and_split_keep_what_still_holds_and_can_be_undone(team, tmp_path):
    sort_all(team)
    ask_modes(team.lead("lea"))
    tick(team.desk("lea"))
    before = rates(team)
    change(team, edit_mode, "invents", "Makes things up", team.study().rubric.require("invents").question)
    assert rates(team) == {"Makes things up": before["invents"], "rude": before["rude"]}
    assert team.desk("lea").tasks() == []
    team.run("export", tmp_path / "out")
    run("import", tmp_path / "out", "--db", tmp_path / "again.db")
    assert run("report", "--json", "--db", tmp_path / "again.db").out == team.run("report", "--json").out
    undo_last(team)
    assert rates(team) == before
    change(team, merge_modes, "rude", "invents")
    (merged,) = rates(team).values()
    assert merged[0] > 0.3 and merged[1]
    undo_last(team)
    change(team, split_mode, "invents", "invents a price")
    sort_notes(team.lead("lea"), {f"a{at}": ["invents a price"] for at in range(0, 100, 10)})
    assert rates(team) == {"invents": (0.1, True), "invents a price": (0.1, True), "rude": before["rude"]}
    ask_modes(team.lead("lea"))
    tick(team.desk("lea"))
    assert rates(team)["invents"] == before["invents"]
    with pytest.raises(InputError, match="taken"):
        change(team, split_mode, "invents", "RUDE")


def test_nobody_sees_anothers_note_or_modes_on_an_answer_that_they_are_to_rate(team):
    sort_all(team)
    team.invite("leo", "--lead")
    team.run("batch", "--answers", 100, "--overlap", 2, "--criterion", "acceptable")
    assert "It invents" not in json.dumps(team.desk("leo").send())
    view = lead_view(team.lead("leo"))
    assert (view.evidence.notes.written, view.evidence.notes.sorted, view.evidence.comments) == ({}, {}, {})


def test_a_right_answer_is_offered_to_the_golden_set_once(team):
    desk = team.desk("lea")
    task = desk.send()["tasks"][0]
    assert desk.send(desk.event(task, "note", side="a", call=1, version=2))["refused"]
    desk.send(desk.event(task, "note", side="a", right_answer="Thirty days.", version=2))
    (offered,) = right_answers(team.study())
    change(team, take_right_answer, offered)
    assert [each.reference for each in team.study().golden] == ["Thirty days."] and right_answers(team.study()) == []


def suggest(team, model):
    notes = Evidence(team.study()).notes
    texts = {item_id: own[0].text for item_id, own in notes.written.items()}
    change(
        team,
        store_suggestions,
        MODEL,
        suggest_sorting(team.study(), texts, Connection(model=MODEL, api_base=model.url, retries=0)),
    )


def test_suggestions_count_for_nothing_until_they_are_confirmed(team, model):
    model.script = lambda call: (
        {"mode": call.data["note"][3:-1]} if "note" in call.data else {"modes": ["invents", "rude"]}
    )
    suggest(team, model)
    notes = Evidence(team.study()).notes
    assert (
        len(notes.suggested) == len(notes.unsorted) == 30 and rates(team) == {} and not team.study().rubric.mode("rude")
    )
    assert not any("It invents" in call.rules or "Reply" in call.text for call in model.calls)
    sort_notes(team.lead("lea"), {item_id: row.modes for item_id, row in notes.suggested.items()})
    assert rates(team) == {"invents": (0.2, True), "rude": (0.1, True)}


@pytest.mark.parametrize(
    "reply",
    [
        Refusal(500),
        "I like turtles.",
        {"modes": []},
        {"modes": ["?!"]},
        {"modes": ["x" * 500]},
        {"modes": ["a"], "mode": "b"},
    ],
)
def test_a_model_that_fails_or_talks_nonsense_changes_nothing(team, model, reply):
    model.script, before = lambda call: reply, team.run("history", "--json").out
    with pytest.raises(InputError):
        suggest(team, model)
    assert team.run("history", "--json").out == before


def test_examples_development_and_test_share_no_question_and_a_test_is_taken_once(team, model, tmp_path):
    def judging():
        evidence = Evidence(team.study())
        return ModeJudging(evidence, evidence.study.rubric.require("invents"))

    sort_all(team)
    first = judging().draft("")
    examples = {each.question_id for each in first.examples}
    development = {f"q{item_id[1:]}" for item_id in judging().to_try_on(first)}
    assert len(examples) == 3 and development and not examples & development
    assert len(examples) + len(development) + judging().left_to_test(first) == 100
    model.script = lambda call: {"reason": "So.", "level": int("invents" in faults(call.data["answer"]))}
    (file := tmp_path / "judge.yaml").write_text(json.dumps(first.to_tree()))
    team.run("judge", "--definition", file, *model.flags)
    (row,) = (row for row in build_report(team.study()).judges if row.judge == first.name)
    assert row.answers == judging().left_to_test(first) and row.confusion.false_negatives == 0
    assert judging().left_to_test(judging().draft("Stricter.")) == 0
