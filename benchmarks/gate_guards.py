"""How often the gate's guards stop a run that they should leave alone: real versions, shorter ones, unchanged ones."""

from collections import Counter

from tests.support.guards import SHORTENINGS, between_versions, real_study, unchanged_runs, when_shortened

RUNS = 1000


def say(name, runs):
    fired = Counter(check for checks in runs for check in set(checks))
    print(f"| {name} | {len(runs):,} | {sum(map(bool, runs)) / len(runs):.1%} | {dict(fired)} |", flush=True)


if __name__ == "__main__":
    print("| runs | how many | stopped | by |")
    for name in ("mtrag", "d2t"):
        study = real_study(name)
        say(f"{name}, every two versions", [fired for _, fired in between_versions(study)])
        say(f"{name}, one sentence kept", [f for each in SHORTENINGS.values() for _, f in when_shortened(study, each)])
    for levels in (2, 5, 101):
        for share in (0, 0.3, 1):
            say(f"{levels} levels, {share:.0%} rewritten", list(unchanged_runs(RUNS, levels=levels, rewritten=share)))
