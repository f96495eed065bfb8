"""The one figure by which a criterion's judges are ranked: AUC where answers are rated, else pairwise accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from calibration.judges.baselines import BASELINES
from calibration.report.evidence import Evidence, Scores
from calibration.report.model import Comparison, Measure
from calibration.report.pairs import NO_PAIRS, Contests, contests, credits, own_picks
from calibration.stats.auc import traced_auc
from calibration.stats.difference import Traced, difference
from calibration.stats.estimate import Estimate, Flags, Floats, Ints
from calibration.stats.rates import traced_rate

# With more judges than this, each is compared with the best and the baselines only.
_ALL_PAIRS_UP_TO = 10


@dataclass(frozen=True)
class Yardstick:
    """`columns` holds each judge's scores of the decided answers, or its credit on each pair with a winner."""

    criterion: str
    columns: Mapping[str, Floats]
    groups: Ints
    accepted: Flags | None = None
    _known: dict[tuple[str, bytes], Traced] = field(default_factory=dict)

    @property
    def measure(self) -> Measure:
        return "accuracy" if self.accepted is None else "auc"

    @property
    def judges(self) -> list[str]:
        return [name for name in self.columns if name not in BASELINES]

    def _on(self, judge: str, given: Flags) -> Traced:
        if (key := (judge, np.packbits(given).tobytes())) not in self._known:
            values, groups = self.columns[judge][given], self.groups[given]
            if self.accepted is None:
                self._known[key] = traced_rate(values, groups, empty=NO_PAIRS)
            else:
                self._known[key] = traced_auc(values, self.accepted[given], groups)
        return self._known[key]

    def standing(self, judge: str) -> Estimate:
        return self._on(judge, ~np.isnan(self.columns[judge])).estimate

    def lead(self, judge: str, other: str) -> Estimate:
        """How far `judge` is ahead of `other`, on what both of them scored."""
        both = ~np.isnan(self.columns[judge] + self.columns[other])
        return difference(self._on(judge, both), self._on(other, both))

    def comparisons(self, best: str | None) -> list[Comparison]:
        """Each row names the judge that is ahead first."""
        rows = []
        for pair in combinations(self.columns, 2):
            free = sum(name in BASELINES for name in pair)
            if free == 1 or (not free and (best in pair or len(self.judges) <= _ALL_PAIRS_UP_TO)):
                ahead, behind = pair if (self.lead(*pair).value or 0) >= 0 else pair[::-1]
                lead = self.lead(ahead, behind)
                rows.append(
                    Comparison(
                        criterion=self.criterion, judge=ahead, other=behind, measure=self.measure, difference=lead
                    )
                )
        return rows


def on_ratings(evidence: Evidence, criterion: str, columns: list[Scores]) -> Yardstick:
    labels = evidence.labels[criterion]
    decided = labels.counting & ~np.isnan(labels.verdicts)
    values = {scores.judge: scores.values[decided] for scores in columns}
    return Yardstick(criterion, values, evidence.groups[decided], labels.verdicts[decided] == 1)


def on_pairs(evidence: Evidence, criterion: str, among: Contests | None = None) -> Yardstick:
    """The overall preference is also held against the judges that are filed under other criteria."""
    among, picks = among or contests(evidence, criterion), own_picks(evidence)
    scored = {(s.criterion, s.judge): s for s in (*evidence.judge_scores, *evidence.scores_for(criterion))}
    overall = evidence.study.rubric.overall
    columns: dict[str, Floats] = {}
    for key in sorted({*scored, *picks}, key=lambda key: (key[1] in BASELINES, key[0] != criterion, key)):
        if key[1] not in columns and (key[0] == criterion or (overall and overall.name == criterion)):
            earned = credits(among, scored.get(key), picks.get(key, {}))
            if not np.isnan(earned).all():
                columns[key[1]] = earned
    return Yardstick(criterion, columns, evidence.groups[among.winners])
