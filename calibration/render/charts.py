"""Charts that the pages and the HTML file share. Importing this loads Altair, so do it where a chart is drawn."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import altair as alt
import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.report.phrases import decimal
from calibration.report.sections import Plot
from calibration.stats.cuts import between
from calibration.stats.estimate import Estimate, Floats, Ints
from calibration.wording import excerpt, number, printable

# Both colours reach a contrast of 3:1 on the light and on the dark background. Ink follows the page's own text.
BLUE, ORANGE, INK = "#3b82d6", "#d9711c", "currentColor"
ERRORS = ("Bad answers let through", "Good answers failed")
PICKED = "picked"
# A long "A less B" would lose its B to the label's limit.
_TWO_LINES = r"length(datum.label) > 32 ? split(replace(datum.label, / (less|against) /, '\n$1 '), '\n') : datum.label"
_MOST_CUTS = 120
_MOST_POINTS = 2000


def _layers(*charts: Any, **properties: Any) -> alt.LayerChart:
    # Streamlit would otherwise take the axes and the legend out of the plot's height.
    sizing = alt.AutoSizeParams(type="fit-x", contains="padding")
    return cast(alt.LayerChart, alt.layer(*charts).properties(autosize=sizing, **properties))


def _chart(rows: Sequence[Mapping[str, Any]]) -> Any:
    return alt.Chart({"values": list(rows)})


def interval_chart(
    rows: Sequence[tuple[str, Estimate]],
    title: str,
    domain: tuple[float, float],
    reference: float | None = None,
    *,
    in_percent: bool = False,
) -> alt.LayerChart:
    """A point and a line for each named estimate, in the order given. A point without an interval is hollow."""
    values = [
        {
            "name": printable(name),
            "value": e.value,
            "low": e.low,
            "high": e.high,
            "n": e.n,
            "text": "" if e.value is None else f"{e.value:.0%}" if in_percent else decimal(e.value),
            "note": e.reason or "95% interval",
        }
        for name, e in rows
    ]
    ends = [end for _, e in rows for end in (e.value, e.low, e.high) if end is not None]
    scale = alt.Scale(domain=[min([domain[0], *ends]), max([domain[1], *ends])], nice=False, padding=6)
    names = [printable(name) for name, _ in rows]
    axis = alt.Axis(
        labelLimit=200,
        ticks=False,
        domain=False,
        labelPadding=8,
        labelOverlap=False,
        labelFlush=False,
        labelExpr=_TWO_LINES,
        labelLineHeight=12,
    )
    base = _chart(values).encode(y=alt.Y("name:N", title=None, scale=alt.Scale(domain=names), axis=axis))
    ticks = alt.Axis(tickCount=4, format="%" if in_percent else "~g", labelFlush=False)
    figures = [alt.Tooltip(f"{field}:Q", format=".0%" if in_percent else ".2f") for field in ("value", "low", "high")]
    layers = [
        base.transform_filter("isValid(datum.low)")
        .mark_rule(color=BLUE, strokeWidth=2.5)
        .encode(x=alt.X("low:Q", scale=scale, title=None, axis=ticks), x2="high:Q"),
        base.transform_filter("isValid(datum.value)")
        .mark_point(size=70, stroke=BLUE, strokeWidth=2, opacity=1)
        .encode(
            x=alt.X("value:Q", scale=scale, title=None),
            fill=alt.condition("isValid(datum.low)", alt.value(BLUE), alt.value("transparent")),
            tooltip=["name:N", *figures, "n:Q", "note:N"],
        ),
        base.transform_filter("!isValid(datum.value)")
        .mark_text(text="can't be measured", align="left", color=INK, fontStyle="italic", opacity=0.7)
        .encode(x=alt.value(6), tooltip=["name:N", "note:N"]),
        base.mark_text(align="left", dx=8, color=INK, fontSize=12).encode(x=alt.value("width"), text="text:N"),
    ]
    if reference is not None:
        rule = _chart([{"at": reference}]).mark_rule(color=INK, strokeDash=[4, 4], opacity=0.6)
        layers.insert(0, rule.encode(x=alt.X("at:Q", scale=scale, title=None)))
    heading = alt.Title(printable(title), anchor="start", fontSize=13, fontWeight=600, color=INK, offset=6, limit=440)
    return _layers(*layers, height=alt.Step(30 if any(len(name) > 32 for name in names) else 24), title=heading)


def plot_chart(plot: Plot) -> alt.LayerChart:
    return interval_chart(plot.rows, plot.title, plot.domain, plot.reference, in_percent=plot.in_percent)


def _error_steps(evidence: Evidence, scores: Scores, marks: Mapping[str, float]) -> list[dict[str, Any]]:
    """Both error rates at each cut, held level from one score to the next, on the judge's own scale."""
    labelled = evidence.labelled(scores)
    gaps = labelled.gaps
    if len(gaps) > _MOST_CUTS:
        marked = np.searchsorted(gaps[:, 1], [scores.sign * at for at in marks.values()]).clip(0, len(gaps) - 1)
        gaps = gaps[np.union1d(np.linspace(0, len(gaps) - 1, _MOST_CUTS).astype(int), marked)]
    steps: list[dict[str, Any]] = []
    for below, above in gaps:
        rates = labelled.error_rates(between(below, above))
        for name, found in zip(ERRORS, (rates.false_pass, rates.false_block), strict=True):
            if found.value is not None:
                figures = {"error": name, "rate": found.value, "low": found.low, "high": found.high}
                steps += [figures | {"at": float(scores.sign * at), "step": len(steps)} for at in (below, above)]
    return [step | {"step": position} for position, step in enumerate(steps)]


