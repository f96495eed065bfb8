"""How close a judge's scores come to people's: correlations, AUC and offset."""

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.rows import JudgeRow
from calibration.analysis.scores import Scores
from calibration.stats.correlation import correlations, within_question
from calibration.stats.estimate import Estimate
from calibration.stats.rates import bounded_mean


def judge_row(evidence: Evidence, scores: Scores) -> JudgeRow:
    labels = evidence.labels[scores.criterion]
    both = labels.counting & scores.given
    values, human, groups = scores.values[both], labels.values[both], evidence.groups[both]
    weights = labels.weights_of(both)
    found = correlations(values, human, groups, weights)
    return JudgeRow(
        criterion=scores.criterion,
        judge=scores.judge,
        answers=len(values),
        failed=scores.failed,
        not_applicable=scores.not_applicable,
        pearson=found.pearson,
        spearman=found.spearman,
        kendall=found.kendall,
        auc=evidence.labelled(scores).auc,
        within_question=within_question(values, human, evidence.questions[both], groups, weights),
        offset=_offset(evidence, scores),
        cost=scores.cost,
        seconds=scores.seconds,
    )


def _offset(evidence: Evidence, scores: Scores) -> Estimate | None:
    labels = evidence.labels[scores.criterion]
    both, scale = labels.counting & scores.given, labels.criterion.scale.levels
    given = scores.values[scores.given]
    # A 0-to-1 score that only ever hits 1 would also fit a 1-to-5 scale.
    on_scale = len(given) and np.isin(given, scale).all() and given.max() > 1
    if scores.baseline or scores.sign < 0 or not on_scale or not both.any():
        return None
    above = scores.values[both] - labels.values[both]
    return bounded_mean(
        above, evidence.groups[both], reach=scale[-1] - scale[0], empty="", weights=labels.weights_of(both)
    )
