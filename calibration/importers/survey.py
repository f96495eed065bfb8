"""The columns and metrics of files, for asking the user how to read them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from calibration.errors import InputError
from calibration.importers.column_roles import find_roles
from calibration.importers.formats import format_of
from calibration.importers.joining.judge_names import criteria_for
from calibration.importers.metrics import CHANGED_DIRECTION
from calibration.importers.nested import unfolded
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import EMPTY, KEPT, NOT_READ, ParsedFile
from calibration.importers.recognise import read_files, span_format
from calibration.importers.source import Source, open_file
from calibration.io.columns import snake_case
from calibration.io.excel import WORKBOOK_SUFFIXES
from calibration.study.judge_name import JudgeName
from calibration.study.rubric import Rubric

# Without a direction these may be left out, and then could not be asked about.
_ALL_DIRECTIONS = dict.fromkeys(CHANGED_DIRECTION, "higher")


@dataclass
class Survey:
    """What some files hold, as it is read before the user has said more."""

    # What each column of a table is taken for; "" if for nothing.
    columns: dict[str, str] = field(default_factory=dict)
    # The criterion of each tool's metric; "" if it has none.
    metrics: dict[str, str] = field(default_factory=dict)
    # What each of a labelling tool's annotations is taken for.
    annotations: dict[str, str] = field(default_factory=dict)
    # Whether a table is the user's own, and has columns that nothing explains.
    needs_help: bool = False
    has_workbook: bool = False
    # For each file, whether it can have a version of its own. All spans are read as one, under the first file.
    is_run: list[bool] = field(default_factory=list)


def survey(paths: Sequence[Path], options: ImportOptions, rubric: Rubric) -> Survey:
    """Look the files over. One that can't be read yet is what the user is asked about, so its fault is not raised."""
    found = Survey(has_workbook=any(path.suffix.casefold() in WORKBOOK_SUFFIXES for path in paths))
    spans = [path for path in paths if span_format(path, options)]
    found.is_run = [path not in spans[1:] and path.suffix.casefold() not in (".yaml", ".xml") for path in paths]
    for path in (path for path in paths if path not in spans):
        with suppress(InputError):
            for source in open_file(path, options, rubric)[0]:
                _add(found, source.with_remembered_names())
    with suppress(InputError):
        for parsed in read_files(spans, options, rubric):
            if isinstance(parsed, ParsedFile):
                _add_parsed(found, parsed, rubric, options, is_table=False)
    return found


def _add(found: Survey, source: Source) -> None:
    file_format = format_of(source)
    try:
        parsed = file_format.read(replace(source, options=replace(source.options, directions=_ALL_DIRECTIONS)))
    except InputError:
        if file_format.is_table:
            roles = find_roles(source.grid.columns, source.options.columns)
            found.columns |= dict.fromkeys(unfolded(source.grid, roles.values()).columns, NOT_READ)
            found.columns |= {column: role for role, column in roles.items()}
            found.needs_help = True
        return
    if isinstance(parsed, ParsedFile):
        _add_parsed(found, parsed, source.rubric, source.options, is_table=file_format.is_table)


def _add_parsed(found: Survey, parsed: ParsedFile, rubric: Rubric, options: ImportOptions, *, is_table: bool) -> None:
    found.annotations |= {name: parsed.columns[name] for name in parsed.annotations}
    found.needs_help |= any(role in (KEPT, NOT_READ) for role in found.annotations.values())
    columns = {name: role for name, role in parsed.columns.items() if role != EMPTY and name not in parsed.annotations}
    if is_table and not parsed.tool:
        found.columns |= columns
        found.needs_help |= NOT_READ in columns.values()
        return
    # Of a tool's file, only what people may have added: the unread, and scores that could be a person's.
    own = {name: role for name, role in columns.items() if role == NOT_READ or name in parsed.could_be_ratings}
    found.columns |= own
    metrics = _metrics(parsed, rubric, options)
    found.metrics |= {name: criterion for name, criterion in metrics.items() if _bare(name) not in map(snake_case, own)}


def _metrics(parsed: ParsedFile, rubric: Rubric, options: ImportOptions) -> dict[str, str]:
    scores = {score.judge.name: score for row in parsed.rows for score in row.scores}
    criteria = {name: criteria_for(score, options, rubric)[0] for name, score in scores.items()}
    return {name: criterion if rubric.find(criterion) else "" for name, criterion in criteria.items()}


def _bare(judge: str) -> str:
    return snake_case(JudgeName.parse(judge).metric)
