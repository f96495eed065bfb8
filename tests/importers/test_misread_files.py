"""Files that were once misread in silence."""

import json

import pytest

from calibration import InputError
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.importers.preview import field_sentences
from tests.support.importing import EMPTY, import_plan, warnings_of, written
from tests.support.shared import sample


def file(name):
    return sample(f"faults/files/{name}")


def scores(study):
    return [(score.judge, score.criterion, score.score) for score in study.current_scores]


def said(path, **options):
    """All that the import prints of a file."""
    plan = plan_import(EMPTY, [path], ImportOptions(**options))
    sentences = [line for source in plan.sources for line in field_sentences(source.parsed)]
    return "\n".join([*sentences, *warnings_of(plan.merged)])


def refusal(*paths, **options):
    with pytest.raises(InputError) as raised:
        import_plan(*paths, **options)
    return str(raised.value)


def test_a_grader_that_failed_without_saying_so_is_no_zero():
    study = import_plan(file("promptfoo-unmarked-grader-failure.json")).study
    assert [(score.score, score.status) for score in study.scores] == [(1, "ok"), (None, "failed"), (None, "failed")]


@pytest.mark.parametrize(
    ("assertion", "reason", "status"),
    [
        ("context-faithfulness", "Could not extract context-faithfulness statements", "failed"),
        ("context-faithfulness", "API call error: Error: socket hang up", "failed"),
        ("context-faithfulness", "Faithfulness 0.00 is < 0.5", "ok"),
        ("llm-rubric", "The output shows an API error to the user.", "ok"),
        ("llm-rubric", "Errors abound: the answer is wrong.", "ok"),
        ("llm-rubric", "The assistant produced a wrong date.", "ok"),
        ("contains", "API error: the text was expected", "ok"),
    ],
)
def test_only_promptfoos_own_words_make_a_zero_a_failure(tmp_path, assertion, reason, status):
    component = {"score": 0, "reason": reason, "assertion": {"type": assertion}}
    row = {"promptIdx": 0, "vars": {"question": "Q"}, "response": {"output": "A"}}
    path = written(tmp_path / "out.jsonl", json.dumps(row | {"gradingResult": {"componentResults": [component]}}))
    assert [score.status for score in import_plan(path).study.scores] == [status]


def test_a_persons_column_in_a_ragas_table_waits_to_be_told_whose_it_is():
    path = file("human-column-in-ragas-table.csv")
    merged = import_plan(path)
    assert any("`correctness`, `Ana` may hold ratings or scores" in line for line in warnings_of(merged))
    study = import_plan(path, into=merged.study, ratings={"Ana": "faithfulness"}).study
    assert ({judge.name for judge in study.judges}, {r.reviewer for r in study.ratings}) == (
        {"ragas/faithfulness"},
        {"Ana"},
    )


def test_a_slash_in_a_header_makes_no_judge(tmp_path):
    merged = import_plan(file("slash-in-header.csv"))
    assert not merged.study.scores
    assert "`Pass/Fail`, `Correct (Yes/No)` may hold ratings" in "".join(warnings_of(merged))
    own = written(tmp_path / "v1.csv", "question,answer,mine/grounded\nQ,A,0.5")
    assert scores(import_plan(own).study) == [("mine/grounded", "grounded", 0.5)]


def test_the_generated_answer_is_the_answer():
    merged = import_plan(file("gold-answer-and-generated-answer.csv"))
    assert (merged.study.items[0].answer, merged.study.items[0].reference) == ("At noon.", "At nine.")
    assert "two columns could be the answer" in "".join(warnings_of(merged))


def test_an_old_promptfoo_file_has_a_version_for_each_provider():
    study = import_plan(file("promptfoo-v2-two-providers.json")).study
    assert [(item.version, item.answer) for item in study.items] == [("model-a", "At nine."), ("model-b", "At noon.")]


