"""Weights under second opinions, whose chance depends on what an answer's first reader made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from calibration.analysis.design.draws import Draw, DrawSoFar, chance_in_any, inverse
from calibration.analysis.labels import Labels
from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.study.model import Study


class Doubt(IntEnum):
    """What one reviewer made of one answer on one criterion. All but `CLEAR` call for a second opinion."""

    NONE = -1
    CLEAR = 0
    # The top level, in a task with a lower rating on the other answer or on another criterion.
    BESIDE_A_DOUBT = 1
    BELOW_TOP = 2
    REJECTING = 3


KINDS = np.array([reading for reading in Doubt if reading is not Doubt.NONE])
# Fewer finished answers of a kind can't stand in for those that wait, so these count on their first rating.
_FEWEST_TO_STAND_IN = 2
# The answers without a finding never weigh less than this share of what their draw gives them.
_LEAST_LEFT = 0.2
# Where one reviewer gave more than this share of the first readings, only spot checks show what they miss.
_ONE_SIDED = 0.8
TOO_FEW_SECOND_OPINIONS = "The answers that have a second rating so far can't speak for the rest. Wait for more."


def doubts(study: Study) -> set[tuple[str, str]]:
    """Each reviewer and answer whose task had a rating below the top level."""
    tops = {criterion.name: criterion.scale.levels[-1] for criterion in study.rubric.rated}
    deciding = {name for batch in study.batches for name in batch.second_opinions_on if name in tops}
    low = {
        (rating.reviewer, rating.item_id)
        for rating in study.current_ratings
        if rating.criterion in deciding and rating.value != tops[rating.criterion]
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
                    if readings[rows[task.reviewer], at] != Doubt.NONE and not first[:, at].any():
                        first[rows[task.reviewer], at] = True
        return cls(draw, readings, first & draw.drawn)

    @property
    def kinds(self) -> Ints:
        """Each answer's first reading in this batch."""
        return np.asarray(np.where(self.first, self.readings, Doubt.NONE).max(axis=0, initial=Doubt.NONE))

    def shares_with(self, second: Flags) -> Floats:
        """For each kind of first reading, the share that has a `second` one by now."""
        kinds = self.kinds
        read = kinds != Doubt.NONE
        weights = 1 / self.draw.chances[read]
        asked = np.bincount(kinds[read], weights, len(KINDS))
        done = np.bincount(kinds[read], weights * second[read], len(KINDS))
        usual = done.sum() / asked.sum() if read.any() else 0.0
        return np.asarray(np.divide(done, asked, out=np.full(len(KINDS), usual), where=asked > 0))

    def either_order(self) -> Floats:
        """For each answer, the chance that each of its reviewers would have been the one to read it first."""
        return _shares_of_columns((self.readings != Doubt.NONE) * (self.first.sum(axis=1)[:, None] + 1e-6))

    def actual_order(self) -> Floats:
        """The same, but certain where this batch's first reader is known."""
        return np.where(self.first.any(axis=0), self.first, self.either_order())

    def chance(self, shares: Floats, order: Floats) -> Floats:
        """Each answer's chance of a second reading, given the `shares` for each kind and who may have been first."""
        return np.asarray(np.sum(order * shares[self.readings.clip(0)], axis=0))


def _shares_of_columns(table: Floats) -> Floats:
    totals = table.sum(axis=0)
    return np.asarray(table / np.where(totals > 0, totals, 1))


