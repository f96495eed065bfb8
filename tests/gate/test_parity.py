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
from tests.support.gates import fresh_run, gate, thresholds, two_rated_versions

SOURCE = inspect.getsource(standalone)
MUTATIONS = {
    "wobble counts as a drop": ('-mean < gate["wobble"] * span', "False"),
    "real steps count as wobble": ('abs(each[1]) >= gate["real_step"] * span', "False"),
    "the baseline's failed scores hide a drop": ("skipped = now | before if", "skipped = set() if"),
    "the sign of the normal tail": ("math.erfc(-sum(sums)", "math.erfc(sum(sums)"),
    "the sign of the exact flips": (">= -slack for flips in product", "<= slack for flips in product"),
    "the sign of the drawn flips": (">= -slack for flips in drawn", "<= slack for flips in drawn"),
    "conversations are ignored": ('question["group"] or key', "key"),
    "the tests don't share the level": (" * tests[0][2] / sum(test[2] for test in tests)", ""),
}


def runs():
    """Pairs of a thresholds file and a run's scores."""
    yield thresholds([0.9] * 12), [0.89] * 12
    yield thresholds([0.9] * 200), [0.7] * 8 + [0.9] * 192
    yield thresholds([0.9] * 200), [0.5] * 200
    yield thresholds([0.9] * 16), [0.5] * 16
    yield thresholds([None] * 9 + [1] * 87), [1] * 86 + [0] * 10
    yield thresholds([1] * 24, turns=4), [0] * 8 + [1] * 16
    yield thresholds([1] * 24, tags=[[f"Tag{at % 2}"] for at in range(24)]), [0] * 5 + [1] * 19
    rng, tags = np.random.default_rng(0), [[f"Tag{at // 8 % 2}"] for at in range(26)]
    for trial in range(20):
        kind = {"failing": 0.03, "turns": 2, "levels": 5}
        file = thresholds(fresh_run(rng, np.full(26, 0.1), **kind), tags=tags, turns=2)
        yield file, fresh_run(rng, np.full(26, trial / 25), **kind)


@cache
def cases():
    """What the export is given, and the number of the gate's own failures; None where it can't tell."""
    found = []
    for file, scores in runs():
        columns = scores if isinstance(scores, dict) else {"ragas/faithfulness": scores}
        rows = [
            (f"Question {at}?", "So.", {name.removeprefix("ragas/"): column[at] for name, column in columns.items()})
            for at in range(len(file.questions))
        ]
        try:
            expected = sum(len(each.failures) for each in gate(file, scores).rules)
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
    assert gate(thresholds(old), old - drop).passed != fires
