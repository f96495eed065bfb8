"""Adding any mix of files to a study, all or nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from calibration.errors import InputError, Problem
from calibration.importers.declared import samples_of, with_declared
from calibration.importers.formats import format_of, open_sheets, read_files
from calibration.importers.joining.join import join, with_study_ids
from calibration.importers.joining.judge_names import spellings
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.tables.golden import lists_questions, read_golden
from calibration.io.columns import snake_case
from calibration.io.source import Source
from calibration.study.merge import Merged, merge
from calibration.study.model import Study
from calibration.study.records import Score
from calibration.study.rubric import NO_RUBRIC
from calibration.study.tables import GOLDEN, ITEMS, SCORES, TABLES, Rows
from calibration.wording import listed


@dataclass(frozen=True)
class ImportedFile:
    """One file or sheet of another tool's or of the user's own, as it was read."""

    parsed: ParsedFile
    item_ids: Sequence[str]
    rows: Sequence[Rows]
    unanswered: Sequence[tuple[str, str]]
    # Whether it holds scores of planted answers, and so none of the study's own.
    is_planted: bool = False


@dataclass(frozen=True)
class ImportPlan:
    """The study as it would be after an import, and how each file was read."""

    merged: Merged
    sources: Sequence[ImportedFile] = field(default_factory=list)
    # The files that are tables of a study as they stand.
    tables: Sequence[Rows] = field(default_factory=list)
    # Whether it looks like the wrong file or the wrong version. One of the warnings of `merged` says why.
    is_doubtful: bool = False
    # As in `Joined`.
    trials: Mapping[str, Mapping[str, Sequence[Score]]] = field(default_factory=dict)

    @property
    def gate_warnings(self) -> list[Problem]:
        """The warnings that bear on the scores."""
        return [warning for source in self.sources for warning in source.parsed.gate_warnings]

    @property
    def names_criteria(self) -> bool:
        """Whether any score says itself which criterion it is for."""
        return any(score.criterion for source in self.sources for row in source.parsed.rows for score in row.scores)

    @property
    def unanswered(self) -> list[tuple[str, str]]:
        """The version and question of each row on which the system under test gave no answer."""
        return [each for source in self.sources for each in source.unanswered]

    @property
    def scored_ids(self) -> set[str]:
        """The answers that have gained a score."""
        return {score.item_id for score in self.merged.added.get(SCORES, [])}


def plan_import(
    study: Study, files: Sequence[Path | Source], options: ImportOptions, *, textless_are_new: bool = False
) -> ImportPlan:
    """Read the files and join them to the study. Nothing is stored."""
    own: list[Rows] = []
    parsed_files: list[ParsedFile] = []
    steps: list[Merged] = [Merged(study)]

    def add(rows: Sequence[Rows]) -> None:
        steps.append(merge(steps[-1].study, rows))

    options = options_for(study, options)
    given = list(map(Source.of, dict.fromkeys(files)))
    for found in read_files(given, options, study.rubric):
        if isinstance(found, Rows):
            own.append(found)
        else:
            parsed_files.append(found)
    _check_all_was_found(options, parsed_files, own)
    _tell_reviewers_apart(parsed_files)
    if parsed_files and not (study.items or textless_are_new or own) and all(map(lists_questions, parsed_files)):
        own = [
            rows for each in dict.fromkeys(p.source for p in parsed_files) for rows in read_golden_file(each, options)
        ]
        parsed_files = []
    tables = list(own)
    add([rows for rows in own if rows.table is GOLDEN])
    own = [rows for rows in own if rows.table is not GOLDEN]
    if parsed_files:  # they may speak of answers in items.jsonl, and ratings.csv of theirs
        add(with_declared(options.but(sample=None), [rows for rows in own if rows.table is ITEMS]))
    sources = []
    trials: dict[str, Mapping[str, Sequence[Score]]] = {}
    for parsed in sorted(parsed_files, key=_reading_order):
        joined = join(steps[-1].study, parsed, options, textless_are_new=textless_are_new)
        add(joined.rows)
        trials |= joined.trials
        sources.append(ImportedFile(parsed, joined.item_ids, joined.rows, joined.unanswered, joined.is_planted))
    own = [with_study_ids(rows, steps[-1].study) for rows in own]
    add(with_declared(options.but(sample=None), own))
    if options.sample and (own or sources):
        everything = [*own, *(rows for source in sources for rows in _with_answers(source, steps[-1]))]
        add([samples_of(everything, options.sample)])
    merged = _all_steps(study, steps)
    merged.warnings[:0] = [warning for source in sources for warning in source.parsed.warnings]
    is_doubtful = any(source.parsed.is_doubtful for source in sources) or overrules_values(study, merged)
    return ImportPlan(merged, sources, tables, is_doubtful and merged.changed, trials if len(sources) == 1 else {})


def options_for(study: Study, options: ImportOptions) -> ImportOptions:
    """With the study's judges, and less what is remembered of a criterion that the rubric no longer has."""
    earlier, find = options.remembered, study.rubric.find
    ratings = {name: of for name, of in earlier.ratings.items() if not of or find(of)}
    metrics = {name: of for name, of in earlier.metrics.items() if find(of)}
    judges = tuple({score.judge for score in study.scores})
    return options.but(remembered=replace(earlier, ratings=ratings, metrics=metrics), judges=judges)