def error_chart(evidence: Evidence, scores: Scores, marks: Mapping[str, float]) -> alt.LayerChart:
    """False pass and false block against the threshold. `marks` names thresholds on the judge's own scale."""
    side = "or above" if scores.sign > 0 else "or below"
    x = alt.X(
        "at:Q",
        title=f"Threshold (an answer passes at this score {side})",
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
    base = _chart(_error_steps(evidence, scores, marks)).encode(x=x)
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
    together: dict[float, list[str]] = {}
    for name, at in sorted(marks.items(), key=lambda mark: mark[1]):
        together.setdefault(at, []).append(name)
    layers = [*bands, lines]
    for position, (at, names) in enumerate(together.items()):
        mark = _chart([{"at": at, "label": f"{', '.join(names)} {number(at)}"}]).encode(x=x)
        # Each label has a line of its own above the plot, so that close thresholds stay readable.
        top = -6 - 14 * position
        layers += [
            mark.mark_rule(color=INK, opacity=0.7).encode(y=alt.value(top + 3), y2=alt.value("height")),
            mark.mark_text(color=INK, baseline="bottom", align="right", dx=-4).encode(
                y=alt.value(top + 6), text="label:N"
            ),
        ]
    return _layers(*layers, height=240)


def _decided(evidence: Evidence, scores: Scores) -> Ints:
    labels = evidence.labels[scores.criterion]
    return np.flatnonzero(labels.settled & scores.given & ~np.isnan(labels.verdicts))


def plotted_answers(evidence: Evidence, scores: Scores, most: int = _MOST_POINTS) -> Ints:
    """The decided answers that a judge scored, or a random `most` of them."""
    every = _decided(evidence, scores)
    return every if len(every) <= most else np.sort(np.random.default_rng(0).choice(every, most, replace=False))


def answers_chart(
    evidence: Evidence, scores: Scores, threshold: float | None, shown: Ints, *, linked: bool = False
) -> alt.LayerChart:
    """A point for each answer. A click puts its `id` in the selection `PICKED` or, if `linked`, goes to `#answer-N`."""
    labels, rng = evidence.labels[scores.criterion], np.random.default_rng(0)
    title, every = printable(f"Score of {scores.judge}"), len(_decided(evidence, scores))
    title += f" ({len(shown):,} of the {every:,} answers)" if len(shown) < every else ""
    own, human = scores.sign * scores.values[shown], labels.values[shown]

    def scattered(values: Floats) -> Floats:
        """Equal values are moved a little apart, so that each can be clicked."""
        steps = np.diff(np.unique(values))
        return values + rng.uniform(-0.3, 0.3, len(values)) * (steps.min() if len(steps) else 0.1)

    points = [
        {"id": evidence.items[at].id, "question": excerpt(evidence.items[at].question), "score": score, "people": value}
        | {"x": x, "y": y, "verdict": "Accepted" if labels.verdicts[at] else "Rejected", "link": f"#answer-{at}"}
        for at, score, value, x, y in zip(shown, own, human, scattered(own), scattered(human), strict=True)
    ]
    verdicts, legend = ["Accepted", "Rejected"], alt.Legend(title=None, orient="bottom")
    across = alt.X("x:Q", title=title, scale=alt.Scale(zero=False, nice=False, padding=12), axis=alt.Axis(tickCount=8))
    scale = alt.Scale(zero=False, nice=False, padding=12)
    dots = (
        _chart(points)
        .mark_point(size=70 if len(shown) < 200 else 40, filled=True, opacity=0.75, cursor="pointer")
        .encode(
            x=across,
            y=alt.Y("y:Q", title="Human value", scale=scale, axis=alt.Axis(values=list(labels.criterion.scale))),
            color=alt.Color("verdict:N", scale=alt.Scale(domain=verdicts, range=[BLUE, ORANGE]), legend=legend),
            shape=alt.Shape("verdict:N", scale=alt.Scale(domain=verdicts, range=["circle", "triangle"]), legend=legend),
            tooltip=["question:N", alt.Tooltip("score:Q", format=".3~g"), alt.Tooltip("people:Q", format=".3~g")],
        )
    )
    picked = alt.selection_point(PICKED, fields=["id"], toggle=False)
    layers = [dots.encode(href="link:N") if linked else dots.add_params(picked)]
    if threshold is not None:
        mark = _chart([{"x": threshold, "label": f"threshold {number(threshold)}"}]).encode(x=across)
        label = mark.mark_text(color=INK, baseline="bottom").encode(y=alt.value(-3), text="label:N")
        layers += [mark.mark_rule(color=INK, opacity=0.7), label]
    return _layers(*layers, height=220)
