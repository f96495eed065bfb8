"""The files that Ragas, DeepEval and promptfoo write. Expected texts come from Ragas's plain JSONL, read by `json`."""

import json

import pytest

from calibration import InputError, read_study
from calibration.importers.disagreement import judge_disagreements
from calibration.study.export import write_study
from tests.support.importing import import_plan, warnings_of, written
from tests.support.shared import sample

RAGAS_V1 = [0, 0.5, 2 / 3, 0, 0.5, 1, 0, "failed"]
RAGAS_V2 = [1, 1, 1, "failed", 1, 1, 1, 1]
DEEPEVAL_V1 = [0, 1, 2 / 3, 1, 0.5, 1, 0, "failed"]


def file(name):
    return sample(f"formats/{name}")


def truth(version):
    return [json.loads(line) for line in file(f"ragas/evaluate_{version}.jsonl").read_text().splitlines()]


def in_order(study, version="v1"):
    own = {item.question: item for item in study.items if item.version == version}
    return [own[row["user_input"]] for row in truth(version) if row["user_input"] in own]


def scores_of(study, judge, version="v1"):
    scores = {score.item_id: score for score in study.current_scores if score.judge == judge}
    return [scores[item.id] for item in in_order(study, version) if item.id in scores]


def marks(study, judge, version="v1"):
    return [pytest.approx(s.score) if s.status == "ok" else s.status for s in scores_of(study, judge, version)]


@pytest.mark.parametrize(
    ("name", "version", "faithfulness"),
    [
        ("ragas/evaluate_v1.csv", "v1", RAGAS_V1),
        ("ragas/evaluate_v1.jsonl", "v1", RAGAS_V1),
        ("ragas/evaluate_v1_default_orient.json", "v1", RAGAS_V1),
        ("ragas/evaluate_v2.csv", "v2", RAGAS_V2),
        ("ragas/evaluate_v2.jsonl", "v2", RAGAS_V2),
        ("ragas/experiment_v1.csv", "v1", RAGAS_V1[:7]),
        ("ragas/experiment_v2.csv", "v2", RAGAS_V2),
        ("ragas/experiment_v2.jsonl", "v2", RAGAS_V2),
        ("ragas/dataset_v1.csv", "v1", []),
        ("ragas/dataset_v1.jsonl", "v1", []),
        ("ragas/dataset_v1_via_hf_numpy.csv", "v1", []),
        ("deepeval/test_run_v1.json", "v1", DEEPEVAL_V1),
        ("deepeval/test_run_v1_deepeval3.json", "v1", DEEPEVAL_V1),
        ("deepeval/latest_test_run_v1.json", "v1", DEEPEVAL_V1),
        ("deepeval/evaluation_result_v1.json", "v1", DEEPEVAL_V1),
        ("deepeval/test_run_v2.json", "v2", [1] * 8),
        ("deepeval/dataset_v1.json", "v1", []),
        ("deepeval/dataset_v1.jsonl", "v1", []),
        ("deepeval/dataset_v1.csv", "v1", []),
    ],
)
def test_texts_scores_and_gaps(name, version, faithfulness):
    study = import_plan(file(name)).study
    expected = truth(version)[: len(faithfulness) or 8]
    assert len(study.items) == len(expected)
    assert [(i.question, list(i.contexts), i.answer, i.reference) for i in in_order(study, version)] == [
        (row["user_input"], row["retrieved_contexts"], row["response"], row["reference"]) for row in expected
    ]
    assert marks(study, name.partition("/")[0] + "/faithfulness", version) == faithfulness
    assert not import_plan(file(name), into=study).changed


@pytest.mark.parametrize("name", ["results.json", "results.jsonl", "results.csv"])
def test_promptfoo_gives_both_versions_and_no_zero_for_a_failed_judge(name):
    merged = import_plan(file(f"promptfoo/{name}"))
    for version in ("v1", "v2"):
        assert [(item.answer, item.reference) for item in in_order(merged.study, version)] == [
            (row["response"], row["reference"]) for row in truth(version)
        ]
    assert len(merged.study.items) == 16
    assert marks(merged.study, "promptfoo/correctness") == [0.1, 0.5, 0.63, 0.1, 0.5, 0.9, 0.1, "failed"]
    assert any("2 rows had no answer" in warning for warning in warnings_of(merged))
    assert any("results.json` instead" in warning for warning in warnings_of(merged)) == name.endswith("csv")


