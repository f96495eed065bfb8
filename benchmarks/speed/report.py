"""The report against a loop over SciPy, alpha against evalica, and the report's growth with the study.

uv run --with evalica==0.4.2 python -m benchmarks.speed.report [scipy] [evalica] [growth] [passages]

Ratios are of processor time, which other work on the machine disturbs less than it does the clock.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from scipy import stats

from benchmarks.real import evidence_of, folder_of
from calibration import krippendorff_alpha
from calibration.io.delimited import csv_text

RESAMPLES = 2000
RUBRIC = """name: large
criteria:
  - name: faithfulness
    question: Is it supported?
    levels: {1: Wrong, 2: Poor, 3: Mixed, 4: Good, 5: Right}
    accept: 4
"""


def report_cost(folder):
    """Processor seconds, seconds on the clock and peak megabytes of `report --json`, from start to exit."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "annotator", "report", folder, "--json"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"The report on {folder} failed.")
    return used.ru_utime + used.ru_stime, time.perf_counter() - started, used.ru_maxrss / 1024


def processor_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def against_scipy():
    evidence, rng = evidence_of("summeval"), np.random.default_rng(0)

    def resample(scores):
        human = evidence.labels[scores.criterion].values
        for _ in range(RESAMPLES):
            at = rng.integers(len(human), size=len(human))
            for correlation in (stats.pearsonr, stats.spearmanr, stats.kendalltau):
                correlation(scores.values[at], human[at])

    loop, ours = 0.0, []
    # In turns, so that both meet the same state of the machine.
    for position, scores in enumerate(evidence.judge_scores):
        loop += processor_seconds(lambda scores=scores: resample(scores))
        if position % 5 == 0:
            ours.append(report_cost(folder_of("summeval")))
    seconds, clock, _ = np.median(ours, axis=0)
    print(f"report --json on SummEval: {seconds:.2f} s ({clock:.2f} s on the clock)")
    print(f"SciPy loop: {loop:.1f} s, {loop / seconds:.1f} times as long")


def against_evalica():
    import evalica
    import pandas as pd

    evidence = evidence_of("summeval")
    ratings = evidence.labels["coherence"].ratings.positions + 1.0
    table = pd.DataFrame(ratings)
    methods = {
        "judgeproof": lambda: krippendorff_alpha(ratings, levels=[1, 2, 3, 4, 5], groups=evidence.groups),
        "evalica": lambda: evalica.alpha_bootstrap(table, "ordinal", n_resamples=RESAMPLES, random_state=0),
    }
    ours, theirs = (median(processor_seconds(method) for _ in range(21)) for method in methods.values())
    print(f"alpha with its interval, 1,600 answers: {methods['judgeproof']().value:.4f} in {1000 * ours:.1f} ms")
    print(f"evalica: {methods['evalica']().alpha:.4f} in {1000 * theirs:.1f} ms, {theirs / ours:.1f} times as long")


def write_large(folder, answers, passage_words=80):
    """Two versions' answers with text and a passage, each rated by three reviewers and scored by five judges."""
    rng, words = np.random.default_rng(0), np.array([f"word{at}" for at in range(300)])
    folder.mkdir()
    (folder / "rubric.yaml").write_text(RUBRIC)
    with (folder / "items.jsonl").open("w") as file:
        for at in range(answers):
            if at % 2 == 0:
                passage = rng.choice(words, passage_words).tolist()
            answer = passage[: rng.integers(5, 25)] + rng.choice(words, 10).tolist()
            item = {"id": f"a{at}", "question_id": f"q{at // 2}", "version": f"v{at % 2}", "tags": [f"t{at // 2 % 8}"]}
            text = {"question": f"Question {at // 2}?", "answer": " ".join(answer), "contexts": [" ".join(passage)]}
            file.write(json.dumps(item | text) + "\n")
    quality = rng.normal(size=answers)
    levels = np.clip(np.round(3.9 + quality + 0.6 * rng.normal(size=(3, answers))), 1, 5)
    scores = np.round(stats.norm.cdf(quality + np.linspace(0.5, 1.5, 5)[:, None] * rng.normal(size=(5, answers))), 6)
    for name, who, what, values in (("ratings", "reviewer", "value", levels), ("scores", "judge", "score", scores)):
        rows = ([f"a{at}", f"{who}{n}", "faithfulness", v] for n, row in enumerate(values) for at, v in enumerate(row))
        (folder / f"{name}.csv").write_text(csv_text(["item_id", who, "criterion", what], rows))
    return folder


def growth():
    with tempfile.TemporaryDirectory() as scratch:
        costs = {size: report_cost(write_large(Path(scratch) / str(size), size)) for size in (10_000, 100_000)}
    for size, (seconds, clock, megabytes) in costs.items():
        print(f"{size:,} answers: {seconds:.1f} s ({clock:.1f} s on the clock), {megabytes:,.0f} MB")
    print(f"ten times the answers take {costs[100_000][0] / costs[10_000][0]:.1f} times as long")


def long_passages():
    with tempfile.TemporaryDirectory() as scratch:
        folders = [write_large(Path(scratch) / str(length), 500, length) for length in (80, 13_000)]
        short, long = ((folder / "items.jsonl").stat().st_size / 2**20 for folder in folders)
        before, after = (report_cost(folder)[2] for folder in folders)
    print(f"{long:.0f} MB of passages: {after:.0f} MB against {before:.0f} MB with short ones")
    print(f"each MB of text takes {(after - before) / (long - short):.1f} MB")


if __name__ == "__main__":
    parts = {"scipy": against_scipy, "evalica": against_evalica, "growth": growth, "passages": long_passages}
    for name in sys.argv[1:] or parts:
        parts[name]()
    print(f"load average {os.getloadavg()[0]:.1f}")
