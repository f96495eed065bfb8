"""Pairwise accuracy by the size of the judge's gap: which differences between two scores mean something."""

from collections.abc import Sequence

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import DecidedPairs
from calibration.analysis.rows import GapAccuracy
from calibration.analysis.scores import Scores
from calibration.stats.rates import rate
from calibration.stats.weights import subset

_MOST_BANDS = 3
_PAIRS_A_BAND = 15


def gap_rows(evidence: Evidence, among: DecidedPairs, scores: Scores) -> list[GapAccuracy]:
    """Accuracy in bands of about equal size, the smallest gaps first. The judge's ties are in none of them."""
    margins = scores.values[among.winners] - scores.values[among.losers]
    picked = np.abs(np.nan_to_num(margins)) > 0
    if not picked.any():
        return []
    margins, groups = margins[picked], evidence.groups[among.winners[picked]]
    weights = subset(among.weights, picked)
    # 0.3 - 0.2 and 0.2 - 0.1 are one gap, whatever their last bits.
    gaps = np.round(np.abs(margins), 9 - int(np.log10(np.abs(margins).max())))
    tops: list[float] = []
    rest = gaps
    for left in range(min(_MOST_BANDS, len(gaps) // _PAIRS_A_BAND), 1, -1):
        top = np.quantile(rest, 1 / left, method="lower")
        if np.sum(rest > top) < _PAIRS_A_BAND / 2:
            break
        tops.append(float(top))
        rest = rest[rest > top]
    bands = np.searchsorted(tops, gaps)
    return [
        GapAccuracy(
            criterion=scores.criterion,
            judge=scores.judge,
            smallest=float(gaps[inside].min()),
            largest=float(gaps[inside].max()),
            accuracy=rate(margins[inside] > 0, groups[inside], empty="", weights=subset(weights, inside)),
        )
        for inside in (bands == band for band in range(len(tops) + 1))
    ]


def meaningful_from(rows: Sequence[GapAccuracy]) -> GapAccuracy | None:
    """The lowest band from which every band beats a coin."""
    found = None
    for row in reversed(rows):
        if not row.accuracy.is_above(0.5):
            break
        found = row
    return found
