"""A table of answers, scores, ratings or tags. Tools that write tables read theirs through this one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.importers.grid import Grid, OpenedSheet, find_roles
from calibration.importers.messages import calls_in
from calibration.importers.parsed import EMPTY, KEPT, ParsedFile, ParsedRow
from calibration.importers.rows import parse_row
from calibration.importers.scores_and_passages import passages_in
from calibration.importers.tables import advice
from calibration.importers.tables.headers import Side, sides_in, words_of
from calibration.importers.tables.ratings import RatingColumn, rating_columns, side_of
from calibration.importers.tables.scores import ScoreColumn, score_columns
from calibration.io.columns import ROLES, VERDICT_ROLES, column_name, snake_case
from calibration.io.structured import decoded, is_blank, list_in, text_of, value_in
from calibration.study.tables import ITEMS
from calibration.wording import listed, quoted

HEADER_NAMES = ("item_a", "item_b", "choice", "winner", "answer_a", "answer_b", "response_a", "response_b")
_NUMBERED_PASSAGE = re.compile(r"(?:context|passage|chunk)_?(\d{1,4})")
_TOTALS = ("total", "totals", "grand_total", "sum", "mean", "average", "avg", "median")
_TEXT_ROLES = frozenset({"question", "turns", "answer"})
# A row needs one of these to say which answer it is about.
_IDENTIFYING_ROLES = _TEXT_ROLES | {"question_id", "item_id", "row_name"}
_OF_A_SURVEY = frozenset({"response_id", "respondent", "respondent_id", "start_date", *ROLES["reviewer"]})

# Changes a row's cells, named by their roles, where a tool spells them in a way of its own.
Adjust = Callable[[dict[str, Any], ParsedFile], None]


def roles_in(opened: OpenedSheet, columns: Sequence[str] = ()) -> dict[str, str]:
    """The column for each role, among those that the user has not given to a reviewer or a judge."""
    options, columns = opened.options, columns or opened.grid.columns
    claimed = {snake_case(name) for name in (*options.ratings, *options.metrics)}
    own_ids = {"item_id": ["id"]} if set(map(column_name, columns)) >= set(ITEMS.required) else {}
    return find_roles((column for column in columns if snake_case(column) not in claimed), own_ids | options.roles)


def read_table(
    opened: OpenedSheet, *, kind: str = "a table", tool: str = "", adjust: Adjust | None = None
) -> ParsedFile:
    """Read each row by the roles of its columns. Without criteria, as for a gate, any column of numbers is a judge."""
    sheet, tool = opened.sheet, tool or snake_case(opened.options.tool or "")
    parsed = ParsedFile(source=sheet.source, kind=kind, tool=tool, unit=sheet.unit, sheet=sheet.title)
    account = _Account(opened, parsed)
    try:
        account.read(adjust)
    except InputError as error:
        parsed.fault = error
    return parsed


class _Account:
    """Says of each column what it holds, and reads the rows by that."""

    def __init__(self, opened: OpenedSheet, parsed: ParsedFile) -> None:
        self.opened, self.parsed, self.named = opened, parsed, opened.options.roles
        roles = roles_in(opened)
        self.grid = _without_totals(opened.grid, roles, parsed).unfolded(
            [*roles.values(), *opened.options.named_fields]
        )
        answers = self.named.get("answer", [])
        if _TEXT_ROLES.isdisjoint(roles.keys() - self.named.keys()):  # as in `fields.question` or `Input.prompt`
            paths = (each for each in self.grid.columns if "." in each and not self.grid.holds_responses(each))
            ends = {column: column.rpartition(".")[2] for column in paths}
            inner = find_roles(ends.values(), {role: [] for role in (*self.named, *VERDICT_ROLES, "row_name")})
            with_end = {role: [column for column in ends if ends[column] == end] for role, end in inner.items()}
            if _TEXT_ROLES & inner.keys():
                roles = {role: columns[0] for role, columns in with_end.items() if len(columns) == 1} | roles
                answers = answers or with_end.get("answer", [])
        self.roles = roles if "question" in self.named else _with_instruction(self.grid, roles)
        self.roles |= _column_of_criteria(opened, self.grid, self.roles)
        self.sides = sides_in(self.grid, answers, roles.get("answer"))
        self.ratings: Sequence[RatingColumn] = ()
        self.scores: Sequence[ScoreColumn] = ()
        parsed.columns = {name: KEPT if self.grid.is_filled(name) else EMPTY for name in self.grid.columns}
        parsed.columns |= {column: role for role, column in roles.items() if role not in VERDICT_ROLES}

    def read(self, adjust: Adjust | None) -> None:
        opened, grid, parsed = self.opened, self.grid, self.parsed
        if not grid.rows:
            raise InputError(f"{parsed.source}: the file holds no rows.")
        if opened.rubric.criteria:
            self.ratings = rating_columns(opened, grid, self.roles, self.sides, parsed)
        self._settle_roles()
        by_side = [self._columns_of(side) for side in self.sides]
        self._account_for(by_side)
        self._ask_about_the_rest()
        texts = [own[0] for each in by_side for role, own in each.items() if role in ("question", "answer")]
        is_encoded = len(texts) > 1 and all(decoded(cell) is not cell for c in texts for cell in grid.filled(c))
        for line, record in grid.rows:
            with parsed.at(line):
                record = {name: decoded(cell) for name, cell in record.items()} if is_encoded else record
                rows = [self._row(line, record, *each, adjust) for each in zip(self.sides, by_side, strict=True)]
                self._tie_together(rows)
                self._add_choices(record, rows)
                parsed.rows += rows
        if all(row.unanswered and not row.scores for row in parsed.rows):  # questions that await their answers
            for row in parsed.rows:
                row.answer, row.unanswered = None, False

    def _settle_roles(self) -> None:
        """Keep the roles that mean something here: `score`, `comment` and their kin need a judge or a reviewer."""
        grid, roles, ratings = self.grid, self.roles, self.ratings
        names_judge = "judge" in roles and roles["judge"] != roles.get("reviewer")
        is_used = {
            "reviewer": any(not each.reviewer for each in ratings),
            "comment": any(each.has_comment and each.side for each in ratings),
            "criterion": (names_judge and "score" in roles) or any(not each.criterion for each in ratings),
            "judge": names_judge,
            "score": names_judge,
            **dict.fromkeys(("value", "reason"), False),
        }
        if "steps" in roles and "steps" not in self.named:
            is_used["steps"] = _holds_calls(grid, roles["steps"])
        if snake_case(roles.get("conversation_id", "")).startswith("session") and "conversation_id" not in self.named:
            # A session can also be a sitting of reviewers, or a whole run. Its answers must not count as one.
            sessions = {text_of(row.get(roles["conversation_id"])) for _, row in grid.rows}
            is_sitting = any(not isinstance(cell, list) for each in ratings for cell in grid.filled(each.column))
            is_used["conversation_id"] = not is_sitting and (len(sessions) > 1 or len(grid.rows) == 1)
        if "turns" in roles and {"question", "answer"} <= roles.keys():
            texts = (row.get(roles[each]) for _, row in grid.rows for each in ("question", "answer"))
            is_used["turns"] = any(map(is_blank, texts))
        if len(self.sides) > 1:
            is_used |= dict.fromkeys(("version", "item_id", "model"), False)
        self.roles = {role: column for role, column in roles.items() if is_used.get(role, True)}
        self._settle_second_answer()

    def _settle_second_answer(self) -> None:
        """Say so where two columns could be the answer. Beside `response`, a plain `answer` is the expected one."""
        answers = [side.answer for side in self.sides if side.answer] or [self.roles.get("answer", "")]
        others = [
            column
            for column in self.grid.columns
            if snake_case(column) in ROLES["answer"] and column not in answers and self.grid.is_filled(column)
        ]
        others = [
            column for column in others if column == self.roles.get("answer") or column not in self.roles.values()
        ]
        if answers[0] and others and "answer" not in self.named:
            is_expected = snake_case(others[0]) == "answer" and "reference" not in {*self.roles, *self.named}
            other = f"`{others[0]}` as the expected one" if is_expected else f"not `{others[0]}`"
            self.parsed.warn(
                f"two columns could be the answer. `{answers[0]}` was read as it, and {other}.",
                "If that is wrong, name the answer with `--column answer=NAME`.",
                also_in_a_gate=True,
            )
            self.roles |= {"reference": others[0]} if is_expected else {}

    def _columns_of(self, side: Side) -> dict[str, list[str]]:
        """The columns for each role of one side's answer. Tags and passages may have several."""
        found = {role: [column] for role, column in self.roles.items() if role not in VERDICT_ROLES}
        by_name = {snake_case(column): column for column in self.grid.columns}
        for role in found.keys() & self.named.keys() & {"tags", "contexts"}:
            found[role] = [by_name[name] for name in map(snake_case, self.named[role]) if name in by_name] or found[
                role
            ]
        numbered = [(int(n[1]), c) for name, c in by_name.items() if (n := _NUMBERED_PASSAGE.fullmatch(name))]
        if numbered and "contexts" not in found:
            found["contexts"] = [column for _, column in sorted(numbered)]
        if side.answer:
            own = {stem: column for column, stem in (side.columns or {}).items() if column != side.answer}
            found |= {role: [own[stem]] for role, stem in find_roles(own, {}).items() if role not in VERDICT_ROLES}
            systems = [own[stem] for stem in own if {*words_of(stem)} - {"name", "id"} in ({"model"}, {"system"})]
            found |= {"version": systems[:1]} if systems and "version" not in found else {}
            found.pop("answer", None)
            found["turns" if "conversation" in words_of(side.answer) else "answer"] = [side.answer]
        return found

    def _account_for(self, by_side: Sequence[Mapping[str, Sequence[str]]]) -> None:
        parsed = self.parsed
        parsed.columns = {name: KEPT if self.grid.is_filled(name) else EMPTY for name in self.grid.columns}
        parsed.columns |= {
            self.roles[role]: role for role in ("reviewer", "comment", "criterion") if role in self.roles
        }
        parsed.columns |= {column: role for each in by_side for role, own in each.items() for column in own}
        parsed.columns |= {each.column: each.describe() for each in self.ratings}
        self.scores = score_columns(self.opened, self.grid, self.roles, self.sides, parsed)
        if any(each.judge is None for each in self.scores):
            parsed.columns[self.roles["judge"]] = "judge"

    def _ask_about_the_rest(self) -> None:
        opened, grid, parsed, roles = self.opened, self.grid, self.parsed, self.roles
        has_answers = bool(self.sides[0].answer) or not roles.keys().isdisjoint(("answer", "turns"))
        texts = advice.text_columns(grid, roles, self.sides, parsed)
        texts = {role: column for role, column in texts.items() if role.partition("_")[0] not in self.named}
        answers = [column for role, column in texts.items() if role.startswith("answer")]
        sides = sides_in(grid, answers, None) if answers else self.sides
        free = [column for column in parsed.fields_with(KEPT) if column not in texts.values()]
        verdicts = advice.verdict_columns(opened, grid, sides, free) if opened.rubric.criteria else {}
        name_them = "Name the columns of the texts with `--column question=NAME --column answer=NAME`."
        parsed.unclaimed = [*texts.values(), *verdicts]
        is_unidentified = not has_answers and _IDENTIFYING_ROLES.isdisjoint(roles)
        # No command is better than one that would fail.
        offered = {} if is_unidentified and not texts else verdicts
        parsed.advice = f"{name_them} {advice.advice(opened, grid, sides, texts, offered)}"
        if is_unidentified:
            raise self._unidentified(bool(texts))
        if "answer" in texts and "answer" in roles and opened.rubric.criteria:
            raise InputError(f"{parsed.source}: `answer` or `{texts['answer']}` could be the answer.", parsed.advice)
        if "question" not in roles and "question" not in texts:
            parsed.needs_questions = False
        # Whoever has named some has seen the others.
        if verdicts and not (opened.options.ratings or opened.options.metrics):
            is_read = any(each.side for each in self.ratings)
            parsed.warn(
                f"{quoted(verdicts)} may hold ratings or scores, which count only once you say whose they are.",
                "Say so with `--ratings COLUMN[=CRITERION]` or `--metric COLUMN=CRITERION`. "
                + advice.advice(opened, grid, self.sides, {}, {} if is_read else verdicts),
            )

    def _unidentified(self, has_texts: bool) -> InputError:
        place = f"{self.parsed.source}{f', {self.parsed.unit[:-5]}' if self.parsed.unit.startswith('sheet') else ''}"
        if self.ratings and not has_texts:
            return InputError(
                f"{place}: no column is known to hold the question, the answer or an id, and the order of rows is too "
                "easily changed to go by. Add a column `id` that the answers have too.",
                self.parsed.advice,
            )
        if not _OF_A_SURVEY.isdisjoint(map(snake_case, self.grid.columns)) and len(self.grid.columns) > len(
            self.grid.rows
        ):
            return InputError(
                f"{place}: this looks like a survey, with a row for each respondent and a column for each answer. "
                "Turn it round (in a spreadsheet: Paste Special, Transpose), and add a column `answer` or `id`."
            )
        return InputError(f"{place}: no column is known to hold the question or the answer.", self.parsed.advice)

    def _row(
        self,
        line: int,
        record: Mapping[str, Any],
        side: Side,
        columns: Mapping[str, Sequence[str]],
        adjust: Adjust | None,
    ) -> ParsedRow:
        cells = {role: record.get(own[0]) for role, own in columns.items()}
        if len(columns.get("contexts", ())) > 1:
            cells["contexts"] = [text for column in columns["contexts"] for text in passages_in(record.get(column))]
        if len(columns.get("tags", ())) > 1:
            given = (record[column] for column in columns["tags"] if not is_blank(record.get(column)))
            cells["tags"] = [tag for cell in given for tag in list_in(cell) or re.split("[,;]", text_of(cell))]
        if adjust:
            adjust(cells, self.parsed)
        row = parse_row(line, cells)
        row.side = side.name
        self._add_verdicts(record, row, side)
        row.keep({column: record.get(column) for column in self._kept[side.name]})
        is_empty = row.answer is not None and not row.answer.strip() and "steps" not in row.details
        row.unanswered = is_empty and not row.ratings and all(each.score is None for each in row.scores)
        return row

    @cached_property
    def _kept(self) -> dict[str, list[str]]:
        about = [(column, side_of(column, self.sides)[0]) for column in self.parsed.fields_with(KEPT)]
        return {side.name: [column for column, own in about if own in (side, None)] for side in self.sides}

    def _add_verdicts(self, record: Mapping[str, Any], row: ParsedRow, side: Side | None) -> None:
        options, rubric = self.opened.options, self.opened.rubric
        row.scores += [each.read(record, self.roles, options) for each in self.scores if each.side is side]
        row.ratings += [r for each in self.ratings if each.side is side for r in each.read(record, self.roles, rubric)]

    def _tie_together(self, rows: Sequence[ParsedRow]) -> None:
        """Sides that have no question are known as answers to one by their texts."""
        has_no_id = (_IDENTIFYING_ROLES - {"answer"}).isdisjoint(self.roles)
        if len(rows) > 1 and not self.parsed.needs_questions and has_no_id:
            for row in rows if not rows[0].details.get("question") else ():
                row.question_id = f"q-{digest(sorted(each.answer or '' for each in rows))[7:19]}"

    def _add_choices(self, record: Mapping[str, Any], rows: Sequence[ParsedRow]) -> None:
        verdicts: list[RatingColumn | ScoreColumn] = [*self.ratings, *self.scores]
        if not (columns := [each.column for each in verdicts if each.side is None]):
            return
        if len(rows) > 2:
            raise ValueError(
                f"`{columns[0]}` doesn't say which of {len(rows)} answers it is about. A choice is of two."
            )
        # A choice may name the side's version or its column.
        names = {
            snake_case(name): choice
            for choice, row, side in zip("ab", rows, self.sides, strict=True)
            for name in (row.version, side.name, side.answer)
            if name and not name.isdigit()
        }
        chosen = {column: _choice_in(record.get(column), column, names) for column in columns}
        rows[1].compared_with = rows[0]
        self._add_verdicts({**record, **chosen}, rows[1], None)


