"""Watching production traces, and sending some of them for review."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from annotator.app import parts
from annotator.app.views import feedback
from annotator.app.views.trace_input import TraceInput, ask_for_thresholds, ask_for_traces, errors_shown, in_page_words
from annotator.review.access import Lead
from calibration.production import output
from calibration.production.charts import series_chart
from calibration.production.signals import limits_from
from calibration.production.watch import MIN_TRACES, Monitoring, Watch, monitor
from calibration.production.windows import width_of
from calibration.report.phrases import rule_text

_WINDOWS = {"1h": "An hour", "6h": "Six hours", "1d": "A day", "1w": "A week"}
_LIMITS = {
    "no_answer": ("No answer, at most", "15%"),
    "latency": ("Latency (95th), at most", "3s"),
    "cost": ("Cost, at most", "0.02"),
    "thumbs_down": ("Thumbs-down, at most", "5%"),
    "pass_rate": ("Pass rate, at least", "80%"),
}
_ROWS_SHOWN = 200


def show(lead: Lead, traces: Sequence[Path] = ()) -> None:
    """`traces` are those that whoever started the server named. A lead can have no other file of the server read."""
    view = parts.open_page(lead, "Production")
    alarms, review, failures, promise = st.tabs(["Alarms", "Draw for review", "Failures", "Thresholds in production"])
    given, thresholds, chosen = None, None, False
    with alarms:
        result = st.container()
        with st.expander("Traces, thresholds and limits", expanded=not traces):
            with errors_shown():
                given = ask_for_traces(traces)
            with parts.errors_shown():
                thresholds, chosen = ask_for_thresholds(view)
            window = st.radio("Window", list(_WINDOWS), 2, format_func=_WINDOWS.__getitem__, horizontal=True)
            limits = {
                signal: column.text_input(label, placeholder=f"such as {example}").strip()
                for column, (signal, (label, example)) in zip(st.columns(len(_LIMITS)), _LIMITS.items(), strict=True)
            }
        with result, errors_shown():
            if given is None:
                parts.sentences(
                    "A trace is one answer in production, with a `timestamp` and, where known, `declined`, "
                    "`latency_ms`, `cost`, `feedback` and `scores`. Upload some, or start the server with "
                    "`judgeproof serve --traces FOLDER`."
                )
            else:
                limits = {signal: text for signal, text in limits.items() if text}
                asked = Watch(
                    width=width_of(window),
                    thresholds=thresholds,
                    thresholds_required=chosen,
                    limits=limits_from(limits),
                )
                _show_alarms(_monitored(given, asked), window, limits)
    with review:
        feedback.draw(lead, view, given, thresholds, required=chosen)
    with failures:
        feedback.failures(lead, view)
    with promise:
        feedback.promise(view, thresholds)


def _monitored(given: TraceInput, asked: Watch) -> Monitoring:
    """Read again only when the files or the request have changed."""
    key = (given.stamp, given.layout, asked)
    if st.session_state.get("monitored", (None,))[0] != key:
        with st.spinner("Reading the traces…", show_time=True), given.files() as files:
            st.session_state["monitored"] = (key, monitor(files, given.layout, asked))
    found: Monitoring = st.session_state["monitored"][1]
    return found


def _show_alarms(found: Monitoring, window: str, limits: dict[str, str]) -> None:
    tone: parts.Tone = "warning" if found.alarms else "success" if output.anything_checked(found) else "info"
    parts.callout("\n".join([output.headline(found), *output.alarm_sentences(found)]), tone)
    parts.sentences(*output.gaps(found), *map(in_page_words, found.warnings), quiet=True)
    for at, series in enumerate(found.series):
        if at % 2 == 0:
            columns = st.columns(2)
        with columns[at % 2]:
            parts.heading(series.measure.title)
            if rule := series.measure.rule:
                parts.sentences(f"{rule.judge} {rule_text(rule.threshold, rule.sign > 0)}", quiet=True)
            parts.chart(series_chart(found, series))
    parts.sentences(
        f"Bands are 95% intervals. ▲ is an alarm, and × a window with fewer than {MIN_TRACES} traces to go by. "
        "A pass rate is the judge's, not people's.",
        quiet=True,
    )
    with st.expander("The figures, and the same from cron or CI"):
        options = [
            f"--window {window}",
            *(f"--limit {signal}={''.join(text.split())}" for signal, text in limits.items()),
        ]
        options += ["--thresholds thresholds.json"] * ("pass_rate" not in found.unwatched)
        options += [f"--timezone {found.timezone}"] * (found.timezone != "UTC")
        st.code(f"judgeproof monitor TRACES --since {window} {' '.join(options)}".replace("$", ""), language=None)
        parts.table(output.windows_table(found, _ROWS_SHOWN))
