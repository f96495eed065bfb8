"""`monitor` on 100,000 spans and on a million, start to exit: its CPU time, and the most memory that it held.

The spans are those of the recorded OpenInference export, again and again under new ids, spread over a month. Each line
holds other traces' spans beside its own, and a trace's root comes a line after its children.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.shared import sample
from tests.support.traces import thresholds_file

SIZES = (100_000, 1_000_000)
MONTH_NS = 30 * 86_400 * 10**9
FIRST_NS = 1_772_323_200 * 10**9  # 1 March 2026
COPIES_A_LINE = 10


def recorded_spans():
    lines = sample("formats/tracing/otel/openinference.traces.jsonl").read_text(encoding="utf-8").splitlines()
    batches = (batch for line in lines for batch in json.loads(line)["resourceSpans"])
    return [span for batch in batches for scope in batch["scopeSpans"] for span in scope["spans"]]


def write(path, size):
    """Returns the numbers of spans and of traces."""
    spans = recorded_spans()
    earliest = min(int(span["startTimeUnixNano"]) for span in spans)
    # Only ids and times differ between copies, so the rest is made into JSON once.
    rests = [json.dumps({name: span[name] for name in ("name", "attributes", "status")})[1:] for span in spans]
    copies = -(-size // len(spans))

    def copied(number, *, roots):
        shift = FIRST_NS - earliest + number * (MONTH_NS - 10**10) // copies
        for span, rest in zip(spans, rests, strict=True):
            if roots == ("parentSpanId" not in span):
                ids = (name for name in ("traceId", "spanId", "parentSpanId") if name in span)
                head = {name: f"{number:08x}{span[name][8:]}" for name in ids}
                head |= {name: str(int(span[name]) + shift) for name in ("startTimeUnixNano", "endTimeUnixNano")}
                yield f"{json.dumps(head)[:-1]}, {rest}"

    with path.open("w", encoding="utf-8") as file:
        for first in range(0, copies + COPIES_A_LINE, COPIES_A_LINE):
            before = range(max(0, first - COPIES_A_LINE), min(first, copies))
            batch = [span for number in before for span in copied(number, roots=True)]
            batch += [span for n in range(first, min(first + COPIES_A_LINE, copies)) for span in copied(n, roots=False)]
            file.write('{"resourceSpans": [{"scopeSpans": [{"spans": [' + ", ".join(batch) + "]}]}]}\n")
    return copies * len(spans), copies * len({span["traceId"] for span in spans})


def measured(path, traces, thresholds):
    command = [sys.executable, "-m", "annotator", "monitor", path, "--thresholds", thresholds, "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    windows = json.load(process.stdout)["windows"]
    _, _, usage = os.wait4(process.pid, 0)
    assert sum(window["traces"] for window in windows) == traces
    assert sum(window["pass_rate"][0]["n"] for window in windows) == traces
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9


def main():
    sizes = [int(size) for size in sys.argv[1:]] or SIZES
    with tempfile.TemporaryDirectory() as scratch:
        thresholds = thresholds_file(Path(scratch) / "thresholds.json", judge="otel/faithfulness")
        small, large = (Path(scratch) / f"{size}.jsonl" for size in sizes)
        counts = {path: write(path, int(path.stem)) for path in (small, large)}
        # The small run comes before and after, so that a change in the machine's load weighs on both sides.
        seconds = []
        for path in (small, large, small):
            spans, traces = counts[path]
            cpu, memory = measured(path, traces, thresholds)
            seconds.append(cpu)
            gigabytes = path.stat().st_size / 1e9
            print(f"{spans:,} spans of {traces:,} traces ({gigabytes:.2f} GB): {cpu:.1f} s of CPU, {memory:.2f} GB")
        print(f"Ratio of CPU time: {2 * seconds[1] / (seconds[0] + seconds[2]):.1f}")


if __name__ == "__main__":
    main()
