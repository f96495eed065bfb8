"""A Python function as a judge."""

import threading

import pytest

from calibration import InputError
from calibration.judges.function import FunctionEngine
from calibration.judges.plan import plan_with
from calibration.judges.requests import Selection
from calibration.judges.results_folder import ResultsFolder, read_results
from calibration.judges.run import JudgeRun
from tests.support.judging import answers, scores, values


def run_function(folder, function, name="mine"):
    study = read_results(folder, None)
    plan = plan_with(study, FunctionEngine(function, study.rubric, name=name), Selection())
    run = JudgeRun(plan, ResultsFolder(folder, study, print).save)
    run.go()
    return run


def test_what_a_function_returns_or_raises_becomes_a_score_or_a_failure(tmp_path):
    returned = [0.5, True, (3, "Fair."), None, float("nan"), "high"]

    def function(answer):
        assert threading.current_thread() is caller
        return returned[int(answer.answer)]

    caller = threading.current_thread()
    run_function(answers(tmp_path, *"0123456"), function)
    assert values(tmp_path) == [0.5, 1, 3, "not_applicable", "failed", "failed", "failed"]
    assert scores(tmp_path)[2].reason == "Fair." and "raised IndexError" in scores(tmp_path)[6].reason


def test_other_code_or_another_constant_is_another_judge_and_a_counter_is_not(tmp_path):
    calls = 0

    def longer_than(limit):
        def function(answer):
            nonlocal calls
            calls += 1
            return len(answer.answer) > limit

        return function

    answers(tmp_path, "Yes.", "Yes, before it ships.")
    run_function(tmp_path, longer_than(10))
    run_function(tmp_path, longer_than(10))
    assert calls == 2
    assert "its code differs" in run_function(tmp_path, longer_than(2)).plan.warnings[0]
    run_function(tmp_path, lambda answer: 0)
    assert len({score.judge for score in scores(tmp_path)}) == 3 and values(tmp_path, "mine") == [0, 1]


def test_the_names_of_the_free_scores_are_refused(tmp_path):
    with pytest.raises(InputError, match="kept for the built-in"):
        run_function(answers(tmp_path, "Yes."), len, "baseline/length")
