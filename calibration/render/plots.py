"""Charts as plain HTML and SVG. Marks are placed in percent and text keeps its size, so they read at any width."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from markupsafe import Markup

from calibration.content.phrases import decimal
from calibration.content.section import Plot
from calibration.render.chart_data import Corner, Point, threshold_labels
from calibration.render.templates import templates
from calibration.stats.estimate import Estimate
from calibration.wording import percent

_MOST_TICKS = 6


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    @classmethod
    def over(cls, values: Iterable[float | None], margin: float = 0.0) -> Self:
        known = [value for value in values if value is not None]
        low, high = min(known), max(known)
        room = margin * (high - low) if high > low else 0.5
        return cls(low - room, high + room)

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    @property
    def ticks(self) -> list[float]:
        """Round values within the axis."""
        least = (self.high - self.low) / _MOST_TICKS
        unit = 10.0 ** math.floor(math.log10(least))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [float(f"{at * step:.12g}") for at in range(first, last + 1)]


def _macros() -> Any:
    return templates().get_template("plots.html.j2").module


def interval_plot(plot: Plot) -> Markup:
    """A point and a line for each named estimate, in the order given. A point without an interval is hollow."""
    axis = Axis.over([*plot.domain, *(end for _, e in plot.rows for end in (e.value, e.low, e.high))])
    words = percent if plot.in_percent else decimal

    def in_full(estimate: Estimate) -> str:
        if estimate.low is None or estimate.high is None:
            return estimate.reason or ""
        return f"95% interval: {words(estimate.low)} to {words(estimate.high)}"

    return Markup(_macros().intervals(plot, axis, words, in_full))


def error_plot(lines: Mapping[str, Sequence[Corner]], marks: Mapping[str, float], title: str) -> Markup:
    """Both error rates against the threshold, each in a band of its interval."""
    axis = Axis.over([*marks.values(), *(corner.at for line in lines.values() for corner in line)])

    def path(corners: Iterable[Corner], end: str) -> str:
        heights = ((corner.at, getattr(corner.rate, end)) for corner in corners)
        return " ".join(f"{100 * axis.share(at):.2f},{100 * (1 - y):.2f}" for at, y in heights if y is not None)

    shapes = [
        (name, path(line, "value"), f"{path(line, 'low')} {path(reversed(line), 'high')}")
        for name, line in lines.items()
    ]
    return Markup(_macros().errors(shapes, axis, Axis(0, 1), threshold_labels(marks), title, percent))


def points_plot(points: Sequence[Point], levels: Sequence[float], threshold: float | None, title: str) -> Markup:
    """A point for each answer, which links to `#answer-N`."""
    across = Axis.over([threshold, *(point.x for point in points)], margin=0.03)
    up = Axis.over([*levels, *(point.y for point in points)], margin=0.05)
    marks = {} if threshold is None else threshold_labels({"threshold": threshold})
    return Markup(_macros().answers(points, across, up, levels, marks, title))