def _choice_in(cell: Any, column: str, names: Mapping[str, str]) -> Any:
    """The side that a cell names, or of which it says yes or no, as under `new_is_better`. Else the cell."""
    word = snake_case(text_of(cell).casefold())
    if word in ("yes", "true", "no", "false") and (better := _said_to_be_better(column, names)):
        return better if word in ("yes", "true") else {"a": "b", "b": "a"}[better]
    return names.get(snake_case(text_of(cell)), cell)


def _said_to_be_better(column: str, names: Mapping[str, str]) -> str | None:
    header = snake_case(column)
    sides = {side for name, side in names.items() if re.search(rf"(?:^|_){name}_(?:is_)?(?:better|wins)$", header)}
    return sides.pop() if len(sides) == 1 else None


def _column_of_criteria(opened: OpenedSheet, grid: Grid, roles: Mapping[str, str]) -> dict[str, str]:
    """Under any name, a column that holds only the names of several criteria says which one its row is about."""
    criteria = {snake_case(each.name) for each in opened.rubric.criteria}
    if len(criteria) < 2 or opened.options.criterion or "criterion" in {*roles, *opened.options.roles}:
        return {}

    def names_one(cell: Any) -> bool:
        return isinstance(cell, str) and snake_case(cell[:200]) in criteria

    for column in (each for each in grid.columns if each not in roles.values()):
        if all(names_one(row.get(column)) for _, row in grid.rows) and len({row[column] for _, row in grid.rows}) > 1:
            return {"criterion": column}
    return {}


