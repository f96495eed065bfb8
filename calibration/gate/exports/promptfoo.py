"""A promptfoo configuration: an assertion for each rule, and the pass rate that the whole run must reach."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from calibration.analysis.gate.decision import LEVEL
from calibration.errors import NoThresholdError
from calibration.gate.checking.compare import group_codes, has_tag
from calibration.gate.exports.python import metric_of
from calibration.gate.file import ThresholdsFile
from calibration.gate.rule import Rule
from calibration.gate.run import stored_column
from calibration.io.yaml_files import yaml_text
from calibration.stats.rates import effective_size
from calibration.study.records import UNANSWERABLE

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

    columns = [stored_column(rule.baseline) for rule in file.rules]
    names, passes = [], []
    for name, question in file.questions.items():
        for answers in zip(*(column.get(name, []) for column in columns), strict=False):
            marks = [(rule, answer.mark) for rule, answer in zip(file.rules, answers, strict=True)]
            # promptfoo may score a correct refusal 0, so no unanswerable question is counted on to pass.
            passes.append(not has_tag(question, UNANSWERABLE) and all(rule.passes(mark) for rule, mark in marks))
            names.append(name)
    tests, passing = len(passes), sum(passes)
    size = max(1, min(tests, round(effective_size(np.array(passes, float), group_codes(names, file.questions)))))
    if len({question.group or name for name, question in file.questions.items()}) == tests:
        size = tests
    share = passing / tests
    lowest = betabinom.ppf(LEVEL, size, share * size, (1 - share) * size + 1) / size if passing else 0
    demanded = max(rule.min_pass_rate or 0 for rule in file.rules)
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
