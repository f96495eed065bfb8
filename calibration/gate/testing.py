"""The gate as an assertion in a test."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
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
) -> None:
    """Check a run as `judgeproof gate` does.

    Raises `AssertionError`, with the verdict and the worst answers, where the gate fails, and `InputError` where the
    results can't tell. What the command would warn of is issued as Python warnings.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line
    import warnings

    from calibration.gate.output.text import plain_text
    from calibration.gate.results import check_results
    from calibration.importers.options import ImportOptions

    verdict = check_results(
        Path(results),
        Path(thresholds),
        ImportOptions(version=version, judge_model=judge_model, judge_options=judge_options or {}),
        baseline=None if baseline is None else Path(baseline),
        paired=paired,
        max_unscored=max_unscored,
    )
    for warning in verdict.warnings:
        warnings.warn(warning, stacklevel=2)
    if not verdict.passed:
        raise AssertionError(plain_text(verdict))
