"""Cutting time into windows, and summing the traces of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from calibration.errors import InputError
from calibration.monitoring.traces import Traces
from calibration.stats.estimate import Floats
from calibration.stats.shift import Sums

MAX_WINDOWS = 10_000
_LADDER_STEPS = 1000
# A Monday, so that weeks start on one.
_ORIGIN = datetime(2024, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Calendar:
    """Windows follow the clocks of `zone`, so a day can have 23 or 25 hours. An hour or less is always as long."""

    width: timedelta
    zone: ZoneInfo

    @property
    def _by_the_clock(self) -> bool:
        return self.width > timedelta(hours=1) and self.zone.key != "UTC"

    @property
    def _origin(self) -> datetime:
        return _ORIGIN if self._by_the_clock else _ORIGIN.replace(tzinfo=self.zone).astimezone(UTC)

    @property
    def number(self) -> str:
        """SQL for the number of a trace's window."""
        seconds = "epoch_us(moment::TIMESTAMP) / 1e6" if self._by_the_clock else "epoch_us(moment) / 1e6"
        return f"floor(({seconds} - {self._origin.timestamp()}) / {self.width.total_seconds()})::BIGINT"

    def start(self, number: int) -> datetime:
        moment = self._origin + number * self.width
        return (moment.replace(tzinfo=self.zone).astimezone(UTC) if self._by_the_clock else moment).astimezone(
            self.zone
        )


class Windows:
    """Every window from the first trace's to the last one's, also those that are empty."""

    def __init__(self, traces: Traces, width: timedelta) -> None:
        self._traces, self._calendar = traces, Calendar(width, traces.zone)
        counts = traces.query(
            f"SELECT {self._calendar.number} AS number, count(*), min(position) FROM traces GROUP BY 1 ORDER BY 1"
        )
        (first, _, earliest), (last, _, latest) = counts[0], counts[-1]
        if last - first >= MAX_WINDOWS:
            raise InputError(
                f"From the earliest trace ({traces.where(earliest)}) to the latest ({traces.where(latest)}) there are "
                f"{last - first + 1:,} windows, and the limit is {MAX_WINDOWS:,}. Check those two timestamps, or "
                "choose a wider window."
            )
        self._numbers = range(first, last + 1)
        self.starts = [self._calendar.start(number) for number in self._numbers]
        self.ends = [*self.starts[1:], self._calendar.start(last + 1)]
        held = {number: count for number, count, _ in counts}
        self.counts: list[int] = [held.get(number, 0) for number in self._numbers]

    def sums(self, value: str) -> Sequence[Sums | None]:
        """`value` is SQL, and NULL for a trace that doesn't count. A conversation is one group."""
        rows = f"""SELECT {self._calendar.number} AS number, conversation, ({value})::DOUBLE AS s
            FROM traces WHERE s IS NOT NULL"""
        groups = f"SELECT number, s, 1 AS m FROM ({rows}) WHERE conversation IS NULL"
        if "conversation" in self._traces.known:
            groups += f""" UNION ALL SELECT number, sum(s), count(*) FROM ({rows}) WHERE conversation IS NOT NULL
                GROUP BY number, conversation"""
        totals = "sum(m), count(*), fsum(s), fsum(s * s), fsum(s * m), sum(m * m)"
        found = self._traces.query(f"SELECT number, {totals} FROM ({groups}) GROUP BY number")
        by_number = {number: Sums(*sums) for number, *sums in found}
        return [by_number.get(number) for number in self._numbers]

    def commonest_answer(self) -> str:
        """SQL for whether a trace has the answer that its window gives to the most different questions."""
        number = self._calendar.number
        self._traces.query(
            f"""CREATE TEMP TABLE commonest AS SELECT hash(number, arg_max(wording, (questions, wording)))
            FROM (SELECT {number} AS number, wording, count(DISTINCT asked) AS questions FROM traces
                WHERE wording IN (SELECT wording FROM traces GROUP BY 1 HAVING min(asked) < max(asked)) GROUP BY ALL)
            WHERE questions > 1 GROUP BY number"""
        )
        return f"hash({number}, wording) IN (FROM commonest)"

    def ladders(self, column: str) -> Sequence[Floats]:
        """Each window's quantiles at even steps."""
        steps = ", ".join(f"{step / _LADDER_STEPS:.3f}" for step in range(_LADDER_STEPS + 1))
        numbers, ladders = self._traces.arrays(
            f"""SELECT {self._calendar.number} AS number, quantile_disc({column}, [{steps}]) AS ladder FROM traces
            WHERE {column} IS NOT NULL GROUP BY number"""
        )
        by_number = dict(zip(numbers.tolist(), ladders, strict=True))
        return [np.asarray(by_number.get(number, ()), dtype=float) for number in self._numbers]
