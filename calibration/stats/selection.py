"""Whether the rated answers were picked by their score, and with what chance at each score.

The test is a likelihood ratio at the best cut: a maximally selected statistic (after Miller and Siegmund 1982). The
limits are our own conventions. No benchmark covers them; tests/analysis/test_design.py checks them by simulation.
"""

import numpy as np
from scipy.special import xlogy

from calibration.stats.estimate import Flags, Floats, Ints, count_groups, midranks, renumber

# The likelihood ratio of the best cut. An even draw passes the first in under one study in a thousand.
_PLAINLY_PICKED, _WORTH_A_BAND = 21.0, 10.0
# A band with fewer rated answers than this can't speak for its unrated ones.
_FEWEST_IN_A_BAND = 10


def _log_likelihood(rated: Floats | float, size: Floats | float) -> Floats:
    return np.asarray(xlogy(rated, rated / size) + xlogy(size - rated, 1 - rated / size))


def _best_cut(scores: Floats, rated: Flags) -> tuple[float, float]:
    """The score up to which answers were rated at the most different rate from the rest, and that G statistic."""
    distinct, ties, counts = np.unique(scores, return_inverse=True, return_counts=True)
    if len(distinct) < 2:
        return np.inf, 0.0
    sizes, hits = counts.cumsum()[:-1].astype(float), np.bincount(ties, rated).cumsum()[:-1].astype(float)
    total, all_hits = float(len(scores)), float(rated.sum())
    apart = _log_likelihood(hits, sizes) + _log_likelihood(all_hits - hits, total - sizes)
    return float(distinct[apart.argmax()]), float(2 * (apart.max() - _log_likelihood(all_hits, total)))


def _design_effect(below: Flags, rated: Flags, groups: Ints) -> float:
    """How far chance alone inflates the statistic, where whole groups are rated and a group's scores are alike."""

    def clumping(marks: Flags) -> float:
        centred = marks - marks.mean()
        return float(np.sum(np.bincount(groups, centred) ** 2) / np.sum(centred**2)) - 1 if centred.any() else 0.0

    companions = float(np.sum(np.bincount(groups) ** 2) / len(groups)) - 1
    if count_groups(groups) == len(groups):
        return 1.0
    return 1 + max(0.0, clumping(below)) * float(np.clip(clumping(rated) / companions, 0, 1))


def _skew_of(scores: Floats, rated: Flags, groups: Ints) -> float:
    cut, statistic = _best_cut(scores, rated)
    return statistic / _design_effect(scores <= cut, rated, groups) if statistic > 1e-9 else 0.0


def _ranks_within(scores: Floats, versions: Ints) -> Floats:
    shares = np.empty(len(scores))
    for version in np.unique(versions):
        own = versions == version
        _, ties, counts = np.unique(scores[own], return_inverse=True, return_counts=True)
        shares[own] = midranks(counts)[ties] / own.sum()
    return shares


def excess_skew(scores: Floats, rated: Flags, groups: Ints, versions: Ints, judges: int = 1) -> float:
    """Above 0 where the rated answers were plainly picked by score. `judges` is how many are looked at.

    Rating more of a weaker version is no picking by score, so the skew must also show within versions.
    """
    limit = _PLAINLY_PICKED + 2 * float(np.log(judges))
    across = _skew_of(scores, rated, groups)
    if across <= limit or count_groups(versions) == 1:
        return across - limit
    # Each version's rated answers are compared with its own unrated ones, at its own rate.
    versions, ranks = renumber(versions), _ranks_within(scores, versions)
    marks = ranks <= _best_cut(ranks, rated)[0]
    within = 0.0
    for version in range(versions.max() + 1):
        own = versions == version
        within += _best_cut(marks[own].astype(float), rated[own])[1] - 1
    return min(across, (within + 1) / _design_effect(scores <= np.median(scores), rated, groups)) - limit


def chances_by_score(scores: Floats, rated: Flags) -> Floats | None:
    """Each answer's chance of being rated, as the share rated in its band of scores.

    Bands are split for as long as the share differs within them. None where a band has too few rated answers.
    """
    chances, bands = np.empty(len(scores)), [np.arange(len(scores))]
    while bands:
        band = bands.pop()
        cut, statistic = _best_cut(scores[band], rated[band])
        if statistic > _WORTH_A_BAND:
            bands += [band[scores[band] <= cut], band[scores[band] > cut]]
        elif rated[band].sum() < min(_FEWEST_IN_A_BAND, len(band) / 2):
            return None
        else:
            chances[band] = rated[band].mean()
    return chances
