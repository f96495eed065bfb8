"""How often the gate fires: on SummEval's versions, on unchanged runs, and at the number of answers that it states.

Name parts to run only those: summeval, others, unchanged, stated.
"""

import sys
from collections import defaultdict

import numpy as np

from benchmarks.summeval_gate import BANDS, OTHERS, REPORTED, rate_text, setting, swapped
from tests.support.gates import false_alarms, firing_rate

CALIBRATIONS = 100
RUNS = 500
QUESTIONS = 50
UNCHANGED = {
    "one rule, no tags": {"rules": 1, "tags": 0},
    "one rule, no tags, 5% of answers decline": {"rules": 1, "tags": 0, "declining": 0.05},
    "two rules, six tags": {},
    "two rules, conversations of four that go bad together": {"turns": 4, "tags": 3},
    "two rules, six tags, five levels, 3% of scores failed": {"failing": 0.03, "levels": 5},
    "two rules, six tags, other questions (--unpaired)": {"paired": False},
}


def summeval(settings):
    counts = {"unchanged": 8, BANDS[0]: 12, BANDS[2]: 12, BANDS[3]: 4}
    print(f"| judge, criterion | {' | '.join(counts)} | labels that gave no rule |")
    no_worse = []
    for own in (setting(*each) for each in settings):
        rng, fired = np.random.default_rng(0), defaultdict(list)
        for _ in range(CALIBRATIONS):
            rule = own.calibrated_rule(rng)
            for band, count in counts.items():
                outcomes = []
                for old, new in own.some_pairs(BANDS[0] if band == "unchanged" else band, count, rng):
                    asked = rng.choice(len(old), QUESTIONS, replace=False)
                    runs = swapped(old[asked], new[asked], rng) if band == "unchanged" else (old[asked], new[asked])
                    outcomes.append(own.fails(rule, *runs))
                fired[band].append(np.mean(outcomes))
        no_worse.append(np.mean(fired[BANDS[0]]))
        refused = own.refused / (own.refused + CALIBRATIONS)
        print(f"| {own.name} | {' | '.join(map(rate_text, fired.values()))} | {refused:.0%} |", flush=True)
    print(f"No worse, on average: {np.mean(no_worse):.1%}")


def unchanged():
    print("| an unchanged version, on 96 questions | runs | fail |")
    for name, options in UNCHANGED.items():
        # A lone test uses nearly the whole 5%, so it takes more runs to tell from the limit.
        runs = RUNS * (40 if options.get("rules") == 1 else 1)
        print(f"| {name} | {runs:,} | {false_alarms(runs, **options):.1%} |", flush=True)


def stated():
    print("| other scores move by | bad answers fall in | stated | that many fire | half as many fire |")
    for noise in (0.0, 0.1, 0.2):
        for tag in (None, "tag0"):
            number, rate = firing_rate(RUNS // 5, noise=noise, tag=tag)
            fewer = firing_rate(RUNS // 5, noise=noise, tag=tag, extra=-int(number // 2))[1]
            print(f"| {noise} | {'one tag of 16' if tag else 'any tag'} | {number:g} | {rate:.0%} | {fewer:.0%} |")


PARTS = {
    "summeval": lambda: summeval(REPORTED),
    "others": lambda: summeval(OTHERS),
    "unchanged": unchanged,
    "stated": stated,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
