"""The lowest threshold at which false passes stay under a limit (Tong, Feng and Li 2018), for grouped answers."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, betaln

from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Flags, Floats, Ints, count_groups
from calibration.stats.jackknife import ratio
from calibration.stats.rates import upper_bound
from calibration.stats.weights import relative, subset, typical_weight

# No team rates this many times what it has, so a promise that would take more is as good as unreachable.
_MOST_GROWTH = 1000.0
# Clumping is pooled over several cuts, since at any one it is noisy. benchmarks/promises.py chose these and the next.
_TOPS = (0.8, 0.85, 0.9, 0.95)
# A rejected answer in this top share may be a blind spot, and at most this much of an error is taken off for it.
_BLIND_SHARE, _BLIND_HEADROOM = 0.4, 1 / 3
# The length of the grids that are searched by bisection.
_STEPS = 10**7

__all__ = ["ThresholdSearch", "initial_false_block", "upper_bound"]


def design_effect(scores: Floats, groups: Ints) -> float:
    """How many rejected answers are worth one independent one (Kish 1965), judged by how the top scores clump."""
    marks = (scores >= np.quantile(scores, _TOPS)[:, None]) & (scores > scores.min())
    if not marks.any():
        return float(np.sum(np.bincount(groups) ** 2) / len(scores))
    centred, separate = marks - marks.mean(axis=1, keepdims=True), count_groups(groups)
    clumping = sum(np.sum(np.bincount(groups, each) ** 2) for each in centred) / np.sum(centred**2)
    # With few groups the clumping is too noisy to show that they are worth more than one answer each.
    return float(max(1.0, clumping, len(scores) / separate if separate < 10 else 1.0))


def anytime_evidence(errors: Floats | float, size: Floats | float, limit: float) -> Floats:
    """The logarithm of the evidence that an error rate is under `limit`.

    It is the likelihood ratio against `limit`, mixed over lower rates with a Beta(1/2, 1) prior (Robbins 1970). If the
    rate is not under the limit, the chance that it ever reaches 1 / risk is at most that risk, however often one looks.
    """
    rest = size - errors
    share_under = np.maximum(betainc(errors + 0.5, rest + 1, limit), 1e-300)
    mixed = np.log(share_under / (2 * np.sqrt(limit))) + betaln(errors + 0.5, rest + 1)
    return np.asarray(mixed - errors * np.log(limit) - rest * np.log1p(-limit))


def anytime_bound(errors: float, size: float, confidence: float) -> float:
    """An upper bound on an error rate that holds at every size at once. benchmarks/adaptive_promises.py checks it."""
    needed = -np.log(1 - confidence)
    step = bisect_left(range(_STEPS), True, lo=1, key=lambda at: anytime_evidence(errors, size, at / _STEPS) >= needed)
    return step / _STEPS


def _error_weight(labelled: Labelled, weights: Floats) -> float:
    """The weight of one false pass. They lie among the high scores, which an aimed draw thins."""
    scores, rejected = labelled.scores, labelled.rejected
    highest_rejected = rejected & (scores >= np.quantile(scores[rejected], 0.75))
    return max(typical_weight(weights, among) for among in (scores >= np.median(scores), highest_rejected, rejected))


def _headroom(labelled: Labelled) -> Floats:
    """How far each cut has come from the best rejected answer that fails towards the worst that passes, from 0 to 1.

    That share of one error is taken off (fractional order statistics: Hutson 1999). The way is measured in ranks among
    all labelled answers, not in scores: then it errs on the safe side for any judge whose higher scores are no more
    often rejected, however its scores bunch or tie. A rejected answer near the top may be a blind spot, where that
    doesn't hold, so less is taken off for it, and nothing if it ties for the best score.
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
    # Whether the bound must hold for a lead who stops rating when the promise appears.
    sequential: bool = False

    @classmethod
    def over(cls, labelled: Labelled, confidence: float) -> "ThresholdSearch":
        weights = relative(labelled.weights, len(labelled.scores))
        scores, groups = labelled.scores[labelled.rejected], labelled.groups[labelled.rejected]
        order, effect = np.argsort(scores), design_effect(scores, groups)
        shares = weights[labelled.rejected][order] / _error_weight(labelled, weights)
        from_each_up = np.append(shares[::-1].cumsum()[::-1], 0.0)
        passing = from_each_up[np.searchsorted(scores[order], labelled.gaps[:, 1])]
        # Part of an error is taken off only where errors are alike, and the labels were counted once.
        whole_errors = labelled.sequential or labelled.weights is not None
        headroom = np.zeros(len(passing)) if whole_errors else _headroom(labelled)
        return cls(passing / effect, headroom / effect, from_each_up[0] / effect, confidence, labelled.sequential)

    def bound(self, cut: int) -> float:
        """The upper confidence bound of false pass at a cut."""
        if self.sequential:
            return anytime_bound(self.errors[cut], self.size, self.confidence)
        return float(upper_bound(self.errors[cut] - self.headroom[cut], self.size, self.confidence))

    def _within(self, errors: Floats | float, size: Floats | float, limit: float) -> Flags:
        if self.sequential:
            return np.asarray(anytime_evidence(errors, size, limit) >= -np.log(1 - self.confidence))
        return upper_bound(errors, size, self.confidence) <= limit

    def lowest_cut_within(self, limit: float) -> int | None:
        """The most lenient cut whose bound is at most `limit`. The bound only falls as the cut rises."""
        errors = self.errors - self.headroom
        cut = bisect_left(range(len(errors)), True, key=lambda cut: bool(self._within(errors[cut], self.size, limit)))
        return cut if cut < len(self.errors) else None

    @property
    def least_plausible(self) -> float:
        """The lower bound of the error rate at the safest cut."""
        return 1 - float(upper_bound(self.size - self.errors[-1], self.size, self.confidence))

    def growth_needed(self, limit: float) -> float | None:
        """How many times the present labels would keep the promise at the safest cut, if its rate held."""
        growths = np.geomspace(1, _MOST_GROWTH, 2000)
        enough = self._within(self.errors[-1] * growths, self.size * growths, limit)
        return float(growths[enough.argmax()]) if enough.any() else None

    def fewest_for(self, limit: float) -> int:
        """How many independent answers a promise takes, even if the judge gets none of them wrong."""
        return bisect_left(range(_STEPS), True, lo=1, key=lambda size: bool(self._within(0.0, float(size), limit)))


def initial_false_block(labelled: Labelled) -> float:
    """The share of accepted answers that fail where the fewest others pass, which is where a promise is first kept."""
    good, best_other = labelled.scores[labelled.accepted], labelled.scores[~labelled.accepted].max()
    failing = (good <= best_other) & (good < labelled.scores.max())
    return float(np.average(failing, weights=subset(labelled.weights, labelled.accepted)))
