"""The report's rows on releases. Their field names are keys of `report --json`."""

from dataclasses import dataclass
from typing import Literal

from calibration.stats.estimate import Estimate

Gate = Literal["passed", "failed", "cannot_tell"]
People = Literal["waiting", "worse", "better", "unclear"]
# `open` leaves it to the lead: the evidence conflicts, or doesn't speak to why the gate failed.
Advice = Literal["ship", "dont_ship", "wait", "open"]


@dataclass(frozen=True, kw_only=True)
class ReleaseRow:
    """The share of a version's answers that people would accept, and the verdicts on it as a release."""

    criterion: str
    version: str
    acceptance: Estimate
    # The judge whose scores the estimate uses, and how many of the version's own labels correct it.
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
    """`change` is in the share of accepted answers over the whole run. The counts are of the checked questions."""

    criterion: str
    change: Estimate
    people: People | None
    worse: int
    better: int
    # Answers on which reviewers split evenly. Each counts as half accepted until a lead decides it.
    undecided: int


@dataclass(frozen=True, kw_only=True)
class Decided:
    choice: Literal["accepted", "rejected"]
    reason: str
    by: str
    on: str


@dataclass(frozen=True, kw_only=True)
class ReleaseCheck:
    """A release as it stands. Dates are ISO days, in UTC."""

    version: str
    baseline_version: str
    anchor_version: str
    opened_on: str
    gate: Gate
    # Why the gate failed, or couldn't tell.
    gate_reasons: tuple[str, ...]
    # It failed on a tag, a limit or the anchor, which a check against the baseline can't clear.
    failed_otherwise: bool
    max_drop: float
    by_judge: tuple[JudgesChange, ...]
    questions: int
    changed: int
    # Of the changed questions: those given to reviewers, those that could still be, and those being read.
    drawn: int
    undrawn: int
    unfinished: int
    by_people: tuple[PeoplesChange, ...]
    people: People | None
    advice: Advice
    decided: Decided | None

    @property
    def even_splits(self) -> int:
        return sum(each.undecided for each in self.by_people)


@dataclass(frozen=True, kw_only=True)
class ReasonCount:
    """Of a version's `rated` answers, how many a reviewer ticked this failure reason on."""

    reason: str
    answers: int
    rated: int
