"""Judges' scores in a table: a column for each metric, or a row for each answer and judge."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from calibration.importers import metrics
from calibration.importers.grids import Grid
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile, ParsedScore
from calibration.importers.values import score_in
from calibration.io.columns import snake_case
from calibration.io.structured import text_of
from calibration.study.judge_name import JudgeName
from calibration.study.records import Judge
from calibration.study.rubric import Rubric

BOOKKEEPING = re.compile(r"(?:unnamed_\d+|index|level_0|row|id|.*_id|name|.*_token_count|token_cost|)")
_REASON_ENDINGS = ("_reason", "_reasoning", "_explanation")


@dataclass(frozen=True)
class ScoreColumn:
    """A column of one judge's scores, and the column of its reasons if there is one."""

    column: str
    judge: Judge
    names: tuple[str, ...]
    reasons: str

    def read(self, row: Mapping[str, Any]) -> ParsedScore:
        cell = row.get(self.column)
        try:
            score, reason = score_in(cell)
        except ValueError as error:
            raise ValueError(f"in `{self.column}`, {error}") from None
        was_nan = score is None and (metrics.gap_is_nan(self.judge.tool) or _is_nan(cell))
        reason = text_of(row.get(self.reasons)) or reason
        return ParsedScore(judge=self.judge, names=self.names, score=score, was_nan=was_nan, reason=reason)


def _is_nan(cell: Any) -> bool:
    return str(cell).strip().casefold() == "nan"


def named_judge_score(cells: Mapping[str, Any]) -> ParsedScore:
    """The score of a row that names its judge. `cells` are named by their roles."""
    if not (name := text_of(cells["judge"]).strip()):
        raise ValueError("`judge` is missing.")
    return ParsedScore(
        judge=Judge(name=name),
        names=(snake_case(JudgeName(name).metric),),
        score=score_in(cells["score"])[0],
        was_nan=_is_nan(cells["score"]),
        reason=text_of(cells.get("reason")),
        criterion=text_of(cells.get("criterion")).strip(),
    )


def score_columns(grid: Grid, parsed: ParsedFile, options: ImportOptions, rubric: Rubric) -> list[ScoreColumn]:
    """Find the scores among the columns that `parsed` has no use for yet, and mark them there as read."""
    asked = {snake_case(name) for name in options.metrics}
    in_rubric = {snake_case(name) for each in rubric.criteria for name in (each.name, *each.metrics)}
    free = {snake_case(column): column for column, role in parsed.columns.items() if not role}
    found: list[ScoreColumn] = []
    explaining = {name + ending for name in free for ending in _REASON_ENDINGS}
    for name, column in free.items():
        prefix, _, own = column.rpartition("/")
        tool = snake_case(prefix) or parsed.tool
        metric, settings = metrics.metric_of(own)
        cells = [row.get(column) for _, row in grid.rows]
        if not asked & {name, metric, snake_case(f"{tool}/{metric}")}:
            expected = metric in in_rubric or metrics.is_well_known(metric)
            repeats = name in explaining or (name.endswith("_raw") and name.removesuffix("_raw") in free)
            if repeats or BOOKKEEPING.fullmatch(metric) or not _holds_scores(cells, expected=expected):
                continue
            if rubric.criteria and not tool and (not expected or _could_be_ratings(cells, rubric, metric)):
                continue
        judge = Judge(
            name=f"{tool}/{metric}" if tool else metric,
            tool=tool,
            options=settings,
            higher_is_better=metrics.higher_is_better(tool, metric),
        )
        reasons = next((free[name + end] for end in _REASON_ENDINGS if name + end in free), "")
        found.append(ScoreColumn(column, judge, (metric, name), reasons))
        parsed.columns[column] = "scores"
        if reasons:
            parsed.columns[reasons] = "reasons"
    return found


def _holds_scores(cells: Sequence[Any], *, expected: bool) -> bool:
    """An expected metric may be empty throughout, and a stray word in it is an error, not a reason to skip it."""
    numbers = others = 0
    for cell in cells:
        try:
            numbers += score_in(cell)[0] is not None
        except ValueError:
            others += 1
    return (numbers > 0 or not others) if expected else (numbers > 0 and not others)


def _could_be_ratings(cells: Sequence[Any], rubric: Rubric, metric: str) -> bool:
    levels = {
        level for each in rubric.rated if metric in map(snake_case, (each.name, *each.metrics)) for level in each.scale
    }
    try:
        return bool(levels) and {score_in(cell)[0] for cell in cells} <= {None, *levels}
    except ValueError:
        return False
