"""Turning what a reader found into rows of a study's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from calibration.errors import InputError
from calibration.importers.joining.identity import Answers, Matcher
from calibration.importers.joining.verdicts import JoinedRatings, JoinedScores
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.io.structured import text_of
from calibration.study.current_ratings import latest
from calibration.study.golden import GoldenSet
from calibration.study.model import Study
from calibration.study.planted import planted_results
from calibration.study.records import AboutItem, Score
from calibration.study.rubric import Rubric
from calibration.study.tables import ITEMS, PLANTED_SCORES, Rows
from calibration.wording import counted, listed


@dataclass(frozen=True)
class Joined:
    """One file as rows of a study's tables."""

    rows: list[Rows]
    # The answers that the file speaks of, new or not.
    item_ids: list[str]
    # The version and question of each row on which the system under test gave no answer.
    unanswered: list[tuple[str, str]]
    is_planted: bool = False
    # Each row's scores, by its answer and its place in the file. A run may give one answer several times.
    trials: Mapping[str, Mapping[str, Sequence[Score]]] = field(default_factory=dict)


def _apply_version(parsed: ParsedFile, version: str | None) -> None:
    """Name a file's one run, or choose among several."""
    own = sorted({row.version for row in parsed.rows} - {""})
    if version is None:
        return
    if version in own:
        parsed.rows = [row for row in parsed.rows if row.version in ("", version)]
    elif len(own) > 1 or (own and not parsed.tool):
        raise InputError(f"{parsed.source} has no version {version!r}. It has: {listed(own)}.")
    for row in parsed.rows:
        if row.side and not row.version:
            row.side = f"{version} {row.side}"
        # Tags belong to a question, whichever version is being read.
        elif row.answer is not None or row.is_judged or parsed.has_passage_ids:
            row.version = version


def join(study: Study, parsed: ParsedFile, options: ImportOptions, *, textless_are_new: bool = False) -> Joined:
    """Match a file's rows to the study's answers. With `textless_are_new`, as for a gate, a new one needs no text."""
    if not parsed.rows:
        raise InputError(f"{parsed.source} holds no answers.")
    if study.planted and (planted := _join_planted(study, parsed, options)):
        return planted
    _apply_version(parsed, options.versions.get(parsed.source.name) or options.version)
    _take_results_for_passages(parsed, study.rubric)
    matcher = Matcher(study.items, parsed, GoldenSet(study.golden), textless_are_new=textless_are_new)
    matcher.settle_version()
    scores, ratings = JoinedScores(study, options, parsed), JoinedRatings(study, options, parsed)
    matched: dict[int, list[str]] = {}
    unanswered, silent_lines = [], []
    for row, draft in matcher.drafts:
        with parsed.at(row.line):
            if row.unanswered:
                unanswered.append((row.version, matcher.question_id(row, draft)))
                silent_lines.append(row.line)
                continue
            found = matched[id(row)] = [item.id for item in matcher.match(row, draft)]
            # The other answer is absent where one version was chosen among several.
            ids = [*matched.get(id(row.compared_with), [])[:1], *found[:1]]
            for rating in (each for each in row.ratings if len(set(ids)) > each.of_pair):
                ratings.add(row.line, ids, rating)
            for score in (each for each in row.scores if len(set(ids)) > each.of_pair):
                scores.add(row.line, ids, score)
    matcher.finish()
    if silent_lines:
        parsed.warn(
            f"{counted(len(silent_lines), 'row')} had no answer, as when the answering model fails "
            f"({parsed.unit} {listed(dict.fromkeys(silent_lines), 5)}). There is nothing to rate or score there.",
            also_in_a_gate=True,
        )
    items = Rows(ITEMS, parsed.source, unit=parsed.unit)
    for line, item in matcher.items.values():
        items.add(line, item)
    tables = (items, *scores.finish(), *ratings.finish())
    item_ids = dict.fromkeys(name for found in matched.values() for name in found)
    return Joined([rows for rows in tables if rows.records], list(item_ids), unanswered, trials=scores.trials())


def _join_planted(study: Study, parsed: ParsedFile, options: ImportOptions) -> Joined | None:
    """The scores of a file of planted answers, which brings no answer. None for any other file."""
    scratch = replace(parsed, warnings=[], gate_warnings=[])
    scores, items = JoinedScores(study, options, scratch), []
    for place, row in enumerate(parsed.rows):
        # Other tools keep a planted answer's id as the row's name, if at all.
        given = next((name for name in (row.item_id, row.row_name) if name.startswith("planted-")), f"row {place}")
        cells = {"id": given, "question_id": given, "version": "planted", "answer": row.answer or ""}
        with parsed.at(row.line):
            items.append(ITEMS.adapter.validate_python(cells | row.details))
            for score in row.scores:
                scores.add(row.line, [given], score)
    judges, found, _ = scores.finish()
    if (results := planted_results(study, items, found.records)) is None:
        return None
    parsed.warnings += scratch.warnings
    for warning in results.warnings:
        parsed.warn(warning)
    if not found.records:
        parsed.warn("these are planted answers, and the file has no scores of them.")
    rows = Rows(PLANTED_SCORES, parsed.source, unit="score")
    for place, planted in enumerate(latest(results.scores), start=1):
        rows.add(place, planted)
    return Joined([each for each in (judges, rows) if each.records], [], [], is_planted=True)


def _take_results_for_passages(parsed: ParsedFile, rubric: Rubric) -> None:
    """Where the rubric asks about passages and an answer has none, what its tools returned is what it rests on."""
    if not any("passages" in criterion.needs for criterion in rubric.criteria):
        return
    for row in parsed.rows:
        results = [call["result"] for call in row.details.get("steps", ()) if call.get("result")]
        if results and not row.details.get("contexts"):
            row.details["contexts"] = list(map(text_of, results))


def with_study_ids(rows: Rows, study: Study) -> Rows:
    """The rows with the study's ids, where they call an answer by the id that it had in the file it came from."""
    if all(not isinstance(row, AboutItem) or row.item_id in study.item_by_id for row in rows.records):
        return rows
    answers = Answers(study.items)

    def renamed(row: AboutItem) -> AboutItem:
        found = answers.by_row_name.get(row.item_id, [])
        return replace(row, item_id=found[0].id) if len(found) == 1 and row.item_id not in answers.by_id else row

    return replace(rows, records=list(map(renamed, rows.records)))
