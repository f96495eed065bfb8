"""A golden set's contents and gaps, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calibration.analysis.golden_set import (
    ENOUGH,
    Answered,
    Flaw,
    KindCount,
    answered_by_version,
    flaws,
    kind_counts,
    lowest_true_rate,
    tag_counts,
)
from calibration.kernel.model import UNANSWERABLE
from calibration.report.text_table import TextTable, table
from calibration.study.golden import golden_digest
from calibration.study.model import Study
from calibration.study.records import GoldenQuestion
from calibration.wording import counted, listed, percent

_WHAT_TO_ADD = {
    "real": "Add users' own, typos and all, from your logs or the Production page.",
    "hard": "Add some that need several passages, or that invite a plausible wrong answer.",
    UNANSWERABLE: "Add some that the documents don't cover, where the right answer is to say so.",
    "conflicting": "Add some on which two sources disagree, such as an old and a new policy.",
}
_FLAWS = {
    Flaw.NO_REFERENCE: "No expected answer, so correctness can't be judged",
    Flaw.NO_RELEVANT_IDS: "No right passage ids, so recall can't be measured",
    Flaw.UNANSWERABLE_WITH_IDS: "Tagged `unanswerable`, yet with right passage ids",
    Flaw.UNANSWERABLE_BY_ANOTHER_TAG: (
        "Tagged as having no answer, but only the tag `unanswerable` makes a refusal count as right"
    ),
    Flaw.REPEATED: "Asked more than once",
}


@dataclass(frozen=True, kw_only=True)
class GoldenSummary:
    """The field names are the keys of `golden --json`."""

    digest: str | None
    questions: int
    kinds: tuple[KindCount, ...]
    tags: dict[str, int]
    versions: tuple[Answered, ...]
    lacks: tuple[str, ...]


def summarise(study: Study) -> GoldenSummary:
    golden, kinds = study.golden, kind_counts(study.golden)
    return GoldenSummary(
        digest=golden_digest(golden) if golden else None,
        questions=len(golden),
        kinds=tuple(kinds),
        tags=tag_counts(golden),
        versions=tuple(answered_by_version(study)),
        lacks=(*(_kind_sentence(row) for row in kinds if not row.enough), *_flaw_sentences(golden)) if golden else (),
    )


def _kind_sentence(row: KindCount) -> str:
    if not row.questions:
        return f"No question is tagged `{row.kind}`. {_WHAT_TO_ADD[row.kind]}"
    return (
        f"Only {counted(row.questions, f'{row.kind} question')}: a version that gets "
        f"{'it' if row.questions == 1 else 'them all'} right could still be right on as few as "
        f"{percent(lowest_true_rate(row.questions))} of their kind. Add {ENOUGH - row.questions} or more."
    )


def _flaw_sentences(golden: Sequence[GoldenQuestion]) -> Iterator[str]:
    for flaw, questions in flaws(golden).items():
        if questions:
            ids = listed((question.question_id for question in questions), 3)
            yield f"{_FLAWS[flaw]}: {counted(len(questions), 'question')} ({ids})."


def holds_sentence(summary: GoldenSummary) -> str:
    kinds = listed(f"{row.questions:,} {row.kind}" for row in summary.kinds)
    return f"{counted(summary.questions, 'question')}, of which {kinds}."


def answered_table(summary: GoldenSummary) -> TextTable:
    def missing(row: Answered) -> str:
        return f"{len(row.missing):,} ({listed(row.missing, 3)})" if row.missing else "0"

    return table(
        "Which versions have answered it",
        ["Version", "Answered", "Not yet answered", "Other questions"],
        ([row.version, row.answered, missing(row), row.others] for row in summary.versions),
    )