def test_promptfoo_judges_and_passages():
    study = import_plan(file("promptfoo/results.json"), version="v1").study
    assert study.versions == ("v1",)
    assert list(in_order(study)[0].contexts) == truth("v1")[0]["retrieved_contexts"]
    assert marks(study, "promptfoo/context_faithfulness")[:4] == [0, 0.5, 2 / 3, 0]
    assert marks(study, "promptfoo/style") == [0.95]
    assert study.judge("promptfoo/correctness").model == "openai:chat:stand-in-judge"
    assert study.judge("promptfoo/llm_rubric").model == "openai:chat:other-judge"
    with pytest.raises(InputError, match="no version 'v3'"):
        import_plan(file("promptfoo/results.json"), version="v3")


def test_two_unnamed_rubrics_on_one_test_are_two_judges(tmp_path):
    def component(value, score):
        return {"assertion": {"type": "llm-rubric", "value": value}, "score": score}

    grading = {"componentResults": [component("Is polite", 1), component("Is right", 0.2)]}
    rows = [
        {"promptIdx": 0, "vars": {"topic": topic}, "response": {"output": "Yes."}, "gradingResult": grading}
        for topic in ("tea", "rain")
    ]
    study = import_plan(written(tmp_path / "out.jsonl", "\n".join(map(json.dumps, rows)))).study
    assert [item.question for item in study.items] == ["tea", "rain"]
    assert {(study.judge(s.judge).options["value"], s.score) for s in study.scores} == {
        ("Is polite", 1),
        ("Is right", 0.2),
    }


@pytest.mark.parametrize(
    ("name", "passages", "scores"),
    [
        ("ragas/evaluate_multiturn.csv", 0, {"ragas/resolved": 1}),
        ("ragas/evaluate_multiturn.jsonl", 0, {"ragas/resolved": 1}),
        ("ragas/dataset_multiturn.jsonl", 0, {}),
        ("deepeval/test_run_multiturn.json", 2, {"deepeval/turn_relevancy": 1, "deepeval/resolution": 0.7}),
        *((f"deepeval/dataset_multiturn.{kind}", 2, {}) for kind in ("csv", "json", "jsonl")),
    ],
)
def test_a_conversation_is_its_last_answer(name, passages, scores):
    study = import_plan(file(name)).study
    (item,) = study.items
    assert [(turn.role, turn.content) for turn in item.history] == [
        ("user", "I'd like to return my shoes."),
        ("assistant", "Sure. When were they delivered?"),
    ]
    assert item.question == "Ten days ago, to Łódź.\nThey're unused."
    assert item.answer == 'That is within 30 days, so open "My Orders" and print the label.'
    assert item.reference.startswith("The customer learns")
    assert len(item.contexts) == passages
    assert {score.judge: score.score for score in study.scores} == scores


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("promptfooconfig.yaml", "prompts: []", "promptfoo's configuration"),
        ("gate_ragas.py", "import ragas", "holds no results"),
        ("thresholds.json", '{"faithfulness": 0.75}', "no column is known to hold the question"),
    ],
)
def test_other_files_are_refused_with_the_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        import_plan(written(tmp_path / name, text))


@pytest.mark.parametrize("name", ["test_run_v1.json", "test_run_v1_deepeval3.json", "evaluation_result_v1.json"])
def test_deepeval_claims_reasons_and_model(name):
    study = import_plan(file(f"deepeval/{name}")).study
    scores = scores_of(study, "deepeval/faithfulness")
    assert [(claim.text, claim.verdict) for claim in scores[1].claims] == [
        ('No, "final sale" items can\'t be returned.', "supported"),
        ("We will give you a 10% voucher instead.", "not_mentioned"),
    ]
    assert scores[0].claims[0].verdict == "contradicted"
    assert scores[0].reason == 'Scripted reason, with a "quote".\nSecond line.'
    assert "scripted judge failure" in scores[7].reason
    assert study.judge("deepeval/faithfulness").model == "gpt-4.1"


def test_hallucination_on_both_sides_of_deepeval_4_2_is_two_judges():
    study = import_plan(file("deepeval/test_run_v1.json"), file("deepeval/test_run_v1_deepeval3.json")).study
    new, old = "deepeval/hallucination", "deepeval/hallucination@lower_is_better"
    assert (study.judge(new).sign, marks(study, new)[0]) == (1, 0)
    assert (study.judge(old).sign, marks(study, old)[0]) == (-1, 1)
    assert len(study.items) == 8


def test_a_direction_that_no_verdict_shows_is_not_guessed(tmp_path):
    case = {"input": "Q", "actualOutput": "A", "metricsData": [{"name": "Bias", "score": 0.2}]}
    path = written(tmp_path / "run.json", json.dumps({"testCases": [case]}))
    merged = import_plan(path)
    assert not merged.study.scores
    assert "--direction bias=higher" in warnings_of(merged)[0]
    assert import_plan(path, directions={"bias": "lower"}).study.judge("deepeval/bias").sign == -1


