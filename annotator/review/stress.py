"""Storing planted answers, and the lead's word on them."""

from collections.abc import Sequence

from annotator.store.stored_study import StoredStudy
from calibration.study.planted import dismissal, unstored
from calibration.study.records import PlantedAnswer
from calibration.study.tables import PLANTED
from calibration.wording import counted


def store_planted(stored: StoredStudy, planted: Sequence[PlantedAnswer]) -> int:
    """Add those that the study lacks, and say how many that is."""
    new = unstored(stored.read(PLANTED), planted)
    stored.describe("stress", f"Planted {counted(len(new), 'answer')}")
    stored.add(PLANTED, new)
    return len(new)


def set_dismissed(stored: StoredStudy, ids: Sequence[str], *, dismissed: bool = True) -> None:
    """Take planted answers out of every figure, or put them back."""
    rows = dismissal(stored.load(), ids, dismissed=dismissed)
    stored.describe("dismissal", f"{'Dismissed' if dismissed else 'Restored'} {counted(len(rows), 'planted answer')}")
    stored.add(PLANTED, rows)
