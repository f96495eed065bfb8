"""Production, Alarms: whether anything has got worse."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from annotator.app import parts
from annotator.app.hints import for_page
from annotator.app.options import ask_for_the_rest
from annotator.app.views.production.trace_files import TraceInput, open_tab, show_trace_files
from annotator.review.access import Lead
from annotator.review.production import change_settings
from calibration.monitoring import output
from calibration.monitoring.alarms import Monitoring, monitor
from calibration.monitoring.charts import series_chart
from calibration.monitoring.requests import Layout, MonitorRequest
from calibration.wording import rule_text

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
    given = open_tab(lead, traces)
    if not given.has_traces:
        parts.headline("Add the traces of your system in production, to see when answers get worse.")
        parts.fold("The trace files", lambda: show_trace_files(given), name="files")
        return
    found = None
    with st.container(), parts.errors_shown():
        found = _monitored(given)
        _show_answer(found)
    if found:
        parts.fold("Every alarm, and the figures", lambda: _show_figures(found))
    # What went wrong is mended in one of these two.
    may_be_limits = found is None and bool(given.settings.limits or given.settings.since)
    parts.fold("Window and limits", lambda: _ask_for_limits(lead, given.settings), opened=may_be_limits)
    parts.fold("The trace files", lambda: show_trace_files(given), name="files", opened=found is None)
    if found:
        parts.fold("The same from cron or CI", lambda: _show_command(given, found))


def _show_figures(found: Monitoring) -> None:
    parts.sentences(output.headline(found))
    parts.findings([*reversed(output.alarm_sentences(found)), *output.gaps(found), *map(for_page, found.warnings)])
    parts.table(output.windows_table(found, _ROWS_SHOWN))


def _monitored(given: TraceInput) -> Monitoring:
    """A live log changes between any two clicks, so it is read again only when the lead asks."""
    request = (given.kept, given.request, given.thresholds)
    kept: tuple[object, object, Monitoring] | None = st.session_state.get("monitored")
    if kept is None or kept[0] != request:
        with st.spinner("Reading the traces…", show_time=True), given.files() as files:
            kept = st.session_state["monitored"] = (
                request,
                given.stamp,
                monitor(files, given.request, given.thresholds),
            )
    if kept[1] != given.stamp:
        st.button("The traces have changed. Read them again", on_click=st.session_state.pop, args=["monitored", None])
    return kept[2]


def _show_answer(found: Monitoring) -> None:
    parts.headline(output.plain_answer(found))
    for problem in output.unchecked(found):
        parts.callout(for_page(problem), "warning")
    if not found.series:
        return
    alarming = {id(alarm.series) for alarm in found.alarms}
    titles = [f"▲ {s.measure.title}" if id(s) in alarming else s.measure.title for s in found.series]
    first = found.series.index(output.latest_alarms(found)[0].series) if found.alarms else 0
    picture = st.container()
    chosen = st.pills(
        "Signal",
        range(len(titles)),
        default=first,
        format_func=lambda at: parts.label(titles[at]),
        label_visibility="collapsed",
    )
    series = found.series[first if chosen is None else chosen]
    with picture:
        parts.heading(series.measure.title)
        parts.chart(series_chart(found, series))
    notes = ["▲ is an alarm. The band shows where the true figure likely lies."]
    if any(point.too_few for point in series.points):
        notes.append(f"× is a window with under {found.asked.min_traces} traces to go by.")
    if rule := series.measure.rule:
        passes = f"{rule.judge} {rule_text(rule.threshold, rule.sign > 0)}"
        notes.append(f"This is the judge's pass rate ({passes}), not people's.")
    parts.sentences(*notes, quiet=True)
    if found.alarms:
        parts.page_link("review-traces#draw", "Have reviewers read the traces that failed")


def _ask_for_limits(lead: Lead, settings: MonitorRequest) -> None:
    with st.form("limits", border=False):
        at = list(_WINDOWS).index(settings.window) if settings.window in _WINDOWS else 2
        window = st.radio("Window", list(_WINDOWS), at, format_func=_WINDOWS.__getitem__, horizontal=True)
        typed = {
            signal: column.text_input(label, settings.limits.get(signal, ""), placeholder=f"such as {example}").strip()
            for column, (signal, (label, example)) in zip(st.columns(len(_LIMITS)), _LIMITS.items(), strict=True)
        }
        parts.sentences("Without a limit, an alarm needs a change that is beyond chance.", quiet=True)
        asked_apart = {"window", "limits", "thresholds", *Layout.flags()}
        rest = ask_for_the_rest(settings, besides=asked_apart).model_dump(exclude=asked_apart)
        if st.form_submit_button("Save", type="primary"):
            with parts.errors_shown():
                limits = {signal: text for signal, text in typed.items() if text}
                with lead.writing() as stored:
                    change_settings(
                        stored, "Changed production's window or limits", window=window, limits=limits, **rest
                    )
                st.rerun()


def _show_command(given: TraceInput, found: Monitoring) -> None:
    thresholds = None if "pass_rate" in found.unwatched else given.thresholds
    name = given.uploaded_thresholds[0] if given.uploaded_thresholds else "thresholds.json"
    files = list(dict.fromkeys(each.name for each in given.kept)) or ["TRACES"]
    options = given.settings.but(thresholds=Path(name) if thresholds else None).words()
    st.code(shlex.join(["judgeproof", "monitor", *files, *options]), language=None, wrap_lines=True)
    parts.sentences(
        "It exits 1 on an alarm, and 2 where it can't check. So that a daily job raises each alarm once, add "
        "`--since 1d`.",
        quiet=True,
    )
    if thresholds and not given.uploaded_thresholds:
        st.download_button("Download thresholds.json", thresholds.to_text(), name)
