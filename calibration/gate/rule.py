"""One rule of a thresholds file: a judge, what people's labels say of its scores, and the baseline's marks."""

import math
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from calibration.gate.fixed import Figure, figure_called
from calibration.stats.estimate import Estimate
from calibration.stats.thresholds import Policy
from calibration.study.records import Judge

Real = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-1e100, le=1e100)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
# `declined` is a correct "I don't know". `unanswered` is a decline or a blank where there was an answer to give.
Gap = Literal["failed", "not_applicable", "declined", "unanswered"]
Mark = Real | Gap
# For each question one mark, unless the version answered it several times.
StoredMarks = dict[str, Mark | Annotated[list[Mark], Field(min_length=1)]]
Direction = Literal["higher_is_better", "lower_is_better"]


def mark_text(mark: Mark | None) -> str:
    if mark is None:
        return "none"
    return mark.replace("_", " ") if isinstance(mark, str) else f"{mark:.3g}"


def direction_of(sign: int) -> Direction:
    return "higher_is_better" if sign > 0 else "lower_is_better"


class Part(BaseModel):
    """A part of the file. Unknown keys are kept, so that the reader can name them."""

    model_config = ConfigDict(frozen=True, extra="allow")


class Fingerprint(Part):
    tool: str = ""
    model: str = ""
    options: dict[str, Any] = {}
    prompt_digest: str = ""

    @classmethod
    def of(cls, judge: Judge) -> "Fingerprint":
        return cls(**{name: getattr(judge, name) for name in cls.model_fields})

    def judge(self, name: str, direction: Direction) -> Judge:
        known = self.model_dump(include=set(Fingerprint.model_fields))
        return Judge(name=name, higher_is_better=direction == "higher_is_better", **known)


class Member(Part):
    """A judge on a panel. Its `weight` is for its scores on their own scale."""

    judge: str
    direction: Direction
    weight: Real
    fingerprint: Fingerprint = Fingerprint()
    worst: Real | None = None
    best: Real | None = None


class LabelCounts(Part):
    accepted: int
    rejected: int
    undecided: int


class Movement(Part):
    """How values moved in the study, which sets what a gate can detect."""

    # How far an answer falls when it goes from accepted to rejected.
    fall: Real
    fall_spread: Real
    # The standard deviation of the difference between two versions' values for one question.
    noise: Real | None = None


class Behaviour(Movement):
    """The range and movement of the judge's own scores."""

    worst: Real
    best: Real


class AcceptanceCurve(Movement):
    """The chance that people accept an answer is the logistic function of `intercept + slope * score`."""

    intercept: Real
    slope: Real

    def chance(self, score: float) -> float:
        return (1 + math.tanh((self.intercept + self.slope * score) / 2)) / 2


class Rule(Part):
    criterion: str
    judge: str
    direction: Direction
    threshold: Real
    # A `fixed` rule rests on no labels, so it has no error rates.
    policy: Policy | Literal["typed", "fixed"]
    max_error: Share | None = None
    confidence: Share | None = None
    provisional: bool = False
    false_pass: Estimate | None = None
    false_block: Estimate | None = None
    labels: LabelCounts | None = None
    min_pass_rate: Share | None = None
    must_pass_threshold: Real | None = None
    must_pass_false_block: Estimate | None = None
    # What the judge missed among planted faults, in a sentence.
    blind_spots: str | None = None
    fingerprint: Fingerprint = Fingerprint()
    # A panel's score is the logistic function of `intercept` plus its members' weighted scores.
    members: Annotated[tuple[Member, ...], Field(min_length=1)] | None = None
    intercept: Real | None = None
    behaviour: Behaviour
    # Without it, runs are compared on raw scores.
    curve: AcceptanceCurve | None = None
    baseline: StoredMarks

    @property
    def name(self) -> str:
        return f"{self.criterion} by {self.judge}"

    @property
    def sign(self) -> int:
        return 1 if self.direction == "higher_is_better" else -1

    @property
    def calibrated(self) -> bool:
        return self.policy != "fixed"

    @property
    def figure(self) -> Figure | None:
        return None if self.calibrated else figure_called(self.criterion)

    @property
    def calibrated_judge(self) -> Judge:
        return self.fingerprint.judge(self.judge, self.direction)

    def passes(self, mark: Mark, threshold: float | None = None) -> bool:
        cut = self.threshold if threshold is None else threshold
        return not isinstance(mark, str) and self.sign * mark >= self.sign * cut
