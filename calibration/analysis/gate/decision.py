"""The gate's decision: which comparisons of a run with its baseline show a drop, at one error rate between them.

The gate and the report's replay both call `decide`. The exports carry a copy, which is tested against it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.stats.change import Change, fewest_groups, holm, paired_change, unpaired_change
from calibration.stats.estimate import Floats, Ints, count_groups, renumber

LEVEL = 0.05
# However many tags there are, the tests on all questions keep this much of the level.
OVERALL_SHARE = 0.6
# A mean drop under this share of the judge's range is wobble, unless steps of at least `REAL_STEP` bear it out.
WOBBLE = 0.03
REAL_STEP = 0.15


@dataclass(frozen=True, kw_only=True)
class Contrast:
    """A run and its baseline on some questions: a value for each, higher better, and NaN where a run has none."""

    new: Floats
    old: Floats
    # The questions of one conversation share a group.
    groups: Ints
    # From the judge's worst score to its best.
    span: float
    within_tag: bool = False


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What the test of one contrast found."""

    change: Change
    questions: int
    groups: int
    # The standard deviation of a question's difference.
    noise: float
    # The test's share of `LEVEL`.
    share: float = 0.0
    fired: bool = False

    @property
    def can_fire(self) -> bool:
        """Whether there are enough groups for any drop to stand out from chance."""
        return self.share > 0 and self.groups >= fewest_groups(LEVEL * self.share)


def decide(contrasts: Sequence[Contrast], *, paired: bool = True, quick: bool = False) -> list[Outcome]:
    """Test each contrast. Where nothing changed, the chance that any fires is at most `LEVEL`.

    With `quick`, a p-value that is far from every level is only approximate.
    """
    outcomes = [_paired(each, quick) if paired else _unpaired(each) for each in contrasts]
    shares = _shares(contrasts, outcomes)
    fired = holm([outcome.change.p_value for outcome in outcomes], shares, LEVEL)
    return [
        replace(outcome, share=share, fired=fires)
        for outcome, share, fires in zip(outcomes, shares, fired, strict=True)
    ]


def _paired(contrast: Contrast, quick: bool) -> Outcome:
    every = contrast.new - contrast.old
    both = ~np.isnan(every)
    differences, groups = every[both], renumber(contrast.groups[both])
    change = paired_change(differences, groups, quick=quick)
    if change.p_value <= LEVEL and -differences.mean() < WOBBLE * contrast.span:
        steps = np.where(np.abs(differences) >= REAL_STEP * contrast.span, differences, 0)
        change = replace(change, p_value=max(change.p_value, paired_change(steps, groups, quick=quick).p_value))
    noise = float(differences.std()) if len(differences) else 0.0
    return Outcome(change=change, questions=len(differences), groups=count_groups(groups), noise=noise)


def _unpaired(contrast: Contrast) -> Outcome:
    in_new, in_old = ~np.isnan(contrast.new), ~np.isnan(contrast.old)
    new, new_groups = contrast.new[in_new], renumber(contrast.groups[in_new])
    old, old_groups = contrast.old[in_old], renumber(contrast.groups[in_old])
    noise = float(np.sqrt(new.var() + old.var() * len(new) / len(old))) if len(new) and len(old) else 0.0
    return Outcome(
        change=unpaired_change(new, new_groups, old, old_groups),
        questions=len(new),
        groups=min(count_groups(new_groups), count_groups(old_groups)),
        noise=noise,
    )


def _shares(contrasts: Sequence[Contrast], outcomes: Sequence[Outcome]) -> list[float]:
    """Each test's share of the level. A tag too small ever to fire gets none, so it costs the others nothing."""
    tag_sizes = [outcome.groups for each, outcome in zip(contrasts, outcomes, strict=True) if each.within_tag]
    overall_tests = len(contrasts) - len(tag_sizes)
    tested_sizes = _testable(tag_sizes)
    shares = []
    for contrast, outcome in zip(contrasts, outcomes, strict=True):
        if not contrast.within_tag:
            shares.append((OVERALL_SHARE if tested_sizes else 1) / overall_tests)
        elif outcome.groups in tested_sizes:
            shares.append((1 - OVERALL_SHARE) / len(tested_sizes))
        else:
            shares.append(0.0)
    return shares


def _testable(sizes: Sequence[int]) -> list[int]:
    """The sizes of the largest tags: as many as can still fire once they divide the tags' share between them."""
    largest_first = sorted(sizes, reverse=True)
    for count in range(len(sizes), 0, -1):
        smallest = largest_first[count - 1]
        if smallest >= fewest_groups(LEVEL * (1 - OVERALL_SHARE) / count):
            return [size for size in sizes if size >= smallest]
    return []
