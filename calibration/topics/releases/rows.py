"""The report's rows on releases. Their field names are keys of `report --json`."""

from dataclasses import dataclass
from typing import Literal

from calibration.stats.estimate import Estimate

NEW_QUESTIONS = "the new questions"

Gate = Literal["passed", "failed", "cannot_tell"]
People = Literal["waiting", "worse", "better", "unclear"]
# `open` is too close to call.
Advice = Literal["ship", "dont_ship", "wait", "open"]


@dataclass(frozen=True, kw_only=True)
class VersionRow:
    """The share of a version's answers that people would accept, and the verdicts on it as a release."""

    criterion: str
    version: str
    acceptance: Estimate
    # The judge whose scores the estimate uses, and how many of the version's random labels.
    judge: str | None
    labels: int
    gate: Gate | None
    people: People | None
    people_change: Estimate


@dataclass(frozen=True, kw_only=True)
class JudgesChange:
    """The change in acceptance that the gate estimated from one rule's judge."""

    criterion: str
    judge: str
    since: Literal["baseline", "anchor"]
    fired: bool
    change: Estimate


@dataclass(frozen=True, kw_only=True)
class PeoplesChange:
    """`change` is in the share of accepted answers, over the whole run or a `part`. The counts are of what was read."""

    criterion: str
    against: str
    part: str
    change: Estimate
    people: People | None
    advice: Advice
    changed: int
    worse: int
    better: int
    # Answers on which two reviewers split. Each counts as half accepted.
    undecided: int

    @property
    def is_on_new_questions(self) -> bool:
        return self.part == NEW_QUESTIONS


@dataclass(frozen=True, kw_only=True)
class Decided:
    choice: Literal["accepted", "rejected"]
    reason: str
    by: str
    on: str
    override: bool


@dataclass(frozen=True, kw_only=True)
class ReleaseCheckRow:
    """A release as it stands. Dates are ISO days, in UTC."""

    version: str
    baseline_version: str
    anchor_version: str
    reference_version: str
    opened_on: str
    gate: Gate
    # Why the gate failed, or couldn't tell.
    gate_reasons: tuple[str, ...]
    # It failed on more than an overall drop against the baseline.
    failed_otherwise: bool
    # What the gate found that people have not cleared, and what it would still find once the release is accepted.
    uncleared: tuple[str, ...]
    stays_red: tuple[str, ...]
    # In points: the smallest drop that matters, and the drop that "ship" rules out.
    max_drop: float
    bad_drop: float
    by_judge: tuple[JudgesChange, ...]
    questions: int
    changed: int
    # Of the changed questions: those given to reviewers, those that could still be, those being read, and with
    # these the ones that were skipped or withdrawn.
    drawn: int
    undrawn: int
    unfinished: int
    unread: int
    # Both answers were asked afresh, which judgeproof 0.2 didn't do.
    blind: bool
    # The change of the whole run, and any further comparisons that people read, such as that of a tag.
    by_people: tuple[PeoplesChange, ...]
    parts: tuple[PeoplesChange, ...]
    # The failure modes that are shown to have risen: by people where they read, and else by the judge.
    modes_rose: tuple[str, ...]
    people: People | None
    advice: Advice
    needs_override: bool
    decided: Decided | None


@dataclass(frozen=True, kw_only=True)
class ReasonCount:
    """Of a version's `rated` answers, how many a reviewer ticked this failure reason on."""

    reason: str
    answers: int
    rated: int
