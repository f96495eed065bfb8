"""`gate` on 1,000 answers, start to exit, against `import pandas, scipy.stats`."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from calibration.study.delimited import csv_text
from tests.support.gates import fresh_run, thresholds, write_run

ANSWERS, ROUNDS = 1000, 7
PASSAGES = [f"Passage {at}. " + "Items can be returned within thirty days, if they're unused. " * 10 for at in range(4)]


def commands(folder):
    rng, tags = np.random.default_rng(0), [[f"tag{at % 8}"] for at in range(ANSWERS)]
    old, new = (fresh_run(rng, np.full(ANSWERS, 0.1)) for _ in range(2))
    rows = [(f"Question {at}?", f"Answer {at}.", [column[at] for column in new.values()]) for at in range(ANSWERS)]
    header = ["user_input", "response", "retrieved_contexts", "metric_0", "metric_1"]
    (folder / "ragas.csv").write_text(csv_text(header, ([q, answer, repr(PASSAGES), *own] for q, answer, own in rows)))
    cases = [
        {"input": question, "actualOutput": answer, "retrievalContext": PASSAGES}
        | {"metricsData": [{"name": f"Metric {at}", "score": s, "reason": PASSAGES[0]} for at, s in enumerate(own)]}
        for question, answer, own in rows
    ]
    (folder / "deepeval.json").write_text(json.dumps({"testCases": cases}))
    write_run(folder / "folder", new)
    text = thresholds(old, tags=tags).to_text()
    found = {"import pandas, scipy.stats": [sys.executable, "-c", "import pandas, scipy.stats"]}
    for name in ("folder", "ragas.csv", "deepeval.json"):
        file = folder / f"thresholds for {name}"
        file.write_text(text.replace("ragas/", "deepeval/") if name.startswith("deepeval") else text)
        found[f"gate {name}"] = [
            Path(sys.executable).with_name("judgeproof"),
            "gate",
            folder / name,
            "--thresholds",
            file,
        ]
    return found


def main():
    with tempfile.TemporaryDirectory() as scratch:
        timed = commands(Path(scratch))
        seconds = {name: [] for name in timed}
        for _ in range(ROUNDS):
            for name, command in timed.items():
                started = time.perf_counter()
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                seconds[name].append(time.perf_counter() - started)
    reference = next(iter(seconds.values()))
    for name, own in seconds.items():
        print(f"{name}: {median(own):.2f} s, ratio {median(np.divide(own, reference)):.2f}")


if __name__ == "__main__":
    main()
