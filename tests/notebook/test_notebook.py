"""`import judgeproof`, and the example notebook."""

import ast
import json

import numpy as np
import pandas as pd
import pytest

import judgeproof
from tests.support.app import run
from tests.support.gates import write_rated_study
from tests.support.shared import ROOT, sample

FRAME = pd.DataFrame(
    {
        "Frage": ["When?", "Free?", "Dogs?"],
        "answer": ["At nine.", "No.", "Yes."],
        "contexts": [np.array(["Open at nine."]), ("It is free.",), []],
        "Ana": pd.array([5, 1, None], dtype="Int64"),
    }
)
OPTIONS = {"version": "v3", "columns": {"question": "Frage"}, "ratings": {"Ana": "faithfulness"}}


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return judgeproof.open("judgeproof.db", rubric="rag")


@pytest.mark.filterwarnings("ignore::judgeproof.JudgeproofWarning")
def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, shown = {}, []
    for cell in json.loads((ROOT / "docs/example.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
            shown.append(eval(compile(ast.Expression(last.value), "cell", "eval"), names))
    (report,) = (each for each in shown if isinstance(each, judgeproof.Report))
    assert "&lt;svg" in report._repr_html_()
    assert report.to_pandas("judges").set_index("judge").loc["numbers", "auc.value"] == 1
    assert report.to_json().strip() == run("report", "--json", "--db", "example.db").out.strip()
    assert not names["verdict"].passed
    same = names["first"].drop(columns="is_invented").assign(numbers=names["study"].to_pandas("scores").score)
    assert judgeproof.gate(same, "thresholds.json").passed
    with pytest.raises(judgeproof.InputError, match=r"^The run has no scores of 'numbers'"):
        judgeproof.gate(same.drop(columns="numbers").assign(other=0.5), "thresholds.json")


@pytest.mark.parametrize("data", [FRAME, FRAME.to_dict("records"), FRAME.set_index("Frage")])
def test_tables_go_in_and_come_out(location, data):
    study = judgeproof.open(location, rubric="rag")
    assert study.add(data, **OPTIONS) == "Added 3 answers, 2 ratings."
    answers = judgeproof.open(location).to_pandas("answers")
    assert answers[["question", "version", "contexts"]].to_numpy().tolist() == [
        ["When?", "v3", ["Open at nine."]],
        ["Free?", "v3", ["It is free."]],
        ["Dogs?", "v3", []],
    ]
    assert study.to_pandas("ratings").value.tolist() == [5, 1]
    assert study.add(answers) == "Added nothing new."
    assert "score" in study.to_pandas("scores")


def test_a_function_is_a_judge_whose_failures_are_no_zeros(study):
    study.add(FRAME, **OPTIONS)

    def mine(answer):
        return len(answer.answer) / len(answer.contexts), "Counted"

    with pytest.warns(judgeproof.JudgeproofWarning, match="ZeroDivisionError"):
        study.judge(mine, name="mine", criterion="faithfulness")
    scores = study.to_pandas("scores")
    assert (scores.score.dropna().tolist(), scores.status.tolist()) == ([8, 3], ["ok", "ok", "failed"])


@pytest.mark.filterwarnings("ignore::judgeproof.JudgeproofWarning")
def test_a_tools_dataframe_is_read_as_its_file_is(study):
    path = sample("formats/ragas/evaluate_v1.jsonl")
    study.add(pd.read_json(path, lines=True, precise_float=True), version="v1", judge_model="m")
    assert study.add(path, version="v1", judge_model="m") == "Added nothing new."


def test_a_folder_is_left_as_it_is(tmp_path):
    folder = write_rated_study(tmp_path / "study")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    study = judgeproof.open(folder)
    with pytest.warns(judgeproof.JudgeproofWarning, match="left as it is"):
        study.judge(lambda answer: len(answer.answer), name="long", criterion="faithfulness")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    study.export(tmp_path / "out")
    assert "long" in set(judgeproof.open(tmp_path / "out").to_pandas("scores").judge)


def test_mistakes_are_named(study):
    with pytest.raises(judgeproof.InputError, match=r"^The table, row 2: in `Ana`, '7' is not on the scale"):
        study.add(FRAME.assign(Ana=[5, 7, 1]), **OPTIONS)
    assert study.to_pandas("answers").empty
    with pytest.raises(TypeError, match="no option 'verison'"):
        study.add(FRAME, verison="v3")
    with pytest.raises(TypeError, match="not a Series"):
        study.add(FRAME.answer)
    with pytest.raises(judgeproof.InputError, match="no table 'items'"):
        study.to_pandas("items")
    with pytest.raises(judgeproof.InputError, match="this is a database"):
        study.thresholds("judgeproof.db")
    with pytest.raises(judgeproof.InputError, match="no database"):
        judgeproof.open("elsewhere.db")


def test_a_function_judges_the_answers_that_the_commands_options_choose(study):
    study.add(FRAME, **OPTIONS)
    assert study.judge(lambda answer: 1.0, name="flat", criterion="relevance", rated=True, limit=1) == "Results: 1 ok."
    with pytest.raises(TypeError, match=r"no option 'most'\. The options are: limit, rated, repeats"):
        study.judge(lambda answer: 1.0, name="flat", criterion="relevance", most=1)
