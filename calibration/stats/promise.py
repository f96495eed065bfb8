"""The lowest threshold at which false passes stay under a limit (Tong, Feng and Li 2018), for grouped answers."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from calibration.stats.cuts import Labelled
from calibration.stats.estimate import Floats, Ints, count_groups

# No team rates this many times what it has, so a promise that would take more is as good as unreachable.
_MOST_GROWTH = 1000.0


def design_effect(scores: Floats, groups: Ints) -> float:
    """How many rejected answers are worth one independent one, judged by how the top quarter clumps."""
    marks = scores >= np.quantile(scores, 0.75)
    if marks.all():
        marks = scores > scores.min()
    if not marks.any():
        return float(np.sum(np.bincount(groups) ** 2) / len(scores))
    centred, separate = marks - marks.mean(), count_groups(groups)
    clumping = np.sum(np.bincount(groups, centred) ** 2) / np.sum(centred**2)
    # With few groups the clumping is too noisy to show that they are worth more than one answer each.
    return float(max(1.0, clumping, len(scores) / separate if separate < 10 else 1.0))


def upper_bound(errors: Floats | float, size: Floats | float, confidence: float) -> Floats:
    """The one-sided Clopper-Pearson bound, for counts that need not be whole."""
    rest = np.asarray(size - errors)
    return np.where(rest > 0, betaincinv(errors + 1, np.maximum(rest, 1e-12), confidence), 1.0)


@dataclass(frozen=True)
class Walk:
    """False passes at every cut, in effective answers. The last cut is the safest."""

    errors: Floats
    size: float
    confidence: float

    @classmethod
    def over(cls, labelled: Labelled, confidence: float) -> "Walk":
        scores = np.sort(labelled.scores[labelled.rejected])
        effect = design_effect(labelled.scores[labelled.rejected], labelled.groups[labelled.rejected])
        passing = len(scores) - np.searchsorted(scores, labelled.gaps[:, 1])
        return cls(passing / effect, len(scores) / effect, confidence)

    def bound(self, cut: int) -> float:
        return float(upper_bound(self.errors[cut], self.size, self.confidence))

    def lowest_cut_within(self, limit: float) -> int | None:
        # The bound only falls as the cut rises, so the walk from the safe end is a search.
        low, high = 0, len(self.errors)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self.bound(middle) <= limit else (middle + 1, high)
        return low if low < len(self.errors) else None

    @property
    def least_plausible(self) -> float:
        """The lower bound of the error rate at the safest cut."""
        return 1 - float(upper_bound(self.size - self.errors[-1], self.size, self.confidence))

    def growth_needed(self, limit: float) -> float | None:
        """How many times the present labels would keep the promise at the safest cut, if its rate held."""
        growths = np.geomspace(1, _MOST_GROWTH, 2000)
        enough = upper_bound(self.errors[-1] * growths, self.size * growths, self.confidence) <= limit
        return float(growths[enough.argmax()]) if enough.any() else None


def fewest_for_promise(limit: float, confidence: float) -> int:
    """How many independent answers a promise takes, even if the judge gets none of them wrong."""
    return int(np.ceil(np.log(1 - confidence) / np.log(1 - limit)))
