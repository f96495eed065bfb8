"""The lowest threshold at which false passes stay under a limit (Tong, Feng and Li 2018), for grouped answers."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Floats, Ints, count_groups
from calibration.stats.jackknife import ratio

# No team rates this many times what it has, so a promise that would take more is as good as unreachable.
_MOST_GROWTH = 1000.0
# Clumping is pooled over several cuts, since at any one it is noisy.
_TOPS = (0.8, 0.85, 0.9, 0.95)
_BLIND_SHARE, _BLIND_HEADROOM = 0.4, 1 / 3


def design_effect(scores: Floats, groups: Ints) -> float:
    """How many rejected answers are worth one independent one, judged by how the top scores clump."""
    marks = (scores >= np.quantile(scores, _TOPS)[:, None]) & (scores > scores.min())
    if not marks.any():
        return float(np.sum(np.bincount(groups) ** 2) / len(scores))
    centred, separate = marks - marks.mean(axis=1, keepdims=True), count_groups(groups)
    clumping = sum(np.sum(np.bincount(groups, each) ** 2) for each in centred) / np.sum(centred**2)
    # With few groups the clumping is too noisy to show that they are worth more than one answer each.
    return float(max(1.0, clumping, len(scores) / separate if separate < 10 else 1.0))


def upper_bound(errors: Floats | float, size: Floats | float, confidence: float) -> Floats:
    """The one-sided Clopper-Pearson bound, for counts that need not be whole."""
    rest = np.asarray(size - errors)
    return np.where(rest > 0, betaincinv(errors + 1, np.maximum(rest, 1e-12), confidence), 1.0)


def _headroom(labelled: Labelled) -> Floats:
    """How far each cut has come from the best rejected answer that fails towards the worst that passes, from 0 to 1.

    That share of one error is taken off (Hutson's fractional order statistics). The way is measured in ranks among all
    labelled answers, not in scores: then it errs on the safe side for any judge whose higher scores are no more often
    rejected, however its scores bunch or tie. A rejected answer near the top may be a blind spot, where that doesn't
    hold, so less is taken off for it, and nothing if it ties for the best score.
    """
    everything = np.sort(labelled.scores)
    rejected = np.searchsorted(everything, np.sort(labelled.scores[labelled.rejected]), side="right")
    cuts = np.searchsorted(everything, labelled.gaps[:, 0], side="right")
    failing = np.searchsorted(rejected, cuts, side="right")
    below, above = rejected[np.maximum(failing - 1, 0)], rejected[np.minimum(failing, len(rejected) - 1)]
    progress = np.nan_to_num(ratio((cuts - below).astype(float), (above - below).astype(float)))
    progress = np.where(above > (1 - _BLIND_SHARE) * len(everything), np.minimum(progress, _BLIND_HEADROOM), progress)
    return np.where((above == len(everything)) & (everything[-2] == everything[-1]), 0.0, progress)


@dataclass(frozen=True)
class ThresholdSearch:
    """False passes at every cut, in effective answers. The last cut is the safest."""

    errors: Floats
    headroom: Floats
    size: float
    confidence: float

    @classmethod
    def over(cls, labelled: Labelled, confidence: float) -> "ThresholdSearch":
        scores = np.sort(labelled.scores[labelled.rejected])
        effect = design_effect(labelled.scores[labelled.rejected], labelled.groups[labelled.rejected])
        passing = len(scores) - np.searchsorted(scores, labelled.gaps[:, 1])
        return cls(passing / effect, _headroom(labelled) / effect, len(scores) / effect, confidence)

    def bound(self, cut: int) -> float:
        """The upper confidence bound of false pass at a cut."""
        return float(upper_bound(self.errors[cut] - self.headroom[cut], self.size, self.confidence))

    def lowest_cut_within(self, limit: float) -> int | None:
        """The most lenient cut whose bound is at most `limit`. The bound only falls as the cut rises."""
        cut = bisect_left(range(len(self.errors)), True, key=lambda cut: self.bound(cut) <= limit)
        return cut if cut < len(self.errors) else None

    @property
    def least_plausible(self) -> float:
        """The lower bound of the error rate at the safest cut."""
        return 1 - float(upper_bound(self.size - self.errors[-1], self.size, self.confidence))

    def growth_needed(self, limit: float) -> float | None:
        """How many times the present labels would keep the promise at the safest cut, if its rate held."""
        growths = np.geomspace(1, _MOST_GROWTH, 2000)
        enough = upper_bound(self.errors[-1] * growths, self.size * growths, self.confidence) <= limit
        return float(growths[enough.argmax()]) if enough.any() else None


def initial_false_block(labelled: Labelled) -> float:
    """The share of accepted answers that fail where the fewest others pass, which is where a promise is first kept."""
    good, best_other = labelled.scores[labelled.accepted], labelled.scores[~labelled.accepted].max()
    return float(np.mean((good <= best_other) & (good < labelled.scores.max())))


def fewest_for_promise(limit: float, confidence: float) -> int:
    """How many independent answers a promise takes, even if the judge gets none of them wrong."""
    return int(np.ceil(np.log(1 - confidence) / np.log(1 - limit)))
