"""Signs that an import, or an earlier one, was a mistake."""

from collections import defaultdict
from collections.abc import Iterable

from calibration.errors import Problem
from calibration.io.columns import snake_case
from calibration.study.judge_name import JudgeName
from calibration.study.merge import Merged
from calibration.study.model import Study
from calibration.study.records import Rating
from calibration.wording import counted


def overruled_values(before: Study, merged: Merged) -> Problem | None:
    """A warning where ratings or scores that counted would have other values."""
    if not (before.ratings or before.scores) or not merged.changed:
        return None
    ratings = {row.key: row.value for row in before.current_ratings}
    scores = {row.key: row.score for row in before.current_scores if row.score is not None}
    changed = {
        "rating": sum(ratings.get(row.key, row.value) != row.value for row in merged.study.current_ratings),
        "score": sum(scores.get(row.key, row.score) != row.score for row in merged.study.current_scores),
    }
    if not any(changed.values()):
        return None
    what = " and ".join(counted(count, noun) for noun, count in changed.items() if count)
    return Problem(f"This changes the value of {what} that the study already had.")


def judges_that_are_people(study: Study, column: str, ratings: Iterable[Rating]) -> list[str]:
    """The judges that an earlier import made of this column of ratings: they have its name and its values."""
    values = {rating.item_id: rating.value for rating in ratings}
    shared: dict[str, list[bool]] = defaultdict(list)
    for score in study.current_scores:
        if score.item_id in values and snake_case(JudgeName.parse(score.judge).metric) == snake_case(column):
            shared[score.judge].append(score.score == values[score.item_id])
    return [judge for judge, are_equal in shared.items() if all(are_equal)]
