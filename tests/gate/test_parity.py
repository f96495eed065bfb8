"""The exports carry a copy of the gate's decision. These runs tell it from any copy that has lost a part."""

import inspect
from functools import cache

import numpy as np
import pytest

from calibration import InputError
from calibration.analysis.evidence import Evidence
from calibration.analysis.gate.replay import gate_replay
from calibration.gate.exports import standalone
from calibration.gate.exports.python import gate_data
from calibration.gate.making.baseline import with_baseline
from calibration.gate.making.choose import Request
from calibration.gate.making.make import make_thresholds
from tests.support.gates import CURVE, fresh_run, gate, run_for, thresholds, two_rated_versions

SOURCE = inspect.getsource(standalone)
MUTATIONS = {
    "wobble counts as a drop": ('drop < gate["wobble"] * span', "False"),
    "real steps count as wobble": ('abs(each[1]) >= gate["real_step"] * span', "False"),
    "any drop matters": ('drop < gate["min_drop"] - 1e-9', "False"),
    "the curve is ignored": (
        '        if rule["curve"]:\n            return (1',
        "        if False:\n            return (1",
    ),
    "the pass rate may collapse": (
        'if kind == "pass_rate":\n            return float(_p',
        "if False:\n            return float(_p",
    ),
    "the anchor is the baseline": ('"anchor" if kind == "anchor" else "baseline"', '"baseline"'),
    "declines are left out": ('"unanswered": worst, ', ""),
    "`declined` is ignored": ("is_blank or declined or", "is_blank or"),
    "a missing answer is left out": ('"missing": worst, ', ""),
    "a failed score is the worst": ('"missing": worst, ', '"missing": worst, "failed": worst, '),
    "any scale will do": (' or max(scores) > rule["bounds"][1]', ""),
    "too few questions pass": ("has_limits or any(can_fire)", "True"),
    "the sign of the normal tail": ("math.erfc(-sum(sums)", "math.erfc(sum(sums)"),
    "the sign of the exact flips": (">= -slack for flips in product", "<= slack for flips in product"),
    "the sign of the drawn flips": (">= -slack for flips in drawn", "<= slack for flips in drawn"),
    "conversations are ignored": ('question["group"] or key', "key"),
    "the tests don't share the level": (" * tests[0][1] / sum(share for _, share in tests)", ""),
}


def runs():
    """A thresholds file, a run's scores, and the questions that it declines."""
    good = thresholds([0.9] * 40, curve=CURVE)
    yield thresholds([0.9] * 12), [0.89] * 12, ()
    yield thresholds([0.9] * 12, curve=CURVE), [0.89] * 12, ()
    yield thresholds([1.0] * 12, curve=CURVE), [0.92] * 12, ()
    yield thresholds([0.601] * 12, curve=CURVE), [0.599] * 12, ()
    yield thresholds([0.9] * 4, curve=CURVE), [0.0] * 4, ()
    yield good, [0.9] * 39 + [85], ()
    yield good, [0.9] * 40, range(8)
    yield good, [0.1] * 2 + [0.9] * 34, ()
    yield good, [0.1] * 2 + [0.9] * 34 + [None] * 4, ()
    yield with_baseline(good, run_for(good, [0.1] * 4 + [0.9] * 36)), [0.1] * 8 + [0.9] * 32, ()
    yield thresholds([0.9] * 200), [0.7] * 8 + [0.9] * 192, ()
    yield thresholds([0.9] * 200), [0.5] * 200, ()
    yield thresholds([1] * 24, turns=4), [0] * 8 + [1] * 16, ()
    yield thresholds([1] * 24, tags=[[f"Tag{at % 2}"] for at in range(24)]), [0] * 5 + [1] * 19, ()
    yield thresholds([0.9] * 20), [0.5] * 20, ()
    rng, tags = np.random.default_rng(0), [["Trap"] if at < 12 else ["unanswerable"] for at in range(24)]
    for trial in range(24):
        kind = {"failing": 0.02, "turns": 2, "levels": 5}
        before, now = (np.flatnonzero(rng.random(24) < 0.15) for _ in range(2))
        old = fresh_run(rng, np.full(24, 0.1), **kind)
        file = thresholds(old, tags=tags, turns=2, curve=CURVE if trial % 3 else None, declined=before)
        yield file, fresh_run(rng, np.full(24, trial / 24), **kind), now


@cache
def cases():
    """What the export is given, and the number of the gate's own failures; None where it can't tell."""
    found = []
    for file, scores, declined in runs():
        columns = scores if isinstance(scores, dict) else {"ragas/faithfulness": scores}
        metrics = [name.removeprefix("ragas/") for name in columns]
        rows = [
            (f"question  {at}?", "So.", dict(zip(metrics, own, strict=True)), (), True if at in declined else None)
            for at, own in enumerate(zip(*columns.values(), strict=True))
        ]
        try:
            expected = sum(len(each.failures) for each in gate(file, scores, declined=declined).rules)
        except InputError:
            expected = None
        found.append((gate_data(file, "ragas"), rows, expected))
    return found


def disagreements(source):
    export = {"__name__": "export"}
    exec(source, export)
    for position, (data, rows, expected) in enumerate(cases()):
        try:
            failures = len(export["failures"](data, [export["Answer"](*row) for row in rows]))
        except export["CannotTellError"]:
            failures = None
        if failures != expected:
            yield position


def test_the_export_gives_the_gates_verdicts():
    assert list(disagreements(SOURCE)) == []
    assert 5 < [expected for *_, expected in cases()].count(0) < len(cases()) - 5


@pytest.mark.parametrize("fault", MUTATIONS)
def test_a_faulty_export_is_noticed(fault):
    right, wrong = MUTATIONS[fault]
    assert SOURCE.count(right) == 1
    assert next(disagreements(SOURCE.replace(right, wrong)), None) is not None


@pytest.mark.parametrize(("drop", "fires"), [(0.01, False), (0.3, True)])
def test_the_replay_gives_the_gates_verdict(drop, fires):
    old = np.linspace(0.3, 1, 60)
    evidence = Evidence(two_rated_versions(old, old - drop))
    replay = gate_replay(evidence, evidence.judge_scores[0])
    assert replay.both_failed + replay.only_gate_failed == fires
    file = make_thresholds(evidence, Request(baseline_version="old")).file
    assert gate(file, old - drop).passed != fires
