"""Telling scores that are on another scale than the one that the judge was calibrated on."""

from calibration.analysis.baselines import BASELINES
from calibration.errors import InputError
from calibration.gate.rule import Member, Rule
from calibration.wording import number

# A study may never have seen a judge's extremes, so its scale is the first of these that holds what was seen.
_USUAL_SCALES = ((0.0, 1.0), (-1.0, 1.0), (0.0, 5.0), (0.0, 10.0), (0.0, 100.0))
# Similarities stray a little past their ends.
_SLACK = 0.25


def bounds(worst: float, best: float) -> tuple[float, float]:
    """The lowest and highest score that a judge can be believed to give, if it gave these two."""
    low, high = sorted((worst, best))
    for bottom, top in _USUAL_SCALES:
        slack = _SLACK * (top - bottom)
        if bottom - slack <= low and high <= top + slack / 10:
            return bottom - slack, top + slack
    return 2 * low - high, 2 * high - low


def is_on_scale(worst: float, best: float, lowest: float, highest: float) -> bool:
    """Whether scores with these extremes can come from the judge. Shares can't, if it counts to 5 or more."""
    low, high = bounds(worst, best)
    are_shares = max(worst, best) > 2 and 0 <= lowest < highest <= 1
    return low <= lowest and highest <= high and not are_shares


def check_scale(rule: Rule, lowest: float, highest: float, source: str) -> None:
    """Raises `InputError` if scores with these extremes are off the scale of the rule's judge."""
    _check(rule.judge, rule.behaviour.worst, rule.behaviour.best, lowest, highest, source)


def check_member_scale(member: Member, lowest: float, highest: float, source: str) -> None:
    """As `check_scale`, for a judge on a panel. A file of version 1 doesn't know its scale."""
    if member.worst is not None and member.best is not None:
        _check(member.judge, member.worst, member.best, lowest, highest, source)


def _check(judge: str, worst: float, best: float, lowest: float, highest: float, source: str) -> None:
    if judge not in BASELINES and not is_on_scale(worst, best, lowest, highest):
        low, high = sorted((worst, best))
        raise InputError(
            f"{source}: {judge} scores from {number(lowest)} to {number(highest)} here, which is off the scale that it "
            f"was calibrated on ({number(low)} to {number(high)}). Put the scores on that scale."
        )
