"""Spans of shapes that the recorded exports lack, and damaged ones."""

import copy
import json
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from calibration.errors import InputError
from calibration.importers.options import ImportOptions
from calibration.importers.tracing.rows import read_traces
from calibration.importers.tracing.tools import records_in
from calibration.io.source import Source
from tests.importers.tracing.test_exports import RUBRIC, files_of
from tests.support.importing import parsed, tracing_tool
from tests.support.traces import write_traces


def span(name, kind, parent=None, *, trace="t1", second=0, **attributes):
    return {
        "name": name,
        "context": {"trace_id": trace, "span_id": f"{trace}-{name}"},
        "parent_id": parent and f"{trace}-{parent}",
        "span_kind": kind,
        "start_time": f"2026-03-01T10:00:{second:02}Z",
        "end_time": "2026-03-01T10:01:00Z",
        "attributes": {key.replace("__", "."): value for key, value in attributes.items()},
    }


def answered(trace="t1", **attributes):
    return span("root", "CHAIN", trace=trace, **{"input__value": f"Why {trace}?", "output__value": "So."} | attributes)


def said(name, kind, trace="t1", user=None, **result):
    return {"span_id": f"{trace}-root", "name": name, "annotator_kind": kind, "user_id": user, "result": result}


@pytest.fixture
def read(tmp_path):
    def read(*records, **options):
        return parsed(write_traces(tmp_path / "spans.jsonl", records), rubric=RUBRIC, **options)

    return read


def test_under_a_web_servers_span_the_model_calls_give_the_conversation_and_its_tool_calls(read):
    call = {"id": "c1", "type": "function", "function": {"name": "refund", "arguments": '{"a.b": 1}'}}
    messages = [{"role": "system", "content": "Be v2."}, {"role": "user", "content": "Hi"}]
    messages += [{"role": "assistant", "content": "Hello"}, {"role": "user", "content": "Refund it"}]
    later = [{"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": "c1", "content": "denied"}]
    reply = {"choices": [{"message": {"role": "assistant", "content": "Your refund is done"}}]}
    (row,) = read(
        span("http", "UNKNOWN"),
        span("first", "LLM", "http", input__value=json.dumps({"messages": messages})),
        span("last", "LLM", "http", second=1, input__value=json.dumps(messages + later), output__value=reply),
    ).rows
    assert (row.details["question"], row.answer) == ("Refund it", "Your refund is done")
    assert [turn["content"] for turn in row.details["history"]] == ["Hi", "Hello"]
    call = {"name": "refund", "arguments": {"a.b": 1}, "result": "denied", "error": "", "said": ""}
    assert row.details["steps"] == [call]


def test_a_judges_own_model_call_is_no_part_of_the_answer(read):
    (row,) = read(
        answered(),
        span("answering", "LLM", "root", llm__model_name="small", llm__cost__total=0.01),
        span("faithfulness", "EVALUATOR", "root", second=2, output__value='{"score": 0.25}'),
        span("judging", "LLM", "faithfulness", second=3, llm__model_name="large", llm__cost__total=5),
        span("elsewhere", "EVALUATOR", trace="t2", input__value="So.", output__value="1"),
    ).rows
    assert (row.details["model"], row.details["extra"]["cost"], row.scores[0].score) == ("small", 0.01, 0.25)


def test_where_the_prompt_stands_in_for_passages_its_instructions_are_left_out(read):
    def trace(name, passage_id, passage):
        prompt = [
            {"role": "system", "content": f"You are v2. Be brief.\n{passage}"},
            {"role": "user", "content": "Why?"},
        ]
        return [
            answered(name),
            span("search", "RETRIEVER", "root", trace=name, **{"retrieval.documents.0.document.id": passage_id}),
            span("model", "LLM", "root", trace=name, second=1, input__value=json.dumps({"messages": prompt})),
        ]

    first, second = trace("t1", "d1", "Refunds take five days."), trace("t2", "d2", "Shops close at six.")
    shown = [row.details["contexts"] for row in read(*first, *second).rows]
    assert shown == [["Refunds take five days."], ["Shops close at six."]]
    (alone,) = read(*first).rows
    assert alone.details["contexts"] == []


def test_a_reranker_says_which_passages_were_used_and_a_failed_tool_its_error(read):
    def documents(family, *names):
        return {f"{family}.{at}.document.{key}": name for at, name in enumerate(names) for key in ("id", "content")}

    (row,) = read(
        answered(),
        span("search", "RETRIEVER", "root", **documents("retrieval.documents", *"abcdefghijkl")),
        span("rank", "RERANKER", "root", **documents("reranker.output_documents", *"lkjihgfedcb")),
        span("pay", "TOOL", "root") | {"status_code": "ERROR", "status_message": "Card declined"},
    ).rows
    assert row.details["contexts"] == row.details["context_ids"] == list("lkjihgfedcb")
    assert row.details["steps"][0]["error"] == "Card declined"


def test_a_trace_that_is_cut_off_is_left_out_and_one_that_crashed_has_no_answer(read):
    crashed = span("root", "CHAIN", trace="t3", input__value="Well?") | {"status_code": "ERROR"}
    parsed = read(answered(), span("call", "LLM", "root", trace="t2", input__value="x", output__value="y"), crashed)
    assert [row.unanswered for row in parsed.rows] == [False, True]
    assert "1 trace whose outermost span is not in the files" in str(parsed.gate_warnings[0])


