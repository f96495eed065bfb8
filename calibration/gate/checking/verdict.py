"""What the gate found. The field names are the keys of `gate --json`."""

from dataclasses import dataclass

from calibration.gate.file import Mark
from calibration.report.as_json import json_text, plain
from calibration.stats.estimate import Estimate

FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The run against its baseline on all questions, or on those with one `tag`."""

    tag: str | None
    questions: int
    # How many of them are independent: a conversation's questions count as one.
    groups: int
    # The change in the mean score, on the judge's own scale.
    change: Estimate
    p_value: float
    # False where there are too few questions for any drop to stand out from chance.
    tested: bool
    fired: bool
    answers_to_fire: int | None


@dataclass(frozen=True, kw_only=True)
class Worse:
    question_id: str
    item_id: str | None
    question: str
    answer: str
    reason: str
    before: Mark | None
    after: Mark
    newly_failing: bool


@dataclass(frozen=True, kw_only=True)
class RuleVerdict:
    criterion: str
    judge: str
    higher_is_better: bool
    threshold: float
    passed: bool
    failures: tuple[str, ...]
    scored: int
    failed: int
    not_applicable: int
    pass_rate: Estimate
    baseline_pass_rate: Estimate
    comparisons: tuple[Comparison, ...]
    must_pass_failures: tuple[Worse, ...]
    worse: tuple[Worse, ...]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    passed: bool
    version: str
    baseline_version: str
    paired: bool
    rules: tuple[RuleVerdict, ...]
    warnings: tuple[str, ...]

    def to_json(self) -> str:
        return json_text({"format_version": FORMAT_VERSION, **plain(self)})