@dataclass(frozen=True)
class SecondOpinions:
    """One criterion's readings, in a study with an adaptive batch. `firsts` has None for each plain draw."""

    readings: Ints
    draws: Sequence[DrawSoFar]
    firsts: Sequence[FirstReadings | None]

    @cached_property
    def _given(self) -> Ints:
        return np.asarray((self.readings != Doubt.NONE).sum(axis=0))

    @cached_property
    def _kinds(self) -> Ints:
        """Each answer's first reading in an adaptive batch."""
        return np.asarray(np.max([first.kinds for first in self.firsts if first], axis=0))

    def labels(self, labels: Labels) -> Labels:
        """Let the doubtful answers that have their second opinion stand in for those that wait for one."""
        read, kinds, second = labels.counting, self._kinds, (self._given >= 2) | labels.decided
        pending = read & ~second & (kinds >= Doubt.BELOW_TOP)
        finished = np.array([np.sum(read & ~pending & (self.readings == kind).any(axis=0)) for kind in KINDS])
        can_wait = (finished >= _FEWEST_TO_STAND_IN) & (KINDS >= Doubt.BELOW_TOP)
        waiting = pending & can_wait[kinds.clip(0)]
        weights, _ = self._weights(
            labels.weights, read & ~waiting, second=second, found=second & (labels.verdicts != 1), can_wait=can_wait
        )
        return replace(
            labels,
            waiting=labels.waiting | waiting,
            weights=weights,
            on_first_ratings=int(np.sum(pending & ~waiting)),
            sequential=True,
        )

    def ratings(self, ratings: Ratings, drawn_weights: Floats) -> Ratings:
        """Weigh the ratings for agreement. `drawn_weights` is one over the chance of a first reading."""
        twice, at_top = self._given >= 2, (self.readings < Doubt.BELOW_TOP).all(axis=0)
        unchecked = at_top & ~twice & (self._kinds != Doubt.NONE)
        weights, left = self._read_twice()._weights(
            drawn_weights,
            (twice | unchecked) & (drawn_weights > 0),
            second=twice,
            found=twice & ~at_top,
            can_wait=KINDS >= Doubt.BELOW_TOP,
        )
        assumed = _partners(ratings.positions != MISSING, unchecked & (weights > 0)) if unchecked.any() else None
        lone = np.bincount(self._kinds[~twice & (self._kinds >= Doubt.BELOW_TOP)], minlength=len(KINDS))
        unmatched = any(
            lone[kind] > _FEWEST_TO_STAND_IN and not np.any(self.readings[:, twice] == kind) for kind in KINDS
        )
        read_first = np.sum([first.first.sum(axis=1) for first in self.firsts if first], axis=0)
        blind = self.lacks_spot_check() and read_first.max() > _ONE_SIDED * read_first.sum()
        withheld = TOO_FEW_SECOND_OPINIONS if unmatched or blind else None
        # Each disagreement both adds its own weight and takes it from the rest, which fixed weights don't show.
        return replace(ratings, weights=weights, assumed=assumed, withheld=withheld, inflation=1 / min(left, 1.0) ** 2)

    def _read_twice(self) -> "SecondOpinions":
        """The same, with each plain draw's chances scaled by the share of its answers that two reviewers read."""
        draws = []
        for each, first in zip(self.draws, self.firsts, strict=True):
            given = self._given[each.draw.drawn & (self._given > 0)]
            share = 1.0 if first or len(given) == 0 else np.mean(given >= 2)
            draws.append(replace(each, chances=each.chances * share))
        return replace(self, draws=draws)

    def chance_of_two(self) -> Floats:
        """Each answer's chance of having two readings."""
        twice = self._given >= 2
        by_draw = [
            each.chances * (first.chance(first.shares_with(twice), first.either_order()) if first else 1.0)
            for each, first in zip(self._read_twice().draws, self.firsts, strict=True)
        ]
        return chance_in_any(by_draw, len(twice))

    def lacks_spot_check(self) -> bool:
        """Whether no answer has had two readings without a doubt, although some such have had one."""
        twice, kinds = self._given >= 2, self._kinds
        return bool(np.any((kinds == Doubt.CLEAR) & ~twice) and not np.any((kinds <= Doubt.CLEAR) & twice))

    def _weights(
        self, drawn_weights: Floats, used: Flags, *, second: Flags, found: Flags, can_wait: Flags
    ) -> tuple[Floats, float]:
        """Weights for the `used` answers, where the kinds of first reading in `can_wait` count only with a `second`.

        What was `found` of an answer, such as that it is bad, goes unseen if its kinder reviewer reads it first and no
        spot check follows. It weighs one over its chance of being seen, averaged over who might have been first. The
        other answers hide those that went unseen, so they are scaled to what is left. That factor is given too.
        """
        by_draw = []
        for each, first in zip(self.draws, self.firsts, strict=True):
            if first is None:
                by_draw.append(each.chances)
                continue
            shares = first.shares_with(second)
            counted = np.where(can_wait, shares, 1.0)
            seen = first.chance(np.where(KINDS >= Doubt.BELOW_TOP, counted, shares), first.either_order())
            own = np.where(found, seen, first.chance(counted, first.actual_order()))
            by_draw.append(each.chances * np.where(self._given > 0, own, 1.0))
        chances = chance_in_any(by_draw, len(used))
        weights = np.where(chances > 0, inverse(chances, used), drawn_weights * used)
        if not weights[~found].any():
            return weights, 1.0
        left = max(_LEAST_LEFT, float((drawn_weights.sum() - weights[found].sum()) / weights[~found].sum()))
        return np.where(found, weights, weights * left), left


def _partners(given: Flags, unchecked: Flags) -> Ints:
    """A second reviewer for each unchecked answer, dealt out as its reader's real second opinions were."""
    partners = np.full(given.shape[1], MISSING)
    for reviewer, own in enumerate(given):
        colleagues = np.nonzero((given & own).T)[1]
        colleagues = colleagues[colleagues != reviewer]
        if len(colleagues) == 0:
            colleagues = np.delete(np.arange(len(given)), reviewer)
        if len(colleagues):
            partners[own & unchecked] = np.resize(colleagues, np.sum(own & unchecked))
    return partners
