"""Inspect's logs and Label Studio's exports, against the truth that each was made from."""

import json
import shutil

import pandas as pd
import pytest

from calibration import InputError, Study
from calibration.study.rubric import parse_rubric
from tests.support.importing import import_plan, warnings_of, written
from tests.support.shared import sample

STARS = {"levels": {level: f"{level} stars" for level in range(1, 6)}, "accept": 4}
CRITERIA = [
    {"name": "faithfulness", "question": "?", **STARS},
    {"name": "quality", "question": "?", **STARS},
    {"name": "thumbs", "question": "?", "levels": {0: "down", 1: "up"}, "accept": 1},
    {"name": "better", "question": "?"},
]
LABELLED = Study(name="shop", rubric=parse_rubric({"name": "shop", "criteria": CRITERIA}, "the test"))
EXPORTS = ["export.json", "export.min.json", "export.csv"]


def file(name):
    return sample(f"formats/tracing/{name}")


def truth(tool):
    return json.loads(file(f"{tool}/expected.json").read_text())["requests"]


def answer_to(request, study):
    """The request's answer, once it is seen to be as the truth has it."""
    (item,) = (item for item in study.items if item.answer == request["answer"])
    assert (item.question, item.version) == (request["question"], request["version"])
    assert item.conversation_id == (request["session"] or "")
    assert list(zip(item.context_ids, item.contexts, strict=True)) == [
        (p["id"], p["text"]) for p in request["passages"]
    ]
    assert [(call.name, call.arguments, json.loads(call.result)) for call in item.steps] == [
        (call["name"], call["arguments"], call["result"]) for call in request["tool_calls"]
    ]
    (score,) = (score for score in study.scores if score.item_id == item.id)
    assert (score.criterion, score.score) == ("faithfulness", request["faithfulness"])
    assert score.status == ("failed" if request["judge_error"] else "ok")
    assert (request["reason"] or request["judge_error"]) in score.reason
    return item


@pytest.mark.parametrize("name", ["shop.json", "shop.eval"])
def test_an_inspect_log(name):
    study = import_plan(file(f"inspect/{name}")).study
    assert (len(study.items), [judge.name for judge in study.judges]) == (6, ["inspect/faithfulness"])
    for request in truth("inspect"):
        kept = answer_to(request, study).extra
        for field in ("latency_ms", "input_tokens", "output_tokens"):
            assert kept[field] == request[field]
        assert (kept.get("feedback"), kept.get("feedback_comment")) == (request["thumbs"], request["thumbs_comment"])
    assert not import_plan(file("inspect/shop.eval"), into=study).changed


def test_inspects_grades_attachments_edits_and_failed_samples(tmp_path):
    def one(question, answer, **more):
        return {"id": 1, "input": question, "output": {"completion": answer}, **more}

    earlier = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    samples = [
        one("A?", "attachment://1f", attachments={"1f": "Long."}, scores={"match": {"value": "P"}}),
        one(
            [*earlier, {"role": "user", "content": "B?"}],
            "b",
            scores={"match": {"value": "C", "history": [{"value": "I"}]}},
        ),
        one("C?", "c", scores={"rubric": {"value": {"faithfulness": 0.25, "tone": "warm"}}}),
        one("D?", "", error={"message": "The model timed out."}),
    ]
    log = {"eval": {"task": "t", "model": "openai/m"}, "samples": samples}
    merged = import_plan(written(tmp_path / "log.json", json.dumps(log)))
    assert [(i.version, len(i.history), i.question, i.answer) for i in merged.study.items] == [
        ("openai/m", 0, "A?", "Long."),
        ("openai/m", 2, "B?", "b"),
        ("openai/m", 0, "C?", "c"),
    ]
    assert [(s.criterion, s.score) for s in merged.study.scores] == [
        ("match", 0.5),
        ("match", 0),
        ("faithfulness", 0.25),
    ]
    for words in ("a person has edited", "`scores.rubric_tone`", "1 row had no answer"):
        assert words in "".join(warnings_of(merged))


