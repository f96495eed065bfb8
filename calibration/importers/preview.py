"""What an import shows, in the terminal and on its page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from calibration.content.section import Cell, TextTable, table
from calibration.errors import Problem
from calibration.importers.disagreement import DisputedAnswer, JudgeDisagreement
from calibration.importers.metrics import CHANGED_DIRECTION
from calibration.importers.parsed import BOOKKEEPING, EMPTY, KEPT, NOT_READ, ParsedFile
from calibration.importers.plan import ImportedFile, ImportPlan
from calibration.io.columns import snake_case
from calibration.io.source import Source
from calibration.study.folder import RUBRIC_FILE
from calibration.study.judge_name import JudgeName
from calibration.study.model import Study
from calibration.study.records import Preference, Rating
from calibration.study.tables import GOLDEN, ITEMS, PLANTED_SCORES, PREFERENCES, RATINGS, SCORES
from calibration.wording import counted, excerpt, listed, quoted

FIRST_SHOWN = 5
UNUSED_METRIC = Problem("It is kept.", "To use it, give it a criterion with `--metric METRIC=CRITERION`.")
_ROLE_WORDS = {
    "contexts": "passages",
    "context_ids": "the passages' ids",
    "relevant_ids": "the right passages' ids",
    "question_id": "the question's id",
    "item_id": "the answer's id",
    "conversation_id": "the conversation's id",
    "row_name": "the row's name",
    "turns": "the conversation",
    "steps": "tool calls",
}


def source_sentences(source: ImportedFile, study: Study) -> Iterator[str]:
    """What the file is, and the tool calls, tags and ratings in it."""
    parsed, items = source.parsed, [study.item_by_id[item_id] for item_id in source.item_ids]
    name = f"{parsed.source}{f', sheet {parsed.sheet!r}' if parsed.sheet else ''}"
    if source.is_planted:
        count = sum(len(rows.records) for rows in source.rows if rows.table is PLANTED_SCORES)
        yield f"{name}: {parsed.kind}, with {counted(count, 'score')} of planted answers."
        yield "`judgeproof stress` shows what they found."
        return
    yield (
        f"{name}: {parsed.kind}, on {counted(len(items), 'answer')} to "
        f"{counted(len({item.question_id for item in items}), 'question')} "
        f"(version {listed(sorted({item.version for item in items}))})."
    )
    if calls := sum(len(item.steps) + sum(len(turn.steps) for turn in item.history) for item in items):
        yield f"Tool calls: {calls:,}."
    if tags := Counter(tag for tags in {item.question_id: item.tags for item in items}.values() for tag in tags):
        yield f"Tags: {listed(f'{tag} ({count})' for tag, count in tags.most_common())}."
    for title, kind in (("Ratings", RATINGS), ("Choices", PREFERENCES)):
        given = [row for rows in source.rows if rows.table is kind for row in rows.records]
        people = len({row.reviewer for row in given})
        counts = Counter(
            (row.reviewer if people <= FIRST_SHOWN else f"{people} reviewers", row.criterion) for row in given
        )
        if given:
            yield f"{title}: {listed((f'{count:,} of {of} by {by}' for (by, of), count in counts.items()), 30)}."


def field_sentences(parsed: ParsedFile) -> Iterator[str]:
    """Account for every field that holds anything. Those that may be of use and were not read have a warning."""

    roles = [
        role for role in dict.fromkeys(parsed.columns.values()) if role not in (NOT_READ, BOOKKEEPING, KEPT, EMPTY)
    ]
    read = []
    for role in roles:
        names = parsed.fields_with(role)
        is_plain = list(map(snake_case, names)) in ([role], [_ROLE_WORDS.get(role)])
        read.append(quoted(names) if is_plain else f"{quoted(names)} as {_ROLE_WORDS.get(role, role)}")
    if read:
        yield f"Read: {'; '.join(read)}."
    if kept := parsed.fields_with(KEPT):
        yield f"Kept with the answers: {quoted(kept)}."
    if passed_over := parsed.fields_with(BOOKKEEPING):
        yield f"Not read, as bookkeeping: {quoted(passed_over)}."


def kept_sentences(import_plan: ImportPlan) -> Iterator[str]:
    """The columns of a study's own tables that judgeproof doesn't know. A golden set warns of its own."""
    for rows in import_plan.tables:
        names = list(dict.fromkeys(name for record in rows.records for name in record.extra))
        if names and rows.table is not GOLDEN:
            yield f"{rows.path}: kept, but not used: {quoted(names)}."


def why_nothing_is_added(import_plan: ImportPlan, sources: Sequence[Source]) -> str:
    """For an import that changes nothing: only where all was read is it true that the study has it."""
    files = [source.parsed for source in import_plan.sources]
    if not files and not import_plan.tables:
        has_rubric = any(each.file_name.casefold() == RUBRIC_FILE for each in sources)
        if has_rubric:
            return "The study already has this rubric, or a later version of it."
        return f"Nothing was read: {listed(sources)} only describes other files. Add those too."
    if unread := [f"`{name}`" for p in files for name in p.unclaimed if p.columns.get(name) == KEPT]:
        return f"Nothing would be added, since nothing says what is in {listed(unread)}."
    if import_plan.merged.warnings:
        return "Nothing that was read is new to the study. The warnings say what was left out."
    return "The study already has all of this."


def judges_table(import_plan: ImportPlan, *, unused: str) -> TextTable:
    """Each judge that the files have scores of. `unused` says how to give a metric a criterion."""
    study = import_plan.merged.study
    scores = {
        row.key: row for s in import_plan.sources for rows in s.rows if rows.table is SCORES for row in rows.records
    }
    statuses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for score in scores.values():
        statuses[score.judge, score.criterion][score.read_for(study.item_by_id[score.item_id]).status] += 1
    rows: Iterator[list[Cell | str | int]] = (
        [
            judge,
            criterion if study.rubric.find(criterion) else Cell("unused", unused),
            study.judge(judge).model,
            "lower" if study.sign_of(judge, criterion) < 0 else "higher",
            counts["ok"],
            counts["failed"] or "",
            counts["not_applicable"] or "",
        ]
        for (judge, criterion), counts in statuses.items()
    )
    header = ["Judge", "Criterion", "Model", "Better", "Scored", "Failed", "Nothing to score"]
    return table("Scores", header, rows).without_empty_columns()


def first_answers_table(import_plan: ImportPlan) -> TextTable:
    """The first new answers, without scores. The study's others may be waiting to be rated blind."""

    def passages(texts: Sequence[str]) -> str:
        return excerpt("".join(texts[:1]), 40) + (f" (and {len(texts) - 1} more)" if len(texts) > 1 else "")

    items = import_plan.merged.added.get(ITEMS, [])
    rows = (
        [
            excerpt(item.question, 60),
            excerpt(item.answer, 60),
            passages(item.contexts),
            excerpt(item.reference, 40),
            counted(len(item.history), "turn") if item.history else "",
            counted(len(item.steps), "call") if item.steps else "",
            excerpt(", ".join(item.tags), 40),
        ]
        for item in items[:FIRST_SHOWN]
    )
    title = _first_of("New answers", len(items))
    return table(
        title, ["Question", "Answer", "Passages", "Reference", "History", "Tools", "Tags"], rows
    ).without_empty_columns()


