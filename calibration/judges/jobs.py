"""One judging of one answer or pair, and the rows that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from calibration.judges.cost import Size, Usage
from calibration.judges.engine import ScoreFields, Scorer
from calibration.study.failure import Failure
from calibration.study.records import Item, JudgePreference, Score
from calibration.wording import number

Row = Score | JudgePreference

# Extra columns: a digest of what the judge was sent, and the outcomes of the runs after the first.
INPUT_DIGEST = "input_digest"
REPEATS = "repeats"


def outcome(row: Row) -> str:
    """A row's choice, score or status, as one word."""
    if isinstance(row, JudgePreference):
        return row.choice
    return row.status if row.score is None else number(row.score)


def outcomes(row: Row) -> list[str]:
    """The outcome of each run, the first one first."""
    return [outcome(row), *str(row.extra.get(REPEATS, "")).split()]


def has_failed(row: Row) -> bool:
    return isinstance(row, Score) and row.status == "failed"


def lacked_input(row: Row) -> bool:
    """Whether the judge was never asked, for want of passages or a reference."""
    return isinstance(row, Score) and row.failure is Failure.MISSING_INPUT


@dataclass(frozen=True)
class Job:
    """One judging, and the rows that it fills.

    `rows` line up with the scorer's findings, and start over for each further answer that shares them. They are blank
    before the first run, and what is stored before each later one.
    """

    scorer: Scorer
    items: tuple[Item, ...]
    rows: tuple[Row, ...]
    size: Size
    runs_done: int = 0

    def rows_from(self, findings: Sequence[ScoreFields], usage: Usage) -> tuple[Row, ...]:
        made = tuple(_filled(row, finding, usage) for row, finding in zip(self.rows, cycle(findings)))
        if not self.runs_done:
            return made
        # The first run stays the score, since one run is what CI gets.
        return tuple(
            replace(row, extra={**row.extra, REPEATS: " ".join([*outcomes(row)[1:], outcome(again)])})
            for row, again in zip(self.rows, made, strict=True)
        )

    def failed_rows(self, cause: str, usage: Usage) -> tuple[Row, ...]:
        """The rows of a judging that failed. A pair has none, as a preference has no way to say that it failed."""
        return () if self.scorer.on_pairs else self.rows_from([{"status": "failed", "reason": cause}], usage)


def _filled(row: Row, finding: ScoreFields, usage: Usage) -> Row:
    if isinstance(row, Score):
        cost = None if usage.cost is None else float(f"{usage.cost:.6g}")
        spent = {"cost": cost, "seconds": round(usage.seconds, 3) if usage.calls else None}
        return replace(row, **{"score": None, "status": "ok", **spent, **finding})
    said = {"reason": finding["reason"]} if finding["reason"] else {}
    return replace(row, choice=finding["choice"], extra={**row.extra, **said})
