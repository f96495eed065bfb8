"""The gate as a library: what fails a run, what doesn't, and what it refuses to judge."""

import json
import warnings
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt
from scipy.stats import binomtest, permutation_test, ttest_1samp

from annotator.hints import for_command
from calibration import InputError, assert_gate, read_study
from calibration.analysis.evidence import Evidence
from calibration.analysis.gate.decision import Contrast, decide
from calibration.gate.checking.check import check
from calibration.gate.making.choose import Request
from calibration.gate.making.make import make_thresholds
from calibration.gate.output.junit import junit_text
from calibration.gate.output.markdown import markdown_text
from calibration.gate.results import check_results, read_run
from calibration.gate.run import run_of
from calibration.importers.options import ImportOptions
from tests.support.gates import (
    false_alarms,
    firing_rate,
    gate,
    held_against,
    rule,
    study_of,
    thresholds,
    write_rated_study,
    write_run,
)
from tests.support.importing import written
from tests.support.shared import sample
from tests.support.simulate import allowance

TRAPS = [["trap"] if at < 15 else [f"topic{at % 8}"] for at in range(96)]


@pytest.mark.parametrize(
    ("trials", "setting"),
    [
        (160, {"declining": 0.05}),
        (50, {"curve": None}),
        (50, {"turns": 4, "tags": 3}),
        (50, {"failing": 0.04, "levels": 5}),
        (50, {"paired": False}),
    ],
    ids=str,
)
def test_the_gate_fails_at_most_5_percent_of_fresh_runs_of_an_unchanged_version(trials, setting):
    assert false_alarms(trials, questions=48, **setting) <= 0.05 + allowance(0.05, trials)


@pytest.mark.parametrize("tag", [None, "tag0"])
def test_the_stated_number_of_bad_answers_fires_and_far_fewer_do_not(tag):
    stated, rate = firing_rate(20, noise=0.1, tag=tag)
    assert rate >= 0.7
    assert firing_rate(20, noise=0.1, tag=tag, extra=-round(stated * 0.75))[1] <= 0.3


def test_no_more_answers_can_turn_bad_than_the_baseline_has_good():
    def stated(good):
        scores = [1] * good + [0] * (40 - good)
        return gate(thresholds(scores), scores).rules[0].comparisons[0].answers_to_fire

    assert (stated(4), stated(40)) == (None, 5)  # five falls of five have a chance of 1 in 32, and four of 1 in 16


@pytest.mark.parametrize("sign", [1, -1])
def test_a_run_that_is_better_overall_fails_on_its_traps(sign):
    old = np.random.default_rng(0).uniform(0.5, 0.85, 96)
    new = old + np.where(np.arange(96) < 15, -0.3, 0.15)
    own = rule() if sign > 0 else rule(worst=0.0, best=-1.0, threshold=-0.6)
    verdict = gate(thresholds(sign * old, tags=TRAPS, rules=[own]), sign * new)
    (overall, *tags), worst = verdict.rules[0].comparisons, verdict.rules[0].worse
    assert not verdict.passed
    assert sign * overall.change.value > 0
    assert [(each.tag, each.change.value) for each in tags if each.fired] == [("trap", pytest.approx(-0.3 * sign))]
    assert {entry.question_id for entry in worst} == {f"q{at}" for at in range(15)}


def test_the_figures_match_scipy():
    old, new = np.random.default_rng(1).random((2, 12))
    overall = gate(thresholds(old), new).rules[0].comparisons[0]
    exact = permutation_test((new - old,), np.mean, permutation_type="samples", alternative="less")
    assert overall.p_value == pytest.approx(exact.pvalue)
    assert (overall.change.low, overall.change.high) == pytest.approx(ttest_1samp(new - old, 0).confidence_interval())


def test_a_drop_just_short_of_the_level_never_fires_by_the_luck_of_the_drawn_flips():
    # Steps of one size make the sign-flip test a sign test, whose exact p-value SciPy gives.
    for size in range(19, 200):
        falls = next(
            count for count in range(size, 0, -1) if binomtest(count, size, alternative="greater").pvalue > 0.05
        )
        new = np.where(np.arange(size) < falls, 0.0, 1.0)
        (outcome,) = decide([Contrast(new=new, old=np.full(size, 0.5), groups=np.arange(size))])
        assert not outcome.fired, size


