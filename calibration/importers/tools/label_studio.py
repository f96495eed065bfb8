"""Label Studio's exports: JSON, JSON-MIN and CSV.

A task's data is read as a row of a plain table. An annotation's control gives ratings where a criterion has its name,
or the user has given it one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pydantic import BaseModel, ConfigDict

from calibration.errors import InputError
from calibration.importers.column_roles import ROLES, VERDICT_ROLES, find_roles
from calibration.importers.grids import object_grid
from calibration.importers.parsed import BOOKKEEPING, KEPT, NOT_READ, ParsedFile, ParsedRow
from calibration.importers.remedies import ImportRemedy
from calibration.importers.rows import parse_row
from calibration.importers.source import Source
from calibration.importers.tables.plain import read_table
from calibration.importers.tables.ratings import criterion_named
from calibration.importers.values import is_blank, score_in
from calibration.io.columns import snake_case
from calibration.io.files import MEGABYTE, read_text
from calibration.io.structured import text_of, value_in
from calibration.study.rubric import Criterion
from calibration.wording import counted, listed

CONFIG_FILE = "label_config.xml"

_FLAT_COLUMNS = frozenset({"annotation_id", "annotator", "lead_time"})
_FLAT_OWN = _FLAT_COLUMNS | {"id", "created_at", "updated_at", "agreement"}
# The key of a result's value that holds what the annotator gave.
_VALUE_KEYS = ("rating", "choices", "number", "selected", "text", "taxonomy")
_SIDES = {"left": "a", "right": "b", "none": "tie"}


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


class _Result(_Part):
    from_name: str = ""
    value: dict[str, Any] = {}


class _ExportedAnnotation(_Part):
    completed_by: Any = None
    result: list[_Result] = []
    was_cancelled: bool = False
    created_at: str | None = None
    updated_at: str | None = None
    lead_time: Any = None


class _ExportedTask(_Part):
    id: str = ""
    data: dict[str, Any]
    annotations: list[_ExportedAnnotation] = []


@dataclass(frozen=True)
class _Given:
    """What an annotator gave in one control. `kind` is one of `_VALUE_KEYS`, or "" for such as a marked region."""

    kind: str
    value: Any

    @classmethod
    def of(cls, cell: Any) -> "_Given":
        found = value_in(cell)
        if isinstance(found, list) and len(found) == 1:
            found = found[0]
        if not isinstance(found, dict):
            return cls("choices", found)
        kind = "" if "start" in found else next((key for key in _VALUE_KEYS if key in found), "")
        value = found[kind] if kind else found
        return cls(kind, value[0] if isinstance(value, list) and len(value) == 1 else value)


@dataclass(frozen=True)
class _Annotation:
    line: int
    reviewer: str
    given: dict[str, _Given]
    at: str | None
    seconds: float | None


@dataclass
class _Task:
    line: int
    id: str
    data: dict[str, Any]
    annotations: list[_Annotation] = field(default_factory=list)


def is_export(source: Source) -> bool:
    return _is_full(source) or set(map(snake_case, source.grid.columns)) >= _FLAT_COLUMNS


def _is_full(source: Source) -> bool:
    return {"data", "annotations"} <= set(source.grid.columns)


def read_export(source: Source) -> ParsedFile:
    grid, config = source.grid, _config_beside(source.path)
    outer = ParsedFile(path=source.path, kind="a Label Studio export", unit=grid.unit)
    if not is_export(source):
        raise InputError(f"{source.path}: this is not an export as Label Studio writes it. Use JSON, JSON-MIN or CSV.")
    tasks = _full_tasks(source, outer) if _is_full(source) else _flat_tasks(source, config, outer)
    controls = list(dict.fromkeys(name for task in tasks for each in task.annotations for name in each.given))
    data = object_grid(source.path, [(task.line, task.data) for task in tasks], grid.unit)
    # A path may start at the task or inside its data.
    columns = {role: name.removeprefix("data.") for role, name in source.options.columns.items()}
    options = replace(source.options, columns=columns, ratings={}, reviewer=None)
    parsed = read_table(Source(source.path, options, source.rubric, cells=data), kind=outer.kind)
    parsed.columns |= {
        f"data.{name}": parsed.columns[name] for name in columns.values() if _was_prefixed(name, source, parsed)
    }
    parsed.warnings += outer.warnings
    for name, role in outer.columns.items():
        parsed.columns.setdefault(name, role)
    criteria = {name: found for name in controls if (found := criterion_named(name, source.options, source.rubric))}
    reader = _Verdicts(parsed, criteria, config)
    by_line = {row.line: row for row in parsed.rows}
    for task in tasks:
        if task.line in by_line:
            reader.add(task, by_line[task.line])
    parsed.rows += reader.second_answers
    reader.account_for(controls, source)
    return parsed


def _was_prefixed(name: str, source: Source, parsed: ParsedFile) -> bool:
    return name in parsed.columns and f"data.{name}" in source.options.columns.values()


def _reviewer(given: Any) -> str:
    """An address where the export has one. Mostly it has only the annotator's number."""
    if isinstance(given, dict):
        given = given.get("email") or given.get("id")
    name = text_of(given).strip().removesuffix(".0")
    if not name:
        raise ValueError("an annotation has no annotator.")
    return f"annotator {name}" if name.isdigit() else name


