"""Pulling from a tracing server, and pushing verdicts back. benchmarks/phoenix_round_trip.py tries a real one."""

import base64
import json
from datetime import timedelta

import pytest

from calibration.monitoring.servers import client
from tests.importers.tracing.test_exports import assert_is_truth, imported, truth_of
from tests.support.app import run
from tests.support.studies import team_of, write_csv, write_study
from tests.support.tracing_servers import LangfuseStandIn, PhoenixStandIn

TRUTH = {"phoenix": "phoenix rest", "langfuse": "langfuse api"}


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(client, "sleep", waits.append)
    for name, key in (("LANGFUSE_PUBLIC_KEY", "pk"), ("LANGFUSE_SECRET_KEY", "sk-secret"), ("PHOENIX_API_KEY", "px")):
        monkeypatch.setenv(name, key)
    return waits


@pytest.fixture(params=TRUTH)
def server(request, tmp_path):
    with {"phoenix": PhoenixStandIn, "langfuse": LangfuseStandIn}[request.param]() as server:
        server.kind, server.file = request.param, tmp_path / "pulled.jsonl"
        server.pull = lambda *more, code=0: run(
            "pull", server.kind, "--url", server.url, "-o", server.file, *more, code=code
        )
        yield server


def records_in(path):
    return [line for line in path.read_text().splitlines() if "judgeproof_pull" not in line]


def test_a_pull_gives_the_truth_and_the_next_adds_only_what_is_new(server):
    late = server.annotations.pop()
    assert f"Added {len(server.spans)} spans of 6 traces" in server.pull("--since", "2026-12-01").out
    assert any("2026-12-01T00:00:00" in str(query) for _, query, _ in server.requests)
    assert "Nothing new" in server.pull().out
    server.annotations.append(late)
    assert "Added 0 spans of 0 traces, and 1 score" in server.pull().out
    assert_is_truth(imported([server.file]), truth_of(TRUTH[server.kind]))
    keys = {"phoenix": "Bearer px", "langfuse": "Basic " + base64.b64encode(b"pk:sk-secret").decode()}
    assert {key for *_, key in server.requests} == {keys[server.kind]}
    assert "sk-secret" not in server.file.read_text()


def test_a_busy_server_is_waited_for_as_long_as_it_asks(server, waits):
    server.fail = lambda number, path: {2: (429, {"retry-after": "17"}), 3: (503, {})}.get(number)
    assert "is limiting requests. Trying again in 17 s" in server.pull().err
    assert waits == [17, 2]
    assert_is_truth(imported([server.file]), truth_of(TRUTH[server.kind]))


def test_a_pull_that_was_cut_off_goes_on_from_its_page_and_adds_nothing_twice(server, waits):
    def pages_of_spans():
        return [query for path, query, _ in server.requests if path.endswith(("/spans", "/observations"))]

    server.fail = lambda number, path: (500, {}) if len(pages_of_spans()) > 2 else None
    assert "try again: nothing is lost" in server.pull(code=2).err
    assert sum(waits) > 60
    with server.file.open("a") as file:
        file.write(json.dumps(server.spans[10]) + '\n{"half a li')
    server.requests, server.fail = [], lambda number, path: None
    assert "Went on with the pull that was cut off" in server.pull().out
    assert pages_of_spans()[0]["cursor"] == ["10"]
    assert len(records_in(server.file)) == len(server.spans) + len(server.annotations)
    assert_is_truth(imported([server.file]), truth_of(TRUTH[server.kind]))


def test_a_refusal_is_explained_at_once_and_leaves_no_file(server, waits):
    with PhoenixStandIn() as elsewhere:
        server.fail = lambda number, path: (307, {"location": elsewhere.url + path})
        assert "which was not contacted" in server.pull(code=2).err
        assert not elsewhere.requests
    server.fail = lambda number, path: (401, {})
    assert "_KEY" in server.pull(code=2).err
    assert not waits and not server.file.exists()


