"""Ratings that came with no design: are they like the unrated answers, or were they picked by score?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.analysis.labels import Skew
from calibration.analysis.scores import Scores
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.stats.selection import chances_by_score, excess_skew


@dataclass(frozen=True)
class Undesigned:
    """The chance that each answer had of being rated outside any draw. All are 0 where none can be given."""

    chances: Floats
    skew: Skew | None = None


def undesigned_chances(
    criterion: str, rated: Flags, pool: Flags, judges: Sequence[Scores], groups: Ints, versions: Ints, *, correct: bool
) -> Undesigned:
    """Take the `rated` answers for an even draw from the `pool` of their versions, unless a judge's scores deny it.

    Then, if asked to `correct`, the chances are estimated from the scores.
    """
    of_their_versions = np.isin(versions, versions[rated])
    pool = pool & of_their_versions
    even = np.where(of_their_versions, rated.sum() / max(1, pool.sum()), 0.0)
    judge = _picked_by(rated, pool, judges, groups, versions)
    if judge is None:
        return Undesigned(even)
    scored, unscored = pool & judge.given, pool & ~judge.given
    skew = Skew(
        criterion=criterion,
        judge=judge.judge,
        answers=int(rated.sum()),
        rated_mean=round(float(judge.sign * judge.values[scored & rated].mean()), 6),
        unrated_mean=round(float(judge.sign * judge.values[scored & ~rated].mean()), 6),
        corrected=False,
    )
    by_score = chances_by_score(judge.values[scored], rated[scored]) if correct else None
    if by_score is None:
        return Undesigned(np.zeros(len(rated)), skew)
    even[scored], even[unscored] = by_score, rated[unscored].sum() / max(1, unscored.sum())
    return Undesigned(even, replace(skew, corrected=True))


def _picked_by(rated: Flags, pool: Flags, judges: Sequence[Scores], groups: Ints, versions: Ints) -> Scores | None:
    """The judge by whose scores the rated answers differ most plainly from the unrated, if any."""
    found, most = None, 0.0
    for judge in judges:
        both = pool & judge.given
        if rated[both].any() and not rated[both].all():
            excess = excess_skew(judge.values[both], rated[both], groups[both], versions[both], len(judges))
            if excess > most:
                found, most = judge, excess
    return found