def test_failed_scores_are_left_out_and_missing_answers_are_not_and_too_many_cannot_tell():
    assert gate(thresholds([1] * 96), [None] * 9 + [1] * 87).passed
    assert not gate(thresholds([1] * 96), [1] * 87).passed
    with pytest.raises(InputError, match="1 of 2 scored"):
        gate(thresholds([1, 1]), [1, None])
    with pytest.raises(InputError, match="48 of 96 scored") as refusal:
        gate(thresholds([1] * 96), [1] * 48)
    assert "lacks 48 questions of the baseline" in for_command(refusal.value.problem)


def test_a_baseline_with_failed_scores_hides_no_drop():
    verdict = gate(thresholds([None] * 9 + [1] * 87), [1] * 86 + [0] * 10)
    assert not verdict.passed
    assert "not compared" in verdict.warnings[0]


def test_one_must_pass_answer_is_enough():
    file = thresholds([1] * 96, tags=TRAPS, rules=[rule(must_pass_threshold=0.3)], must_pass=["Trap"])
    assert gate(file, [0.4] + [1] * 94 + [0]).passed
    assert not gate(file, [0.2] + [1] * 95).passed
    assert not gate(file, [None] + [1] * 95).passed
    with pytest.raises(InputError, match="'safety' matches no question"):
        gate(file.model_copy(update={"must_pass": ("safety",)}), [1] * 96)


def test_the_export_warns_of_must_pass_tags_that_would_fail_good_runs(tmp_path):
    def warned(tagged):
        folder = write_rated_study(tmp_path, tags=[["vital"] * (at < tagged) for at in range(40)])
        export = make_thresholds(Evidence(read_study(folder)), Request(must_pass=["vital"]))
        assert any("newly bad answers" in line for line in export.summary)
        return any("of good runs" in warning.text for warning in export.warnings)

    assert (warned(1), warned(20)) == (False, True)


def test_the_minimum_pass_rate_is_held_against_the_observed_rate():
    file = thresholds([1] * 9 + [0], rules=[rule(min_pass_rate=0.9)])
    assert gate(file, [0] + [1] * 9).passed
    assert not gate(file, [0, 0] + [1] * 8).passed


def test_declining_never_fails_and_to_stop_declining_does():
    tags = [["unanswerable"] * (at < 12) for at in range(40)]
    answering = study_of([1] * 40, tags=tags)
    scored_zero = study_of([0] * 12 + [1] * 28, tags=tags)
    declining = replace(
        scored_zero, items=tuple(replace(i, answer="I don't know.") if i.tags else i for i in scored_zero.items)
    )
    answering, scored_zero, declining = (run_of(s, None, {}, source="") for s in (answering, scored_zero, declining))
    rules = [rule(must_pass_threshold=0.3, min_pass_rate=1.0)]
    assert check(held_against(answering, rules, ["unanswerable"]), declining).passed
    assert not check(held_against(declining, [rule()]), scored_zero).passed


def shop_thresholds(tmp_path, name, own_rule, version=None):
    tags = written(tmp_path / "tags.csv", "question,tags\nDo you ship returns from Antarctica?,unanswerable")
    run = read_run(sample(f"formats/{name}"), {}, ImportOptions(version=version), tags=tags)
    return written(tmp_path / "thresholds.json", held_against(run, [own_rule]).to_text())


@pytest.mark.parametrize("baseline", [None, "formats/ragas/evaluate_v1.csv"])
@pytest.mark.parametrize("name", ["evaluate_v2.csv", "evaluate_v2.jsonl", "experiment_v2.csv", "experiment_v2.jsonl"])
def test_ragas_v2_passes_although_its_correct_refusal_is_nan(tmp_path, name, baseline):
    file = shop_thresholds(tmp_path, "ragas/evaluate_v1.csv", rule())
    verdict = check_results(
        sample(f"formats/ragas/{name}"), file, ImportOptions(), baseline=baseline and sample(baseline)
    )
    assert verdict.passed
    assert (verdict.rules[0].scored, verdict.rules[0].failed, verdict.rules[0].not_applicable) == (7, 0, 1)


