"""Traces as logs and spreadsheets really write them."""

import gzip
import json
import shutil
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

from calibration.monitoring.requests import Layout
from calibration.monitoring.trace_tables import trace_files
from calibration.monitoring.traces import open_traces
from tests.support.app import run
from tests.support.shared import sample
from tests.support.traces import day_of, measured, thresholds_file, usual_day, write_traces


def moments(tmp_path, stamps, **layout):
    path = write_traces(tmp_path / "traces.jsonl", [{"timestamp": stamp} for stamp in stamps])
    with open_traces(trace_files([path]), Layout(**layout)) as traces:
        return [seconds for (seconds,) in traces.query("SELECT epoch(moment) FROM traces ORDER BY position")]


def test_the_usual_spellings_of_one_moment(tmp_path):
    moment = datetime(2026, 4, 3, 14, 5, 9, tzinfo=ZoneInfo("Europe/London")).timestamp()
    stamps = [
        *("2026-04-03T13:05:09Z", "2026-04-03T18:35:09+05:30", "2026-04-03 14:05:09", "2026-04-03 15:05:09 +0200"),
        *("2026-04-03 13:05:09,000 UTC", "2026/04/03 14:05:09", "20260403T130509Z", "20260403140509"),
        *("03.04.2026 14:05:09", "3.4.26, 14:05:09", "03/04/2026 2:05:09 PM", "3 Apr 2026 14:05:09 BST"),
        *("April 3, 2026 9:05:09 AM EDT", "Fri, 03 Apr 2026 13:05:09 GMT", "03/Apr/2026:06:05:09 -0700"),
        *("Fri Apr 03 2026 15:05:09 GMT+0200 (Central European Summer Time)", "2026-04-03 15:05:09 UTC+2"),
        *("2026-04-03T15:05:09+02:00[Europe/Berlin]", "2026-04-03 22:05:09 Asia/Tokyo", "Fri Apr  3 14:05:09 2026"),
        *(moment, str(int(moment)), int(moment * 1e3), int(moment * 1e6), int(moment) * 10**9),
    ]
    found = moments(tmp_path, stamps, timezone="europe/london", date_order="day-first")
    assert dict(zip(stamps, found, strict=True)) == dict.fromkeys(stamps, pytest.approx(moment, abs=1e-3))


def test_one_unambiguous_date_settles_the_order_of_all(tmp_path):
    assert moments(tmp_path, ["03/04/2026", "13/04/2026"]) == moments(tmp_path, ["2026-04-03", "2026-04-13"])
    assert moments(tmp_path, ["03/04/2026", "03/13/2026"]) == moments(tmp_path, ["2026-03-04", "2026-03-13"])


def test_windows_follow_the_clocks_of_the_time_zone(tmp_path):
    hours = pd.date_range("2026-10-24", "2026-10-27", freq="h", tz="Europe/Berlin", inclusive="left")
    path = write_traces(tmp_path / "t.jsonl", [{"timestamp": hour.tz_convert("UTC").isoformat()} for hour in hours])

    def windows(width):
        return [(w["start"], w["traces"]) for w in measured(path, "--timezone", hours.tz, "--window", width)["windows"]]

    assert windows("1d") == [
        ("2026-10-24T00:00:00+02:00", 24),
        ("2026-10-25T00:00:00+02:00", 25),
        ("2026-10-26T00:00:00+01:00", 24),
    ]
    assert windows("1h") == [(hour.isoformat(), 1) for hour in hours]
    assert windows("1w") == [("2026-10-19T00:00:00+02:00", 49), ("2026-10-26T00:00:00+01:00", 24)]


def test_every_format_gives_the_same_result(tmp_path):
    rng = np.random.default_rng(0)
    traces = [trace for day in range(2) for trace in usual_day(day, rng, 40)]
    options = ("--thresholds", thresholds_file(tmp_path / "thresholds.json"))
    plain = write_traces(tmp_path / "plain.jsonl", traces)
    nested, flat = pd.DataFrame(traces), pd.json_normalize(traces)
    nested.assign(timestamp=pd.to_datetime(nested.timestamp).dt.tz_convert("Asia/Tokyo")).to_parquet(
        tmp_path / "typed.parquet"
    )
    flat.to_parquet(tmp_path / "flat.parquet")
    nested.assign(scores=nested.scores.map(json.dumps)).to_csv(tmp_path / "it's [1].csv", index=False)
    titled = flat.rename(columns=lambda name: name.removeprefix("scores.ragas/").replace("_", " ").title())
    body = titled.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n")
    (tmp_path / "excel.csv").write_bytes(f"\ufeffTraces of March\r\n\r\n{body};;;;;;\r\n".encode())
    (tmp_path / "packed.jsonl.gz").write_bytes(gzip.compress(plain.read_bytes()))
    (tmp_path / "list.json").write_text(json.dumps(traces[::-1], indent=1))
    (tmp_path / "logs/old").mkdir(parents=True)
    write_traces(tmp_path / "logs/old/1.jsonl", traces[:50])
    flat[50:].to_csv(tmp_path / "logs/2.tsv", sep="\t", index=False)
    write_traces(tmp_path / "logs/rotated.jsonl", [])
    expected = measured(plain, *options)
    for name in ("typed.parquet", "flat.parquet", "it's [1].csv", "excel.csv", "packed.jsonl.gz", "list.json", "logs"):
        assert measured(tmp_path / name, *options) == expected, name


