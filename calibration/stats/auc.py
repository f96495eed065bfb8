"""The chance that a judge scores an accepted answer above a rejected one. A tie counts half."""

import numpy as np

from calibration.stats.estimate import (
    MIN_GROUPS,
    Estimate,
    Flags,
    Floats,
    Ints,
    count_groups,
    critical_value,
    renumber,
    too_few_groups,
    undefined,
    with_interval,
    without_interval,
)
from calibration.stats.jackknife import blocks_of, jackknife_variance, ratio
from calibration.wording import counted

MIN_EACH_SIDE = 5


def auc_replicates(scores: Floats, accepted: Flags, blocks: Ints) -> Floats:
    """The AUC of all answers, then without each block in turn."""
    ranks = renumber(scores)
    size = ranks.max() + 1
    sides = []
    for side in (accepted, ~accepted):
        left_out = np.bincount((blocks[side] + 1) * size + ranks[side], minlength=(blocks.max() + 2) * size)
        sides.append(np.bincount(ranks[side], minlength=size) - left_out.reshape(-1, size))
    good, bad = sides
    wins = (good * (bad.cumsum(axis=1) - bad / 2)).sum(axis=1)
    return ratio(wins, good.sum(axis=1) * bad.sum(axis=1))


def auc(scores: Floats, accepted: Flags, groups: Ints, *, confidence: float = 0.95) -> Estimate:
    """The AUC with Newcombe's (2006) score interval, widened by the jackknife where answers come in groups."""
    n, good = len(scores), int(accepted.sum())
    bad = n - good
    if good == 0 or bad == 0:
        return undefined(n, f"It takes both kinds of answer, and people accepted {good} and rejected {bad}.")
    values = auc_replicates(scores, accepted, blocks_of(groups))
    value, replicates = float(values[0]), values[1:]
    if min(good, bad) < MIN_EACH_SIDE:
        few = f"{'rejected' if bad < good else 'accepted'} only {counted(min(good, bad), 'answer')}"
        return without_interval(value, n, f"People {few}; an interval needs {MIN_EACH_SIDE} on each side.")
    if len(replicates) < MIN_GROUPS:
        return too_few_groups(value, n, len(replicates))
    if np.isnan(replicates).any():
        return without_interval(value, n, "All the answers on one side are from one question or conversation.")
    if 0 < value < 1:
        inflation = max(1.0, jackknife_variance(replicates) / _variance(value, good, bad))
    else:
        # A perfect split shows nothing of how groups behave, so each counts as one answer.
        inflation = _variance(0.5, count_groups(groups[accepted]), count_groups(groups[~accepted]))
        inflation /= _variance(0.5, good, bad)
    reach = critical_value(confidence, len(replicates) - 1) ** 2 * inflation

    def end(outside: float) -> float:
        inside = value
        for _ in range(50):
            middle = (inside + outside) / 2
            if (middle - value) ** 2 <= reach * _variance(middle, good, bad):
                inside = middle
            else:
                outside = middle
        return inside

    return with_interval(value, end(0.0), end(1.0), n)


def _variance(area: float, good: int, bad: int) -> float:
    """Hanley and McNeil's variance, in Newcombe's form that treats both sides alike."""
    others = (good + bad) / 2 - 1
    return area * (1 - area) * (1 + others * ((1 - area) / (2 - area) + area / (1 + area))) / (good * bad)
