"""The gate as a library: what fails a run, what doesn't, and what it refuses to judge."""

import json
import warnings
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt

from calibration import InputError, assert_gate, read_study
from calibration.analysis.evidence import Evidence
from calibration.gate.making.make import make_thresholds
from calibration.gate.output.as_json import verdict_json
from calibration.gate.output.posted import junit_text, markdown_text
from calibration.gate.output.text import said_of
from calibration.gate.requests import GateRequest, ThresholdsRequest
from calibration.gate.results import results_of
from calibration.gate.verdict import gate_results, gate_run, read_results
from calibration.importers.options import ImportOptions
from tests.support.gates import (
    false_alarms,
    figures,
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
        return figures(gate(thresholds(scores), scores))["comparisons"][0]["answers_to_fire"]

    assert (stated(4), stated(40)) == (None, 5)  # five falls of five have a chance of 1 in 32, and four of 1 in 16


@pytest.mark.parametrize("sign", [1, -1])
def test_a_run_that_is_better_overall_fails_on_its_traps(sign):
    old = np.random.default_rng(0).uniform(0.5, 0.85, 96)
    new = old + np.where(np.arange(96) < 15, -0.3, 0.15)
    own = rule() if sign > 0 else rule(worst=0.0, best=-1.0, threshold=-0.6)
    verdict = gate(thresholds(sign * old, tags=TRAPS, rules=[own]), sign * new)
    (overall, *tags), worst = figures(verdict)["comparisons"], figures(verdict)["worse"]
    assert not verdict.passed
    assert sign * overall["change"]["value"] > 0
    fired = [(each["tag"], each["change"]["value"]) for each in tags if each["fired"]]
    assert fired == [("trap", pytest.approx(-0.3 * sign))]
    assert {entry["question_id"] for entry in worst} == {f"q{at}" for at in range(15)}


def test_a_few_failed_scores_are_left_out_and_missing_answers_are_not_and_too_many_cannot_tell():
    assert gate(thresholds([1] * 96), [None] * 4 + [0.99] * 92).passed
    assert gate(thresholds([1] * 96), [1] * 87).outcome == "failed"
    for old, new, cause in (([1, 1], [1, None], "1 of 2 scored"), ([1] * 96, [1] * 48, "lacks 48 questions of the")):
        verdict = gate(thresholds(old), new)
        assert (verdict.outcome, cause in str(verdict.found[0].finding)) == ("cannot_tell", True)


def test_a_baseline_with_failed_scores_hides_no_drop():
    verdict = gate(thresholds([None] * 9 + [1] * 87), [1] * 86 + [0] * 10)
    assert not verdict.passed
    assert "Not compared" in verdict.warnings()[0]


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
        export = make_thresholds(Evidence(read_study(folder)), ThresholdsRequest(must_pass=("vital",)))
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
    answering, scored_zero, declining = (
        results_of(s, None, {}, source="") for s in (answering, scored_zero, declining)
    )
    rules = [rule(must_pass_threshold=0.3, min_pass_rate=1.0)]
    assert gate_results(held_against(answering, rules, ["unanswerable"]), declining).passed
    assert not gate_results(held_against(declining, [rule()]), scored_zero).passed


def checked(results, file, **options):
    return gate_run(GateRequest.of(results=results, thresholds=file, **options))


def shop_thresholds(tmp_path, name, own_rule, version=None):
    tags = written(tmp_path / "tags.csv", "question,tags\nDo you ship returns from Antarctica?,unanswerable")
    run = read_results(sample(f"formats/{name}"), {}, ImportOptions(version=version), tags=tags)
    return written(tmp_path / "thresholds.json", held_against(run, [own_rule]).to_text())


@pytest.mark.parametrize("baseline", [None, "formats/ragas/evaluate_v1.csv"])
@pytest.mark.parametrize("name", ["evaluate_v2.csv", "evaluate_v2.jsonl", "experiment_v2.csv", "experiment_v2.jsonl"])
def test_ragas_v2_passes_although_its_correct_refusal_is_nan(tmp_path, name, baseline):
    file = shop_thresholds(tmp_path, "ragas/evaluate_v1.csv", rule())
    verdict = checked(sample(f"formats/ragas/{name}"), file, baseline=baseline and sample(baseline))
    assert verdict.passed
    assert [figures(verdict)[key] for key in ("scored", "failed", "not_applicable")] == [7, 0, 1]


def test_promptfoo_needs_a_version_and_fails_the_worse_one(tmp_path):
    results = sample("formats/promptfoo/results.json")
    file = shop_thresholds(tmp_path, "promptfoo/results.json", rule("promptfoo/context_faithfulness"), "v2")
    assert checked(results, file, version="v2").passed
    assert not checked(results, file, version="v1").passed
    with pytest.raises(InputError, match="several versions"):
        checked(results, file)
    # With other questions, the ninth's error counts.
    assert "7 of 8 scored" in checked(results, file, version="v2", unpaired=True).found[0].finding.evidence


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
        checked(sample("formats/deepeval/test_run_v2.json"), file, **declared)


@pytest.mark.parametrize("header", ["question_id,faithfulness", "id,ragas/faithfulness", "question,Faithfulness"])
def test_a_plain_table_of_scores_is_gated(tmp_path, header):
    file = written(tmp_path / "thresholds.json", thresholds([1] * 20).to_text())
    name = "Question {}?" if header.startswith("question,") else "q{}"
    for score, passed in ((1, True), (0.5, False)):
        table = "\n".join([header, *(f"{name.format(at)},{score}" for at in range(20))])
        assert checked(written(tmp_path / "run.csv", table), file).passed == passed


HOSTILE = "<img src=x> | [a](b) **b** `c` @lead #12 https://example.com \x1b[2J \uffff ]]>\n# no heading"


@pytest.fixture
def hostile_verdict():
    file = thresholds([1] * 30, tags=[[HOSTILE] * (at < 15) for at in range(30)])
    study = study_of([0] * 15 + [1] * 15)
    study = replace(
        study, items=tuple(replace(item, answer=f"{HOSTILE} {'x' * at}.") for at, item in enumerate(study.items))
    )
    return gate_results(file, results_of(study, None, file.questions, source="new"))


def test_junit_counts_its_cases_and_stays_xml(hostile_verdict):
    root = ElementTree.fromstring(junit_text(said_of(hostile_verdict, None), hostile_verdict).encode())
    assert (root.get("failures"), root.get("errors")) == ("2", "0")
    assert "-50 points (-69 to -31)" in root.find(".//failure").get("message")


def test_markdown_keeps_users_text_as_text(hostile_verdict):
    text = markdown_text(said_of(hostile_verdict, None, details=True), "failed", Path("t.json"))
    html = MarkdownIt("commonmark").enable("table").render(text)
    assert "FAILED" in html
    assert "-50 points (-69 to -31)" in html
    assert "<td>&lt;img src=x&gt; | [a](b) **b** `c`" in html
    assert not [part for part in ("<img", "<a ", "<code", "<h1", "@lead", "https://", "\x1b") if part in html]
    assert json.loads(verdict_json(hostile_verdict))["rules"][0]["worse"][0]["answer"].startswith(HOSTILE)


def test_the_pytest_helper(tmp_path):
    file = written(tmp_path / "thresholds.json", thresholds([1] * 20).to_text())
    with warnings.catch_warnings(action="error"):
        assert_gate(write_run(tmp_path / "good", [1] * 20), file)
    with pytest.raises(AssertionError, match=r"(?s)FAILED.*Answer 3\."):
        assert_gate(str(write_run(tmp_path / "bad", [0] * 10 + [1] * 10)), str(file))
    with pytest.raises(InputError, match="no such file"):
        assert_gate(tmp_path / "absent.csv", file)
