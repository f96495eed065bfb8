"""A CSV file means the same to an import as to `monitor`."""

import pytest

from calibration.errors import InputError
from calibration.io.source import Source
from calibration.monitoring.requests import Layout
from calibration.monitoring.trace_tables import trace_files
from calibration.monitoring.traces import open_traces
from tests.support.shared import sample


def imported(path):
    return [cells[1] for _, cells in Source.of(path).sheets()[0].lines()]


def monitored(path):
    with open_traces(trace_files([path]), Layout()) as traces:
        positions = [position for (position,) in traces.query("SELECT position FROM traces ORDER BY position")]
        texts = traces.texts_of(positions)
    return [texts[position]["answer"] for position in positions]


def test_a_space_after_a_closing_quotation_mark_is_no_part_of_the_cell(tmp_path):
    assert imported(sample("faults/files/space-after-quote.csv")) == ["At nine."]
    path = tmp_path / "t.csv"
    path.write_text('timestamp,answer\n"2026-03-01" ,"Say ""hi"" ,\nthen go" \n2026-03-02,5" wide\n')
    assert imported(path) == monitored(path) == ['Say "hi" ,\nthen go', '5" wide']


@pytest.mark.parametrize("read", [imported, monitored])
@pytest.mark.parametrize("cell", ['"open', '"closed" early'])
def test_a_quotation_that_is_not_closed_properly_is_refused(tmp_path, read, cell):
    path = tmp_path / "t.csv"
    path.write_text(f'timestamp,answer\n2026-03-01,"two\nlines" \n2026-03-02,{cell}\n2026-03-03,x\n')
    with pytest.raises(InputError, match="line 4: a quotation mark"):
        read(path)


def test_lines_may_end_in_different_ways(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes(b'timestamp,answer\r\n2026-03-01,a\n\n2026-03-02,"b\r\nc"\r\n2026-03-03,d\r2026-03-04,e\n')
    assert imported(path) == monitored(path) == ["a", "b\r\nc", "d", "e"]
