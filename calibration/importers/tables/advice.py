"""For a table that can't be read as it is: what it seems to hold, and the command that would read it so."""

import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from calibration.importers.grid import Grid, OpenedSheet
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import KEPT, ParsedFile
from calibration.importers.tables import headers
from calibration.importers.tables.headers import Side
from calibration.importers.tables.ratings import fits, names_people, side_of
from calibration.importers.tables.scores import BOOKKEEPING_NAME, scores_of
from calibration.io.columns import snake_case
from calibration.io.structured import text_of
from calibration.request import numbered
from calibration.study.rubric import Rubric
from calibration.study.scale import Choice
from calibration.wording import excerpt, listed, printable, quoted

_QUESTION = re.compile(r"question|prompt|query|instruction|message|request|input|task|user|source")
_ANSWER = re.compile(r"answer|response|reply|output|completion|generat|predict|summary|hypothesis|candidate|^text$")
_NO_ANSWER = re.compile(
    r"gold|ground|expect|correct|refer|true|ideal|target|comment|note|reason|explan|context|knowledge|feedback|"
    r"user_agent"
)
_GENERATED = re.compile(
    r"predictions?|generations?|(?:predicted|generated|model|system|llm)_(?:answer|output|response|text)"
)
# What else a reviewer should see, and whose answer it is.
_BESIDE = {
    "contexts": re.compile(r"knowledge|evidence|article|document|passage|context"),
    "reference": re.compile(r"gold|ground_truth|expected|reference|ideal|target"),
    "version": re.compile(r"^(?!.*(?:judge|eval|grad|embed)).*(?:system|model)(?:_id|_name|_type)?$"),
}
_LONGEST_VERSION = 60
_HIGHEST_SCORE = 100
_MOST_REVIEWERS = 8
_A_JUDGE = re.compile(r"(?:^|_)(?:gpt|llm|judge|auto|claude|gemini|llama|bleu|rouge|bert|ragas|ai_|model_)")
_THE_WORSE = re.compile(r"worst|worse|loser|rejected")
_A_MEASURE = re.compile(
    r"(?:^|_)(?:no|nr|num|number|idx|index|count|len|length|time|seconds|ms|latency|cost|tokens?|age|year|order|rank|"
    r"position|page|trial|run|seed|temperature|round|turn|batch|group|set|k|is|has|meta)\d*(?:_|$)"
)


def text_columns(grid: Grid, roles: Mapping[str, str], sides: Sequence[Side], parsed: ParsedFile) -> dict[str, str]:
    """The columns that look like the missing question and answers, and what goes with them, as `--column` has it."""
    prose = [each for each in parsed.fields_with(KEPT) if headers.is_prose(grid, each)]
    texts = [each for each in prose if not _NO_ANSWER.search(snake_case(each))]
    answers = [] if sides[0].answer else _named_answers(grid, roles, texts, parsed)
    rest = [each for each in texts if each not in answers]
    lacks_answers = not (answers or sides[0].answer or "answer" in roles)
    found: dict[str, str] = {}
    if "question" not in roles and len(rest) > lacks_answers:
        found["question"] = next((each for each in rest if _QUESTION.search(snake_case(each))), rest[0])
        rest.remove(found["question"])
    if lacks_answers:
        # A table that names no other answer by an id has them in its only text, whatever that is called.
        is_only = len(prose) == 1 and roles.keys().isdisjoint(("question", "question_id", "item_id", "row_name"))
        answers = [each for each in (prose if is_only else rest) if not _BESIDE["contexts"].search(snake_case(each))]
    # Several are a row's sides only where their names are alike.
    if len(answers) > 1 and not _are_alike(answers):
        return {}
    for column in answers:
        found[numbered("answer", found)] = column
    if found:
        left = [each for each in grid.columns if parsed.columns[each] in (KEPT, "model") and each not in found.values()]
        is_one_sided = len(answers) < 2 and not sides[0].answer
        found |= _columns_beside(grid, left, prose, roles, may_name_versions=is_one_sided)
    return found


def _columns_beside(
    grid: Grid, left: Sequence[str], prose: Sequence[str], roles: Mapping[str, str], *, may_name_versions: bool
) -> dict[str, str]:
    """For each further role that has no column, the one of those `left` that fits it, if only one does."""

    def suits(role: str, column: str) -> bool:
        return may_name_versions and _names_versions(grid, column) if role == "version" else column in prose

    found = {}
    for role, name in _BESIDE.items():
        fitting = [each for each in left if role not in roles and name.search(snake_case(each)) and suits(role, each)]
        if len(fitting) == 1:
            found[role] = fitting[0]
    return found


def _named_answers(grid: Grid, roles: Mapping[str, str], texts: Sequence[str], parsed: ParsedFile) -> list[str]:
    """Those that are named like answers, else texts whose names differ only in a number or a letter."""
    free = [each for each in parsed.fields_with(KEPT) if not _NO_ANSWER.search(snake_case(each))]
    named = [each for each in free if _ANSWER.search(snake_case(each.rpartition(".")[2]))]
    answers = [each for each in named if each in texts] or [c for c in named if headers.is_prose(grid, c, varied=False)]
    if "answer" in roles:  # a plain `answer` may be the expected one
        is_plain = snake_case(roles["answer"]) == "answer"
        return [each for each in answers if is_plain and _GENERATED.fullmatch(snake_case(each))][:1]
    stems = {each: re.sub(r"(?:\d+|_[a-f])$", "", snake_case(each)) for each in texts}
    uses = Counter(stems.values())
    return answers or [each for each, stem in stems.items() if uses[stem] > 1]


