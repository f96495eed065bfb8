"""Which scores count: each judge's current ones, as an array over the answers."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from calibration.analysis.baselines import BASELINES
from calibration.stats.estimate import Flags, Floats
from calibration.stats.panel import Blend
from calibration.study.model import Study
from calibration.study.records import Score


@dataclass(frozen=True, eq=False)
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


def scores_by_judge(
    study: Study, index: Mapping[str, int], learned_from: Mapping[str, Collection[str]]
) -> list[Scores]:
    """The scores of each criterion and judge, with answers at their positions in `index`.

    A judge has no score here for what it learned from, so that is in none of its figures or comparisons.
    """
    columns: dict[tuple[str, str], list[Score]] = defaultdict(list)
    for score in study.current_scores:
        columns[score.criterion, score.judge].append(score)
    found = []
    for (criterion, judge), scores in sorted(columns.items()):
        taught = learned_from.get(judge, ())
        held_out = [score for score in scores if score.item_id not in taught]
        found.append(_as_array(criterion, judge, study.judge(judge).sign, held_out, index))
    return found


def _as_array(criterion: str, judge: str, sign: int, scores: Sequence[Score], index: Mapping[str, int]) -> Scores:
    values = np.full(len(index), np.nan)
    ok = [score for score in scores if score.status == "ok"]
    values[[index[score.item_id] for score in ok]] = [score.score for score in ok]
    statuses = Counter(score.status for score in scores)
    return Scores(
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


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(f"{math.fsum(known) / len(known):.6g}") if known else None
