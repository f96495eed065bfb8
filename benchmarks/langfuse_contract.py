"""Hold our Langfuse client, and the stand-in that tests it, against the models of Langfuse's own SDK.

    uv venv --no-config /tmp/langfuse && uv pip install --no-config -p /tmp/langfuse langfuse==5.3.0
    python -m benchmarks.langfuse_contract /tmp/langfuse/bin/python

No Langfuse server takes part. The SDK only validates: no client of its own is made, so it sends nothing.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from calibration.monitoring.servers.langfuse import Langfuse
from calibration.monitoring.servers.pull import pull
from calibration.monitoring.verdicts import TraceVerdict
from tests.support.tracing_servers import LangfuseStandIn

IN_THE_SDK = """
import inspect, json, re, sys
from langfuse.api.core.pydantic_utilities import parse_obj_as
from langfuse.api.observations import ObservationsV2Response
from langfuse.api.observations.raw_client import RawObservationsClient
from langfuse.api.scores import CreateScoreRequest, GetScoresV3Response
from langfuse.api.scores.raw_client import RawScoresClient

seen = json.load(sys.stdin)
for path, query, reply in seen["reads"]:
    model, client = (GetScoresV3Response, RawScoresClient) if "scores" in path else (
        ObservationsV2Response, RawObservationsClient)
    assert len(parse_obj_as(model, reply).data) == len(reply["data"])
    source = inspect.getsource(client.get_many)
    assert f'"{path[1:]}"' in source, path
    assert all(re.search(rf'"{name}": ', source) for name in query), query
    assert all(f"`{group}`" in source for group in query["fields"][0].split(",")), query
for score in seen["writes"]:
    assert not parse_obj_as(CreateScoreRequest, score).model_extra, score
print(f"The SDK accepts {len(seen['reads'])} requests with their replies, and {len(seen['writes'])} written score.")
"""


def main():
    os.environ |= {"LANGFUSE_PUBLIC_KEY": "public", "LANGFUSE_SECRET_KEY": "secret"}
    about = {"study": "shop", "trace_id": "t", "span_id": "s", "trace_time": "2026-03-01T10:00:00+00:00"}
    verdict = TraceVerdict(
        **about, name="judgeproof_faithfulness", label="rejected", value=1.5, explanation="Simulated."
    )
    with tempfile.TemporaryDirectory() as scratch, LangfuseStandIn() as stand_in:
        with closing(Langfuse(stand_in.url)) as server:
            pull(server, Path(scratch) / "traces.jsonl")
            reads = [(path, query, stand_in.read(path, query)[1]) for path, query, _ in stand_in.requests]
            server.push([verdict])
        seen = json.dumps({"reads": reads, "writes": list(stand_in.written.values())})
    subprocess.run([sys.argv[1], "-c", IN_THE_SDK], input=seen, text=True, check=True)


if __name__ == "__main__":
    main()
