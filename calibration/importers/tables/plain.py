"""A table of answers, scores, ratings or tags. Tools that write tables read theirs through this one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from calibration.errors import InputError
from calibration.importers.column_roles import find_roles, parse_row
from calibration.importers.grids import Grid
from calibration.importers.parsed import ParsedFile
from calibration.importers.remedies import ImportRemedy
from calibration.importers.source import Source
from calibration.importers.tables.ratings import rating_columns
from calibration.importers.tables.scores import BOOKKEEPING, named_judge_score, score_columns
from calibration.importers.values import passages_in
from calibration.io.columns import column_name, snake_case
from calibration.io.structured import text_of
from calibration.study.tables import ITEMS
from calibration.wording import listed

_NUMBERED_PASSAGE = re.compile(r"(?:context|passage|chunk)_?(\d{1,4})")
_TOTALS = ("total", "totals", "grand_total", "sum", "mean", "average", "avg", "median")
# A row needs one of these to say which answer it is about.
_IDENTIFYING_ROLES = frozenset({"question", "turns", "question_id", "item_id", "row_name", "answer"})

# Changes a row's cells, named by their roles, where a tool spells them in a way of its own.
Adjust = Callable[[dict[str, Any], ParsedFile], None]


def is_table(source: Source) -> bool:
    """Any file that no other format knows is tried as a table."""
    return True


def roles_in(source: Source) -> dict[str, str]:
    """The column for each role, among those that the user has not given to a reviewer or a judge."""
    grid, options = source.grid, source.options
    claimed = {snake_case(name) for name in (*options.ratings, *options.metrics)}
    named = options.columns
    if set(map(column_name, grid.columns)) >= set(ITEMS.required):
        named = {"item_id": "id", **named}
    return find_roles((column for column in grid.columns if snake_case(column) not in claimed), named)


def read_table(source: Source, *, kind: str = "a table", tool: str = "", adjust: Adjust | None = None) -> ParsedFile:
    """Read each row by the roles of its columns. Without criteria, as for a gate, any column of numbers is a judge."""
    options, rubric, roles = source.options, source.rubric, roles_in(source)
    grid, totals = _without_totals(source.grid, roles)
    _check_readable(grid, roles)
    tool = tool or snake_case(options.tool or "")
    parsed = ParsedFile(path=grid.path, kind=kind, tool=tool, unit=grid.unit, sheet=grid.sheet)
    if totals:
        parsed.warn(f"{grid.unit} {listed(totals)} sums up the others, and was left out.", also_in_a_gate=True)
    ratings = rating_columns(grid, roles, options, rubric) if rubric.criteria else []
    passages = _numbered_passages(grid) if "contexts" not in roles else []
    roles = _in_use(roles, has_ratings=bool(ratings))
    parsed.columns = dict.fromkeys(grid.columns, "") | {column: role for role, column in roles.items()}
    parsed.columns |= dict.fromkeys(passages, "contexts") | {each.column: each.describe() for each in ratings}
    scores = score_columns(grid, parsed, options, rubric)
    for line, by_column in grid.rows:
        with parsed.at(line):
            cells = {role: by_column.get(column) for role, column in roles.items()}
            if passages:
                cells["contexts"] = [text for column in passages for text in passages_in(by_column.get(column))]
            if adjust:
                adjust(cells, parsed)
            row = parse_row(line, cells)
            row.scores = [each.read(by_column) for each in scores]
            if "judge" in cells:
                row.scores.append(named_judge_score(cells))
            row.ratings = [rating for each in ratings if (rating := each.read(by_column, roles, rubric))]
            is_judged = row.ratings or any(each.score is not None for each in row.scores)
            row.unanswered = row.answer is not None and not row.answer.strip() and not is_judged
            parsed.rows.append(row)
    if all(row.unanswered and not row.scores for row in parsed.rows):  # questions that await their answers
        for row in parsed.rows:
            row.answer, row.unanswered = None, False
    _warn_of_unread(parsed)
    return parsed


def _check_readable(grid: Grid, roles: Mapping[str, str]) -> None:
    if not grid.rows:
        raise InputError(f"{grid.path}: the file holds no rows.")
    if _IDENTIFYING_ROLES.isdisjoint(roles):
        raise InputError(
            f"{grid.path}: no column is known to hold the question.",
            remedy=ImportRemedy.NAME_COLUMNS,
            columns=listed(grid.columns, 30),
        )


def _without_totals(grid: Grid, roles: Mapping[str, str]) -> tuple[Grid, list[int]]:
    """The table less its closing rows such as `Average`, which hold that word and only numbers; and their lines."""

    def sums_up(row: Mapping[str, Any]) -> bool:
        worded = [(name, text) for name, cell in row.items() if re.search(r"[^\W\d]", text := text_of(cell))]
        return len(worded) == 1 and worded[0][0] != roles.get("answer") and snake_case(worded[0][1]) in _TOTALS

    end = len(grid.rows)
    while end > 1 and sums_up(grid.rows[end - 1][1]):
        end -= 1
    return replace(grid, objects=grid.rows[:end]), [line for line, _ in grid.rows[end:]]


def _in_use(roles: Mapping[str, str], *, has_ratings: bool) -> dict[str, str]:
    """The roles that mean something here: `score`, `comment` and their kin need a judge or a reviewer."""
    names_judge = {"judge", "score"} <= roles.keys()
    idle = set()
    if not has_ratings:
        idle |= {"reviewer", "value", "comment"}
    if not names_judge:
        idle |= {"judge", "score", "reason"}
    if not (names_judge or has_ratings):
        idle.add("criterion")
    return {role: column for role, column in roles.items() if role not in idle}


def _numbered_passages(grid: Grid) -> list[str]:
    numbered = [
        (int(found[1]), name) for name in grid.columns if (found := _NUMBERED_PASSAGE.fullmatch(snake_case(name)))
    ]
    return [name for _, name in sorted(numbered)]


def _warn_of_unread(parsed: ParsedFile) -> None:
    unread = [name for name, role in parsed.columns.items() if not role and not BOOKKEEPING.fullmatch(snake_case(name))]
    if unread and not parsed.tool:
        parsed.warn(f"not read: {listed(f'`{column}`' for column in unread)}.", ImportRemedy.NAME_UNREAD_COLUMNS)
