"""The report's rows. Their field names are the keys of `report --json`."""

import json
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

from calibration.stats.estimate import Estimate
from calibration.stats.thresholds import Threshold

FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class LabelCounts:
    """`accepted`, `rejected` and `undecided` are the labels that count; the rest are kept out."""

    criterion: str
    accepted: int
    rejected: int
    undecided: int
    waiting: int
    targeted: int
    skipped: int
    unrated: int


@dataclass(frozen=True, kw_only=True)
class Agreement:
    criterion: str
    answers: int
    alpha: Estimate
    raw_agreement: Estimate
    gwet_ac1: Estimate
    gwet_ac2: Estimate


@dataclass(frozen=True, kw_only=True)
class PairAgreement:
    """Agreement on which of two answers is better, with a tie as the middle level."""

    criterion: str
    pairs: int
    alpha: Estimate
    raw_agreement: Estimate
    gwet_ac1: Estimate
    gwet_ac2: Estimate


@dataclass(frozen=True, kw_only=True)
class ReviewerPair:
    criterion: str
    on: Literal["ratings", "pairs"]
    reviewers: tuple[str, str]
    shared: int
    alpha: Estimate
    raw_agreement: Estimate
    gwet_ac1: Estimate
    weighted_kappa: Estimate


@dataclass(frozen=True, kw_only=True)
class ReviewerOffset:
    """How many levels a reviewer rates above the others on the same answers."""

    criterion: str
    reviewer: str
    offset: Estimate


@dataclass(frozen=True, kw_only=True)
class JudgeRow:
    criterion: str
    judge: str
    answers: int
    failed: int
    not_applicable: int
    pearson: Estimate
    spearman: Estimate
    kendall: Estimate
    auc: Estimate
    within_question: Estimate
    # The judge's score less the human value, where it scores on the rubric's own scale.
    offset: Estimate | None = None


@dataclass(frozen=True, kw_only=True)
class Pairwise:
    criterion: str
    judge: str
    pairs: int
    accuracy: Estimate


@dataclass(frozen=True, kw_only=True)
class ThresholdRow(Threshold):
    criterion: str
    judge: str
    higher_is_better: bool
    # Whether the study holds enough unrated answers with a score to supply `labels_needed`.
    study_has_enough: bool | None = None


@dataclass(frozen=True, kw_only=True)
class FalsePass:
    item_id: str
    score: float
    human_value: float


@dataclass(frozen=True, kw_only=True)
class FalsePasses:
    """Rejected answers that pass the `balanced` threshold. `answers` holds the best-scored of the `count`."""

    criterion: str
    judge: str
    threshold: float
    count: int
    answers: tuple[FalsePass, ...]


@dataclass(frozen=True, kw_only=True)
class PassRate:
    criterion: str
    version: str
    rate: Estimate
    # The judge whose scores on the version's unrated answers went into the rate.
    judge: str | None = None


@dataclass(frozen=True, kw_only=True)
class Bias:
    criterion: str
    judge: str
    kind: Literal["length", "position", "self_preference"]
    flagged: bool
    effect: Estimate


@dataclass(frozen=True, kw_only=True)
class Unused:
    """Scores filed under a criterion that the rubric lacks."""

    criterion: str
    judge: str
    scores: int


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One criterion, in sentences."""

    criterion: str
    judge: str | None
    headline: str
    sentences: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Report:
    """Everything that a lead reads about a study. Each field is the list of the same name in `report --json`."""

    study: str
    notice: str
    answers: int
    questions: int
    versions: tuple[str, ...]
    findings: tuple[Finding, ...] = ()
    next_steps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    labels: tuple[LabelCounts, ...]
    agreement: tuple[Agreement, ...]
    pair_agreement: tuple[PairAgreement, ...]
    reviewer_pairs: tuple[ReviewerPair, ...]
    reviewer_offsets: tuple[ReviewerOffset, ...]
    judges: tuple[JudgeRow, ...]
    pairwise: tuple[Pairwise, ...]
    overall_preference: tuple[Pairwise, ...]
    thresholds: tuple[ThresholdRow, ...]
    false_passes: tuple[FalsePasses, ...]
    pass_rates: tuple[PassRate, ...]
    biases: tuple[Bias, ...]
    unused_scores: tuple[Unused, ...]

    def to_json(self) -> str:
        """The text that `report --json` prints."""
        return json_text({"format_version": FORMAT_VERSION, **plain(self)})


def plain(value: Any) -> Any:
    """Results as JSON values. Figures are rounded, so that the last bits of a sum can't differ between machines."""
    if isinstance(value, Estimate):
        figures = {name: getattr(value, name) for name in ("value", "low", "high")}
        rounded = {name: None if figure is None else round(figure, 10) + 0.0 for name, figure in figures.items()}
        return rounded | {"n": value.n} | ({"reason": value.reason} if value.reason else {})
    if is_dataclass(value):
        names = sorted((field.name for field in fields(value)), key=lambda name: name not in ("criterion", "judge"))
        tree = {name: plain(getattr(value, name)) for name in names}
        return tree | ({"provisional": value.provisional} if isinstance(value, Threshold) else {})
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    return [plain(inner) for inner in value] if isinstance(value, tuple | list) else value


def json_text(tree: Any) -> str:
    return json.dumps(tree, allow_nan=False, indent=2)
