"""The one figure by which a criterion's judges are ranked: AUC where answers are rated, else pairwise accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from calibration.analysis.baselines import BASELINES
from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import NO_PAIRS, DecidedPairs, credits, decided_pairs, own_picks
from calibration.analysis.rows import Comparison, Measure
from calibration.analysis.scores import Scores
from calibration.stats.auc import auc_with_influence
from calibration.stats.difference import InfluenceEstimate, difference
from calibration.stats.estimate import Estimate, Flags, Floats, Ints
from calibration.stats.rates import rate_with_influence
from calibration.stats.weights import subset

# With more judges than this, each is compared with the best and the baselines only.
_ALL_PAIRS_UP_TO = 10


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

    def comparisons(self, best: str | None) -> list[Comparison]:
        """Compare judges two by two.

        Each row names the judge that is ahead first.
        """
        rows = []
        for pair in combinations(self.columns, 2):
            free = sum(name in BASELINES for name in pair)
            if free == 1 or (not free and (best in pair or len(self.judges) <= _ALL_PAIRS_UP_TO)):
                first_less_second = self.advantage(*pair).value
                ahead, behind = pair if first_less_second is None or first_less_second >= 0 else pair[::-1]
                gap = self.advantage(ahead, behind)
                rows.append(
                    Comparison(
                        criterion=self.criterion, judge=ahead, other=behind, measure=self.measure, difference=gap
                    )
                )
        return rows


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
            earned = credits(among, scored.get(key), picks.get(key, {}))
            if not np.isnan(earned).all():
                columns[key[1]] = earned
    return JudgeRanking(criterion, columns, evidence.groups[among.winners], weights=among.weights)
