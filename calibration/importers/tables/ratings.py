"""People's ratings in a table: a column for each reviewer, a column for each criterion, or a row for each rating."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from calibration.errors import InputError
from calibration.importers.grids import Grid
from calibration.importers.options import ImportOptions
from calibration.importers.remedies import ImportRemedy
from calibration.io.cells import is_gap
from calibration.io.columns import snake_case
from calibration.io.structured import text_of
from calibration.study.rubric import Criterion, Rubric
from calibration.wording import listed


@dataclass(frozen=True)
class RatingColumn:
    """A column of people's ratings. An empty `reviewer` or `criterion` is taken from each row."""

    column: str
    reviewer: str
    criterion: str
    # Whether the row's comment is this reviewer's.
    has_comment: bool = False

    def describe(self) -> str:
        by = f" by {self.reviewer}" if self.reviewer else ""
        of = f" of {self.criterion}" if self.criterion else ""
        return f"ratings{by}{of}"

    def read(self, row: Mapping[str, Any], roles: Mapping[str, str], rubric: Rubric) -> dict[str, Any] | None:
        def cell(role: str) -> str:
            return text_of(row.get(roles.get(role, "")))

        value = text_of(row.get(self.column))
        if not value.strip():
            return None
        criterion = rubric.require(self.criterion or cell("criterion"))
        try:
            level = criterion.level_of(value)
        except ValueError as error:
            if is_gap(value):
                return None
            raise ValueError(f"in `{self.column}`, {error}") from None
        comment = cell("comment") if self.has_comment else ""
        reviewer = self.reviewer or cell("reviewer")
        return {"reviewer": reviewer, "criterion": criterion.name, "value": level, "comment": comment}


def _split(column: str, rubric: Rubric) -> tuple[str, str]:
    """The reviewer and the criterion that a header such as `Ana: faithfulness` names. Either may be missing."""
    for criterion in sorted(rubric.rated, key=lambda each: -len(each.name)):
        words = r"[\W_]*".join(map(re.escape, snake_case(criterion.name).split("_")))
        rest, found = re.subn(rf"(?<![^\W_]){words}(?![^\W_])", " ", column, count=1, flags=re.IGNORECASE)
        if found:
            return rest.strip(" _-:/.,|()[]\n"), criterion.name
    return column, ""


def rating_columns(grid: Grid, roles: Mapping[str, str], options: ImportOptions, rubric: Rubric) -> list[RatingColumn]:
    """The columns of people's ratings. They need a named reviewer, since a judge's scores look the same."""

    def criterion_for(column: str, named: str) -> str:
        if named or (options.criterion and "criterion" not in roles):
            return rubric.require(named or options.criterion or "").name
        if "criterion" in roles:
            return ""
        if len(rubric.rated) == 1:
            return rubric.rated[0].name
        raise InputError(
            f"{grid.path}: nothing says which criterion `{column}` rates.",
            remedy=ImportRemedy.NAME_CRITERION,
            criteria=listed(each.name for each in rubric.rated),
        )

    asked = {snake_case(column): criterion for column, criterion in options.ratings.items()}
    scores = {snake_case(metric) for metric in options.metrics}
    sole_reviewer = "" if "reviewer" in roles else options.reviewer or ""
    has_reviewer = "reviewer" in roles or bool(options.reviewer)
    found = []
    for column in grid.columns:
        reviewer, criterion = _split(column, rubric)
        holds_levels = column == (roles.get("value") or roles.get("score")) or (criterion and not reviewer)
        if snake_case(column) in asked:
            reviewer = sole_reviewer if has_reviewer else reviewer or column
            found.append(RatingColumn(column, reviewer, criterion_for(column, asked[snake_case(column)] or criterion)))
        elif has_reviewer and holds_levels and snake_case(column) not in scores:
            found.append(RatingColumn(column, sole_reviewer, criterion_for(column, criterion)))
    # A comment beside several reviewers' columns is nobody's in particular.
    is_one_reviewer = len({each.reviewer for each in found}) == 1
    return [replace(each, has_comment=is_one_reviewer) for each in found]


def criterion_named(name: str, options: ImportOptions, rubric: Rubric) -> Criterion | None:
    """The criterion that people's annotations under this name rate: as the user said, else that of the same name."""
    options = options.with_remembered([name])
    said = {snake_case(each): criterion for each, criterion in options.ratings.items()}
    wanted = said.get(snake_case(name), "") or (options.criterion if snake_case(name) in said else None)
    if wanted and rubric.criteria:
        return rubric.require(wanted)
    return next((each for each in rubric.criteria if snake_case(each.name) == snake_case(name)), None)
