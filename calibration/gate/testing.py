"""The gate as an assertion in a test."""

from collections.abc import Mapping
from os import PathLike
from typing import Any


def assert_gate(
    results: str | PathLike[str],
    thresholds: str | PathLike[str],
    *,
    version: str | None = None,
    baseline: str | PathLike[str] | None = None,
    paired: bool = True,
    max_unscored: float = 0.1,
    judge_model: str | None = None,
    judge_options: Mapping[str, Any] | None = None,
    **options: Any,
) -> None:
    """Check a run as `judgeproof gate` does. `options` are its others, such as `tags`, `columns` and `id_column`.

    Raises `AssertionError`, with the verdict and the worst answers, where the gate fails, and `InputError` where the
    results can't tell. What the command would warn of is issued as Python warnings.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line
    import warnings

    from calibration.errors import InputError
    from calibration.gate.output.text import said_of
    from calibration.gate.requests import GateRequest
    from calibration.gate.verdict import gate_run

    options |= {"version": version, "judge_model": judge_model, "judge_options": judge_options, "baseline": baseline}
    request = GateRequest.of(
        results=results, thresholds=thresholds, unpaired=not paired, max_unscored=max_unscored, **options
    )
    verdict = gate_run(request)
    said = said_of(verdict, request)
    for warning in verdict.warnings():
        warnings.warn(warning, stacklevel=2)
    if not verdict.passed:
        raise AssertionError(str(said)) if verdict.outcome == "failed" else InputError(str(said))