def read_golden_file(source: Source, options: ImportOptions, *, strict: bool = False) -> list[Rows]:
    """Read a file that is said to be a golden set. With `strict`, it must have every column that the user named."""
    sheets = open_sheets(source, options, NO_RUBRIC)[0]
    if not format_of(sheets[0]).is_table:
        raise InputError(f"{source}: these are a tool's results, not a table of questions.")
    columns = dict.fromkeys(column for opened in sheets for column in opened.grid.columns)
    for name in options.named_columns if strict else ():
        if snake_case(name) not in map(snake_case, columns):
            raise InputError(f"{source}: there is no column {name!r}. The file has: {listed(columns, len(columns))}.")
    return list(map(read_golden, sheets))


def overrules_values(before: Study, merged: Merged) -> bool:
    """Whether a rating or a score that counted would have another value."""
    if not (before.ratings or before.scores) or not merged.changed:
        return False
    ratings = {row.key: row.value for row in before.current_ratings}
    scores = {row.key: row.score for row in before.current_scores if row.score is not None}
    if any(ratings.get(row.key, row.value) != row.value for row in merged.study.current_ratings):
        return True
    return any(scores.get(row.key, row.score) != row.score for row in merged.study.current_scores)


def _tell_reviewers_apart(parsed_files: Sequence[ParsedFile]) -> None:
    """Copies of one sheet, each with one column of ratings, are a reviewer's each, whatever that column is called."""
    copies = defaultdict(list)
    for parsed in parsed_files:
        given = {(each.reviewer, each.column) for row in parsed.rows for each in row.ratings}
        if len({reviewer for reviewer, _ in given}) == 1 and all(reviewer in column for reviewer, column in given):
            answers = frozenset((row.details.get("question"), row.answer, row.row_name) for row in parsed.rows)
            copies[min(given), answers].append(parsed)
    for parsed in (each for alike in copies.values() if len(alike) > 1 for each in alike):
        for row in parsed.rows:
            row.ratings = [replace(each, reviewer=parsed.default_version or parsed.label) for each in row.ratings]


def _with_answers(source: ImportedFile, merged: Merged) -> list[Rows]:
    items = [merged.study.item_by_id[item_id] for item_id in source.item_ids]
    return [*source.rows, Rows(ITEMS, source.parsed.source, items)]


def _reading_order(parsed: ParsedFile) -> tuple[bool, ...]:
    """Files that bring answers go before those that refer to them, and those that name a version go first."""
    rows = parsed.rows
    return (
        all(row.answer is None for row in rows),
        any(row.ratings for row in rows),
        not any(row.version for row in rows),
    )


def _check_all_was_found(options: ImportOptions, parsed_files: Sequence[ParsedFile], own: Sequence[Rows]) -> None:
    """Refuse a column or metric that the user named and no file has, and a file that couldn't be read."""
    files: list[ParsedFile | Rows] = [*parsed_files, *own]
    columns = dict.fromkeys(column for each in files for column in each.columns)
    known_columns = set(map(snake_case, columns))
    for name in (*options.named_columns, *options.ratings):
        if columns and snake_case(name) not in known_columns:
            raise InputError(f"No file has the column {name!r}. Found: {listed(columns, len(columns))}.")
    if fault := next((each.fault for each in parsed_files if each.fault), None):
        raise fault
    scores = {(s.judge.name, s.names): s for parsed in parsed_files for row in parsed.rows for s in row.scores}
    known_metrics = {name for score in scores.values() for name in spellings(score)}
    for name in (*options.metrics, *options.directions):
        if snake_case(name) not in known_metrics:
            found = listed(dict.fromkeys(judge for judge, _ in scores), 30)
            raise InputError(f"No file has scores of {name!r}. Found: {found}.")


def _all_steps(before: Study, steps: Sequence[Merged]) -> Merged:
    """What the steps did together. A row that one added and a later one repeated is just added."""
    whole = Merged(steps[-1].study, warnings=list(dict.fromkeys(w for step in steps for w in step.warnings)))
    for table in (table for table in TABLES if any(table in step.added for step in steps)):
        repeated = [row for step in steps for row in step.repeated.get(table, [])]
        if table.on_repeat == "log":
            whole.added[table] = [row for step in steps for row in step.added.get(table, [])]
            added = set(map(id, whole.added[table]))
            whole.repeated[table] = [row for row in repeated if id(row) not in added]
            continue
        old = {row.key: row for row in getattr(before, table.name)}
        rows = getattr(whole.study, table.name)
        whole.added[table] = [row for row in rows if row.key not in old]
        whole.filled_in[table] = [row for row in rows if old.get(row.key, row) != row]
        whole.repeated[table] = [old[key] for key in dict.fromkeys(row.key for row in repeated) if key in old]
    return whole
