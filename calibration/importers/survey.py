"""The columns and metrics of files, for asking the user how to read them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from calibration.errors import InputError
from calibration.importers.column_roles import find_roles
from calibration.importers.formats import format_of
from calibration.importers.grids import Grid
from calibration.importers.judge_names import criteria_for
from calibration.importers.metrics import CHANGED_DIRECTION
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.source import Source, open_file
from calibration.io.columns import snake_case
from calibration.io.excel import WORKBOOK_SUFFIXES
from calibration.study.judge_name import JudgeName
from calibration.study.rubric import Rubric

# Without a direction these may be left out, and then could not be asked about.
_ALL_METRICS = ImportOptions(directions=dict.fromkeys(CHANGED_DIRECTION, "higher"))


@dataclass
class Survey:
    """What some files hold, as it is read without options."""

    # What each column of a table is taken for; "" if for nothing.
    columns: dict[str, str] = field(default_factory=dict)
    # The criterion of each tool's metric; "" if it has none.
    metrics: dict[str, str] = field(default_factory=dict)
    # Whether a table is the user's own, and has columns that nothing explains.
    needs_help: bool = False
    has_workbook: bool = False


def survey(paths: Sequence[Path], rubric: Rubric) -> Survey:
    """Look the files over. One that can't be read yet is what the user is asked about, so its fault is not raised."""
    found = Survey(has_workbook=any(path.suffix.casefold() in WORKBOOK_SUFFIXES for path in paths))
    for path in paths:
        with suppress(InputError):
            for source in open_file(path, ImportOptions(), rubric)[0]:
                _add(found, source)
    return found


def _add(found: Survey, source: Source) -> None:
    file_format = format_of(source)
    try:
        parsed = file_format.read(replace(source, options=_ALL_METRICS))
    except InputError:
        if file_format.is_table:
            found.columns |= dict.fromkeys(source.grid.columns, "")
            found.columns |= {column: role for role, column in find_roles(source.grid.columns, {}).items()}
            found.needs_help = True
        return
    if not isinstance(parsed, ParsedFile):
        return
    if not parsed.tool:
        found.columns |= parsed.columns
        found.needs_help |= not all(parsed.columns.values())
        return
    metrics = _metrics(parsed, source.rubric)
    own = _own_columns(source.grid, parsed, metrics) if file_format.is_table else {}
    found.columns |= own
    found.metrics |= {name: criterion for name, criterion in metrics.items() if _bare(name) not in map(snake_case, own)}


def _metrics(parsed: ParsedFile, rubric: Rubric) -> dict[str, str]:
    scores = {score.judge.name: score for row in parsed.rows for score in row.scores}
    criteria = {name: criteria_for(score, ImportOptions(), rubric)[0] for name, score in scores.items()}
    return {name: criterion if rubric.find(criterion) else "" for name, criterion in criteria.items()}


def _own_columns(grid: Grid, parsed: ParsedFile, metrics: dict[str, str]) -> dict[str, str]:
    """The columns that people may have added to a tool's table: the unread, and metrics that no criterion claims."""
    filled = {name for _, row in grid.rows for name, cell in row.items() if cell not in (None, "")}
    unclaimed = {_bare(name) for name, criterion in metrics.items() if not criterion}
    return {
        column: role
        for column, role in parsed.columns.items()
        if column in filled and (not role or snake_case(column) in unclaimed)
    }


def _bare(judge: str) -> str:
    return snake_case(JudgeName.parse(judge).metric)
