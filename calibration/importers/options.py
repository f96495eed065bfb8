"""What the user says about files, where the files don't say it themselves."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from calibration.errors import InputError
from calibration.io.columns import ROLES, snake_case
from calibration.io.credentials import is_secret
from calibration.io.structured import text_of
from calibration.request import Flag, Request, numbered
from calibration.wording import listed

READ_AS = (
    "Read it as this, where it isn't recognised: otlp, phoenix, mlflow, langfuse, inspect, label-studio, ragas, "
    "deepeval, promptfoo, golden, study or table."
)
_REPEATED_ROLE = re.compile(r"(tags|contexts|answer)_(?:\d+|[a-h])")


def _one_column_each(columns: Mapping[str, Any]) -> dict[str, str]:
    found: dict[str, str] = {}
    for role, names in columns.items():
        for name in [names] if isinstance(names, str) else names:
            found[numbered(role, found)] = name
    return found


def _with_criteria(ratings: Any) -> Any:
    names = [ratings] if isinstance(ratings, str) else ratings
    return ratings if isinstance(ratings, Mapping) else dict.fromkeys(names, "")


Text = Annotated[str | None, BeforeValidator(lambda given: None if given is None else str(given).strip() or None)]
Pairs = Mapping[str, str]
# pydantic copies a default for each request.
_NONE: Pairs = {}


class ReadRequest(Request):
    """What `import` and the gate are both told."""

    version: Annotated[Text, Flag("V", "Names the file's version, or chooses among its several.")] = None
    judge_model: Annotated[Text, Flag("M", "The model behind the scores.")] = None
    judge_options: Annotated[Mapping[str, Any], Flag("K=V", "An option of the judge.", "--judge-option")] = _NONE
    columns: Annotated[
        Pairs,
        BeforeValidator(_one_column_each),
        Flag("ROLE=COLUMN", "The column or dotted path of the question, answer...", "--column"),
    ] = _NONE
    id_column: Annotated[Text, Flag("COLUMN", "Know questions by this id, not by their text.")] = None
    directions: Annotated[
        Pairs, Flag("METRIC=higher|lower", "Which way is better.", "--direction", has_free_names=True)
    ] = _NONE
    values: Annotated[
        Mapping[str, Any],
        Flag("WORD=[VALUE]", "What a cell stands for, or that it is none.", "--value", has_free_names=True),
    ] = _NONE
    environment: Annotated[Text, Flag("NAME", "Read only the traces of this environment.")] = None
    format: Annotated[Text, Flag("NAME", READ_AS)] = None


@dataclass(frozen=True, kw_only=True)
class ColumnNames:
    """What a team calls things in its files, as the fields of `ImportOptions` with these names."""

    columns: Pairs = field(default_factory=dict)
    ratings: Pairs = field(default_factory=dict)
    metrics: Pairs = field(default_factory=dict)

    @property
    def fields(self) -> list[str]:
        return [*self.columns.values(), *self.ratings, *self.metrics]


class ImportOptions(ReadRequest):
    sample: Annotated[Literal["random", "targeted"] | None, Flag(None, "How the rated answers were picked.")] = None
    ratings: Annotated[
        Pairs,
        BeforeValidator(_with_criteria),
        Flag("COLUMN[=CRITERION]", "People's ratings or choices.", has_free_names=True, may_lack_value=True),
    ] = _NONE
    metrics: Annotated[
        Pairs, Flag("METRIC=CRITERION", "What a judge's metric or column measures.", "--metric", has_free_names=True)
    ] = _NONE
    reviewer: Annotated[Text, Flag("NAME", "Who gave all the file's ratings.")] = None
    criterion: Annotated[Text, Flag("C", "For ratings that name none.")] = None
    tool: Annotated[Text, Flag("NAME", "The tool behind a plain table's scores.")] = None
    sheet: Annotated[Text, Flag("NAME", "Read only this sheet of a workbook.")] = None
    # A version for single files, by their names, in place of `version`.
    versions: Pairs = _NONE
    # What was said of columns in earlier imports. It applies to the files that have them.
    remembered: ColumnNames = ColumnNames()
    # The study's judges. A column with the name of one is that judge's.
    judges: tuple[str, ...] = ()
    # The flags that name the study, for a command that is printed.
    place: tuple[str, ...] = ()

    @classmethod
    def of(cls, **given: Any) -> "ImportOptions":
        options = super().of(**given)
        if secret := [name for name, value in options.judge_options.items() if is_secret(name, value)]:
            raise InputError(
                f"The judge's option {secret[0]!r} looks like a secret. Options are written into files that get "
                "committed, and a key makes no other judge, so leave it out."
            )
        return options

    @property
    def roles(self) -> dict[str, list[str]]:
        """The columns that are named for each role. A role with none is switched off."""
        found: dict[str, list[str]] = {"question_id": [self.id_column]} if self.id_column else {}
        for key, name in self.columns.items():
            role = repeated[1] if (repeated := _REPEATED_ROLE.fullmatch(snake_case(key))) else snake_case(key)
            if role not in ROLES:
                raise InputError(f"A column can't have the role {key!r}. The roles are: {listed(ROLES, len(ROLES))}.")
            found.setdefault(role, []).extend(filter(None, [name]))
        return found

    @property
    def named_columns(self) -> list[str]:
        return [name for names in self.roles.values() for name in names]

    @property
    def named_fields(self) -> list[str]:
        """Every column, field or metric that these options name."""
        return [*self.named_columns, *self.ratings, *self.metrics]

    def meaning(self, cell: Any) -> Any:
        """What the user said that the cell stands for, else the cell."""
        if not self.values:
            return cell
        word = text_of(cell).strip().casefold()
        return next((meant for said, meant in self.values.items() if said.casefold() == word), cell)

    def with_remembered(self, fields: Collection[str]) -> "ImportOptions":
        """These options, with what is remembered of those of the fields that they say nothing about."""
        open_fields = set(map(snake_case, fields)) - set(map(snake_case, self.named_fields))
        earlier = self.remembered
        columns = {
            role: name
            for role, name in earlier.columns.items()
            if _REPEATED_ROLE.sub(r"\1", role) not in self.roles and snake_case(name) in open_fields
        }
        # With a reviewer named, one reviewer's column would pass for another's.
        by_column = {} if self.reviewer else earlier.ratings
        ratings = {name: self.criterion or of for name, of in by_column.items() if snake_case(name) in open_fields}
        metrics = {name: of for name, of in earlier.metrics.items() if snake_case(name) in open_fields}
        return self.but(
            columns={**columns, **self.columns},
            ratings={**ratings, **self.ratings},
            metrics={**metrics, **self.metrics},
        )

    def to_remember(self) -> ColumnNames:
        """What is remembered, with what these options say in its place."""
        # With a reviewer named, a column's name is not its reviewer's.
        ratings = {} if self.reviewer else {name: of or self.criterion or "" for name, of in self.ratings.items()}
        merged = self.but(ratings=ratings, reviewer=None, criterion=None).with_remembered(self.remembered.fields)
        columns = {**merged.columns, "question_id": self.id_column or merged.columns.get("question_id", "")}
        return ColumnNames(
            columns={snake_case(role): name for role, name in columns.items() if name},
            ratings=merged.ratings,
            metrics=merged.metrics,
        )
