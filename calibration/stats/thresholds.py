"""Choosing a threshold under one of three policies, or saying why there is none."""

import math
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from calibration.errors import InputError
from calibration.gate_kernel.change import MIN_GROUPS
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.cuts import ErrorRates, Labelled, between
from calibration.stats.estimate import (
    Estimate,
    as_floats,
    as_groups,
    as_verdicts,
    check_share,
    count_groups,
    renumber,
    undefined,
    with_interval,
)
from calibration.stats.logistic import fit_curves
from calibration.stats.neyman_pearson import ThresholdSearch
from calibration.stats.weights import relative, subset
from calibration.wording import counted, percent

Policy = Literal["balanced", "cautious", "lenient"]
Status = Literal["ok", "no_signal", "unreachable", "needs_labels"]
POLICIES: tuple[Policy, ...] = get_args(Policy)

# A judge with this few distinct scores has cuts whose error rates lie far apart.
_COARSE_CUTS = 10
# A neighbouring cut is named if this share of the resamples (Efron 1979) choose it. These three are our own
# conventions: they decide only what is mentioned, and move no threshold.
_RESAMPLES = 200
_RIVAL_SHARE = 0.2


@dataclass(frozen=True, kw_only=True)
class Neighbour(ErrorRates):
    """The next cut of a coarse judge, which `share` of the resampled studies chose instead."""

    threshold: float
    share: float


@dataclass(frozen=True, kw_only=True)
class Threshold:
    """A threshold with its error rates or, where `status` is not `ok`, the `reason` that there is none.

    The rate that `cautious` or `lenient` promises has a one-sided interval, from 0 to the bound that keeps the promise.
    """

    policy: Policy
    status: Status
    threshold: float | None
    false_pass: Estimate
    false_block: Estimate
    accepted: int
    rejected: int
    undecided: int
    confidence: float
    max_error: float | None = None
    labels_needed: int | None = None
    tightest_promise: float | None = None
    reason: str | None = None
    if_splits_rejected: ErrorRates | None = None
    if_splits_accepted: ErrorRates | None = None
    neighbour: Neighbour | None = None
    # Of the answers that pass, the share that people don't accept, from 0 to a one-sided bound.
    bad_among_passed: Estimate | None = None

    @property
    def provisional(self) -> bool:
        return self.undecided > 0


def recommend_threshold(
    scores: ArrayLike,
    accepted: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    policy: Policy = "balanced",
    max_error: float = 0.1,
    higher_is_better: bool = True,
    confidence: float = 0.95,
) -> Threshold:
    """Recommend a threshold from answers that were drawn at random, scored by a judge and labelled by people.

    `accepted` is True or False, or NaN for an even split. Answers with a NaN score are left out. `balanced` weighs both
    errors alike; `cautious` promises that false passes, and `lenient` that false blocks, are at most `max_error`.

    >>> recommend_threshold([0.1, 0.2, 0.3] * 10 + [0.7, 0.8, 0.9] * 10, [False] * 30 + [True] * 30).threshold
    0.5
    """
    if policy not in POLICIES:
        raise InputError(f"policy must be one of {', '.join(POLICIES)}, not {policy!r}.")
    values = as_floats("scores", scores)
    verdicts, codes = as_verdicts(accepted, len(values)), as_groups(groups, len(values))
    scored, sign = ~np.isnan(values), 1 if higher_is_better else -1
    labelled = Labelled(sign * values[scored], verdicts[scored], codes[scored])
    return choose_threshold(labelled, policy=policy, max_error=max_error, sign=sign, confidence=confidence)


