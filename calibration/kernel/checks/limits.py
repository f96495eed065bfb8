"""Does the run keep the limits that the user set? They hold whatever the baseline did, and whatever may be chance."""

from __future__ import annotations

from collections.abc import Iterator

from ...errors import InputError
from ...findings import Finding, Severity
from ...wording import counted, rule_text
from ..case import Case, CheckResult
from ..model import LEFT_OUT

# The shares that a rule of the thresholds file may have, with their labels. Each is a flag of `thresholds` too.
LIMITS = {"min_pass_rate": "Also fail under a pass rate of"}


def min_pass_rate(case: Case) -> Iterator[CheckResult]:
    for rule in case.gate.rules:
        least = rule.settings.get("min_pass_rate", 0)
        column = case.completed.marks(rule) if least else {}
        marks = [mark for own in column.values() for mark in own if mark not in (*LEFT_OUT, "failed")]
        if marks and (passing := sum(map(rule.passes, marks)) / len(marks)) < least - 1e-12:
            claim = f"The pass rate on {rule.criterion}, {passing:.1%}, is under the minimum of {least:.1%}."
            yield CheckResult(Finding(claim, severity=Severity.FAILURE), rule)


def must_pass(case: Case) -> Iterator[CheckResult]:
    """An answer that the judge failed on is not known to pass, so it counts."""
    gate = case.gate
    columns = [(rule, case.marks(rule)) for rule in gate.rules if gate.must_pass]
    for tag in gate.must_pass:
        if not any(gate.questions[name].has_tag(tag) for _, column in columns for name in column):
            raise InputError(f"The must-pass tag {tag!r} matches no question of {case.run.version}.")
    for rule, column in columns:
        held = (
            (name, mark) for name in column if gate.questions[name].has_tag(*gate.must_pass) for mark in column[name]
        )
        if missed := [
            name for name, mark in held if mark not in LEFT_OUT and not rule.passes(mark, "must_pass_threshold")
        ]:
            limit = rule_text(rule.settings["must_pass_threshold"], rule.sign > 0)
            claim = f"{counted(len(missed), 'must-pass answer')} missed {limit} on {rule.criterion}."
            yield CheckResult(Finding(claim, severity=Severity.FAILURE), rule, questions=list(dict.fromkeys(missed)))


CHECKS = (min_pass_rate, must_pass)
