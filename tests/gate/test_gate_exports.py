"""The exports. benchmarks/exports_in_tools.py runs them inside the real tools."""

import json
import math
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
import yaml
from scipy.stats import binom

from calibration import read_study
from calibration.analysis.evidence import Evidence
from calibration.errors import NoThresholdError
from calibration.gate.actions import in_format
from calibration.gate.exports.promptfoo import floor_of
from calibration.gate.making.make import Export, make_thresholds
from calibration.gate.requests import ThresholdsRequest
from tests.support.gates import rule, scored_answer, thresholds, write_rated_study


def exported(file, kind, **options):
    return in_format(Export(file, (), ()), kind, **options)


def loaded(text):
    module = {"__name__": "export"}
    exec(text, module)
    return SimpleNamespace(**module)


def ragas_rows(scores, column="faithfulness"):
    return [
        {"user_input": f"Question {at}?", "response": scored_answer(at, [score]), column: score}
        for at, score in enumerate(scores)
    ]


def test_the_ragas_export_needs_only_the_standard_library_and_keeps_text_as_text(tmp_path):
    hostile = '"""\nraise SystemExit(7)\r# \\N \x00'
    file = thresholds([1] * 20, tags=[[hostile] * (at < 10) for at in range(20)])
    text = exported(file.model_copy(update={"baseline_version": hostile, "notice": hostile}), "ragas").text
    (tmp_path / "gate.py").write_text(f"{text}\nassert_run({ragas_rows([1] * 20)})\nprint('passed')", encoding="utf-8")
    done = subprocess.run([sys.executable, "-I", "-S", tmp_path / "gate.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("passed\n", "")


def test_the_ragas_export_on_good_bad_and_broken_runs():
    tags = [["unanswerable"] * (at < 4) + ["vital"] * (at == 19) for at in range(20)]
    own = rule("ragas/factual_correctness", fingerprint={"options": {"mode": "f1"}}, must_pass_threshold=0.3)
    export = loaded(
        exported(thresholds({own.judge: [1] * 20}, tags=tags, rules=[own], must_pass=["vital"]), "ragas").text
    )

    def run(scores, mode="f1"):
        export.assert_run(ragas_rows(scores, f"factual_correctness(mode={mode})"))

    run([math.nan] * 4 + [0] + [1] * 15)
    with pytest.raises(AssertionError, match="is worse overall"):
        run([1] * 4 + [0] * 8 + [1] * 8)
    with pytest.raises(AssertionError, match="must-pass"):
        run([1] * 19 + [0])
    for scores, mode in (([1] * 16 + [math.nan] * 4, "f1"), ([], "f1"), ([1] * 20, "recall")):
        with pytest.raises(export.CannotTellError):
            run(scores, mode)


def test_the_deepeval_export_refuses_another_model_or_direction():
    own = rule("deepeval/answer_relevancy", fingerprint={"model": "a"})
    export = loaded(exported(thresholds({own.judge: [1]}, rules=[own]), "deepeval", per_answer=True).text)

    def run(**changes):
        data = {"name": "Answer Relevancy", "score": 1, "threshold": 0.5, "success": True, "evaluation_model": "a"}
        metric = SimpleNamespace(**data | changes, error=None, strict_mode=False)
        case = SimpleNamespace(input="Question 0?", actual_output="So.", conversational=False, metrics_data=[metric])
        export.assert_run(SimpleNamespace(test_results=[case]))

    run()
    run(evaluation_model="a (Azure)")
    for changes, cause in (({"evaluation_model": "b"}, "ran with b"), ({"success": False}, "the other way")):
        with pytest.raises(export.CannotTellError, match=cause):
            run(**changes)


def test_the_deepeval_export_asks_for_a_model_that_exists_or_for_the_users_own(monkeypatch):
    own = rule("deepeval/faithfulness", fingerprint={"model": "gpt-4o (Azure)"})
    export = loaded(exported(thresholds({own.judge: [1] * 9}, rules=[own]), "deepeval").text)
    metrics = SimpleNamespace(FaithfulnessMetric=dict)
    monkeypatch.setitem(sys.modules, "deepeval", SimpleNamespace(metrics=metrics))
    monkeypatch.setitem(sys.modules, "deepeval.metrics", metrics)
    assert export.metrics()[0]["model"] == "gpt-4o"
    monkeypatch.setenv("GATE_JUDGE_MODEL", "our-deployment")
    assert export.metrics()[0]["model"] == "our-deployment"


def test_the_deepeval_export_skips_the_goldens_that_save_as_writes_ahead_of_their_test_cases(monkeypatch, tmp_path):
    own = rule("deepeval/faithfulness", fingerprint={"model": "m"})
    export = loaded(exported(thresholds({own.judge: [1] * 9}, rules=[own]), "deepeval").text)
    rows = [{"input": f"Question {at}?", "actual_output": scored_answer(at, [1])} for at in range(9)]
    (tmp_path / "answers.json").write_text(json.dumps([*(row | {"actual_output": None} for row in rows), *rows]))
    monkeypatch.chdir(tmp_path)
    deepeval, scored = MagicMock(), []
    about = {"threshold": None, "success": None, "evaluation_model": None, "strict_mode": False, "error": None}
    result = {"conversational": False, "metrics_data": [SimpleNamespace(name="Faithfulness", score=1, **about)]}
    deepeval.LLMTestCase = lambda **fields: SimpleNamespace(**fields, **result)
    deepeval.evaluate = lambda cases, *_, **__: scored.extend(cases) or SimpleNamespace(test_results=cases)
    for name in ("", ".evaluate", ".test_case", ".metrics"):
        monkeypatch.setitem(sys.modules, f"deepeval{name}", deepeval)
    export.test_run()
    assert [case.actual_output for case in scored] == [row["actual_output"] for row in rows]


@pytest.mark.parametrize(
    "metric", ["nv_accuracy", "nv_context_relevance", "nv_response_groundedness", "answer_relevancy"]
)
def test_the_ragas_metrics_that_ask_for_plain_text_or_several_replies_get_a_model_that_gives_them(metric, monkeypatch):
    own = rule(f"ragas/{metric}", fingerprint={"model": "m"})
    export, ragas = loaded(exported(thresholds({own.judge: [1] * 9}, rules=[own]), "ragas").text), MagicMock()
    setattr(ragas.metrics, export.METRICS[0]["class"], lambda llm: llm)
    for name in ("ragas", "ragas.metrics", "ragas.llms", "openai", "langchain_openai"):
        monkeypatch.setitem(sys.modules, name, ragas)
    assert export.metrics() == [ragas.LangchainLLMWrapper.return_value]
    ragas.ChatOpenAI.assert_called_once_with(model="m")


def test_the_per_answer_form_states_its_chance_of_failing_a_good_run():
    written = exported(thresholds([1] * 20), "ragas", per_answer=True)
    assert f"about {1 - (1 - 4 / 51) ** 20:.0%}" in written.summary[-1]  # 3 of 50 good answers were blocked
    with pytest.raises(AssertionError, match="1 must-pass answer missed"):
        loaded(written.text).assert_run(ragas_rows([0] + [1] * 19))


@pytest.mark.parametrize(("tests", "rate"), [(30, 0.9), (60, 0.7), (60, 0.98)])
def test_promptfoos_pass_rate_fails_at_most_5_percent_of_unchanged_runs(tests, rate):
    counts = [count for count in range(tests + 1) if binom.pmf(count, tests, rate) > 1e-5]
    needed = [floor_of(thresholds([1] * count + [0] * (tests - count))).needed for count in counts]
    assert 0 < binom.pmf(counts, tests, rate) @ binom.cdf(np.array(needed) - 1, tests, rate) <= 0.05


def test_a_promptfoo_rubric_is_gated_on_its_score_alone():
    own = rule("promptfoo/correct", fingerprint={"model": "m", "options": {"assertion": "llm-rubric", "value": "A: b"}})
    file = thresholds({own.judge: [1] * 40}, rules=[own])
    config = yaml.safe_load(exported(file, "promptfoo").text)
    inner = {"type": "llm-rubric", "metric": "correct", "value": "A: b", "provider": "m"}
    assert config["defaultTest"]["assert"] == [{"type": "assert-set", "threshold": 0.6, "assert": [inner]}]
    assert 80 < float(config["env"]["PROMPTFOO_PASS_RATE_THRESHOLD"]) < 95
    assert "env" not in yaml.safe_load(exported(file, "promptfoo", per_answer=True).text)


def test_a_threshold_does_not_carry_over_to_another_tool(tmp_path):
    with pytest.raises(NoThresholdError, match="not a judge of deepeval"):
        exported(thresholds([1] * 20), "deepeval")
    with pytest.raises(NoThresholdError, match="no deepeval judge"):
        make_thresholds(Evidence(read_study(write_rated_study(tmp_path))), ThresholdsRequest(written_for="deepeval"))
