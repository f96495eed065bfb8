"""A study as arrays over its answers, with the rules for which labels count."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from calibration.analysis.baselines import BASELINES
from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Flags, Floats, Ints, renumber
from calibration.stats.panel import Blend
from calibration.stats.partial_correlation import rating_noise
from calibration.study.model import Study, independent_groups
from calibration.study.production import without_traces
from calibration.study.records import Item, JudgePreference, Rating, Score
from calibration.study.rubric import Criterion
from calibration.study.steps import open_steps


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


@dataclass(frozen=True)
class Scores:
    """One judge's scores under one criterion, turned so that higher is better; NaN where there is none."""

    criterion: str
    judge: str
    sign: int
    values: Floats
    failed: int = 0
    not_applicable: int = 0
    reasons: Mapping[str, str] = field(default_factory=dict)
    # The mean for one answer, where the scores record it.
    cost: float | None = None
    seconds: float | None = None
    # A panel's members, and the blend of their scores, each on its own scale.
    members: tuple["Scores", ...] = ()
    blend: Blend | None = None

    @property
    def given(self) -> Flags:
        return ~np.isnan(self.values)

    @property
    def baseline(self) -> bool:
        return self.judge in BASELINES


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(f"{math.fsum(known) / len(known):.6g}") if known else None


def _remark(rating: Rating) -> str:
    return f"{rating.comment} ({'; '.join(rating.reasons)})" if rating.reasons else rating.comment


