"""Improving a judge that misses one kind of invention, on simulated ratings."""

import json

import pytest

from calibration import build_report, read_study
from tests.support import model_server
from tests.support.app import run
from tests.support.judging import judge
from tests.support.studies import write_csv, write_items

model = model_server.model

OLD, NEW = "judgeproof/faithfulness", "judgeproof/faithfulness@v2"
ADVICE = "An exception that no passage gives is an invention."
KINDS = ("sound", "subtle", "sound", "blatant", "sound", "subtle")


def write_rated(folder, questions):
    items = [
        {"id": f"{at}{side}", "question_id": f"q{at}", "version": side, "conversation_id": f"c{at // 2}"}
        | {"question": f"Question {at}?", "answer": f"Reply {at}{side} is {kind}", "contexts": ["A passage."]}
        for at in range(questions)
        for side, kind in (("x", "sound"), ("y", KINDS[at % 6]))
    ]
    rows = [
        [item["id"], who, "faithfulness", 5 if "sound" in item["answer"] else 2, f"Remark on {item['id']}."]
        for item in items
        for who in ("reviewer-ana", "reviewer-ben")
    ]
    write_csv(write_items(folder, items) / "ratings.csv", "item_id,reviewer,criterion,value,comment", rows)
    return folder


def script_with(guidance):
    def script(call):
        if "guidance" in call.fields:
            return {"guidance": guidance, "examples": [{"case": at, "reason": "It invents."} for at in (1, 2, 99)]}
        seen = ("blatant", "subtle") if ADVICE in call.rules else ("blatant",)
        return {"reason": "So.", "level": 2 if call.data["answer"].endswith(seen) else 5}

    return script


def improve(folder, model, *flags, code=0):
    return run("improve", folder, "--judge", OLD, *model.flags, *flags, code=code)


@pytest.fixture
def rated(tmp_path, model):
    model.script = script_with(ADVICE)
    judge(write_rated(tmp_path, 60), model)
    model.calls.clear()
    return tmp_path


def test_a_better_judge_is_recommended_and_what_taught_it_never_counts(rated, model):
    assert "1 call to openai/scripted for the proposal, then up to 80" in improve(rated, model, "--dry-run").out
    out = improve(rated, model, "-o", rated / "new.yaml").out
    assert f"{NEW} is better: its AUC differs by +0." in out and f"Use {NEW}." in out
    study = read_study(rated)
    taught = [item for item in study.items if item.question_id in study.judge(NEW).learned_from]
    held = [item for item in study.items if item not in taught]
    assert len(taught) == 40 and not {i.conversation_id for i in taught} & {i.conversation_id for i in held}
    proposal, *tests = model.calls
    shown = json.dumps(proposal.body)
    assert "Remark on" in shown and "reviewer-" not in shown
    assert not [item for item in held if item.answer in shown or f"on {item.id}." in shown]
    assert sorted(call.data["answer"] for call in tests) == sorted(item.answer for item in held)
    assert [example["level"] for example in study.judge(NEW).definition["examples"]] == ["2.0", "2.0"]

    model.calls.clear()
    assert f"Use {NEW}." in improve(rated, model).out and not model.calls
    judge(rated, model, "--definition", rated / "new.yaml")
    assert len(model.calls) == 40 and not [call for call in model.calls if call.data["answer"] in call.rules]
    assert "No calls are needed" in judge(rated, model, "--name", NEW).out
    report = build_report(read_study(rated))
    assert {row.judge: row.answers for row in report.judges if row.judge in (OLD, NEW)} == {OLD: 120, NEW: 80}
    assert {
        row.false_pass.n + row.false_block.n for row in report.thresholds if row.judge == NEW and row.threshold
    } == {80}


def test_a_judge_that_is_no_better_is_not_recommended(rated, model):
    model.script = script_with("Try harder.")
    out = improve(rated, model, code=1).out
    assert "not shown to be better or worse" in out and f"Keep {OLD}." in out
    assert "has yet to score some rated answers" in improve(rated, model, "--judge", NEW, code=2).err
    judge(rated, model, "--name", NEW)
    model.script = script_with(ADVICE)
    out = improve(rated, model, "--judge", NEW).out
    assert f"Use {OLD}@v3." in out and "On 80 held-out answers" in out and "also tested 1 other proposal" in out


def test_too_few_labels_are_said_before_anything_is_spent(tmp_path, model):
    model.script = script_with(ADVICE)
    write_rated(tmp_path, 12)
    assert "can be improved" in improve(tmp_path, model, code=2).err
    judge(tmp_path, model)
    model.calls.clear()
    error = improve(tmp_path, model, "--cases", 1, code=2).err
    assert "too few to tell" in error and "more rated answers" in error and not model.calls
    assert f"Keep {OLD}." in improve(tmp_path, model, "--cases", 1, "--anyway", code=1).out
