"""Figures as words, the same on every page and in the terminal."""

import math

from calibration.analysis.rows import JudgeRow, Measure, ThresholdRow
from calibration.stats.cuts import ErrorRates
from calibration.stats.estimate import Estimate
from calibration.wording import counted, number, percent

# A count of labels beyond this rests on a rate so near the limit that one more error would double it.
_OUT_OF_REACH = 5000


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


def points(estimate: Estimate) -> str:
    """A difference of two shares: `+4 points (-3 to +11)`."""
    if estimate.value is None:
        return "undefined"

    def whole(part: float) -> str:
        return f"{100 * part:+.1f}" if 0.0005 <= abs(part) <= 0.005 else f"{round(100 * part):+d}"

    value = whole(estimate.value)
    value += " point" if value in ("+1", "-1") else " points"
    if estimate.low is None or estimate.high is None:
        return f"{value} (no interval)"
    return f"{value} ({whole(estimate.low)} to {whole(estimate.high)})"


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


def standing_text(estimate: Estimate, measure: Measure) -> str:
    return f"an AUC of {figure(estimate)}" if measure == "auc" else f"{share(estimate)} of pairs right"


def lead_text(estimate: Estimate, measure: Measure) -> str:
    return figure(estimate, signed=True).replace(" (", " AUC (") if measure == "auc" else points(estimate)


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


def errors_sentence(rates: ErrorRates | ThresholdRow) -> str:
    return (
        f"it lets through {count_of(rates.false_pass)} answers that your reviewers rejected, "
        f"{share(rates.false_pass)}, "
        f"and fails {count_of(rates.false_block)} that they accepted, {share(rates.false_block)}"
    )


def rule_text(threshold: float, higher_is_better: bool) -> str:
    return f"{'≥' if higher_is_better else '≤'} {number(threshold)}"


def caveats(row: ThresholdRow) -> list[str]:
    """What makes a threshold less settled than it looks."""
    found = []
    if row.if_splits_rejected and row.if_splits_accepted:
        low, high = row.if_splits_rejected, row.if_splits_accepted
        found.append(
            f"Provisional: {counted(row.undecided, 'even split')} still undecided. Counted as rejected, false pass is "
            f"{share(low.false_pass)} and false block {share(low.false_block)}; as accepted, {share(high.false_pass)} "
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
    if row.labels_needed > _OUT_OF_REACH and not row.study_has_enough:
        return (
            f"{row.reason} It would take thousands more rated answers, if the rate holds. Try another judge, a panel "
            "or a looser promise."
        )
    supply = "the study has that many" if row.study_has_enough else "the study hasn't that many, so import more first"
    return f"{row.reason} About {counted(row.labels_needed, 'more rated answer')} would do; {supply}."
