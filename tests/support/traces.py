"""Simulated traces, and `monitor` run on them."""

import json
from bisect import bisect
from datetime import UTC, datetime, timedelta

from tests.support.app import run

START = datetime(2026, 3, 1, tzinfo=UTC)


def day_of(day, count=200, **fields):
    """A field is a value, or a function of the trace's number within the day."""
    return [
        {"id": f"t{day}-{at}", "timestamp": (START + timedelta(days=day, seconds=at * 86_400 // count)).isoformat()}
        | {name: value(at) if callable(value) else value for name, value in fields.items()}
        for at in range(count)
    ]


def usual_day(day, rng, count=200, **changed):
    usual = {
        "declined": lambda _: bool(rng.random() < 0.06),
        "latency_ms": lambda _: round(rng.lognormal(7, 0.5)),
        "cost": lambda _: round(rng.lognormal(-6, 0.6), 6),
        "feedback": lambda _: ("down", "up", None)[bisect([0.03, 0.13], rng.random())],
        "scores": lambda _: {"ragas/faithfulness": round(rng.beta(5, 1.5), 3)},
    }
    return day_of(day, count, **usual | changed)


def write_traces(path, traces):
    path.write_text("".join(json.dumps(trace) + "\n" for trace in traces), encoding="utf-8")
    return path


def thresholds_file(path, **changed):
    """One balanced rule at 0.5, which erred on 10 of 50 rejected answers and 10 of 100 accepted ones."""
    rule = {
        "criterion": "faithfulness",
        "judge": "ragas/faithfulness",
        "direction": "higher_is_better",
        "threshold": 0.5,
        "policy": "balanced",
        "confidence": 0.95,
        "false_pass": {"value": 0.2, "low": 0.112, "high": 0.330, "n": 50},
        "false_block": {"value": 0.1, "low": 0.055, "high": 0.174, "n": 100},
        "labels": {"accepted": 100, "rejected": 50, "undecided": 0},
        "behaviour": {"worst": 0, "best": 1, "fall": 0.4, "fall_spread": 0.3},
        "baseline": {"q1": 0.9},
    }
    about = {"format_version": 1, "study": "shop", "rubric_digest": "", "labels_digest": "", "baseline_version": "v1"}
    path.write_text(json.dumps(about | {"rules": [rule | changed], "questions": {"q1": {}}}), encoding="utf-8")
    return path


def measured(*arguments):
    """The figures of traces that are too few for any check, which exits 2."""
    found = monitored(*arguments, code=2)
    assert found["unchecked"]
    return found


def monitored(*arguments, code=0):
    return json.loads(run("monitor", *arguments, "--json", code=code).out)
