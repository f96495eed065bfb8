"""Signs that an import, or an earlier one, was a mistake."""

from collections import defaultdict
from collections.abc import Iterable

from calibration.io.columns import snake_case
from calibration.study.judge_name import JudgeName
from calibration.study.merge import Merged
from calibration.study.model import Study
from calibration.study.records import Rating


def overrules_values(before: Study, merged: Merged) -> bool:
    """Whether a rating or a score that counted would have another value."""
    if not (before.ratings or before.scores) or not merged.changed:
        return False
    ratings = {row.key: row.value for row in before.current_ratings}
    scores = {row.key: row.score for row in before.current_scores if row.score is not None}
    if any(ratings.get(row.key, row.value) != row.value for row in merged.study.current_ratings):
        return True
    return any(scores.get(row.key, row.score) != row.score for row in merged.study.current_scores)


def judges_that_are_people(study: Study, column: str, ratings: Iterable[Rating]) -> list[str]:
    """The judges that an earlier import made of this column of ratings: they have its name and its values."""
    values = {rating.item_id: rating.value for rating in ratings}
    shared: dict[str, list[bool]] = defaultdict(list)
    for score in study.current_scores:
        if score.item_id in values and snake_case(JudgeName.parse(score.judge).metric) == snake_case(column):
            shared[score.judge].append(score.score == values[score.item_id])
    return [judge for judge, are_equal in shared.items() if all(are_equal)]