def test_a_trace_that_is_exported_twice_counts_once_as_it_last_was(tmp_path):
    files = [write_traces(tmp_path / f"{n}.jsonl", day_of(0, 40, feedback=f)) for n, f in enumerate([None, "down"])]
    result = run("monitor", *files, "--json", code=2)
    (window,) = json.loads(result.out)["windows"]
    assert (window["traces"], window["thumbs_down"]["value"]) == (40, 1)
    assert "Left out: 40 traces" in result.err


@pytest.mark.parametrize(
    ("cells", "downs"),
    [
        ([1, 0, 0, None], 2),
        ([1, 0, 0, -1], 1),
        ([True, False, None, None], 1),
        (["Thumbs-Down", "thumbs_up", "👎", ""], 2),
    ],
)
def test_feedback_as_applications_log_it(tmp_path, cells, downs):
    (window,) = measured(write_traces(tmp_path / "t.jsonl", day_of(0, 4, feedback=cells.__getitem__)))["windows"]
    assert window["thumbs_down"]["value"] == downs / 4


def test_an_evaluation_tools_log_is_read_where_it_has_times():
    (window,) = measured(sample("formats/tracing/inspect/shop.eval"))["windows"]
    assert (window["traces"], window["thumbs_down"]["value"]) == (6, pytest.approx(1 / 6))
    assert "don't say when" in run("monitor", sample("formats/deepeval/test_run_v1.json"), code=2).err


def test_a_folder_may_mix_plain_traces_and_spans(tmp_path):
    for name in ("handmade_observations_v2_page.json", "handmade_scores_v3_page.json", "read_api.json"):
        shutil.copy(sample(f"formats/tracing/langfuse/{name}"), tmp_path)
    write_traces(tmp_path / "own.jsonl", day_of(300, 4, feedback="up"))
    (window,) = measured(tmp_path)["windows"]
    assert (window["traces"], window["thumbs_down"]["value"]) == (10, 0.1)
    assert measured(sample("faults/files/phoenix-spans.csv"), "--format", "table")["windows"][0]["traces"] == 36


def test_fields_by_other_names_and_fields_that_appear_late(tmp_path):
    traces = [{"At": "2026-03-01 10:00", "usage": {"usd": 2}} for _ in range(6000)]
    path = write_traces(tmp_path / "t.jsonl", [*traces[1:], traces[0] | {"feedback": "down", "declined": True}])
    result = run("monitor", path, "--column", "timestamp=at", "--column", "cost=usage.usd", "--json", code=2)
    (window,) = json.loads(result.out)["windows"]
    figures = [window[signal]["value"] for signal in ("cost", "thumbs_down", "no_answer")]
    assert figures == pytest.approx([2, 1 / 6000, 1 / 6000], abs=1e-9)
    assert "read as UTC" in result.err


FIRST = '{"timestamp": "2026-03-01T10:00:00Z"}\n\n'
HEAD = 'timestamp,latency_ms,answer\n2026-03-01,5,"two\nlines"\n\n'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.jsonl", FIRST + '{"timestamp": "2026-03-0', "line 3: this is not valid JSON"),
        ("t.jsonl", FIRST + '{"id": 1}', "line 3: `timestamp` is missing"),
        ("t.jsonl", FIRST + '{"timestamp": "03/04/2026 10:17"}', "'03/04/2026 10:17', which could be day first"),
        ("t.jsonl", FIRST + '{"timestamp": "2026-03-01 10:00 IST"}', "IST, which can mean several"),
        ("t.jsonl", FIRST + '{"timestamp": "March 3 10:00"}', "line 3: `timestamp` is 'March 3 10:00', which is not"),
        ("t.jsonl", FIRST + '{"timestamp": "2026-02-30"}', "is not a date"),
        ("t.jsonl", FIRST + '{"timestamp": 0}', "is not a date"),
        ("t.jsonl", FIRST + '{"timestamp": "1970-01-01"}', "t.jsonl, line 3) to the latest"),
        ("t.jsonl", FIRST + '{"timestamp": "2026-03-01", "feedback": "meh"}', "'meh', which is not up or down"),
        ("t.jsonl", FIRST + '{"timestamp": "2026-03-01", "cost": -1}', "`cost` is '-1'"),
        ("t.jsonl", "", "There is no trace in"),
        ("t.jsonl", FIRST.encode("utf-16"), "not UTF-8"),
        ("t.jsonl.gz", FIRST, "not packed with gzip"),
        ("t.csv", "timestamp\n13/04/2026\n04/14/2026\n", "line 3: `timestamp` is '04/14/2026', which is not a date if"),
        ("t.csv", HEAD + '2026-03-01,"1,250",x\n', "line 5: `latency_ms` is '1,250'"),
        ("t.csv", HEAD + "2026-03-01,1,250,x\n", "line 5: there are more cells"),
        ("t.csv", HEAD + '2026-03-01,1,"x\n2026-03-01,1,x\n', "line 5: a quotation mark"),
        ("t.csv", (HEAD + "2026-03-01,1,é\n").encode("latin-1"), "line 5: the text is not UTF-8"),
        ("t.csv", "timestamp;latency_ms\n2026-03-01;1.250\n", "'1.250', which is not clear"),
        ("t.csv", "when,cost\n2026-03-01,1\n", "no `timestamp`, only when, cost"),
        ("t.csv", "timestamp,cost\n", "There is no trace in"),
        ("t.parquet", "not Parquet at all", "t.parquet: this is not a Parquet file"),
        ("t.pdf", "x", "holds no results"),
    ],
)
def test_bad_traces_are_refused_with_their_place_and_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert message in run("monitor", tmp_path / name, code=2).err
