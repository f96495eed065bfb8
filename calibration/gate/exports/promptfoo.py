"""A promptfoo configuration: an assertion for each rule, and the pass rate that the whole run must reach."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from calibration.errors import NoThresholdError
from calibration.gate.exports.python import metric_of
from calibration.gate.file import ThresholdsFile
from calibration.gate.rule import Rule
from calibration.gate_kernel.model import UNANSWERABLE
from calibration.io.yaml_files import yaml_text
from calibration.stats.estimate import renumber
from calibration.stats.rates import effective_size

_FALSE_ALARMS = 0.05
_NEED_NO_VALUE = ("context-faithfulness", "context-relevance", "answer-relevance")


@dataclass(frozen=True)
class Floor:
    """Of `tests`, the baseline passes `passing`, and a run must pass `needed`."""

    tests: int
    passing: int
    needed: int

    @property
    def percent(self) -> float:
        # Half a test lower, so that rounding can't move a run across.
        return max(0.0, round(100 * (self.needed - 0.5) / self.tests, 3))


def floor_of(file: ThresholdsFile) -> Floor:
    """The count that an unchanged version misses in at most 5% of runs, even if each answer is drawn anew."""
    from scipy.stats import betabinom

    gate, groups, passes = file.gate(), [], []
    for name, answers in gate.baseline.answers.items():
        for answer in answers:
            groups.append(gate.questions[name].group or name)
            reaches = all(rule.passes(answer.marks.get(rule.name, "failed")) for rule in gate.rules)
            # promptfoo may score a correct refusal 0, so no unanswerable question is counted on to pass.
            passes.append(reaches and not gate.questions[name].has_tag(UNANSWERABLE))
    size = tests = len(passes)
    if len(set(groups)) < tests:
        size = max(1, min(tests, round(effective_size(np.array(passes, float), renumber(np.array(groups))))))
    passing = sum(passes)
    share = passing / tests
    lowest = betabinom.ppf(_FALSE_ALARMS, size, share * size, (1 - share) * size + 1) / size if passing else 0
    demanded = max(rule.limits.get("min_pass_rate", 0) for rule in file.rules)
    return Floor(tests, passing, max(math.floor(lowest * tests + 1e-9), math.ceil(demanded * tests - 1e-9)))


def _assertion(rule: Rule) -> dict[str, Any]:
    options, metric = rule.fingerprint.options, metric_of(rule)
    kind = str(options.get("assertion") or metric.replace("_", "-"))
    if rule.sign < 0 or not ("value" in options or kind in _NEED_NO_VALUE):
        raise NoThresholdError(
            f"{rule.judge} can't be written as one promptfoo assertion: "
            f"{'promptfoo takes no maximum' if rule.sign < 0 else 'its `value` is unknown, or differs between tests'}. "
            "Import promptfoo's JSON results, or run `judgeproof gate` on them."
        )
    assertion: dict[str, Any] = {"type": kind} | ({"metric": metric} if metric != kind.replace("-", "_") else {})
    assertion |= {"value": options["value"]} if "value" in options else {}
    assertion |= {"provider": rule.fingerprint.model} if rule.fingerprint.model else {}
    if kind in _NEED_NO_VALUE:
        return assertion | {"threshold": rule.threshold}
    # Inside a set only the score counts, not the judge's own `pass`, which was never calibrated.
    return {"type": "assert-set", "threshold": rule.threshold, "assert": [assertion]}


def promptfoo_text(file: ThresholdsFile, comments: list[str], floor: Floor | None) -> str:
    opening = [
        "# A gate for promptfoo, written by `judgeproof thresholds`. Run it on one provider and one prompt:",
        "#",
        "#     promptfoo eval -c promptfooconfig.yaml -c THIS_FILE",
        "#",
        "# Take your own copies of these assertions out of your configuration: promptfoo would run both.",
        "",
    ]
    tree: dict[str, Any] = {"env": {"PROMPTFOO_PASS_RATE_THRESHOLD": str(floor.percent)}} if floor else {}
    # To a configuration that doesn't mention prompts, promptfoo adds one of its own, which would run each test twice.
    tree["prompts"] = []
    tree["defaultTest"] = {"assert": [_assertion(rule) for rule in file.rules]}
    return "\n".join([*opening, *comments, "", yaml_text(tree)])
