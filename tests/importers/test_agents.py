"""Tool calls, in each tool's spelling of one conversation, and in real ones."""

import json

import pytest

from calibration import Study, read_study
from calibration.study.export import write_study
from calibration.study.rubric import load_rubric
from tests.support.importing import import_plan, warnings_of, written
from tests.support.shared import shared

AGENT = Study(name="agent", rubric=load_rubric("agent"))
FIND, REFUND = {"order": "A-1"}, {"order": "A-1", "amount": 20}
FOUND, DENIED = '{"status": "shipped"}', "Refunds need a manager."


def openai_call(number, name, arguments):
    return {"id": number, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}


def with_calls(first, second, *, user="user", assistant="assistant", role="role"):
    """One conversation, in which the messages `first` and `second` make a call each."""
    return [
        {role: user, "content": "Where is A-1?"},
        *first,
        {role: assistant, "content": "It has shipped."},
        {role: user, "content": "Refund it."},
        *second,
        {role: assistant, "content": "Your refund is done."},
    ]


OPENAI = with_calls(
    *(
        [
            {"role": "assistant", "content": None, "tool_calls": [openai_call("c", name, arguments)]},
            {"role": "tool", "tool_call_id": "c", "content": result},
        ]
        for name, arguments, result in (("find", FIND, FOUND), ("refund", REFUND, DENIED))
    )
)
RESPONSES = with_calls(
    *(
        [
            {"type": "reasoning", "summary": []},
            {"type": "function_call", "id": "fc", "call_id": "c", "name": name, "arguments": json.dumps(arguments)},
            {"type": "function_call_output", "call_id": "c", "output": result},
        ]
        for name, arguments, result in (("find", FIND, FOUND), ("refund", REFUND, DENIED))
    )
)
ANTHROPIC = with_calls(
    *(
        [
            {
                "role": "assistant",
                "content": [
                    {"type": "thinking", "thinking": "Hm."},
                    {"type": "tool_use", "id": name, "name": name, "input": arguments},
                ],
            },
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": name, **result}]},
        ]
        for name, arguments, result in (
            ("find", FIND, {"content": [{"type": "text", "text": FOUND}]}),
            ("refund", REFUND, {"content": DENIED, "is_error": True}),
        )
    )
)
RAGAS = with_calls(
    *(
        [
            {"type": "ai", "content": "", "tool_calls": [{"name": name, "args": arguments}]},
            {"type": "tool", "content": result},
        ]
        for name, arguments, result in (("find", FIND, FOUND), ("refund", REFUND, DENIED))
    ),
    user="human",
    assistant="ai",
    role="type",
)
DEEPEVAL = with_calls([], [])
DEEPEVAL[1]["toolsCalled"] = [{"name": "find", "inputParameters": FIND, "output": json.loads(FOUND)}]
DEEPEVAL[3]["toolsCalled"] = [{"name": "refund", "inputParameters": REFUND, "output": DENIED}]


def imported(tmp_path, tree, into=AGENT):
    return import_plan(written(tmp_path / "v1.json", json.dumps(tree)), into=into).study


def calls(steps):
    return [(call.name, call.arguments, call.result or call.error) for call in steps]


@pytest.mark.parametrize(
    "tree",
    [
        [{"messages": OPENAI}],
        [{"input": OPENAI[:-1], "output": "Your refund is done."}],
        [{"messages": RESPONSES}],
        [{"messages": ANTHROPIC}],
        [{"user_input": RAGAS}],
        {"conversationalTestCases": [{"turns": DEEPEVAL}]},
    ],
    ids=["openai", "prompt and reply", "responses", "anthropic", "ragas", "deepeval"],
)
def test_each_spelling_gives_the_same_conversation(tmp_path, tree):
    (item,) = imported(tmp_path, tree).items
    assert (item.question, item.answer, item.contexts) == ("Refund it.", "Your refund is done.", ())
    assert calls(item.steps) == [("refund", REFUND, DENIED)]
    assert [(turn.role, turn.content, calls(turn.steps)) for turn in item.history] == [
        ("user", "Where is A-1?", []),
        ("assistant", "It has shipped.", [("find", FIND, FOUND)]),
    ]


def test_a_denied_call_is_an_error(tmp_path):
    (call,) = imported(tmp_path, [{"messages": ANTHROPIC}]).items[0].steps
    assert (call.result, call.error) == ("", DENIED)


def test_results_find_their_calls_in_any_order(tmp_path):
    messages = [
        {"role": "user", "content": "Both, please."},
        {"role": "assistant", "content": "Wait.", "tool_calls": [openai_call(n, n, {}) for n in ("a", "b")]},
        *({"role": "tool", "tool_call_id": name, "content": name.upper()} for name in ("b", "a")),
        {"role": "assistant", "content": "Done."},
    ]
    (item,) = imported(tmp_path, [{"messages": messages}]).items
    assert (calls(item.steps), item.answer) == ([("a", {}, "A"), ("b", {}, "B")], "Done.")
    assert [call.said for call in item.steps] == ["Wait.", ""]
    (cut_short,) = imported(tmp_path, [{"messages": messages[:-1]}]).items
    assert (cut_short.answer, cut_short.steps) == ("", item.steps)


def test_a_prompt_without_a_reply_is_not_its_earlier_answer(tmp_path):
    rows = [{"input": OPENAI[:5], "output": ""}, {"input": '[{"a": 1, which is', "output": "No JSON."}]
    merged = import_plan(written(tmp_path / "v1.json", json.dumps(rows)))
    assert [item.answer for item in merged.study.items] == ["No JSON."]
    assert "1 row had no answer" in "".join(warnings_of(merged))


def test_deepevals_tools_called_on_a_single_answer(tmp_path):
    case = {"input": "Refund it.", "actualOutput": "Done.", "toolsCalled": DEEPEVAL[3]["toolsCalled"]}
    assert calls(imported(tmp_path, {"testCases": [case]}).items[0].steps) == [("refund", REFUND, DENIED)]


def test_a_column_called_steps_need_not_be_tool_calls(tmp_path):
    rows = [{"question": "Q", "answer": "A", "steps": steps} for steps in (3, ["Think", "Answer"])]
    assert [imported(tmp_path, [row]).items[0].steps for row in rows] == [(), ()]


def test_a_conversation_keeps_the_id_and_passages_that_the_first_release_gave_it(tmp_path):
    (item,) = import_plan(written(tmp_path / "v1.json", json.dumps([{"user_input": RAGAS}]))).study.items
    assert (item.id, item.contexts) == ("q-8066f1b47cfd:v1:0fe5ec52", (DENIED,))


def test_every_call_of_the_airline_conversations_survives_import_and_export(tmp_path):
    path = shared("formats/agents/airline.json")
    options = {"columns": {"question_id": "task_id", "version": "trial"}}
    study = import_plan(path, into=AGENT, **options).study
    write_study(study, tmp_path / "out")
    again = {(item.question_id, item.version): item for item in read_study(tmp_path / "out").items}
    count = 0
    for conversation in json.loads(path.read_text()):
        messages, item = conversation["traj"], again[str(conversation["task_id"]), str(conversation["trial"])]
        made = [call["function"] for message in messages for call in message.get("tool_calls") or []]
        results = [message["content"] for message in messages if message["role"] == "tool"]
        expected = [(c["name"], json.loads(c["arguments"]), r) for c, r in zip(made, results, strict=True)]
        assert calls(call for each in (*item.history, item) for call in each.steps) == expected
        count += len(expected)
    assert (count, len(again)) == (121, 16)
    assert not import_plan(path, into=study, **options).changed
