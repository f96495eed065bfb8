"""Phoenix: its client's dataframes of spans and of annotations, and the replies of its REST API."""

from collections.abc import Iterator, Mapping
from typing import Any

from calibration.importers.tracing.fields import SPAN, fold, folded, is_plain_trace
from calibration.importers.tracing.spans import RecordPart, object_in

TITLE = "Phoenix"
_ATTRIBUTE = "attributes."


def recognise(record: Mapping[str, Any]) -> bool:
    names = folded(record)
    context = names.get("context")
    has_ids = "context.traceid" in names or (isinstance(context, dict) and "span_id" in context)
    return (has_ids or "annotatorkind" in names) and not is_plain_trace(names)


def parts(record: Mapping[str, Any]) -> Iterator[RecordPart]:
    names = folded(record)
    if "annotatorkind" in names:
        if not (names.get("spanid") or names.get("traceid") or names.get("context.spanid")):
            raise ValueError(
                "the annotation doesn't say which span it is about. That is the dataframe's index: "
                "call `reset_index()` before you save it."
            )
        yield RecordPart("annotation", "phoenix", {**record, "metadata": object_in(names.get("metadata"))})
        return
    attributes = dict(object_in(names.get("attributes")))
    own = {}
    for name, cell in record.items():
        if fold(name).startswith(_ATTRIBUTE):
            name = name.partition(".")[2]
            # In a CSV file, the attributes that Phoenix doesn't know are spelled as one object.
            attributes[name] = cell if SPAN.place(name) else object_in(cell) or cell
        elif fold(name) != "attributes":
            own[name] = cell
    yield RecordPart("span", "phoenix", attributes | own)
