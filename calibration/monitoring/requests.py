"""What `monitor` and `review-traces` are asked."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from calibration.errors import InputError
from calibration.importers.options import Text
from calibration.io.dates import DateOrder, moment_of, span_of, zone_called
from calibration.request import Flag, Request

MOST_TRACES_DRAWN = 1000
# pydantic copies a default for each request.
_NONE: Mapping[str, str] = {}


class Layout(Request):
    """What the user says about traces, where they don't say it themselves."""

    timezone: Annotated[
        Text,
        Field(title="Time zone"),
        Flag("ZONE", "Such as Europe/Berlin: of days, and of times without one. Else UTC."),
    ] = None
    date_order: Annotated[DateOrder | None, Flag(None, "How to read 03/04/2026.")] = None
    columns: Annotated[Mapping[str, str], Flag("FIELD=COLUMN", "A field's own name or path.", "--column")] = _NONE
    format: Annotated[Text, Flag("NAME", "Such as otlp or phoenix. Else it is recognised.")] = None
    environment: Annotated[
        Text, Field(title="Only this environment"), Flag("NAME", "Read only the traces of this environment.")
    ] = None

    @property
    def zone(self) -> ZoneInfo:
        return zone_called(self.timezone or "UTC")


class TracesRequest(Layout):
    """Traces from some time on, and the thresholds that say which of them pass."""

    # Traces that none of its judges scored are refused only where the user names the file.
    thresholds: Annotated[Path | None, Flag("FILE", "Says which traces pass.")] = None
    since: Annotated[Text, Flag("WHEN", "A date, or a time ago such as 7d.")] = None

    @property
    def start(self) -> datetime | None:
        return moment_of(self.since, self.zone) if self.since else None


class MonitorRequest(TracesRequest):
    since: Annotated[Text, Flag("WHEN", "A date, or a time ago such as 1d. Earlier windows are history.")] = None
    window: Annotated[str, Flag("SPAN", "Such as 30m, 6h, 1d or 1w.")] = "1d"
    limits: Annotated[Mapping[str, str], Flag("SIGNAL=VALUE", "Such as no_answer=15% or latency=3s.", "--limit")] = (
        _NONE
    )
    min_traces: Annotated[
        int, Field(ge=1, title="Fewest traces in a window"), Flag("N", "A smaller window raises no alarm.")
    ] = 30

    @property
    def width(self) -> timedelta:
        width = span_of(self.window)
        if not width or width > timedelta(days=366):
            raise InputError(f"A window is written like 30m, 6h, 1d or 1w, and is at most a year; not {self.window!r}.")
        return width


class TraceSample(TracesRequest):
    """Which traces reviewers are to read. One of `targeted` and `random` is given."""

    targeted: Annotated[
        int | None, Field(ge=1, le=MOST_TRACES_DRAWN), Flag("N", "Thumbs-down, declined and failed ones.")
    ] = None
    random: Annotated[int | None, Field(ge=1, le=MOST_TRACES_DRAWN), Flag("N", "To check thresholds with.")] = None
    seed: Annotated[int | None, Field(ge=0, le=2**31 - 1), Flag("S", "Repeats a draw.")] = None

    @property
    def kind(self) -> Literal["random", "targeted"]:
        if (self.targeted is None) == (self.random is None):
            raise InputError("Give one of --targeted and --random.")
        return "targeted" if self.targeted else "random"

    @property
    def size(self) -> int:
        return self.targeted or self.random or 0
