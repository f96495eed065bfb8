"""What a label weighs: one over the chance that its answer was drawn, has been read, and got the ratings it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calibration.analysis.design.draws import Draw, chance_in_any, random_draws
from calibration.analysis.design.picked import undesigned_chances
from calibration.analysis.design.second_opinions import KINDS, FirstReadings, Reading, doubts, shares_of_columns
from calibration.analysis.labels import Labels
from calibration.analysis.rows import Skew
from calibration.analysis.scores import Scores
from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.stats.weights import unless_equal
from calibration.study.model import Study

# With this many labels from real draws, ratings that were picked by score are left out, not corrected for.
_ENOUGH_WITHOUT_THEM = 30
# Fewer finished answers of a kind can't stand in for those that wait, so these count on their first rating.
_FEWEST_TO_STAND_IN = 2
_RAKING_ROUNDS = 10
NO_SPOT_CHECK = "Only doubtful answers have a second rating so far, and agreement on those alone would be too low."


@dataclass(frozen=True)
class Progress:
    """A draw, with each answer's chance of having been drawn in it and read by now."""

    draw: Draw
    chances: Floats


@dataclass(frozen=True)
class Chances:
    """How the answers came to be read on one criterion."""

    draws: tuple[Progress, ...]
    # The rated answers that were picked by score, and for which no weight can make up.
    left_out: Flags
    skew: Skew | None

    @cached_property
    def read(self) -> Floats:
        return chance_in_any((each.chances for each in self.draws), len(self.left_out))


def _any_of(flags: Sequence[Flags], length: int) -> Flags:
    return np.asarray(np.any([np.zeros(length, dtype=bool), *flags], axis=0))


def _inverse(chances: Floats, where: Flags) -> Floats:
    return np.divide(1, chances, out=np.zeros(len(chances)), where=where & (chances > 0))


