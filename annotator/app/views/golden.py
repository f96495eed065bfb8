"""To come."""

from annotator.review.access import Lead


def show(lead: Lead) -> None:
    pass
