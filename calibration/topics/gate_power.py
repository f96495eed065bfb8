"""How often a gate on a judge would catch a real drop."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import ndtr, stdtrit

from calibration.analysis.evidence import Evidence, cached
from calibration.analysis.ranking import best_judge
from calibration.analysis.scores import Scores
from calibration.content.phrases import share
from calibration.content.section import Section
from calibration.findings import Finding
from calibration.gate_kernel.case import LEVEL, OVERALL_SHARE, PASS_RATE_SHARE, fewest_groups
from calibration.gate_kernel.model import DEFAULT_MAX_DROP
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Estimate, Floats, count_groups, renumber, undefined, with_interval
from calibration.stats.logistic import fit_curves
from calibration.stats.weights import relative
from calibration.topics.topic import Focus, Heading, Topic
from calibration.wording import counted

if TYPE_CHECKING:
    from calibration.report.build import Report

# A real drop: one answer in five goes from accepted to rejected.
REAL_DROP = 0.2
# A judge is recommended for the gate once it is shown to catch that more often than not.
RECOMMENDED_FROM = 0.5
USUAL_RUN = 100
_RESAMPLES = 200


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
    # It would be recommended for a run of `USUAL_RUN` questions, so what is lacking is not labels.
    lacks_questions: bool

    @property
    def is_too_weak(self) -> bool:
        return self.catches.is_below(RECOMMENDED_FROM)


@cached
def gate_power(evidence: Evidence, scores: Scores, max_drop: float = DEFAULT_MAX_DROP) -> GatePower:
    """For a run of as many questions as the judge has scored of one version, with every answer written anew."""
    fullest = np.bincount(evidence.version_codes[scores.given], minlength=1).argmax()
    run = scores.given & (evidence.version_codes == fullest)
    questions = len(np.unique(evidence.questions[run]))
    has_tags = len({item.tags for item in evidence.items}) > 1
    level = LEVEL * (1 - PASS_RATE_SHARE) * (OVERALL_SHARE if has_tags else 1)
    labelled, groups = evidence.labelled(scores), count_groups(evidence.groups[run])
    catches = in_usual_run = catch_rate(labelled, questions, groups, level, max_drop / 100)
    recommended = catches.is_above(RECOMMENDED_FROM)
    if 0 < questions < USUAL_RUN and not recommended:
        in_usual_run = catch_rate(labelled, USUAL_RUN, groups * USUAL_RUN // questions, level, max_drop / 100)
    return GatePower(
        criterion=scores.criterion,
        judge=scores.judge,
        drop=REAL_DROP,
        questions=questions,
        catches=catches,
        recommended=recommended,
        lacks_questions=not recommended and in_usual_run.is_above(RECOMMENDED_FROM),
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
    verdicts = labelled.acceptance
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


def _compute(evidence: Evidence, report: Report) -> Report:
    judges = (best_judge(evidence, name) for name in evidence.rated_criteria)
    return replace(report, gate_power=tuple(gate_power(evidence, scores) for scores in judges if scores))


def power_finding(row: GatePower) -> Finding:
    if row.catches.value is None:
        return Finding(f"It is too early to tell whether {row.judge} can gate releases.", row.catches.reason or "")
    facts = (
        f"If one answer in {round(1 / row.drop)} turned bad in a run of {counted(row.questions, 'question')}, a gate "
        f"on it alone would catch that {share(row.catches)} of the time."
    )
    if row.recommended:
        return Finding(f"{row.judge} is good enough to gate releases.", facts)
    if row.lacks_questions:
        return Finding(f"{row.judge} can gate releases of {USUAL_RUN} questions or more.", facts)
    if row.is_too_weak:
        advice = "Try another judge or a panel, or add questions."
        return Finding(f"{row.judge} is too weak to gate releases.", facts, advice=advice)
    return Finding(f"It is too early to tell whether {row.judge} can gate releases.", facts)


def _section(focus: Focus) -> Section | None:
    return (
        Section.of(Heading.CLOSENESS, [power_finding(gate_power(focus.evidence, focus.scores))])
        if focus.scores
        else None
    )


TOPIC = Topic("what a gate would catch", _compute, _section)
