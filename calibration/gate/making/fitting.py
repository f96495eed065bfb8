"""Making one rule of a thresholds file, as yet without its baseline."""

from dataclasses import replace
from typing import Any

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.pairs import same_question_pairs
from calibration.errors import NoThresholdError
from calibration.gate.making.choose import ChosenRule, weaknesses
from calibration.gate.requests import ThresholdsRequest
from calibration.gate.rule import (
    AcceptanceCurve,
    Behaviour,
    CalibrationLabels,
    Fingerprint,
    PanelMember,
    Rule,
    figure_called,
)
from calibration.gate_kernel.checks.failures import LIMITS
from calibration.stats.estimate import Floats
from calibration.stats.weights import relative
from calibration.topics.gate_power import moments
from calibration.topics.planted.sections import blind_spot_warning
from calibration.topics.thresholds import threshold_row, why_none


def calibrated_rule(evidence: Evidence, chosen: ChosenRule, request: ThresholdsRequest, version: str) -> Rule:
    """The rule for a judge that people's labels have checked."""
    scores, row = chosen.scores, chosen.row
    typed, labelled = request.typed.get(scores.criterion, {}), evidence.labelled(scores)
    if "threshold" in typed:
        if not row.accepted or not row.rejected:
            raise NoThresholdError(f"{row.criterion}: without accepted and rejected answers, no error rate is known.")
        rates = labelled.error_rates(scores.sign * typed["threshold"])
        row = replace(row, threshold=typed["threshold"], false_pass=rates.false_pass, false_block=rates.false_block)
        row = replace(row, max_error=None, confidence=0.95)
    must_pass = typed.get("must_pass_threshold")
    if request.must_pass and must_pass is None:
        lenient = threshold_row(evidence, scores, "lenient", max_error=request.max_error, picked=chosen.picked)
        if (must_pass := lenient.threshold) is None:
            raise NoThresholdError(
                f"Must-pass tags need a lenient threshold, and {row.criterion} by {row.judge} has none: "
                f"{why_none(lenient)}"
            )
    fall = _fall(evidence, scores, labelled.scores)
    fitted = {"threshold": row.threshold, "must_pass_threshold": must_pass}
    weighted = zip(scores.members, scores.blend.weights, strict=True) if scores.blend else ()
    members = tuple(PanelMember(**_as_judge(evidence, each), **_extremes(each), weight=w) for each, w in weighted)
    return Rule(
        criterion=row.criterion,
        **_as_judge(evidence, scores),
        threshold=row.threshold or 0.0,
        policy="typed" if "threshold" in typed else row.policy,
        max_error=row.max_error,
        confidence=row.confidence,
        provisional=row.provisional,
        false_pass=row.false_pass,
        false_block=row.false_block,
        labels=CalibrationLabels(accepted=row.accepted, rejected=row.rejected, undecided=row.undecided),
        must_pass_threshold=must_pass,
        must_pass_false_block=None if must_pass is None else labelled.error_rates(scores.sign * must_pass).false_block,
        fitted={key: cut for key, cut in fitted.items() if cut is not None and key not in typed},
        rests_on=tuple(weaknesses(evidence, chosen)) or None,
        blind_spots=blind_spot_warning(evidence, scores, row.threshold),
        members=members or None,
        intercept=scores.blend.intercept if scores.blend else None,
        behaviour=Behaviour(**_extremes(scores), **fall, noise=_noise(evidence, scores, version)),
        curve=_curve(evidence, scores, version),
        **request.model_dump(include=set(LIMITS), exclude_none=True),
    )


def fixed_rule(evidence: Evidence, scores: Scores, request: ThresholdsRequest, version: str) -> Rule:
    """The rule for a retrieval figure or for declining, which rests on no labels."""
    figure, typed = figure_called(scores.criterion), request.typed.get(scores.criterion, {})
    threshold, above_zero = figure.threshold if figure else 0.5, scores.values[scores.values > 0]
    good = above_zero if figure and len(above_zero) else np.ones(1)
    # A newly bad answer here is one that falls to 0.
    fall = {"fall": _short(good.mean()), "fall_spread": _short(good.std())}
    return Rule(
        criterion=scores.criterion,
        **_as_judge(evidence, replace(scores, sign=1)),
        threshold=typed.get("threshold", threshold),
        policy="fixed",
        fitted={"threshold": threshold, "must_pass_threshold": threshold},
        must_pass_threshold=typed.get("must_pass_threshold", threshold) if request.must_pass else None,
        behaviour=Behaviour(worst=0.0, best=float(good.max()), **fall, noise=_noise(evidence, scores, version)),
        **request.model_dump(include=set(LIMITS), exclude_none=True),
    )


def _as_judge(evidence: Evidence, scores: Scores) -> dict[str, Any]:
    """The fields of a `StoredJudge`."""
    known = evidence.study.judge(scores.judge)
    fingerprint = Fingerprint(**{name: getattr(known, name) for name in Fingerprint.model_fields})
    direction = "higher_is_better" if scores.sign > 0 else "lower_is_better"
    return {"judge": scores.judge, "direction": direction, "fingerprint": fingerprint}


def _extremes(scores: Scores) -> dict[str, Any]:
    worst, best = scores.sign * np.nanmin(scores.values), scores.sign * np.nanmax(scores.values)
    return {"worst": float(worst), "best": float(best)}


def _fall(evidence: Evidence, scores: Scores, values: Floats) -> dict[str, float]:
    """How far `values`, one for each labelled answer, fall from an accepted answer to a rejected one."""
    labelled = evidence.labelled(scores)
    weights = relative(labelled.weights, len(values))
    (good, good_variance), (bad, bad_variance) = (
        moments(values, weights * side) for side in (labelled.accepted, labelled.rejected)
    )
    return {"fall": _short(float(good - bad)), "fall_spread": _short(float(np.sqrt(good_variance + bad_variance)))}


def _curve(evidence: Evidence, scores: Scores, version: str) -> AcceptanceCurve | None:
    labelled = evidence.labelled(scores)
    if (curve := labelled.acceptance_curve()) is None:
        return None
    return AcceptanceCurve(
        intercept=float(f"{curve.intercept:.8g}"),
        slope=float(f"{scores.sign * curve.slope:.8g}"),
        **_fall(evidence, scores, curve.chances(labelled.scores)),
        noise=_noise(evidence, replace(scores, values=curve.chances(scores.values)), version),
    )


def _noise(evidence: Evidence, scores: Scores, version: str) -> float | None:
    first, second = same_question_pairs(np.flatnonzero(scores.given), evidence.questions)
    own = evidence.versions == version
    against = own[first] != own[second]
    differences = np.where(own[first], 1, -1)[against] * (scores.values[first] - scores.values[second])[against]
    other = np.where(own[first], evidence.versions[second], evidence.versions[first])[against]
    # The most similar version is the best guide to how much the next one will differ.
    spreads = [differences[other == name].std() for name in np.unique(other) if np.sum(other == name) >= 10]
    return _short(min(spreads)) if spreads else None


def _short(value: float) -> float:
    return float(f"{value:.4g}")
