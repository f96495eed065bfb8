"""Reviewers whose ratings look careless: they bear no relation to what the others see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.labels import Labels
from calibration.analysis.pace import expected_seconds, timed_tasks
from calibration.stats.agreement import MISSING
from calibration.stats.estimate import Floats, Ints, critical_value, midranks
from calibration.stats.weights import kish_size, relative, subset

_FEWEST_SHARED = 15
# A careless reviewer's correlation with the others is under the first, and under this share of the others' own.
_NO_RELATION, _SHARE_OF_THE_OTHERS = 0.25, 0.4
# Naming a person is a grave claim, so the gap must be far beyond chance.
_CONFIDENCE = 0.995
# Nobody reads five times as fast as the usual pace.
_TOO_FAST = 0.2
_FEWEST_TIMED = 5
_NEARLY_ALL = 0.9


_SIGNS = {
    "colleagues": "they bear almost no relation to those of the other reviewers, who agree with each other",
    "pace": "they bear almost no relation to the others', and came faster than anyone can read",
    "judge": "they follow neither the other reviewer nor the judge, and those two agree",
}


@dataclass(frozen=True, kw_only=True)
class CarelessReviewer:
    """A reviewer whose ratings don't follow the others', and the `sign` that the fault is theirs."""

    reviewer: str
    sign: Literal["colleagues", "pace", "judge"]
    # Their rank correlation with their colleagues, and the colleagues' with each other. For `judge`, with the judge.
    own: float
    others: float | None = None
    # Their usual time on a task, as a share of the time that reading it takes.
    pace: float | None = None


@dataclass(frozen=True)
class _Correlation:
    """A rank correlation, and how many independent answers it is worth."""

    value: float = 0.0
    size: float = 0.0

    @property
    def variance(self) -> float:
        return 1 / self.size if self.size else np.inf

    def is_far_below(self, other: "_Correlation") -> bool:
        if self.size < _FEWEST_SHARED or self.value >= min(_NO_RELATION, _SHARE_OF_THE_OTHERS * other.value):
            return False
        gap = np.arctanh(min(other.value, 0.99)) - np.arctanh(max(self.value, -0.99))
        return bool(gap > critical_value(_CONFIDENCE) * np.sqrt(self.variance + other.variance))


def _pooled(parts: Iterable[_Correlation]) -> _Correlation:
    parts = list(parts)
    size = sum(part.size for part in parts)
    return _Correlation(sum(part.value * part.size for part in parts) / size, size) if size else _Correlation()


def _correlation(first: Floats | Ints, second: Floats | Ints, weights: Floats | None) -> _Correlation:
    """Spearman's correlation. It is 0 if only one side varies, and worth nothing if neither does."""
    if len(first) < 5:
        return _Correlation()
    weights, centred, unusual = relative(weights, len(first)), [], []
    for values in (first, second):
        _, ties, counts = np.unique(values, return_inverse=True, return_counts=True)
        ranks = midranks(np.bincount(ties, weights))[ties]
        centred.append(ranks - np.average(ranks, weights=weights))
        unusual.append(len(values) - counts.max())
    x, y = centred
    # Where nearly all ratings are on one level, a correlation rests on the few others.
    size = min(kish_size(weights) - 3, 3.0 * max(unusual))
    if min(unusual) == 0:
        return _Correlation(0.0, max(size, 0.0))
    return _Correlation(float(weights * x @ y / np.sqrt((weights * x @ x) * (weights * y @ y))), max(size, 0.0))


def _between_reviewers(labels: Labels) -> Iterator[tuple[tuple[str, str], _Correlation]]:
    positions = labels.ratings.filled().positions
    given = positions != MISSING
    shared = given.astype(float) @ given.T
    for first, second in combinations(range(len(labels.reviewers)), 2):
        if shared[first, second] >= 5:
            both = given[first] & given[second]
            found = _correlation(positions[first, both], positions[second, both], subset(labels.ratings.weights, both))
            yield (labels.reviewers[first], labels.reviewers[second]), found


def _breaks_ties(rated: Iterable[Labels], reviewer: str) -> bool:
    """Whether they rate just the answers on which their colleagues differ, where nobody could follow both."""
    differing = shared = 0
    for labels in (each for each in rated if reviewer in each.reviewers):
        row = labels.reviewers.index(reviewer)
        theirs = labels.ratings.positions[row] != MISSING
        others = np.ma.masked_equal(np.delete(labels.ratings.positions, row, axis=0), MISSING)
        twice = others.count(axis=0) > 1
        if (twice & ~theirs).any():
            shared += int(np.sum(twice & theirs))
            differing += int(np.sum(others.ptp(axis=0)[twice & theirs] > 0))
    return differing > _NEARLY_ALL * shared


def _with_judges(evidence: Evidence, reviewer: str) -> _Correlation:
    parts = []
    for name, labels in evidence.labels.items():
        judges = [scores for scores in evidence.judge_scores if scores.criterion == name]
        if judges and reviewer in labels.reviewers:
            own, judge = (
                labels.ratings.positions[labels.reviewers.index(reviewer)],
                max(judges, key=lambda s: s.given.sum()),
            )
            both = (own != MISSING) & judge.given
            parts.append(_correlation(own[both], judge.values[both], None))
    return _pooled(parts)


def _paces(evidence: Evidence) -> dict[str, float]:
    """Each timed reviewer's usual time on a task, as a share of the time that reading it takes."""
    shares = defaultdict(list)
    for timed in timed_tasks(evidence.study):
        items = [evidence.study.item_by_id[item_id] for item_id in timed.task.item_ids]
        shares[timed.task.reviewer].append(timed.seconds / expected_seconds(items, timed.steps))
    return {name: float(np.median(each)) for name, each in shares.items() if len(each) >= _FEWEST_TIMED}


def careless_reviewers(evidence: Evidence) -> list[CarelessReviewer]:
    """The reviewers whose ratings don't follow their colleagues', where something shows that the fault is theirs.

    That is the colleagues' agreement among themselves. Two reviewers have no third to tell them apart, so there it is
    a pace at which nobody can read, or a judge that only the other one follows.
    """
    rated = [labels for labels in evidence.labels.values() if len(labels.reviewers) > 1]
    between = [(labels.criterion.name, *each) for labels in rated for each in _between_reviewers(labels)]
    names = sorted({name for _, two, _ in between for name in two})
    found, paces = [], None
    for name in names:
        own = _pooled(part for _, two, part in between if name in two)
        if own.size < _FEWEST_SHARED or own.value >= _NO_RELATION or _breaks_ties(rated, name):
            continue
        criteria = {criterion for criterion, two, _ in between if name in two}
        others = _pooled(part for criterion, two, part in between if name not in two and criterion in criteria)
        paces = _paces(evidence) if paces is None else paces
        colleagues = [other for other in names if other != name]
        row = CarelessReviewer(reviewer=name, sign="colleagues", own=round(own.value, 6), pace=paces.get(name))
        if own.is_far_below(others):
            found.append(replace(row, others=round(others.value, 6)))
        elif paces.get(name, 1.0) < _TOO_FAST * min(1.0, *(paces.get(other, 1.0) for other in colleagues)):
            found.append(replace(row, sign="pace"))
        elif len(colleagues) == 1:
            mine, theirs = _with_judges(evidence, name), _with_judges(evidence, colleagues[0])
            if mine.is_far_below(theirs):
                found.append(replace(row, sign="judge", own=round(mine.value, 6), others=round(theirs.value, 6)))
    return found


def careless_sentence(row: CarelessReviewer) -> str:
    return f"The ratings of {row.reviewer} look careless: {_SIGNS[row.sign]}."
