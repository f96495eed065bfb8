"""How far reviewers agree. The scale always comes from the rubric, never from the values seen.

benchmarks/coverage.py and benchmarks/adaptive_coverage.py check the intervals, with their floors and allowances.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from calibration.errors import InputError
from calibration.stats.estimate import (
    Estimate,
    Flags,
    Floats,
    Ints,
    as_groups,
    check_share,
    count_groups,
    midranks,
    undefined,
    with_interval,
)
from calibration.stats.jackknife import blocks_of, fisher_z_interval, ratio, whole_and_without_each
from calibration.stats.rates import rate, variance_of_mean
from calibration.stats.weights import relative, subset, unless_equal

Scale = Literal["nominal", "ordinal", "interval", "ratio"]
Weights = Literal["none", "linear", "quadratic"]

MISSING = -1
ONE_REVIEWER = "Fewer than two reviewers gave a rating."
NO_OVERLAP = "No answer has two ratings."
NO_VARIATION = "Every rating is the same, so there is no variation to agree on."


@dataclass(frozen=True)
class Ratings:
    """Reviewers by answers, each cell the position of its level in the rubric, or `MISSING`."""

    positions: Ints
    levels: int
    groups: Ints
    # How many answers each stands for in agreement, which is more where few like it get a second rating.
    weights: Floats | None = None
    # Why the answers with two ratings can't stand for the rest, if they can't.
    withheld: str | None = None
    # For a top rating that got no second opinion, the reviewer who is taken to agree with it; else `MISSING`. The
    # weights allow for those who wouldn't. This spreads over many answers what a few spot checks would have to carry.
    assumed: Ints | None = None
    # By how much the variance of a share exceeds what the weights show.
    inflation: float = 1.0

    @property
    def counts(self) -> Floats:
        """Answers by levels: how many reviewers gave each."""
        return np.stack([(self.positions == level).sum(axis=0) for level in range(self.levels)], axis=1).astype(float)

    @property
    def obstacle(self) -> str | None:
        """Why agreement can't be measured, if it can't."""
        given = self.positions != MISSING
        if np.count_nonzero(given.any(axis=1)) < 2:
            return ONE_REVIEWER
        return self.withheld if (given.sum(axis=0) >= 2).any() else NO_OVERLAP

    def with_at_least(self, ratings: int) -> "Ratings":
        """The answers with this many ratings, assumed ones included."""
        filled = self.filled()
        return filled.on((filled.positions != MISSING).sum(axis=0) >= ratings)

    def filled(self) -> "Ratings":
        """The table with its assumed ratings written in."""
        if self.assumed is None:
            return self
        positions, answers = self.positions.copy(), np.flatnonzero(self.assumed != MISSING)
        positions[self.assumed[answers], answers] = self.levels - 1
        return replace(self, positions=positions)

    def counted(self, estimate: Estimate, answers: Flags | None = None) -> Estimate:
        """An estimate on these answers, or on some of them, with the assumed ones taken out of its `n`."""
        if self.assumed is None:
            return estimate
        assumed = self.assumed if answers is None else self.assumed[answers]
        return replace(estimate, n=max(0, estimate.n - int(np.sum(assumed != MISSING))))

    def on(self, kept: Flags) -> "Ratings":
        """The ratings of some of the answers."""
        weights = unless_equal(subset(self.weights, kept))
        assumed = None if self.assumed is None else self.assumed[kept]
        return replace(
            self, positions=self.positions[:, kept], groups=self.groups[kept], weights=weights, assumed=assumed
        )

    def of(self, first: int, second: int) -> "Ratings":
        """The ratings of two of the reviewers."""
        assumed = None
        if self.assumed is not None:
            assumed = np.select([self.assumed == first, self.assumed == second], [0, 1], default=MISSING)
        return replace(self, positions=self.positions[[first, second]], assumed=assumed)


def as_ratings(ratings: ArrayLike, levels: Sequence[Any], groups: Any = None) -> Ratings:
    """Check a table of reviewers by answers against the levels, and put positions in place of values."""
    cells = np.asarray(ratings)
    if cells.dtype.kind not in "fiub":
        cells = np.asarray(ratings, dtype=object)
    if cells.ndim != 2:
        raise InputError("ratings must be a table with a row for each reviewer and a column for each answer.")
    if len(set(levels)) != len(levels) or len(levels) < 2:
        raise InputError("levels must list the rubric's two or more levels, each once, in order.")
    positions = np.full(cells.shape, MISSING)
    for position, level in enumerate(levels):
        positions[cells == level] = position
    for cell in cells[(positions == MISSING) & (cells == cells)]:
        if cell is not None:
            raise InputError(f"The rating {cell} is not one of the levels {', '.join(map(str, levels))}.")
    return Ratings(positions, len(levels), as_groups(groups, cells.shape[1]))


def _unusual(counts: Floats) -> int:
    """How many answers have a rating other than the most common one."""
    return int(np.count_nonzero(counts.sum(axis=1) > counts[:, counts.sum(axis=0).argmax()]))


def krippendorff_alpha(
    ratings: ArrayLike,
    *,
    levels: Sequence[Any],
    scale: Scale = "ordinal",
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Estimate:
    """Krippendorff's (2011) alpha over the answers with two or more ratings.

    `ratings` is reviewers by answers, with NaN or None where one is missing. `levels` is the rubric's whole scale, in
    order. `groups` names each answer's question or conversation.

    >>> round(krippendorff_alpha([[1, 2, 3, 3], [1, 2, 3, 2]], levels=[1, 2, 3]).value, 2)
    0.79
    """
    check_share("confidence", confidence)
    if scale not in get_args(Scale):
        raise InputError(f"scale must be one of {', '.join(get_args(Scale))}, not {scale!r}.")
    levels = list(levels)
    words = any(isinstance(level, str) for level in levels)
    if words and scale in ("interval", "ratio"):
        raise InputError(f"The {scale} scale needs levels that are numbers.")
    values = None if words else np.asarray(levels, dtype=float)
    return alpha(as_ratings(ratings, levels, groups), scale=scale, values=values, confidence=confidence)


def alpha(
    ratings: Ratings, *, scale: Scale = "ordinal", values: Floats | None = None, confidence: float = 0.95
) -> Estimate:
    """Krippendorff's alpha with a jackknife interval. `values` are the levels' numbers, where the scale uses them."""
    if ratings.obstacle:
        return undefined(0, ratings.obstacle)
    paired = ratings.with_at_least(2)
    counts = paired.counts
    pairs = counts[:, :, None] * (counts[:, None, :] - np.eye(ratings.levels))
    coincidences = whole_and_without_each(
        pairs / (counts.sum(axis=1) - 1)[:, None, None], blocks_of(paired.groups), paired.weights
    )
    used = coincidences.sum(axis=2)
    values = np.arange(ratings.levels, dtype=float) if values is None else values
    distance = _distances(scale, used, values)
    observed = (coincidences * distance).sum(axis=(1, 2)) * (used.sum(axis=1) - 1)
    expected = (used[:, :, None] * used[:, None, :] * distance).sum(axis=(1, 2))
    if np.count_nonzero(counts.sum(axis=0)) < 2:
        return paired.counted(undefined(len(counts), NO_VARIATION))
    alphas = 1 - ratio(observed, np.where(expected > 1e-9, expected, 0))
    if paired.weights is None:
        alphas[0] = _published_alpha(counts, scale, values)
    found = fisher_z_interval(
        alphas, n=len(counts), unusual=_unusual(counts), confidence=confidence, weights=paired.weights
    )
    return _allowing_for_unseen(found, paired, _unusual(counts))


def _allowing_for_unseen(found: Estimate, paired: Ratings, unusual: int) -> Estimate:
    """Where ratings are assumed, lower a coefficient's interval to what three unseen disagreements would leave.

    Three is the 95% bound on a count of which none was seen (Hanley and Lippman-Hand 1983).
    """
    if paired.assumed is not None and found.value is not None and found.low is not None:
        found = replace(found, low=min(found.low, found.value * unusual / (unusual + 3)))
    return paired.counted(found)


def _published_alpha(counts: Floats, scale: Scale, values: Floats) -> float:
    """The value that is reported, from the krippendorff package. It has no weights and no replicates."""
    import krippendorff  # here, so that a gate starts without it

    return float(krippendorff.alpha(value_counts=counts.astype(int), value_domain=values, level_of_measurement=scale))


def _distances(scale: Scale, used: Floats, values: Floats) -> Floats:
    if scale == "nominal":
        return 1 - np.eye(len(values))
    if scale == "ordinal":
        ranks = midranks(used)
        return np.asarray((ranks[:, :, None] - ranks[:, None, :]) ** 2)
    gaps = np.subtract.outer(values, values)
    return gaps**2 if scale == "interval" else np.nan_to_num(ratio(gaps, np.add.outer(values, values))) ** 2


def _closeness(levels: int, weights: Weights) -> Floats:
    gaps = np.abs(np.subtract.outer(np.arange(levels), np.arange(levels))) / (levels - 1)
    closeness: Floats = {"none": np.eye(levels), "linear": 1 - gaps, "quadratic": 1 - gaps**2}[weights]
    return closeness


def _agreement_within(counts: Floats, closeness: Floats) -> Floats:
    """For each answer with two or more ratings, the mean closeness of two of them."""
    given = counts.sum(axis=1)
    return np.asarray((counts * (counts @ closeness - 1)).sum(axis=1) / (given * (given - 1)))


def raw_agreement(ratings: Ratings) -> Estimate:
    """The share of pairs of ratings of one answer that are equal, averaged over answers."""
    if ratings.obstacle:
        return undefined(0, ratings.obstacle)
    paired = ratings.with_at_least(2)
    same = _agreement_within(paired.counts, np.eye(ratings.levels))
    return paired.counted(
        rate(same, paired.groups, empty=NO_OVERLAP, weights=paired.weights, inflation=paired.inflation)
    )


def gwet_ac(ratings: Ratings, *, weights: Weights = "none") -> Estimate:
    """Gwet's (2008) AC1, or AC2 with weights. An answer with one rating counts towards chance agreement only."""
    if ratings.obstacle:
        return undefined(0, ratings.obstacle)
    closeness = _closeness(ratings.levels, weights)
    paired, rated = ratings.with_at_least(2), ratings.with_at_least(1)
    counts = rated.counts
    close = _agreement_within(paired.counts, closeness).clip(0, 1)
    observed = paired.counted(
        rate(close, paired.groups, empty=NO_OVERLAP, weights=paired.weights, inflation=paired.inflation)
    )
    shares = np.average(counts / counts.sum(axis=1, keepdims=True), axis=0, weights=rated.weights)
    chance = closeness.sum() / (ratings.levels * (ratings.levels - 1)) * np.sum(shares * (1 - shares))
    if observed.value is None:
        return observed
    value = (observed.value - chance) / (1 - chance)
    if observed.low is None or observed.high is None:
        return replace(observed, value=float(value))
    # Chance agreement falls as observed agreement rises, so the ends move further than they would on their own.
    slope = _chance_slope(paired, closeness, shares, value)
    ends = np.array([observed.low, observed.high])
    chance_at_ends = np.clip(chance + slope * (ends - observed.value), 0, 0.99)
    low, high = (ends - chance_at_ends) / (1 - chance_at_ends)
    return with_interval(value, max(low, min(-1.0, value)), high, observed.n)


