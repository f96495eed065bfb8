"""The report's rows on each judge: how close it comes to people, and its thresholds."""

from dataclasses import fields

import numpy as np

from calibration.report.evidence import Evidence, Scores
from calibration.report.model import JudgeRow, ThresholdRow
from calibration.stats.auc import auc
from calibration.stats.correlation import correlations, within_question
from calibration.stats.estimate import Estimate
from calibration.stats.rates import bounded_mean
from calibration.stats.thresholds import Policy, choose_threshold

CONFIDENCE = 0.95


def judge_row(evidence: Evidence, scores: Scores) -> JudgeRow:
    labels = evidence.labels[scores.criterion]
    both = labels.counting & scores.given
    values, human, groups = scores.values[both], labels.values[both], evidence.groups[both]
    found = correlations(values, human, groups)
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
        within_question=within_question(values, human, evidence.questions[both], groups),
        offset=_offset(evidence, scores),
        cost=scores.cost,
        seconds=scores.seconds,
    )


def _offset(evidence: Evidence, scores: Scores) -> Estimate | None:
    labels = evidence.labels[scores.criterion]
    both, scale = labels.counting & scores.given, labels.criterion.scale
    given = scores.values[scores.given]
    # A 0-to-1 score that only ever hits 1 would also fit a 1-to-5 scale.
    on_scale = len(given) and np.isin(given, scale).all() and given.max() > 1
    if scores.baseline or scores.sign < 0 or not on_scale or not both.any():
        return None
    above = scores.values[both] - labels.values[both]
    return bounded_mean(above, evidence.groups[both], reach=scale[-1] - scale[0], empty="")


def candidates(evidence: Evidence, criterion: str) -> list[Scores]:
    """The judges that a threshold could be picked from: those, other than baselines, that scored a labelled answer."""
    return [s for s in evidence.scores_for(criterion) if not s.baseline and len(evidence.labelled(s).scores)]


def best_judge(evidence: Evidence, criterion: str) -> Scores | None:
    """The candidate with the highest AUC on the answers that all of them scored."""
    judges, labels = candidates(evidence, criterion), evidence.labels[criterion]
    if len(judges) < 2:
        return judges[0] if judges else None
    shared = labels.counting & ~np.isnan(labels.verdicts) & np.all([scores.given for scores in judges], axis=0)
    areas = [auc(s.values[shared], labels.verdicts[shared] == 1, evidence.groups[shared]) for s in judges]
    if areas[0].low is None:
        # They share too few answers to be compared on those, so each stands on its own.
        return max(judges, key=lambda s: (evidence.labelled(s).auc.low or 0, evidence.labelled(s).auc.value or 0))
    return judges[int(np.argmax([area.value or 0 for area in areas]))]


def threshold_row(
    evidence: Evidence, scores: Scores, policy: Policy, *, max_error: float = 0.1, picked: bool = True
) -> ThresholdRow:
    """A judge `picked` among several on the same labels shares the chance of a broken promise with them.

    A panel doesn't: it is only ever asked for by name, and its scores are held out.
    """
    rivals = (
        len(candidates(evidence, scores.criterion)) if picked and policy != "balanced" and not scores.members else 1
    )
    confidence = round(1 - (1 - CONFIDENCE) / max(1, rivals), 10)
    found = choose_threshold(
        evidence.labelled(scores), policy=policy, max_error=max_error, sign=scores.sign, confidence=confidence
    )
    unlabelled = np.count_nonzero(scores.given & ~evidence.labels[scores.criterion].counting)
    return ThresholdRow(
        criterion=scores.criterion,
        judge=scores.judge,
        higher_is_better=scores.sign > 0,
        study_has_enough=None if found.labels_needed is None else bool(unlabelled >= found.labels_needed),
        **{field.name: getattr(found, field.name) for field in fields(found)},
    )
