"""A study as arrays over its answers. `labels.py` says which labels count, and `scores.py` which scores."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from calibration.analysis.baselines import BASELINES
from calibration.analysis.design.waiting import Subject, unfinished
from calibration.analysis.design.weights import Design
from calibration.analysis.labels import Labels, labels_from
from calibration.analysis.notes import Notes, labels_from_notes
from calibration.analysis.refusals import unanswered_ids
from calibration.analysis.scores import Scores, scores_by_judge
from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Flags, Floats, Ints, renumber
from calibration.study.current_ratings import latest
from calibration.study.model import Study, independent_groups
from calibration.study.production import without_traces
from calibration.study.readings import without_checks
from calibration.study.records import Item, JudgePreference, Rating
from calibration.study.rubric import Criterion
from calibration.study.steps import open_steps

__all__ = ["Evidence", "Labels", "Scores", "cached"]

PICKED_BY_SCORE = "The rated answers were picked by their score, so they can't support this. Rate some drawn at random."
UNEXPLAINED = (
    "Only some answers are rated, and nothing says how they were picked, so they support no promise. If it was at "
    "random, import the ratings again with `--sample random`."
)

FROM_NOTES = "Notes miss some cases of a mode, so they support no promise. Ask the modes under Answers, Failure modes."
# With fewer answers asked, and more to come, the notes still say more of a mode.
_ENOUGH_ASKED = 20

P = ParamSpec("P")
T = TypeVar("T")


def _remark(rating: Rating) -> str:
    return f"{rating.comment} ({'; '.join(rating.reasons)})" if rating.reasons else rating.comment


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Keep a function's results with the `Evidence` that is its first argument."""

    @wraps(function)
    def once(*args: P.args, **options: P.kwargs) -> T:
        cache, key = cast(Evidence, args[0]).cache, (function, *args[1:], *options.items())
        if key not in cache:
            cache[key] = function(*args, **options)
        return cast(T, cache[key])

    return once