class Design:
    """A study's random batches, and the weights that follow from them."""

    def __init__(
        self, study: Study, index: Mapping[str, int], *, groups: Ints, versions: Ints, questions: Ints, targeted: Flags
    ) -> None:
        self.study, self.index, self.groups, self.versions, self.targeted = study, index, groups, versions, targeted
        self.draws = random_draws(study, index, versions, questions)
        self.adaptive = any(draw.adaptive for draw in self.draws)

    def _flags(self, item_ids: set[str]) -> Flags:
        flags = np.zeros(len(self.index), dtype=bool)
        flags[[self.index[item_id] for item_id in item_ids if item_id in self.index]] = True
        return flags

    @cached_property
    def _hand_picked(self) -> Flags:
        return self._flags({sample.item_id for sample in self.study.samples if sample.kind == "targeted"})

    @cached_property
    def _doubts(self) -> set[tuple[str, str]]:
        return doubts(self.study)

    @cached_property
    def _rated_without_a_task(self) -> Flags:
        given = {(task.reviewer, item_id) for task in self.study.tasks for item_id in task.item_ids}
        return self._flags({r.item_id for r in self.study.current_ratings if (r.reviewer, r.item_id) not in given})

    def chances(self, criterion: str, read: Flags, asked: Flags, judges: Sequence[Scores] = ()) -> Chances:
        """How the answers that are `read` came to be so: by a draw, or else with no design."""
        asked, draws = (asked | read) & ~self.targeted, [draw for draw in self.draws if draw.asks(criterion)]
        progress, reused = self._progress(draws, read, asked, ready=self._hand_picked)
        drawn = _any_of([draw.drawn for draw in draws], len(read))
        drawn &= chance_in_any((each.chances for each in progress), len(read)) > 0
        others = read & asked & ~drawn
        if not others.any():
            return Chances(tuple(progress), others, None)
        # Of an imported draw's answers, there is no telling which had been rated before it.
        unknown = _any_of([draw.drawn for draw in draws if not draw.tasks], len(read)) & drawn
        rated, pool = (others | reused) & ~unknown, asked & ~unknown
        correct = bool(np.sum(read & asked & drawn & ~reused) < _ENOUGH_WITHOUT_THEM)
        found = undesigned_chances(criterion, rated, pool, judges, self.groups, self.versions, correct=correct)
        if found.skew and not found.skew.corrected:
            progress, _ = self._progress(draws, read, asked, ready=self._hand_picked | reused)
        progress.append(Progress(Draw(others, found.chances), found.chances))
        return Chances(tuple(progress), others & (found.chances == 0), found.skew)

    def _progress(self, draws: Sequence[Draw], read: Flags, asked: Flags, ready: Flags) -> tuple[list[Progress], Flags]:
        """Scale each draw's chances by the share of its new answers that are read, which are a random part of it.

        The `ready` answers were rated on purpose, so they are there as soon as they are drawn. Also gives the drawn
        answers that had been rated with no design.
        """
        progress, earlier, reused = [], np.zeros(len(read), dtype=bool), np.zeros(len(read), dtype=bool)
        for draw in draws:
            new = draw.drawn & asked & ~earlier
            in_tasks = self._flags({item_id for task in draw.tasks for item_id in task.item_ids})
            at_once = ready & read & ~in_tasks
            if draw.tasks:
                before = read & self._rated_without_a_task & ~self._hand_picked
                reused |= new & (before & ~in_tasks if draw.adaptive else before)
            new &= ~at_once & ~reused
            done = float(read[new].mean()) if new.any() else 1.0
            progress.append(Progress(draw, draw.chances * np.where(at_once, 1.0, done)))
            earlier |= draw.drawn
        return progress, reused

    def weighted(self, labels: Labels, asked: Flags, judges: Sequence[Scores]) -> Labels:
        """The labels with their weights, and with the answers that wait for a second opinion marked."""
        chances = self.chances(labels.criterion.name, labels.settled, asked, judges)
        labels = replace(labels, targeted=labels.targeted | chances.left_out, skew=chances.skew)
        labels = replace(labels, in_pool=chances.read > 0, weights=_inverse(chances.read, labels.counting))
        positions, criterion = labels.ratings.positions, labels.criterion
        below_top = np.where(np.array(criterion.scale) >= (criterion.accept or 0), Reading.BELOW_TOP, Reading.REJECTING)
        by_level = np.append(below_top[:-1], Reading.CLEAR)
        firsts = self.first_readings(
            chances, np.where(positions == MISSING, Reading.NONE, by_level[positions]), labels.reviewers
        )
        labels = replace(labels, ratings=self.for_agreement(labels.ratings, chances, firsts))
        return _after_second_opinions(labels, chances, firsts) if any(firsts) else labels

    def first_readings(self, chances: Chances, readings: Ints, reviewers: Sequence[str]) -> list[FirstReadings | None]:
        """For each of the draws, its first readings if it is adaptive. `readings` need not know of other doubts."""
        if not self.adaptive or not reviewers:
            return [None] * len(chances.draws)
        rows, readings = {name: row for row, name in enumerate(reviewers)}, readings.copy()
        for reviewer, item_id in self._doubts:
            if reviewer in rows and item_id in self.index:
                cell = rows[reviewer], self.index[item_id]
                if readings[cell] == Reading.CLEAR:
                    readings[cell] = Reading.BESIDE_A_DOUBT
        return [
            FirstReadings.of(each.draw, readings, reviewers, self.index) if each.draw.adaptive else None
            for each in chances.draws
        ]

    def for_agreement(self, ratings: Ratings, chances: Chances, firsts: Sequence[FirstReadings | None]) -> Ratings:
        """The ratings, each answer weighted by one over its chance of having two."""
        given = (ratings.positions != MISSING).sum(axis=0)
        twice, by_draw, withheld = given >= 2, [], None
        for each, first in zip(chances.draws, firsts, strict=True):
            read = each.draw.drawn & (given > 0)
            if first:
                by_draw.append(each.chances * first.chance(first.shares_with(twice), first.either_order()))
            else:
                by_draw.append(each.chances * (twice[read].mean() if any(firsts) and read.any() else 1.0))
        at_random = ~self.targeted & ~chances.left_out
        weights = _inverse(chance_in_any(by_draw, len(given)), at_random & (given > 0))
        if unless_equal(weights[weights > 0]) is None and not any(firsts):
            return ratings
        # An answer that was picked on purpose stands for no more than the lightest drawn one.
        weights[(weights == 0) & (given > 0)] = weights[weights > 0].min(initial=np.inf) if weights.any() else 1.0
        if first := next(filter(None, firsts), None):
            weights[~twice] = 0
            clear = (first.readings == Reading.CLEAR).sum(axis=0)
            if np.any((clear == 1) & ~twice) and not _any_spot_check(firsts, twice & at_random):
                withheld = NO_SPOT_CHECK
        return replace(ratings, weights=weights, withheld=withheld)


