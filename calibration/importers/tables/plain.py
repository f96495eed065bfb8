"""A table of answers, scores, ratings or tags. Tools that write tables read theirs through this one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from calibration.errors import InputError
from calibration.importers.column_roles import ROLES, find_roles
from calibration.importers.grids import Grid
from calibration.importers.messages import calls_in
from calibration.importers.nested import unfolded
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import BOOKKEEPING, EMPTY, NOT_READ, ParsedFile, ParsedRow
from calibration.importers.remedies import ImportRemedy
from calibration.importers.rows import parse_row
from calibration.importers.source import Source
from calibration.importers.tables.ratings import RatingColumn, rating_columns
from calibration.importers.tables.scores import BOOKKEEPING_NAME, named_judge_score, score_columns
from calibration.importers.values import is_blank, passages_in
from calibration.io.columns import column_name, snake_case
from calibration.io.structured import text_of, value_in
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
    grid = unfolded(grid, whole=[*roles.values(), *options.named_fields])
    _check_readable(grid, roles)
    tool = tool or snake_case(options.tool or "")
    parsed = ParsedFile(path=grid.path, kind=kind, tool=tool, unit=grid.unit, sheet=grid.sheet)
    if totals:
        parsed.warn(f"{grid.unit} {listed(totals)} sums up the others, and was left out.", also_in_a_gate=True)
    ratings = rating_columns(grid, roles, options, rubric) if rubric.criteria else []
    passages = _numbered_passages(grid) if "contexts" not in roles else []
    roles = _with_second_answer(grid, _in_use(grid, roles, ratings, options), options, parsed)
    parsed.columns = dict.fromkeys(grid.columns, NOT_READ) | {column: role for role, column in roles.items()}
    parsed.columns |= dict.fromkeys(passages, "contexts") | {each.column: each.describe() for each in ratings}
    parsed.rating_columns = {each.column: (each.reviewer, each.criterion) for each in ratings}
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
            row.unanswered = _is_unanswered(row)
            parsed.rows.append(row)
    if all(row.unanswered and not row.scores for row in parsed.rows):  # questions that await their answers
        for row in parsed.rows:
            row.answer, row.unanswered = None, False
    _account_for_the_rest(grid, parsed)
    return parsed


def _is_unanswered(row: ParsedRow) -> bool:
    if row.answer is None or row.answer.strip() or "steps" in row.details:
        return False
    return not row.ratings and all(each.score is None for each in row.scores)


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


def _in_use(
    grid: Grid, roles: Mapping[str, str], ratings: Sequence[RatingColumn], options: ImportOptions
) -> dict[str, str]:
    """The roles that mean something here: `score`, `comment` and their kin need a judge or a reviewer."""
    names_judge = {"judge", "score"} <= roles.keys()
    is_used = {
        "reviewer": any(not each.reviewer for each in ratings),
        "value": any(each.column == roles.get("value") for each in ratings),
        "comment": any(each.has_comment for each in ratings),
        "criterion": names_judge or any(not each.criterion for each in ratings),
        **dict.fromkeys(("judge", "score", "reason"), names_judge),
    }
    named = set(map(snake_case, options.columns))
    if "steps" in roles and "steps" not in named:
        is_used["steps"] = _holds_calls(grid, roles["steps"])
    if snake_case(roles.get("conversation_id", "")).startswith("session") and "conversation_id" not in named:
        # A session can also be a sitting of reviewers, or a whole run. Its answers must not count as one.
        sessions = {text_of(row.get(roles["conversation_id"])) for _, row in grid.rows}
        is_used["conversation_id"] = not ratings and (len(sessions) > 1 or len(grid.rows) == 1)
    if "turns" in roles and {"question", "answer"} <= roles.keys():
        is_used["turns"] = any(
            is_blank(row.get(roles[each])) for _, row in grid.rows for each in ("question", "answer")
        )
    return {role: column for role, column in roles.items() if is_used.get(role, True)}


def _holds_calls(grid: Grid, column: str) -> bool:
    """Whether the column is tool calls. People also call a count or a description `steps`."""
    cells = [value_in(row.get(column)) for _, row in grid.rows if not is_blank(row.get(column))]
    try:
        for cell in cells:
            calls_in(cell)
    except ValueError:
        return False
    return snake_case(column) != "steps" or all(isinstance(each, dict) for cell in cells for each in cell)


def _with_second_answer(
    grid: Grid, roles: Mapping[str, str], options: ImportOptions, parsed: ParsedFile
) -> dict[str, str]:
    """Say so where two columns could be the answer. Beside `generated_answer`, a plain `answer` is the expected one."""
    named = set(map(snake_case, options.columns))
    others = [
        column
        for column in grid.columns
        if snake_case(column) in ROLES["answer"] and column not in roles.values() and _is_filled(grid, column)
    ]
    if "answer" not in roles or "answer" in named or not others:
        return dict(roles)
    is_expected = snake_case(others[0]) == "answer" and "reference" not in {*roles, *named}
    other = f", and `{others[0]}` as the expected one" if is_expected else f", and not `{others[0]}`"
    parsed.warn(
        f"two columns could be the answer. `{roles['answer']}` was read as it{other}.",
        ImportRemedy.NAME_ANSWER_COLUMN,
        also_in_a_gate=True,
    )
    return {**roles, "reference": others[0]} if is_expected else dict(roles)


def _is_filled(grid: Grid, column: str) -> bool:
    return not all(is_blank(row.get(column)) for _, row in grid.rows)


def _numbered_passages(grid: Grid) -> list[str]:
    numbered = [
        (int(found[1]), name) for name in grid.columns if (found := _NUMBERED_PASSAGE.fullmatch(snake_case(name)))
    ]
    return [name for _, name in sorted(numbered)]


def _account_for_the_rest(grid: Grid, parsed: ParsedFile) -> None:
    for column in parsed.fields_with(NOT_READ):
        if not _is_filled(grid, column):
            parsed.columns[column] = EMPTY
        elif BOOKKEEPING_NAME.fullmatch(snake_case(column)):
            parsed.columns[column] = BOOKKEEPING
