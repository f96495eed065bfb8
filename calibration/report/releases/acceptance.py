"""A change in the share of accepted answers, in a product owner's words."""

from calibration.stats.estimate import Estimate


def _points(share: float) -> str:
    """The size of a share in points. One that isn't zero never reads as zero."""
    size = abs(100 * share)
    return f"{size:.1f}" if 0.05 <= size < 1 else f"{size:.0f}"


def _directed(share: float) -> str:
    return f"{_points(share)} {'fewer' if share < 0 else 'more'}"


def _range(change: Estimate) -> str:
    if change.low is None or change.high is None:
        return ""
    if change.high < 0:
        return f" ({_points(change.high)} to {_points(change.low)})"
    if change.low > 0:
        return f" ({_points(change.low)} to {_points(change.high)})"
    return f" (from {_points(change.low)} fewer to {_points(change.high)} more)"


def accepted_change(change: Estimate, verb: str = "would be accepted") -> str:
    """A change in acceptance, with its interval.

    >>> accepted_change(Estimate(value=-0.08, low=-0.13, high=-0.03, n=100))
    'about 8 points fewer answers would be accepted (3 to 13)'
    """
    if change.value is None:
        return "the change in acceptance is not known"
    if abs(change.value) < 0.005:
        return f"about as many answers {verb}{_range(change)}"
    size, direction = _directed(change.value).split()
    return f"about {size} {'point' if size == '1' else 'points'} {direction} answers {verb}{_range(change)}"
