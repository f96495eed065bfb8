"""Which of the answers that were read are asked about each failure mode: two-phase sampling (Neyman 1938)."""

from collections.abc import Collection

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.labels import Labels
from calibration.identity import short_digest

# tests/modes/test_rates.py checks the intervals that these sizes give.
MOST_FAILED, FEWEST_ACCEPTED = 100, 20


def follow_up_chances(evidence: Evidence, read: Labels, drawn_before: Collection[str]) -> dict[str, float]:
    """The answers to ask, each with its chance of having been both read and drawn now.

    They are the failed ones, and a random sample of the rest, since a first reading misses some failures. Answers keep
    their random order from one draw to the next, so a later draw takes in the earlier ones.
    """
    # Not by what was said of the modes: a chance that follows the outcome would bias its rate.
    graded = [each for each in evidence.rated_labels.values() if each.criterion.levels]
    failed = np.any([each.counting & (each.verdicts != 1) for each in graded], axis=0)
    chances: dict[str, float] = {}
    for stratum in (read.counting & failed, read.counting & ~failed):
        ids = sorted((evidence.items[at].id for at in np.flatnonzero(stratum)), key=_place_in_line)
        wanted = MOST_FAILED if (stratum & failed).any() else max(FEWEST_ACCEPTED, len(chances) // 2)
        size = max([min(wanted, len(ids)), *(at + 1 for at, item_id in enumerate(ids) if item_id in drawn_before)])
        for item_id in ids[:size]:
            chances[item_id] = min(1.0, size / len(ids) / float(read.weights[evidence.index[item_id]]))
    return chances


def _place_in_line(item_id: str) -> str:
    """Not the order in which notes are sorted, or the first ones sorted would be the ones asked."""
    return short_digest(["follow-up", item_id])
