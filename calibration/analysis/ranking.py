"""How a criterion's judges rank, by AUC or else by pairwise accuracy, and which is recommended."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from calibration.analysis.baselines import BASELINES
from calibration.analysis.evidence import Evidence, cached
from calibration.analysis.pairs import NO_PAIRS, DecidedPairs, decided_pairs, own_picks, pair_credits
from calibration.analysis.scores import Scores
from calibration.content.phrases import share
from calibration.stats.agreement import MISSING
from calibration.stats.auc import auc, auc_with_influence
from calibration.stats.difference import InfluenceEstimate, difference
from calibration.stats.estimate import Estimate, Flags, Floats, Ints
from calibration.stats.rates import rate_with_influence
from calibration.stats.weights import subset
from calibration.study.judge_name import JudgeName

Measure = Literal["auc", "accuracy"]
# Equal ratings on this many answers, over three or more levels, are no luck.
_TOO_MANY_FOR_LUCK = 20


@dataclass(frozen=True)
class JudgeRanking:
    """A criterion's judges on one measure.

    `columns` holds each judge's scores of the decided answers, or its credit on each pair with a winner.
    """

    criterion: str
    columns: Mapping[str, Floats]
    groups: Ints
    accepted: Flags | None = None
    weights: Floats | None = None
    _known: dict[tuple[str, bytes], InfluenceEstimate] = field(default_factory=dict)

    @property
    def measure(self) -> Measure:
        return "accuracy" if self.accepted is None else "auc"

    @property
    def judges(self) -> list[str]:
        return [name for name in self.columns if name not in BASELINES]

    def _on(self, judge: str, given: Flags) -> InfluenceEstimate:
        if (key := (judge, np.packbits(given).tobytes())) not in self._known:
            values, groups, weights = self.columns[judge][given], self.groups[given], subset(self.weights, given)
            if self.accepted is None:
                self._known[key] = rate_with_influence(values, groups, empty=NO_PAIRS, weights=weights)
            else:
                self._known[key] = auc_with_influence(values, self.accepted[given], groups, weights=weights)
        return self._known[key]

    def standing(self, judge: str) -> Estimate:
        return self._on(judge, ~np.isnan(self.columns[judge])).estimate

    def advantage(self, judge: str, other: str) -> Estimate:
        """How far `judge` is ahead of `other`, on what both of them scored."""
        both = ~np.isnan(self.columns[judge] + self.columns[other])
        return difference(self._on(judge, both), self._on(other, both))


def rank_on_ratings(evidence: Evidence, criterion: str, columns: list[Scores]) -> JudgeRanking:
    """Rank judges by their AUC on the decided labels."""
    labels = evidence.labels[criterion]
    decided = labels.counting & ~np.isnan(labels.verdicts)
    values = {scores.judge: scores.values[decided] for scores in columns}
    return JudgeRanking(
        criterion, values, evidence.groups[decided], labels.verdicts[decided] == 1, labels.weights_of(decided)
    )


def rank_on_pairs(evidence: Evidence, criterion: str, among: DecidedPairs | None = None) -> JudgeRanking:
    """Rank judges by how often they pick people's winner.

    The overall preference is also held against the judges that are filed under other criteria.
    """
    among, picks = among or decided_pairs(evidence, criterion), own_picks(evidence)
    scored = {(s.criterion, s.judge): s for s in (*evidence.judge_scores, *evidence.scores_for(criterion))}
    overall = evidence.study.rubric.overall
    columns: dict[str, Floats] = {}
    for key in sorted({*scored, *picks}, key=lambda key: (key[1] in BASELINES, key[0] != criterion, key)):
        if key[1] not in columns and (key[0] == criterion or (overall and overall.name == criterion)):
            earned = pair_credits(among, scored.get(key), picks.get(key, {}))
            if not np.isnan(earned).all():
                columns[key[1]] = earned
    return JudgeRanking(criterion, columns, evidence.groups[among.winners], weights=among.weights)


@cached
def ranking_of(evidence: Evidence, criterion: str) -> JudgeRanking:
    if criterion in evidence.rated_criteria:
        return rank_on_ratings(evidence, criterion, evidence.scores_for(criterion))
    return rank_on_pairs(evidence, criterion)


def copied_reviewer(evidence: Evidence, scores: Scores) -> str | None:
    """The reviewer whose ratings a judge's scores equal: such a judge is most likely that person's column."""
    labels, metric = evidence.labels[scores.criterion], _letters(JudgeName.parse(scores.judge).metric)
    for reviewer, positions in zip(labels.reviewers, labels.ratings.positions, strict=True):
        both = scores.given & (positions != MISSING)
        own = np.array(labels.criterion.scale.levels)[positions[both]]
        if both.any() and np.array_equal(own, scores.sign * scores.values[both]):
            beyond_luck = len(own) >= _TOO_MANY_FOR_LUCK and len(np.unique(own)) > 2
            if beyond_luck or _letters(reviewer) == metric:
                return reviewer
    return None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cached
def candidates(evidence: Evidence, criterion: str) -> list[Scores]:
    """The judges that a threshold could be picked from: those, other than baselines, that scored a labelled answer.

    A judge that equals a reviewer is none.
    """
    own = [s for s in evidence.scores_for(criterion) if not s.baseline and len(evidence.labelled(s).scores)]
    return [scores for scores in own if copied_reviewer(evidence, scores) is None]


@cached
def best_judge(evidence: Evidence, criterion: str) -> Scores | None:
    """The candidate with the highest AUC on the answers that all of them scored."""
    judges, labels = candidates(evidence, criterion), evidence.labels[criterion]
    if len(judges) < 2:
        return judges[0] if judges else None
    shared = labels.counting & ~np.isnan(labels.verdicts) & np.all([scores.given for scores in judges], axis=0)
    areas = [
        auc(s.values[shared], labels.verdicts[shared] == 1, evidence.groups[shared], weights=labels.weights_of(shared))
        for s in judges
    ]
    if areas[0].low is None:
        # They share too few answers to be compared on those, so each stands on its own.
        return max(judges, key=lambda s: evidence.labelled(s).auc.sort_key())
    return judges[int(np.argmax(np.array([area.value for area in areas], dtype=float)))]


def recommended_judge(evidence: Evidence, criterion: str) -> str | None:
    """On pairs it is the one whose accuracy has the highest lower bound."""
    if criterion in evidence.rated_criteria:
        best = best_judge(evidence, criterion)
        return best.judge if best else None
    ranking = ranking_of(evidence, criterion)

    def surely_right(judge: str) -> tuple[float, ...]:
        standing = ranking.standing(judge)
        return tuple(0.0 if share is None else share for share in (standing.low, standing.value))

    return max(ranking.judges, key=surely_right, default=None)


def standing_text(estimate: Estimate, measure: Measure) -> str:
    """What an AUC, or an accuracy on pairs, says that a judge does."""
    if measure == "auc":
        return f"ranks a good answer above a bad one {share(estimate)} of the time"
    return f"picks people's choice in {share(estimate)} of pairs"