def test_promptfoo_needs_a_version_and_fails_the_worse_one(tmp_path):
    results = sample("formats/promptfoo/results.json")
    file = shop_thresholds(tmp_path, "promptfoo/results.json", rule("promptfoo/context_faithfulness"), "v2")
    assert check_results(results, file, ImportOptions(version="v2")).passed
    assert not check_results(results, file, ImportOptions(version="v1")).passed
    with pytest.raises(InputError, match="several versions"):
        check_results(results, file, ImportOptions())
    with pytest.raises(InputError, match="7 of 8 scored"):  # with other questions, the ninth's error counts
        check_results(results, file, ImportOptions(version="v2"), paired=False)


@pytest.mark.parametrize(
    ("own_rule", "declared", "cause"),
    [
        (rule("deepeval/faithfulness", fingerprint={"model": "gpt-5"}), {}, "model is 'gpt-4.1', not 'gpt-5'"),
        (rule("deepeval/correctness", fingerprint={"prompt_digest": "sha256:0"}), {}, "prompt_digest is"),
        (rule("deepeval/faithfulness", fingerprint={"options": {"k": 1}}), {"judge_options": {"k": "2"}}, "option k"),
        (rule("deepeval/hallucination", worst=1.0, best=0.0), {}, "higher_is_better is True"),
        (rule("ragas/faithfulness"), {}, "no scores of 'ragas/faithfulness'"),
    ],
)
def test_another_judge_is_refused(tmp_path, own_rule, declared, cause):
    file = written(tmp_path / "thresholds.json", thresholds({own_rule.judge: [1]}, rules=[own_rule]).to_text())
    with pytest.raises(InputError, match=cause):
        check_results(sample("formats/deepeval/test_run_v2.json"), file, ImportOptions(**declared))


@pytest.mark.parametrize("header", ["question_id,faithfulness", "id,ragas/faithfulness", "question,Faithfulness"])
def test_a_plain_table_of_scores_is_gated(tmp_path, header):
    file = written(tmp_path / "thresholds.json", thresholds([1] * 20).to_text())
    name = "Question {}?" if header.startswith("question,") else "q{}"
    for score, passed in ((1, True), (0.5, False)):
        table = "\n".join([header, *(f"{name.format(at)},{score}" for at in range(20))])
        assert check_results(written(tmp_path / "run.csv", table), file, ImportOptions()).passed == passed


HOSTILE = "<img src=x> | [a](b) **b** `c` @lead #12 https://example.com \x1b[2J \uffff ]]>\n# no heading"


@pytest.fixture
def hostile_verdict():
    file = thresholds([1] * 30, tags=[[HOSTILE] * (at < 15) for at in range(30)])
    study = study_of([0] * 15 + [1] * 15)
    study = replace(study, items=tuple(replace(item, answer=HOSTILE) for item in study.items))
    return check(file, run_of(study, None, file.questions, source="new"))


def test_junit_counts_its_cases_and_stays_xml(hostile_verdict):
    root = ElementTree.fromstring(junit_text(hostile_verdict).encode())
    assert (root.get("tests"), root.get("failures")) == ("3", "2")
    assert "-0.50 (-0.69 to -0.31)" in root.find(".//failure").get("message")


def test_markdown_keeps_users_text_as_text(hostile_verdict):
    html = MarkdownIt("commonmark").enable("table").render(markdown_text(hostile_verdict))
    assert "FAILED" in html
    assert "-0.50 (-0.69 to -0.31)" in html
    assert "<td>&lt;img src=x&gt; | [a](b) **b** `c`" in html
    assert not [part for part in ("<img", "<a ", "<code", "<h1", "@lead", "https://", "\x1b") if part in html]
    assert json.loads(hostile_verdict.to_json())["rules"][0]["worse"][0]["answer"] == HOSTILE


def test_the_pytest_helper(tmp_path):
    file = written(tmp_path / "thresholds.json", thresholds([1] * 20).to_text())
    with warnings.catch_warnings(action="error"):
        assert_gate(write_run(tmp_path / "good", [1] * 20), file)
    with pytest.raises(AssertionError, match=r"(?s)FAILED.*Answer 3\."):
        assert_gate(str(write_run(tmp_path / "bad", [0] * 10 + [1] * 10)), str(file))
    with pytest.raises(InputError, match="no such file"):
        assert_gate(tmp_path / "absent.csv", file)