def first_ratings_table(import_plan: ImportPlan) -> TextTable:
    """The first new ratings and choices, to see that they were read as they were meant."""
    study, added = import_plan.merged.study, import_plan.merged.added
    # Ratings of answers that the study had would sway a lead who has yet to rate them.
    new = {item.id for item in added.get(ITEMS, [])}
    found = [row for table in (RATINGS, PREFERENCES) for row in added.get(table, [])]

    def cells(row: Rating | Preference) -> list[Cell | str | int]:
        answers = " / ".join(excerpt(study.item_by_id[name].answer, 50) for name in row.item_ids)
        given = (
            row.choice if isinstance(row, Preference) else study.rubric.require(row.criterion).scale.describe(row.value)
        )
        return [
            answers if new.issuperset(row.item_ids) else "(one that the study has)",
            row.reviewer,
            row.criterion,
            given,
        ]

    title = _first_of("New ratings", len(found))
    return table(title, ["Answer", "Reviewer", "Criterion", "Given"], map(cells, found[:FIRST_SHOWN]))


def first_golden_table(import_plan: ImportPlan) -> TextTable:
    questions = import_plan.merged.added.get(GOLDEN, [])
    rows = (
        [excerpt(text, 60) for text in (q.question, q.reference, ", ".join(q.relevant_ids), ", ".join(q.tags))]
        for q in questions[:FIRST_SHOWN]
    )
    title = _first_of("New golden questions", len(questions))
    return table(title, ["Question", "Expected answer", "Right passages", "Tags"], rows).without_empty_columns()


def _first_of(title: str, count: int) -> str:
    return f"{title}, the first {FIRST_SHOWN} of {count:,}" if count > FIRST_SHOWN else title


def disagreement_table(disagreement: JudgeDisagreement, most: int) -> TextTable:
    def score(split: DisputedAnswer, judge: str) -> str:
        if (own := split.scores.get(judge)) is None:
            return ""
        return f"{own.score:.3g}" if own.status == "ok" else own.status.replace("_", " ")

    def heading(judge: str) -> str:
        if judge in disagreement.lower_is_better:
            return f"{judge} (lower is better)"
        return f"{judge} (higher is better)" if any(name in judge for name in CHANGED_DIRECTION) else judge

    rows = (
        [excerpt(split.item.question or split.item.question_id, 50), excerpt(split.item.answer, 50)]
        + [score(split, judge) for judge in disagreement.judges]
        for split in disagreement.splits[:most]
    )
    shared = counted(disagreement.shared, "answer")
    title = f"The judges of {disagreement.criterion} disagree on {len(disagreement.splits):,} of {shared}"
    title += f"; the widest {most}" if len(disagreement.splits) > most else ""
    return table(title, ["Question", "Answer", *map(heading, disagreement.judges)], rows).without_empty_columns()


def why_judges_disagree(disagreement: JudgeDisagreement) -> list[str]:
    """Why the judges disagree, where the tools' definitions explain it."""
    names = {JudgeName.parse(judge).base for judge in disagreement.judges}
    stricter = sorted(names & {"ragas/faithfulness", "promptfoo/context_faithfulness"})
    if not disagreement.splits or not stricter or "deepeval/faithfulness" not in names:
        return []
    return [
        "A claim that the passages never mention passes deepeval/faithfulness, unless it ran with "
        f"`penalize_ambiguous_claims`, and fails {' and '.join(stricter)}."
    ]
