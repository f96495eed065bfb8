"""The pages' two interactive charts. Importing this loads Altair, so do it where a chart is drawn."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import altair as alt

from calibration.analysis.evidence import Evidence, Scores
from calibration.render.chart_data import (
    ERRORS,
    answer_points,
    error_lines,
    score_title,
    threshold_labels,
    threshold_title,
)
from calibration.wording import excerpt, number

# Both colours reach a contrast of 3:1 on the light and on the dark background. Ink follows the page's own text.
BLUE, ORANGE, INK = "#3b82d6", "#d9711c", "currentColor"
PICKED = "picked"


def _layers(*charts: Any, **properties: Any) -> alt.LayerChart:
    # Streamlit would otherwise take the axes and the legend out of the plot's height.
    sizing = alt.AutoSizeParams(type="fit-x", contains="padding")
    return cast(alt.LayerChart, alt.layer(*charts).properties(autosize=sizing, **properties))


def _chart(rows: Sequence[Mapping[str, Any]]) -> Any:
    return alt.Chart({"values": list(rows)})


def error_chart(evidence: Evidence, scores: Scores, marks: Mapping[str, float]) -> alt.LayerChart:
    """False pass and false block against the threshold. `marks` names thresholds on the judge's own scale."""
    steps = [
        {
            "error": name,
            "at": each.at,
            "step": step,
            "rate": each.rate.value,
            "low": each.rate.low,
            "high": each.rate.high,
        }
        for name, line in error_lines(evidence, scores, marks.values()).items()
        for step, each in enumerate(line)
    ]
    x = alt.X(
        "at:Q",
        title=threshold_title(scores),
        scale=alt.Scale(zero=False, nice=False),
        axis=alt.Axis(tickCount=8),
    )
    rate: dict[str, Any] = {
        "title": "Error rate",
        "scale": alt.Scale(domain=[0, 1]),
        "axis": alt.Axis(format="%", tickCount=5),
    }
    colours = alt.Scale(domain=list(ERRORS), range=[ORANGE, BLUE])
    legend = alt.Legend(
        title=None, orient="bottom", symbolType="stroke", symbolSize=500, symbolStrokeWidth=2.5, labelLimit=300
    )
    base = _chart(steps).encode(x=x)
    bands = [
        base.transform_filter(f"datum.error == '{name}' && isValid(datum.low)")
        .mark_area(color=colour, opacity=0.18, orient="vertical")
        .encode(y=alt.Y("low:Q", **rate), y2="high:Q")
        .transform_calculate(at=f"datum.at + {scores.sign} * datum.step * 1e-12")  # keeps each step's two ends in order
        for name, colour in zip(ERRORS, (ORANGE, BLUE), strict=True)
    ]
    lines = base.mark_line(strokeWidth=2.2).encode(
        y=alt.Y("rate:Q", **rate),
        order="step:Q",
        color=alt.Color("error:N", scale=colours, legend=legend),
        strokeDash=alt.StrokeDash(
            "error:N", scale=alt.Scale(domain=list(ERRORS), range=[[1, 0], [6, 3]]), legend=legend
        ),
    )
    layers = [*bands, lines]
    for position, (at, label) in enumerate(threshold_labels(marks).items()):
        mark = _chart([{"at": at, "label": label}]).encode(x=x)
        # Each label has a line of its own above the plot, so that close thresholds stay readable.
        top = -6 - 14 * position
        layers += [
            mark.mark_rule(color=INK, opacity=0.7).encode(y=alt.value(top + 3), y2=alt.value("height")),
            mark.mark_text(color=INK, baseline="bottom", align="right", dx=-4).encode(
                y=alt.value(top + 6), text="label:N"
            ),
        ]
    return _layers(*layers, height=240)


def answers_chart(evidence: Evidence, scores: Scores, threshold: float | None) -> alt.LayerChart:
    """A point for each decided answer. A click puts its `id` in the selection `PICKED`."""
    labels, shown = evidence.labels[scores.criterion], answer_points(evidence, scores)
    title = score_title(evidence, scores, len(shown))
    points = [
        {
            "id": evidence.items[point.at].id,
            "question": excerpt(evidence.items[point.at].question),
            "score": point.score,
            "people": point.people,
            "x": point.x,
            "y": point.y,
            "verdict": "Accepted" if point.accepted else "Rejected",
        }
        for point in shown
    ]
    verdicts, legend = ["Accepted", "Rejected"], alt.Legend(title=None, orient="bottom")
    across = alt.X("x:Q", title=title, scale=alt.Scale(zero=False, nice=False, padding=12), axis=alt.Axis(tickCount=8))
    scale = alt.Scale(zero=False, nice=False, padding=12)
    dots = (
        _chart(points)
        .mark_point(size=70 if len(shown) < 200 else 40, filled=True, opacity=0.75, cursor="pointer")
        .encode(
            x=across,
            y=alt.Y(
                "y:Q", title="People's rating", scale=scale, axis=alt.Axis(values=list(labels.criterion.scale.levels))
            ),
            color=alt.Color("verdict:N", scale=alt.Scale(domain=verdicts, range=[BLUE, ORANGE]), legend=legend),
            shape=alt.Shape("verdict:N", scale=alt.Scale(domain=verdicts, range=["circle", "triangle"]), legend=legend),
            tooltip=["question:N", alt.Tooltip("score:Q", format=".3~g"), alt.Tooltip("people:Q", format=".3~g")],
        )
    )
    picked = alt.selection_point(PICKED, fields=["id"], toggle=False)
    layers = [dots.add_params(picked)]
    if threshold is not None:
        mark = _chart([{"x": threshold, "label": f"threshold {number(threshold)}"}]).encode(x=across)
        label = mark.mark_text(color=INK, baseline="bottom").encode(y=alt.value(-3), text="label:N")
        layers += [mark.mark_rule(color=INK, opacity=0.7), label]
    return _layers(*layers, height=220)
