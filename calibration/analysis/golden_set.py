"""What a golden set holds, what it lacks, and which versions have answered it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calibration.stats.estimate import critical_value
from calibration.stats.rates import wilson
from calibration.study.golden import GoldenSet, folded, gist, golden_digest
from calibration.study.model import Study
from calibration.study.production import without_traces
from calibration.study.records import UNANSWERABLE, GoldenQuestion
from calibration.wording import counted, listed, percent

# With fewer of a kind, a version that fails one in four of them passes them all more than 5% of the time.
ENOUGH = 11


@dataclass(frozen=True)
class _Kind:
    tags: re.Pattern[str]
    what: str


# A question is of a kind if one of its tags matches. The kind's own name always does.
KINDS = {
    "real": _Kind(
        re.compile(r"real(?: users?| questions?)?|production|from (?:production|users|logs)"),
        "Add users' own, typos and all, from your logs or the Production page.",
    ),
    "hard": _Kind(
        re.compile(r"(?:very )?hard|difficult|tricky|trap|adversarial|edge cases?|multi ?hop.*"),
        "Add some that need several passages, or that invite a plausible wrong answer.",
    ),
    UNANSWERABLE: _Kind(
        re.compile(UNANSWERABLE),
        "Add some that the documents don't cover, where the right answer is to say so.",
    ),
    "conflicting": _Kind(
        re.compile(r"conflict(?:s|ing)?(?: sources?)?|contradictory(?: sources?)?"),
        "Add some on which two sources disagree, such as an old and a new policy.",
    ),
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


@dataclass(frozen=True, kw_only=True)
class GoldenSummary:
    """The field names are the keys of `golden --json`."""

    digest: str | None
    questions: int
    kinds: tuple[KindCount, ...]
    tags: dict[str, int]
    versions: tuple[Answered, ...]
    lacks: tuple[str, ...]


def _words(tag: str) -> str:
    return re.sub(r"[\W_]+", " ", tag.casefold()).strip()


def _of_kind(question: GoldenQuestion, kind: str) -> bool:
    return any(KINDS[kind].tags.fullmatch(_words(tag)) for tag in question.tags)


def _kind_sentence(row: KindCount) -> str:
    if not row.questions:
        return f"No question is tagged `{row.kind}`. {KINDS[row.kind].what}"
    floor = wilson(1, row.questions, critical_value(0.95))[0]
    return (
        f"Only {counted(row.questions, f'{row.kind} question')}: a version that gets "
        f"{'it' if row.questions == 1 else 'them all'} right could still be right on as few as {percent(floor)} of "
        f"their kind. Add {ENOUGH - row.questions} or more."
    )


def _flaws(golden: Sequence[GoldenQuestion]) -> Iterator[str]:
    unanswerable = [each for each in golden if UNANSWERABLE in folded(each.tags)]
    answerable = [each for each in golden if UNANSWERABLE not in folded(each.tags)]
    askings = Counter(map(gist, golden))
    found = {
        "No expected answer, so correctness can't be judged": [q for q in answerable if not q.reference.strip()],
        "No right passage ids, so recall can't be measured": [q for q in answerable if not q.relevant_ids],
        "Tagged `unanswerable`, yet with right passage ids": [q for q in unanswerable if q.relevant_ids],
        "Tagged as having no answer, but only the tag `unanswerable` makes a refusal count as right": [
            q for q in answerable if any(_MEANS_UNANSWERABLE.fullmatch(_words(tag)) for tag in q.tags)
        ],
        "Asked more than once": [q for q in golden if askings[gist(q)] > 1],
    }
    for flaw, questions in found.items():
        if questions:
            yield f"{flaw}: {counted(len(questions), 'question')} ({listed((q.question_id for q in questions), 3)})."


def _answered(study: Study) -> Iterator[Answered]:
    golden, inside, outside = GoldenSet(study.golden), defaultdict(set), defaultdict(set)
    for item in study.items:
        if question := golden.answered_by(item):
            inside[item.version].add(question.question_id)
        else:
            outside[item.version].add(item.question_id)
    for version in study.versions:
        missing = tuple(name for name in golden.by_id if name not in inside[version])
        yield Answered(version=version, answered=len(inside[version]), missing=missing, others=len(outside[version]))


def summarise(study: Study) -> GoldenSummary:
    golden = study.golden
    counts = {kind: sum(_of_kind(question, kind) for question in golden) for kind in KINDS}
    kinds = tuple(KindCount(kind=kind, questions=count, enough=count >= ENOUGH) for kind, count in counts.items())
    tags = Counter(tag for question in golden for tag in sorted(folded(question.tags)))
    return GoldenSummary(
        digest=golden_digest(golden) if golden else None,
        questions=len(golden),
        kinds=kinds,
        tags=dict(tags.most_common()),
        versions=tuple(_answered(without_traces(study))),
        lacks=(*(_kind_sentence(row) for row in kinds if not row.enough), *_flaws(golden)) if golden else (),
    )
