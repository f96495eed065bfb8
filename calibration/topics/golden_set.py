"""What a golden set holds, what it lacks, and which versions have answered it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from calibration.content.section import TextTable, table
from calibration.gate_kernel.model import UNANSWERABLE
from calibration.stats.estimate import critical_value
from calibration.stats.rates import wilson
from calibration.study.golden import GoldenSet, folded, gist, golden_digest
from calibration.study.model import Study
from calibration.study.production import without_traces
from calibration.study.records import GoldenQuestion
from calibration.wording import counted, listed, percent

# With fewer of a kind, a version that fails one in four of them passes them all more than 5% of the time.
ENOUGH = 11
# A question is of a kind if one of its tags matches. The kind's own name always does.
KINDS = {
    "real": re.compile(r"real(?: users?| questions?)?|production|from (?:production|users|logs)"),
    "hard": re.compile(r"(?:very )?hard|difficult|tricky|trap|adversarial|edge cases?|multi ?hop.*"),
    UNANSWERABLE: re.compile(UNANSWERABLE),
    "conflicting": re.compile(r"conflict(?:s|ing)?(?: sources?)?|contradictory(?: sources?)?"),
}
_MEANS_UNANSWERABLE = re.compile(r"no answer|not answerable|un answerable|out of scope|impossible")


@dataclass(frozen=True, kw_only=True)
class KindCount:
    kind: str
    questions: int
    enough: bool


@dataclass(frozen=True, kw_only=True)
class Answered:
    version: str
    answered: int
    missing: tuple[str, ...]
    # The questions that it answered and that the set doesn't have.
    others: int


class Flaw(Enum):
    NO_REFERENCE = auto()
    NO_RELEVANT_IDS = auto()
    UNANSWERABLE_WITH_IDS = auto()
    UNANSWERABLE_BY_ANOTHER_TAG = auto()
    REPEATED = auto()


def _words(tag: str) -> str:
    return re.sub(r"[\W_]+", " ", tag.casefold()).strip()


def _of_kind(question: GoldenQuestion, kind: str) -> bool:
    return any(KINDS[kind].fullmatch(_words(tag)) for tag in question.tags)


def kind_counts(golden: Sequence[GoldenQuestion]) -> list[KindCount]:
    counts = {kind: sum(_of_kind(question, kind) for question in golden) for kind in KINDS}
    return [KindCount(kind=kind, questions=count, enough=count >= ENOUGH) for kind, count in counts.items()]


def tag_counts(golden: Sequence[GoldenQuestion]) -> dict[str, int]:
    """The most common first."""
    return dict(Counter(tag for question in golden for tag in sorted(folded(question.tags))).most_common())


def lowest_true_rate(questions: int) -> float:
    """How low the share of right answers could be for a version that gets all these questions right."""
    return wilson(1, questions, critical_value(0.95))[0]


def flaws(golden: Sequence[GoldenQuestion]) -> dict[Flaw, list[GoldenQuestion]]:
    """The questions that have each flaw."""
    unanswerable = [each for each in golden if UNANSWERABLE in folded(each.tags)]
    answerable = [each for each in golden if UNANSWERABLE not in folded(each.tags)]
    askings = Counter(map(gist, golden))
    return {
        Flaw.NO_REFERENCE: [q for q in answerable if not q.reference.strip()],
        Flaw.NO_RELEVANT_IDS: [q for q in answerable if not q.relevant_ids],
        Flaw.UNANSWERABLE_WITH_IDS: [q for q in unanswerable if q.relevant_ids],
        Flaw.UNANSWERABLE_BY_ANOTHER_TAG: [
            q for q in answerable if any(_MEANS_UNANSWERABLE.fullmatch(_words(tag)) for tag in q.tags)
        ],
        Flaw.REPEATED: [q for q in golden if askings[gist(q)] > 1],
    }


def answered_by_version(study: Study) -> Iterator[Answered]:
    study = without_traces(study)
    golden, inside, outside = GoldenSet(study.golden), defaultdict(set), defaultdict(set)
    for item in study.items:
        if question := golden.answered_by(item):
            inside[item.version].add(question.question_id)
        else:
            outside[item.version].add(item.question_id)
    for version in study.versions:
        missing = tuple(name for name in golden.by_id if name not in inside[version])
        yield Answered(version=version, answered=len(inside[version]), missing=missing, others=len(outside[version]))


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
