"""The release check, replayed with SummEval's real ratings: its advice, its claim, and acceptance by version.

Name parts to run only those: advice, looking, acceptance, and others, which is acceptance on other judges.
"""

import random
import sys
from collections import defaultdict

import numpy as np

from benchmarks.summeval_gate import BANDS, LABELS, OTHERS, REPORTED, rate_text, setting, swapped
from calibration.analysis.releases.build import releases_from
from calibration.analysis.releases.check import advise, people_verdict, whole_run_change
from calibration.analysis.releases.draw import CHECKED_QUESTIONS, spread_draw
from calibration.kernel.model import DEFAULT_MAX_DROP

CALIBRATIONS = 100
RUNS_A_BAND = 10
LEADS = 1000
STUDIES = 60


def two_experts(own, rng):
    """Each answer's verdict from two of the three experts. Where they split, it is half an acceptance."""
    criterion, positions = own.labels.criterion, own.labels.ratings.positions
    accepts = np.array([criterion.accepts(level) for level in criterion.scale])[positions]
    return accepts[rng.choice(len(accepts), 2, replace=False)].mean(axis=0)


def change_on(drawn, differences, groups=None):
    groups = np.arange(len(differences)) if groups is None else groups
    size = len(differences)
    return whole_run_change(differences[drawn], groups[drawn], changed=size, lost=0, questions=size)


def advice(own):
    rng, draws, found = np.random.default_rng(0), random.Random(0), defaultdict(list)
    for _ in range(CALIBRATIONS):
        rule = own.calibrated_rule(rng)
        for band in BANDS:
            outcomes = []
            for old, new in own.some_pairs(band, RUNS_A_BAND, rng):
                failed, verdicts = own.fails(rule, old, new), two_experts(own, rng)
                drawn = spread_draw(range(len(old)), own.scores[new] - own.scores[old], CHECKED_QUESTIONS, draws)
                change = change_on(drawn, verdicts[new] - verdicts[old])
                said = advise("failed" if failed else "passed", [change], DEFAULT_MAX_DROP / 100)
                outcomes.append((failed, said == "dont_ship", said == "open", people_verdict(change) == "worse"))
            found[band].append(np.mean(outcomes, axis=0))
    print(f"| {own.name} | the gate fails | don't ship | your judgement | people found it worse |")
    for band, shares in found.items():
        print(f"| {band} | {' | '.join(map(rate_text, np.transpose(shares)))} |", flush=True)


def looking(own):
    """A lead who looks after every question, up to all 100, at two equal versions."""
    rng, every = np.random.default_rng(0), [pair for pairs in own.pairs.values() for pair in pairs]
    for turns in (1, 4):
        misled = 0
        for at in rng.integers(len(every), size=LEADS):
            verdicts = two_experts(own, rng)
            if turns == 1:
                old, new = swapped(*every[at], rng)
            else:  # the whole of a conversation changes sides
                swap = np.repeat(rng.random(len(every[at][0]) // turns) < 0.5, turns)
                old, new = np.where(swap, every[at][::-1], every[at])
            differences, order = verdicts[new] - verdicts[old], rng.permutation(len(old))
            groups = np.arange(len(old)) // turns
            # Only a question that got worse can turn the verdict to "worse".
            looks = (order[: count + 1] for count in np.flatnonzero(differences[order] < 0))
            misled += any(change_on(drawn, differences, groups).is_below(0) for drawn in looks)
        print(
            f"{own.name}, conversations of {turns}: ever read as worse: {misled / LEADS:.1%} of {LEADS:,}", flush=True
        )


def acceptance(settings):
    """Two versions have 40 labels each, and the other 14 have none."""
    print("| judge, criterion | with own labels: covers | width | by the judge alone: covers | width |")
    for own in (setting(*each) for each in settings):
        rng, found = np.random.default_rng(0), defaultdict(list)
        for _ in range(STUDIES):
            rated = rng.choice(list(own.rows), 2, replace=False)
            asked = rng.choice(100, LABELS // 2, replace=False)
            rows, _ = releases_from(own.study_with_labels(np.concatenate([own.rows[v][asked] for v in rated])))
            for row in (row for row in rows if row.judge):
                low, high = row.acceptance.low, row.acceptance.high
                found[row.version in rated].append((low <= own.acceptance(row.version) <= high, high - low))
        figures = [figure for has_labels in (True, False) for figure in np.mean(found[has_labels], axis=0)]
        print(f"| {own.name} | {' | '.join(f'{figure:.0%}' for figure in figures)} |", flush=True)


PARTS = {
    "advice": lambda: advice(setting(*REPORTED[0])),
    "looking": lambda: looking(setting(*REPORTED[0])),
    "acceptance": lambda: acceptance(REPORTED),
    "others": lambda: acceptance(OTHERS),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
