"""The places where a threshold can lie, and what one gets wrong there. Higher scores are better throughout."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calibration.stats.auc import auc
from calibration.stats.estimate import Estimate, Flags, Floats, Ints
from calibration.stats.rates import rate

# Embedding scores are often single precision, where 1.0 and 1.0000001 are the same score.
_ROUNDING_ERROR = 5e-7


@dataclass(frozen=True, kw_only=True)
class ErrorRates:
    false_pass: Estimate
    false_block: Estimate


@dataclass(frozen=True)
class Labelled:
    """Scored answers with people's verdict on each: 1 accepted, 0 rejected, NaN undecided."""

    scores: Floats
    verdicts: Floats
    groups: Ints

    @property
    def accepted(self) -> Flags:
        return np.equal(self.verdicts, 1)

    @property
    def rejected(self) -> Flags:
        return np.equal(self.verdicts, 0)

    @property
    def undecided(self) -> Flags:
        return np.isnan(self.verdicts)

    @cached_property
    def auc(self) -> Estimate:
        decided = ~self.undecided
        return auc(self.scores[decided], self.accepted[decided], self.groups[decided])

    @cached_property
    def gaps(self) -> Floats:
        """Each two neighbouring scores, as rows. Scores that differ only by rounding error have no gap between them."""
        distinct = np.unique(self.scores)
        gaps = np.stack([distinct[:-1], distinct[1:]], axis=1)
        return np.asarray(gaps[np.diff(distinct) > _ROUNDING_ERROR * np.abs(gaps).max(axis=1, initial=0)])

    def counting_splits_as(self, verdict: int) -> "Labelled":
        return Labelled(self.scores, np.nan_to_num(self.verdicts, nan=verdict), self.groups)

    def mirrored(self) -> "Labelled":
        """The same problem with good and bad swapped, so that false blocks become false passes."""
        return Labelled(-self.scores, 1 - self.verdicts, self.groups)

    def error_rates(self, threshold: float, confidence: float = 0.95) -> ErrorRates:
        """False pass and false block, where an answer passes from `threshold` up."""
        passes = self.scores >= threshold

        def errors(side: Flags, wrong: Flags, sign: int, empty: str) -> Estimate:
            groups, towards = self.groups[side], sign * self.scores[side]
            found = rate(wrong[side], groups, empty=empty, confidence=confidence)
            if found.value != 0 or found.high is None:
                return found
            # Without an error, nothing shows how errors clump. The rate is still no higher than at the first error.
            first = rate(towards == towards.max(), groups, empty=empty, confidence=confidence)
            return replace(found, high=min(found.high, first.high)) if first.high is not None else found

        return ErrorRates(
            false_pass=errors(self.rejected, passes, 1, "People rejected no answer."),
            false_block=errors(self.accepted, ~passes, -1, "People accepted no answer."),
        )


def between(below: float, above: float) -> float:
    """The shortest decimal nearest the midpoint of two scores, so that rounding moves no answer across it."""
    middle, margin = below / 2 + above / 2, (above - below) * 1e-6
    coarsest = -int(np.ceil(np.log10(max(abs(below), abs(above)))))
    candidates = (round(float(middle), digits) for digits in range(coarsest, coarsest + 18))
    return next((cut for cut in candidates if below + margin < cut < above - margin), float(middle)) + 0.0