def _full_tasks(source: Source, outer: ParsedFile) -> list[_Task]:
    tasks, skipped = [], 0
    for line, raw in source.grid.rows:
        with outer.at(line):
            exported = _ExportedTask.model_validate(
                raw | {key: value_in(raw.get(key)) for key in ("data", "annotations")}
            )
            task = _Task(line, exported.id, exported.data)
            for each in exported.annotations:
                if each.was_cancelled:
                    skipped += 1
                    continue
                given = {result.from_name: _Given.of(result.value) for result in each.result if result.from_name}
                at = each.updated_at or each.created_at
                task.annotations.append(
                    _Annotation(line, _reviewer(each.completed_by), given, at, score_in(each.lead_time)[0])
                )
        tasks.append(task)
        rest = {name: cell for name, cell in raw.items() if name not in ("data", "annotations") and "." not in name}
        outer.note(rest, {"id": KEPT, "predictions": NOT_READ, "drafts": NOT_READ, "meta": NOT_READ}, BOOKKEEPING)
    if skipped:
        outer.warn(f"annotators skipped {counted(skipped, 'task')}, which gives no rating.")
    return tasks


def _flat_tasks(source: Source, config: "_Config", outer: ParsedFile) -> list[_Task]:
    """JSON-MIN and CSV have a row for each annotation, with the task's data and the controls side by side."""
    grid = source.grid
    own = {snake_case(name): name for name in grid.columns if snake_case(name) in _FLAT_OWN}
    tasks: dict[tuple[str, ...], _Task] = {}
    by_task: dict[str, list[Mapping[str, Any]]] = {}
    names = [text_of(row.get(own.get("id", ""))).strip() or f"line {line}" for line, row in grid.rows]
    for name, (_, row) in zip(names, grid.rows, strict=True):
        by_task.setdefault(name, []).append(row)
    others = [name for name in grid.columns if name not in own.values()]
    controls = [name for name in others if _is_control(name, list(by_task.values()), source, config)]
    for name, (line, row) in zip(names, grid.rows, strict=True):
        cells = {role: row.get(column) for role, column in own.items()}
        data = {column: row.get(column) for column in others if column not in controls}
        # A row whose data was edited by hand is no longer the same task.
        task = tasks.setdefault((name, *map(text_of, data.values())), _Task(line, text_of(cells.get("id")), data))
        if given := {column: _Given.of(row[column]) for column in controls if not is_blank(row.get(column))}:
            with outer.at(line):
                at = text_of(cells.get("updated_at") or cells.get("created_at")) or None
                seconds = score_in(cells["lead_time"])[0]
                task.annotations.append(_Annotation(line, _reviewer(cells["annotator"]), given, at, seconds))
    roles = {"id": KEPT, "annotator": "reviewer", "lead_time": "seconds", "updated_at": "rated_at"}
    outer.columns |= {column: roles.get(name, BOOKKEEPING) for name, column in own.items()}
    outer.warn("this export leaves out the tasks that were only skipped. The JSON export has them.")
    return list(tasks.values())


def _is_control(column: str, tasks: Sequence[Sequence[Mapping[str, Any]]], source: Source, config: "_Config") -> bool:
    """Whether annotators filled the column in. A judge's score in the task's data must never pass for a rating."""
    if config.controls:
        return column in config.controls
    if snake_case(column) in map(snake_case, source.options.ratings):
        return True
    cells = [value_in(row[column]) for rows in tasks for row in rows if not is_blank(row.get(column))]
    if not VERDICT_ROLES.issuperset(find_roles([column], source.options.columns)) or any(map(_is_fraction, cells)):
        return False
    if any(len({text_of(row.get(column)) for row in rows}) > 1 for rows in tasks):
        return True
    if any(_Given.of(cell).kind in ("rating", "number", "selected") for cell in cells):
        return True
    criterion = criterion_named(column, source.options, source.rubric)
    labels = {label.casefold() for label in criterion.levels.values() if not label.isdigit()} if criterion else set()
    return bool(cells) and all(text_of(cell).strip().casefold() in labels for cell in cells)


def _is_fraction(cell: Any) -> bool:
    try:
        score = score_in(cell)[0]
    except ValueError:
        return False
    return score is not None and not score.is_integer()


@dataclass(frozen=True)
class _Config:
    """What the labelling interface says: the names of its controls, and the data on each side of a comparison."""

    controls: frozenset[str] = frozenset()
    sides: Mapping[str, Sequence[str]] = field(default_factory=dict)


