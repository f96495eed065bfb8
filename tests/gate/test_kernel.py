"""The kernel: its statistics against SciPy, how it matches questions, and that it stands alone."""

import ast
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from calibration.analysis.evidence import Evidence
from calibration.gate.actions import in_format
from calibration.gate.making.make import Export, make_thresholds
from calibration.gate.requests import BaselineRequest, GateRequest, ReleaseRequest, ThresholdsRequest
from calibration.gate_kernel.change import Difference, binomial_tail, sign_flip, t_cdf, t_quantile
from calibration.identity import Seen, match_questions
from calibration.study.records import Item, ToolCall, Turn
from calibration.topics.gate_replay import gate_replay
from tests.support.gates import gate, thresholds, two_rated_versions
from tests.support.shared import ROOT


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 11, 50, 999])
def test_students_distribution(degrees):
    for t in (-7.0, -1.3, 0.0, 2.1):
        assert t_cdf(t, degrees) == pytest.approx(stats.t.cdf(t, degrees), abs=1e-12)
    assert t_quantile(0.975, degrees) == pytest.approx(stats.t.ppf(0.975, degrees))


def test_the_binomial_tail():
    assert binomial_tail(10, 100, 0.03) == pytest.approx(stats.binom.sf(9, 100, 0.03))


def test_sign_flips_are_counted_exactly():
    changes = np.random.default_rng(1).integers(-256, 200, 13) / 256
    exact = stats.permutation_test((changes,), np.mean, permutation_type="samples", alternative="less")
    assert sign_flip(changes.tolist()) == pytest.approx(exact.pvalue)
    # Steps of one size make it a sign test.
    for size in (19, 60, 199):
        falls = size // 2 + 6
        expected = stats.binomtest(falls, size, alternative="greater").pvalue
        assert sign_flip([-0.37] * falls + [0.37] * (size - falls)) == pytest.approx(expected)


def test_a_paired_changes_interval_is_students():
    old, new = np.random.default_rng(1).random((2, 12))
    found = Difference(list(zip(range(12), old, new, strict=True))).interval()
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(new - old, 0).confidence_interval())


@pytest.mark.parametrize(("drop", "fires"), [(0.01, False), (0.3, True)])
def test_the_replay_gives_the_gates_verdict(drop, fires):
    old = np.linspace(0.3, 1, 60)
    evidence = Evidence(two_rated_versions(old, old - drop))
    replay = gate_replay(evidence, evidence.judge_scores[0])
    assert replay.both_failed + replay.only_gate_failed == fires
    file = make_thresholds(evidence, ThresholdsRequest(baseline_version="old")).file
    assert gate(file, old - drop).passed != fires


def keys(*questions):
    return [Seen(text, "").question_key(name) for name, text in questions]


def test_questions_are_matched_by_text_then_by_id_and_a_shifted_id_joins_no_other_question():
    known = keys(("1", "Why?"), ("2", "How?"), ("3", "When?"), ("4", "Twice?"), ("5", "Twice?"))
    asked = keys(("1", "New?"), ("2", " WHY ?"), ("3", "Reworded?"), ("x", "Twice?"), ("x", "Twice?"))
    assert match_questions(known, asked) == ["1+", "1", "3", "4", "5"]


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        ({"id": "b", "version": "v2", "tags": ("trap",), "model": "m", "answer": "So.\r\n"}, True),
        ({"answer": "so."}, False),
        ({"question": "How?"}, False),
        ({"contexts": ("Another.",)}, False),
        ({"reference": "Thus."}, False),
        ({"history": (Turn("user", "Hello."),)}, False),
        ({"steps": (ToolCall("search", {"for": "it"}),)}, False),
    ],
)
def test_an_answer_is_all_that_a_reviewer_sees_of_it(change, is_same):
    item = Item(id="a", question_id="q", version="v1", question="Why?", answer="So.", contexts=("As it is.",))
    assert (replace(item, **change).seen.digest() == item.seen.digest()) == is_same


@pytest.mark.parametrize("tool", ["ragas", "deepeval"])
def test_an_export_embeds_the_kernel_unchanged_and_that_needs_only_the_standard_library(tool):
    text = in_format(Export(thresholds({f"{tool}/faithfulness": [1] * 9}), (), ()), tool).text
    sources = next(n.value for n in ast.parse(text).body if isinstance(n, ast.Assign) and n.targets[0].id == "KERNEL")
    embedded = ast.literal_eval(sources)
    assert len(embedded) == 4 + len(list(ROOT.glob("calibration/gate_kernel/**/[!_]*.py")))
    for name, source in embedded.items():
        assert source == (ROOT / f"calibration/{name.replace('.', '/')}.py").read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source, feature_version=(3, 9))):
            if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
                assert getattr(node, "module", node.names[0].name).partition(".")[0] in sys.stdlib_module_names


def test_a_request_prints_all_that_says_how_its_run_is_read():
    options = {
        "judge_options": {"seed": 1},
        "id_column": "my id",
        "format": "ragas",
        "max_unscored": 0.0,
        "tags": "g.csv",
    }
    request = GateRequest.of(results="a b.csv", thresholds="t.json", unpaired=True, **options)
    assert request.command("release") == (
        "judgeproof release 'a b.csv' --judge-option seed=1 --id-column 'my id' --format ragas "
        "--thresholds t.json --max-unscored 0.0 --tags g.csv"
    )
    assert "--results-format ragas" in request.command("baseline")
    for kind in (BaselineRequest, ReleaseRequest):
        assert GateRequest.model_fields.keys() - kind.model_fields.keys() <= {"unpaired", "baseline"}