class Evidence:
    """Answers are in the order of their ids, so the order of a study's rows changes no figure."""

    def __init__(self, study: Study) -> None:
        self.study = study = without_traces(study)
        self.items: list[Item] = sorted(study.items, key=lambda item: item.id)
        self.index = {item.id: position for position, item in enumerate(self.items)}
        self.questions: Ints = renumber(np.array([item.question_id for item in self.items], dtype=str))
        self.groups: Ints = renumber(np.array(independent_groups(self.items), dtype=str))
        self.versions = np.array([item.version for item in self.items], dtype=str)
        self.version_codes: Ints = renumber(self.versions)
        self.panels: dict[tuple[str, str], Scores | None] = {}
        self._labelled: dict[tuple[str, str], Labelled] = {}
        self._asked: dict[str, Flags] = {}

    def asked(self, criterion: str) -> Flags:
        """The answers that have what a criterion needs."""
        if criterion not in self._asked:
            wanted = self.study.rubric.require(criterion)
            self._asked[criterion] = np.array(
                [not wanted.needs or wanted.applies_to(i) for i in self.items], dtype=bool
            )
        return self._asked[criterion]

    @cached_property
    def comments(self) -> dict[str, list[tuple[str, str, str]]]:
        """For each answer: the criterion (empty for the answer as a whole), who wrote, and what."""
        written = [
            (r.item_id, r.criterion, r.reviewer, _remark(r))
            for r in self.study.current_ratings
            if r.comment or r.reasons
        ]
        written += [(d.item_id, d.criterion, d.decided_by or "lead", d.reason) for d in self.study.current_decisions]
        for task in self.study.tasks:
            notes = zip(task.item_ids, (task.comment_a, task.comment_b), strict=False)
            written += [(item_id, "", task.reviewer, text) for item_id, text in notes if text]
        found = defaultdict(list)
        for item_id, criterion, who, text in written:
            if text.strip():
                found[item_id].append((criterion, who, text.strip()))
        return dict(found)

    def _flags(self, item_ids: set[str]) -> Flags:
        flags = np.zeros(len(self.items), dtype=bool)
        flags[[self.index[item_id] for item_id in item_ids]] = True
        return flags

    @cached_property
    def targeted(self) -> Flags:
        return self._flags(self.study.targeted_ids)

    @cached_property
    def waiting(self) -> dict[str, set[tuple[str, ...]]]:
        """For each criterion, the answers or pairs that a reviewer has been given and has yet to rate."""
        waiting = defaultdict(set)
        for task, steps in open_steps(self.study):
            for step in () if task.skipped else steps:
                waiting[step.criterion.name].add(tuple(sorted(step.item_ids)))
        return {criterion.name: waiting[criterion.name] for criterion in self.study.rubric.criteria}

    @cached_property
    def labels(self) -> dict[str, Labels]:
        ratings = defaultdict(list)
        for rating in self.study.current_ratings:
            ratings[rating.criterion].append(rating)
        return {c.name: self._labels_of(c, ratings[c.name]) for c in self.study.rubric.rated}

    def _labels_of(self, criterion: Criterion, ratings: list[Rating]) -> Labels:
        reviewers = {name: row for row, name in enumerate(sorted({rating.reviewer for rating in ratings}))}
        scale = np.array(criterion.scale)
        positions = np.full((len(reviewers), len(self.items)), MISSING)
        cells = [reviewers[r.reviewer] for r in ratings], [self.index[r.item_id] for r in ratings]
        positions[cells] = np.searchsorted(scale, [rating.value for rating in ratings])
        table = Ratings(positions, len(scale), self.groups)
        counts = table.counts
        given, accepting = counts.sum(axis=1), counts @ (scale >= (criterion.accept or 0))
        values = np.where(given > 0, counts @ scale / np.maximum(given, 1), np.nan)
        verdicts = np.where(2 * accepting == given, np.nan, 2 * accepting > given)
        waiting = self._flags({ids[0] for ids in self.waiting[criterion.name]})
        for decision in self.study.current_decisions:
            if decision.criterion == criterion.name:
                at = self.index[decision.item_id]
                values[at], verdicts[at], waiting[at] = decision.value, criterion.accepts(decision.value), False
        return Labels(criterion, tuple(reviewers), table, values, verdicts, waiting, self.targeted)

    @cached_property
    def learned_from(self) -> dict[str, frozenset[str]]:
        """For each judge that was taught on this study, the answers to the questions that taught it."""
        taught = {judge.name: set(judge.learned_from) for judge in self.study.judges if judge.learned_from}
        return {name: frozenset(i.id for i in self.items if i.question_id in ids) for name, ids in taught.items()}

    @cached_property
    def judge_preferences(self) -> list[JudgePreference]:
        rows = self.study.current_judge_preferences
        return [row for row in rows if row.item_a not in self.learned_from.get(row.judge, ())]

    @cached_property
    def judge_scores(self) -> list[Scores]:
        """The study's own judges, also those filed under a criterion that the rubric lacks.

        A judge has no score here for what it learned from, so that is in none of its figures or comparisons.
        """
        columns: dict[tuple[str, str], list[Score]] = defaultdict(list)
        for score in self.study.current_scores:
            columns[score.criterion, score.judge].append(score)
        found = []
        for (criterion, judge), every in sorted(columns.items()):
            taught = self.learned_from.get(judge, ())
            scores = [score for score in every if score.item_id not in taught]
            sign, values = self.study.judge(judge).sign, np.full(len(self.items), np.nan)
            ok = [score for score in scores if score.status == "ok"]
            values[[self.index[score.item_id] for score in ok]] = [score.score for score in ok]
            statuses = Counter(score.status for score in scores)
            found.append(
                Scores(
                    criterion,
                    judge,
                    sign,
                    sign * values,
                    statuses["failed"],
                    statuses["not_applicable"],
                    reasons={score.item_id: score.reason for score in scores if score.reason},
                    cost=_mean([score.cost for score in scores]),
                    seconds=_mean([score.seconds for score in scores]),
                )
            )
        return found

    @cached_property
    def baselines(self) -> dict[str, Floats]:
        measured = {
            name: np.array([score(item) for item in self.items], dtype=float) for name, score in BASELINES.items()
        }
        return {name: values for name, values in measured.items() if not np.isnan(values).all()}

    def scores_for(self, criterion: str) -> list[Scores]:
        """The judges filed under a criterion, then the baselines."""
        own = [scores for scores in self.judge_scores if scores.criterion == criterion]
        return own + [Scores(criterion, name, 1, values) for name, values in self.baselines.items()]

    def scores_of(self, criterion: str, judge: str) -> Scores | None:
        return next((scores for scores in self.scores_for(criterion) if scores.judge == judge), None)

    def labelled(self, scores: Scores) -> Labelled:
        """The answers that have both this judge's score and a label that counts."""
        key = (scores.criterion, scores.judge)
        if key not in self._labelled:
            labels = self.labels[scores.criterion]
            both = labels.counting & scores.given
            self._labelled[key] = Labelled(scores.values[both], labels.verdicts[both], self.groups[both])
        return self._labelled[key]

    def let_through(self, scores: Scores, threshold: float | None) -> list[Item]:
        """The rejected answers, targeted ones too, that pass the threshold (all, without one), best first."""
        labels = self.labels[scores.criterion]
        passes = scores.given if threshold is None else scores.values >= scores.sign * threshold
        found = np.flatnonzero(labels.settled & (labels.verdicts == 0) & passes)
        return [self.items[at] for at in found[np.lexsort((labels.values[found], -scores.values[found]))]]
