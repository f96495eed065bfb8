"""What a label weighs: one over the chance that its answer was drawn, has been read, and got the ratings it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calibration.analysis.design.draws import Draw, DrawSoFar, chance_in_any, inverse, random_draws
from calibration.analysis.design.picked import undesigned_chances
from calibration.analysis.design.second_opinions import (
    TOO_FEW_SECOND_OPINIONS,
    Doubt,
    FirstReadings,
    SecondOpinions,
    doubts,
)
from calibration.analysis.labels import Labels, Skew
from calibration.analysis.scores import Scores
from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.estimate import Flags, Floats, Ints
from calibration.stats.weights import unless_equal
from calibration.study.model import Study

# With this many labels from real draws, ratings that were picked by score are left out, not corrected for.
_ENOUGH_WITHOUT_THEM = 30
# Ratings that leave out no more than this share of their versions' answers are taken to cover them all.
_HARDLY_ANY = 0.02


@dataclass(frozen=True)
class Chances:
    """Each answer's inclusion probability on one criterion, draw by draw."""

    draws: tuple[DrawSoFar, ...]
    # The rated answers that were picked by score, and for which no weight can make up.
    left_out: Flags
    skew: Skew | None
    unexplained: bool = False

    @cached_property
    def read(self) -> Floats:
        return chance_in_any((each.chances for each in self.draws), len(self.left_out))


def _any_of(flags: Sequence[Flags], length: int) -> Flags:
    return np.asarray(np.any([np.zeros(length, dtype=bool), *flags], axis=0))