def _any_spot_check(firsts: Sequence[FirstReadings | None], twice: Flags) -> bool:
    """Whether any answer has two ratings that would have had them without a doubt."""
    doubted = np.any([first.kinds > Reading.CLEAR for first in firsts if first], axis=0)
    return bool(np.any(twice & ~doubted))


def _after_second_opinions(labels: Labels, chances: Chances, firsts: Sequence[FirstReadings | None]) -> Labels:
    """Let the doubtful answers that have their second opinion stand in for those that wait for one.

    A bad answer whose first reader gave it the top level is seen only by a spot check. So an answer that is not
    accepted weighs one over the chance that it would have been found, whichever of its reviewers had read it first.
    """
    adaptive = [first for first in firsts if first]
    readings, read = adaptive[0].readings, labels.counting
    second = ((readings != Reading.NONE).sum(axis=0) >= 2) | labels.decided
    kinds = np.max([first.kinds for first in adaptive], axis=0)
    pending = read & ~second & (kinds >= Reading.BELOW_TOP)
    finished = [np.sum(read & ~pending & (readings == kind).any(axis=0)) for kind in KINDS]
    can_wait = (np.array(finished) >= _FEWEST_TO_STAND_IN) & (np.array(KINDS) >= Reading.BELOW_TOP)
    waiting = pending & can_wait[kinds.clip(0)]
    found_out = second & (labels.verdicts != 1)
    actual = shares_of_columns((readings != Reading.NONE).astype(float))
    order, by_draw = actual, []
    for each, first in zip(chances.draws, firsts, strict=True):
        if first is None:
            by_draw.append(each.chances)
            continue
        shares = first.shares_with(second)
        counted = np.where(can_wait, shares, 1.0)
        noticed = np.where(np.array(KINDS) >= Reading.BELOW_TOP, counted, shares)
        own = np.where(
            found_out, first.chance(noticed, first.either_order()), first.chance(counted, first.actual_order())
        )
        by_draw.append(each.chances * np.where(labels.decided & (own == 0), 1.0, own))
        here = first.first.any(axis=0)
        actual = np.where(here, first.first, actual)
        order = np.where(here, np.where(found_out, first.either_order(), first.first), order)
    weights = _inverse(chance_in_any(by_draw, len(read)), read & ~waiting)
    targets = _by_class(readings, actual) @ labels.weights
    return replace(
        labels,
        waiting=labels.waiting | waiting,
        weights=_raked(weights, _by_class(readings, order), targets),
        on_first_ratings=int(np.sum(pending & ~waiting)),
        sequential=True,
    )


def _by_class(readings: Ints, order: Floats) -> Floats:
    """Classes by answers: how far each answer's first rating is at the top level, below it, or rejecting."""
    classes = (
        np.isin(readings, (Reading.CLEAR, Reading.BESIDE_A_DOUBT)),
        readings == Reading.BELOW_TOP,
        readings == Reading.REJECTING,
    )
    return np.stack([np.sum(order * inside, axis=0) for inside in classes])


def _raked(weights: Floats, classes: Floats, targets: Floats) -> Floats:
    """Scale the weights until each class has the total that all the first ratings show (Deming and Stephan 1940)."""
    for _ in range(_RAKING_ROUNDS):
        totals = classes @ weights
        factors = np.divide(targets, totals, out=np.ones(len(totals)), where=(totals > 0) & (targets > 0))
        weights = weights * np.exp(np.log(factors) @ classes)
    return weights
