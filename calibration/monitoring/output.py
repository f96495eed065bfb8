"""What monitoring found, as sentences, a table and JSON."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from calibration.content.as_json import json_text, plain
from calibration.content.phrases import count_of
from calibration.content.section import Cell, TextTable, table
from calibration.errors import Problem
from calibration.monitoring.alarms import MIN_HISTORY, Alarm, Measure, Monitoring, Observation, Series
from calibration.monitoring.signals import NEEDS, RATES, amount, with_range
from calibration.wording import counted, listed

FORMAT_VERSION = 1
_MOST_ALARMS, _MOST_SPARKS = 10, 40
_BARS = "▁▂▃▄▅▆▇█"
_IN_A_SENTENCE = {"latency": "the slowest answers' latency", "latency_median": "the typical latency"}
_TOO_FEW = "Too few traces, or conversations, to raise an alarm."


def window_name(found: Monitoring, start: datetime) -> str:
    return f"{start:%Y-%m-%d %H:%M}" if found.asked.width % timedelta(days=1) else f"{start:%Y-%m-%d}"


def alarm_sentence(found: Monitoring, alarm: Alarm) -> str:
    measure, point, limit = alarm.series.measure, alarm.point, alarm.series.limit
    signal, causes = measure.signal, []
    if point.past_limit and limit is not None:
        causes.append(f"{'under' if signal == 'pass_rate' else 'over'} your limit of {amount(signal, limit)}")
    if point.p_value is not None and point.usual is not None:
        usual = amount(signal, point.usual)
        causes.append(f"a slow slide from {usual}" if point.slid else f"worse than the usual {usual} beyond chance")
    basis = f"{count_of(point.estimate)} traces" if signal in RATES else f"over {counted(point.estimate.n, 'trace')}"
    return (
        f"{window_name(found, alarm.start)}: {measure.title} was {with_range(signal, point.estimate)}, {basis}. "
        f"That is {', and '.join(causes)}."
    )


def alarm_sentences(found: Monitoring) -> list[str]:
    """A sentence for each of the latest alarms."""
    alarms = found.alarms
    lines = [alarm_sentence(found, alarm) for alarm in alarms[-_MOST_ALARMS:]]
    if len(alarms) > _MOST_ALARMS:
        lines.insert(0, f"{counted(len(alarms) - _MOST_ALARMS, 'earlier alarm')} not listed.")
    return lines


def anything_checked(found: Monitoring) -> bool:
    return any(p.usual is not None or (s.limit is not None and not p.too_few) for s in found.series for p in s.points)


def unchecked(found: Monitoring) -> list[Problem]:
    """Why silence would be no good news: nothing could be checked, or not something that the user asked for."""
    if not found.series:
        return [Problem(f"Nothing could be checked: no trace has any of {listed(f'`{n}`' for n in NEEDS.values())}.")]
    if not anything_checked(found):
        return [
            Problem(
                _why_nothing_was_checked(found),
                "Give more traces, or set another window or a fixed limit with `--window` or `--limit`.",
            )
        ]
    problems = []
    full = [at for at, count in enumerate(found.counts) if count >= found.asked.min_traces]
    for series in found.series:
        title = series.measure.title
        is_asked_rule = series.measure.rule is not None and found.asked.thresholds is not None
        if (is_asked_rule or series.limit is not None) and all(point.too_few for point in series.points):
            problems.append(Problem(f"{title} can't be checked: too few traces have it, in every window."))
        elif is_asked_rule and not series.points[full[-1]].estimate.n:
            window, traces = window_name(found, found.starts[full[-1]]), counted(found.counts[full[-1]], "trace")
            problems.append(Problem(f"{title} can't be checked on {window}: none of its {traces} has a score."))
    return problems


def _why_nothing_was_checked(found: Monitoring) -> str:
    if all(point.too_few for series in found.series for point in series.points):
        return f"Nothing could be checked: no window has {found.asked.min_traces} traces to go by."
    return f"Nothing could be checked: a change can be told once {MIN_HISTORY} earlier windows have enough traces."


def latest_alarms(found: Monitoring) -> list[Alarm]:
    """Those of the last window that has any."""
    alarms = found.alarms
    return [alarm for alarm in alarms if alarm.start == alarms[-1].start]


def plain_answer(found: Monitoring) -> str:
    """Whether production is all right, in one sentence."""
    if not found.alarms:
        if unchecked(found):
            return "These traces can't tell whether anything has got worse."
        return f"No alarm, in traces up to {_day(found, found.starts[-1])}."
    alarm, *others = latest_alarms(found)
    series, point, signal = alarm.series, alarm.point, alarm.series.measure.signal
    if point.past_limit and series.limit is not None:
        against = f", against your limit of {amount(signal, series.limit)}"
    else:
        against = (
            ""
            if point.usual is None
            else f", against the {'earlier' if point.slid else 'usual'} {amount(signal, point.usual)}"
        )
    figure = "" if point.estimate.value is None else amount(signal, point.estimate.value)
    opening = f"{len(others) + 1} alarms" if others else "Alarm"
    title = _IN_A_SENTENCE.get(series.measure.key) or f"the {series.measure.title[0].lower()}{series.measure.title[1:]}"
    sentence = f"{opening} on {_day(found, alarm.start)}: {title} was {figure}{against}"
    later = range(found.starts.index(alarm.start) + 1, len(found.starts))
    is_over = any(not series.points[at].too_few for at in later)
    return f"{sentence}, with no alarm since." if is_over else f"{sentence}."


def _day(found: Monitoring, start: datetime) -> str:
    clock = f" at {start:%H:%M}" if found.asked.width % timedelta(days=1) else ""
    week = "the week from " if found.asked.width == timedelta(weeks=1) else ""
    return f"{week}{start.day} {start:%B}{clock}"


def headline(found: Monitoring) -> str:
    extent = f"{counted(sum(found.counts), 'trace')} in {counted(len(found.starts), 'window')} ({found.timezone})"
    if found.alarms:
        return f"{counted(len(found.alarms), 'alarm')}: {extent}."
    if not anything_checked(found):
        return f"No window could be checked: {extent}."
    return f"No alarm, but not all could be checked: {extent}." if unchecked(found) else f"No alarm: {extent}."


def gaps(found: Monitoring) -> Iterator[str]:
    """Sentences on where no alarm could have fired."""
    least = found.asked.min_traces
    small = [start for start, count in zip(found.starts, found.counts, strict=True) if count < least]
    if small:
        names = listed((window_name(found, start) for start in reversed(small)), 3)
        yield f"Too few traces (under {least}) to raise an alarm in {counted(len(small), 'window')}: {names}."
    for series in found.series:
        if thin := sum(point.too_few for point in series.points) - len(small):
            yield f"{series.measure.title} rests on too few traces in {counted(thin, 'window')} that had enough in all."
    if found.series and all(point.usual is None for series in found.series for point in series.points):
        yield f"A change can be told once {MIN_HISTORY} earlier windows have enough traces."
    if found.unwatched:
        needs = {**NEEDS, "pass_rate": "thresholds, and their judges' scores"}
        yield f"Not watched: {listed(f'{signal} (needs {needs[signal]})' for signal in found.unwatched)}."


def windows_table(found: Monitoring, most: int) -> TextTable:
    def cell(measure: Measure, point: Observation) -> Cell:
        text = with_range(measure.signal, point.estimate)
        if point.alarming:
            text += " ALARM"
        return Cell(text, _TOO_FEW if point.too_few else point.estimate.reason)

    shown = range(len(found.starts))[-most:]
    return table(
        ("Windows" if len(shown) == len(found.starts) else f"The last {most} windows") + ", with 95% intervals",
        ["Start", "Traces", *(series.measure.title for series in found.series)],
        (
            [
                window_name(found, found.starts[at]),
                found.counts[at],
                *(cell(s.measure, s.points[at]) for s in found.series),
            ]
            for at in shown
        ),
    )


def latest_table(found: Monitoring) -> TextTable:
    """The last few windows side by side, which fits a terminal."""
    tall = windows_table(found, 3)
    rows = [[Cell(name), *(row[at] for row in tall.rows)] for at, name in enumerate(tall.header)]
    return TextTable(tall.title, ["", *(cell.text for cell in rows[0][1:])], rows[1:])


def sparks_table(found: Monitoring) -> TextTable:
    """A chart for the terminal, a character for each window. Bars start from zero."""

    def row(series: Series) -> list[str]:
        points, signal = series.points[-_MOST_SPARKS:], series.measure.signal
        values = [p.estimate.value for p in points if not p.too_few and p.estimate.value is not None]
        top = max(values, default=0) or 1

        def spark(point: Observation) -> str:
            if point.too_few or point.estimate.value is None:
                return "·"
            return "!" if point.alarming else _BARS[round((len(_BARS) - 1) * point.estimate.value / top)]

        extent = f"{amount(signal, min(values))} to {amount(signal, max(values))}" if values else ""
        return [series.measure.title, "".join(map(spark, points)), extent]

    first = window_name(found, found.starts[-_MOST_SPARKS:][0])
    return table(
        "Each window (! is an alarm, · too few traces)", ["Signal", f"From {first}", "Range"], map(row, found.series)
    )


def _rule_of(measure: Measure) -> dict[str, str]:
    return {"criterion": measure.rule.criterion, "judge": measure.rule.judge} if measure.rule else {}


def _window_tree(found: Monitoring, at: int) -> dict[str, Any]:
    count = found.counts[at]
    tree: dict[str, Any] = {"start": found.starts[at].isoformat(), "traces": count}
    tree |= {"too_few": count < found.asked.min_traces} | dict.fromkeys([*NEEDS, "latency_median"]) | {"pass_rate": []}
    if tree["too_few"]:
        tree["reason"] = f"Too few traces to raise an alarm: {count}, and it takes {found.asked.min_traces}."
    for series in found.series:
        point = series.points[at]
        figure = plain(point.estimate) | {"too_few": point.too_few, "usual": _rounded(point.usual)}
        if series.measure.rule:
            tree["pass_rate"].append(_rule_of(series.measure) | figure)
        else:
            tree[series.measure.key] = figure
    return tree


def _rounded(value: float | None, digits: int = 10) -> float | None:
    return None if value is None else float(f"{value:.{digits}g}")


def to_json(found: Monitoring) -> str:
    alarms = [
        {"start": alarm.start.isoformat(), "signal": alarm.series.measure.signal, "figure": alarm.series.measure.key}
        | _rule_of(alarm.series.measure)
        | plain(alarm.point.estimate)
        | {
            "limit": alarm.series.limit if alarm.point.past_limit else None,
            "usual": _rounded(alarm.point.usual),
            "p_value": _rounded(alarm.point.p_value, 3),
            "message": alarm_sentence(found, alarm),
        }
        for alarm in found.alarms
    ]
    windows = [_window_tree(found, at) for at in range(len(found.starts))]
    tree = {"format_version": FORMAT_VERSION, "timezone": found.timezone, "windows": windows, "alarms": alarms}
    return json_text(tree | {"unchecked": [problem.text for problem in unchecked(found)]})
