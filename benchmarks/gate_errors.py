"""How often the gate fires: on SummEval's versions, on unchanged runs, and at the number of answers that it states."""

import sys
from collections import defaultdict
from itertools import permutations

import numpy as np
from scipy.stats import ttest_1samp

from calibration import read_study
from calibration.analysis.evidence import Evidence
from tests.support.gates import false_alarms, firing_rate, gate, rule, thresholds
from tests.support.shared import SHARED

QUESTIONS = 50
UNCHANGED = {
    "one rule, no tags": {"rules": 1, "tags": 0},
    "two rules, six tags": {},
    "two rules, twelve tags, a judge with five levels": {"tags": 12, "levels": 5},
    "two rules, conversations of four that go bad together": {"turns": 4, "tags": 3},
    "two rules, six tags, 3% of scores failed": {"failing": 0.03},
    "two rules, six tags, 30 questions": {"questions": 30},
    "two rules, six tags, other questions (--unpaired)": {"paired": False},
}


def summeval(runs):
    evidence = Evidence(read_study(SHARED / "data/summeval"))
    scores, verdicts = evidence.scores_of("consistency", "gpt-4o").values, evidence.labels["consistency"].verdicts
    rows = {v: np.flatnonzero(evidence.versions == v) for v in evidence.study.versions}
    rows = {v: at[np.argsort(evidence.questions[at])] for v, at in rows.items()}
    rng, outcomes = np.random.default_rng(0), defaultdict(list)

    def record(kind, old, new):
        fired = not gate(thresholds(old, rules=[rule(worst=1.0, best=5.0, threshold=3.5)]), new).passed
        t_test = np.ptp(new - old) > 0 and ttest_1samp(new - old, 0, alternative="less").pvalue <= 0.05
        outcomes[kind].append((new.mean() < old.mean(), t_test, fired))

    kinds = (
        "unchanged",
        "no worse, to people",
        "up to 10 points worse",
        "over 10, up to 20 points worse",
        "over 20 points worse",
    )
    pairs = defaultdict(list)
    for first, second in permutations(rows, 2):
        drop = round(100 * (verdicts[rows[first]].mean() - verdicts[rows[second]].mean()))
        pairs[kinds[1 if drop <= 0 else 2 if drop <= 10 else 3 if drop <= 20 else 4]].append((first, second))
    for kind, own in pairs.items():
        for first, second in own * max(1, runs // len(own)):
            asked = rng.choice(len(rows[first]), QUESTIONS, replace=False)
            old, new, swap = scores[rows[first][asked]], scores[rows[second][asked]], rng.random(QUESTIONS) < 0.5
            record(kind, old, new)
            if rng.random() < len(own) / (len(rows) * (len(rows) - 1)):  # each pair equally often
                record(kinds[0], np.where(swap, new, old), np.where(swap, old, new))
    print("| the new version is | runs | the mean dropped | paired t-test | the gate |")
    for kind in kinds:
        shares = " | ".join(f"{share:.1%}" for share in np.mean(outcomes[kind], axis=0))
        print(f"| {kind} | {len(outcomes[kind]):,} | {shares} |", flush=True)


def main(trials=1000):
    summeval(2 * trials)
    print("\n| an unchanged version, on 96 questions | runs | fail |")
    for name, setting in UNCHANGED.items():
        # A lone test uses the whole 5%, so it takes more runs to tell from the limit.
        runs = trials * (10 if setting.get("rules") == 1 else 1)
        print(f"| {name} | {runs:,} | {false_alarms(runs, **setting):.1%} |", flush=True)
    print("\n| other scores move by | bad answers fall in | stated | that many fire | half as many fire |")
    for noise in (0.0, 0.1, 0.2):
        for tag in (None, "tag0"):
            stated, rate = firing_rate(trials // 5, noise=noise, tag=tag)
            fewer = firing_rate(trials // 5, noise=noise, tag=tag, extra=-int(stated // 2))[1]
            print(f"| {noise} | {'one tag of 16' if tag else 'any tag'} | {stated:g} | {rate:.0%} | {fewer:.0%} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
