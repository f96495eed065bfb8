"""What is watched, how each figure is written, and the limits that a user can set."""

import re
from collections.abc import Mapping
from typing import Literal, cast

from calibration.errors import InputError
from calibration.io.columns import snake_case
from calibration.stats.estimate import Estimate
from calibration.wording import listed

Signal = Literal["no_answer", "latency", "cost", "thumbs_down", "pass_rate"]
RATES = ("no_answer", "thumbs_down", "pass_rate")
# The field of a trace that each needs.
NEEDS: dict[Signal, str] = {
    "no_answer": "declined",
    "latency": "latency_ms",
    "cost": "cost",
    "thumbs_down": "feedback",
    "pass_rate": "scores",
}
_UNITS = {"latency": {"": 1.0, "ms": 1.0, "s": 1000.0}, "cost": {"": 1.0}}
_SURELY_MILLISECONDS = 100
_EXAMPLES = {"latency": "3s or 3000ms", "cost": "0.02"}


def limits_from(texts: Mapping[str, str], *, units_required: bool = False) -> dict[Signal, float]:
    """Read each signal's limit. A latency without a unit is in milliseconds, unless it is as likely in seconds."""
    limits = {}
    for name, text in texts.items():
        if (signal := cast(Signal, snake_case(name))) not in NEEDS:
            raise InputError(f"There is no signal {name!r}. The signals are: {listed(NEEDS)}.")
        found = re.fullmatch(r"\$?(\d{1,15}(?:\.\d*)?|\.\d+) ?(%|ms|s|)", text.strip())
        unit = _UNITS.get(signal, {"": 1.0, "%": 0.01}).get(found[2]) if found else None
        if not found or unit is None or (signal in RATES and float(found[1]) * unit > 1):
            example = _EXAMPLES.get(signal, "0.15 or 15%")
            raise InputError(f"A limit on {signal} is written like {example}, not {text!r}.")
        if signal == "latency" and not found[2] and (units_required or float(found[1]) < _SURELY_MILLISECONDS):
            raise InputError(f"The limit on latency needs its unit: {found[1]}s or {found[1]}ms.")
        limits[signal] = float(f"{float(found[1]) * unit:.12g}")
    return limits


def _digits(signal: Signal, value: float) -> str:
    if signal in RATES:
        near_an_end = 0 < min(value, 1 - value) < 0.0005
        return f"{100 * value:.{3 if near_an_end else 1}f}".removesuffix(".0")
    if value >= 100:
        return f"{value:,.0f}"
    return f"{float(f'{value:.3g}'):.12f}".rstrip("0").rstrip(".")


def amount(signal: Signal, value: float) -> str:
    """A figure with its unit."""
    if signal in RATES:
        return f"{_digits(signal, value)}%"
    return _digits(signal, value) + (" ms" if signal == "latency" else "")


def with_range(signal: Signal, estimate: Estimate) -> str:
    """A figure with its interval, as in `34% (27.8 to 40.8)`."""
    if estimate.value is None:
        return "none"
    if estimate.low is None or estimate.high is None:
        return f"{amount(signal, estimate.value)} (no interval)"
    return f"{amount(signal, estimate.value)} ({_digits(signal, estimate.low)} to {_digits(signal, estimate.high)})"
