"""Whether a run scores worse than its baseline by more than chance. Differences are new less old, higher better."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from calibration.stats.estimate import (
    MIN_GROUPS,
    Estimate,
    Floats,
    Ints,
    count_groups,
    critical_value,
    too_few_groups,
    undefined,
    with_interval,
    without_interval,
)
from calibration.stats.rates import variance_of_mean

_EXACT_UP_TO = 18
_FLIPS = 20_000
# Past this many groups that changed, the normal curve matches the flips to well under their own noise.
_NORMAL_FROM = 200
# No sum of random signs has a tail over 3.18 times the normal curve's (Bentkus and Dzindzalieva 2015).
_SURELY_FIRES = 0.001 / 3.18
_SURELY_QUIET = 0.1
_POWER = 0.8


@dataclass(frozen=True, kw_only=True)
class Change:
    """The mean difference, and the chance of one as low if nothing had changed."""

    mean: Estimate
    p_value: float
    # How much higher the exact p-value may be, where there were too many flips to try them all.
    margin: float = 0.0


def _mean_difference(mean: float, variance: float, degrees: float, n: int) -> Estimate:
    if degrees + 1 < MIN_GROUPS:
        return too_few_groups(mean, n, int(degrees + 1))
    if variance < 1e-24:
        return without_interval(mean, n, "Every answer moved by the same amount." if mean else "No score changed.")
    half = critical_value(0.95, degrees) * np.sqrt(variance)
    return with_interval(mean, mean - half, mean + half, n)


def mean_change(differences: Floats, groups: Ints) -> Estimate:
    """The mean of paired differences, with Student's interval over their groups."""
    n, separate = len(differences), count_groups(groups)
    if n == 0:
        return undefined(0, "No question has a score in both runs.")
    variance = variance_of_mean(differences, groups) if separate > 1 else 0.0
    return _mean_difference(float(differences.mean()), variance, separate - 1, n)


def paired_change(differences: Floats, groups: Ints, *, quick: bool = False) -> Change:
    """A sign-flip test on each group's summed difference: exact, whatever the shape of the scores.

    With `quick`, the normal curve stands in for the flips where the p-value is far from any level in use.
    """
    sums = np.bincount(groups, differences).astype(float)
    sums = np.sort(sums[np.abs(sums) > 1e-12])
    p_value = _sign_flip(sums, quick)
    # Every run draws the same flips, so their error doesn't average out over runs.
    error = np.sqrt(p_value * (1 - p_value) / _FLIPS) if len(sums) > _EXACT_UP_TO else 0.0
    return Change(mean=mean_change(differences, groups), p_value=p_value, margin=float(3 * error))


def _sign_flip(sums: Floats, quick: bool) -> float:
    """The chance of a total as low, if each of these sorted sums were as likely up as down."""
    if len(sums) == 0:
        return 1.0
    normal = float(ndtr(sums.sum() / np.sqrt(np.sum(sums**2))))
    if len(sums) >= _NORMAL_FROM or (quick and not _SURELY_FIRES < normal < _SURELY_QUIET):
        return normal
    # Scores with few levels tie often, and a tie counts against firing. This settles it for the larger steps.
    sums = sums * np.abs(sums) ** 1e-4
    slack = 1e-9 * np.abs(sums).max()
    # Flipping some signs gives a total at least as low exactly when the flipped sums add up to zero or more.
    if len(sums) <= _EXACT_UP_TO:
        flipped = np.zeros(1)
        for each in sums:
            flipped = np.concatenate([flipped, flipped + each])
        return float(np.mean(flipped >= -slack))
    # One random byte flips eight sums at once, through a table of their 256 subsets.
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0)
    subsets = np.pad(sums, (0, -len(sums) % 8)).reshape(-1, 8) @ bits
    drawn = np.random.default_rng(0).integers(0, 256, (len(subsets), _FLIPS), dtype=np.uint8)
    flipped = np.zeros(_FLIPS)
    for totals, picks in zip(subsets, drawn, strict=True):
        flipped += totals.take(picks)
    return float((1 + np.count_nonzero(flipped >= -slack)) / (1 + _FLIPS))


def unpaired_change(new: Floats, new_groups: Ints, old: Floats, old_groups: Ints) -> Change:
    """Welch's t-test, for a run on other questions."""
    sizes = np.array([count_groups(new_groups), count_groups(old_groups)])
    if sizes.min() == 0:
        return Change(mean=undefined(len(new), "One of the runs has no score."), p_value=1.0)
    mean = float(new.mean() - old.mean())
    if sizes.min() < MIN_GROUPS:
        return Change(mean=too_few_groups(mean, len(new), int(sizes.min())), p_value=1.0)
    variances = np.array([variance_of_mean(new, new_groups), variance_of_mean(old, old_groups)])
    # Scores crowd at the top, and a small run that happens to miss the rare bad ones understates its own spread.
    pooled = np.concatenate([new, old]).var() * (1 / len(new) + 1 / len(old))
    variance = max(variances.sum(), pooled)
    if variance < 1e-24:
        return Change(mean=_mean_difference(mean, 0.0, sizes.min() - 1, len(new)), p_value=1.0)
    degrees = float(sizes.min() - 1)
    return Change(
        mean=_mean_difference(mean, variance, degrees, len(new)),
        p_value=float(stdtr(degrees, mean / np.sqrt(variance))),
    )


def holm(p_values: Sequence[float], weights: Sequence[float], level: float) -> list[bool]:
    """Which tests fire under Holm's step-down, each with its own share of the `level` that they have together."""
    fired = [False] * len(p_values)
    waiting = sorted((index for index, weight in enumerate(weights) if weight), key=lambda i: p_values[i] / weights[i])
    for position, index in enumerate(waiting):
        if p_values[index] > level * weights[index] / sum(weights[later] for later in waiting[position:]):
            break
        fired[index] = True
    return fired


def fewest_groups(level: float) -> int:
    """A sign-flip test on fewer groups than this can't reach `level`, even if every one of them falls."""
    return int(np.ceil(-np.log2(level)))


def answers_to_fire(
    *, answers: int, groups: int, fall: float, fall_spread: float, noise: float, level: float, min_drop: float = 0.0
) -> int | None:
    """About how many answers must turn bad for the paired test to fire four times in five; None if all wouldn't do.

    Each bad answer falls by `fall`, give or take `fall_spread`. `noise` is the standard deviation of the other
    differences. The mean must also fall by `min_drop`.
    """
    if groups < fewest_groups(level) or fall <= 0:
        return None
    bad = np.arange(1, answers + 1)
    # Answers that turn bad in one conversation add up before the test sees them.
    touched = groups * (1 - (1 - bad / answers) ** (answers / groups))
    chance = np.sqrt(answers * noise**2 + bad * fall_spread**2)
    seen = np.sqrt(chance**2 + bad * fall**2 * (1 - bad / answers))
    needed = np.maximum(-stdtrit(groups - 1, level) * seen, min_drop * answers) + ndtri(_POWER) * chance
    enough = (bad * fall >= needed) & (touched >= fewest_groups(level) - 0.5)
    return int(bad[enough.argmax()]) if enough.any() else None
