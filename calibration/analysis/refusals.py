"""Telling an "I don't know" from other answers, and whether it was the right one."""

from collections.abc import Iterable, Sequence

from calibration.kernel.texts import refusal
from calibration.study.failure import Failure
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


def is_correct_refusal(item: Item, scores: Iterable[Score]) -> bool:
    return refusal_of(item, list(scores), has_text=False) == "declined"