def _config_beside(export: Path) -> _Config:
    path = export.with_name(CONFIG_FILE)
    if not path.is_file():
        return _Config()
    try:
        tags = list(ElementTree.fromstring(read_text(path, MEGABYTE)).iter())
    except ElementTree.ParseError as error:
        raise InputError(f"{path}: this is not valid XML ({error}).") from None
    shown = {tag.get("name"): tag.get("value", "").removeprefix("$") for tag in tags}
    sides = {
        tag.get("name", ""): [shown.get(name.strip(), "") for name in tag.get("toName", "").split(",")]
        for tag in tags
        if tag.tag == "Pairwise"
    }
    return _Config(frozenset(tag.get("name", "") for tag in tags if tag.get("toName")), sides)


class _Verdicts:
    """Turns annotations into ratings and preferences, and keeps those that no criterion claims."""

    def __init__(self, parsed: ParsedFile, criteria: Mapping[str, Criterion], config: _Config) -> None:
        self.parsed, self.criteria, self.config = parsed, criteria, config
        self.second_answers: list[ParsedRow] = []
        self._comments: set[str] = set()

    def add(self, task: _Task, row: ParsedRow) -> None:
        second: dict[str, ParsedRow] = {}
        kept = []
        for annotation in sorted(task.annotations, key=lambda each: (each.at or "", each.reviewer)):
            read = {name: given for name, given in annotation.given.items() if name in self.criteria}
            # The time is the whole annotation's.
            seconds = annotation.seconds / len(read) if read and annotation.seconds is not None else None
            said = {"reviewer": annotation.reviewer, "rated_at": annotation.at, "seconds": seconds}
            with self.parsed.at(annotation.line):
                for name, given in read.items():
                    criterion = self.criteria[name]
                    if given.kind == "selected":
                        self._prefer(name, given, said | {"criterion": criterion.name}, task, row, second)
                    else:
                        value = _level(name, given, criterion)
                        comment = "\n".join(self._comment(annotation))
                        row.ratings.append(said | {"criterion": criterion.name, "value": value, "comment": comment})
            if rest := {name: given.value for name, given in annotation.given.items() if name not in read}:
                kept.append({"annotator": annotation.reviewer, **dict(sorted(rest.items()))})
        row.keep(task_id=task.id, annotations=kept)
        row.unanswered = row.unanswered and not row.ratings

    def _comment(self, annotation: _Annotation) -> Iterator[str]:
        for name, given in annotation.given.items():
            if given.kind == "text" or snake_case(name) in ROLES["comment"]:
                self._comments.add(name)
                yield from map(text_of, given.value if isinstance(given.value, list) else [given.value])

    def _prefer(
        self, name: str, given: _Given, said: dict[str, Any], task: _Task, row: ParsedRow, second: dict[str, ParsedRow]
    ) -> None:
        sides, answers = self.config.sides.get(name, ()), self.parsed.fields_with("answer")
        if len(sides) != 2 or len(set(answers) & set(sides)) != 1 or not set(sides) <= task.data.keys():
            raise ValueError(
                f"`{name}` says only left or right. Save the project's labelling interface beside the export as "
                f"{CONFIG_FILE}: it must compare the answer with another field of the task."
            )
        if text_of(given.value) not in _SIDES:
            raise ValueError(f"`{name}` is {text_of(given.value)!r}, which is neither left nor right.")
        is_left = sides[0] in answers
        other = sides[1] if is_left else sides[0]
        if other not in second:
            shared = {
                key: value for key, value in row.details.items() if key not in ("steps", "model", "declined", "extra")
            }
            answer = parse_row(task.line, {"answer": task.data[other]}).answer
            second[other] = replace(
                row, item_id="", version=other, answer=answer, details=shared, scores=[], ratings=[], preferences=[]
            )
            second[other].compared_with = row
            self.second_answers.append(second[other])
            self.parsed.columns[other] = "answer of a second version"
        choice = _SIDES[given.value]
        if not is_left:
            choice = {"a": "b", "b": "a"}.get(choice, choice)
        second[other].preferences.append(said | {"choice": choice, "order_known": is_left})

    def account_for(self, controls: Sequence[str], source: Source) -> None:
        for name in controls:
            criterion = self.criteria.get(name)
            role = "comment" if name in self._comments else KEPT
            self.parsed.columns[name] = f"ratings of {criterion.name}" if criterion else role
        self.parsed.annotations = [name for name in controls if name not in self._comments]
        unclaimed = [name for name in self.parsed.annotations if name not in self.criteria]
        if unclaimed and source.rubric.criteria:
            self.parsed.warn(
                f"no criterion has the name of {listed((f'`{name}`' for name in unclaimed), 30)}, so those "
                "annotations are kept with the answers, but count as no ratings.",
                ImportRemedy.GIVE_ANNOTATION_A_CRITERION,
                name=unclaimed[0],
                criteria=listed(each.name for each in source.rubric.criteria),
            )


def _level(name: str, given: _Given, criterion: Criterion) -> float:
    try:
        return criterion.level_of(given.value)
    except ValueError as error:
        raise ValueError(f"in `{name}`, {error}") from None
