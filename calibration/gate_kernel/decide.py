"""The gate: a list of checks, of which the gravest finding decides.

What the gate can't see or vouch for never counts in the run's favour. A check raises `InputError` for a run that must
be mended, and finds that it can't tell of one that people could settle.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from ..findings import Severity
from .case import Case, CheckResult
from .checks import answers, coverage, failures, scores

Check = Callable[[Case], Iterator[CheckResult]]
Outcome = Literal["passed", "failed", "cannot_tell"]
_OUTCOMES: dict[Severity, Outcome] = {Severity.CANNOT_TELL: "cannot_tell", Severity.FAILURE: "failed"}

CHECKS: Sequence[Check] = (*coverage.CHECKS, *answers.CHECKS, *scores.CHECKS, *failures.CHECKS)


def decide(case: Case, checks: Sequence[Check] = CHECKS) -> list[CheckResult]:
    return gravest_first([result._replace(check=check.__name__) for check in checks for result in check(case)])


def gravest_first(results: Sequence[CheckResult]) -> list[CheckResult]:
    return sorted(results, key=lambda result: -result.finding.severity)


def outcome_of(results: Sequence[CheckResult]) -> Outcome:
    gravest = max((result.finding.severity for result in results), default=Severity.NOTE)
    return _OUTCOMES.get(gravest, "passed")
