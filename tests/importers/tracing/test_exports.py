"""What the tracing tools really write, against the truth that was recorded with it."""

import csv
import gzip
import json

import pandas as pd
import pytest

from calibration.errors import InputError
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.study.model import Study
from calibration.study.rubric import load_rubric
from tests.support.app import run
from tests.support.importing import parsed, tracing_tool
from tests.support.shared import sample
from tests.support.traces import thresholds_file, write_traces

RUBRIC = load_rubric("rag")
EXPORTS = {
    "openinference": "otel/openinference.traces.jsonl",
    "genai": "otel/genai.traces.jsonl otel/genai.logs.jsonl",
    "phoenix csv": "phoenix/spans.csv phoenix/span_annotations.csv",
    "phoenix jsonl": "phoenix/span_annotations.jsonl phoenix/spans.jsonl",
    "phoenix rest": "phoenix/rest_spans_page1.json phoenix/rest_spans_page2.json phoenix/span_annotations.csv",
    "mlflow csv": "mlflow/search_traces.csv",
    "mlflow jsonl": "mlflow/search_traces.jsonl",
    "langfuse api": "langfuse/handmade_observations_v2_page.json langfuse/handmade_scores_v3_page.json",
    "langfuse protobuf": "langfuse/sent_spans_1.pb langfuse/sent_scores_1.json",
    "langfuse protojson": "langfuse/sent_spans_1.protojson.json langfuse/sent_scores_1.json",
}


def files_of(export):
    return [sample(f"formats/tracing/{name}") for name in EXPORTS[export].split()]


def truth_of(export):
    truth = json.loads(files_of(export)[0].with_name("expected.json").read_text(encoding="utf-8"))
    return truth.get(export, truth)["requests"]


def imported(paths, **options):
    return plan_import(Study(name="shop", rubric=RUBRIC), paths, ImportOptions(**options)).merged.study


def assert_is_truth(study, requests, *, has_passage_texts=True):
    items = {item.extra["trace_id"]: item for item in study.items}
    assert items.keys() == {request["trace_id"] for request in requests}
    assert len(study.judges) == 1 and not study.ratings
    for request in requests:
        item = items[request["trace_id"]]
        assert (item.question, item.answer, item.version) == tuple(map(request.get, ("question", "answer", "version")))
        assert (item.conversation_id or None, item.history, item.model) == (request["session"], (), "shop-model-small")
        assert list(item.context_ids) == [passage["id"] for passage in request["passages"]]
        texts = [passage["text"] for passage in request["passages"]]
        assert list(item.contexts) == texts if has_passage_texts else all(text in item.contexts[0] for text in texts)
        calls = [(step.name, step.arguments, json.loads(step.result)) for step in item.steps]
        assert calls == [(call["name"], call["arguments"], call["result"]) for call in request["tool_calls"]]
        # Some of the files have whole milliseconds.
        assert item.extra["latency_ms"] == pytest.approx(request["latency_ms"], abs=1.1)
        for name in ("input_tokens", "output_tokens"):
            assert item.extra[name] == request[name]
        assert item.extra["span_id"] == request.get("root_span_id", item.extra["span_id"])
        assert item.extra.get("feedback") == request["thumbs"]
        assert item.extra.get("feedback_comment") == request["thumbs_comment"]
        (score,) = (each for each in study.scores if each.item_id == item.id)
        assert (score.criterion, score.score) == ("faithfulness", request["faithfulness"])
        assert score.status == ("failed" if request["judge_error"] else "ok")
        assert score.reason.endswith(request["reason"] or request["judge_error"])


@pytest.mark.parametrize("export", EXPORTS)
def test_each_export_gives_its_truth(export):
    assert_is_truth(imported(files_of(export)), truth_of(export), has_passage_texts=export != "genai")


def test_single_traces_of_mlflow():
    paths = [sample(f"formats/tracing/mlflow/trace.req-{number}.json") for number in (3, 6)]
    assert_is_truth(imported(paths), [each for each in truth_of("mlflow csv") if each["id"] in ("req-3", "req-6")])


def frame_of(path):
    return pd.DataFrame([json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()])


def test_phoenixs_dataframes_as_parquet(tmp_path):
    annotations, spans = map(frame_of, files_of("phoenix jsonl"))
    for name in ("start_time", "end_time"):
        spans[name] = pd.to_datetime(spans[name], unit="ms", utc=True)
    spans.set_index("context.span_id", drop=False).to_parquet(tmp_path / "spans.parquet")
    annotations.set_index("span_id").to_parquet(tmp_path / "annotations.parquet")
    assert_is_truth(imported(sorted(tmp_path.iterdir())), truth_of("phoenix jsonl"))


@pytest.mark.parametrize("dropped", [[], ["trace"]])
def test_mlflows_dataframe_as_parquet(tmp_path, dropped):
    frame = frame_of(files_of("mlflow jsonl")[0]).drop(columns=dropped)
    for assessment in frame.assessments.explode():
        if assessment["feedback"]["value"] is False:
            assessment["feedback"]["value"] = 0.0  # as pyarrow makes it, beside the scores
    frame.to_parquet(tmp_path / "traces.parquet")
    assert_is_truth(imported([tmp_path / "traces.parquet"]), truth_of("mlflow jsonl"))


