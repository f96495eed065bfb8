"""The tables of a study: the file that holds each, and how raw rows become records."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from calibration.errors import InputError, Problem
from calibration.io.cells import column_name, explain, is_gap
from calibration.study import records
from calibration.study.rubric import Rubric
from calibration.wording import listed

# What a second row with the same key does: replaces the first and keeps it as history, fills in what the
# first left unknown, or is passed over.
OnRepeat = Literal["log", "fill", "ignore"]

# Optional numbers and times, in which `NaN` or `n/a` says that there is none.
_MAY_BE_UNKNOWN = frozenset({"seconds", "cost", "probability", "rated_at", "rubric_version"})


# There is one of each, and they are compared for every row read: by identity, then.
@dataclass(frozen=True, eq=False)
class Table:
    name: str
    file: str
    noun: str
    record: type[records.Record]
    on_repeat: OnRepeat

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


GOLDEN = Table("golden", "golden.jsonl", "golden question", records.GoldenQuestion, "fill")
ITEMS = Table("items", "items.jsonl", "answer", records.Item, "fill")
JUDGES = Table("judges", "judges.yaml", "judge", records.Judge, "fill")
MEMBERS = Table("members", "members.csv", "member", records.Member, "ignore")
BATCHES = Table("batches", "batches.csv", "draw", records.Batch, "ignore")
SAMPLES = Table("samples", "samples.csv", "sampled answer", records.Sample, "fill")
TASKS = Table("tasks", "tasks.csv", "task", records.Task, "ignore")
RATINGS = Table("ratings", "ratings.csv", "rating", records.Rating, "log")
PREFERENCES = Table("preferences", "preferences.csv", "preference", records.Preference, "log")
PASSAGE_MARKS = Table("passage_marks", "passage_marks.csv", "passage mark", records.PassageMark, "log")
DECISIONS = Table("decisions", "decisions.csv", "decision", records.Decision, "log")
SIGHTINGS = Table("sightings", "sightings.csv", "sighting", records.Sighting, "ignore")
SCORES = Table("scores", "scores.csv", "score", records.Score, "log")
JUDGE_PREFERENCES = Table(
    "judge_preferences", "judge_preferences.csv", "judge preference", records.JudgePreference, "log"
)

# Whatever a row refers to comes before it.
TABLES = (
    GOLDEN, ITEMS, JUDGES, MEMBERS, BATCHES, SAMPLES, TASKS, RATINGS, PREFERENCES, PASSAGE_MARKS, DECISIONS,
    SIGHTINGS, SCORES, JUDGE_PREFERENCES,
)  # fmt: skip


@dataclass
class Rows:
    """Records of one table from one file, each with the place that it came from."""

    table: Table
    path: Path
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
    path: Path,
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
            if table is SCORES:
                _settle_status(cells)
            elif table in (RATINGS, DECISIONS) and rubric and not _settle_level(cells, rubric):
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
    try:
        cells["value"] = criterion.level_of(cell)
    except ValueError:
        if is_gap(cell):
            return False
        raise
    return True
