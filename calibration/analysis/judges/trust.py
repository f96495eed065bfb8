"""How far a judge can be trusted, and what speaks against it."""

from typing import Literal

import numpy as np

from calibration.analysis.baselines import BASELINES
from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.ranking import JudgeRanking
from calibration.analysis.rows import JudgeRow, Measure
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.correlation import within_shuffled_questions
from calibration.stats.estimate import Estimate

Trust = Literal["useful", "weak", "unproven", "useless"]

# A judge that can't be above the first is of no use, and one under the second is weak. Accuracy counts the judge's
# ties as halves and rests on closer calls, so less is asked of it.
_BARS: dict[Measure, tuple[float, float]] = {"auc": (0.6, 0.7), "accuracy": (0.55, 0.65)}
_MUCH_WORSE = 0.15
# What `gate` puts up with by default.
_MOST_FAILED = 0.1


def trust_level(standing: Estimate, measure: Measure) -> Trust:
    """Grade a judge by its AUC, or by its accuracy on pairs."""
    useless, weak = _BARS[measure]
    if standing.is_below(useless):
        return "useless"
    if standing.value is None or not standing.is_above(0.5):
        return "unproven"
    return "weak" if standing.value < weak else "useful"


def constant_score(evidence: Evidence, ranking: JudgeRanking, scores: Scores | None) -> float | None:
    """The one score that a judge gives, if the labels show that answers do differ."""
    if scores is None or not scores.given.any():
        return None
    given = scores.values[scores.given]
    if np.ptp(given) > 0:
        return None
    if ranking.accepted is None:
        credits = ranking.columns[scores.judge]
        differing = int(np.sum(credits == 0.5)) if np.nanstd(credits) == 0 else 0
    else:
        labelled = evidence.labelled(scores)
        differing = min(labelled.accepted.sum(), labelled.rejected.sum())
    return float(scores.sign * given[0]) if differing >= MIN_EACH_SIDE else None


def strongest_free_score(ranking: JudgeRanking, judge: str) -> str | None:
    """The free score that does best against a judge, on what both scored."""
    margins = {name: ranking.advantage(judge, name).value for name in ranking.columns if name in BASELINES}
    known = {name: margin for name, margin in margins.items() if margin is not None}
    return min(known, key=known.__getitem__, default=None)


def attempts(scores: Scores) -> int:
    """How many answers the judge scored or broke on."""
    return scores.failed + int(scores.given.sum())


def breaks_often(scores: Scores) -> bool:
    """Whether it breaks on more answers than the gate puts up with."""
    return scores.failed > _MOST_FAILED * attempts(scores)


def sees_mostly_difficulty(evidence: Evidence, row: JudgeRow, scores: Scores) -> bool:
    """Whether a judge tells hard questions from easy ones much better than it ranks the answers to one."""
    across, within = row.spearman, row.within_question
    if across.value is None or within.value is None or not across.is_above(0):
        return False
    if not within.is_below(across.value) or across.value - within.value < _MUCH_WORSE:
        return False
    # Any correlation shrinks when it is taken over two or three answers, so that alone must not explain the fall.
    labels = evidence.labels[scores.criterion]
    both = labels.counting & scores.given
    return within.is_below(
        within_shuffled_questions(scores.values[both], labels.values[both], evidence.questions[both])
    )


def rejected_at_best_score(evidence: Evidence, scores: Scores) -> tuple[float, int]:
    """The judge's best score among the labelled answers, and how many rejected answers have it."""
    labelled = evidence.labelled(scores)
    top = labelled.scores.max()
    return float(scores.sign * top), int(np.sum(labelled.rejected & (labelled.scores == top)))


def best_on_pairs(ranking: JudgeRanking) -> str | None:
    """The judge whose accuracy has the highest lower bound. One without an interval comes after those with one."""

    def surely_right(judge: str) -> tuple[float, ...]:
        standing = ranking.standing(judge)
        return tuple(0.0 if share is None else share for share in (standing.low, standing.value))

    return max(ranking.judges, key=surely_right, default=None)
