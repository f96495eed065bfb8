"""The chance that a judge scores an accepted answer above a rejected one. A tie counts half."""

from bisect import bisect_left

import numpy as np

from calibration.gate_kernel.change import MIN_GROUPS
from calibration.stats.difference import InfluenceEstimate
from calibration.stats.estimate import (
    Estimate,
    Flags,
    Floats,
    Ints,
    count_groups,
    critical_value,
    midranks,
    renumber,
    too_few_groups,
    undefined,
    with_interval,
    without_interval,
)
from calibration.stats.jackknife import blocks_of, jackknife_variance, ratio
from calibration.stats.weights import kish_size, relative, typical_weight
from calibration.wording import counted

# The fewest accepted, and rejected, answers for an interval. benchmarks/coverage.py checks those that are given.
MIN_EACH_SIDE = 5
# An interval's ends are searched on a grid this fine, since scipy.optimize takes a third of a second to import.
_STEPS = 2**40


def _below(values: Ints, among: Ints, weights: Floats) -> Floats:
    """The weight of those of `among` that lie under each value. A tie counts half."""
    order = np.argsort(among)
    ordered, up_to = among[order], np.append(0.0, weights[order].cumsum())
    under, not_above = (up_to[np.searchsorted(ordered, values, side)] for side in ("left", "right"))
    return np.asarray((under + not_above) / 2)


def auc_replicates(scores: Floats, accepted: Flags, blocks: Ints, weights: Floats | None = None) -> Floats:
    """The AUC of all answers, then without each block in turn."""
    ranks, count, weights = renumber(scores), blocks.max() + 1, relative(weights, len(scores))
    size, good, bad = ranks.max() + 1, blocks[accepted], blocks[~accepted]
    good_weights, bad_weights = weights[accepted], weights[~accepted]
    good_at, bad_at = (np.bincount(ranks[side], weights[side], size) for side in (accepted, ~accepted))
    goods, bads = np.bincount(good, good_weights, count), np.bincount(bad, bad_weights, count)
    won = np.bincount(good, good_weights * midranks(bad_at)[ranks[accepted]], count)
    lost = np.bincount(bad, bad_weights * (goods.sum() - midranks(good_at))[ranks[~accepted]], count)
    # A pair within one block is in both its wins and its losses, and must be taken out only once.
    keys = blocks * size + ranks
    below = _below(keys[accepted], keys[~accepted], bad_weights)
    within = np.bincount(good, good_weights * below, count) - goods * (bads.cumsum() - bads)
    wins = won.sum() - np.append(0, won + lost - within)
    pairs = (goods.sum() - np.append(0.0, goods)) * (bads.sum() - np.append(0.0, bads))
    return np.asarray(ratio(wins, pairs).round(14).clip(0, 1))


def auc(
    scores: Floats, accepted: Flags, groups: Ints, *, confidence: float = 0.95, weights: Floats | None = None
) -> Estimate:
    """The AUC with Newcombe's (2006) score interval, widened by the jackknife where answers come in groups."""
    return auc_with_influence(scores, accepted, groups, confidence=confidence, weights=weights).estimate


def auc_with_influence(
    scores: Floats,
    accepted: Flags,
    groups: Ints,
    *,
    copies: float = 1,
    confidence: float = 0.95,
    weights: Floats | None = None,
) -> InfluenceEstimate:
    """The AUC, with each group's influence on it.

    `copies` is how many rows each answer has, where it is held against each of its reviewers in turn.
    """
    if accepted.all() or not accepted.any():
        counts = f"accepted {int(accepted.sum() / copies)} and rejected {int((~accepted).sum() / copies)}"
        reason = f"It takes both kinds of answer, and people {counts}."
        return InfluenceEstimate(undefined(round(len(scores) / copies), reason), np.zeros(0))
    values = auc_replicates(scores, accepted, blocks_of(groups), weights)
    estimate = _with_interval(values, accepted, groups, relative(weights, len(scores)), copies, confidence)
    return InfluenceEstimate(estimate, values[0] - values[1:], stepwise=False)


def _with_interval(
    values: Floats, accepted: Flags, groups: Ints, weights: Floats, copies: float, confidence: float
) -> Estimate:
    n, good = round(len(accepted) / copies), round(accepted.sum() / copies)
    bad = n - good
    value, replicates = float(values[0]), values[1:]
    if min(good, bad) < MIN_EACH_SIDE:
        few = f"{'rejected' if bad < good else 'accepted'} only {counted(min(good, bad), 'answer')}"
        return without_interval(value, n, f"People {few}; it takes {MIN_EACH_SIDE} accepted and as many rejected.")
    if len(replicates) < MIN_GROUPS:
        return too_few_groups(value, n, len(replicates))
    if np.isnan(replicates).any():
        return without_interval(value, n, "All the answers on one side are from one question or conversation.")
    good_size = good * kish_size(weights[accepted]) / accepted.sum()
    bad_size = bad * kish_size(weights[~accepted]) / (~accepted).sum()
    if 0 < value < 1:
        inflation = max(1.0, jackknife_variance(replicates) / _variance(value, good_size, bad_size))
    else:
        # A perfect split shows nothing of how groups behave, so each counts as one answer.
        inflation = _variance(0.5, count_groups(groups[accepted]), count_groups(groups[~accepted]))
        inflation /= _variance(0.5, good, bad)
    # What lowers an AUC is a rejected answer among the accepted, and one that was missed would weigh as they do.
    missed = typical_weight(weights[accepted]) / typical_weight(weights[~accepted])
    reach = critical_value(confidence, len(replicates) - 1) ** 2

    def end(outside: float, widening: float) -> float:
        """The furthest area towards `outside` that is within reach of the value."""

        def area(step: int) -> float:
            return value + (outside - value) * step / _STEPS

        def too_far(step: int) -> bool:
            return (area(step) - value) ** 2 > reach * widening * _variance(area(step), good_size, bad_size)

        return area(bisect_left(range(_STEPS), True, lo=1, key=too_far) - 1)

    return with_interval(value, end(0.0, max(inflation, missed)), end(1.0, inflation), n)


def _variance(area: float, good: float, bad: float) -> float:
    """Hanley and McNeil's (1982) variance, in Newcombe's (2006) form that treats both sides alike."""
    others = (good + bad) / 2 - 1
    return area * (1 - area) * (1 + others * ((1 - area) / (2 - area) + area / (1 + area))) / (good * bad)
