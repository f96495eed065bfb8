"""Which labels count: each answer's human value and verdict, and whether it can support a rate or a promise."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.stats.partial_correlation import rating_noise
from calibration.study.records import Decision, Rating
from calibration.study.rubric import Criterion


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

    @cached_property
    def noise(self) -> Floats:
        """The variance of each answer's mean rating."""
        positions = self.ratings.positions
        return rating_noise(np.where(positions == MISSING, np.nan, np.array(self.criterion.scale)[positions]))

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
    """Turn a criterion's current ratings and decisions into labels.

    A decision settles an answer. Otherwise its value is the mean of its ratings, and its verdict that of more than
    half of them.
    """
    reviewers = {name: row for row, name in enumerate(sorted({rating.reviewer for rating in ratings}))}
    scale = np.array(criterion.scale)
    positions = np.full((len(reviewers), len(index)), MISSING)
    cells = [reviewers[r.reviewer] for r in ratings], [index[r.item_id] for r in ratings]
    positions[cells] = np.searchsorted(scale, [rating.value for rating in ratings])
    table = Ratings(positions, len(scale), groups)
    counts = table.counts
    given, accepting = counts.sum(axis=1), counts @ [criterion.accepts(level) for level in criterion.scale]
    values = np.where(given > 0, counts @ scale / np.maximum(given, 1), np.nan)
    verdicts = np.where(2 * accepting == given, np.nan, 2 * accepting > given)
    waiting = waiting.copy()
    for decision in decisions:
        at = index[decision.item_id]
        values[at], verdicts[at], waiting[at] = decision.value, criterion.accepts(decision.value), False
    return Labels(criterion, tuple(reviewers), table, values, verdicts, waiting, targeted)
