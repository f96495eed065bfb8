"""A golden set as people keep one: a table of questions with their expected answers, and no answers yet."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from calibration.errors import InputError, Problem
from calibration.gate_kernel.model import UNANSWERABLE
from calibration.importers.grid import Grid, OpenedSheet, find_roles
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import KEPT, ParsedFile
from calibration.importers.rows import parse_row
from calibration.importers.scores_and_passages import score_in
from calibration.importers.tables.headers import sides_in
from calibration.io.cells import explain
from calibration.io.columns import ROLES, snake_case
from calibration.io.structured import names_in, text_of
from calibration.study.golden import made_id, with_tags
from calibration.study.records import GoldenQuestion, Turn
from calibration.study.tables import GOLDEN, Rows
from calibration.wording import excerpt, listed

_RIGHT = r"(?:right|relevant|gold|golden|correct|expected|reference|ground_truth|source|supporting)"
_PASSAGE = r"(?:passage|context|chunk|doc|document|source)"
# Further names for the columns of a golden set, beyond those of any table.
_NAMES = {
    "question": re.compile(r"questions|question_text"),
    "reference": re.compile(r"(?:right|correct|gold|golden|ideal|expected|ground_truth)_(?:answers?|response|output)"),
    "relevant_ids": re.compile(rf"(?:{_RIGHT}_)?{_PASSAGE}_ids?|{_RIGHT}_ids?|{_RIGHT}_(?:docs?|documents?)"),
    "tags": re.compile(r"type|kind|question_type|topic|difficulty|synthesizer_name"),
    "answerable": re.compile(r"(?:is_)?answerable"),
    "source": re.compile(r"source"),
}
_KEPT_ROLES = ("question", "reference", "relevant_ids", "tags", "question_id", "row_name", "history")
_NAMED_GOLDEN = re.compile(r"(?:^|_)gold(?:en|ens)?(?:_?set)?(?:_|$)")
_AN_ANSWER = re.compile(r"prediction|predicted|generation|completion|response|output|reply")
_OF_A_RUN = re.compile(rf"{_AN_ANSWER.pattern}|answer|score|rating|faithful|relevanc|precision|recall|correctness")
_OPENS_TURNS = re.compile(r"\s*\[\s*\{")
_YES_OR_NO = {"yes": True, "y": True, "true": True, "1": True, "no": False, "n": False, "false": False, "0": False}
_TURNS = TypeAdapter(tuple[Turn, ...])


def _columns(grid: Grid, options: ImportOptions) -> dict[str, list[str]]:
    """The columns of each field. Only tags may have several."""
    roles = find_roles(grid.columns, options.roles)
    found = {role: [roles[role]] for role in _KEPT_ROLES if role in roles}
    if len(tags := options.roles.get("tags", ())) > 1:
        found["tags"] = [column for column in grid.columns if snake_case(column) in map(snake_case, tags)]
    taken = {column for columns in found.values() for column in columns}
    for column in (column for column in grid.columns if column not in taken):
        name = snake_case(column)
        role = "tags" if name in ROLES["tags"] else next((r for r, n in _NAMES.items() if n.fullmatch(name)), None)
        if role and role not in options.roles and (role == "tags" or role not in found):
            found.setdefault(role, []).append(column)
    return found


def is_golden(opened: OpenedSheet) -> bool:
    """Whether it has questions with what is expected of them, and nothing that a version did or a person rated."""
    grid, options = opened.grid, opened.options
    roles, columns = find_roles(grid.columns, options.roles), _columns(grid, options)
    claimed = {snake_case(name) for name in (*options.ratings, *options.metrics)}
    if len(sides_in(grid, options.roles.get("answer", []), roles.get("answer"))) > 1:
        return False
    if "question" not in columns or not claimed.isdisjoint(map(snake_case, grid.columns)):
        return False
    if any(grid.is_filled(roles.get(role)) for role in ("version", "item_id", "reviewer", "judge", "value", "score")):
        return False
    unexplained = set(grid.columns) - set(roles.values()) - {name for names in columns.values() for name in names}
    named = bool(_NAMED_GOLDEN.search(snake_case(opened.sheet.title or opened.source.stem)))
    if grid.is_filled(roles.get("answer")):
        # In golden.csv, a lone `answer` is the expected one.
        is_run = "reference" in columns or roles.keys() & {"contexts", "context_ids"} or "answer" in options.roles
        return named and snake_case(roles["answer"]) == "answer" and not (is_run or unexplained or options.version)
    if not grid.is_filled(columns["question"][0]) or grid.is_filled(roles.get("context_ids")):
        return False
    has_conversations = any(_OPENS_TURNS.match(text_of(row.get(columns["question"][0]))) for _, row in grid.rows)
    if has_conversations or any(_holds_shares(grid, column) for column in unexplained):
        return False
    # Answers under a name of the user's own need the user's word.
    inner = grid.unfolded(set(grid.columns) - unexplained)
    filled = [
        snake_case(c) for c in inner.columns if (c in unexplained or c not in grid.columns) and inner.is_filled(c)
    ]
    if named:
        return snake_case(opened.sheet.title or opened.source.stem) == "golden" or not any(
            map(_AN_ANSWER.search, filled)
        )
    return bool(columns.keys() & {"reference", "relevant_ids"}) and not any(map(_OF_A_RUN.search, filled))


def _holds_shares(grid: Grid, column: str) -> bool:
    """Whether the column could be a judge's scores."""
    try:
        scores = [score for _, row in grid.rows if (score := score_in(row.get(column))) is not None]
    except ValueError:
        return False
    return any(0 < score < 1 for score in scores)


