"""The places where a threshold can lie, and what one gets wrong there. Higher scores are better throughout."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calibration.stats.auc import MIN_EACH_SIDE, auc
from calibration.stats.estimate import Estimate, Flags, Floats, Ints
from calibration.stats.logistic import Curve, fit_curves
from calibration.stats.rates import rate, rate_at_most
from calibration.stats.weights import relative, subset, typical_weight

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
    weights: Floats | None = None
    # The lead watches the figures while labels come in, and may stop when they please.
    sequential: bool = False
    # Why no promise can rest on these labels, if none can.
    no_promise: str | None = None

    @property
    def accepted(self) -> Flags:
        return np.equal(self.verdicts, 1)

    @property
    def rejected(self) -> Flags:
        return np.equal(self.verdicts, 0)

    @property
    def undecided(self) -> Flags:
        return np.isnan(self.verdicts)

    @property
    def acceptance(self) -> Floats:
        """The verdicts, with an even split as half an acceptance."""
        return np.nan_to_num(self.verdicts, nan=0.5)

    @cached_property
    def auc(self) -> Estimate:
        decided = ~self.undecided
        return auc(
            self.scores[decided], self.accepted[decided], self.groups[decided], weights=subset(self.weights, decided)
        )

    @cached_property
    def gaps(self) -> Floats:
        """Each two neighbouring scores, as rows. Scores that differ only by rounding error have no gap between them."""
        distinct = np.unique(self.scores)
        gaps = np.stack([distinct[:-1], distinct[1:]], axis=1)
        return np.asarray(gaps[np.diff(distinct) > _ROUNDING_ERROR * np.abs(gaps).max(axis=1, initial=0)])

    def counting_splits_as(self, verdict: int) -> "Labelled":
        return replace(self, verdicts=np.nan_to_num(self.verdicts, nan=verdict))

    def mirrored(self) -> "Labelled":
        """The same problem with good and bad swapped, so that false blocks become false passes."""
        return replace(self, scores=-self.scores, verdicts=1 - self.verdicts)

    def acceptance_curve(self) -> Curve | None:
        """The chance that people accept an answer, by its score. An even split counts as half an acceptance.

        None with too few answers on a side, or where the curve doesn't rise.
        """
        if min(self.accepted.sum(), self.rejected.sum()) < MIN_EACH_SIDE:
            return None
        weights = relative(self.weights, len(self.scores))
        curve = fit_curves(self.scores, self.acceptance, weights[None], counts=weights).first
        return curve if curve.slope > 0 else None

    def error_rate(self, side: Flags, wrong: Flags, *, empty: str = "", confidence: float = 0.95) -> Estimate:
        """The share of the answers on one side that are `wrong`. An error that was missed weighs as those do."""
        unseen = None if self.weights is None else typical_weight(self.weights, wrong)
        return rate(
            wrong[side],
            self.groups[side],
            empty=empty,
            confidence=confidence,
            weights=subset(self.weights, side),
            unseen_weight=unseen,
        )

    def error_rates(self, threshold: float, confidence: float = 0.95) -> ErrorRates:
        """False pass and false block, where an answer passes from `threshold` up."""
        passes = self.scores >= threshold

        def errors(side: Flags, wrong: Flags, towards: Floats, empty: str) -> Estimate:
            found = self.error_rate(side, wrong, empty=empty, confidence=confidence)
            if found.value != 0 or found.high is None:
                return found
            # Without an error, nothing shows how errors clump. The rate is still no higher than at the first error.
            first = self.error_rate(side, towards >= towards[side].max(), confidence=confidence)
            return found if first.high is None else replace(found, high=min(found.high, first.high))

        return ErrorRates(
            false_pass=errors(self.rejected, passes, self.scores, "People rejected no answer."),
            false_block=errors(self.accepted, ~passes, -self.scores, "People accepted no answer."),
        )

    def bad_among_passed(self, threshold: float, confidence: float = 0.95) -> Estimate:
        """Of the answers that pass, the share that people don't accept, with an upper bound. Splits count as bad."""
        passes = self.scores >= threshold
        return rate_at_most(
            ~self.accepted[passes],
            self.groups[passes],
            empty="The judge passes none of the rated answers.",
            confidence=confidence,
            weights=subset(self.weights, passes),
        )


def between(below: float, above: float) -> float:
    """The shortest decimal nearest the midpoint of two scores, so that rounding moves no answer across it."""
    middle, margin = below / 2 + above / 2, (above - below) * 1e-6
    coarsest = -int(np.ceil(np.log10(max(abs(below), abs(above)))))
    candidates = (round(float(middle), digits) for digits in range(coarsest, coarsest + 18))
    return next((cut for cut in candidates if below + margin < cut < above - margin), float(middle)) + 0.0
