"""A signal over time. Importing this loads Altair."""

from datetime import UTC, timedelta
from typing import Any, cast

import altair as alt

from calibration.monitoring.alarms import Monitoring, Observation, Series
from calibration.monitoring.output import window_name
from calibration.monitoring.signals import RATES, amount, with_range
from calibration.render.charts import BLUE, INK, ORANGE

# Beyond this many windows, dots would merge into the line.
_MOST_DOTS = 100


def _state(point: Observation) -> str:
    if point.alarming:
        return "alarm"
    return "too few traces" if point.too_few else "no alarm"


def _rows(found: Monitoring, series: Series) -> list[dict[str, Any]]:
    return [
        {
            # The zone's clock time, drawn as if it were UTC, so that the browser's own zone moves nothing.
            "at": start.replace(tzinfo=UTC).timestamp() * 1000,
            "state": _state(point),
            **{end: None if point.too_few else getattr(point.estimate, end) for end in ("value", "low", "high")},
            "window": window_name(found, start),
            "figure": with_range(series.measure.signal, point.estimate),
            "traces": point.estimate.n,
        }
        for start, point in zip(found.starts, series.points, strict=True)
    ]


def series_chart(found: Monitoring, series: Series) -> alt.LayerChart:
    """A line in its 95% band. An alarm is a triangle, and a window with too few traces a cross on the axis."""
    signal, rows = series.measure.signal, _rows(found, series)
    short = found.starts[-1] - found.starts[0] < timedelta(days=5) and found.asked.width < timedelta(days=1)
    ticks: Any = "day" if not short and len(rows) < 7 and found.asked.width == timedelta(days=1) else 5
    axis = alt.Axis(format="%d %b %H:%M" if short else "%d %b", tickCount=ticks, grid=False, labelOverlap=True)
    base = alt.Chart({"values": rows}).encode(
        x=alt.X("at:T", title=None, scale=alt.Scale(type="utc", padding=10), axis=axis)
    )
    figures = alt.Axis(format="~%" if signal in RATES else ",~r", tickCount=4)
    y, low = (alt.Y(end, title="ms" if signal == "latency" else None, axis=figures) for end in ("value:Q", "low:Q"))
    tips = ["window:N", "figure:N", "traces:Q", "state:N"]
    layers: list[Any] = [
        base.mark_area(color=BLUE, opacity=0.18).encode(y=low, y2="high:Q"),
        base.mark_line(color=BLUE, strokeWidth=1.8).encode(y=y),
        base.mark_circle(color=BLUE, size=22, opacity=float(len(rows) <= _MOST_DOTS)).encode(y=y, tooltip=tips),
        base.transform_filter("datum.state == 'alarm'")
        .mark_point(shape="triangle-up", color=ORANGE, filled=True, size=170, opacity=1)
        .encode(y=y, tooltip=tips),
        base.transform_filter("datum.state == 'too few traces'")
        .mark_text(text="×", color=INK, fontSize=16, dy=-6)
        .encode(y=alt.value("height"), tooltip=tips),
    ]
    if series.limit is not None:
        limit = alt.Chart({"values": [{"value": series.limit}]}).encode(y=y)
        words = f"limit {amount(signal, series.limit)}"
        layers += [
            limit.mark_rule(color=INK, strokeDash=[4, 4], opacity=0.7),
            limit.mark_text(text=words, color=INK, align="left", dx=4, dy=-7).encode(x=alt.value(0)),
        ]
    return cast(alt.LayerChart, alt.layer(*layers).properties(height=190))
