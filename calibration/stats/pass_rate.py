"""The share of answers that people would accept, from a few labels and many scores.

This is prediction-powered inference (Angelopoulos et al. 2023) with a cross-fitted curve (Zrnic and Candès 2024).
benchmarks/pass_rates.py, coverage.py and adaptive_coverage.py check its constants and its adjustments.
"""

import numpy as np
from numpy.typing import ArrayLike

from calibration.stats.difference import InfluenceEstimate
from calibration.stats.estimate import (
    Estimate,
    Floats,
    Ints,
    as_floats,
    as_groups,
    as_verdicts,
    check_share,
    count_groups,
    critical_value,
    renumber,
    with_interval,
)
from calibration.stats.logistic import fit_curves
from calibration.stats.rates import effective_size, influence_on_mean, rate, variance_of_mean, weighted_wilson
from calibration.stats.weights import relative

# Ten is the usual number (Kohavi 1995).
_FOLDS = 10
# With fewer labels on either side, the fitted curve is noise, and the labels do better alone.
_MIN_EACH_SIDE = 5
_MIN_GROUPS = 10


def estimate_pass_rate(
    accepted: ArrayLike,
    scores: ArrayLike,
    unlabelled_scores: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    unlabelled_groups: ArrayLike | None = None,
    confidence: float = 0.95,
) -> Estimate:
    """One version's pass rate: the judge's view of all its answers, corrected by its error on the labelled ones.

    The labelled answers must be a random draw from that version. An even split (NaN) counts as half an acceptance.
    Either direction of score works, and NaN stands for a missing one. `n` counts the labels.
    """
    check_share("confidence", confidence)
    labelled, rest = as_floats("scores", scores), as_floats("unlabelled_scores", unlabelled_scores)
    verdicts = np.nan_to_num(as_verdicts(accepted, len(labelled)), nan=0.5)
    codes, rest_codes = as_groups(groups, len(labelled)), as_groups(unlabelled_groups, len(rest))
    if groups is not None and unlabelled_groups is not None:
        both = renumber(np.concatenate([np.asarray(groups).astype(str), np.asarray(unlabelled_groups).astype(str)]))
    else:
        both = np.concatenate([codes, rest_codes + len(labelled)])
    return pass_rate_with_influence(verdicts, labelled, rest, codes, both, confidence).estimate


def pass_rate_with_influence(
    verdicts: Floats,
    labelled: Floats,
    rest: Floats,
    groups: Ints,
    all_groups: Ints,
    confidence: float = 0.95,
    weights: Floats | None = None,
    balance: float = 0.0,
) -> InfluenceEstimate:
    """A pass rate by the difference estimator (Särndal, Swensson and Wretman 1992), with each group's influence on it.

    `groups` are those of the labelled answers; `all_groups` numbers theirs and then the rest's in one series.
    `balance`, from 0 to 1, is how far the draw was already spread over the scores. To that extent the judge's curve can
    only add noise to the value, so the labels stand alone. The interval is the same either way.
    """
    n, total = len(labelled), len(all_groups)
    plain = rate(
        verdicts, groups, empty="No answer drawn at random has been rated.", confidence=confidence, weights=weights
    )
    alone = InfluenceEstimate(plain, influence_on_mean(verdicts, all_groups[:n], weights))
    scored = ~np.isnan(labelled)
    fewer = min(np.sum(verdicts[scored] == 1), np.sum(verdicts[scored] == 0))
    if np.isnan(rest).all() or fewer < _MIN_EACH_SIDE or count_groups(groups) < _MIN_GROUPS:
        return alone
    weights = relative(weights, n)
    predicted = _cross_fitted(verdicts, labelled, rest, groups, weights)
    residuals = verdicts - predicted[:n]
    correction = np.average(residuals, weights=weights)
    value = float(np.clip(predicted.mean() + correction, 0, 1))
    if value in (0, 1):
        return alone
    # Each answer's influence on the estimate, summed by group, so that groups on both sides count once.
    influence = predicted - predicted.mean()
    influence[:n] += weights * (residuals - correction) * total / n
    # Few groups can look steadier than independent answers by luck, so the larger variance counts.
    variance = max(variance_of_mean(influence, all_groups), variance_of_mean(influence, np.arange(total)))
    # However well the curve fits, the scores are worth no more than a label on every answer.
    size = min(value * (1 - value) / variance, effective_size(verdicts, groups, weights) * total / n)
    ends = weighted_wilson(value, size, critical_value(confidence, count_groups(groups) - 1), verdicts, weights)
    # benchmarks/worth.py checks this move towards the labels alone.
    value += balance * (float(np.average(verdicts, weights=weights)) - value)
    return InfluenceEstimate(with_interval(value, *ends, n), np.bincount(all_groups, influence).astype(float))


def _cross_fitted(verdicts: Floats, labelled: Floats, rest: Floats, groups: Ints, weights: Floats) -> Floats:
    """Each answer's chance of acceptance, labelled ones first, from curves that never saw its own label."""
    folds, scored = groups % _FOLDS, ~np.isnan(labelled)
    training = np.where(folds != np.arange(_FOLDS)[:, None], weights, 0.0)
    curves = fit_curves(labelled[scored], verdicts[scored], training[:, scored], counts=weights[scored])
    own = curves.chances(labelled)[folds, np.arange(len(labelled))]
    others = np.average(curves.chances(rest), axis=0, weights=np.bincount(folds, minlength=_FOLDS))
    return np.asarray(np.nan_to_num(np.concatenate([own, others]), nan=np.average(verdicts, weights=weights)))
