"""People's ratings in a table: a column for each reviewer, a column for each criterion, or a row for each rating."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from calibration.errors import InputError
from calibration.importers.grids import Grid
from calibration.importers.options import ImportOptions
from calibration.importers.values import text_of
from calibration.io.cells import is_gap
from calibration.io.columns import snake_case
from calibration.study.rubric import Rubric
from calibration.wording import listed


@dataclass(frozen=True)
class RatingColumn:
    """An empty `reviewer` or `criterion` is taken from each row."""

    column: str
    reviewer: str
    criterion: str

    def describe(self) -> str:
        return (
            "ratings" + (f" by {self.reviewer}" if self.reviewer else "") + (self.criterion and f" of {self.criterion}")
        )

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
        # A comment beside several reviewers' columns is nobody's in particular.
        comment = cell("comment") if not self.reviewer or self.column == roles.get("value") else ""
        reviewer = self.reviewer or cell("reviewer")
        return {"reviewer": reviewer, "criterion": criterion.name, "value": level, "comment": comment}


def _split(column: str, rubric: Rubric) -> tuple[str, str]:
    """`Ana: faithfulness` names a reviewer and a criterion. Either may be missing."""
    for criterion in sorted(rubric.rated, key=lambda each: -len(each.name)):
        words = r"[\W_]*".join(map(re.escape, snake_case(criterion.name).split("_")))
        rest, found = re.subn(rf"(?<![^\W_]){words}(?![^\W_])", " ", column, count=1, flags=re.IGNORECASE)
        if found:
            return rest.strip(" _-:/.,|()[]\n"), criterion.name
    return column, ""


def rating_columns(grid: Grid, roles: Mapping[str, str], declared: ImportOptions, rubric: Rubric) -> list[RatingColumn]:
    """A column is only taken for people's ratings where a reviewer is named, since a judge's scores look the same."""

    def criterion_for(column: str, named: str) -> str:
        if named or (declared.criterion and "criterion" not in roles):
            return rubric.require(named or declared.criterion or "").name
        if "criterion" in roles or len(rubric.rated) == 1:
            return "" if "criterion" in roles else rubric.rated[0].name
        raise InputError(
            f"{grid.path}: nothing says which criterion `{column}` rates. Give it with --criterion "
            f"({listed(each.name for each in rubric.rated)})."
        )

    asked = {snake_case(column): criterion for column, criterion in declared.ratings.items()}
    scores = {snake_case(metric) for metric in declared.metrics}
    everyones = "" if "reviewer" in roles else declared.reviewer or ""
    has_reviewer = "reviewer" in roles or bool(declared.reviewer)
    found = []
    for column in grid.columns:
        reviewer, criterion = _split(column, rubric)
        holds_levels = column == (roles.get("value") or roles.get("score")) or (criterion and not reviewer)
        if snake_case(column) in asked:
            reviewer = everyones if has_reviewer else reviewer or column
            found.append(RatingColumn(column, reviewer, criterion_for(column, asked[snake_case(column)] or criterion)))
        elif has_reviewer and holds_levels and snake_case(column) not in scores:
            found.append(RatingColumn(column, everyones, criterion_for(column, criterion)))
    return found
