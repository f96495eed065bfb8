"""Small pieces of English that messages share."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Protocol

_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Figure(Protocol):
    """A value with its interval, as far as they are known."""

    @property
    def value(self) -> float | None: ...
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[object], most: int = 12) -> str:
    words = [str(name) for name in names]
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return (", ".join(words[:most]) or "none") + more


def quoted(names: Iterable[str]) -> str:
    """Every one of some columns' names."""
    return ", ".join(f"`{name}`" for name in names)


def percent(share: float) -> str:
    """Round a share, but never to 0% or 100% unless it is exactly that."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def number(value: float) -> str:
    return f"{value:.12g}"


def rule_text(threshold: float, higher_is_better: bool) -> str:
    """In ASCII, which every terminal and pipe can carry."""
    return f"{'>=' if higher_is_better else '<='} {number(threshold)}"


def points(estimate: Figure) -> str:
    """A difference of two shares: `+4 points (-3 to +11)`."""
    if estimate.value is None:
        return "undefined"

    def whole(part: float) -> str:
        return f"{100 * part:+.1f}" if 0.0005 <= abs(part) <= 0.005 else f"{round(100 * part):+d}"

    value = whole(estimate.value)
    value += " point" if value in ("+1", "-1") else " points"
    if estimate.low is None or estimate.high is None:
        return f"{value} (no interval)"
    return f"{value} ({whole(estimate.low)} to {whole(estimate.high)})"


def _size(share: float) -> str:
    """The size of a share in points. One that isn't zero never reads as zero."""
    size = abs(100 * share)
    return f"{size:.1f}" if 0.05 <= size < 1 else f"{size:.0f}"


def _directed(share: float) -> str:
    return f"{_size(share)} {'fewer' if share < 0 else 'more'}"


def _range(change: Figure) -> str:
    if change.low is None or change.high is None:
        return ""
    if change.high < 0:
        return f" ({_size(change.high)} to {_size(change.low)})"
    if change.low > 0:
        return f" ({_size(change.low)} to {_size(change.high)})"
    return f" (from {_size(change.low)} fewer to {_size(change.high)} more)"


def accepted_change(change: Figure, verb: str = "would be accepted") -> str:
    """A change in acceptance, with its interval.

    >>> from calibration import Estimate
    >>> accepted_change(Estimate(value=-0.08, low=-0.13, high=-0.03, n=100))
    'about 8 points fewer answers would be accepted (3 to 13)'
    """
    if change.value is None:
        return "the change in acceptance is not known"
    if abs(change.value) < 0.005:
        return f"about as many answers {verb}{_range(change)}"
    size, direction = _directed(change.value).split()
    return f"about {size} {'point' if size == '1' else 'points'} {direction} answers {verb}{_range(change)}"


def printable(text: str) -> str:
    """Keep users' text from steering a terminal."""
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)


def excerpt(text: str, length: int = 80) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= length else line[: length - 1] + "…"
