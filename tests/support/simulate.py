"""Simulated studies whose truth is known. The benchmarks use them too."""

import numpy as np
from scipy.stats import norm

from calibration import recommend_threshold

# Accepted answers score this much higher than rejected ones, in standard deviations, for an AUC of 0.9.
SEPARATION = np.sqrt(2) * norm.ppf(0.9)
SETTINGS = {
    "200 questions of one answer": (200, 1, 0.0),
    "60 questions of eight, errors correlated at 0.9": (60, 8, 0.9),
}


def scored_answers(rng, questions, answers, correlation, rejected=0.4):
    groups = np.repeat(np.arange(questions), answers)
    accepted = rng.random(len(groups)) >= rejected
    shared, own = rng.normal(size=questions)[groups], rng.normal(size=len(groups))
    return SEPARATION * accepted + np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own, accepted, groups


def promise_record(policy, setting, studies):
    """How often the promise broke, and the mean share of good answers kept (of bad ones caught, for `lenient`)."""
    broken, kept = [], []
    for seed in range(studies):
        scores, accepted, groups = scored_answers(np.random.default_rng(seed), *setting)
        cut = recommend_threshold(scores, accepted, groups=groups, policy=policy).threshold
        if cut is None:
            broken.append(False)
            kept.append(0.0)
            continue
        false_pass, false_block = norm.sf(cut), norm.cdf(cut - SEPARATION)
        promised, other = (false_pass, false_block) if policy == "cautious" else (false_block, false_pass)
        broken.append(promised > 0.1)
        kept.append(1 - other)
    return np.mean(broken), np.mean(kept)


def allowance(rate, trials):
    """Two standard errors of a simulated rate."""
    return 2 * np.sqrt(rate * (1 - rate) / trials)