@pytest.mark.parametrize("order", [1, -1])
def test_two_tools_meet_on_eight_answers_and_part_on_two(order):
    study = import_plan(file(["ragas/evaluate_v1.csv", "deepeval/test_run_v1.json"][::order][0])).study
    merged = import_plan(file(["ragas/evaluate_v1.csv", "deepeval/test_run_v1.json"][::order][1]), into=study)
    assert len(merged.study.items) == 8
    assert not any("passages" in warning for warning in warnings_of(merged))
    faithfulness = judge_disagreements(merged.study)[0]
    differing = [
        split.item.question
        for split in faithfulness.splits
        if len({split.scores[f"{tool}/faithfulness"].score for tool in ("ragas", "deepeval")}) > 1
    ]
    assert differing == [truth("v1")[3]["user_input"], truth("v1")[1]["user_input"]]


def test_all_tools_and_versions_join_and_survive_an_export(tmp_path):
    names = ("ragas/evaluate_v2.csv", "ragas/experiment_v1.csv", "deepeval/test_run_v2.json", "promptfoo/results.json")
    study = import_plan(*map(file, names)).study
    assert (len(study.items), len({item.question_id for item in study.items})) == (16, 8)
    write_study(study, tmp_path / "out")
    again = read_study(tmp_path / "out")
    assert (again.items, again.current_scores, again.judges) == (study.items, study.current_scores, study.judges)


def test_different_passages_give_a_warning_and_the_first_stay(tmp_path):
    rows = truth("v1")
    rows[2]["retrieved_contexts"] = ["Something else."]
    study = import_plan(file("deepeval/test_run_v1.json")).study
    merged = import_plan(written(tmp_path / "other.jsonl", "\n".join(map(json.dumps, rows))), into=study)
    assert [item.seen for item in merged.study.items] == [item.seen for item in study.items]
    assert any("(line 3)" in warning and "different passages" in warning for warning in warnings_of(merged))


def test_a_bar_in_a_deepeval_csv_names_the_better_file():
    assert 'save_as("json")' in warnings_of(import_plan(file("deepeval/dataset_v1.csv")))[0]


@pytest.mark.parametrize(
    "table", ["question,tags\nDo you ship returns from Antarctica?,unanswerable", "id,tags\nq4,unanswerable"]
)
def test_tags_reach_every_version_and_turn_nan_into_nothing_to_score(tmp_path, table):
    study = import_plan(written(tmp_path / "tags.csv", table), file("ragas/experiment_v1.csv")).study
    study = import_plan(file("ragas/evaluate_v2.csv"), into=study).study
    assert marks(study, "ragas/faithfulness", "v2") == [1, 1, 1, "not_applicable", 1, 1, 1, 1]
    assert sum(item.unanswerable for item in study.items) == 2


def test_metrics_find_criteria_by_rubric_or_option():
    study = import_plan(file("ragas/evaluate_v1.csv"), metrics={"Helpful": "relevance"}).study
    assert {score.judge: score.criterion for score in study.scores} == {
        "ragas/faithfulness": "faithfulness",
        "ragas/factual_correctness": "correctness",
        "ragas/helpful": "relevance",
        "ragas/context_recall": "context_recall",
        "ragas/domain_specific_rubrics": "domain_specific_rubrics",
    }
    with pytest.raises(InputError, match="No file has scores of 'helpfull'"):
        import_plan(file("ragas/evaluate_v1.csv"), metrics={"helpfull": "relevance"})


def test_another_model_or_mode_is_another_judge(tmp_path):
    study = import_plan(file("ragas/evaluate_v1.csv"), judge_model="a").study
    study = import_plan(file("ragas/evaluate_v2.csv"), into=study, judge_model="b").study
    assert marks(study, "ragas/faithfulness@b", "v2") == RAGAS_V2
    with pytest.raises(InputError, match=r"model is 'gpt-4\.1'"):
        import_plan(file("deepeval/test_run_v1.json"), judge_model="b")
    table = "user_input,response,noise_sensitivity(mode=relevant),noise_sensitivity(mode=irrelevant)\nQ,A,0.1,0.9"
    study = import_plan(written(tmp_path / "noise.csv", table)).study
    assert [(s.judge, s.score, study.judge(s.judge).sign) for s in study.scores] == [
        ("ragas/noise_sensitivity", 0.1, -1),
        ("ragas/noise_sensitivity@irrelevant", 0.9, -1),
    ]


def test_a_named_id_column_gives_the_question_ids():
    study = import_plan(file("deepeval/test_run_v2.json"), columns={"question_id": "id"}).study
    assert [item.question_id for item in in_order(study, "v2")] == [f"q{n}" for n in range(1, 9)]
    assert len({item.question_id for item in import_plan(file("ragas/evaluate_v1.csv"), into=study).study.items}) == 8