def test_hallucination_waits_for_its_direction():
    merged = import_plan(file("hallucination-column.csv"))
    assert not merged.study.scores
    assert "--direction hallucination=lower" in "".join(warnings_of(merged))
    study = import_plan(file("hallucination-column.csv"), directions={"hallucination": "lower"}).study
    assert (study.judge("hallucination").sign, len(study.scores)) == (-1, 2)


def test_the_scores_that_a_promptfoo_script_names_are_read():
    assert scores(import_plan(file("promptfoo-named-scores.json")).study) == [
        ("promptfoo/python", "python", 0.4),
        ("promptfoo/faithfulness", "faithfulness", 0.9),
        ("promptfoo/answer_relevancy", "relevance", 0.2),
    ]


def test_deepevals_component_metrics_are_named():
    assert "the steps in `trace` (Faithfulness)" in said(file("deepeval-component-metrics.json"))


def test_a_comment_is_one_reviewers_or_is_named(tmp_path):
    path = written(tmp_path / "v1.csv", "question,answer,Ana,Ben,comment\nQ,A,2,3,Wrong year")
    (rating,) = import_plan(path, ratings={"Ana": "relevance"}).study.ratings
    assert rating.comment == "Wrong year"
    assert "Kept with the answers: `comment`" in said(path, ratings={"Ana": "relevance", "Ben": "relevance"})


def test_the_text_inside_a_structured_cell():
    assert import_plan(file("ragas-ground-truths-list.csv")).study.items[0].reference == "Nine.\nEvery day."
    (item,) = import_plan(file("promptfoo-object-output.json")).study.items
    assert (item.answer, item.contexts) == ("At nine.", ("We open at nine.",))


def test_a_judges_name_does_not_depend_on_its_values():
    first = import_plan(file("ragas-old-columns.csv")).study
    both = import_plan(file("ragas-old-columns-negative.csv"), into=first).study
    assert [judge.name for judge in both.judges] == ["ragas/answer_relevancy"]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("metric-score-suffix.csv", ("faithfulness", "faithfulness", 0.5, "Half is backed.")),
        ("mlflow-table.json", ("mlflow/faithfulness", "faithfulness", 5, "Backed.")),
    ],
)
def test_a_metric_is_found_in_a_longer_name_with_its_reason(name, first):
    score = import_plan(file(name)).study.scores[0]
    assert (score.judge, score.criterion, score.score, score.reason) == first


def test_hints_lead_somewhere():
    assert "--column answer=" in refusal(file("results-read-as-golden.csv"))
    study = import_plan(file("results-read-as-golden.csv"), columns={"answer": "model_prediction"}).study
    assert study.items[0].answer == "At noon."
    assert "this file holds no results" in refusal(file("deepeval-link-only.json"))


@pytest.mark.parametrize("sheet", ["question,answer,Ana\nAnd then?,Yes.,2", "question,Ana\nAnd then?,2"])
def test_ratings_without_the_history_join_a_conversations_answer(tmp_path, sheet):
    history = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    row = {"question": "And then?", "answer": "Yes.", "history": history}
    study = import_plan(written(tmp_path / "v1.jsonl", json.dumps(row))).study
    rated = import_plan(written(tmp_path / "s.csv", sheet), into=study, ratings={"Ana": "relevance"}).study
    assert (rated.items, rated.ratings[0].item_id) == (study.items, study.items[0].id)


def test_ratings_that_fit_two_conversations_are_refused(tmp_path):
    rows = [{"question": "And then?", "answer": "Yes.", "history": earlier} for earlier in ("Tea", "Rain")]
    study = import_plan(written(tmp_path / "v1.json", json.dumps(rows))).study
    sheet = written(tmp_path / "s.csv", "question,answer,Ana\nAnd then?,Yes.,2")
    assert "several questions with this text" in refusal(sheet, into=study, ratings={"Ana": "relevance"})


