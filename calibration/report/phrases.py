"""Figures as words, the same on every page and in the terminal."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from calibration.analysis.baselines import LENGTH, OVERLAP
from calibration.analysis.planning.pace import WEEK_IN_ANSWERS
from calibration.stats.estimate import Estimate
from calibration.wording import counted, number, percent

if TYPE_CHECKING:
    # The gate words its figures here too, and shouldn't wait for the analyses to load.
    from calibration.analysis.rows import JudgeRow, Measure, ThresholdRow
    from calibration.stats.cuts import ErrorRates

_FREE_SCORES = {LENGTH: "answer length (free)", OVERLAP: "word overlap (free)"}


def decimal(value: float, *, signed: bool = False) -> str:
    digits = 2
    # Whether a difference's interval excludes zero must be plain to see.
    if signed and 0.00005 <= abs(value) < 0.005:
        digits = 4 if abs(value) < 0.0005 else 3
    return f"{round(value, digits) + 0.0:{'+' if signed else ''}.{digits}f}"


def figure(estimate: Estimate, *, signed: bool = False) -> str:
    """`0.47 (0.35 to 0.58)`."""
    if estimate.value is None:
        return "undefined"
    value = decimal(estimate.value, signed=signed)
    if estimate.low is None or estimate.high is None:
        return f"{value} (no interval)"
    return f"{value} ({decimal(estimate.low, signed=signed)} to {decimal(estimate.high, signed=signed)})"


def share(estimate: Estimate) -> str:
    """`23% (14 to 35%)`."""
    if estimate.value is None:
        return "undefined"
    if estimate.low is None or estimate.high is None:
        return f"{percent(estimate.value)} (no interval)"
    return f"{percent(estimate.value)} ({percent(estimate.low).removesuffix('%')} to {percent(estimate.high)})"


def by_sign(difference: Estimate, above: str, below: str, unclear: str) -> str:
    """Choose words by the side of zero on which the whole interval lies."""
    if difference.is_above(0):
        return above
    return below if difference.is_below(0) else unclear


def is_positive(estimate: Estimate) -> bool:
    return estimate.value is not None and estimate.value > 0


def lowest_first(estimate: Estimate) -> float:
    """A sort key, which puts an undefined estimate last."""
    return math.inf if estimate.value is None else estimate.value


def highest_first(estimate: Estimate) -> float:
    """A sort key, which puts an undefined estimate last."""
    return math.inf if estimate.value is None else -estimate.value


def judge_label(judge: str) -> str:
    """A judge's name, or what a free score measures."""
    return _FREE_SCORES.get(judge, judge)


def standing_text(estimate: Estimate, measure: Measure) -> str:
    """What an AUC, or an accuracy on pairs, says that a judge does."""
    if measure == "auc":
        return f"ranks a good answer above a bad one {share(estimate)} of the time"
    return f"picks people's choice in {share(estimate)} of pairs"


def cost_and_time(row: JudgeRow) -> str:
    parts = []
    if row.cost is not None:
        parts.append(f"${row.cost:.4f}" if row.cost >= 0.0005 else f"${row.cost:.6f}")
    if row.seconds is not None:
        parts.append(f"{row.seconds:.2g} s")
    return " and ".join(parts)


def count_of(estimate: Estimate) -> str:
    """`17 of the 74`."""
    count = 0 if estimate.value is None else round(estimate.value * estimate.n)
    return f"{count:,} of the {estimate.n:,}"


def is_count(rate: Estimate) -> bool:
    """Whether a rate is a plain count out of `n`. A weighted one isn't, and must not be worded as one."""
    return rate.value is not None and math.isclose(rate.value * rate.n, round(rate.value * rate.n), abs_tol=1e-6)


def _are_counts(rates: ErrorRates | ThresholdRow) -> bool:
    return is_count(rates.false_pass) and is_count(rates.false_block)


def errors_sentence(rates: ErrorRates | ThresholdRow) -> str:
    """Both error rates with their intervals, to follow a colon."""
    missed, blocked = rates.false_pass, rates.false_block
    if _are_counts(rates):
        return (
            f"it lets through {count_of(missed)} answers that your reviewers rejected, {share(missed)}, "
            f"and fails {count_of(blocked)} that they accepted, {share(blocked)}"
        )
    return (
        f"it lets through {share(missed)} of bad answers and fails {share(blocked)} of good ones, going by the "
        f"{missed.n:,} that your reviewers rejected and the {blocked.n:,} that they accepted"
    )


def misses_sentence(row: ThresholdRow) -> str:
    """Both errors in brief, to stand beside a picture of their intervals."""
    missed, blocked = row.false_pass, row.false_block
    at = "It" if row.threshold is None else f"At its usual threshold, {number(row.threshold)}, it"
    if _are_counts(row):
        return (
            f"{at} misses {count_of(missed)} answers that your reviewers rejected, and fails {count_of(blocked)} that "
            "they accepted."
        )
    return f"{at} lets through {share(missed)} of bad answers, and fails {share(blocked)} of good ones."


def passed_sentence(row: ThresholdRow) -> str:
    """The figure that few labels can support, since it rests on all the answers that pass."""
    bound = row.bad_among_passed.high if row.bad_among_passed else None
    if bound is None:
        return ""
    at_most = percent(math.ceil(100 * bound - 1e-9) / 100)
    return f"What would reach users: of all the answers that it passes, at most {at_most} are bad."


def caveats(row: ThresholdRow) -> list[str]:
    """What makes a threshold less settled than it looks."""
    found = []
    if row.if_splits_rejected and row.if_splits_accepted:
        low, high = row.if_splits_rejected, row.if_splits_accepted
        found.append(
            f"Provisional: {counted(row.undecided, 'even split')} still undecided. If those are bad, it lets "
            f"through {share(low.false_pass)} and fails {share(low.false_block)}; if good, {share(high.false_pass)} "
            f"and {share(high.false_block)}."
        )
    if row.neighbour:
        found.append(
            f"The judge has few levels, and {percent(row.neighbour.share)} of resampled studies chose "
            f"{number(row.neighbour.threshold)} instead. There {errors_sentence(row.neighbour)}."
        )
    return found


def why_none(row: ThresholdRow) -> str:
    """Why a policy has no threshold, and what would give it one."""
    if row.labels_needed is None:
        return row.reason or ""
    if row.labels_needed > WEEK_IN_ANSWERS:
        return f"{row.reason} It would take more than a week of rating. Try another judge, or a looser promise."
    supply = "the study has that many" if row.study_has_enough else "the study hasn't that many, so import more first"
    return f"{row.reason} About {counted(row.labels_needed, 'more rated answer')} would do; {supply}."
