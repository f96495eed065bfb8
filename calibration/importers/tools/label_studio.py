"""Label Studio's exports: JSON, JSON-MIN and CSV. Each task becomes a table's row, with a column for each control."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from xml.etree import ElementTree

from pydantic import BaseModel, ConfigDict

from calibration.errors import InputError
from calibration.importers.grid import BY, OpenedSheet, find_roles
from calibration.importers.parsed import BOOKKEEPING, KEPT, NOT_READ, ParsedFile, ParsedRating, ParsedRow
from calibration.importers.rows import parse_row
from calibration.importers.scores_and_passages import score_in, score_or_word
from calibration.importers.tables.plain import read_table
from calibration.importers.tables.ratings import criterion_named
from calibration.io.columns import ROLES, VERDICT_ROLES, snake_case
from calibration.io.files import MEGABYTE, decode_text
from calibration.io.source import Source
from calibration.io.structured import is_blank, text_of, value_in
from calibration.study.scale import Choice
from calibration.wording import counted

CONFIG_FILE = "label_config.xml"

_FLAT_COLUMNS = frozenset({"annotation_id", "annotator", "lead_time"})
_FLAT_OWN = _FLAT_COLUMNS | {"id", "created_at", "updated_at", "agreement"}
# The key of a result's value that holds what the annotator gave.
_VALUE_KEYS = ("rating", "choices", "number", "selected", "text", "taxonomy")


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


class _Result(_Part):
    from_name: str = ""
    value: Any = None


class _Annotation(_Part):
    completed_by: Any = None
    result: list[_Result] = []
    was_cancelled: bool = False
    created_at: str | None = None
    updated_at: str | None = None
    lead_time: Any = None


class _Task(_Part):
    id: str = ""
    data: dict[str, Any]
    annotations: list[_Annotation] = []


@dataclass(frozen=True)
class _Config:
    """What the labelling interface says: the names of its controls, and the data on each side of a comparison."""

    controls: frozenset[str] = frozenset()
    sides: Mapping[str, Sequence[str]] = field(default_factory=dict)


def is_export(opened: OpenedSheet) -> bool:
    return {"data", "annotations"} <= opened.first.keys() or set(map(snake_case, opened.first)) >= _FLAT_COLUMNS


def read_export(opened: OpenedSheet) -> ParsedFile:
    if not is_export(opened):
        raise InputError(
            f"{opened.source}: this is not an export as Label Studio writes it. Use JSON, JSON-MIN or CSV."
        )
    outer = ParsedFile(source=opened.source, kind="a Label Studio export", unit=opened.sheet.unit)
    config, options = _config_beside(opened), opened.options
    tasks = _full_tasks(opened, outer) if "annotations" in opened.first else _flat_tasks(opened, config, outer)
    kinds = {
        r.from_name: _given(r.value)[0] for task in tasks.values() for each in task.annotations for r in each.result
    }
    criteria = {name: found.name for name in kinds if (found := criterion_named(name, options, opened.rubric))}
    comments = [name for name, kind in kinds.items() if kind == "text" or snake_case(name) in ROLES["comment"]]
    rows = {}
    for line, task in tasks.items():
        with outer.at(line):
            rows[line] = {**task.data, "task_id": task.id, **_responses(task, criteria, comments)}
    pairwise = {name: criteria.pop(name) for name in list(criteria) if kinds[name] == "selected"}
    # A path may start at the task or inside its data.
    columns = {role: name.removeprefix("data.") for role, name in options.columns.items()}
    columns |= dict.fromkeys(("reviewer", "value"), "")
    table = [(line, {name: cell for name, cell in row.items() if name not in pairwise}) for line, row in rows.items()]
    given = options.but(columns=columns, ratings=criteria, reviewer=None, criterion=None)
    parsed = read_table(opened.as_table(table, given), kind=outer.kind)
    parsed.columns |= {name: role for role, name in options.columns.items() if name[5:] in parsed.columns}
    parsed.columns = outer.columns | parsed.columns | dict.fromkeys(comments, "comment")
    parsed.warnings += outer.warnings
    parsed.unclaimed = list(dict.fromkeys([*parsed.unclaimed, *(name for name in kinds if name not in comments)]))
    for name, criterion in pairwise.items():
        _add_choices(parsed, rows, name, criterion, config)
    return parsed


def _given(cell: Any) -> tuple[str, Any]:
    """What an annotator gave in one control, after its kind: one of `_VALUE_KEYS`, or "" for such as a region."""
    found = value_in(cell)
    found = found[0] if isinstance(found, list) and len(found) == 1 else found
    if not isinstance(found, dict):
        return "choices", found
    kind = "" if "start" in found else next((key for key in _VALUE_KEYS if key in found), "")
    value = found[kind] if kind else found
    return kind, value[0] if isinstance(value, list) and len(value) == 1 else value


def _responses(task: _Task, criteria: Mapping[str, str], comments: Sequence[str]) -> dict[str, list[dict[str, Any]]]:
    found = defaultdict(list)
    for each in sorted(task.annotations, key=lambda each: each.updated_at or each.created_at or ""):
        person = each.completed_by
        # Mostly an export has only the annotator's number.
        name = text_of(person.get("email") or person.get("id") if isinstance(person, dict) else person).strip()
        if not name:
            raise ValueError("an annotation has no annotator.")
        name = name.removesuffix(".0")
        values = {result.from_name: _given(result.value)[1] for result in each.result if result.from_name}
        said = [values[control] for control in comments if control in values]
        comment = "\n".join(text_of(text) for own in said for text in (own if isinstance(own, list) else [own]))
        rated, seconds = sum(control in criteria for control in values), score_in(each.lead_time)
        # The time is the whole annotation's.
        details = {"rated_at": each.updated_at or each.created_at, "seconds": seconds and seconds / max(1, rated)}
        for control, value in values.items():
            response = {BY: f"annotator {name}" if name.isdigit() else name, "value": value}
            found[control].append(response | details | {"comment": comment} if control in criteria else response)
    return found


def _full_tasks(opened: OpenedSheet, outer: ParsedFile) -> dict[int, _Task]:
    tasks, skipped = {}, 0
    for line, raw in opened.sheet.records():
        with outer.at(line):
            task = tasks[line] = _Task.model_validate(raw | {k: value_in(raw.get(k)) for k in ("data", "annotations")})
        skipped += sum(each.was_cancelled for each in task.annotations)
        task.annotations = [each for each in task.annotations if not each.was_cancelled]
        rest = {name: cell for name, cell in raw.items() if name not in ("data", "annotations")}
        outer.note(rest, {"id": KEPT, "predictions": NOT_READ, "drafts": NOT_READ, "meta": NOT_READ}, BOOKKEEPING)
    if skipped:
        outer.warn(f"annotators skipped {counted(skipped, 'task')}, which gives no rating.")
    return tasks


def _flat_tasks(opened: OpenedSheet, config: _Config, outer: ParsedFile) -> dict[int, _Task]:
    """JSON-MIN and CSV have a row for each annotation, with the task's data and the controls side by side."""
    grid = opened.grid
    own = {snake_case(name): name for name in grid.columns if snake_case(name) in _FLAT_OWN}
    by_task = defaultdict(list)
    for line, row in grid.rows:
        by_task[text_of(row.get(own.get("id", ""))).strip() or line].append(row)
    others = [name for name in grid.columns if name not in own.values()]
    controls = [name for name in others if _is_control(name, list(by_task.values()), opened, config)]
    tasks: dict[tuple[str, ...], tuple[int, _Task]] = {}
    for line, row in grid.rows:
        cells = {role: text_of(row.get(column)).strip() or None for role, column in own.items()}
        data = {column: row.get(column) for column in others if column not in controls}
        # A row whose data was edited by hand is no longer the same task.
        key = (cells.get("id") or f"line {line}", *map(text_of, data.values()))
        task = tasks.setdefault(key, (line, _Task(id=cells.get("id") or "", data=data)))[1]
        if result := [{"from_name": name, "value": row[name]} for name in controls if not is_blank(row.get(name))]:
            task.annotations.append(
                _Annotation.model_validate(cells | {"completed_by": cells["annotator"], "result": result})
            )
    roles = {"id": KEPT, "annotator": "reviewer", "lead_time": "seconds", "updated_at": "rated_at"}
    outer.columns |= {column: roles.get(name, BOOKKEEPING) for name, column in own.items()}
    outer.warn("this export leaves out the tasks that were only skipped. The JSON export has them.")
    return dict(tasks.values())


