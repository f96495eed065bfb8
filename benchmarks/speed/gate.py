"""`gate` on 1,000 answers, start to exit, against `import pandas, scipy.stats`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from calibration.analysis.baselines import OVERLAP
from calibration.gate.verdict import read_results
from calibration.importers.options import ImportOptions
from calibration.io.delimited import csv_text
from tests.support.gates import fresh_run, held_against, rule, thresholds, write_run

ANSWERS, ROUNDS = 1000, 7
SENTENCE = "Items can be returned within thirty days, if they're unused. "


def passages(question):
    return [f"Passage {at} of {question} " + SENTENCE * 10 for at in range(4)]


def commands(folder):
    rng, tags = np.random.default_rng(0), [[f"tag{at % 8}"] for at in range(ANSWERS)]
    old, new = (fresh_run(rng, np.full(ANSWERS, 0.1)) for _ in range(2))
    rows = [
        (f"Question {at}?", f"Answer {at}. {SENTENCE * 5}", [column[at] for column in new.values()])
        for at in range(ANSWERS)
    ]
    header = ["user_input", "response", "retrieved_contexts", "metric_0", "metric_1"]
    (folder / "ragas.csv").write_text(
        csv_text(header, ([q, answer, repr(passages(q)), *own] for q, answer, own in rows))
    )
    cases = [
        {"input": question, "actualOutput": answer, "retrievalContext": passages(question)}
        | {"metricsData": [{"name": f"Metric {at}", "score": s, "reason": SENTENCE * 10} for at, s in enumerate(own)]}
        for question, answer, own in rows
    ]
    (folder / "deepeval.json").write_text(json.dumps({"testCases": cases}))
    write_run(folder / "folder", new)
    text = thresholds(old, tags=tags).to_text()
    found = {"import pandas, scipy.stats": [sys.executable, "-c", "import pandas, scipy.stats"]}
    members = [{"judge": name, "direction": "higher_is_better", "weight": 9.0} for name in ("ragas/metric_0", OVERLAP)]
    panel = rule("panel", criterion="metric_0", members=members, intercept=-4.0)
    old_rows = (
        [q, f"Before. {answer}", repr(passages(q)), old["ragas/metric_0"][at], 1]
        for at, (q, answer, _) in enumerate(rows)
    )
    (folder / "old.csv").write_text(csv_text(header, old_rows))
    panel_text = held_against(read_results(folder / "old.csv", {}, ImportOptions()), [panel]).to_text()
    gated = {
        "a results folder": ("folder", text),
        "Ragas CSV": ("ragas.csv", text),
        "Ragas CSV, a panel with overlap": ("ragas.csv", panel_text),
        "DeepEval JSON": ("deepeval.json", text.replace("ragas/", "deepeval/")),
    }
    for title, (name, rules) in gated.items():
        (folder / title).write_text(rules)
        found[title] = [sys.executable, "-m", "annotator", "gate", folder / name, "--thresholds", folder / title]
    return found


def cpu_of_children():
    return os.times().children_user + os.times().children_system


def main():
    with tempfile.TemporaryDirectory() as scratch:
        timed = commands(Path(scratch))
        # Both sides run from compiled bytecode, as after an install. The first round compiles it, and doesn't count.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{scratch}/bytecode"}
        seconds = {name: [] for name in timed}
        for _ in range(ROUNDS + 1):
            for name, command in timed.items():
                started = np.array([time.perf_counter(), cpu_of_children()])
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
                seconds[name].append([time.perf_counter(), cpu_of_children()] - started)
    reference = next(iter(seconds.values()))[1:]
    for name, (_, *own) in seconds.items():
        (wall, cpu), ratios = np.median(own, axis=0), np.median(np.divide(own, reference), axis=0)
        print(f"{name}: {wall:.2f} s, ratio {ratios[0]:.2f}; CPU {cpu:.2f} s, ratio {ratios[1]:.2f}")


if __name__ == "__main__":
    main()
