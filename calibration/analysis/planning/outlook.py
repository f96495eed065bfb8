"""What the labels could establish once a batch is rated."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.stats.auc import MIN_EACH_SIDE
from calibration.stats.estimate import critical_value
from calibration.stats.neyman_pearson import upper_bound
from calibration.stats.rates import wilson

ASSUMED_FALSE_PASS = 0.25
_ASSUMED_REJECTED = 0.2
_MEASURED_FROM = 10


@dataclass(frozen=True, kw_only=True)
class Outlook:
    criterion: str
    labels: int
    share_rejected: float
    # Whether that share comes from the labels so far, or is a guess.
    measured: bool

    @property
    def rejected(self) -> int:
        return round(self.labels * self.share_rejected)

    @property
    def enough_for_threshold(self) -> bool:
        return min(self.rejected, self.labels - self.rejected) >= MIN_EACH_SIDE

    @property
    def false_pass_interval(self) -> tuple[float, float]:
        """Around `ASSUMED_FALSE_PASS`, if the answers were independent."""
        return wilson(ASSUMED_FALSE_PASS, self.rejected, critical_value(0.95))

    @property
    def best_promise(self) -> float:
        """What a judge that passes no rejected answer could promise."""
        return float(upper_bound(0.0, float(self.rejected), 0.95))


def outlook(evidence: Evidence, criterion: str, drawn_ids: Sequence[str]) -> Outlook:
    """The labels that there would be once these randomly drawn answers are rated too."""
    labels = evidence.labels[criterion]
    counting = (labels.rated | labels.waiting) & ~labels.targeted
    counting[[evidence.index[i] for i in drawn_ids if labels.criterion.applies_to(evidence.study.item_by_id[i])]] = True
    verdicts = labels.verdicts[labels.counting]
    measured, share = len(verdicts) >= _MEASURED_FROM, _ASSUMED_REJECTED
    if measured:
        share = (float(np.sum(1 - np.nan_to_num(verdicts, nan=0.5))) + 1) / (len(verdicts) + 2)
    return Outlook(criterion=criterion, labels=int(counting.sum()), share_rejected=share, measured=measured)
