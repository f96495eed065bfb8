"""Whether one reviewer's reading is reliable enough to go without a second."""

from collections.abc import Sequence

from calibration.analysis.evidence import Evidence
from calibration.stats.agreement import alpha
from calibration.stats.estimate import Estimate
from calibration.study.model import Study
from calibration.topics.agreement import POOR_ALPHA

# Alpha's interval is wide here, since few answers with top ratings are read twice, and asking twice costs only time.
# So a value this low is acted on without it, once it rests on enough answers.
_NEAR_CHANCE, _ENOUGH_TWICE_RATED = 0.2, 25
_SURELY_UNDER = 0.5


def one_reading_is_unreliable(study: Study, criteria: Sequence[str]) -> bool:
    """Whether agreement on any of these criteria is near chance, or is poor and shown not to be moderate."""
    labels = Evidence(study).labels
    return any(_is_poor(alpha(labels[name].ratings)) for name in criteria if name in labels)


def _is_poor(found: Estimate) -> bool:
    if found.value is None:
        return False
    near_chance = found.value < _NEAR_CHANCE and found.n >= _ENOUGH_TWICE_RATED
    return near_chance or (found.value < POOR_ALPHA and found.is_below(_SURELY_UNDER))
