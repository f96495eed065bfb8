"""The report's rows. Their field names are the keys of `report --json`."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.analysis.gating import GatePower
from calibration.analysis.judges.trust import Trust
from calibration.analysis.releases.rows import ReleaseCheck, ReleaseRow
from calibration.analysis.retrieval.rows import Retrieval
from calibration.analysis.rows import (
    Agreement,
    Bias,
    CarelessReviewer,
    Ceiling,
    Comparison,
    FalsePasses,
    GapAccuracy,
    GateReplay,
    JudgeRow,
    LabelCounts,
    Measure,
    PairAgreement,
    Pairwise,
    Panel,
    PassRate,
    ReviewerOffset,
    ReviewerPair,
    Skew,
    SliceErrors,
    Swap,
    ThresholdRow,
    Unused,
    VersionComparison,
    about,
)
from calibration.analysis.stress import StressRow
from calibration.report.as_json import json_text, plain
from calibration.stats.estimate import Estimate

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Plot:
    """Named estimates to draw with their intervals, on an axis that covers at least `domain`."""

    rows: Sequence[tuple[str, Estimate]]
    title: str
    domain: tuple[float, float]
    reference: float | None = None
    in_percent: bool = False
    of_errors: bool = False


@dataclass(frozen=True, kw_only=True)
class Verdict:
    criterion: str
    judge: str
    trust: Trust
    measure: Measure
    standing: Estimate
    sentence: str
    warnings: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What a goal takes. `answers` is how many more to rate: 0 if it is met, None if no number can be named."""

    criterion: str
    judge: str
    goal: str
    answers: int | None
    hours: float | None
    # How many people rate each answer, how many answers they already have in hand, and how many are left to draw.
    reviewers: int
    assigned: int
    available: int
    # More than a team's week, so it is not advised.
    out_of_reach: bool
    sentence: str


@dataclass(frozen=True, kw_only=True)
class CriterionSummary:
    """One criterion, in sentences."""

    criterion: str
    judge: str | None
    headline: str
    # What the first screen adds to the headline and its figures: answers to read, or the labels still needed.
    aside: str = ""
    sentences: tuple[str, ...]
    # Those of the sentences that are about the threshold.
    on_threshold: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    which_judge: str | None = None
    which_version: str | None = None
    # What the default panel misses in planted answers.
    panel_warning: str | None = None
    # Only where it is shown to be ahead of every other.
    best_version: str | None = None


@dataclass(frozen=True, kw_only=True)
class Report:
    """Everything that a lead reads about a study. Each field is the list of the same name in `report --json`."""

    study: str
    notice: str
    answers: int
    questions: int
    versions: tuple[str, ...]
    findings: tuple[CriterionSummary, ...] = ()
    next_steps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # What is wrong with the ratings themselves.
    cautions: tuple[str, ...] = ()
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
    retrieval: Retrieval
    careless: tuple[CarelessReviewer, ...] = ()
    skews: tuple[Skew, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    ceilings: tuple[Ceiling, ...] = ()
    gaps: tuple[GapAccuracy, ...] = ()
    slices: tuple[SliceErrors, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    swaps: tuple[Swap, ...] = ()
    panels: tuple[Panel, ...] = ()
    version_comparisons: tuple[VersionComparison, ...] = ()
    gate_replays: tuple[GateReplay, ...] = ()
    gate_power: tuple[GatePower, ...] = ()
    releases: tuple[ReleaseRow, ...] = ()
    release_checks: tuple[ReleaseCheck, ...] = ()
    stress: tuple[StressRow, ...] = ()
    plans: tuple[Plan, ...] = ()

    def filed_under(self, criterion: str) -> set[str]:
        """The judges and free scores that have a row of their own under a criterion."""
        return {r.judge for r in about(self.judges, criterion)} | {r.judge for r in about(self.pairwise, criterion)}

    def to_json(self) -> str:
        """The text that `report --json` prints."""
        return json_text({"format_version": FORMAT_VERSION, **plain(self)})
