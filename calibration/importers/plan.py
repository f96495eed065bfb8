"""Adding any mix of files to a study, all or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from calibration.errors import InputError
from calibration.importers.golden import lists_questions
from calibration.importers.golden_file import read_golden_file
from calibration.importers.join import join, with_study_ids
from calibration.importers.judge_names import spellings
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.recognise import read_file
from calibration.io.columns import snake_case
from calibration.study.merge import Merged, merge
from calibration.study.model import Study
from calibration.study.tables import GOLDEN, ITEMS, SCORES, TABLES, Rows
from calibration.wording import listed


@dataclass(frozen=True)
class ImportedFile:
    """One file or sheet of another tool's or of the user's own, as it was read."""

    reading: ParsedFile
    item_ids: Sequence[str]
    rows: Sequence[Rows]
    unanswered: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class ImportPlan:
    merged: Merged
    sources: Sequence[ImportedFile] = field(default_factory=list)

    @property
    def scored_ids(self) -> set[str]:
        """The answers that have gained a score."""
        return {score.item_id for score in self.merged.added.get(SCORES, [])}


def plan_import(
    study: Study, paths: Sequence[Path], declared: ImportOptions, *, textless_are_new: bool = False
) -> ImportPlan:
    """Nothing is stored: the result holds the study as it would be, and what would change."""
    own: list[Rows] = []
    readings: list[ParsedFile] = []
    steps: list[Merged] = [Merged(study)]

    def add(rows: Sequence[Rows]) -> None:
        steps.append(merge(steps[-1].study, rows))

    for path in paths:
        for found in read_file(path, declared, study.rubric):
            if isinstance(found, Rows):
                own.append(found)
            else:
                readings.append(found)
    _check_all_was_found(declared, readings, own)
    if readings and not (study.items or textless_are_new or own) and all(map(lists_questions, readings)):
        own = [rows for path in dict.fromkeys(r.path for r in readings) for rows in read_golden_file(path, declared)]
        readings = []
    add([rows for rows in own if rows.table is GOLDEN])
    own = [rows for rows in own if rows.table is not GOLDEN]
    if readings:  # they may speak of answers in items.jsonl, and ratings.csv of theirs
        add(replace(declared, sample=None).applied_to([rows for rows in own if rows.table is ITEMS]))
    sources = []
    for reading in sorted(readings, key=_turn):
        joined = join(steps[-1].study, reading, declared, textless_are_new=textless_are_new)
        add(joined.rows)
        sources.append(ImportedFile(reading, joined.item_ids, joined.rows, joined.unanswered))
    own = [with_study_ids(rows, steps[-1].study) for rows in own]
    add(replace(declared, sample=None).applied_to(own))
    if declared.sample and (
        loose := [*own, *(rows for source in sources for rows in _with_answers(source, steps[-1]))]
    ):
        add([declared.samples_of(loose, declared.sample)])
    merged = _all_steps(study, steps)
    merged.warnings[:0] = [warning for source in sources for warning in source.reading.warnings]
    return ImportPlan(merged, sources)


def _with_answers(source: ImportedFile, merged: Merged) -> list[Rows]:
    items = [merged.study.item_by_id[item_id] for item_id in source.item_ids]
    return [*source.rows, Rows(ITEMS, source.reading.path, items)]


def _turn(reading: ParsedFile) -> tuple[bool, ...]:
    """Files that bring answers go before those that refer to them, and those that name a version go first."""
    entries = reading.entries
    return (
        all(entry.answer is None for entry in entries),
        any(entry.ratings for entry in entries),
        not any(entry.version for entry in entries),
    )


def _check_all_was_found(declared: ImportOptions, readings: Sequence[ParsedFile], own: Sequence[Rows]) -> None:
    """An option that fits no file is a slip of the pen, and must not pass in silence."""
    columns = dict.fromkeys([*(c for r in readings for c in r.columns), *(c for rows in own for c in rows.columns)])
    metrics = {
        (measure.judge.name, measure.names): measure for r in readings for e in r.entries for measure in e.measures
    }
    known_metrics = {name for measure in metrics.values() for name in spellings(measure)}
    for flag, names in (("--column", filter(None, declared.columns.values())), ("--ratings", declared.ratings)):
        if missing := [name for name in names if snake_case(name) not in map(snake_case, columns)]:
            raise InputError(
                f"{flag} names the column {missing[0]!r}, which no file has. Found: {listed(columns, 30)}."
            )
    for flag, said in (("--metric", declared.metrics), ("--direction", declared.directions)):
        if missing := [name for name in said if snake_case(name) not in known_metrics]:
            found = listed(dict.fromkeys(name for name, _ in metrics), 30)
            raise InputError(f"{flag} names {missing[0]!r}, which no file has scores of. Found: {found}.")


def _all_steps(before: Study, steps: Sequence[Merged]) -> Merged:
    whole = Merged(steps[-1].study, warnings=list(dict.fromkeys(w for step in steps for w in step.warnings)))
    for table in (table for table in TABLES if any(table in step.added for step in steps)):
        if table.on_repeat == "log":
            whole.added[table] = [row for step in steps for row in step.added.get(table, [])]
            continue
        old = {row.key: row for row in getattr(before, table.name)}
        rows = getattr(whole.study, table.name)
        whole.added[table] = [row for row in rows if row.key not in old]
        whole.filled_in[table] = [row for row in rows if old.get(row.key, row) != row]
    return whole
