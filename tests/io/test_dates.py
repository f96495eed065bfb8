"""A date means the same in a file of ratings as in a file of traces."""

from datetime import UTC, datetime

import pytest
from pydantic import TypeAdapter, ValidationError

from calibration.io.cells import Moment
from calibration.monitoring.requests import Layout
from calibration.monitoring.trace_tables import trace_files
from calibration.monitoring.traces import open_traces
from tests.support.traces import write_traces

rated_at = TypeAdapter(Moment).validate_python
MOMENT = datetime(2026, 3, 31, 19, 5, 9, tzinfo=UTC)
SPELLINGS = [
    *("31 Mar 2026 14:05:09 EST", "31 Mar 2026 21:05:09 GMT+0200", "2026-03-31T19:05:09Z", "2026-03-31 19:05:09"),
    *("31.03.2026 19:05:09", "31/03/2026 7:05:09 PM", "31/Mar/2026:12:05:09 -0700", "20260331190509"),
    *("2026-04-01 04:05:09 Asia/Tokyo", "1774983909", "1774983909000", "Tue, 31 Mar 2026 19:05:09 GMT"),
]


def test_both_readers_give_the_same_moment(tmp_path):
    assert {text: rated_at(text) for text in SPELLINGS} == dict.fromkeys(SPELLINGS, MOMENT)
    path = write_traces(tmp_path / "traces.jsonl", [{"timestamp": text} for text in SPELLINGS])
    with open_traces(trace_files([path]), Layout()) as traces:
        assert traces.query("SELECT DISTINCT epoch(moment) FROM traces") == [(MOMENT.timestamp(),)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("March 2026", "is not a date"), ("01/02/2026", "day first or month"), ("2026-03-01 10:00 IST", "mean several")],
)
def test_what_a_date_leaves_open_is_never_filled_in(text, cause):
    with pytest.raises(ValidationError, match=cause):
        rated_at(text)