def _chance_slope(paired: Ratings, closeness: Floats, shares: Floats, value: float) -> float:
    """How far Gwet's chance agreement must move with observed agreement to give the coefficient its whole variance."""
    counts, levels = paired.counts, paired.levels
    observed = _agreement_within(counts, closeness)
    scale = closeness.sum() / (levels * (levels - 1))
    chance = -2 * scale * (counts / counts.sum(axis=1, keepdims=True)) @ shares
    if np.var(observed) < 1e-12 or count_groups(paired.groups) < 2:
        return -float(scale)
    alone, whole = (_variance_of_mean(each, paired) for each in (observed, observed - (1 - value) * chance))
    return min(0.0, float((1 - np.sqrt(whole / alone)) / (1 - value)))


def _variance_of_mean(values: Floats, paired: Ratings) -> float:
    """The larger of the variances over groups and over single answers."""
    weights = relative(paired.weights, len(values))
    separately = np.sum((weights * (values - np.average(values, weights=weights))) ** 2) / len(values) ** 2
    return max(variance_of_mean(values, paired.groups, weights), float(separately))


def cohen_kappa(ratings: Ratings, *, weights: Weights = "none") -> Estimate:
    """Cohen's kappa (1960; with weights, 1968) between the two reviewers of `ratings`."""
    if ratings.obstacle:
        return undefined(0, ratings.obstacle)
    paired = ratings.with_at_least(2)
    first, second = np.eye(ratings.levels)[paired.positions]
    tables = whole_and_without_each(first[:, :, None] * second[:, None, :], blocks_of(paired.groups), paired.weights)
    distance = 1 - _closeness(ratings.levels, weights)
    observed = (tables * distance).sum(axis=(1, 2)) * tables.sum(axis=(1, 2))
    expected = (tables.sum(axis=2)[:, :, None] * tables.sum(axis=1)[:, None, :] * distance).sum(axis=(1, 2))
    kappas = 1 - ratio(observed, expected)
    if np.isnan(kappas[0]):
        return paired.counted(undefined(len(first), NO_VARIATION))
    # Kappa rests on the ratings off the commonest level, so the fewer of them, the less the other answers are worth.
    unusual = min(_unusual(first), _unusual(second))
    floor = max(1.0, len(first) / (2 * max(1, unusual)))
    found = fisher_z_interval(kappas, n=len(first), unusual=unusual, floor=floor, weights=paired.weights)
    return _allowing_for_unseen(found, paired, unusual)