def lists_questions(parsed: ParsedFile) -> bool:
    """Whether a table has questions and nothing else. Before there are answers, that can only be a golden set."""
    said = (row.answer is not None or row.is_judged for row in parsed.rows)
    only_known = not parsed.fields_with(KEPT)
    return only_known and not any(said) and all("question" in row.details for row in parsed.rows)


def _answerability(cell: Any) -> list[str]:
    if not (word := text_of(cell).strip().casefold()):
        return []
    if word not in _YES_OR_NO:
        raise ValueError(f"`answerable` is {excerpt(word, 40)!r}. Write yes or no.")
    return [] if _YES_OR_NO[word] else [UNANSWERABLE]


def _question(row: Mapping[str, Any], columns: Mapping[str, list[str]], others: list[str]) -> GoldenQuestion:
    cells = {role: row.get(names[0]) for role, names in columns.items()}
    if snake_case(named := columns["question"][0]) == "questions" and isinstance(cells["question"], dict | list):
        raise ValueError(f"`{named}` holds several, nested. Save the file with a row for each question or answer.")
    read = parse_row(0, {role: cells.get(role) for role in _KEPT_ROLES if role not in ("tags", "relevant_ids")})
    if not (text := read.details.get("question", "")).strip():
        raise ValueError("the row has no question. Fill it in, also where a spreadsheet merges cells.")
    history = _TURNS.validate_python(read.details.get("history", ()))
    tags = [tag for column in columns.get("tags", ()) for tag in names_in(row.get(column))]
    question: GoldenQuestion = GOLDEN.adapter.validate_python(
        {
            "question_id": read.question_id or read.row_name or made_id(history, text),
            "question": text.strip(),
            "history": history,
            "reference": read.details.get("reference", read.answer or "").strip(),
            "relevant_ids": names_in(cells.get("relevant_ids")),
            "tags": with_tags(tags, _answerability(cells.get("answerable"))),
            "source": text_of(cells.get("source")),
            "extra": {name: row[name] for name in others if text_of(row.get(name)) and row[name] not in ([], {})},
        }
    )
    return question


def read_golden(opened: OpenedSheet) -> Rows:
    grid, options = opened.grid, opened.options
    columns = _columns(grid, options)
    if "question" not in columns:
        raise InputError(
            f"{opened.source}: no column is known to hold the question.",
            f"Call it `question`, or name it with `--column question=NAME`. "
            f"The file has: {listed(grid.columns, len(grid.columns))}.",
        )
    if not grid.rows:
        raise InputError(f"{opened.source}: the file holds no questions.")
    if "reference" not in columns and (answer := find_roles(grid.columns, options.roles).get("answer")):
        columns["reference"] = [answer]
    if "question_id" in columns:
        columns.pop("row_name", None)
    others = [column for column in grid.columns if not any(column in names for names in columns.values())]
    rows = Rows(GOLDEN, opened.source, unit=opened.sheet.unit, columns=tuple(grid.columns))
    for line, row in grid.rows:
        try:
            rows.add(line, _question(row, columns, others))
        except ValueError as error:
            cause = explain(error) if isinstance(error, ValidationError) else error
            raise InputError(f"{opened.sheet.where(line)}: {cause}") from None
    if unused := [f"`{column}`" for column in others if grid.is_filled(column)]:
        text = f"{opened.source}: kept with the golden questions, but not used: {listed(unused)}."
        rows.warnings.append(Problem(text, "To use one, call it `expected answer`, `right passage ids` or `category`."))
    return rows
