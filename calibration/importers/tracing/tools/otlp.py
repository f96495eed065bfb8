"""OpenTelemetry's OTLP: batches of spans, and of the log records that hold evaluations and messages."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from calibration.importers.tracing.fields import fold, folded, is_plain_trace
from calibration.importers.tracing.spans import RecordPart, object_in
from calibration.io.structured import decoded

TITLE = "OpenTelemetry"
_EVALUATION = "gen_ai.evaluation.name"
_MESSAGES = ("gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.system_instructions")
_MESSAGE_EVENT = re.compile(r"gen_ai\.(system|user|assistant|tool)\.message")
# These tools' SDKs send OTLP too, and mark each span with its kind.
_SENDERS = {"langfuse.observation.type": "langfuse", "mlflow.spanType": "mlflow"}
# As a warehouse keeps spans.
_IN_A_ROW_OF_SPANS = {"traceid", "spanid", "starttime", "endtime"}


def recognise(record: Mapping[str, Any]) -> bool:
    names = folded(record).keys()
    is_row_of_spans = names >= _IN_A_ROW_OF_SPANS and not names.isdisjoint(("parentid", "parentspanid"))
    return "resourcespans" in names or "resourcelogs" in names or (is_row_of_spans and not is_plain_trace(names))


def _value(typed: Mapping[str, Any]) -> Any:
    """The value inside `{"stringValue": ...}` and its kin."""
    for kind, value in typed.items():
        if kind.startswith("array"):
            return [_value(each) for each in value.get("values", ())]
        if kind.startswith("kvlist"):
            return _attributes(value.get("values"))
        return int(value) if kind.startswith("int") else value
    return None


def _attributes(pairs: Any) -> dict[str, Any]:
    found = {}
    for pair in pairs or ():
        typed = pair.get("value") or {}
        found[pair["key"]] = typed["stringValue"] if "stringValue" in typed else _value(typed)
    return found


def _entries(record: Mapping[str, Any], signal: str, entries: str) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each span or log record, after the attributes of the service that made it."""
    for resource in record.get(f"resource{signal}") or ():
        service = _attributes(resource.get("resource", {}).get("attributes"))
        for scope in folded(resource).get(f"scope{signal}") or ():
            for entry in folded(scope).get(entries) or ():
                yield service, entry


def parts(record: Mapping[str, Any]) -> Iterator[RecordPart]:
    row, record = record, folded(record)
    if "spanid" in record:
        own = {name: cell for name, cell in row.items() if fold(name) != "attributes"}
        yield RecordPart("span", "otel", object_in(record.get("attributes")) | own)
    elif "resourcespans" not in record and "resourcelogs" not in record and "resourcemetrics" not in record:
        raise ValueError("this is neither a batch of OTLP nor a span.")
    for service, span in _entries(record, "spans", "spans"):
        attributes, events = _attributes(span.pop("attributes", None)), span.pop("events", None)
        tool = next((tool for marker, tool in _SENDERS.items() if marker in attributes), "otel")
        if tool == "mlflow":
            attributes = {name: decoded(value) for name, value in attributes.items()}
        yield RecordPart("span", tool, service | attributes | span)
        for event in events or ():
            if _EVALUATION in (said := _attributes(event.get("attributes"))):
                ids = folded(span)
                yield RecordPart(
                    "annotation", tool, said | {"traceId": ids.get("traceid"), "spanId": ids.get("spanid")}
                )
    for _, entry in _entries(record, "logs", "logrecords"):
        said, body = _attributes(entry.pop("attributes", None)), _value(entry.pop("body", None) or {})
        if _EVALUATION in said:
            yield RecordPart("annotation", "otel", said | entry)
        elif (own := folded(entry)).get("spanid") and (texts := _logged(own.get("eventname"), said, body)):
            at = own.get("timeunixnano") or own.get("observedtimeunixnano")
            ids = {"traceId": own.get("traceid"), "spanId": own["spanid"], "timestamp": at}
            yield RecordPart("span", "otel", texts | ids | {"is_event": True})


def _logged(event: str | None, attributes: Mapping[str, Any], body: Any) -> dict[str, Any]:
    """The messages in a log record: all of a call's, or as older emitters have it, one."""
    name, message = event or attributes.get("event.name", ""), object_in(body)
    if name == "gen_ai.choice":
        return {"gen_ai.output.messages": [{"role": "assistant", **object_in(message.get("message"))}]}
    if found := _MESSAGE_EVENT.fullmatch(name):
        return {"gen_ai.input.messages": [{"role": found[1], **message}]}
    return {key: value for key, value in (message | dict(attributes)).items() if key in _MESSAGES}
