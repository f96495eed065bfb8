"""How often a simulated quiet month raises an alarm, and how often a bad day is caught."""

import sys
from dataclasses import dataclass

import numpy as np

from calibration.monitoring.alarms import Measure, judged
from calibration.monitoring.requests import MonitorRequest
from calibration.stats.shift import Mean, Quantile, Share, Sums

DAYS = 30


@dataclass(frozen=True)
class Traffic:
    traces: int = 200
    turns: int = 1
    # The standard deviation of the log of a day's own factor, and the factor of a weekend.
    drift: float = 0.0
    weekend: float = 1.0
    # The share of traces that time out, and cost a hundred times as much.
    runaway: float = 0.0
    declined: float = 0.06
    slower: float = 1.0
    dearer: float = 1.0
    down: float = 0.03
    failing: float = 0.15


QUIET = {
    "200 traces a day": Traffic(),
    "40 traces a day": Traffic(traces=40),
    "200, in conversations of 5 turns that are all alike": Traffic(turns=5),
    "200, of which 4% time out and cost 100 times as much": Traffic(runaway=0.04),
    "200, days differ by 10%": Traffic(drift=0.1),
    "20,000, days differ by 10%": Traffic(traces=20_000, drift=0.1),
    "20,000, days differ by 20%": Traffic(traces=20_000, drift=0.2),
    "20,000, weekends 30% worse": Traffic(traces=20_000, weekend=1.3),
}
BAD_DAYS = {
    "declined 6% to 34%": ("no_answer", Traffic(declined=0.34)),
    "declined 6% to 18%": ("no_answer", Traffic(declined=0.18)),
    "declined 6% to 12%": ("no_answer", Traffic(declined=0.12)),
    "thumbs-down 3% to 12%": ("thumbs_down", Traffic(down=0.12)),
    "pass rate 85% to 70%": ("pass_rate", Traffic(failing=0.3)),
    "latency up by 30%": ("latency", Traffic(slower=1.3)),
    "cost up by 40%": ("cost", Traffic(dearer=1.4)),
}
MEASURES = [
    Measure(signal=key.removesuffix("_median"), key=key, title=key)
    for key in ("no_answer", "latency", "latency_median", "cost", "thumbs_down", "pass_rate")
]


def figures_of(traffic, weekend, rng):
    """One day's figures, in the order of `MEASURES`."""
    groups, turns = traffic.traces // traffic.turns, traffic.turns
    factors = rng.lognormal(0, traffic.drift, 5) * (traffic.weekend if weekend else 1)

    def sums(values):
        totals = values * float(turns)
        return Sums(groups * turns, groups, totals.sum(), totals @ totals, turns * totals.sum(), groups * turns**2)

    runaway = rng.random(groups) < traffic.runaway
    latency = np.where(runaway, 30_000, rng.lognormal(7, 0.5, groups) * factors[0] * traffic.slower)
    cost = rng.lognormal(-6, 0.6, groups) * factors[1] * traffic.dearer * np.where(runaway, 100, 1)
    ladder = np.sort(latency)[np.maximum(0, -(-np.arange(1001) * groups // 1000) - 1)]
    return [
        Share(sums(rng.random(groups) < traffic.declined * factors[2])),
        Quantile(sums(latency), ladder, 0.95),
        Quantile(sums(latency), ladder, 0.5),
        Mean(sums(cost)),
        Share(sums(rng.random(groups) < traffic.down * factors[3])),
        Share(sums(rng.random(groups) > traffic.failing * factors[4]), falling=True),
    ]


def alarms_of(days, rng):
    """The day and the signal of each."""
    first = rng.integers(7)
    figures = [figures_of(traffic, (first + day) % 7 > 4, rng) for day, traffic in enumerate(days)]
    found = judged(list(zip(MEASURES, zip(*figures, strict=True), strict=True)), MonitorRequest())
    return {(day, s.measure.signal) for s in found for day, point in enumerate(s.points) if point.alarming}


def main(months):
    rng = np.random.default_rng(0)
    for name, traffic in QUIET.items():
        runs = months if traffic == Traffic() else months // 8
        raised = sum(bool(alarms_of([traffic] * DAYS, rng)) for _ in range(runs))
        print(f"quiet, {name}: {raised} of {runs} months raise an alarm ({raised / runs:.1%})", flush=True)
    for name, (signal, bad) in BAD_DAYS.items():
        caught = [
            np.mean([(before, signal) in alarms_of([*[Traffic()] * before, bad], rng) for _ in range(months // 20)])
            for before in (29, 7, 3)
        ]
        print(f"{name}: caught after 29, 7 and 3 quiet days in {', '.join(f'{c:.0%}' for c in caught)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
