"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable

_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[object], most: int = 12) -> str:
    words = [str(name) for name in names]
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return (", ".join(words[:most]) or "none") + more


def percent(share: float) -> str:
    """Round a share, but never to 0% or 100% unless it is exactly that."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def number(value: float) -> str:
    return f"{value:.12g}"


def printable(text: str) -> str:
    """Keep users' text from steering a terminal."""
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)


def excerpt(text: str, length: int = 80) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= length else line[: length - 1] + "…"