@pytest.mark.parametrize("name", EXPORTS)
def test_a_label_studio_export(name):
    study = import_plan(file(f"label-studio/{name}"), into=LABELLED).study
    # Only the full export has the task that was skipped by all.
    requests = [each for each in truth("label-studio") if name == "export.json" or each["id"] != "req-5"]
    assert len([item for item in study.items if item.version != "answer_b"]) == len(requests)
    for request in requests:
        item = answer_to(request, study)
        given = [each for each in request["ratings"] if not each["skipped"]]
        for expected in given:
            who = f"annotator {expected['annotator_id']}"
            ratings = [r for r in study.ratings if (r.item_id, r.reviewer) == (item.id, who)]
            choices = [p for p in study.preferences if (p.item_a, p.reviewer) == (item.id, who)]
            thumbs = {"thumbs": int(expected["thumbs"] == "up")} if expected["thumbs"] else {}
            assert {r.criterion: r.value for r in ratings} == {"quality": expected["quality"], **thumbs}
            assert [(study.item_by_id[p.item_b].answer, p.choice) for p in choices] == [
                (request["answer_b"], choice)
                for side, choice in (("left", "a"), ("right", "b"))
                if side == expected["better"]
            ]
            assert sum(each.seconds for each in (*ratings, *choices)) == pytest.approx(expected["lead_time_s"])
        assert len({r.reviewer for r in study.ratings if r.item_id == item.id}) == len(given)
    assert not import_plan(file(f"label-studio/{name}"), into=study).changed


@pytest.mark.parametrize("name", EXPORTS)
def test_without_its_interface_or_a_criterion_nothing_is_guessed(tmp_path, name):
    path = tmp_path / name
    shutil.copy(file(f"label-studio/{name}"), path)
    merged = import_plan(path)
    assert not merged.study.ratings
    assert "--ratings " in "".join(warnings_of(merged))
    assert len(import_plan(path, ratings={"quality": "relevance"}).study.ratings) == 8
    with pytest.raises(InputError, match="says only left or right"):
        import_plan(path, ratings={"better": "overall"})


def test_data_that_was_edited_in_one_row_is_no_annotation(tmp_path):
    rows = json.loads(file("label-studio/export.min.json").read_text())
    rows[0] |= {"passages": ["Edited."], "faithfulness": None}
    merged = import_plan(written(tmp_path / "export.json", json.dumps(rows)), ratings={"quality": "relevance"})
    assert {rating.criterion for rating in merged.study.ratings} == {"relevance"}
    assert all(item.contexts for item in merged.study.items)
    assert [item.contexts for item in merged.study.items].count(("Edited.",)) == 1  # rated on those, so another answer


def test_the_answer_may_be_on_the_right(tmp_path):
    config = file("label-studio/label_config.xml").read_text().replace("answer,answer_b", "answer_b,answer")
    written(tmp_path / "label_config.xml", config)
    shutil.copy(file("label-studio/export.json"), tmp_path)
    study = import_plan(tmp_path / "export.json", into=LABELLED).study
    first = study.preferences[0]
    assert (study.item_by_id[first.item_b].version, first.choice, first.order_known) == ("answer_b", "b", False)


@pytest.mark.parametrize(("name", "levels"), [("label-studio-full.json", [5]), ("label-studio-rating.csv", [5, 4])])
def test_a_control_with_a_criterions_name_needs_no_option(name, levels):
    study = import_plan(sample(f"faults/files/{name}")).study
    assert [(r.criterion, r.value) for r in study.ratings] == [("faithfulness", level) for level in levels]
    assert (len(study.items), study.scores) == (1, ())


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("tracing/label-studio/export.csv", pd.read_csv),
        (
            "tracing/label-studio/export.min.json",
            lambda path: pd.read_json(path).drop(columns=["problems", "tool_calls"]),
        ),
        ("ragas/evaluate_v1.jsonl", lambda path: pd.read_json(path, lines=True, precise_float=True)),
    ],
)
def test_a_dataframe_saved_as_parquet_gives_the_same(tmp_path, name, read):
    def contents(path):
        study = import_plan(path, **({"ratings": {"quality": "relevance"}} if "label" in name else {})).study
        return [(i.id, i.contexts) for i in study.items], study.ratings, study.scores

    original = sample(f"formats/{name}")
    read(original).to_parquet(saved := tmp_path / f"{original.stem}.parquet")
    assert contents(saved) == contents(original)