def _names_versions(grid: Grid, column: str) -> bool:
    names = {text_of(row.get(column)).strip() for _, row in grid.rows}
    return 1 < len(names) <= len(grid.rows) / 2 and all(0 < len(name) <= _LONGEST_VERSION for name in names)


def _are_alike(columns: Sequence[str]) -> bool:
    names = [snake_case(column) for column in columns]
    return len({name[:4] for name in names}) == 1 or len({name[-4:] for name in names}) == 1


def verdict_columns(
    opened: OpenedSheet, grid: Grid, sides: Sequence[Side], free: Sequence[str]
) -> dict[str, str | None]:
    """The columns that may hold ratings or scores, each with the criterion that it names. None if it is unsure."""
    rubric = opened.rubric
    found: dict[str, str | None] = {}
    people = []
    for column in free:
        side, header = side_of(column, sides)
        criterion, _ = headers.criterion_in(header, rubric)
        about = headers.QUALITY_WORDS.intersection(headers.words_of(header))
        name, is_constant = snake_case(header), len(set(map(str, grid.filled(column)))) < min(2, len(grid.rows))
        is_meant = criterion or about or headers.is_plain(header) or headers.A_PERSON.fullmatch(name)
        if not is_meant and (BOOKKEEPING_NAME.fullmatch(name) or _A_MEASURE.search(name) or is_constant):
            continue
        scales = [each.scale for each in rubric.rated if criterion in ("", each.name)] if side else [Choice("")]
        numbers, has_text = scores_of(grid, column, opened.options)
        could_be_scores = numbers and not has_text and min(numbers) <= _HIGHEST_SCORE
        # Choices in numbers or words of the sheet's own are asked about once the column is named.
        if any(fits(grid, column, scale) for scale in scales) or (not side and is_meant and len(numbers) in (2, 3)):
            # Objects in a list that name nobody may each be about a text of their own.
            is_nested = grid.holds_responses(column) and not (criterion or names_people(grid, column))
            is_unsure = (about and not criterion) or is_nested or _THE_WORSE.search(name)
            found[column] = None if is_unsure else criterion
            people += [column] if headers.A_PERSON.fullmatch(name) else []
        elif could_be_scores or (criterion and not headers.is_prose(grid, column)):
            found[column] = None
    # Beside a column for each rater, another is their consensus; beside those that name criteria, on another one.
    likeliest = people if len(people) > 1 else [column for column, of in found.items() if of]
    likeliest += [column for column in found if not side_of(column, sides)[0] and len(people) < 2]
    is_open = not likeliest and len(found) <= _MOST_REVIEWERS
    return {column: of if is_open or column in likeliest else None for column, of in found.items()}


def _criterion_like(column: str, rubric: Rubric) -> str:
    """The criterion that a word of the header nearly spells, as `fluent` or `Coherance`."""
    names = [each.name for each in rubric.criteria]
    return next((name for word in headers.words_of(column) for name in get_close_matches(word, names, 1, 0.75)), "")


def advice(
    opened: OpenedSheet,
    grid: Grid,
    sides: Sequence[Side],
    columns: Mapping[str, str],
    verdicts: Mapping[str, str | None],
) -> str:
    """Every column; and below that, the command, for whoever has a file to name in one."""
    every = f"The file has: {listed((excerpt(name, 60) for name in grid.columns), len(grid.columns))}."
    given, rubric = opened.given, opened.rubric
    fitting = {column: of for column, of in verdicts.items() if of is not None}
    if not (opened.source.path and rubric.criteria and (columns or fitting)):
        return every
    sole = rubric.rated[0].name if len(rubric.rated) == 1 else given.criterion or "CRITERION"
    names = {column: headers.criterion_in(side_of(column, sides)[1], rubric)[1] for column in fitting}
    judges = {column: of or sole for column, of in fitting.items() if _A_JUDGE.search(snake_case(names[column]))}
    people = {
        column: "" if of else _criterion_like(column, rubric) for column, of in fitting.items() if column not in judges
    }
    unplaced = [each for each, of in people.items() if not (of or fitting[each])]
    needs_one = sole == "CRITERION" and any(side_of(each, sides)[0] for each in unplaced)
    # Some sheets count their sides from 0, and others write 0 for a tie.
    choices = {text_of(cell) for each in people if not side_of(each, sides)[0] for cell in grid.filled(each)}
    numbers = sorted(choices) if "0" in choices and all(map(str.isdigit, choices)) else []
    options: ImportOptions = given.but(
        columns={**given.columns, **columns},
        ratings={**given.ratings, **people},
        metrics={**given.metrics, **judges},
        values={**dict.fromkeys(numbers, "CHOICE"), **given.values},
        criterion=sole if needs_one else given.criterion,
    )
    conditions = [f"people gave {quoted(people)}"] * bool(people) + [f"a judge gave {quoted(judges)}"] * bool(judges)
    blanks = {"CRITERION": listed(each.name for each in rubric.rated), "CHOICE": "a, b, tie"}
    to_fill_in = "".join(f" {name} is one of {own}." for name, own in blanks.items() if name in str(options.words()))
    command = shlex.join(["judgeproof", "import", str(opened.source), *options.words(), *given.place])
    opening = f"If {', and '.join(conditions)}, this" if conditions else "This"
    return f"{every}\n{opening} reads it.{to_fill_in}\n  {printable(command)}"
