"""How often a judge contradicts itself when it is asked again."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.content.phrases import share
from calibration.judges.jobs import Row, outcomes
from calibration.stats.estimate import Estimate
from calibration.stats.rates import rate
from calibration.study.records import Score
from calibration.topics.thresholds import threshold_row
from calibration.wording import counted, number


@dataclass(frozen=True)
class Repeatability:
    """How often two runs on one answer `differ`, and how often they `flip` across the threshold.

    Each rate is the chance for two runs, so it doesn't grow with the number of runs.
    """

    judge: str
    criterion: str
    differ: Estimate
    threshold: float | None = None
    flip: Estimate | None = None
    on_pairs: bool = False


def _discord(runs: Sequence[Hashable]) -> float:
    """The share of the pairs of runs that differ."""
    return float(np.mean([first != second for first, second in combinations(runs, 2)]))


def repeatability(evidence: Evidence, judge: str, criterion: str) -> Repeatability | None:
    """Measure a judge's repeated runs on one criterion. None if it scored nothing twice."""
    rows: list[Row] = [*evidence.study.current_scores, *evidence.study.current_judge_preferences]
    rows = [row for row in rows if (row.judge, row.criterion) == (judge, criterion)]
    runs = [(row.item_ids[0], [each for each in outcomes(row) if each != "failed"]) for row in rows]

    def mean_discord(repeated: Sequence[tuple[str, Sequence[Hashable]]]) -> Estimate:
        repeated = [(item_id, each) for item_id, each in repeated if len(each) > 1]
        groups = evidence.groups[[evidence.index[item_id] for item_id, _ in repeated]]
        return rate(np.array([_discord(each) for _, each in repeated]), groups, empty="No answer was scored twice.")

    if not (differ := mean_discord(runs)).n:
        return None
    if not isinstance(rows[0], Score):
        return Repeatability(judge, criterion, differ, on_pairs=True)
    if (cut := _threshold(evidence, judge, criterion)) is None:
        return Repeatability(judge, criterion, differ)
    sides = [(item_id, [float(one) >= cut for one in each if one != "not_applicable"]) for item_id, each in runs]
    return Repeatability(judge, criterion, differ, cut, mean_discord(sides))


def _threshold(evidence: Evidence, judge: str, criterion: str) -> float | None:
    """The balanced threshold or, until there is one, the level that reviewers accept."""
    scores = evidence.scores_of(criterion, judge)
    if scores is None or criterion not in evidence.labels:
        return None
    if (balanced := threshold_row(evidence, scores, "balanced").threshold) is not None:
        return balanced
    on_scale = evidence.study.judge(judge).definition.get("kind") not in (
        "claims",
        "passages",
        "declines",
        "entailment",
    )
    return evidence.labels[criterion].criterion.accept if on_scale else None


def repeatability_sentence(found: Repeatability) -> str:
    said = f"{found.judge} on {found.criterion}: two runs differ {share(found.differ)} of the time"
    if found.threshold is not None and found.flip:
        said += f", and fall on opposite sides of {number(found.threshold)} in {share(found.flip)}"
    return f"{said}, over {counted(found.differ.n, 'ordered pair' if found.on_pairs else 'answer')}."
