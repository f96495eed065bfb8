"""The columns and metrics of files, for asking the user how to read them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from calibration.errors import InputError
from calibration.importers.column_roles import find_roles
from calibration.importers.deepeval import CHANGED_DIRECTION
from calibration.importers.grids import Grid
from calibration.importers.judge_names import criteria_for
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import ParsedFile
from calibration.importers.recognise import open_file, read_rows
from calibration.io.columns import snake_case
from calibration.io.excel import WORKBOOK_SUFFIXES
from calibration.study.rubric import Rubric
from calibration.study.tables import Rows

# Without a direction these may be left out, and then could not be asked about.
_ALL_METRICS = ImportOptions(directions=dict.fromkeys(CHANGED_DIRECTION, "higher"))


@dataclass(frozen=True)
class Survey:
    # What each column of a table is taken for without options; "" if for nothing.
    columns: dict[str, str]
    # The criterion of each tool's metric; "" if it has none.
    metrics: dict[str, str]
    # Whether a table is the user's own, and has columns that nothing explains.
    needs_help: bool
    has_workbook: bool


def _opened(paths: Sequence[Path], rubric: Rubric) -> Iterator[tuple[Grid | ParsedFile, Rows | ParsedFile | None]]:
    """Files that can't be read yet are what the user is asked about, so their faults wait for the preview."""
    for path in paths:
        with suppress(InputError):
            for each in open_file(path, _ALL_METRICS)[0]:
                read = None
                with suppress(InputError):
                    read = read_rows(each, ImportOptions(), rubric) if isinstance(each, Grid) else each
                yield each, read


def survey(paths: Sequence[Path], rubric: Rubric) -> Survey:
    columns: dict[str, str] = {}
    metrics: dict[str, str] = {}
    needs_help = False
    for opened, read in _opened(paths, rubric):
        if isinstance(read, ParsedFile) and read.tool:
            measures = {measure.judge.name: measure for entry in read.entries for measure in entry.measures}
            for name, measure in measures.items():
                criterion = criteria_for(measure, ImportOptions(), rubric)[0]
                metrics[name] = criterion if rubric.find(criterion) else ""
            if isinstance(opened, Grid):  # people add their own columns to a tool's table
                filled = {name for _, row in opened.rows for name, cell in row.items() if cell not in (None, "")}
                unused = {snake_case(name.rpartition("/")[2]) for name in measures if not metrics[name]}
                own = [c for c, role in read.columns.items() if c in filled and (not role or snake_case(c) in unused)]
                columns |= {column: read.columns[column] for column in own}
                metrics = {
                    n: c for n, c in metrics.items() if snake_case(n.rpartition("/")[2]) not in map(snake_case, own)
                }
        elif isinstance(opened, Grid) and not isinstance(read, Rows):
            guessed = {column: role for role, column in find_roles(opened.columns, {}).items()}
            found = read.columns if read else dict.fromkeys(opened.columns, "") | guessed
            columns |= found
            needs_help |= read is None or not all(found.values())
    return Survey(columns, metrics, needs_help, any(path.suffix.casefold() in WORKBOOK_SUFFIXES for path in paths))
