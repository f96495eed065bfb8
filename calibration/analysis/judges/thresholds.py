"""A judge's threshold under a policy, as a row of the report."""

from dataclasses import fields

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.judges.recommended import candidates
from calibration.analysis.rows import ThresholdRow
from calibration.analysis.scores import Scores
from calibration.stats.thresholds import Policy, choose_threshold

CONFIDENCE = 0.95


def threshold_row(
    evidence: Evidence, scores: Scores, policy: Policy, *, max_error: float = 0.1, picked: bool = True
) -> ThresholdRow:
    """Choose a judge's threshold from the labels that count.

    A judge `picked` among several on the same labels shares the chance of a broken promise with them.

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