def test_spans_as_people_save_them_again(tmp_path):
    spans, annotations = files_of("phoenix csv")
    with spans.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    with (tmp_path / "excel.csv").open("w", encoding="utf-8-sig", newline="") as file:
        titled = [name.replace("_", " ").title() for name in header]
        csv.writer(file, delimiter=";").writerows([["Spans of December"], [], titled, *rows[::-1], [""] * len(header)])
    frame = pd.read_csv(spans, dtype=str)
    frame.to_excel(tmp_path / "book.xlsx")
    frame.to_csv(tmp_path / "indexed.tsv", sep="\t")
    frame.to_json(tmp_path / "columns.json")
    (tmp_path / "twice.csv.gz").write_bytes(gzip.compress(spans.read_bytes() * 2))
    for path in tmp_path.iterdir():
        assert_is_truth(imported([path, annotations]), truth_of("phoenix csv"))


def test_every_field_is_accounted_for():
    columns = parsed(*files_of("openinference"), rubric=RUBRIC).columns
    assert (columns["retrieval.documents.*"], columns["metadata"], columns["server.port"]) == ("contexts", "kept", "")
    text = files_of("openinference")[0].read_text(encoding="utf-8")
    batches = (resource for line in text.splitlines() for resource in json.loads(line)["resourceSpans"])
    spans = [span for batch in batches for scope in batch["scopeSpans"] for span in scope["spans"]]
    families = tuple(name.removesuffix("*") for name in columns if name.endswith("*"))
    keys = {each["key"] for span in spans for each in span["attributes"] if not each["key"].startswith(families)}
    assert keys - columns.keys() == {"llm.tools.0.tool.json_schema", "llm.tools.1.tool.json_schema"}
    assert columns["llm.tools.N.tool.json_schema"] == ""


@pytest.mark.parametrize("export", ["genai", "phoenix csv", "mlflow jsonl", "langfuse protobuf"])
def test_monitor_sees_traces_and_not_spans(export):
    found = json.loads(run("monitor", *files_of(export), "--limit", "latency=1s", "--min-traces", 1, "--json").out)
    (window,) = found["windows"]
    assert (window["traces"], window["thumbs_down"]["value"]) == (6, pytest.approx(1 / 6))
    assert window["latency"]["value"] == pytest.approx(max(each["latency_ms"] for each in truth_of(export)), abs=1.1)


@pytest.mark.parametrize(
    ("name", "options", "traces", "latency"),
    [
        ("langfuse-api-traces.jsonl", [], 40, 12_500),
        ("langfuse-api-traces.jsonl", ["--column", "latency_ms=latency"], 40, 12_500),
        ("langfuse-double-encoded.csv", [], 40, 1500),
        ("phoenix-spans.csv", [], 12, 9000),
    ],
)
def test_files_that_were_once_misread(name, options, traces, latency):
    result = run("monitor", sample(f"faults/files/{name}"), *options, "--json", code=None)
    (window,) = json.loads(result.out)["windows"]
    assert (window["traces"], window["latency"]["value"]) == (traces, latency)
    (item,) = imported([sample(f"faults/files/{name}")]).items
    assert (item.question, item.answer) == ("Hi", "Hello")


def test_no_other_tools_file_is_taken_for_spans():
    own = {path for export in EXPORTS for path in files_of(export)}
    own |= set(sample("formats/tracing/mlflow").glob("trace.*.json"))
    claimed = {path for path in sample("formats").rglob("*") if path.is_file() and tracing_tool(path)}
    assert claimed == own


def test_a_teams_own_log_is_not_taken_for_langfuses_and_a_table_of_spans_is_not_taken_for_traces(tmp_path):
    own = {"id": "a", "timestamp": "2026-03-01", "input": "Hi", "output": "Ho", "latency": 900, "total_cost": 0.1}
    assert tracing_tool(write_traces(tmp_path / "own.jsonl", [own])) is None
    spans = pd.read_csv(sample("faults/files/phoenix-spans.csv"))
    spans.rename(columns=lambda name: name.split(".", 1)[-1]).to_csv(tmp_path / "warehouse.csv", index=False)
    assert "Read 36 spans of OpenTelemetry as 12 traces" in run("monitor", tmp_path / "warehouse.csv", code=2).err


def test_the_gate_reads_spans_and_names_the_judge_that_failed(tmp_path):
    spans = files_of("openinference")[0]
    items = [item for item in imported([spans]).items if item.version == "v2"]
    file = thresholds_file(tmp_path / "t.json", judge="otel/faithfulness", baseline={i.question_id: 1 for i in items})
    file.write_text(json.dumps(json.loads(file.read_text()) | {"questions": {i.question_id: {} for i in items}}))
    result = run("gate", spans, "--thresholds", file, "--version", "v2", code=2)
    assert "2 of 3 scored" in result.err


def test_scores_need_their_spans():
    with pytest.raises(InputError, match="Scores are read together with the file of their spans"):
        imported([sample("formats/tracing/phoenix/span_annotations.csv")])