def test_no_other_file_is_written_to(server):
    server.file.write_text('{"timestamp": "2026-03-01"}\n')
    assert "not from a pull" in server.pull(code=2).err
    assert server.file.read_text() == '{"timestamp": "2026-03-01"}\n'
    server.file.unlink()
    server.pull()
    before = server.file.read_bytes()
    with type(server)() as other:
        assert "Name another file" in run("pull", server.kind, "--url", other.url, "-o", server.file, code=2).err
    assert server.file.read_bytes() == before


def test_there_is_no_default_address_and_no_key_in_one(tmp_path):
    out = ("-o", tmp_path / "t.jsonl")
    assert "Give --url, or set JUDGEPROOF_LANGFUSE_URL" in run("pull", "langfuse", *out, code=2).err
    with PhoenixStandIn() as server:
        refusal = run("pull", "phoenix", "--url", server.url.replace("//", "//ana:secret@"), *out, code=2).err
        assert "secret" not in refusal and not server.requests
        refusal = run("pull", "phoenix", "--url", server.url, "--project", "shop", *out, code=2).err
        assert "no project 'shop'. It has: default, shop/assistant" in refusal


def test_verdicts_arrive_once_follow_a_correction_and_never_come_back_as_opinions(server, tmp_path):
    def rate(rows):
        team.run("import", write_csv(tmp_path / "ratings.csv", "item_id,reviewer,criterion,value,comment", rows))

    def push(code=0):
        return team.run("push", server.kind, "--url", server.url, code=code).out

    def values():
        return sorted(each.get("result", each).get("score", each.get("value")) for each in server.written.values())

    for span in server.spans:
        span["environment"] = "production"
    server.pull()
    with team_of(tmp_path / "study.db", write_study(tmp_path / "small")) as team:
        team.run("review-traces", server.file, "--random", 6)
        assert "nothing to send" in push()
        first, second, third, *_ = (item for item in team.study().items if item.from_production)
        rows = [[item.id, name, "faithfulness", 1, "private"] for item in (first, second) for name in ("ana", "ben")]
        rate([*rows, [third.id, "ana", "faithfulness", 5, ""]])
        assert push() == push() and "now has 2 verdicts on 2 traces" in push()
        assert values() == [1, 1]
        rate([[first.id, "ana", "faithfulness", 5, ""]])
        push()
        assert values() == [1, 3]
        sent = json.dumps(list(server.written.values()))
        assert "rejected" in sent and "undecided" in sent and "private" not in sent and '"ana"' not in sent
        assert "Nothing new" in server.pull().out
        if server.kind == "phoenix":
            server.spans = [span for span in server.spans if span["context"]["span_id"] != first.extra["span_id"]]
        else:
            server.spans = [span for span in server.spans if span["traceId"] != first.extra["trace_id"]]
            server.takes_lists, server.written = False, {}
        assert "took 1 of 2 verdicts" in push(code=2)
        assert server.kind == "phoenix" or [each["environment"] for each in server.written.values()] == ["production"]


def test_a_pull_stays_with_its_project_when_someone_opens_the_playground(tmp_path):
    with PhoenixStandIn() as server:
        pull = ("pull", "phoenix", "--url", server.url, "-o", tmp_path / "t.jsonl")
        server.projects, late = {"default": "P2", "playground": "P3"}, server.spans.pop()
        assert "Project default: Added" in run(*pull).out
        server.projects["other"] = "P4"
        server.spans.append(late)
        assert "Project default: Added 1 span" in run(*pull).out
        run(*pull, "--project", "default")


def test_a_range_that_is_too_much_for_langfuse_is_split_and_a_later_since_replaces_it(tmp_path):
    with LangfuseStandIn() as server:
        pull = ("pull", "langfuse", "--url", server.url, "-o", tmp_path / "t.jsonl", "--since")
        server.fail = lambda number, path: (422, {}) if number > 1 else None
        run(*pull, "2026-01-01", code=2)
        server.fail, server.longest_range, server.requests = lambda number, path: None, timedelta(days=30), []
        run(*pull, "2026-06-01")
        assert server.requests[0][1]["fromStartTime"] == ["2026-06-01T00:00:00Z"]
        assert_is_truth(imported([tmp_path / "t.jsonl"]), truth_of("langfuse api"))
