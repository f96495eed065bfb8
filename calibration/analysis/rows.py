"""The rows that the analyses give. Their field names are the keys of `report --json`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from calibration.stats.estimate import Estimate
from calibration.stats.thresholds import Threshold

Measure = Literal["auc", "accuracy"]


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
class Skew:
    """Ratings with no design that were plainly picked by a judge's score. Unless `corrected`, they are left out."""

    criterion: str
    judge: str
    answers: int
    rated_mean: float
    unrated_mean: float
    corrected: bool


@dataclass(frozen=True, kw_only=True)
class CarelessReviewer:
    """A reviewer whose ratings don't follow the others', and the `sign` that the fault is theirs."""

    reviewer: str
    sign: Literal["colleagues", "pace", "judge"]
    # Their rank correlation with their colleagues, and the colleagues' with each other. For `judge`, with the judge.
    own: float
    others: float | None = None
    # Their usual time on a task, as a share of the time that reading it takes.
    pace: float | None = None


@dataclass(frozen=True, kw_only=True)
class Agreement:
    criterion: str
    answers: int
    alpha: Estimate
    raw_agreement: Estimate
    gwet_ac1: Estimate
    gwet_ac2: Estimate
    # How often two reviewers of an answer are on the same side of `accept`.
    same_verdict: Estimate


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
    # The mean for one answer, in US dollars and seconds, where the scores record them.
    cost: float | None = None
    seconds: float | None = None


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
class Comment:
    reviewer: str
    text: str


@dataclass(frozen=True, kw_only=True)
class FalsePass:
    item_id: str
    score: float
    human_value: float
    reason: str = ""
    comments: tuple[Comment, ...] = ()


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
    # The share of the version's answers that no batch could have drawn. The interval allows for any verdict on them.
    out_of_reach: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Bias:
    criterion: str
    judge: str
    kind: Literal["length", "position", "self_preference"]
    flagged: bool
    effect: Estimate


@dataclass(frozen=True, kw_only=True)
class Ceiling:
    """One reviewer against the others' verdict, and the recommended judge against the same verdicts."""

    criterion: str
    measure: Measure
    reviewer: Estimate
    judge: str | None = None
    judge_less_reviewer: Estimate | None = None


@dataclass(frozen=True, kw_only=True)
class GapAccuracy:
    """Pairwise accuracy where the judge's two scores lie from `smallest` to `largest` apart."""

    criterion: str
    judge: str
    smallest: float
    largest: float
    accuracy: Estimate


@dataclass(frozen=True, kw_only=True)
class SliceErrors:
    """Error rates within one tag or version, and whether they are shown to be above the judge's usual ones."""

    criterion: str
    judge: str
    by: Literal["tag", "version"]
    name: str
    threshold: float
    false_pass: Estimate
    false_block: Estimate
    passes_more: bool
    blocks_more: bool


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How far `judge` is ahead of `other`, on what both of them scored."""

    criterion: str
    judge: str
    other: str
    measure: Measure
    difference: Estimate


@dataclass(frozen=True, kw_only=True)
class Flips:
    """The verdicts that change when the new judge passes answers at `threshold`. `item_ids` holds the first of them."""

    threshold: float
    now_fail: int
    now_pass: int
    share: Estimate
    item_ids: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Swap:
    criterion: str
    old: str
    new: str
    answers: int
    shift: Estimate
    auc_gain: Estimate
    old_threshold: float | None
    new_threshold: ThresholdRow
    at_old_threshold: Flips | None
    at_new_threshold: Flips | None


@dataclass(frozen=True, kw_only=True)
class Panel:
    """Every figure is from held-out questions. `gain` is its AUC less that of `over`, its best member."""

    criterion: str
    judge: str
    members: tuple[str, ...]
    auc: Estimate
    over: str
    gain: Estimate
    thresholds: tuple[ThresholdRow, ...]


@dataclass(frozen=True, kw_only=True)
class VersionComparison:
    """`version` against `other`: the difference in pass rate, and people's choices, where a tie is half a win."""

    criterion: str
    version: str
    other: str
    difference: Estimate | None
    wins: int
    ties: int
    losses: int
    win_share: Estimate


@dataclass(frozen=True, kw_only=True)
class GateReplay:
    """Counts over the study's ordered pairs of versions. They are no sample of future runs, so have no interval."""

    criterion: str
    judge: str
    both_failed: int
    both_passed: int
    only_gate_failed: int
    only_people_failed: int


@dataclass(frozen=True, kw_only=True)
class Unused:
    """Scores filed under a criterion that the rubric lacks."""

    criterion: str
    judge: str
    scores: int


R = TypeVar("R")


def about(rows: Iterable[R], criterion: str, judge: str | None = None) -> list[R]:
    """The rows of one criterion and, if one is named, of one judge."""
    wanted = {"criterion": criterion} | ({} if judge is None else {"judge": judge})
    return [row for row in rows if all(getattr(row, name) == value for name, value in wanted.items())]
