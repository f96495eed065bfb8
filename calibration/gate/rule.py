"""One rule of a thresholds file: a judge or a retrieval figure, what people's labels say of it, and its baseline."""

import math
import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from calibration.gate_kernel import model as kernel
from calibration.gate_kernel.checks.failures import LIMITS
from calibration.io.credentials import is_secret
from calibration.stats.estimate import Estimate
from calibration.stats.retrieval import DEFAULT_K, MAX_K, MEASURES, at_k
from calibration.study.records import Item, Judge

_FIGURE = re.compile(rf"({'|'.join(MEASURES)})(?:@(\d{{1,4}}))?")
Real = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-1e100, le=1e100)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
StoredMark = Real | Literal["failed", "not_applicable", "declined", "unanswered"]
# For each question one mark, unless the version answered it several times.
StoredMarks = dict[str, StoredMark | Annotated[list[StoredMark], Field(min_length=1)]]
Weakness = Literal["one_reviewer", "poor_agreement", "notes", "weak_judge"]
_NEAR_MISS = 0.8


@dataclass(frozen=True)
class RetrievalFigure:
    measure: str
    k: int

    @property
    def name(self) -> str:
        return f"{self.measure}@{self.k}"

    @property
    def threshold(self) -> float:
        """A question passes on recall if all its right passages came, and on the others if any did."""
        return 1.0 if self.measure in ("recall", "hit_rate") else math.floor(1000 / self.k) / 1000

    def mark(self, item: Item) -> kernel.Mark | None:
        """None where it doesn't apply. With neither passages nor their ids, the retriever found nothing."""
        if item.unanswerable or not item.relevant_ids:
            return None
        if item.contexts and not item.context_ids:
            return "failed"
        return round(float(getattr(at_k(item.context_ids, item.relevant_ids, self.k), self.measure)), 8)


def figure_called(name: str) -> RetrievalFigure | None:
    """`recall@5`, `MRR@10` or `hit rate`."""
    found = _FIGURE.fullmatch(re.sub(r"[ -]", "_", name.strip().casefold()))
    k = int(found[2] or DEFAULT_K) if found else 0
    return RetrievalFigure(found[1], k) if found and 1 <= k <= MAX_K else None


class FilePart(BaseModel):
    """A part of the file. A key that starts with `_` is the user's own note, and is kept."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)
    further_keys: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, tree: Any, info: ValidationInfo) -> Any:
        known = [*cls.model_fields, *cls.further_keys]
        unknown = [key for key in tree if key not in known and key[:1] != "_"] if isinstance(tree, dict) else []
        for key in unknown:
            if meant := get_close_matches(key.casefold(), known, 1, _NEAR_MISS):
                raise ValueError(f"`{key}` is no key of a thresholds file. Did you mean `{meant[0]}`")
            if not (info.context or {}).get("allows_own_keys"):
                raise ValueError(f"`{key}` is no key of a thresholds file. A note of your own can start with `_`")
        return {f"_{key}" if key in unknown else key: value for key, value in tree.items()} if unknown else tree


class Fingerprint(FilePart):
    tool: str = ""
    model: str = ""
    options: dict[str, Any] = {}
    prompt_digest: str = ""

    @field_validator("options")
    @classmethod
    def _leave_out_secrets(cls, options: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in options.items() if not is_secret(name, value)}


class StoredJudge(FilePart):
    """A judge, with its marks on the baseline."""

    judge: str
    direction: Literal["higher_is_better", "lower_is_better"]
    fingerprint: Fingerprint = Fingerprint()
    baseline: StoredMarks = {}

    @property
    def calibrated_judge(self) -> Judge:
        known = self.fingerprint.model_dump(include=set(Fingerprint.model_fields))
        return Judge(name=self.judge, higher_is_better=self.direction == "higher_is_better", **known)


class PanelMember(StoredJudge):
    """A judge on a panel. Its `weight` is for its scores on their own scale."""

    weight: Real
    worst: Real | None = None
    best: Real | None = None


class CalibrationLabels(FilePart):
    accepted: int
    rejected: int
    undecided: int


class Movement(FilePart):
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


class Rule(StoredJudge):
    further_keys = tuple(LIMITS)

    criterion: str
    threshold: Real
    # A `fixed` rule rests on no labels, so it has no error rates.
    policy: Literal["balanced", "cautious", "lenient", "typed", "fixed"]
    max_error: Share | None = None
    confidence: Share | None = None
    provisional: bool = False
    false_pass: Estimate | None = None
    false_block: Estimate | None = None
    labels: CalibrationLabels | None = None
    must_pass_threshold: Real | None = None
    must_pass_false_block: Estimate | None = None
    # The thresholds that judgeproof fitted, by which a new export tells those that the user set.
    fitted: dict[str, Real] = {}
    # What weakens it, which every verdict repeats.
    rests_on: tuple[Weakness, ...] | None = None
    # What the judge missed among planted faults, in a sentence.
    blind_spots: str | None = None
    # A panel's score is the logistic function of `intercept` plus its members' weighted scores.
    members: Annotated[tuple[PanelMember, ...], Field(min_length=1)] | None = None
    intercept: Real | None = None
    behaviour: Behaviour
    # Without it, the curve is a straight line from the worst score to the best.
    curve: AcceptanceCurve | None = None
    seal: str = ""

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
    def figure(self) -> RetrievalFigure | None:
        return None if self.calibrated else figure_called(self.criterion)

    @property
    def judges(self) -> tuple[StoredJudge, ...]:
        return self.members or (self,)

    @property
    def limits(self) -> dict[str, float]:
        return {key: limit for key, limit in (self.model_extra or {}).items() if key in LIMITS and limit is not None}

    def for_kernel(self) -> kernel.GatedJudge:
        return kernel.GatedJudge(self.criterion, self.model_dump(exclude={"baseline"}, exclude_none=True))