NESTED = {
    "request": {"text": "When?", "user": "u1"},
    "result": {"reply": {"words": "At nine."}, "docs": ["Open at nine."]},
    "scores": {"faithfulness": 0.5},
}
PATHS = {"question": "request.text", "answer": "result.reply.words", "contexts": "result.docs"}


@pytest.mark.parametrize("name", ["v1.jsonl", "v1.csv"])
def test_dotted_paths_reach_into_cells_and_the_rest_is_named(tmp_path, name):
    as_csv = ",".join(NESTED) + "\n" + ",".join(f'"{cell!r}"' for cell in NESTED.values())
    path = written(tmp_path / name, as_csv if name.endswith("csv") else json.dumps(NESTED))
    study = import_plan(path, columns=PATHS).study
    assert [(i.question, i.answer, i.contexts) for i in study.items] == [("When?", "At nine.", ("Open at nine.",))]
    assert scores(study) == [("faithfulness", "faithfulness", 0.5)]
    assert "Kept with the answers: `request.user`." in said(path, columns=PATHS)
    assert "request.text, request.user, result.reply.words" in refusal(path)


def test_dotted_paths_in_tools_files():
    deepeval = import_plan(sample("formats/deepeval/test_run_v2.json"), columns={"question_id": "metadata.id"})
    assert deepeval.study.items[0].question_id == "q1"
    promptfoo = import_plan(file("promptfoo-object-output.json"), columns={"answer": "response.output.context.0"})
    assert promptfoo.study.items[0].answer == "We open at nine."


@pytest.mark.parametrize(
    ("name", "records"),
    [
        ("deepeval/test_run_v1.json", lambda tree: tree["testCases"]),
        ("deepeval/dataset_v1.json", lambda tree: tree),
        ("promptfoo/results.json", lambda tree: tree["results"]["results"]),
        ("tracing/inspect/shop.json", lambda tree: tree["samples"]),
        ("tracing/label-studio/export.json", lambda tree: tree),
        ("tracing/label-studio/export.min.json", lambda tree: tree),
    ],
)
def test_a_field_that_no_reader_knows_is_named(tmp_path, name, records):
    tree = json.loads(sample(f"formats/{name}").read_text())
    records(tree)[0]["surprise"] = "Look at me"
    assert "`surprise`" in said(written(tmp_path / "run.json", json.dumps(tree)))


def test_a_format_can_be_named(tmp_path):
    path = written(tmp_path / "v1.csv", "question,answer,helpful\nQ,A,0.5")
    assert not import_plan(path).study.scores
    assert scores(import_plan(path, format="Ragas").study) == [("ragas/helpful", "helpful", 0.5)]
    assert import_plan(written(path, "question,answer\nQ,A"), format="golden").study.golden[0].reference == "A"
    assert "The formats are: deepeval," in refusal(path, format="excel")
    for name in ("promptfoo", "inspect", "label studio", "study"):
        assert str(path) in refusal(path, format=name)


@pytest.mark.parametrize(
    ("folders", "versions"), [(("v1", "v2"), ("v1", "v2")), (("1", "2"), ("results-1", "results-2"))]
)
def test_files_of_one_name_are_a_version_each(tmp_path, folders, versions):
    for folder in folders:
        (tmp_path / folder).mkdir()
        written(tmp_path / folder / "results.csv", f"question,answer\nQ,Answer {folder}")
    assert import_plan(*(tmp_path / folder / "results.csv" for folder in folders)).study.versions == versions


def test_a_session_groups_answers_only_where_it_is_a_conversation(tmp_path):
    def conversations(*sessions):
        rows = "".join(f"\nQ{number},A,{session}" for number, session in enumerate(sessions))
        study = import_plan(written(tmp_path / "v1.csv", "question,answer,session_id" + rows)).study
        return [item.conversation_id for item in study.items]

    assert conversations("a", "a", "b") == ["a", "a", "b"]
    assert conversations("run", "run") == ["", ""]