def choose_threshold(
    labelled: Labelled, *, policy: Policy, max_error: float = 0.1, sign: int = 1, confidence: float = 0.95
) -> Threshold:
    """Choose the policy's threshold, or say why there is none.

    `labelled` holds the judge's scores times `sign`; the threshold is on the judge's own scale.
    """
    check_share("max_error", max_error)
    check_share("confidence", confidence)
    none = "There is no threshold."
    blank = Threshold(
        policy=policy,
        status="needs_labels",
        threshold=None,
        false_pass=undefined(labelled.rejected.sum(), none),
        false_block=undefined(labelled.accepted.sum(), none),
        accepted=int(labelled.accepted.sum()),
        rejected=int(labelled.rejected.sum()),
        undecided=int(labelled.undecided.sum()),
        confidence=confidence,
        max_error=None if policy == "balanced" else max_error,
    )
    if labelled.no_promise and (policy != "balanced" or len(labelled.scores) == 0):
        return replace(blank, reason=labelled.no_promise)
    # Both promises are the same search: `lenient` is `cautious` with good and bad swapped.
    bounded = (labelled.mirrored() if policy == "lenient" else labelled).counting_splits_as(0)
    search = None
    if policy != "balanced" and bounded.rejected.any() and len(bounded.gaps):
        search = ThresholdSearch.over(bounded, confidence)
    chosen = _too_few(blank, labelled, search) or _no_signal(blank, labelled)
    if chosen is None:
        chosen = _neyman_pearson(blank, labelled, bounded, search, max_error) if search else _balanced(blank, labelled)
    threshold = chosen.threshold
    if threshold is None:
        return replace(chosen, tightest_promise=search.bound(-1) if search else None)
    if not labelled.no_promise:
        chosen = replace(chosen, bad_among_passed=labelled.bad_among_passed(threshold, confidence))
    if chosen.provisional:
        rates = [labelled.counting_splits_as(verdict).error_rates(threshold, confidence) for verdict in (0, 1)]
        chosen = replace(chosen, if_splits_rejected=rates[0], if_splits_accepted=rates[1])
    neighbour = chosen.neighbour and replace(chosen.neighbour, threshold=sign * chosen.neighbour.threshold + 0.0)
    return replace(chosen, threshold=sign * threshold + 0.0, neighbour=neighbour)


def _labels_for(labelled: Labelled, growth: float) -> int:
    """How many more labels make `growth` times the present ones."""
    return max(1, math.ceil(len(labelled.scores) * (growth - 1) - 1e-9))


def _too_few(blank: Threshold, labelled: Labelled, search: ThresholdSearch | None) -> Threshold | None:
    """The refusal for too few labels, if it applies."""
    fewer = min(blank.accepted, blank.rejected)
    if fewer >= MIN_EACH_SIDE and labelled.auc.low is not None:
        return None
    if fewer >= MIN_EACH_SIDE:
        reason = labelled.auc.reason
        growth = max(2.0, MIN_GROUPS / count_groups(labelled.groups))
    else:
        reason = (
            f"People accepted {counted(blank.accepted, 'answer')} and rejected {blank.rejected}; "
            f"a threshold needs at least {MIN_EACH_SIDE} of each."
        )
        if fewer == 0:
            return replace(blank, reason=reason)
        growth = MIN_EACH_SIDE / fewer
    if search and blank.max_error:
        at_best = search.fewest_for(blank.max_error) / search.size
        growth = max(growth, search.growth_needed(blank.max_error) or at_best)
    return replace(blank, reason=reason, labels_needed=_labels_for(labelled, growth))


def _no_signal(blank: Threshold, labelled: Labelled) -> Threshold | None:
    """The refusal for a judge no better than a coin, if it applies."""
    area = labelled.auc
    if area.low is None or area.high is None or (area.low > 0.5 and len(labelled.gaps)):
        return None
    figure = f"AUC {area.value:.2f}, from {area.low:.2f} to {area.high:.2f}"
    if area.high < 0.5:
        reason = f"The judge scores rejected answers better than accepted ones ({figure}). Is its direction right?"
    else:
        reason = f"The judge is not shown to tell accepted from rejected answers better than a coin ({figure})."
    return replace(blank, status="no_signal", reason=reason)


