"""`monitor` on 1 and 10 million traces, start to exit: its time, and the most memory that it held."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.traces import thresholds_file

SIZES = (1_000_000, 10_000_000)
FORMATS = {"jsonl": "json", "csv": "csv", "parquet": "parquet"}
# A month, with conversations of three turns, and every signal.
TRACES = """SELECT 'trace-' || i AS id, 'conversation-' || i // 3 AS conversation_id,
    strftime(TIMESTAMP '2026-03-01' + to_seconds(i * 2592000 // {size}), '%Y-%m-%dT%H:%M:%SZ') AS "timestamp",
    'How long do I have to return order ' || i || '?' AS question,
    'You have 45 days from delivery, as long as it is unused and still has its tags attached.' AS answer,
    random() < 0.06 AS declined, round(400 - 600 * ln(1 - random()), 1) AS latency_ms, round(random() / 100, 6) AS cost,
    CASE WHEN random() < 0.03 THEN 'down' WHEN random() < 0.1 THEN 'up' END AS feedback,
    to_json({{'ragas/faithfulness': round(sqrt(random()), 3)}}) AS scores FROM range({size}) AS numbers(i)"""


def write(path, size, kind):
    """In a process of its own, since a child starts with its parent's peak of memory."""
    sql = "SET enable_progress_bar = false; SELECT setseed(0); "
    sql += f"COPY ({TRACES.format(size=size)}) TO '{path}' (FORMAT {kind})"
    subprocess.run([sys.executable, "-c", "import duckdb, sys; duckdb.execute(sys.argv[1])", sql], check=True)


def measured(traces, size, thresholds):
    command = [sys.executable, "-m", "annotator", "monitor", traces, "--thresholds", thresholds, "--json"]
    started = time.perf_counter()
    process = subprocess.Popen([*command, "--timezone", "Europe/Berlin"], stdout=subprocess.PIPE)
    windows = json.load(process.stdout)["windows"]
    _, _, usage = os.wait4(process.pid, 0)
    assert sum(window["traces"] for window in windows) == size
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9


def compare(suffix, scratch, thresholds):
    small, large = (scratch / f"{size}.{suffix}" for size in SIZES)
    for path, size in zip((small, large), SIZES, strict=True):
        write(path, size, FORMATS[suffix])
    # The small run comes before and after, so that a change in the machine's load weighs on both sides.
    found = []
    for path in (small, large, small):
        found.append(measured(path, int(path.stem), thresholds))
        seconds, cpu, memory = found[-1]
        print(f"{suffix}, {int(path.stem):,} traces ({path.stat().st_size / 1e9:.2f} GB): ", end="")
        print(f"{seconds:.1f} s, {cpu:.1f} s of CPU, {memory:.2f} GB, load {os.getloadavg()[0]:.1f}", flush=True)
    ratio, of_cpu = (2 * found[1][at] / (found[0][at] + found[2][at]) for at in (0, 1))
    print(f"{suffix}: ratio {ratio:.1f}, of CPU {of_cpu:.1f}", flush=True)


def main():
    for suffix in sys.argv[1:] or FORMATS:
        with tempfile.TemporaryDirectory() as scratch:
            compare(suffix, Path(scratch), thresholds_file(Path(scratch) / "thresholds.json"))


if __name__ == "__main__":
    main()
