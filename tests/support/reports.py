"""Simulated studies with a fault planted in them, for the report to find."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from calibration.study.model import Study
from calibration.study.records import Item, Rating, Sample, Score
from calibration.study.rubric import load_built_in

CRITERION = "faithfulness"


class Planted:
    """Two versions' answers, two reviewers, and judges that are functions of each answer's true quality.

    `new` is better than `old` by `lead`. `difficulty` is the share of quality that a question's answers have in common.
    """

    def __init__(self, questions=150, *, seed=0, lead=0.0, difficulty=0.0, slip=0.3, rated=None):
        self.rng = rng = np.random.default_rng(seed)
        at = np.arange(2 * questions)
        self.new, self.trap = at % 2 == 1, at // 2 % 4 == 0
        self.of_question = np.sqrt(difficulty) * rng.normal(size=questions)[at // 2]
        self.quality = self.of_question + np.sqrt(1 - difficulty) * rng.normal(size=len(at)) + lead * self.new
        self.words = rng.integers(5, 60, len(at))
        self.ids = [f"a{each:04}" for each in at]
        items = [
            Item(
                id=self.ids[each],
                question_id=f"q{each // 2:04}",
                version="new" if self.new[each] else "old",
                model="acme/big-2025-01-31" if self.new[each] else "other",
                question=f"Question {each // 2}?",
                answer=" ".join(f"w{word}" for word in rng.integers(12, size=self.words[each])),
                contexts=(" ".join(f"w{word}" for word in rng.integers(12, size=30)),),
                tags=("trap" if self.trap[each] else "plain",),
            )
            for each in at
        ]
        self.levels = np.clip(np.round(3.8 + 1.2 * self.quality + self.noise(slip, 2)), 1, 5)
        ratings = [
            Rating(item_id=self.ids[each], reviewer=reviewer, criterion=CRITERION, value=float(own[each]))
            for reviewer, own in zip(("ana", "ben"), self.levels, strict=True)
            for each in at[: rated and 2 * rated]
        ]
        drawn = [Sample(item_id=each, batch="first", kind="random") for each in self.ids[: 2 * (rated or 0)]]
        self.study = Study(
            name="planted",
            rubric=load_built_in("rag"),
            items=tuple(items),
            ratings=tuple(ratings),
            samples=tuple(drawn),
        )
        self.accepted, self.rejected = (self.levels >= 4).all(axis=0), (self.levels < 4).all(axis=0)
        self.scores = {}

    def noise(self, spread, *rows):
        return spread * self.rng.normal(size=(*rows, len(self.quality)))

    def judge(self, name, view=None, *, noise=0.5, **fields):
        """Adds a judge that scores by `view`, or by quality."""
        seen = (self.quality if view is None else view) + self.noise(noise)
        self.scores[name] = values = np.round(expit(seen), 5)
        rows = zip(self.ids, values.tolist(), strict=True)
        scores = [Score(item_id=i, judge=name, criterion=CRITERION, score=value, **fields) for i, value in rows]
        return self.having(scores=(*self.study.scores, *scores))

    def having(self, **tables):
        self.study = replace(self.study, **tables)
        return self


def one(rows, **wanted):
    (row,) = (row for row in rows if all(getattr(row, name) == value for name, value in wanted.items()))
    return row
