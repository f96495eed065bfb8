"""Telling an "I don't know" from other answers, and whether it was the right one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from calibration.gate_kernel.texts import refusal
from calibration.study.failure import Failure
from calibration.study.model import Study
from calibration.study.records import Item, Score

# The criterion of a declines judge's scores: 1 where the answer declines, else 0.
DECLINES = "declines"


def refusal_of(item: Item, scores: Sequence[Score], *, has_text: bool) -> str | None:
    """The kernel's `refusal`, by all that is known of an answer. Without `has_text`, texts were not kept."""
    said = [score.score for score in scores if score.criterion.casefold() == DECLINES and score.status == "ok"]
    by_judge = all(score == 1 for score in said) if said else None
    return refusal(
        item.answer,
        unanswerable=item.unanswerable,
        declined=by_judge if item.declined is None else item.declined,
        blank=has_text and not item.answer.strip() and not item.steps,
        no_claim=any(s.status == "not_applicable" and s.failure is not Failure.MISSING_INPUT for s in scores),
    )


def unanswered_ids(study: Study) -> set[str]:
    """The answers that decline an answerable question or are blank, in a version whose texts the study has."""
    scores: dict[str, list[Score]] = defaultdict(list)
    for score in study.current_scores:
        scores[score.item_id].append(score)
    with_text = {item.version for item in study.items if item.answer.strip()}
    with_text |= {release.version for release in study.releases if release.baseline_version in with_text}
    return {i.id for i in study.items if refusal_of(i, scores[i.id], has_text=i.version in with_text) == "unanswered"}


def is_correct_refusal(item: Item, scores: Iterable[Score]) -> bool:
    return refusal_of(item, list(scores), has_text=False) == "declined"
