"""The gate, on results that are in memory or in a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.gate.output.as_json import verdict_json
from calibration.gate.output.text import said_of
from calibration.gate.requests import GateRequest
from calibration.gate.verdict import gate_run
from judgeproof._inputs import Data, StrPath, request_of, source_of, warn


@dataclass(frozen=True, repr=False)
class GateResult:
    """The gate's verdict. It is true where the run passed, and prints as `judgeproof gate` does."""

    passed: bool
    text: str
    _json: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def to_json(self) -> str:
        """What `judgeproof gate --json` prints."""
        return self._json


def gate(
    results: Data,
    thresholds: StrPath,
    *,
    baseline: Data | None = None,
    paired: bool = True,
    max_unscored: float = 0.1,
    tags: Data | None = None,
    **options: Any,
) -> GateResult:
    """Check a run against its baseline, as `judgeproof gate` does.

    `results`, `baseline` and `tags` are each a DataFrame, a list of dicts or a path. `options` are the command's
    others, such as `version` and `columns`. Raises `InputError` where the command would exit with 2, so a run that
    can't be judged never passes.
    """
    request = request_of(
        GateRequest,
        options,
        results=source_of(results, "run"),
        thresholds=Path(thresholds).expanduser(),
        baseline=None if baseline is None else source_of(baseline, "baseline"),
        tags=None if tags is None else source_of(tags, "tags"),
        unpaired=not paired,
        max_unscored=max_unscored,
    )
    verdict = gate_run(request)
    text = str(said_of(verdict, None))
    if verdict.outcome == "cannot_tell":
        raise InputError(text)
    warn(verdict.warnings())
    return GateResult(verdict.passed, text, verdict_json(verdict))
