"""Turning what a reader found into rows of a study's tables."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from calibration.errors import InputError
from calibration.importers.identity import Answers, Matcher
from calibration.importers.judge_names import JudgeNamer, criteria_for
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile, ParsedScore
from calibration.study.golden import GoldenSet
from calibration.study.model import Study
from calibration.study.records import AboutItem, Score
from calibration.study.tables import ITEMS, JUDGES, RATINGS, SCORES, Rows, Table
from calibration.wording import counted, listed


@dataclass(frozen=True)
class Joined:
    rows: list[Rows]
    # The answers that the file speaks of, new or not.
    item_ids: list[str]
    # The version and question of each row on which the system under test gave no answer.
    unanswered: list[tuple[str, str]]


def _apply_version(reading: ParsedFile, version: str | None) -> None:
    """`--version` names a file's one run, or chooses among several."""
    own = sorted({entry.version for entry in reading.entries} - {""})
    if version is None:
        return
    if version in own:
        reading.entries = [entry for entry in reading.entries if entry.version in ("", version)]
    elif len(own) > 1 or (own and not reading.tool):
        raise InputError(f"{reading.path} has no version {version!r}. It has: {listed(own)}.")
    for entry in reading.entries:
        # Tags belong to a question, whichever version is being read.
        if entry.answer is not None or entry.measures or entry.ratings or reading.has_passage_ids:
            entry.version = version


def join(study: Study, reading: ParsedFile, declared: ImportOptions, *, textless_are_new: bool = False) -> Joined:
    """With `textless_are_new`, as for a gate, a row needs no text of an answer to bring one."""
    if not reading.entries:
        raise InputError(f"{reading.path} holds no answers.")
    _apply_version(reading, declared.version)
    matcher = Matcher(study.items, reading, GoldenSet(study.golden), textless_are_new=textless_are_new)
    matcher.settle_version()
    scores, ratings = _Scores(study, declared, reading), _rows(RATINGS, reading)
    item_ids: dict[str, None] = {}
    unanswered, silent_lines = [], []
    for entry, draft in matcher.drafts:
        with reading.at(entry.line):
            if entry.unanswered:
                unanswered.append((entry.version, matcher.question_id(entry, draft)))
                silent_lines.append(entry.line)
                continue
            found = matcher.match(entry, draft)
            item_ids |= dict.fromkeys(item.id for item in found)
            for rating in entry.ratings:
                ratings.add(entry.line, RATINGS.adapter.validate_python({"item_id": found[0].id, **rating}))
        for measure in entry.measures:
            scores.add(entry.line, found[0].id, measure)
    matcher.finish()
    if silent_lines:
        reading.warn(
            f"{counted(len(silent_lines), 'row')} had no answer, as when the answering model fails "
            f"({reading.unit} {listed(dict.fromkeys(silent_lines), 5)}). There is nothing to rate or score there.",
            also_in_a_gate=True,
        )
    items = _rows(ITEMS, reading)
    for line, item in matcher.items.values():
        items.add(line, item)
    return Joined([rows for rows in (items, *scores.finish(), ratings) if rows.records], list(item_ids), unanswered)


def _rows(table: Table, reading: ParsedFile) -> Rows:
    return Rows(table, reading.path, unit=reading.unit)


class _Scores:
    def __init__(self, study: Study, declared: ImportOptions, reading: ParsedFile) -> None:
        self.study, self.declared, self.reading = study, declared, reading
        self.naming = JudgeNamer(study, declared, reading)
        self.found: dict[Hashable, tuple[int, Score]] = {}
        self.criteria: dict[Hashable, list[str]] = {}
        self.repeats: dict[int, None] = {}

    def add(self, line: int, item_id: str, measure: ParsedScore) -> None:
        judge = self.naming.name_of(measure)
        if (key := (judge, measure.names, measure.criterion)) not in self.criteria:
            self.criteria[key] = criteria_for(measure, self.declared, self.study.rubric)
        for criterion in self.criteria[key]:
            cells = {name: getattr(measure, name) for name in ("score", "reason", "claims", "cost", "was_nan")}
            cells |= {"item_id": item_id, "judge": judge, "criterion": criterion}
            with self.reading.at(line):
                score = SCORES.adapter.validate_python(cells | {"status": "failed" if measure.score is None else "ok"})
            first = self.found.setdefault(score.key, (line, score))[1]
            if first.score != score.score:
                self.repeats[line] = None
                if first.score is None:
                    self.found[score.key] = (line, score)

    def finish(self) -> tuple[Rows, Rows]:
        if self.repeats:
            self.reading.warn(
                f"the same answer to the same question comes again with another score ({self.reading.unit} "
                f"{listed(self.repeats, 5)}). The first score counts. If these are different questions, name the "
                "column of their ids with --id-column.",
                also_in_a_gate=True,
            )
        judges, scores = Rows(JUDGES, self.reading.path, unit="judge"), _rows(SCORES, self.reading)
        for position, judge in enumerate(self.naming.used.values(), start=1):
            judges.add(position, judge)
        for line, score in self.found.values():
            scores.add(line, score)
        return judges, scores


def with_study_ids(rows: Rows, study: Study) -> Rows:
    """Ratings and scores may call an answer by the id that it had in the file it came from."""
    if all(not isinstance(row, AboutItem) or row.item_id in study.item_by_id for row in rows.records):
        return rows
    answers = Answers(study.items)

    def renamed(row: AboutItem) -> AboutItem:
        found = answers.by_row_name.get(row.item_id, [])
        return replace(row, item_id=found[0].id) if len(found) == 1 and row.item_id not in answers.by_id else row

    return replace(rows, records=list(map(renamed, rows.records)))
