"""Traces as servers really hold them: with the tool's own work, probes, hidden texts and texts in logs."""

import json

import pytest
from google.protobuf.json_format import ParseDict
from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

from calibration import InputError
from calibration.study.rubric import load_rubric
from tests.importers.tracing.test_exports import RUBRIC
from tests.importers.tracing.test_spans import answered, said, span
from tests.support.app import run
from tests.support.importing import import_plan, parsed, written
from tests.support.traces import measured, write_traces


@pytest.fixture
def read(tmp_path):
    def read(*records, **options):
        return parsed(write_traces(tmp_path / "spans.jsonl", records), rubric=RUBRIC, **options)

    return read


def observation(name, environment):
    ids = {"id": name, "traceId": name, "type": "GENERATION", "startTime": "2026-03-01T10:00:00Z"}
    return ids | {"input": f"Why {name}?", "output": "So.", "environment": environment}


def test_langfuses_own_work_is_left_out_and_environments_are_not_mixed_in_silence(read, tmp_path):
    environments = ["production", "production", "staging", "langfuse-llm-as-a-judge", "sdk-experiment"]
    records = [observation(f"t{at}", name) for at, name in enumerate(environments)]
    found = read(*records)
    warnings = " ".join(map(str, found.warnings))
    assert len(found.rows) == 3
    assert "2 traces of Langfuse's own judges" in warnings and "production (2), staging (1)" in warnings
    assert len(read(*records, environment="Production").rows) == 2
    assert measured(tmp_path / "spans.jsonl", "--environment", "staging")["windows"][0]["traces"] == 1


def test_health_probes_do_not_hide_the_latency(tmp_path):
    probes = [span("GET /health", "UNKNOWN", trace=f"p{at}", second=59) for at in range(400)]
    path = write_traces(tmp_path / "t.jsonl", [*probes, *(answered(f"t{at}") for at in range(30))])
    result = run("monitor", path, "--json", code=None)
    (window,) = json.loads(result.out)["windows"]
    assert (window["traces"], window["latency"]["value"]) == (30, 60_000)
    assert "400 traces with no model's work" in result.err


def test_a_character_that_cannot_be_stored_is_replaced_and_counted(tmp_path):
    records = [answered("t1", input__value="a\x00b"), answered("t2", output__value="half \ud83d"), answered("t3")]
    merged = import_plan(write_traces(tmp_path / "t.jsonl", records))
    assert [(item.question, item.answer) for item in merged.study.items[:2]] == [
        ("a\ufffdb", "So."),
        ("Why t2?", "half \ufffd"),
    ]
    assert any("in 2 traces, a character" in str(warning) for warning in merged.warnings)


def test_a_hidden_text_is_no_text(read):
    hidden = answered("t2", input__value="__REDACTED__", output__value="__REDACTED__")
    found = read(answered(), hidden)
    assert len(found.rows) == 1 and "1 trace without a question or an answer" in str(found.warnings[0])
    with pytest.raises(InputError, match="can be set to leave the texts out"):
        read(hidden)


@pytest.mark.parametrize("result", [{"score": 0, "label": "NOT_PARSABLE"}, {"label": "NOT_PARSABLE"}])
def test_a_reply_that_phoenix_could_not_parse_is_a_failure(read, result):
    assert [each.score for each in read(answered(), said("faithfulness", "LLM", **result)).rows[0].scores] == [None]


def test_a_persons_true_and_false_are_ratings_on_a_scale_of_two(tmp_path):
    records = [answered("t1"), answered("t2"), said("acceptable", "HUMAN", "t1", "ana", label="TRUE")]
    path = write_traces(tmp_path / "t.jsonl", [*records, said("acceptable", "HUMAN", "t2", "ana", label="No")])
    assert [row.ratings[0].value for row in parsed(path, rubric=load_rubric("pass-fail")).rows] == [1, 0]


def test_a_correction_is_the_expected_answer(read):
    correction = {"id": "s", "traceId": "t", "name": "output", "dataType": "CORRECTION", "value": "Because."}
    found = read(observation("t", "default"), correction | {"source": "ANNOTATION"})
    assert (found.rows[0].details["reference"], found.warnings) == ("Because.", [])


def typed(value):
    if isinstance(value, dict):
        return {"kvlistValue": {"values": pairs(value)}}
    return {"arrayValue": {"values": list(map(typed, value))}} if isinstance(value, list) else {"stringValue": value}


def pairs(fields):
    return [{"key": key, "value": typed(value)} for key, value in fields.items()]


IDS = {"traceId": "0a" * 16, "spanId": "0b" * 8}
AT = "1772359200000000000"


def otlp_span(**attributes):
    own = IDS | {"startTimeUnixNano": AT, "attributes": pairs({"gen_ai.operation.name": "chat"} | attributes)}
    return {"resourceSpans": [{"scopeSpans": [{"spans": [own]}]}]}


def message(role, text):
    return [{"role": role, "parts": [{"type": "text", "content": text}]}]


DETAILS = {"gen_ai.input.messages": message("user", "Why?"), "gen_ai.output.messages": message("assistant", "So.")}


@pytest.mark.parametrize(
    "events",
    [
        [{"eventName": "gen_ai.client.inference.operation.details", "attributes": pairs(DETAILS)}],
        [
            {"attributes": pairs({"event.name": "gen_ai.user.message"}), "body": typed({"content": "Why?"})},
            {"eventName": "gen_ai.choice", "body": typed({"message": {"content": "So."}})},
        ],
    ],
)
def test_texts_that_were_logged_apart_from_their_span(tmp_path, events):
    logs = {"resourceLogs": [{"scopeLogs": [{"logRecords": [each | IDS | {"timeUnixNano": AT} for each in events]}]}]}
    paths = [
        write_traces(tmp_path / f"{name}.jsonl", [tree]) for name, tree in (("logs", logs), ("spans", otlp_span()))
    ]
    assert [(item.question, item.answer) for item in import_plan(*paths).study.items] == [("Why?", "So.")]


def test_the_collectors_protobuf_has_a_length_before_each_message(tmp_path):
    frames = b""
    for at in range(2):
        batch = ParseDict(otlp_span(**{"input.value": f"Why {at}?", "output.value": "So."}), TracesData())
        batch.resource_spans[0].scope_spans[0].spans[0].trace_id = bytes([at + 1]) * 16
        frames += batch.ByteSize().to_bytes(4) + batch.SerializeToString()
    (tmp_path / "spans.pb").write_bytes(frames)
    assert [item.question for item in import_plan(tmp_path / "spans.pb").study.items] == ["Why 0?", "Why 1?"]


def test_inspects_invalid_samples_are_left_out_and_its_cached_tokens_count(tmp_path):
    usage = {"m": {"input_tokens": 10, "input_tokens_cache_read": 4000, "input_tokens_cache_write": 1000}}
    sample = {"id": 1, "input": "A?", "output": {"completion": "a"}, "model_usage": usage}
    log = {
        "eval": {"task": "t", "model": "m"},
        "samples": [sample, sample | {"input": "B?", "invalidation": {"author": "ana"}}],
    }
    merged = import_plan(written(tmp_path / "log.json", json.dumps(log)))
    assert [item.extra["input_tokens"] for item in merged.study.items] == [5010]
    assert "marked it as invalid: sample 2" in str(merged.warnings[0])
