"""A module for each tracing tool: `recognise` knows its records, and `parts` takes one apart."""

from collections.abc import Iterator
from typing import Any

from calibration.errors import InputError
from calibration.importers.grid import OpenedSheet
from calibration.importers.tracing.tools import langfuse, mlflow, otlp, phoenix
from calibration.io.source import Sheet

TOOLS = {"otlp": otlp, "phoenix": phoenix, "mlflow": mlflow, "langfuse": langfuse}
HEADER_NAMES = ("trace_id", "span_id", "context.trace_id", "context.span_id", "start_time", "request_time", "name")
# The key of the lines with which `pull` notes how far it has come.
PULL_NOTE = "judgeproof_pull"


def is_from(tool: str, opened: OpenedSheet) -> bool:
    if isinstance(note := opened.first.get(PULL_NOTE), dict):
        return note.get("tool") == tool
    return any(map(TOOLS[tool].recognise, [*_unwrapped(opened.first)[:1], opened.outermost]))


def _unwrapped(tree: Any) -> list[Any]:
    """A record alone, or those of a list or of a page of an API's reply."""
    tree = tree["data"] if isinstance(tree, dict) and isinstance(tree.get("data"), list) else tree
    return tree if isinstance(tree, list) else [tree]


def records_in(sheet: Sheet, tool: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record after its place. A JSON object that holds no table of them is one itself."""
    lines = sheet.records() if sheet.header else sheet.lines()
    if isinstance(whole := sheet.source.document, dict) and not TOOLS[tool].recognise(sheet.source.first_record(sheet)):
        lines = [(1, whole)]
    for line, tree in lines:
        for record in _unwrapped(tree):
            if not isinstance(record, dict):
                raise InputError(f"{sheet.where(line)}: each record must be one JSON object.")
            if PULL_NOTE not in record:
                yield sheet.where(line), record
