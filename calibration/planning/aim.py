"""The aimed draw: answers that look bad get a higher chance, since rejected answers are what error rates rest on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.analysis.baselines import OVERLAP
from calibration.analysis.evidence import Evidence, Scores
from calibration.planning.targets import standing
from calibration.stats.agreement import MISSING
from calibration.stats.estimate import Flags, Floats

# The share of the answers that look worst, and how many times the others' chance they get.
_WORST_SHARE, _TIMES = 0.2, 2.5
# Word overlap aims the draw where its rank correlation with the judges shows that it sees the same thing.
_RELATED_FROM = 0.3
# Up to this share of answers without passages are exceptions. More mean that their passages weren't recorded.
_EXCEPTIONS_UP_TO = 0.1
_MEASURED_FROM = 10
_ASSUMED_BELOW_TOP = 0.3


@dataclass(frozen=True)
class Aim:
    """By answer id: its chance relative to the others', and its place from 0 (looks worst) to 1 by all the scores."""

    weights: dict[str, float]
    places: dict[str, float]


def aim_for(evidence: Evidence, criteria: Sequence[str]) -> Aim:
    """Rank the answers, which needs no labels. Each takes its worst place over the criteria."""
    nothing = np.full(len(evidence.items), np.nan)
    ranked = [_ranked_on(evidence, name) for name in criteria if name in evidence.labels]
    suspicion, place = (np.fmin.reduce(columns) for columns in zip((nothing, nothing), *ranked, strict=True))
    ids = [item.id for item in evidence.items]
    weights = 1 + (_TIMES - 1) * _among_the_worst(suspicion)
    places = np.nan_to_num(standing(place), nan=0.5)
    return Aim(dict(zip(ids, weights.tolist(), strict=True)), dict(zip(ids, places.tolist(), strict=True)))


def _ranked_on(evidence: Evidence, criterion: str) -> tuple[Floats, Floats]:
    """Each answer's place by the score that aims the draw, and by the judges and the free word overlap together.

    A draw aimed by the judge thins out the very answers that it wrongly passes, so the free score aims where it can.
    """
    scores = [each for each in evidence.scores_for(criterion) if not _refuted(evidence, each)]
    judges = standing(_mean_standing(evidence, [each.values for each in scores if not each.baseline]))
    overlaps = [each.values for each in scores if each.judge == OVERLAP]
    asked = evidence.asked(criterion)
    if np.isnan(judges).all() or _related(judges, _mean_standing(evidence, overlaps)):
        free = _mean_standing(evidence, [_unsupported_last(values, asked) for values in overlaps])
        aiming, together = np.where(np.isnan(free), judges, free), _mean_standing(evidence, [judges, free])
    else:
        aiming = together = judges
    return np.where(asked, aiming, np.nan), np.where(asked, together, np.nan)


def _unsupported_last(overlaps: Floats, asked: Flags) -> Floats:
    """An answer without passages, where nearly all have some, has nothing to rest on, whatever a judge gave it."""
    lacking = np.isnan(overlaps) & asked
    return np.where(lacking, -1.0, overlaps) if lacking.sum() <= _EXCEPTIONS_UP_TO * asked.sum() else overlaps


def _related(first: Floats, second: Floats) -> bool:
    both = ~np.isnan(first + second)
    varies = both.any() and np.ptp(first[both]) > 0 and np.ptp(second[both]) > 0
    return bool(varies and np.corrcoef(first[both], second[both])[0, 1] >= _RELATED_FROM)


def _among_the_worst(places: Floats) -> Floats:
    """1 for the worst answers, else 0. Those tied across the edge share it, and one without a score gets the mean."""
    known = np.sort(places[~np.isnan(places)])
    below, up_to = (np.searchsorted(known, places, side) for side in ("left", "right"))
    inside = np.clip((_WORST_SHARE * len(known) - below) / np.maximum(up_to - below, 1), 0, 1)
    return np.where(np.isnan(places), _WORST_SHARE, inside)


def _refuted(evidence: Evidence, scores: Scores) -> bool:
    """Whether earlier labels find a score no better than a coin, so that a later round aims without it."""
    area = evidence.labelled(scores).auc
    return area.value is not None and area.low is not None and area.value <= 0.5


def _mean_standing(evidence: Evidence, columns: Sequence[Floats]) -> Floats:
    places = np.array([standing(column) for column in columns]).reshape(-1, len(evidence.items))
    known = np.sum(~np.isnan(places), axis=0)
    return np.where(known > 0, np.nansum(places, axis=0) / np.maximum(known, 1), np.nan)


def share_below_top(evidence: Evidence, criteria: Sequence[str]) -> float:
    """How often one reading of an answer has a rating below the top level: as so far, or else a guess."""
    below: dict[tuple[str, int], bool] = {}
    for labels in (evidence.labels[name] for name in criteria if name in evidence.labels):
        top = len(labels.criterion.scale.levels) - 1
        for reviewer, positions in zip(labels.reviewers, labels.ratings.positions, strict=True):
            for at in np.flatnonzero((positions != MISSING) & labels.counting).tolist():
                below[reviewer, at] = below.get((reviewer, at), False) or bool(positions[at] < top)
    return sum(below.values()) / len(below) if len(below) >= _MEASURED_FROM else _ASSUMED_BELOW_TOP


def already_drawn(evidence: Evidence, criteria: Sequence[str]) -> set[str]:
    """The answers that have a label at random on each of these criteria that applies, or are about to get one.

    Ratings that were picked by score are no such labels: without them, a new draw would be skewed the other way.
    """
    sampled = {sample.item_id for sample in evidence.study.samples if sample.kind == "random"}
    in_a_draw = np.array([item.id in sampled for item in evidence.items], dtype=bool)
    covered, asked = np.ones(len(evidence.items), dtype=bool), np.zeros(len(evidence.items), dtype=bool)
    for name in criteria:
        if name in evidence.labels:
            labels = evidence.labels[name]
            asked |= evidence.asked(name)
            labelled = (labels.rated | labels.waiting) & ~labels.targeted
            covered &= (labelled & in_a_draw if labels.skew else labelled) | ~evidence.asked(name)
    return {evidence.items[at].id for at in np.flatnonzero(covered & asked)}
