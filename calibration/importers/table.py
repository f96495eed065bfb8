"""A table of answers, scores, ratings or tags: someone's own, Ragas's, or a DeepEval dataset."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from calibration.errors import InputError
from calibration.importers import ragas
from calibration.importers.column_roles import entry_of, find_roles
from calibration.importers.grids import Grid
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile, ParsedScore
from calibration.importers.ratings import rating_columns
from calibration.importers.values import list_in, passages_in, score_in, text_of
from calibration.io.columns import snake_case
from calibration.study.records import Judge
from calibration.study.rubric import Rubric
from calibration.wording import listed

_NUMBERED_PASSAGE = re.compile(r"(?:context|passage|chunk)_?(\d{1,4})")
_NEVER_A_SCORE = re.compile(r"(?:unnamed_\d+|index|level_0|row|id|.*_id|name|.*_token_count|token_cost|)")
_REASON_ENDINGS = ("_reason", "_reasoning", "_explanation")
# DeepEval puts no space around the bar that joins passages. Prose and Markdown tables mostly do.
_JOINING_BAR = re.compile(r"(?<![\s|:-])\|(?![\s|:-])")
_TOTALS = ("total", "totals", "grand_total", "sum", "mean", "average", "avg", "median")
_FINDERS = ("question", "turns", "question_id", "item_id", "row_name", "answer")


@dataclass(frozen=True)
class _ScoreColumn:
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
        # pandas saves Ragas's NaN as an empty cell or a null.
        was_nan = score is None and (self.judge.tool == "ragas" or str(cell).strip().casefold() == "nan")
        reason = text_of(row.get(self.reasons)) or reason
        return ParsedScore(judge=self.judge, names=self.names, score=score, was_nan=was_nan, reason=reason)


def read_grid(grid: Grid, declared: ImportOptions, rubric: Rubric) -> ParsedFile:
    """Without criteria in the rubric, as for a gate, every column of numbers is a judge."""
    claimed = {snake_case(name) for name in (*declared.ratings, *declared.metrics)}
    roles = find_roles((column for column in grid.columns if snake_case(column) not in claimed), declared.columns)
    grid, totals = _without_totals(grid, roles)
    if not grid.rows:
        raise InputError(f"{grid.path}: the file holds no rows.")
    if not roles.keys() & set(_FINDERS):
        raise InputError(
            f"{grid.path}: no column is known to hold the question. Name the columns, as in --column question=NAME "
            f"--column answer=NAME. The file has: {listed(grid.columns, 30)}."
        )
    reading = _recognised(grid, roles, declared)
    if totals:
        reading.warn(f"{grid.unit} {listed(totals)} sums up the others, and was left out.", also_in_a_gate=True)
    ratings = rating_columns(grid, roles, declared, rubric) if rubric.criteria else []
    passages = _numbered_passages(grid) if "contexts" not in roles else []
    roles = _in_use(roles, has_ratings=bool(ratings))
    reading.columns = dict.fromkeys(grid.columns, "") | {column: role for role, column in roles.items()}
    reading.columns |= dict.fromkeys(passages, "contexts") | {each.column: each.describe() for each in ratings}
    scores = _score_columns(grid, reading, declared, rubric)
    for line, row in grid.rows:
        with reading.at(line):
            cells = {role: row.get(column) for role, column in roles.items()}
            if passages:
                cells["contexts"] = [text for column in passages for text in passages_in(row.get(column))]
            if reading.tool == "deepeval":
                cells["contexts"] = _unjoined(cells.get("contexts"), reading)
            entry = entry_of(line, cells)
            entry.measures = [each.read(row) for each in scores] + _named_judge(cells)
            entry.ratings = [rating for each in ratings if (rating := each.read(row, roles, rubric))]
            scored = entry.ratings or any(measure.score is not None for measure in entry.measures)
            entry.unanswered = entry.answer is not None and not entry.answer.strip() and not scored
            reading.entries.append(entry)
    if all(entry.unanswered and not entry.measures for entry in reading.entries):  # questions that await their answers
        for entry in reading.entries:
            entry.answer, entry.unanswered = None, False
    _warn_of_losses(reading, roles, declared)
    return reading


def _without_totals(grid: Grid, roles: Mapping[str, str]) -> tuple[Grid, list[int]]:
    """People end a sheet with rows such as `Average`, which hold that word and otherwise only numbers."""

    def sums_up(row: Mapping[str, Any]) -> bool:
        worded = [(name, text) for name, cell in row.items() if re.search(r"[^\W\d]", text := text_of(cell))]
        return len(worded) == 1 and worded[0][0] != roles.get("answer") and snake_case(worded[0][1]) in _TOTALS

    end = len(grid.rows)
    while end > 1 and sums_up(grid.rows[end - 1][1]):
        end -= 1
    return replace(grid, objects=grid.rows[:end]), [line for line, _ in grid.rows[end:]]


def _in_use(roles: Mapping[str, str], *, has_ratings: bool) -> dict[str, str]:
    """`score`, `comment` and their kin mean something only beside a judge or a reviewer."""
    names_judge = {"judge", "score"} <= roles.keys()
    idle = set() if has_ratings else {"reviewer", "value", "comment"}
    idle |= set() if names_judge else {"judge", "score", "reason"}
    idle |= set() if names_judge or has_ratings else {"criterion"}
    return {role: column for role, column in roles.items() if role not in idle}


def _recognised(grid: Grid, roles: Mapping[str, str], declared: ImportOptions) -> ParsedFile:
    names = set(map(snake_case, grid.columns))
    if {"input", "actual_output"} <= names or {"scenario", "turns"} <= names:
        tool, kind = "deepeval", "a DeepEval dataset"
    elif ragas.is_ragas(grid, roles):
        tool, kind = "ragas", "a Ragas table"
    else:
        tool, kind = snake_case(declared.tool or ""), "a table"
    return ParsedFile(path=grid.path, kind=kind, tool=tool, unit=grid.unit, sheet=grid.sheet)


def _numbered_passages(grid: Grid) -> list[str]:
    numbered = [
        (int(found[1]), name) for name in grid.columns if (found := _NUMBERED_PASSAGE.fullmatch(snake_case(name)))
    ]
    return [name for _, name in sorted(numbered)]


def _unjoined(cell: Any, reading: ParsedFile) -> Any:
    if not isinstance(cell, str) or "|" not in cell or list_in(cell) is not None:
        return cell
    reading.warn(
        "DeepEval joins passages with `|` in CSV and JSONL, so a `|` inside a passage can't be told from the end of "
        'one. They were split at each `|` that has no space beside it. `save_as("json")` keeps them apart.'
    )
    return _JOINING_BAR.split(cell)


def _named_judge(cells: Mapping[str, Any]) -> list[ParsedScore]:
    """The score of a table that has one row for each answer and judge."""
    if "judge" not in cells:
        return []
    if not (name := text_of(cells["judge"]).strip()):
        raise ValueError("`judge` is missing.")
    return [
        ParsedScore(
            judge=Judge(name=name),
            names=(snake_case(name.rpartition("/")[2]),),
            score=score_in(cells["score"])[0],
            was_nan=str(cells["score"]).strip().casefold() == "nan",
            reason=text_of(cells.get("reason")),
            criterion=text_of(cells.get("criterion")).strip(),
        )
    ]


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


def _score_columns(grid: Grid, reading: ParsedFile, declared: ImportOptions, rubric: Rubric) -> list[_ScoreColumn]:
    asked = {snake_case(name) for name in declared.metrics}
    in_rubric = {snake_case(name) for each in rubric.criteria for name in (each.name, *each.metrics)}
    free = {snake_case(column): column for column, role in reading.columns.items() if not role}
    found: list[_ScoreColumn] = []
    explaining = {name + ending for name in free for ending in _REASON_ENDINGS}
    for name, column in free.items():
        prefix, _, own = column.rpartition("/")
        tool, (metric, options) = snake_case(prefix) or reading.tool, ragas.metric_of(own)
        cells = [row.get(column) for _, row in grid.rows]
        if not asked & {name, metric, snake_case(f"{tool}/{metric}")}:
            expected = metric in in_rubric or metric in ragas.DIRECTIONS
            repeats = name in explaining or (name.endswith("_raw") and name.removesuffix("_raw") in free)
            if repeats or _NEVER_A_SCORE.fullmatch(metric) or not _holds_scores(cells, expected=expected):
                continue
            if rubric.criteria and not tool and (not expected or _could_be_ratings(cells, rubric, metric)):
                continue
        judge = Judge(
            name=f"{tool}/{metric}" if tool else metric,
            tool=tool,
            options=options,
            higher_is_better=ragas.DIRECTIONS.get(metric) if tool == "ragas" else None,
        )
        reasons = next((free[name + end] for end in _REASON_ENDINGS if name + end in free), "")
        found.append(_ScoreColumn(column, judge, (metric, name), reasons))
        reading.columns |= {column: "scores"} | ({reasons: "reasons"} if reasons else {})
    return found


def _warn_of_losses(reading: ParsedFile, roles: Mapping[str, str], declared: ImportOptions) -> None:
    measures = [measure for entry in reading.entries for measure in entry.measures]
    if reading.kind == "a Ragas table" and measures:
        if not declared.judge_model:
            reading.warn("Ragas doesn't save the judge's model. Give --judge-model, so that a change of it is noticed.")
        if not ragas.is_from_evaluate(roles):
            reading.warn(
                f"a Ragas experiment leaves out each row that raised an error. Check that you ran "
                f"{len(reading.entries):,}; `evaluate()` keeps them all."
            )
    rest = [
        column
        for column, role in reading.columns.items()
        if not role and not _NEVER_A_SCORE.fullmatch(snake_case(column))
    ]
    if rest and not reading.tool:
        reading.warn(
            f"not read: {listed(f'`{column}`' for column in rest)}. Name a reviewer's column with --ratings COLUMN, a "
            "judge's with --metric COLUMN=CRITERION, and any other with --column ROLE=COLUMN."
        )
