"""The tables of a study: the file that holds each, and how raw rows become records."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from calibration.errors import InputError, Problem
from calibration.io.cells import explain, is_gap
from calibration.io.columns import column_name
from calibration.study import records
from calibration.study.records import Subject
from calibration.study.rubric import Rubric
from calibration.wording import listed

# What a second row with the same key does: replaces the first and keeps it as history, fills in what the
# first left unknown, or is passed over.
OnRepeat = Literal["log", "fill", "ignore"]

# Optional numbers and times, in which `NaN` or `n/a` says that there is none.
_MAY_BE_UNKNOWN = frozenset({"seconds", "cost", "probability", "rated_at", "rubric_version"})
# The columns that hold each kind of name. A row with the first belongs to the one that it names.
_NAME_COLUMNS = {
    Subject.REVIEWER: ("reviewer", "lead", "decided_by"),
    Subject.VERSION: ("version", "baseline_version", "anchor_version", "reference_version", "release"),
    Subject.JUDGE: ("judge",),
    Subject.BATCH: ("batch",),
}


# There is one of each, and they are compared for every row read: by identity, then.
@dataclass(frozen=True, eq=False)
class Table:
    name: str
    file: str
    noun: str
    record: type[records.Record]
    on_repeat: OnRepeat
    # What its `name` column names.
    lists: Subject | None = None

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in dataclasses.fields(self.record) if column.name != "extra")

    @cached_property
    def required(self) -> tuple[str, ...]:
        missing = dataclasses.MISSING
        fields = dataclasses.fields(self.record)
        needed = tuple(f.name for f in fields if f.default is missing and f.default_factory is missing)
        return (*needed, "score") if self.record is records.Score else needed

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.record)

    @cached_property
    def answer_columns(self) -> tuple[str, ...]:
        return tuple(name for name in ("item_id", "item_a", "item_b") if name in self.columns)

    def owner_column(self, subject: Subject) -> str | None:
        """The column that says which reviewer, version, judge or batch a row belongs to."""
        column = "name" if self.lists is subject else _NAME_COLUMNS[subject][0]
        return column if column in self.columns else None

    def name_columns(self, subject: Subject) -> tuple[str, ...]:
        """Every column that holds such a name, whatever else the row says."""
        own = ("name",) if self.lists is subject else ()
        return (*own, *(name for name in _NAME_COLUMNS[subject] if name in self.columns))

    def differences(self, old: records.Record, new: records.Record) -> dict[str, Any]:
        """The fields of `new` that differ from those of `old`."""
        return {n: getattr(new, n) for n in (*self.columns, "extra") if getattr(new, n) != getattr(old, n)}


GOLDEN = Table("golden", "golden.jsonl", "golden question", records.GoldenQuestion, "fill")
ITEMS = Table("items", "items.jsonl", "answer", records.Item, "fill")
JUDGES = Table("judges", "judges.yaml", "judge", records.Judge, "fill", Subject.JUDGE)
MEMBERS = Table("members", "members.csv", "member", records.Member, "ignore", Subject.REVIEWER)
BATCHES = Table("batches", "batches.csv", "draw", records.Batch, "ignore", Subject.BATCH)
SAMPLES = Table("samples", "samples.csv", "sampled answer", records.Sample, "fill")
CHANCES = Table("chances", "chances.csv", "chance", records.Chance, "ignore")
TASKS = Table("tasks", "tasks.csv", "task", records.Task, "ignore")
RATINGS = Table("ratings", "ratings.csv", "rating", records.Rating, "log")
READINGS = Table("readings", "readings.csv", "reading", records.Reading, "log")
PREFERENCES = Table("preferences", "preferences.csv", "preference", records.Preference, "log")
PASSAGE_MARKS = Table("passage_marks", "passage_marks.csv", "passage mark", records.PassageMark, "log")
DECISIONS = Table("decisions", "decisions.csv", "decision", records.Decision, "log")
SIGHTINGS = Table("sightings", "sightings.csv", "sighting", records.Sighting, "ignore")
SCORES = Table("scores", "scores.csv", "score", records.Score, "log")
JUDGE_PREFERENCES = Table(
    "judge_preferences", "judge_preferences.csv", "judge preference", records.JudgePreference, "log"
)
PLANTED = Table("planted", "planted.jsonl", "planted answer", records.PlantedAnswer, "log")
# The `item_id` of each is the id of a planted answer.
PLANTED_SCORES = Table("planted_scores", "planted_scores.csv", "planted answer's score", records.Score, "log")
FAILURE_CHOICES = Table("failure_choices", "failure_choices.csv", "failure choice", records.FailureChoice, "log")
RELEASES = Table("releases", "releases.jsonl", "release", records.Release, "log")
RELEASE_DECISIONS = Table(
    "release_decisions", "release_decisions.csv", "release decision", records.ReleaseDecision, "log"
)
EXCLUSIONS = Table("exclusions", "exclusions.csv", "exclusion", records.Exclusion, "ignore")
SETTINGS = Table("settings", "settings.jsonl", "setting", records.Setting, "log")

# Whatever a row refers to comes before it.
TABLES = (
    GOLDEN, ITEMS, JUDGES, MEMBERS, BATCHES, SAMPLES, CHANCES, TASKS, RATINGS, READINGS, PREFERENCES, PASSAGE_MARKS,
    DECISIONS, SIGHTINGS, PLANTED, SCORES, JUDGE_PREFERENCES, PLANTED_SCORES, FAILURE_CHOICES, RELEASES,
    RELEASE_DECISIONS, EXCLUSIONS, SETTINGS,
)  # fmt: skip
# What reviewers do, how it was drawn for them, and what judges do.
WORK = (RATINGS, READINGS, PREFERENCES, PASSAGE_MARKS)
DESIGN = (BATCHES, SAMPLES, CHANCES, TASKS)
JUDGED = (SCORES, JUDGE_PREFERENCES, PLANTED_SCORES)
# Once any of these has a row, the rubric is in use, and a change to it makes a new version.
UNDER_A_RUBRIC = tuple(table for table in TABLES if "rubric_version" in table.columns)


@dataclass
class Rows:
    """Records of one table from one file, each with the place that it came from."""

    table: Table
    # What messages call the file.
    path: object
    records: list[Any] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    unit: str = "line"
    # Rows that later ones have replaced, as `export` writes them.
    history: bool = False
    warnings: list[Problem] = field(default_factory=list)
    # The file's header, where it is the user's own.
    columns: tuple[str, ...] = ()

    def where(self, index: int) -> str:
        return f"{self.path}, {self.unit} {self.lines[index]}"

    def add(self, line: int, record: Any) -> None:
        self.records.append(record)
        self.lines.append(line)


def parse_rows(
    table: Table,
    path: object,
    raw_rows: Iterable[tuple[int, Mapping[str, Any]]],
    rubric: Rubric | None,
    unit: str = "line",
) -> Rows:
    rows = Rows(table, path, unit=unit)
    known: dict[str, str | None] = {}
    unrated = []
    for line, raw in raw_rows:
        cells: dict[str, Any] = {}
        for name, cell in raw.items():
            if name not in known:
                known[name] = column_name(name) if column_name(name) in table.columns else None
            if cell is None or cell == "" or (known[name] in _MAY_BE_UNKNOWN and is_gap(cell)):
                continue
            if (column := known[name]) is None:
                cells.setdefault("extra", {})[name] = cell
            elif cell == cell or column == "score":  # pandas writes NaN for any missing value
                cells[column] = cell
        try:
            if table.record is records.Score:
                _settle_status(cells)
            elif table in (RATINGS, READINGS, DECISIONS) and rubric and not _settle_level(cells, rubric):
                unrated.append(line)
                continue
            rows.add(line, table.adapter.validate_python(cells))
        except ValidationError as error:
            raise InputError(f"{path}, {unit} {line}: {explain(error)}") from None
        except ValueError as error:
            raise InputError(f"{path}, {unit} {line}: {error}") from None
    if unrated:
        rows.warnings.append(
            Problem(f"{path}: rows without a value were left out as not rated ({unit} {listed(unrated, 5)}).")
        )
    return rows


def _settle_status(cells: dict[str, Any]) -> None:
    if is_gap(cells.get("score")):
        status = column_name(str(cells.get("status", "")).casefold())
        if status == "ok":
            raise ValueError("the status is `ok`, but there is no score.")
        if str(cells.pop("score", "")).strip().casefold() == "nan" and not status:
            cells["was_nan"] = True
        cells["status"] = status or "failed"


def _settle_level(cells: dict[str, Any], rubric: Rubric) -> bool:
    """Turn the row's value into a level of its criterion. False if the row has no value."""
    if "criterion" not in cells:
        raise ValueError("`criterion` is missing.")
    then = rubric.as_of(str(cells["rubric_version"]).strip()) if "rubric_version" in cells else rubric
    criterion = then.require(str(cells["criterion"]))
    cell = cells.get("value", "")
    if criterion.scale.for_pairs:
        raise ValueError(f"{criterion.name!r} is only for pairs, so it takes preferences, not ratings.")
    try:
        cells["value"] = criterion.scale.parse(cell)
    except ValueError:
        if is_gap(cell):
            return False
        raise
    return True
