"""One judging of one answer or pair, and the rows that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calibration.analysis.refusals import NOTHING_TO_GO_BY
from calibration.judges.client import Asker, Client, tokens_in
from calibration.judges.kinds.scorer import Finding, Scorer
from calibration.study.records import Item, JudgePreference, Score
from calibration.wording import number

Row = Score | JudgePreference

# Extra columns: a digest of what the judge was sent, and the outcomes of the runs after the first.
INPUT_DIGEST = "input_digest"
REPEATS = "repeats"
# Opens the reason of a failed score that nothing was paid for, so that the next run tries it again.
NO_REPLY = "No reply:"


def outcome(row: Row) -> str:
    if isinstance(row, JudgePreference):
        return row.choice
    return row.status if row.score is None else number(row.score)


def outcomes(row: Row) -> list[str]:
    return [outcome(row), *str(row.extra.get(REPEATS, "")).split()]


def has_failed(row: Row) -> bool:
    return isinstance(row, Score) and row.status == "failed"


def is_free(row: Row) -> bool:
    return isinstance(row, Score) and row.reason.startswith(NOTHING_TO_GO_BY)


@dataclass(frozen=True)
class Size:
    calls: int
    prompt_tokens: float
    reply_tokens: int


@dataclass(frozen=True)
class Job:
    """`rows` line up with the scorer's findings, and start over for each further answer that shares them.

    They are blank before the first run, and what is stored before each later one.
    """

    scorer: Scorer
    items: tuple[Item, ...]
    rows: tuple[Row, ...]
    size: Size
    runs_done: int = 0

    def most_cost(self, client: Client) -> float:
        """No token is shorter than a byte, and a later prompt can hold the reply to an earlier one."""
        replies = self.size.calls * client.most_reply_tokens
        prompts = 4 * self.size.prompt_tokens + replies - client.most_reply_tokens
        return client.price.of(prompts, replies) if client.price else 0.0

    def rows_from(self, findings: Sequence[Finding], asker: Asker) -> tuple[Row, ...]:
        made = tuple(_filled(row, findings[at % len(findings)], asker) for at, row in enumerate(self.rows))
        if not self.runs_done:
            return made
        # The first run stays the score, since one run is what CI gets.
        return tuple(
            replace(row, extra={**row.extra, REPEATS: " ".join([*outcomes(row)[1:], outcome(again)])})
            for row, again in zip(self.rows, made, strict=True)
        )

    def failed_rows(self, cause: str, asker: Asker) -> tuple[Row, ...]:
        """A preference has no way to say that it failed, and one order alone is never kept."""
        return () if self.scorer.on_pairs else self.rows_from([{"status": "failed", "reason": cause}], asker)


def size_of(texts: Sequence[str], reply_tokens: int) -> Size:
    return Size(len(texts), sum(map(tokens_in, texts)), reply_tokens)


def _filled(row: Row, finding: Finding, asker: Asker) -> Row:
    cost = None if asker.cost is None else float(f"{asker.cost:.6g}")
    if isinstance(row, Score):
        spent = {"cost": cost, "seconds": round(asker.seconds, 3) if asker.calls else None}
        return replace(row, **{"score": None, "status": "ok", **spent, **finding})
    said = {"reason": finding["reason"]} if finding["reason"] else {}
    return replace(row, choice=finding["choice"], extra={**row.extra, **said})
