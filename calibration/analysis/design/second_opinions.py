"""The chance that an answer got a second opinion, which depends on what its first reader made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from calibration.analysis.design.draws import Draw
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.study.model import Study


class Reading(IntEnum):
    """What one reviewer made of one answer on one criterion. All but `CLEAR` call for a second opinion."""

    NONE = -1
    CLEAR = 0
    # The top level, in a task with a lower rating on the other answer or on another criterion.
    BESIDE_A_DOUBT = 1
    BELOW_TOP = 2
    REJECTING = 3


KINDS = [reading for reading in Reading if reading is not Reading.NONE]


def doubts(study: Study) -> set[tuple[str, str]]:
    """Each reviewer and answer whose task had a rating below the top level."""
    tops = {criterion.name: criterion.scale[-1] for criterion in study.rubric.rated}
    deciding = {name for batch in study.batches for name in batch.second_opinions_on if name in tops}
    low = {
        (rating.reviewer, rating.item_id)
        for rating in study.current_ratings
        if rating.criterion in deciding and rating.value < tops[rating.criterion]
    }
    doubted = (task for task in study.tasks if any((task.reviewer, item_id) in low for item_id in task.item_ids))
    return low | {(task.reviewer, item_id) for task in doubted for item_id in task.item_ids}


@dataclass(frozen=True)
class FirstReadings:
    """The first readings of an adaptive batch. `readings` and `first` are reviewers by answers."""

    draw: Draw
    readings: Ints
    first: Flags

    @classmethod
    def of(cls, draw: Draw, readings: Ints, reviewers: Sequence[str], index: Mapping[str, int]) -> "FirstReadings":
        rows = {name: row for row, name in enumerate(reviewers)}
        first = np.zeros(readings.shape, dtype=bool)
        for task in draw.tasks:
            if not task.second_opinion and task.reviewer in rows:
                for at in (index[item_id] for item_id in task.item_ids if item_id in index):
                    if readings[rows[task.reviewer], at] != Reading.NONE and not first[:, at].any():
                        first[rows[task.reviewer], at] = True
        return cls(draw, readings, first & draw.drawn)

    @property
    def kinds(self) -> Ints:
        """Each answer's first reading in this batch."""
        return np.asarray(np.where(self.first, self.readings, Reading.NONE).max(axis=0, initial=Reading.NONE))

    def shares_with(self, second: Flags) -> Floats:
        """For each kind of first reading, the share that has a `second` one by now."""
        kinds = self.kinds
        read = kinds != Reading.NONE
        weights = 1 / self.draw.chances[read]
        asked = np.bincount(kinds[read], weights, len(KINDS))
        done = np.bincount(kinds[read], weights * second[read], len(KINDS))
        usual = done.sum() / asked.sum() if read.any() else 0.0
        return np.asarray(np.divide(done, asked, out=np.full(len(KINDS), usual), where=asked > 0))

    def either_order(self) -> Floats:
        """For each answer, the chance that each of its reviewers would have been the one to read it first."""
        return shares_of_columns((self.readings != Reading.NONE) * (self.first.sum(axis=1)[:, None] + 1e-6))

    def actual_order(self) -> Floats:
        """The same, but certain where this batch's first reader is known."""
        return np.where(self.first.any(axis=0), self.first, self.either_order())

    def chance(self, shares: Floats, order: Floats) -> Floats:
        """Each answer's chance of a second reading, given the `shares` for each kind and who may have been first."""
        return np.asarray(np.sum(order * shares[self.readings.clip(0)], axis=0))


def shares_of_columns(table: Floats) -> Floats:
    totals = table.sum(axis=0)
    return np.asarray(table / np.where(totals > 0, totals, 1))
