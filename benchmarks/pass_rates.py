"""Pass-rate intervals from 100 labels and 1,000 scores on SummEval (gpt-4o, consistency), beside other libraries'.

uv run --with judgy==0.1.0 --with ppi-python==0.2.3 python -m benchmarks.pass_rates [DRAWS]
"""

import sys
from collections import defaultdict

import numpy as np
from judgy import estimate_success_rate
from ppi_py import ppi_mean_ci
from scipy.stats import binomtest

from benchmarks.real import evidence_of
from calibration import estimate_pass_rate

LABELS, SCORES = 100, 1000
ALONE = "labels alone, Wilson"


def wilson(marks):
    return binomtest(int(marks.sum()), len(marks)).proportion_ci(method="wilson")


def judgy(accepted, passes, other_passes):
    try:
        return estimate_success_rate(accepted, passes, other_passes, bootstrap_iterations=2000)[1:]
    except (ValueError, RuntimeError):
        return np.nan, np.nan


def intervals(accepted, scores, others, accept):
    ours = estimate_pass_rate(accepted, scores, others)
    # The judge scores on the rubric's own scale, so the rubric's level is its pass mark.
    passes, other_passes = (scores >= accept).astype(int), (others >= accept).astype(int)
    return {
        "the judge's own pass rate": wilson(other_passes),
        ALONE: wilson(accepted),
        "judgy, on verdicts": judgy(accepted.astype(int), passes, other_passes),
        "ppi-python, on verdicts": ppi_mean_ci(accepted, 1.0 * passes, 1.0 * other_passes, alpha=0.05),
        "ppi-python, on scores": ppi_mean_ci(accepted, scores / 5, others / 5, alpha=0.05),
        "judgeproof": (ours.low, ours.high),
    }


def main(draws=2000):
    evidence = evidence_of("summeval")
    labels, scores = evidence.labels["consistency"], evidence.scores_of("consistency", "gpt-4o").values
    truth, found = labels.verdicts.mean(), defaultdict(list)
    np.random.seed(0)  # judgy resamples from NumPy's global generator
    for seed in range(draws):
        rated, rest = np.split(np.random.default_rng(seed).integers(len(scores), size=LABELS + SCORES), [LABELS])
        each = intervals(labels.verdicts[rated], scores[rated], scores[rest], labels.criterion.accept)
        for name, ends in each.items():
            found[name].append(np.ravel(ends))
    alone = np.diff(found[ALONE]).mean()
    print(f"{'':28}{'covers':>8}{'width':>8}{'ratio':>8}")
    for name, ends in found.items():
        low, high = np.transpose(ends)
        width = np.nanmean(high - low)
        print(f"{name:28}{np.mean((low <= truth) & (truth <= high)):8.1%}{width:8.3f}{width / alone:8.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
