"""MLflow: the dataframe of `search_traces`, and a single trace's `to_json`. A record is a whole trace."""

from collections.abc import Iterator, Mapping
from typing import Any

from calibration.importers.tracing.fields import fold, folded
from calibration.importers.tracing.spans import RecordPart, nanoseconds, object_in, objects_in
from calibration.io.cells import is_gap, parse_number
from calibration.io.structured import decoded

TITLE = "MLflow"
_SESSION = "mlflow.trace.session"
# What is taken from a trace's own fields. The others are named as not read.
_READ = {
    "trace", "traceid", "spans", "assessments", "tags", "tracemetadata", "requesttime", "executionduration",
    "executiondurationms", "request", "response", "state",
}  # fmt: skip


def recognise(record: Mapping[str, Any]) -> bool:
    record = folded(record)
    info = record.get("info")
    if isinstance(info, dict):
        return "trace_id" in info and "data" in record
    return "traceid" in record and "requesttime" in record and ("trace" in record or "tracemetadata" in record)


def _opened(record: Mapping[str, Any]) -> tuple[Mapping[str, Any], list[dict[str, Any]]]:
    """A trace's own fields, and its spans. A dataframe has both twice: in `trace`, and in columns."""
    row = folded(record)
    whole = row if "info" in row else object_in(row.get("trace"))
    if "info" in whole:
        return object_in(whole["info"]), objects_in(object_in(whole.get("data")).get("spans"))
    spans = objects_in(row.get("spans"))
    if not spans and len(str(row.get("spans") or "")) > len("[]"):
        raise ValueError(
            "the trace's spans are cut off or damaged. A spreadsheet cuts a cell at 32,767 characters; "
            "JSON Lines keeps it whole."
        )
    return record, spans


def _stand_in(info: Mapping[str, Any]) -> dict[str, Any]:
    """The root span of a trace that was fetched without its spans."""
    if is_gap(info.get("requesttime")):
        raise ValueError("the trace has neither spans nor a `request_time`.")
    metadata, start = object_in(info.get("tracemetadata")), nanoseconds(info.get("requesttime"))
    duration = info.get("executiondurationms", info.get("executionduration"))
    return {
        "span_id": info.get("traceid"),
        "start_time_unix_nano": start,
        "latency": None if is_gap(duration) else float(parse_number(duration)) / 1000,
        "status_code": info.get("state"),
        "attributes": {
            "mlflow.spanInputs": info.get("request", metadata.get("mlflow.traceInputs")),
            "mlflow.spanOutputs": info.get("response", metadata.get("mlflow.traceOutputs")),
        },
    }


def parts(record: Mapping[str, Any]) -> Iterator[RecordPart]:
    own, spans = _opened(record)
    info = folded(own)
    metadata = object_in(info.get("tracemetadata")) | object_in(info.get("tags"))
    shared = {name: value for name, value in own.items() if fold(name) not in _READ} | {
        "trace_id": info.get("traceid"),
        _SESSION: metadata.get(_SESSION),
        "metadata": {name: value for name, value in metadata.items() if not name.startswith("mlflow.")},
    }
    for span in spans or [_stand_in(info)]:
        attributes = {name: decoded(value) for name, value in object_in(span.pop("attributes", None)).items()}
        yield RecordPart("span", "mlflow", {k: v for k, v in attributes.items() if v != "null"} | span | shared)
    for assessment in objects_in(info.get("assessments")):
        yield RecordPart("annotation", "mlflow", assessment | {"trace_id": info.get("traceid")})
