"""Watching production traces, and sending some of them for review."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from annotator.app import parts
from annotator.app.views import feedback
from annotator.app.views.trace_input import TraceInput, ask_for_thresholds, ask_for_traces
from annotator.hints import for_page
from annotator.review.access import Lead
from calibration.monitoring import output
from calibration.monitoring.alarms import MIN_TRACES, Monitoring, Watch, monitor
from calibration.monitoring.charts import series_chart
from calibration.monitoring.signals import limits_from
from calibration.monitoring.windows import width_of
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
    alarms, review, failures, recheck = st.tabs(["Alarms", "Draw for review", "Failures", "Thresholds in production"])
    given, thresholds, chosen = None, None, False
    with alarms:
        settings = st.expander("Traces, thresholds and limits", expanded=not (traces or st.session_state.get("traces")))
        with parts.errors_shown(), settings:
            given = ask_for_traces(traces)
        with parts.errors_shown(), settings:
            thresholds, chosen = ask_for_thresholds(view)
        with settings:
            window = st.radio("Window", list(_WINDOWS), 2, format_func=_WINDOWS.__getitem__, horizontal=True)
            limits = _ask_for_limits()
        if given is None:
            parts.sentences(
                "A trace is one answer in production, with a `timestamp` and, where known, `declined`, "
                "`latency_ms`, `cost`, `feedback` and `scores`. Upload some, or start the server with "
                "`judgeproof serve --traces FOLDER`."
            )
        else:
            with parts.errors_shown():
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
    with recheck:
        feedback.recheck(view, thresholds, chosen=chosen)


def _ask_for_limits() -> dict[str, str]:
    typed = {
        signal: column.text_input(label, placeholder=f"such as {example}").strip()
        for column, (signal, (label, example)) in zip(st.columns(len(_LIMITS)), _LIMITS.items(), strict=True)
    }
    return {signal: text for signal, text in typed.items() if text}


def _monitored(given: TraceInput, asked: Watch) -> Monitoring:
    """A live log changes between any two clicks, so it is read again only when the lead asks."""
    request = ([upload.file_id for upload in given.uploads], given.layout, asked)
    kept: tuple[object, object, Monitoring] | None = st.session_state.get("monitored")
    if kept is None or kept[0] != request:
        with st.spinner("Reading the traces…", show_time=True), given.files() as files:
            kept = st.session_state["monitored"] = (request, given.stamp, monitor(files, given.layout, asked))
    if kept[1] != given.stamp:
        st.button("The traces have changed. Read them again", on_click=st.session_state.pop, args=["monitored", None])
    return kept[2]


def _show_alarms(found: Monitoring, window: str, limits: dict[str, str]) -> None:
    tone: parts.Tone = "warning" if found.alarms else "success" if output.anything_checked(found) else "info"
    parts.callout("\n".join([output.headline(found), *output.alarm_sentences(found)]), tone)
    parts.sentences(*output.gaps(found), quiet=True)
    for at, series in enumerate(found.series):
        if at % 2 == 0:
            columns = st.columns(2, gap="medium")
        with columns[at % 2]:
            parts.heading(series.measure.title)
            parts.chart(series_chart(found, series))
            if rule := series.measure.rule:
                parts.sentences(f"Passes where {rule.judge} {rule_text(rule.threshold, rule.sign > 0)}", quiet=True)
    parts.sentences(
        f"Bands are 95% intervals. ▲ is an alarm, and × a window with fewer than {MIN_TRACES} traces to go by. "
        "A pass rate is the judge's, not people's.",
        quiet=True,
    )
    for warning in found.warnings:
        parts.sentences(for_page(warning), quiet=True)
    with st.expander("The figures, and the same from cron or CI"):
        options = [
            f"--window {window}",
            *(f"--limit {signal}={''.join(text.split())}" for signal, text in limits.items()),
        ]
        if "pass_rate" not in found.unwatched:
            options.append("--thresholds thresholds.json")
        if found.timezone != "UTC":
            options.append(f"--timezone {found.timezone}")
        st.code(f"judgeproof monitor TRACES --since {window} {' '.join(options)}".replace("$", ""), language=None)
        parts.table(output.windows_table(found, _ROWS_SHOWN))
