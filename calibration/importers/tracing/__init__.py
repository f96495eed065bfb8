"""Tracing tools' spans and scores, as one answer for each trace.

A module in `tools` takes each record apart, `fields` says what every name in it means, and `spans` types the result.
`reading` brings the spans of a trace together, and `assemble` makes them one `Trace`, which `rows` gives to an import
and `calibration.monitoring` to its windows.
"""
