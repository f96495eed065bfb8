"""Putting the figures on retrieval together."""

from calibration.analysis.evidence import Evidence
from calibration.errors import InputError
from calibration.stats.retrieval import DEFAULT_K, MAX_K, at_k
from calibration.study.golden import golden_digest
from calibration.topics.retrieval.figures import measured
from calibration.topics.retrieval.marks import NO_RECALL, Marks
from calibration.topics.retrieval.right_ids import RightIds
from calibration.topics.retrieval.rows import Retrieval
from calibration.topics.retrieval.triage import splits, triaged


def _criteria(evidence: Evidence, criterion: str | None) -> list[str]:
    if criterion is None:
        return list(evidence.labels)
    if (wanted := evidence.study.rubric.require(criterion)).scale.for_pairs:
        raise InputError(f"{wanted.name!r} is only for pairs, so no answer is rejected on it.")
    return [wanted.name]


def retrieval_from(evidence: Evidence, k: int = DEFAULT_K, criterion: str | None = None) -> Retrieval:
    """Compute every figure on retrieval, for the first `k` passages.

    Triage takes the answers that were rejected on `criterion` or, without one, on any.
    """
    if not 1 <= k <= MAX_K:
        raise InputError(f"k must be from 1 to {MAX_K:,}, not {k}.")
    right, marks, golden = RightIds(evidence.items), Marks(evidence), evidence.study.golden
    by_answer = {
        item.id: at_k(item.context_ids, right.usable[item.id], k) for item in evidence.items if item.id in right.usable
    }
    by_ids = measured(evidence, by_answer, right.why_none(), {})
    criteria = _criteria(evidence, criterion)
    # A system without passages, such as a summariser, has no two halves.
    rejected = triaged(evidence, right, marks, criteria) if marks.retrieving else []
    return Retrieval(
        k=k,
        golden_digest=golden_digest(golden) if golden else None,
        versions=by_ids.versions,
        tags=by_ids.tags,
        differences=by_ids.differences,
        marked=measured(evidence, marks.figures(k, without=by_answer), {}, {"recall": NO_RECALL}),
        marks_alpha=marks.alpha(),
        passage_judges=tuple(marks.judges()),
        triage=tuple(splits(evidence, rejected)),
        rejected=tuple(rejected),
        notes=tuple(right.notes(k)),
    )
