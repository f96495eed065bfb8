"""What the user says about files, where the files don't say it themselves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from calibration.errors import InputError
from calibration.identity import digest
from calibration.io.columns import snake_case
from calibration.io.credentials import is_secret
from calibration.study.records import Judge, Sample, SampleKind, option_value
from calibration.study.rubric import Rubric
from calibration.study.tables import (
    DECISIONS,
    ITEMS,
    JUDGE_PREFERENCES,
    JUDGES,
    PREFERENCES,
    RATINGS,
    SAMPLES,
    SCORES,
    Rows,
)
from calibration.wording import listed


def parse_pairs(flag: str, texts: Sequence[str], *, at_last: bool = False) -> dict[str, str]:
    """Read `NAME=VALUE` texts. `at_last` is for names that may hold a `=`, as `factual_correctness(mode=f1)` does."""
    pairs = {}
    for text in texts:
        name, separator, value = text.rpartition("=") if at_last else text.partition("=")
        if not separator or not name.strip():
            raise InputError(f"{flag} takes NAME=VALUE, not {text!r}.")
        pairs[name.strip()] = value.strip()
    return pairs


@dataclass(frozen=True, kw_only=True)
class ColumnNames:
    """What a team calls things in its files, as the fields of `ImportOptions` with these names."""

    columns: Mapping[str, str] = field(default_factory=dict)
    ratings: Mapping[str, str] = field(default_factory=dict)
    metrics: Mapping[str, str] = field(default_factory=dict)

    @property
    def fields(self) -> list[str]:
        return [*self.columns.values(), *self.ratings, *self.metrics]

    def under(self, rubric: Rubric) -> "ColumnNames":
        """Less those of a criterion that the rubric no longer has."""
        return replace(
            self,
            ratings={name: of for name, of in self.ratings.items() if not of or rubric.find(of)},
            metrics={name: of for name, of in self.metrics.items() if rubric.find(of)},
        )


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """How files are to be read."""

    version: str | None = None
    sample: SampleKind | None = None
    judge_model: str | None = None
    judge_options: Mapping[str, Any] = field(default_factory=dict)
    # The column that plays each role, such as `question`.
    columns: Mapping[str, str] = field(default_factory=dict)
    # Columns of one reviewer's ratings, each with its criterion or "".
    ratings: Mapping[str, str] = field(default_factory=dict)
    # The reviewer, and the criterion, of ratings that don't name theirs.
    reviewer: str | None = None
    criterion: str | None = None
    # The criterion of a metric, and whether `higher` or `lower` is better.
    metrics: Mapping[str, str] = field(default_factory=dict)
    directions: Mapping[str, str] = field(default_factory=dict)
    # The tool that wrote a table's scores.
    tool: str | None = None
    sheet: str | None = None
    # The name of a format, where the files are not to be recognised.
    format: str | None = None
    # A version for single files, in place of `version`.
    versions: Mapping[Path, str] = field(default_factory=dict)
    # What was said of columns in earlier imports. It applies to the files that have them.
    remembered: ColumnNames = field(default_factory=ColumnNames)

    def __post_init__(self) -> None:
        for name, value in self.judge_options.items():
            if is_secret(name, value):
                raise InputError(
                    f"The judge's option {name!r} looks like a secret. Options are written into files that get "
                    "committed, and a key makes no other judge, so leave it out."
                )

    @property
    def named_fields(self) -> list[str]:
        """Every column, field or metric that these options name."""
        return [name for name in (*self.columns.values(), *self.ratings, *self.metrics) if name]

    def with_remembered(self, fields: Collection[str]) -> "ImportOptions":
        """These options, with what is remembered of those of the fields that they say nothing about."""
        open_fields = set(map(snake_case, fields)) - set(map(snake_case, self.named_fields))
        given_roles = set(map(snake_case, self.columns))
        earlier = self.remembered
        columns = {
            role: name
            for role, name in earlier.columns.items()
            if role not in given_roles and snake_case(name) in open_fields
        }
        # With a reviewer named, one reviewer's column would pass for another's.
        by_column = {} if self.reviewer else earlier.ratings
        ratings = {name: of for name, of in by_column.items() if snake_case(name) in open_fields}
        metrics = {name: of for name, of in earlier.metrics.items() if snake_case(name) in open_fields}
        return replace(
            self,
            columns={**columns, **self.columns},
            ratings={**{name: self.criterion or of for name, of in ratings.items()}, **self.ratings},
            metrics={**metrics, **self.metrics},
        )

    def to_remember(self) -> ColumnNames:
        """What is remembered, with what these options say in its place."""
        # With a reviewer named, a column's name is not its reviewer's.
        ratings = {} if self.reviewer else {name: of or self.criterion or "" for name, of in self.ratings.items()}
        merged = replace(self, ratings=ratings, reviewer=None, criterion=None).with_remembered(self.remembered.fields)
        return ColumnNames(
            columns={snake_case(role): name for role, name in merged.columns.items() if name},
            ratings=merged.ratings,
            metrics=merged.metrics,
        )

    def completed(self, judge: Judge, path: Path) -> Judge:
        """The judge with the declared model and options. What the results say themselves can't be overruled."""
        said = Judge(name="", model=self.judge_model or "", options=option_value(dict(self.judge_options)))
        if differences := said.differences(judge):
            raise InputError(
                f"{path}: the results themselves say of {judge.name} that its {'; its '.join(differences)}."
            )
        return replace(judge, model=judge.model or said.model, options={**said.options, **judge.options})

    def applied_to(self, files: Sequence[Rows]) -> list[Rows]:
        """The rows of files that belong together, with what is declared of them."""
        files = list(files)
        for rows in files:
            if self.version and rows.table is ITEMS and (others := {i.version for i in rows.records} - {self.version}):
                raise InputError(
                    f"{rows.path}: its answers name their own version ({listed(sorted(others))}), not {self.version!r}."
                )
        if files and (self.judge_model or self.judge_options):
            files = [rows for rows in files if rows.table is not JUDGES] + [self._judges(files)]
        if files and self.sample:
            files.append(self.samples_of(files, self.sample))
        return files

    def _judges(self, files: Sequence[Rows]) -> Rows:
        judges = {
            row.judge: Judge(name=row.judge)
            for f in files
            if f.table in (SCORES, JUDGE_PREFERENCES)
            for row in f.records
        }
        judges |= {judge.name: judge for rows in files if rows.table is JUDGES for judge in rows.records}
        result = Rows(JUDGES, files[0].path, unit="judge")
        for position, judge in enumerate(judges.values(), start=1):
            result.add(position, self.completed(judge, files[0].path))
        return result

    def samples_of(self, files: Sequence[Rows], kind: SampleKind) -> Rows:
        """The labelled answers of these files or, where they bring no labels, all their answers."""
        labelled = {
            i for f in files if f.table in (RATINGS, PREFERENCES, DECISIONS) for row in f.records for i in row.item_ids
        }
        ids = labelled or {item.id for rows in files if rows.table is ITEMS for item in rows.records}
        ids -= {sample.item_id for rows in files if rows.table is SAMPLES for sample in rows.records}
        # Named by its content, so that importing the same files again adds nothing.
        batch = f"import-{kind}-{digest(sorted(ids))[7:15]}"
        result = Rows(SAMPLES, files[0].path, unit="answer")
        for position, item_id in enumerate(sorted(ids), start=1):
            result.add(position, Sample(item_id=item_id, batch=batch, kind=kind))
        return result