def _is_control(
    column: str, tasks: Sequence[Sequence[Mapping[str, Any]]], opened: OpenedSheet, config: _Config
) -> bool:
    """Whether annotators filled the column in. A judge's score in the task's data must never pass for a rating."""
    if config.controls:
        return column in config.controls
    if snake_case(column) in map(snake_case, opened.options.ratings):
        return True
    cells = list(opened.grid.filled(column))
    if not VERDICT_ROLES.issuperset(find_roles([column], opened.options.roles)) or any(map(_is_fraction, cells)):
        return False
    if any(len({text_of(row.get(column)) for row in rows}) > 1 for rows in tasks):
        return True
    if any(_given(cell)[0] in ("rating", "number", "selected") for cell in cells):
        return True
    criterion = criterion_named(column, opened.options, opened.rubric)
    labels = (
        {label.casefold() for label in criterion.scale.labels.values() if not label.isdigit()} if criterion else set()
    )
    return bool(cells) and all(text_of(cell).strip().casefold() in labels for cell in cells)


def _is_fraction(cell: Any) -> bool:
    return "," not in str(cell) and isinstance(score := score_or_word(cell)[0], float) and not score.is_integer()


def _config_beside(opened: OpenedSheet) -> _Config:
    path = opened.source.path and opened.source.path.with_name(CONFIG_FILE)
    given = [each for each in opened.beside if each.file_name.casefold() == CONFIG_FILE]
    if not (found := [Source.of(path)] if path and path.is_file() else given):
        return _Config()
    try:
        tags = list(ElementTree.fromstring(decode_text(found[0].whole(MEGABYTE), found[0])).iter())
    except ElementTree.ParseError as error:
        raise InputError(f"{found[0]}: this is not valid XML ({error}).") from None
    shown = {tag.get("name"): tag.get("value", "").removeprefix("$") for tag in tags}
    sides = {
        tag.get("name", ""): [shown.get(name.strip(), "") for name in tag.get("toName", "").split(",")]
        for tag in tags
        if tag.tag == "Pairwise"
    }
    return _Config(frozenset(tag.get("name", "") for tag in tags if tag.get("toName")), sides)


