"""The gate, on results that are in memory or in a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from calibration.gate.output.text import plain_text
from calibration.gate.results import check_results
from judgeproof._inputs import Data, ReadOptions, StrPath, import_options, reading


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
    **options: Unpack[ReadOptions],
) -> GateResult:
    """Check a run against its baseline, as `judgeproof gate` does.

    `results` and `baseline` are each a DataFrame, a list of dicts or a path. Raises `InputError` where the command
    would exit with 2, so a run that can't be judged never passes.
    """
    with reading() as files:
        verdict = check_results(
            files.path_of(results, "run"),
            Path(thresholds).expanduser(),
            import_options(options, ReadOptions.__annotations__),
            baseline=None if baseline is None else files.path_of(baseline, "baseline"),
            paired=paired,
            max_unscored=max_unscored,
        )
    files.warn(verdict.warnings)
    return GateResult(verdict.passed, files.worded(plain_text(verdict)), verdict.to_json())