class Evidence:
    """What every analysis starts from: a study's labels and scores, each worked out once.

    Answers are in the order of their ids, so the order of a study's rows changes no figure.
    """

    def __init__(self, study: Study) -> None:
        self.with_checks = without_traces(study)
        self.study = study = without_checks(self.with_checks)
        self.items: list[Item] = sorted(study.items, key=lambda item: item.id)
        self.index = {item.id: position for position, item in enumerate(self.items)}
        self.questions: Ints = renumber(np.array([item.question_id for item in self.items], dtype=str))
        self.groups: Ints = renumber(np.array(independent_groups(self.items), dtype=str))
        self.versions = np.array([item.version for item in self.items], dtype=str)
        self.version_codes: Ints = renumber(self.versions)
        self.panels: dict[tuple[str, str], Scores | None] = {}
        self.cache: dict[Hashable, Any] = {}

    @cached
    def asked(self, criterion: str) -> Flags:
        """The answers that have what a criterion needs, less those that all their reviewers marked n/a."""
        wanted = self.study.rubric.find(criterion)
        asked = np.array(
            [wanted is None or not wanted.needs or wanted.applies_to(item) for item in self.items], dtype=bool
        )
        if len(self.study.finished_ratings) > len(self.study.current_ratings):
            finished, rated = (
                {r.item_id for r in rows if r.criterion == criterion}
                for rows in (self.study.finished_ratings, self.study.current_ratings)
            )
            asked &= ~self._flags(finished - rated)
        return asked

    @cached_property
    def comments(self) -> dict[str, list[tuple[str, str, str]]]:
        """For each answer: the criterion (empty for the answer as a whole), who wrote, and what."""
        written = [
            (r.item_id, r.criterion, r.reviewer, _remark(r))
            for r in (*self.study.current_ratings, *latest(self.with_checks.readings))
            if r.comment or r.reasons
        ]
        written += [(d.item_id, d.criterion, d.decided_by or "lead", d.reason) for d in self.study.current_decisions]
        for task in self.with_checks.tasks:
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
    def unanswered_ids(self) -> set[str]:
        """The answers that are never accepted, whatever their ratings: wrong declines, and blanks."""
        return unanswered_ids(self.study)

    @cached_property
    def unanswered(self) -> Flags:
        return self._flags(self.unanswered_ids)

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
    def unfinished(self) -> dict[str, set[Subject]]:
        """Those of `waiting` that have no finished label yet, and so stay out of the figures."""
        return unfinished(self.study)

    @cached_property
    def design(self) -> Design:
        return Design(
            self.study,
            self.index,
            groups=self.groups,
            versions=self.version_codes,
            questions=self.questions,
            targeted=self.targeted,
        )

    @cached_property
    def rated_labels(self) -> dict[str, Labels]:
        """From ratings and decisions alone."""
        ratings = defaultdict(list)
        for rating in self.study.current_ratings:
            ratings[rating.criterion].append(rating)
        return {c.name: self._labels_of(c, ratings[c.name]) for c in self.study.rubric.rated}

    @cached_property
    def labels(self) -> dict[str, Labels]:
        """For each criterion with levels."""
        return {
            name: self.mode_labels(each.criterion) if each.criterion.scale.is_failure else each
            for name, each in self.rated_labels.items()
        }

    @cached_property
    def notes(self) -> Notes:
        return Notes(self.study)

    def read_for(self, mode: Criterion | None = None) -> Labels | None:
        """The verdicts behind the notes: on the criterion that offers this mode, or else the one most often failed."""

        def fit(labels: Labels) -> tuple[bool, int]:
            offers = mode is not None and not mode.names.isdisjoint(map(str.casefold, labels.criterion.reasons))
            return offers, int(np.sum(labels.counting & (labels.verdicts != 1)))

        graded = (each for each in self.rated_labels.values() if each.criterion.levels and each.counting.any())
        return max(graded, key=fit, default=None)

    def mode_labels(self, mode: Criterion) -> Labels:
        """People's yes and no, once enough are in. Until then, what the notes and ticks show."""
        asked, read = self.rated_labels.get(mode.name), self.read_for(mode)
        given = int(asked.counting.sum()) if asked else 0
        if read is None or (asked and (given >= _ENOUGH_ASKED or (given and not asked.waiting.any()))):
            return asked or self._labels_of(mode, [])
        if asked and not self.notes.having(mode):
            return asked
        return labels_from_notes(mode, self.notes, read, self.index)

    def _labels_of(self, criterion: Criterion, ratings: list[Rating]) -> Labels:
        labels = labels_from(
            criterion,
            ratings,
            [decision for decision in self.study.current_decisions if decision.criterion == criterion.name],
            index=self.index,
            groups=self.groups,
            waiting=self._flags({ids[0] for ids in self.unfinished.get(criterion.name, ())}),
            targeted=self.targeted,
        )
        if not labels.rated.any():
            return labels
        return self.design.weighted(labels, self.asked(criterion.name), self.judge_scores)

    @cached_property
    def undecided(self) -> Flags:
        """The answers on which reviewers are evenly split, on any criterion."""
        splits = [labels.settled & np.isnan(labels.verdicts) for labels in self.labels.values()]
        return np.asarray(np.any([np.zeros(len(self.items), dtype=bool), *splits], axis=0))

    @cached_property
    def rated_criteria(self) -> list[str]:
        """Those with ratings that a judge's scores can be held against."""
        return [
            name for name, labels in self.labels.items() if labels.rated.any() and labels.criterion.scale.is_ordered
        ]

    @cached_property
    def assessed_criteria(self) -> list[str]:
        """Those on which people have rated answers or compared pairs."""
        names = {*self.rated_criteria, *(row.criterion for row in self.study.current_preferences)}
        return [criterion.name for criterion in self.study.rubric.criteria if criterion.name in names]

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
        """The study's own judges, also those filed under a criterion that the rubric lacks."""
        return scores_by_judge(self.study, self.index, self.learned_from)

    @cached_property
    def baselines(self) -> dict[str, Floats]:
        measured = {
            name: np.array([score(item) for item in self.items], dtype=float) for name, score in BASELINES.items()
        }
        return {name: values for name, values in measured.items() if not np.isnan(values).all()}

    @cached
    def scores_for(self, criterion: str) -> list[Scores]:
        """The judges filed under a criterion, then the baselines."""
        own = [scores for scores in self.judge_scores if scores.criterion == criterion]
        return own + [Scores(criterion, name, 1, values) for name, values in self.baselines.items()]

    def scores_of(self, criterion: str, judge: str) -> Scores | None:
        return next((scores for scores in self.scores_for(criterion) if scores.judge == judge), None)

    @cached
    def labelled(self, scores: Scores) -> Labelled:
        """The answers that have both this judge's score and a label that counts."""
        return self.labelled_among(scores, self.labels[scores.criterion].counting & scores.given)

    def labelled_among(self, scores: Scores, answers: Flags | Ints) -> Labelled:
        """Some of the answers that have both, with their weights."""
        labels = self.labels[scores.criterion]
        # Ratings picked by score bar a promise until there are enough others to do without them.
        picked = labels.skew is not None and (labels.skew.corrected or not labels.counting.any())
        reasons = ((picked, PICKED_BY_SCORE), (labels.unexplained, UNEXPLAINED), (labels.from_notes, FROM_NOTES))
        return Labelled(
            scores.values[answers],
            labels.verdicts[answers],
            self.groups[answers],
            labels.weights_of(answers),
            sequential=labels.sequential,
            no_promise=next((reason for applies, reason in reasons if applies), None),
        )

    def let_through(self, scores: Scores, threshold: float | None) -> list[Item]:
        """The rejected answers, targeted ones too, that pass the threshold (all, without one), best first."""
        labels = self.labels[scores.criterion]
        passes = scores.given if threshold is None else scores.values >= scores.sign * threshold
        found = np.flatnonzero(labels.settled & (labels.verdicts == 0) & passes)
        return [self.items[at] for at in found[np.lexsort((labels.values[found], -scores.values[found]))]]
