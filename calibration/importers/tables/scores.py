"""Judges' scores in a table: a column for each metric, or a row for each answer and judge."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from calibration.importers import metrics
from calibration.importers.grids import Grid
from calibration.importers.metrics import MetricName
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile, ParsedScore
from calibration.importers.remedies import ImportRemedy
from calibration.importers.values import score_in
from calibration.io.columns import snake_case
from calibration.io.structured import text_of
from calibration.study.judge_name import JudgeName
from calibration.study.records import Judge
from calibration.study.rubric import Rubric
from calibration.wording import listed

BOOKKEEPING_NAME = re.compile(r"(?:unnamed_\d+|index|level_0|row|id|.*_id|name|planted|.*_token_count|token_cost|)")
_REASON_WORDS = ("reason", "reasoning", "explanation", "justification", "rationale")
_ERROR_WORDS = ("error", "judge_error")


@dataclass(frozen=True)
class ScoreColumn:
    """A column of one judge's scores, and those of its reasons and errors if there are any."""

    column: str
    judge: Judge
    names: tuple[str, ...]
    reasons: str = ""
    errors: str = ""

    def read(self, row: Mapping[str, Any]) -> ParsedScore:
        cell = row.get(self.column)
        try:
            score, reason = score_in(cell)
        except ValueError as error:
            raise ValueError(f"in `{self.column}`, {error}") from None
        failure = text_of(row.get(self.errors)) if self.errors and score is None else ""
        was_nan = score is None and not failure and (metrics.gap_is_nan(self.judge.tool) or _is_nan(cell))
        given = text_of(row.get(self.reasons)) if self.reasons else ""
        return ParsedScore(
            judge=self.judge, names=self.names, score=score, was_nan=was_nan, reason=failure or given or reason
        )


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
    free = {snake_case(column): column for column, role in parsed.columns.items() if not role}
    explaining = {f"{stem}_{word}" for name in free for stem in _stems(name) for word in _REASON_WORDS}
    found = []
    for name, column in free.items():
        named = MetricName.parse(column)
        judge = named.judge(parsed.tool)
        names = tuple(dict.fromkeys([named.metric, name, named.metric.removesuffix("_score")]))
        if asked.isdisjoint({*names, snake_case(judge.name)}):
            cells = _Cells([row.get(column) for _, row in grid.rows])
            repeats = name in explaining or (name.endswith("_raw") and name.removesuffix("_raw") in free)
            if repeats or not _is_judges(cells, named, names, parsed.tool, rubric):
                continue
            if rubric.criteria and cells.are_whole and not named.tool and not metrics.is_well_known(named.metric):
                parsed.could_be_ratings.append(column)
        found.append(ScoreColumn(column, judge, names))
    if doubtful := [f"`{column}`" for column in parsed.could_be_ratings]:
        parsed.warn(
            f"read as a judge's scores, though a person could have given them: {listed(doubtful, 30)}.",
            ImportRemedy.NAME_PERSONS_COLUMN,
        )
    found = [_with_reasons(each, free, is_alone=len(found) == 1) for each in found]
    for each in found:
        parsed.columns |= {column: "reasons" for column in (each.reasons, each.errors) if column}
        parsed.columns[each.column] = "scores"
    return found


def _stems(name: str) -> tuple[str, str]:
    return name, name.removesuffix("_score")


def _with_reasons(score: ScoreColumn, free: Mapping[str, str], *, is_alone: bool) -> ScoreColumn:
    """A column called just `reason` can only be told to a judge where there is one judge."""

    def beside(words: Sequence[str]) -> str:
        names = [f"{stem}_{word}" for stem in _stems(snake_case(score.column)) for word in words]
        return next((free[name] for name in ([*names, *words] if is_alone else names) if name in free), "")

    return replace(score, reasons=beside(_REASON_WORDS), errors=beside(_ERROR_WORDS))


class _Cells:
    """A column's cells, as the scores that they could be."""

    def __init__(self, cells: Sequence[Any]) -> None:
        self.scores: set[float] = set()
        self.has_text = False
        for cell in cells:
            try:
                score = score_in(cell)[0]
            except ValueError:
                self.has_text = True
                continue
            if score is not None:
                self.scores.add(score)

    @property
    def are_whole(self) -> bool:
        return bool(self.scores) and all(score.is_integer() for score in self.scores)


def _is_judges(cells: _Cells, named: MetricName, names: Sequence[str], tool: str, rubric: Rubric) -> bool:
    """Whether a column is taken for a judge's scores without the user's word. One that could be a person's is not."""
    claiming = [
        each for each in rubric.criteria if not set(names).isdisjoint(map(snake_case, (each.name, *each.metrics)))
    ]
    is_expected = bool(claiming) or metrics.is_well_known(named.metric)
    if BOOKKEEPING_NAME.fullmatch(named.metric):
        return False
    # An expected metric may be empty throughout, and a stray word in it is an error, not a reason to skip it.
    if not cells.scores and (cells.has_text or not is_expected):
        return False
    if cells.has_text and not is_expected:
        return False
    if not rubric.criteria or named.tool in metrics.KNOWN_TOOLS:
        return True
    if named.tool:  # `Pass/Fail` has the form of `tool/metric` too
        return is_expected or not cells.are_whole
    if tool and not named.is_nested:
        return not (metrics.is_share(tool, named.metric) and cells.are_whole and max(cells.scores) > 1)
    levels = {level for criterion in claiming for level in criterion.scale}
    could_be_ratings = bool(levels) and not cells.has_text and cells.scores <= levels
    return is_expected and not could_be_ratings
