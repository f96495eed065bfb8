"""Tracing tools' spans and scores, as one answer for each trace.

`records` streams a file. A module in `tools` takes each record apart, `fields` says what every name in it means, and
`spans` types the result. `grouping` brings the spans of a trace together, and `assemble` makes them one `Trace`, which
`rows` gives to an import and `calibration.monitoring` to its windows.
"""

from calibration.importers.tracing.reading import FORMATS, recognise
from calibration.importers.tracing.records import SUFFIXES
from calibration.importers.tracing.rows import read_traces

__all__ = ["FORMATS", "SUFFIXES", "read_traces", "recognise"]
