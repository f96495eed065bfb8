"""Langfuse: observations, scores and whole traces, from its API or exported from its tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from calibration.importers.tracing.fields import fold, folded, is_plain_trace
from calibration.importers.tracing.spans import RecordPart, object_in, objects_in
from calibration.io.structured import decoded

TITLE = "Langfuse"
_ONLY_A_TRACE_HAS = ("htmlpath", "bookmarked")


def _is_score(record: Mapping[str, Any]) -> bool:
    return "datatype" in record and "name" in record and ("traceid" in record or "projectid" in record)


def _is_observation(record: Mapping[str, Any]) -> bool:
    return {"id", "traceid", "starttime", "type"} <= record.keys()


def recognise(record: Mapping[str, Any]) -> bool:
    names = folded(record)
    # A log of a team's own may have such names too, with its latency in milliseconds. Langfuse's is `totalCost`.
    has_figures = {"input", "output", "latency", "totalcost"} <= names.keys() and "total_cost" not in record
    is_trace = {"id", "timestamp"} <= names.keys() and (has_figures or any(n in names for n in _ONLY_A_TRACE_HAS))
    return (is_trace or _is_score(names) or _is_observation(names)) and not is_plain_trace(names)


def _without(record: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in record.items() if fold(name) not in names}


def _score(record: Mapping[str, Any]) -> RecordPart:
    names = folded(record)
    subject = object_in(names.get("subject"))
    fields = _without(record, "subject", "source")
    if subject.get("kind") == "trace":
        fields["traceId"] = subject.get("id")
    elif subject.get("kind") == "observation":
        fields |= {"traceId": subject.get("traceId"), "observationId": subject.get("id")}
    by_person = str(names.get("source")).upper() == "ANNOTATION"
    return RecordPart("annotation", "langfuse", fields | {"annotator_kind": "HUMAN" if by_person else "CODE"})


def parts(record: Mapping[str, Any]) -> Iterator[RecordPart]:
    # An exported table has each cell as JSON.
    record = {name: decoded(value) for name, value in record.items()}
    names = folded(record)
    own_id = names.get("id")
    if _is_score(names):
        yield _score(record)
    elif _is_observation(names):
        yield RecordPart("span", "langfuse", _without(record, "id") | {"spanId": own_id})
    else:
        fields = _without(record, "id", "observations", "scores") | {"traceId": own_id, "spanId": own_id}
        scores = objects_in(names.get("scores"))
        if not scores and names.get("scores") not in (None, "", [], "[]"):
            fields["scores (only their ids)"] = names["scores"]
        yield RecordPart("span", "langfuse", fields)
        for observation in objects_in(names.get("observations")):
            parent = {"parentObservationId": observation.get("parentObservationId") or own_id}
            ids = {"traceId": own_id, "spanId": observation.get("id")}
            yield RecordPart("span", "langfuse", _without(observation, "id") | ids | parent)
        for score in scores:
            yield _score(score | {"traceId": own_id})