def _neyman_pearson(
    blank: Threshold, labelled: Labelled, bounded: Labelled, search: ThresholdSearch, limit: float
) -> Threshold:
    """The most useful threshold whose error rate is shown to be within `limit` (Tong, Feng and Li 2018).

    It is never on the riskier side of `balanced`, so the three policies are always in order.
    """
    cautious = blank.policy == "cautious"
    cut = search.lowest_cut_within(limit)
    size = int(bounded.rejected.sum())
    if cut is None:
        wrong = int(np.sum(bounded.scores[bounded.rejected] >= bounded.gaps[-1, 1]))
        kind, verb, end = ("rejected", "passes", "strictest") if cautious else ("accepted", "fails", "mildest")
        reason = (
            f"Even at its {end}, the judge {verb} {wrong} of the {size} {kind} answers"
            f"{' (splits included)' if blank.undecided else ''}, so the tightest promise now is "
            f"{percent(math.ceil(100 * search.bound(-1) - 1e-9) / 100)}, not {percent(limit)}."
        )
        if search.least_plausible > limit:
            return replace(blank, status="unreachable", reason=f"{reason} More labels won't change that.")
        if (growth := search.growth_needed(limit)) is None:
            return replace(blank, reason=f"{reason} At that rate, no number of labels would do.")
        return replace(blank, reason=reason, labels_needed=_labels_for(labelled, growth))
    direction = 1 if cautious else -1
    if (balanced := _balanced(blank, labelled, resamples=0).threshold) is not None:
        cut = max(cut, int(np.searchsorted(bounded.gaps[:, 1], direction * balanced)))
    threshold = direction * between(*bounded.gaps[cut])
    rates = labelled.counting_splits_as(0 if cautious else 1).error_rates(threshold, blank.confidence)
    kept = with_interval(search.errors[cut] / search.size, 0, search.bound(cut), size)
    return replace(
        blank,
        status="ok",
        threshold=threshold,
        false_pass=kept if cautious else rates.false_pass,
        false_block=rates.false_block if cautious else kept,
    )


def _balanced(blank: Threshold, labelled: Labelled, resamples: int = _RESAMPLES) -> Threshold:
    """The threshold where a logistic fit with balanced classes crosses one half.

    That weighs both errors alike, as Youden's (1950) index does, but the fit is steadier than the best cut seen.
    """
    decided, gaps = ~labelled.undecided, labelled.gaps
    scores, verdicts = labelled.scores[decided], labelled.verdicts[decided]
    draws = relative(subset(labelled.weights, decided), len(scores))[None]
    if coarse := len(gaps) <= _COARSE_CUTS:
        # Answers with the same score and verdict are one row, which keeps the resamples cheap.
        rows, row_of = np.unique(np.stack([scores, verdicts], axis=1), axis=0, return_inverse=True)
        blocks = renumber(labelled.groups[decided]) % 1000
        tallies = np.zeros((blocks.max() + 1, len(rows)))
        np.add.at(tallies, (blocks, row_of), draws[0])
        picks = np.random.default_rng(0).multinomial(len(tallies), [1 / len(tallies)] * len(tallies), resamples)
        draws = np.vstack([tallies.sum(axis=0), picks @ tallies])
        scores, verdicts = rows.T
    good, total = draws @ verdicts, draws.sum(axis=1)
    side = np.where(verdicts == 1, good[:, None], (total - good)[:, None])
    weights = draws * total[:, None] / (2 * np.where(side > 0, side, 1))
    crossings = fit_curves(scores, verdicts, weights, counts=draws[0]).crossings
    if np.isnan(crossings[0]):
        reason = "A few extreme scores outweigh the rest, so higher scores don't go with accepted answers on the whole."
        return replace(blank, status="no_signal", reason=reason)
    cuts = np.searchsorted(gaps[:, 1], crossings[~np.isnan(crossings)]).clip(0, len(gaps) - 1)
    threshold = between(*gaps[cuts[0]])
    rates = labelled.error_rates(threshold, blank.confidence)
    chosen = replace(
        blank, status="ok", threshold=threshold, false_pass=rates.false_pass, false_block=rates.false_block
    )
    others = np.bincount(cuts[cuts != cuts[0]], minlength=1) / _RESAMPLES
    if not coarse or others.max() < _RIVAL_SHARE:
        return chosen
    rival = between(*gaps[others.argmax()])
    there = labelled.error_rates(rival, blank.confidence)
    neighbour = Neighbour(
        threshold=rival, share=float(others.max()), false_pass=there.false_pass, false_block=there.false_block
    )
    return replace(chosen, neighbour=neighbour)
