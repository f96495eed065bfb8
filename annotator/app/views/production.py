"""To come."""

from collections.abc import Sequence
from pathlib import Path

from annotator.review.access import Lead


def show(lead: Lead, traces: Sequence[Path] = ()) -> None:
    pass