class Design:
    """A study's random batches, and the weights that follow from them."""

    def __init__(
        self, study: Study, index: Mapping[str, int], *, groups: Ints, versions: Ints, questions: Ints, targeted: Flags
    ) -> None:
        self.study, self.index, self.groups, self.versions, self.targeted = study, index, groups, versions, targeted
        self.draws = random_draws(study, index, versions, questions)

    def _flags(self, item_ids: set[str]) -> Flags:
        flags = np.zeros(len(self.index), dtype=bool)
        flags[[self.index[item_id] for item_id in item_ids if item_id in self.index]] = True
        return flags

    @cached_property
    def _hand_picked(self) -> Flags:
        return self._flags({sample.item_id for sample in self.study.samples if sample.kind == "targeted"})

    @cached_property
    def _said_to_be_random(self) -> Flags:
        return self._flags({sample.item_id for sample in self.study.samples if sample.kind == "random"})

    @cached_property
    def _doubts(self) -> set[tuple[str, str]]:
        return doubts(self.study)

    @cached_property
    def _rated_without_a_task(self) -> Flags:
        given = {(task.reviewer, item_id) for task in self.study.tasks for item_id in task.item_ids}
        return self._flags({r.item_id for r in self.study.current_ratings if (r.reviewer, r.item_id) not in given})

    def chances(self, criterion: str, read: Flags, asked: Flags, judges: Sequence[Scores] = ()) -> Chances:
        """The inclusion probabilities of the answers that are `read`: from their draws, or else estimated."""
        asked, draws = (asked | read) & ~self.targeted, [draw for draw in self.draws if draw.asks(criterion)]
        latest = [draw for draw in draws if draw.is_follow_up][-1:]
        draws = [draw for draw in draws if not draw.is_follow_up] + latest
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
        progress.append(DrawSoFar(Draw(others, found.chances), found.chances))
        unread = np.mean(~read[asked & np.isin(self.versions, self.versions[others])])
        unexplained = bool(unread > _HARDLY_ANY and found.chances[others & ~self._said_to_be_random].any())
        return Chances(tuple(progress), others & (found.chances == 0), found.skew, unexplained)

    def _progress(
        self, draws: Sequence[Draw], read: Flags, asked: Flags, ready: Flags
    ) -> tuple[list[DrawSoFar], Flags]:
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
            progress.append(DrawSoFar(draw, draw.chances * np.where(at_once, 1.0, done)))
            earlier |= draw.drawn
        return progress, reused

    def weighted(self, labels: Labels, asked: Flags, judges: Sequence[Scores]) -> Labels:
        """The labels with their weights, and with the answers that wait for a second opinion marked."""
        chances = self.chances(labels.criterion.name, labels.settled, asked, judges)
        targeted = labels.targeted | chances.left_out
        labels = replace(labels, targeted=targeted, skew=chances.skew, unexplained=chances.unexplained)
        labels = replace(labels, in_pool=chances.read > 0, weights=inverse(chances.read, labels.counting))
        criterion, ratings = labels.criterion, labels.ratings
        by_level = [Doubt.BELOW_TOP if criterion.scale.accepts(level) else Doubt.REJECTING for level in criterion.scale]
        by_level[-1] = Doubt.CLEAR
        readings = np.where(ratings.positions == MISSING, Doubt.NONE, np.array(by_level)[ratings.positions])
        second_opinions = self._second_opinions(chances, readings, labels.reviewers)
        drawn_weights = inverse(chances.read, labels.rated & ~labels.targeted)
        if second_opinions is None:
            return replace(labels, ratings=_with_picked(replace(ratings, weights=drawn_weights), ~labels.rated))
        ratings = second_opinions.ratings(ratings, drawn_weights)
        return replace(second_opinions.labels(labels), ratings=_with_picked(ratings, ~labels.targeted))

    def balance(self, criterion: str, answers: Flags, asked: Flags) -> float:
        """How far these answers are spread evenly over the scores: 1 for a whole adaptive batch, less for a part."""
        spread = _any_of([d.drawn & asked for d in self.draws if d.adaptive and d.asks(criterion)], len(answers))
        shared = np.sum(spread & answers)
        return float(shared / spread.sum() * shared / answers.sum()) if shared else 0.0

    def compared(self, criterion: str, given: Flags, reviewers: Sequence[str], asked: Flags) -> Ratings:
        """Weights for agreement on choices, by answer. `given` is reviewers by answers: who has compared which."""
        read = np.asarray(given.any(axis=0))
        chances, readings = self.chances(criterion, read, asked), np.where(given, Doubt.CLEAR, Doubt.NONE)
        second_opinions = self._second_opinions(chances, readings, reviewers)
        weights = inverse(second_opinions.chance_of_two() if second_opinions else chances.read, read & ~self.targeted)
        withheld = TOO_FEW_SECOND_OPINIONS if second_opinions and second_opinions.lacks_spot_check() else None
        return _with_picked(Ratings(readings, 1, self.groups, weights, withheld), ~read)

    def _second_opinions(self, chances: Chances, readings: Ints, reviewers: Sequence[str]) -> SecondOpinions | None:
        """None until an adaptive batch has a first reading. `readings` need not know of the doubts beside them."""
        if not reviewers or not any(each.draw.adaptive for each in chances.draws):
            return None
        rows, readings = {name: row for row, name in enumerate(reviewers)}, readings.copy()
        for reviewer, item_id in self._doubts:
            if reviewer in rows and item_id in self.index:
                cell = rows[reviewer], self.index[item_id]
                if readings[cell] == Doubt.CLEAR:
                    readings[cell] = Doubt.BESIDE_A_DOUBT
        firsts = [
            FirstReadings.of(each.draw, readings, reviewers, self.index) if each.draw.adaptive else None
            for each in chances.draws
        ]
        begun = any(first.first.any() for first in firsts if first)
        return SecondOpinions(readings, chances.draws, firsts) if begun else None


def _with_picked(ratings: Ratings, others: Flags) -> Ratings:
    """Let the answers that had no chance, but for the `others`, weigh in agreement as the lightest drawn one does."""
    weights = ratings.weights
    if weights is None or not weights.any():
        return replace(ratings, weights=None)
    if ratings.assumed is None and unless_equal(weights[weights > 0]) is None:
        return replace(ratings, weights=None)
    return replace(ratings, weights=np.where((weights > 0) | others, weights, weights[weights > 0].min()))
