"""Which labels count: each answer's human value and verdict, and whether it can support a rate or a promise.

`design/weights.py` says what each of them weighs.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.stats.partial_correlation import rating_noise
from calibration.stats.weights import unless_equal
from calibration.study.records import Decision, Rating
from calibration.study.rubric import Criterion


@dataclass(frozen=True, kw_only=True)
class Skew:
    """Ratings with no design that were plainly picked by a judge's score. Unless `corrected`, they are left out."""

    criterion: str
    judge: str
    answers: int
    rated_mean: float
    unrated_mean: float
    corrected: bool


@dataclass(frozen=True)
class Labels:
    """What people made of each answer on one criterion."""

    criterion: Criterion
    reviewers: tuple[str, ...]
    ratings: Ratings
    values: Floats  # the human value; NaN where nobody rated
    verdicts: Floats  # 1 accepted, 0 rejected, NaN for an even split or no rating
    waiting: Flags  # an assigned rating has yet to come
    targeted: Flags
    decided: Flags
    # How many of the study's answers each label stands for; 0 where it doesn't count.
    weights: Floats
    # The answers that had a chance of being rated.
    in_pool: Flags
    skew: Skew | None = None
    # Some ratings cover a part of the answers, and came with no word on how that part was picked.
    unexplained: bool = False
    # How many doubtful answers count on their first rating, since too few like them have a second one yet.
    on_first_ratings: int = 0
    # Whether they come from an adaptive batch, whose figures the lead watches in order to stop early.
    sequential: bool = False

    @cached_property
    def noise(self) -> Floats:
        """The variance of each answer's mean rating."""
        positions = self.ratings.filled().positions
        values = np.where(positions == MISSING, np.nan, np.array(self.criterion.scale.levels)[positions])
        return rating_noise(values, self.ratings.weights)

    @property
    def acceptance(self) -> Floats:
        """The verdicts, with an even split as half an acceptance."""
        return np.nan_to_num(self.verdicts, nan=0.5)

    @property
    def rated(self) -> Flags:
        return ~np.isnan(self.values)

    @property
    def settled(self) -> Flags:
        return self.rated & ~self.waiting

    @property
    def counting(self) -> Flags:
        """The labels that can support a rate or a promise."""
        return self.settled & ~self.targeted

    def weights_of(self, answers: Flags | Ints) -> Floats | None:
        """The weights of some labels that count, or None if they weigh alike."""
        return unless_equal(self.weights[answers])


def labels_from(
    criterion: Criterion,
    ratings: Sequence[Rating],
    decisions: Iterable[Decision],
    *,
    index: Mapping[str, int],
    groups: Ints,
    waiting: Flags,
    targeted: Flags,
) -> Labels:
    """Turn a criterion's current ratings and decisions into labels, which all weigh alike.

    A decision settles an answer. Otherwise its value is the mean of its ratings, and its verdict that of more than
    half of them.
    """
    reviewers = {name: row for row, name in enumerate(sorted({rating.reviewer for rating in ratings}))}
    scale = np.array(criterion.scale.levels)
    positions = np.full((len(reviewers), len(index)), MISSING)
    cells = [reviewers[r.reviewer] for r in ratings], [index[r.item_id] for r in ratings]
    positions[cells] = np.searchsorted(scale, [rating.value for rating in ratings])
    table = Ratings(positions, len(scale), groups)
    values, accepting = criterion.scale.settle(table.counts)
    is_rated = table.counts.any(axis=1)
    values = np.where(is_rated, values, np.nan)
    verdicts = np.where(is_rated & (accepting != 0.5), accepting > 0.5, np.nan)
    decided = np.zeros(len(index), dtype=bool)
    for decision in decisions:
        at = index[decision.item_id]
        values[at], verdicts[at], decided[at] = decision.value, criterion.scale.accepts(decision.value), True
    waiting = waiting & ~decided
    weights = (~np.isnan(values) & ~waiting & ~targeted).astype(float)
    in_pool = np.ones(len(index), dtype=bool)
    return Labels(criterion, tuple(reviewers), table, values, verdicts, waiting, targeted, decided, weights, in_pool)
