"""What the gate found. The field names are the keys of `gate --json`."""

from dataclasses import dataclass

from calibration.gate.rule import Mark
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
    # The change in the share of answers that people would accept, as the judge's scores suggest.
    acceptance_change: Estimate
    p_value: float
    # False where there are too few questions for any drop to stand out from chance.
    tested: bool
    fired: bool
    answers_to_fire: int | None


@dataclass(frozen=True, kw_only=True)
class Worse:
    """An answer that fell, or fails."""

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
    acceptance_change: Estimate
    scored: int
    # The judge failed, or the run lacks the answer.
    failed: int
    not_applicable: int
    # Declines and blanks where there was an answer to give.
    unanswered: int
    pass_rate: Estimate
    baseline_pass_rate: Estimate
    pass_rate_fell: bool
    under_min_pass_rate: bool
    # On all questions first, then within each tag.
    comparisons: tuple[Comparison, ...]
    since_anchor: Comparison | None
    must_pass_failures: tuple[Worse, ...]
    worse: tuple[Worse, ...]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    passed: bool
    # It passed, but shows enough of a drop for people to look.
    close: bool
    version: str
    baseline_version: str
    anchor_version: str | None
    # In points of acceptance. None where raw scores are compared.
    max_drop: float | None
    paired: bool
    rules: tuple[RuleVerdict, ...]
    warnings: tuple[str, ...]

    def to_json(self) -> str:
        return json_text({"format_version": FORMAT_VERSION, **plain(self)})