def test_a_persons_annotation_is_a_rating_or_is_kept_and_is_never_a_judge(read):
    records = [answered(), said("Faithfulness", "HUMAN", user="ana", score=2, explanation="Made up")]
    records += [said("faithfulness", "HUMAN", user="ben", score=4), said("tone", "HUMAN", user="ana", score=5)]
    parsed = read(*records, said("judgeproof_faithfulness", "HUMAN", score=3))
    (row,) = parsed.rows
    assert [(r.reviewer, r.value, r.details["comment"]) for r in row.ratings] == [("ana", 2, "Made up"), ("ben", 4, "")]
    assert not row.scores and row.details["extra"]["annotations"] == [{"name": "tone", "by": "ana", "score": 5}]
    assert "`tone` name no criterion" in str(parsed.warnings[0])
    assert len(read(*records, ratings={"tone": "completeness"}).rows[0].ratings) == 3


@pytest.mark.parametrize("scores", [(1, 0), (1, 1), (1, 0.5)])
def test_a_persons_1_for_good_is_never_read_as_the_worst_of_five_levels(read, scores):
    records = [[answered(f"t{at}"), said("faithfulness", "HUMAN", f"t{at}", score=s)] for at, s in enumerate(scores)]
    parsed = read(*records[0], *records[1])
    assert not any(row.ratings or row.scores for row in parsed.rows)
    assert "may be on another scale" in str(parsed.warnings[0])


def test_a_label_is_a_score_only_where_its_meaning_is_plain(read):
    (row,) = read(answered(), said("grounded", "LLM", label="yes"), said("style", "LLM", label="terse")).rows
    assert [(each.judge.name, each.score) for each in row.scores] == [("phoenix/grounded", 1)]
    assert row.details["extra"]["annotations"] == [{"name": "style", "label": "terse"}]


def test_dotted_paths_reach_into_any_span(read):
    root = answered(output__value='{"reply": {"words": "Because."}, "debug": 1}', metadata='{"git": {"tag": "r7"}}')
    paths = {"answer": "output.reply.words", "version": "attributes.metadata.git.tag", "question_id": "app.case"}
    parsed = read(root, span("inner", "CHAIN", "root", app__case="q9"), columns=paths)
    assert (parsed.rows[0].answer, parsed.rows[0].version, parsed.rows[0].question_id) == ("Because.", "r7", "q9")
    assert set(paths.values()) <= parsed.columns.keys()


def test_langfuses_whole_traces_bring_their_scores(read):
    scores = [{"name": "faithfulness", "value": 0.5, "source": "EVAL"}]
    scores += [{"name": "faithfulness", "value": 4, "source": "ANNOTATION", "authorUserId": "u1"}]
    trace = {"id": "t", "timestamp": "2026-03-01T10:00:00Z", "latency": 12.5, "totalCost": 0.01, "scores": scores}
    (row,) = read(trace | {"input": {"args": ["Why?"], "kwargs": {}}, "output": "So."}).rows
    assert (row.details["question"], row.details["extra"]["latency_ms"]) == ("Why?", 12_500)
    assert (row.scores[0].score, row.ratings[0].reviewer, row.ratings[0].value) == (0.5, "u1", 4)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (answered() | {"start_time": "03/04/2026 10:00"}, "line 2: the time '03/04/2026 10:00' could be day first"),
        (answered() | {"context": {"span_id": "s"}}, "line 2: a span lacks its trace id"),
        ({"annotation_name": "x", "annotator_kind": "LLM"}, r"line 2: .* call `reset_index\(\)`"),
        (answered(llm__cost__total="dear"), "line 2: its cost is 'dear'"),
    ],
)
def test_a_bad_span_is_refused_with_its_place(read, record, message):
    with pytest.raises(InputError, match=message):
        read(answered("t0"), record)


@cache
def records_of(export):
    path = files_of(export)[-1 if export == "phoenix jsonl" else 0]
    records = [record for _, record in records_in(Source.of(path).sheets()[0], tracing_tool(path))]
    return (
        [json.loads(records[0]["trace"])] if export == "mlflow jsonl" else records[: 1 if "/otel/" in str(path) else 7]
    )


def places_in(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places_in(tree[key])


KEYS = st.sampled_from(["role", "content", "messages", "parts", "type", "message", "0", "0.a", "args", "kwargs", "id"])
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(["user", "[{"])
VALUES = st.recursive(LEAVES, lambda v: st.lists(v, max_size=2) | st.dictionaries(KEYS, v, max_size=3), max_leaves=6)


@pytest.mark.parametrize("export", ["openinference", "genai", "phoenix jsonl", "mlflow jsonl", "langfuse api"])
@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(changes=st.lists(st.tuples(st.integers(0, 10_000), VALUES, st.booleans()), min_size=1, max_size=4))
def test_a_damaged_export_is_read_or_refused_and_never_a_crash(tmp_path, export, changes):
    records = copy.deepcopy(records_of(export))
    places = list(places_in(records))
    for at, value, as_text in changes:
        holder, key = places[at % len(places)]
        holder[key] = json.dumps(value) if as_text else value
    path = write_traces(tmp_path / "damaged.jsonl", records)
    try:
        rows = read_traces(
            [(Source.of(path).sheets()[0], tracing_tool(files_of(export)[0]))], ImportOptions(), RUBRIC
        ).rows
    except InputError as error:
        assert "damaged.jsonl" in str(error)
    else:
        assert len({row.row_name for row in rows}) == len(rows)
