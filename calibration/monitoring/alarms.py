"""Each signal in each window, and the alarms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median
from typing import Any

from calibration.errors import InputError, Problem
from calibration.gate.file import ThresholdsFile
from calibration.gate.rule import Rule
from calibration.io.source import Source
from calibration.monitoring.requests import MonitorRequest
from calibration.monitoring.rules import calibrated_rules, judges_of, thresholds_named, usable_rules
from calibration.monitoring.signals import NEEDS, Signal, limits_from
from calibration.monitoring.traces import Traces, open_traces
from calibration.monitoring.windows import Windows
from calibration.stats.estimate import Estimate, undefined
from calibration.stats.shift import Mean, Quantile, Share

MIN_HISTORY = 3
# The chance of any false alarm in a month, or in all the windows shown if they span more.
FALSE_ALARMS, _MONTH = 0.05, timedelta(days=30)
# History reaches back this many windows, and at least a week, so that it holds nights and weekends.
_HISTORY, _WEEK = 28, timedelta(days=7)
# The fixed reference has at least this many windows, and its test gets this part of the chance of a false alarm.
_REFERENCE, _FOR_SLIDE = 7, 0.25


@dataclass(frozen=True, kw_only=True)
class Observation:
    estimate: Estimate
    too_few: bool
    # The median of the windows that it was compared with; None where there were too few.
    usual: float | None = None
    # Given where it is worse than those beyond chance.
    p_value: float | None = None
    # Whether `usual` is that of the fixed reference, from which it has slid too slowly to stand out from history.
    slid: bool = False
    past_limit: bool = False

    @property
    def alarming(self) -> bool:
        return self.past_limit or self.p_value is not None


@dataclass(frozen=True, kw_only=True)
class Measure:
    signal: Signal
    # Its name in JSON, and for people.
    key: str
    title: str
    rule: Rule | None = None


@dataclass(frozen=True)
class Series:
    measure: Measure
    limit: float | None
    points: Sequence[Observation]


@dataclass(frozen=True)
class Alarm:
    start: datetime
    series: Series
    point: Observation


@dataclass(frozen=True, kw_only=True)
class Monitoring:
    asked: MonitorRequest
    timezone: str
    starts: Sequence[datetime]
    counts: Sequence[int]
    series: Sequence[Series]
    warnings: Sequence[Problem]

    @property
    def alarms(self) -> list[Alarm]:
        """The alarms, oldest first: at most one for a signal in a window, but one for each rule."""
        found: dict[tuple[int, Signal, int], Alarm] = {}
        for at, start in enumerate(self.starts):
            for series in self.series:
                if series.points[at].alarming:
                    key = (at, series.measure.signal, id(series.measure.rule))
                    found.setdefault(key, Alarm(start, series, series.points[at]))
        return list(found.values())

    @property
    def unwatched(self) -> list[Signal]:
        return [signal for signal in NEEDS if all(series.measure.signal != signal for series in self.series)]


# For each window a `Share`, `Mean` or `Quantile`, the same kind throughout; None where it has no value.
Figures = Sequence[Any]


def _measured(traces: Traces, windows: Windows, rules: Sequence[tuple[Rule, str]]) -> Iterator[tuple[Measure, Figures]]:
    def shares(value: str, *, falling: bool = False) -> Figures:
        return [sums and Share(sums, falling) for sums in windows.sums(value)]

    figures: Figures
    if "declined" in traces.known:
        yield Measure(signal="no_answer", key="no_answer", title="No-answer rate"), shares("declined")
    if "cut_off" in traces.known:
        stock = Measure(signal="no_answer", key="no_answer_repeated", title="One answer to many questions")
        yield stock, shares(windows.commonest_answer())
        yield Measure(signal="no_answer", key="no_answer_cut_off", title="Answers that look cut off"), shares("cut_off")
    if "latency" in traces.known:
        both = list(zip(windows.sums("latency"), windows.ladders("latency"), strict=True))
        for key, title, at in (("latency", "95th percentile", 0.95), ("latency_median", "median", 0.5)):
            figures = [sums and Quantile(sums, ladder, at) for sums, ladder in both]
            yield Measure(signal="latency", key=key, title=f"Latency, {title}"), figures
    if "cost" in traces.known:
        figures = [sums and Mean(sums) for sums in windows.sums("cost")]
        yield Measure(signal="cost", key="cost", title="Cost of a trace"), figures
    if "down" in traces.known:
        figures = shares("coalesce(down, false)")
        yield Measure(signal="thumbs_down", key="thumbs_down", title="Thumbs-down rate"), figures
    for rule, passes in rules:
        measure = Measure(signal="pass_rate", key="pass_rate", title=f"Pass rate on {rule.criterion}", rule=rule)
        yield measure, shares(passes, falling=True)


def _points(
    figures: Figures, asked: MonitorRequest, limit: float | None, sign: int, level: float
) -> Iterator[Observation]:
    reach = max(_HISTORY, _WEEK // asked.width)
    history: list[tuple[Any, bool]] = []
    reference: list[Any] = []
    reference_size, age = max(_REFERENCE, _WEEK // asked.width), 0
    for figure in figures:
        if figure is None:
            yield Observation(estimate=undefined(0, "No trace of this window has it."), too_few=True)
            continue
        if figure.sums.n < asked.min_traces or figure.sums.too_few_groups:
            yield Observation(estimate=figure.estimate, too_few=True)
            continue
        # A bad window must not hide the next, so it is left out, until so many are bad that it is the new normal.
        history = history[-reach:]
        quiet = [each for each, changed in history if not changed]
        is_new_normal = len(history) - len(quiet) >= reach / 4
        earlier = [each for each, _ in history] if is_new_normal else quiet
        if is_new_normal and history[-1][1]:
            reference, age = [], 0
        # History follows a slow slide. The first windows, or the first of a new normal, stay as a fixed reference.
        for_slide = level * _FOR_SLIDE if age >= 2 * reference_size else 0.0
        chance = figure.chance(earlier, level) if len(earlier) >= MIN_HISTORY else None
        changed, slid = chance is not None and chance <= level - for_slide, False
        if for_slide and not changed and (since_reference := figure.chance(reference, for_slide)) <= for_slide:
            earlier, chance, changed, slid = reference, since_reference, True, True
        if len(reference) < reference_size and not changed:
            reference.append(figure)
        age += not changed
        history.append((figure, changed))
        yield Observation(
            estimate=figure.estimate,
            too_few=False,
            usual=None if chance is None else median(each.value for each in earlier),
            p_value=chance if changed else None,
            slid=slid,
            past_limit=limit is not None and sign * float(f"{figure.value:.12g}") > sign * limit,
        )


def judged(measured: Sequence[tuple[Measure, Figures]], asked: MonitorRequest, first: int = 0) -> list[Series]:
    """Test the windows from `first` on. Each test gets an equal part of the chance of a false alarm."""
    found, limits = [], limits_from(asked.limits)
    for measure, figures in measured:
        level = FALSE_ALARMS / len(measured) / max(_MONTH / asked.width, len(figures) - first)
        limit = limits.get(measure.signal) if measure.key == measure.signal else None
        points = list(_points(figures, asked, limit, -1 if measure.signal == "pass_rate" else 1, level))
        found.append(Series(measure, limit, points[first:]))
    return found


def monitor(files: Sequence[Source], asked: MonitorRequest, thresholds: ThresholdsFile | None = None) -> Monitoring:
    """`thresholds` stands in for the request's file, where the caller has it or the study's own at hand."""
    width, limits, since = asked.width, limits_from(asked.limits), asked.start
    thresholds = thresholds or thresholds_named(asked)
    with open_traces(files, asked, judges_of(calibrated_rules(thresholds)), texts=False) as traces:
        rules, lacking = usable_rules(thresholds, traces, required=asked.thresholds is not None)
        windows = Windows(traces, width)
        measured = list(_measured(traces, windows, rules))
    first = sum(end <= since for end in windows.ends) if since else 0
    if first == len(windows.ends):
        raise InputError(
            f"There is no trace as recent as that: the last window ended {windows.ends[-1]:%Y-%m-%d %H:%M}."
        )
    found = Monitoring(
        asked=asked,
        timezone=traces.zone.key,
        starts=windows.starts[first:],
        counts=windows.counts[first:],
        series=judged(measured, asked, first),
        warnings=[*traces.warnings, *lacking],
    )
    if blind := [signal for signal in limits if signal in found.unwatched]:
        cause = "needs thresholds" if blind[0] == "pass_rate" else f"needs `{NEEDS[blind[0]]}`, which no trace has"
        raise InputError(f"The limit on {blind[0]} {cause}.")
    return found
