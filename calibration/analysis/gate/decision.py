"""The gate's decision: which comparisons of a run with its baseline show a drop, at one error rate between them.

The gate and the report's replay both call `decide`. The exports carry a copy, which is tested against it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from calibration.stats.change import Change, fewest_groups, holm, mean_change, paired_change, unpaired_change
from calibration.stats.estimate import Estimate, Floats, Ints, count_groups, renumber

LEVEL = 0.05
# The smallest drop in acceptance that fails a run, in points, unless the user says otherwise.
DEFAULT_MAX_DROP = 3.0
# A collapse of the pass rate is tested at 0.1%, which costs the other tests next to nothing.
PASS_RATE_SHARE = 0.02
# However many tags there are, the tests on all questions keep this much of the rest.
OVERALL_SHARE = 0.6
# On raw scores, a mean drop under this share of the judge's range is wobble, unless steps of at least `REAL_STEP`
# bear it out.
WOBBLE = 0.03
REAL_STEP = 0.15
_ROUNDING = 1e-9

# All questions, against the baseline or the anchor; one tag's questions; or whether answers reach the threshold.
Kind = Literal["baseline", "anchor", "tag", "pass_rate"]


@dataclass(frozen=True, kw_only=True)
class Contrast:
    """Two runs on some questions: a value for each, higher better, and NaN where a run has none."""

    new: Floats
    old: Floats
    # The questions of one conversation share a group.
    groups: Ints
    kind: Kind = "baseline"
    # For chances of acceptance: the smallest mean drop that matters.
    min_drop: float = 0.0
    # For raw scores: from the judge's worst to its best.
    span: float = 0.0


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
    p_values = [
        outcome.change.p_value + outcome.change.margin if _matters(contrast, outcome.change.mean) else 1.0
        for contrast, outcome in zip(contrasts, outcomes, strict=True)
    ]
    return [
        replace(outcome, share=share, fired=fires)
        for outcome, share, fires in zip(outcomes, shares, holm(p_values, shares, LEVEL), strict=True)
    ]


def measure(contrast: Contrast, *, paired: bool = True) -> Estimate:
    """The mean change with its interval, without a test."""
    return mean_change(*_differences(contrast)) if paired else _unpaired(contrast).change.mean


def _matters(contrast: Contrast, change: Estimate) -> bool:
    return change.value is not None and -change.value >= contrast.min_drop - _ROUNDING


def _differences(contrast: Contrast) -> tuple[Floats, Ints]:
    every = contrast.new - contrast.old
    both = ~np.isnan(every)
    return every[both], renumber(contrast.groups[both])


def _paired(contrast: Contrast, quick: bool) -> Outcome:
    differences, groups = _differences(contrast)
    change = paired_change(differences, groups, quick=quick)
    if change.p_value <= LEVEL and -differences.mean() < WOBBLE * contrast.span:
        steps = np.where(np.abs(differences) >= REAL_STEP * contrast.span, differences, 0)
        weaker = max(change, paired_change(steps, groups, quick=quick), key=lambda each: each.p_value + each.margin)
        change = replace(weaker, mean=change.mean)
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
    kinds = Counter(contrast.kind for contrast in contrasts)
    rest = 1 - PASS_RATE_SHARE if kinds["pass_rate"] else 1.0
    tag_sizes = [outcome.groups for each, outcome in zip(contrasts, outcomes, strict=True) if each.kind == "tag"]
    tested_sizes = _testable(tag_sizes, rest * (1 - OVERALL_SHARE))
    for_tags = rest * (1 - OVERALL_SHARE) if tested_sizes else 0.0
    shares = []
    for contrast, outcome in zip(contrasts, outcomes, strict=True):
        if contrast.kind == "pass_rate":
            shares.append(PASS_RATE_SHARE / kinds["pass_rate"])
        elif contrast.kind == "tag":
            shares.append(for_tags / len(tested_sizes) if outcome.groups in tested_sizes else 0.0)
        else:
            shares.append((rest - for_tags) / (kinds["baseline"] + kinds["anchor"]))
    return shares


def _testable(sizes: Sequence[int], share: float) -> list[int]:
    """The sizes of the largest tags: as many as can still fire once they divide the tags' share between them."""
    largest_first = sorted(sizes, reverse=True)
    for count in range(len(sizes), 0, -1):
        smallest = largest_first[count - 1]
        if smallest >= fewest_groups(LEVEL * share / count):
            return [size for size in sizes if size >= smallest]
    return []