def _add_choices(parsed: ParsedFile, rows: Mapping[int, Any], control: str, criterion: str, config: _Config) -> None:
    """The other side of a comparison is a version that is named for its field."""
    sides = config.sides.get(control, ())
    parsed.columns[control] = f"choices of {criterion}"
    others = [name for name in sides if parsed.columns.get(name, "answer") != "answer"]
    if len(sides) != 2 or len(others) != 1:
        parsed.fault = InputError(
            f"{parsed.source}: `{control}` says only left or right. Save the project's labelling interface beside the "
            f"export as {CONFIG_FILE}: it must compare the answer with another field of the task."
        )
        return
    other, is_left = others[0], others[0] == sides[1]
    parsed.columns[other] = "answer of a second version"
    for row in [each for each in parsed.rows if control in rows[each.line] and not each.compared_with]:
        shared = {key: cell for key, cell in row.details.items() if key not in ("steps", "model", "declined", "extra")}
        with parsed.at(row.line):
            answer = parse_row(row.line, {"answer": rows[row.line].get(other)}).answer
            second: ParsedRow = replace(row, item_id="", version=other, answer=answer, details=shared, scores=[])
            second.compared_with, second.ratings = row, []
            for each in rows[row.line][control]:
                choice = Choice(criterion).parse(each["value"])
                details = {"rated_at": each["rated_at"], "seconds": each["seconds"], "order_known": is_left}
                value = choice if is_left else {"a": "b", "b": "a"}.get(choice, choice)
                second.ratings.append(
                    ParsedRating(
                        column=control,
                        reviewer=each[BY],
                        criterion=criterion,
                        value=value,
                        of_pair=True,
                        details=details,
                    )
                )
        parsed.rows.append(second)