def _with_instruction(grid: Grid, roles: dict[str, str]) -> dict[str, str]:
    """Beside an `instruction`, an `input` that some rows lack is material to work on, and not the question."""
    instruction = next((column for column in grid.columns if snake_case(column) == "instruction"), None)
    given = roles.get("question", "")
    if instruction and snake_case(given) == "input" and len(list(grid.filled(given))) < len(grid.rows):
        return {"contexts": given} | roles | {"question": instruction}
    return roles


def _without_totals(grid: Grid, roles: Mapping[str, str], parsed: ParsedFile) -> Grid:
    """The table less its closing rows of numbers, with a word such as `Average` or with no answer's text or id."""
    identifying = [column for role, column in roles.items() if role in _IDENTIFYING_ROLES]

    def sums_up(row: Mapping[str, Any]) -> bool:
        worded = [(name, text) for name, cell in row.items() if re.search(r"[^\W\d]", text := text_of(cell))]
        if not worded:
            return bool(identifying) and all(is_blank(row.get(column)) for column in identifying)
        return len(worded) == 1 and worded[0][0] != roles.get("answer") and snake_case(worded[0][1]) in _TOTALS

    end = len(grid.rows)
    while end > 1 and sums_up(grid.rows[end - 1][1]):
        end -= 1
    if totals := [line for line, _ in grid.rows[end:]]:
        parsed.warn(f"{parsed.unit} {listed(totals)} sums up the others, and was left out.", also_in_a_gate=True)
    return replace(grid, rows=grid.rows[:end])


def _holds_calls(grid: Grid, column: str) -> bool:
    """Whether the column is tool calls. People also call a count or a description `steps`."""
    cells = list(map(value_in, grid.filled(column)))
    try:
        for cell in cells:
            calls_in(cell)
    except ValueError:
        return False
    return snake_case(column) != "steps" or all(isinstance(each, dict) for cell in cells for each in cell)
