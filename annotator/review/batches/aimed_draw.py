"""Drawing only answers that are new, each with a known chance: higher, if the draw is aimed, where it looks bad."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from annotator.review.batches.sampling import Candidate
from annotator.review.requests import Unit
from calibration.stats.sampling import scale_for, spread_sample
from calibration.study.records import Item

_COSTS_SAMPLED = 1000
# A draw by time is made again until it is this near its expected time, or so many times.
_NEAR_ENOUGH, _MOST_DRAWS = 0.01, 40
# On MTRAG, that moves the chances by up to 2% in a draw of 27 tasks, but by 11% in one of 10.
_FEWEST_BALANCED = 20


class Pool:
    """The answers that a batch can draw, as tasks with a weight each.

    `frame` holds every eligible answer, `taken` the ids of those drawn before, and `weights` each one's relative
    chance. For question tasks, each question's new answers are paired off at random. An only one is a task of its
    own. The odd one of three or more is left for another batch, unless `keep_odd`, since it would cost a whole reading
    of the passages.
    """

    def __init__(
        self,
        frame: Sequence[Item],
        taken: set[str],
        weights: Mapping[str, float],
        unit: Unit,
        rng: random.Random,
        *,
        keep_odd: bool = False,
    ) -> None:
        self.frame, self.taken, self.weights, self.rng, self.keep_odd = frame, taken, weights, rng, keep_odd
        by_question = defaultdict(list)
        for item in frame:
            if item.id not in taken:
                by_question[item.question_id].append(item)
        # The new answers that can share a task: two of one version are never shown side by side.
        self.pairable = {
            question: answers
            for question, answers in by_question.items()
            if unit == "questions" and len({item.version for item in answers}) == len(answers)
        }
        self.candidates: list[Candidate] = []
        for question, answers in by_question.items():
            if question in self.pairable:
                self.candidates += self._paired_off(answers)
            else:
                self.candidates += [Candidate((item,)) for item in answers]
        rng.shuffle(self.candidates)
        self._some = self.candidates[:_COSTS_SAMPLED]

    def _paired_off(self, answers: list[Item]) -> list[Candidate]:
        order = self.rng.sample(answers, len(answers))
        tasks = [Candidate(tuple(order[at : at + 2])) for at in range(0, len(order), 2)]
        return [task for task in tasks if len(task.items) == 2 or len(answers) == 1 or self.keep_odd]

    @property
    def answers(self) -> int:
        return sum(len(each.items) for each in self.candidates)

    def weight(self, candidate: Candidate) -> float:
        return (self.weights[candidate.items[0].id] + self.weights[candidate.items[-1].id]) / 2

    def mean_of_drawn(self, measure: Callable[[Candidate], float], size: int = 1) -> float:
        """The mean that a measure, such as reading time, will have over `size` tasks drawn."""
        scale = scale_for([self.weight(each) for each in self.candidates], size)
        chances = [min(1.0, scale * self.weight(each)) for each in self._some]
        return fmean([measure(each) for each in self._some], chances)

    def line_up(self, key: Callable[[Candidate], Any]) -> None:
        """Put like next to like, so that each kind gets its share of the draw."""
        self.candidates.sort(key=lambda each: (len(each.items), key(each)))

    def draw(self, size: int) -> list[Candidate]:
        weights = [self.weight(each) for each in self.candidates]
        return [self.candidates[at] for at in spread_sample(weights, size, self.rng)]

    def draw_within(self, seconds: float, time_of: Callable[[Candidate], float]) -> list[Candidate]:
        """As many tasks as fill the time.

        A few long tasks would overrun it, so a draw far from its expected time, either way, is made again. This is
        rejective sampling (Fuller 2009), which leaves the chances nearly as they are.
        """
        size = 1
        for _ in range(2):  # the mean depends a little on the size, since no chance exceeds 1
            mean = max(1.0, self.mean_of_drawn(time_of, size))
            size = min(max(1, int(seconds / mean)), len(self.candidates))

        def gap(drawn: list[Candidate]) -> float:
            return abs(sum(map(time_of, drawn)) / (size * mean) - 1)

        best = self.draw(size)
        for _ in range(_MOST_DRAWS if _FEWEST_BALANCED <= size < len(self.candidates) else 0):
            if gap(best) <= _NEAR_ENOUGH:
                break
            best = min(best, self.draw(size), key=gap)
        return best

    def draw_answers(self, wanted: int) -> list[Candidate]:
        """As few tasks as hold `wanted` answers, or all."""
        widest = max(len(each.items) for each in self.candidates)
        drawn: list[Candidate] = []
        size = 0
        while size < len(self.candidates) and (short := wanted - sum(len(each.items) for each in drawn)) > 0:
            size += math.ceil(short / widest)
            drawn = self.draw(size)
        return drawn

    def chances(self, size: int) -> dict[str, float]:
        """Each answer's chance in a draw of `size` tasks, over all the ways to pair them off.

        An answer that was drawn before gets the chance that it would have had among the new ones.
        """
        scale = scale_for([self.weight(each) for each in self.candidates], size)
        by_question = {
            question: Counter(self.weights[item.id] for item in answers) for question, answers in self.pairable.items()
        }
        found = {}
        for item in self.frame:
            own, partners = self.weights[item.id], by_question.get(item.question_id)
            if partners and item.id not in self.taken:
                partners = partners - Counter([own])
            alone = min(1.0, scale * own)
            if not partners:
                found[item.id] = alone
                continue
            paired = fmean([min(1.0, scale * (own + other) / 2) for other in partners], list(partners.values()))
            answers = partners.total() + 1
            left_over = (answers % 2) / answers
            found[item.id] = min(1.0, (1 - left_over) * paired + left_over * (alone if self.keep_odd else 0.0))
        return found
