"""Against a real Phoenix: pull 2,500 traces, rate some, push the verdicts twice, and count them on the server.

    uv venv --no-config /tmp/phoenix
    uv pip install --no-config -p /tmp/phoenix arize-phoenix==20.26.1 opentelemetry-sdk==1.44.0
    python -m benchmarks.phoenix_round_trip /tmp/phoenix/bin/phoenix

Phoenix's gRPC port listens on every interface, so the script first moves into a network namespace that has only
loopback. That takes Linux, `unshare` and `ip`. The traces and the ratings are simulated.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx2
from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

from tests.support.app import run
from tests.support.studies import team_of, write_study

TRACES, RATED = 2500, 40
URL, PROJECT = "http://127.0.0.1:6006", "shop-assistant"
QUIET = {
    "PHOENIX_HOST": "127.0.0.1",
    "PHOENIX_PORT": "6006",
    "PHOENIX_TELEMETRY_ENABLED": "false",
    "PHOENIX_ALLOW_EXTERNAL_RESOURCES": "false",
    "PHOENIX_ALLOWED_SANDBOX_PROVIDERS": "NONE",
    "PHOENIX_DISABLE_AGENT_ASSISTANT": "true",
    "PHOENIX_ENABLE_MCP_SERVER": "false",
}


def has_only_loopback():
    return [name for _, name in socket.if_nameindex() if not name.startswith(("tunl", "sit", "ip6tnl"))] == ["lo"]


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "Phoenix took too long."
        time.sleep(2)


@contextmanager
def phoenix(program, folder):
    def is_up():
        assert process.poll() is None, (folder / "phoenix.log").read_text()[-2000:]
        try:
            return client.get("/healthz").is_success
        except httpx2.TransportError:
            return False

    environment = os.environ | QUIET | {"PHOENIX_WORKING_DIR": str(folder)}
    with (folder / "phoenix.log").open("w") as log, httpx2.Client(base_url=URL, timeout=300) as client:
        process = subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log, cwd=folder)
        try:
            wait_until(is_up, 900)
            yield client
        finally:
            process.terminate()
            process.wait()


def trace_id(number):
    return f"{number + 1:032x}"


def span_id(number, step=0):
    return f"{3 * number + step + 1:016x}"


def send_traces(client, numbers):
    """As an application does: OTLP, with a root, a retriever and a model call for each trace."""
    message = TracesData()
    batch = message.resource_spans.add()
    batch.resource.attributes.add(key="openinference.project.name").value.string_value = PROJECT
    spans = batch.scope_spans.add().spans
    for number in numbers:
        start = int((datetime.now(UTC) - timedelta(minutes=3 * (TRACES - number) + 1)).timestamp() * 1e9)
        texts = {"input.value": f"Where is order {number}?", "output.value": f"It deserves {1 + number % 5}"}
        passage = {
            "retrieval.documents.0.document.id": f"kb-{number}",
            "retrieval.documents.0.document.content": "Sent.",
        }
        for step, (kind, attributes) in enumerate((("CHAIN", texts), ("RETRIEVER", passage), ("LLM", texts))):
            span = spans.add(
                name=kind.lower(),
                trace_id=bytes.fromhex(trace_id(number)),
                span_id=bytes.fromhex(span_id(number, step)),
                parent_span_id=bytes.fromhex(span_id(number)) if step else b"",
                start_time_unix_nano=start + step * 10**6,
                end_time_unix_nano=start + (800 - step) * 10**6,
            )
            for key, value in (attributes | {"openinference.span.kind": kind}).items():
                span.attributes.add(key=key).value.string_value = value
    headers = {"content-type": "application/x-protobuf"}
    client.post("/v1/traces", content=message.SerializeToString(), headers=headers).raise_for_status()


def fill(client):
    def has_arrived(number):
        reply = client.get(f"/v1/projects/{PROJECT}/spans", params={"span_id": span_id(number, 2)})
        return reply.is_success and reply.json()["data"]

    for first in range(0, TRACES, 500):
        send_traces(client, range(first, first + 500))
        wait_until(lambda last=first + 499: has_arrived(last), 1800)
    scores = [
        {"span_id": span_id(n), "name": "faithfulness", "annotator_kind": "LLM", "result": {"score": n % 5 / 4}}
        for n in range(0, TRACES, 11)
    ]
    client.post("/v1/span_annotations?sync=true", json={"data": scores}).raise_for_status()
    thumbs = [
        {
            "trace_id": trace_id(n),
            "name": "user_feedback",
            "annotator_kind": "HUMAN",
            "result": {"label": "thumbs_down"},
        }
        for n in range(0, TRACES, 100)
    ]
    client.post("/v1/trace_annotations?sync=true", json={"data": thumbs}).raise_for_status()
    return len(scores), len(thumbs)


def verdicts_on_server(client):
    found = []
    for first in range(0, TRACES, 100):
        query = {"span_ids": [span_id(number) for number in range(first, first + 100)], "limit": 1000}
        found += client.get(f"/v1/projects/{PROJECT}/span_annotations", params=query).json()["data"]
    return [each for each in found if each["annotator_kind"] == "HUMAN"]


def say(result):
    print((result.err + result.out).rstrip(), flush=True)
    return result


def round_trip(client, folder):
    scores, thumbs = fill(client)
    file = folder / "traces.jsonl"
    pull = ("pull", "phoenix", "--url", URL, "-o", file)
    first = say(run(*pull, "--since", "7d"))
    assert f"Added {3 * TRACES:,} spans of {TRACES:,} traces, and {scores + thumbs:,} scores" in first.out
    assert "Page 7" in first.err
    windows = json.loads(run("monitor", file, "--json", code=None).out)["windows"]
    assert sum(window["traces"] for window in windows) == TRACES
    assert round(sum(window["traces"] * window["thumbs_down"]["value"] for window in windows)) == thumbs
    assert {round(window["latency"]["value"]) for window in windows} == {800}

    with team_of(folder / "study.db", write_study(folder / "study")) as team:
        say(team.run("review-traces", file, "--random", RATED, "--seed", 1))
        for name in ("ana", "ben"):
            team.desk(name).finish()
        for _ in range(2):
            say(team.run("push", "phoenix", "--url", URL))
            verdicts = verdicts_on_server(client)
            times = Counter(Counter((each["span_id"], each["name"]) for each in verdicts).values())
            print(f"On the server: {len(verdicts)} verdicts; how many are there how often: {dict(times)}")
            assert times == {1: RATED}
            assert all(each["result"]["score"] == 1 + (int(each["span_id"], 16) - 1) // 3 % 5 for each in verdicts)

        client.delete(f"/v1/spans/{verdicts[0]['span_id']}").raise_for_status()
        assert f"took {RATED - 1} of {RATED}" in say(team.run("push", "phoenix", "--url", URL, code=2)).out
    assert "Nothing new" in say(run(*pull)).out
    print("All held.")


def main():
    if not has_only_loopback():
        inside = 'ip link set lo up && exec "$@"'
        command = [sys.executable, "-m", "benchmarks.phoenix_round_trip", *sys.argv[1:]]
        os.execvp("unshare", ["unshare", "--map-root-user", "--net", "sh", "-c", inside, "sh", *command])
    with tempfile.TemporaryDirectory() as scratch, phoenix(sys.argv[1], Path(scratch)) as client:
        round_trip(client, Path(scratch))


if __name__ == "__main__":
    main()
