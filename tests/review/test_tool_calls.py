"""Tool calls as reviewers are given them."""

import json

import pytest
from openpyxl import load_workbook

from annotator.review.desk.tool_calls import readable
from tests.support.app import run
from tests.support.shared import shared
from tests.support.studies import team_of


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ('{"price": 1.10, "id": 12345678901234567890123, "note": "", "next": null}',
         'price: 1.10\nid: 12345678901234567890123\nnote: ""\nnext: null'),
        ({"legs": [{"no": "A1", "seats": {"economy": 2}}, {"no": "B2"}]},
         "legs:\n  - no: A1\n    seats: economy: 2\n  - no: B2"),
        ({"to": ["Paris, Texas", "Rome"]}, "to:\n  - Paris, Texas\n  - Rome"),
        ("Error: {no} seats", "Error: {no} seats"),
        ("[]", "[]"),
        ('["\\ud83d"]', '["\\ud83d"]'),
        ("[" * 5000 + "]" * 5000, "[" * 5000 + "]" * 5000),
    ],
    ids=["numbers", "nested", "commas", "text", "empty", "surrogate", "deep"],
)  # fmt: skip
def test_json_becomes_an_outline_and_anything_else_stays_as_it_is(value, text):
    assert readable(value) == text


def test_every_airline_call_reaches_the_desk_and_the_workbook_in_order_and_without_its_id(tmp_path):
    source = shared("formats/agents/airline.json")
    conversations = [
        [call for message in each["traj"] for call in message.get("tool_calls") or ()]
        for each in json.loads(source.read_text(encoding="utf-8"))
    ]
    run("init", "airline", "--rubric", "agent", "--db", tmp_path / "study.db")
    with team_of(tmp_path / "study.db", None) as team:
        team.run("import", source, "--id-column", "task_id", "--column", "version=trial")
        team.invite("ana")
        team.run("batch", "--questions", 8, "--overlap", 1)
        tasks = team.desk("ana").tasks()
        team.run("workbook", "ana", "-o", tmp_path / "ana.xlsx")
    shown = [
        [
            call
            for part in (*task["context"]["history"], *answer["context"]["history"], answer)
            for call in part["calls"]
        ]
        for task in tasks
        for answer in task["answers"]
    ]
    names = [[call["name"] for call in calls] for calls in shown]
    assert sorted(names) == sorted([call["function"]["name"] for call in calls] for calls in conversations)
    assert all([call["number"] for call in calls] == list(range(1, len(calls) + 1)) for calls in shown)
    assert not [call["id"] for calls in conversations for call in calls if call["id"] in json.dumps(tasks)]
    sheet = load_workbook(tmp_path / "ana.xlsx")["Tasks"]
    headings = [what for what in sheet["A"] if str(what.value).startswith("Tool call")]
    assert [what.offset(0, 1).value for what in headings] == [name for each in names for name in each]
    assert [sheet.row_dimensions[what.row + 1].outlineLevel for what in headings] == [1] * 121
