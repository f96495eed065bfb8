"""What a study says of a gate on a judge: how often it would catch a real drop, and agree with people."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtrit

from calibration.analysis.evidence import Evidence
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.rows import GateReplay
from calibration.analysis.scores import Scores
from calibration.kernel.case import LEVEL, OVERALL_SHARE, PASS_RATE_SHARE, Comparison, fewest_groups, settled
from calibration.kernel.change import Change
from calibration.kernel.model import DEFAULT_MAX_DROP
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Estimate, Floats, Ints, count_groups, renumber, undefined, with_interval
from calibration.stats.logistic import fit_curves
from calibration.stats.weights import relative

# A real drop: one answer in five goes from accepted to rejected.
REAL_DROP = 0.2
# A judge is recommended for the gate if it catches that more often than not.
RECOMMENDED_FROM = 0.5
_RESAMPLES = 200
_MOST_REPLAYED = 500


def acceptance_chances(evidence: Evidence, scores: Scores) -> Floats | None:
    """Each answer's chance of acceptance, NaN without a score. None where the labels support no curve."""
    curve = evidence.labelled(scores).acceptance_curve()
    return None if curve is None else curve.chances(scores.values)


@dataclass(frozen=True, kw_only=True)
class GatePower:
    """`catches` is the share of runs with `drop` fewer accepted answers that a gate on this judge alone would fail."""

    criterion: str
    judge: str
    drop: float
    questions: int
    catches: Estimate
    recommended: bool


def gate_power(evidence: Evidence, scores: Scores, max_drop: float = DEFAULT_MAX_DROP) -> GatePower:
    """For a run of as many questions as the judge has scored of one version, with every answer written anew."""
    fullest = np.bincount(evidence.version_codes[scores.given], minlength=1).argmax()
    run = scores.given & (evidence.version_codes == fullest)
    questions = len(np.unique(evidence.questions[run]))
    has_tags = len({item.tags for item in evidence.items}) > 1
    level = LEVEL * (1 - PASS_RATE_SHARE) * (OVERALL_SHARE if has_tags else 1)
    catches = catch_rate(
        evidence.labelled(scores), questions, count_groups(evidence.groups[run]), level, max_drop / 100
    )
    return GatePower(
        criterion=scores.criterion,
        judge=scores.judge,
        drop=REAL_DROP,
        questions=questions,
        catches=catches,
        recommended=catches.value is not None and catches.value >= RECOMMENDED_FROM,
    )


def catch_rate(labelled: Labelled, questions: int, groups: int, level: float, min_drop: float) -> Estimate:
    """The chance that the test on acceptance fires at a real drop. The interval resamples the labels' groups."""
    n = len(labelled.scores)
    if min(labelled.accepted.sum(), labelled.rejected.sum()) < MIN_EACH_SIDE:
        return undefined(n, f"It takes {MIN_EACH_SIDE} accepted and {MIN_EACH_SIDE} rejected answers to tell.")
    if groups < fewest_groups(level):
        return with_interval(0, 0, 0, n)
    codes = renumber(labelled.groups)
    separate = count_groups(codes)
    # Exponential weights, unlike counts, never leave a resample without a rejected answer.
    drawn = np.random.default_rng(0).exponential(size=(_RESAMPLES, separate))
    weights = np.vstack([np.ones(separate), drawn])[:, codes] * relative(labelled.weights, n)
    verdicts = np.nan_to_num(labelled.verdicts, nan=0.5)
    curves = fit_curves(labelled.scores, verdicts, weights)
    chances = curves.chances(labelled.scores)
    good, good_variance = moments(chances, weights * verdicts)
    bad, bad_variance = moments(chances, weights * (1 - verdicts))
    fall = np.where(curves.slopes > 0, good - bad, 0)
    accepted = np.maximum(weights @ verdicts / weights.sum(axis=1), REAL_DROP)
    # Each question's two answers vary as accepted or rejected ones do.
    noise = (2 * accepted - REAL_DROP) * good_variance + (2 - 2 * accepted + REAL_DROP) * bad_variance
    seen = np.sqrt((noise + REAL_DROP * (1 - REAL_DROP) * fall**2) / questions)
    needed = np.maximum(min_drop, -stdtrit(groups - 1, level) * seen)
    rates = ndtr((REAL_DROP * fall - needed) / np.sqrt(noise / questions + 1e-12))
    low, high = np.quantile(rates[1:], [0.025, 0.975])
    return with_interval(rates[0], low, high, n)


def moments(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The weighted mean and variance along the last axis."""
    mean = np.average(values, axis=-1, weights=weights)
    return mean, np.average((values - mean[..., None]) ** 2, axis=-1, weights=weights)


def _version_pairs(evidence: Evidence, scores: Scores) -> Iterator[tuple[Ints, Ints]]:
    """For each two versions, their rated and scored answers to the same questions."""
    labels, codes = evidence.labels[scores.criterion], evidence.version_codes
    first, second = same_question_pairs(np.flatnonzero(labels.counting & scores.given), evidence.questions)
    first, second = np.where(codes[first] < codes[second], [first, second], [second, first])
    keys = np.where(codes[first] != codes[second], codes[first] * len(evidence.study.versions) + codes[second], -1)
    for key in np.unique(keys[keys >= 0])[:_MOST_REPLAYED]:
        yield first[keys == key], second[keys == key]


def _changes(evidence: Evidence, values: Floats, first: Ints, second: Ints) -> tuple[Change, Change]:
    """From each of two versions to the other."""
    _, one_each, questions = np.unique(evidence.questions[first], return_index=True, return_inverse=True)
    groups = evidence.groups[first[one_each]].tolist()
    a, b = ((np.bincount(questions, values[own]) / np.bincount(questions)).tolist() for own in (first, second))
    return Change(list(zip(groups, a, b, strict=True))), Change(list(zip(groups, b, a, strict=True)))


def _fails(*comparisons: Comparison) -> bool:
    return any(each.fired for each in settled(comparisons, DEFAULT_MAX_DROP / 100))


def gate_replay(evidence: Evidence, scores: Scores) -> GateReplay | None:
    """Gate each version against each other, once on the judge's scores and once on people's verdicts.

    None where no two versions share enough rated questions, or the labels support no gate on this judge.
    """
    chances, threshold = acceptance_chances(evidence, scores), threshold_row(evidence, scores, "balanced").threshold
    if chances is None:
        return None
    answered = ~evidence.unanswered
    chances = np.where(answered, chances, 0.0)
    passes = answered & (scores.values >= (-np.inf if threshold is None else scores.sign * threshold))
    verdicts = np.where(answered, np.nan_to_num(evidence.labels[scores.criterion].verdicts, nan=0.5), 0.0)
    outcomes = []
    for first, second in _version_pairs(evidence, scores):
        if count_groups(evidence.groups[first]) < fewest_groups(LEVEL):
            continue
        both_ways = (_changes(evidence, values, first, second) for values in (chances, passes.astype(float), verdicts))
        for by_chances, by_passes, by_people in zip(*both_ways, strict=True):
            gate_fails = _fails(Comparison("baseline", by_chances), Comparison("pass_rate", by_passes))
            outcomes.append((gate_fails, _fails(Comparison("baseline", by_people))))
    if not outcomes:
        return None
    return GateReplay(
        criterion=scores.criterion,
        judge=scores.judge,
        both_failed=outcomes.count((True, True)),
        both_passed=outcomes.count((False, False)),
        only_gate_failed=outcomes.count((True, False)),
        only_people_failed=outcomes.count((False, True)),
    )
