"""Dates, time zones and spans of time, as people and programs spell them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from calibration.errors import InputError

DateOrder = Literal["day-first", "month-first"]

# Only abbreviations that mean one thing: CST, IST and BST each mean several.
_HOURS_AHEAD = {"UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3}
_HOURS_AHEAD |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_HOURS_AHEAD |= {"SGT": 8, "HKT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
_EITHER_WAY = re.compile(r"(?<![\d:])(\d{1,2})[/-](\d{1,2})[/-](?:\d\d){1,2}(?!\d)")
_DOTTED = re.compile(r"(?<![\d.])\d{1,2}\. ?\d{1,2}\.")
_NAMED_ZONE = re.compile(r"[ \[]([A-Za-z]{4,}(?:/[A-Za-z_-]+)+)\]?$")
_NO_DATE = "is not a date. Write it as 2026-03-31T14:00:00Z, or as Unix time"
_SPAN = re.compile(r"(\d{1,5}) ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)")
# Unix time is in seconds, or their thousandths, millionths or billionths, from 2001 to 2096. No two ranges meet.
UNIX_DIGITS = (0, 3, 6, 9)
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


@cache
def zone_names() -> dict[str, str]:
    """Each time zone's name, by that name in lower case."""
    return {name.casefold(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def zone_called(name: str) -> ZoneInfo:
    if name == "UTC":
        return ZoneInfo(name)
    if (known := zone_names().get(name.strip().casefold())) is None:
        raise InputError(f"There is no time zone {name!r}. Name one such as UTC, Europe/Berlin or America/New_York.")
    return ZoneInfo(known)


def span_of(text: str) -> timedelta | None:
    """Read a span of time such as `30m`, `6h`, `1d` or `2w`. None if it is none."""
    found = _SPAN.fullmatch(text.strip().casefold())
    # 1M is as likely a month as a minute.
    if not found or text.strip().endswith("M"):
        return None
    return timedelta(**{_UNITS[found[2][0]]: int(found[1])})


def moment_of(text: str, zone: ZoneInfo) -> datetime:
    """Read an ISO date, or a time ago such as `7d`."""
    try:
        if (span := span_of(text)) is not None:
            return datetime.now(UTC) - span
        moment = datetime.fromisoformat(text.strip())
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is neither a date such as 2026-03-31 nor a time ago such as 7d.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def order_shown(spellings: Iterable[str]) -> DateOrder | None:
    """Whether days or months come first. The first date that can be read only one way settles it for all."""
    for found in filter(None, map(_EITHER_WAY.search, spellings)):
        if max(int(found[1]), int(found[2])) > 12:
            return "day-first" if int(found[1]) > 12 else "month-first"
    return None


def _day_is_first(text: str, order: DateOrder | None) -> bool:
    if not (found := _EITHER_WAY.search(text)):
        return bool(_DOTTED.search(text))
    first, second = int(found[1]), int(found[2])
    if order is None and first != second:
        raise InputError("could be day first or month first", "Say which with `--date-order`.")
    if (second if order == "day-first" else first) > 12:
        raise InputError(f"is not a date if read {order}, as the others are")
    return order == "day-first"


def parse_moment(text: str) -> datetime:
    """Read one date, as UTC unless it names a zone. Raises `InputError` with the end of a sentence."""
    text = text.strip()
    if re.fullmatch(r"\d{10,19}(\.\d+)?", text):
        for digits in UNIX_DIGITS:
            if 1e9 <= (seconds := float(text) / 10**digits) <= 4e9:
                return datetime.fromtimestamp(seconds, UTC)
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment, _ = read_spelling(text, ZoneInfo("UTC"), order_shown([text]))
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise InputError(_NO_DATE) from None


def read_spelling(text: str, zone: ZoneInfo, order: DateOrder | None) -> tuple[datetime, bool]:
    """The moment, and whether `zone` had to be assumed. Raises `InputError` with the end of a sentence."""
    named = _NAMED_ZONE.search(text)
    if named and named[1].casefold() not in zone_names():
        raise InputError(f"names the unknown time zone {named[1]}")
    # dateutil reads GMT+2 as POSIX does, two hours behind. Programs that write it mean two hours ahead.
    text = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)| \(.*\)$", " ", _NAMED_ZONE.sub("", text))
    text = re.sub(r"^(\d{8})T?(\d\d)(\d\d)(\d\d)", r"\1 \2:\3:\4", text)
    text = re.sub(r"(/\d{4}):", r"\1 ", text)  # as web servers log it
    day_first, abbreviations = _day_is_first(text, order), []

    def zone_of(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is None and name in _HOURS_AHEAD:
            offset = 3600 * _HOURS_AHEAD[name or ""]
        if offset is None and name:
            abbreviations.append(name)
        return None if offset is None else timezone(timedelta(seconds=offset))

    try:
        # What a spelling leaves out is taken from the default, so two defaults show that something is missing.
        moment, other = (
            parser.parse(text, default=datetime(year, month, month), dayfirst=day_first, tzinfos=zone_of)  # noqa: DTZ001
            for year, month in ((2000, 1), (2004, 3))
        )
    except (ValueError, OverflowError):
        raise InputError(_NO_DATE) from None
    if moment != other or not 1900 < moment.year < 2200:
        raise InputError(_NO_DATE)
    if moment.tzinfo:
        return moment, False
    moment = moment.replace(tzinfo=zone_called(named[1]) if named else zone)
    if abbreviations and moment.tzname() != abbreviations[0]:
        cause = f"has the time zone {abbreviations[0]}, which can mean several"
        raise InputError(cause, "Name yours with `--timezone`.")
    return moment, not (named or abbreviations)
