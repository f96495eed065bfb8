"""Whether one reviewer's reading is reliable enough to go without a second."""

from collections.abc import Sequence

from calibration.analysis.evidence import Evidence
from calibration.stats.agreement import alpha
from calibration.study.model import Study

# Below this alpha, people's verdicts are too noisy to hold a judge to.
POOR_ALPHA = 0.4
# It is asked after every second opinion, so a low value alone would often be chance.
_SURELY_UNDER = 0.5


def one_reading_is_unreliable(study: Study, criteria: Sequence[str]) -> bool:
    """Whether agreement on any of these criteria is poor, and its interval rules out that it is moderate."""
    labels = Evidence(study).labels
    found = [alpha(labels[name].ratings) for name in criteria if name in labels]
    return any(each.value is not None and each.value < POOR_ALPHA and each.is_below(_SURELY_UNDER) for each in found)
