"""Telling what files are, and handing each to its reader. A new format is a module with two functions, and a line."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from calibration.errors import InputError, Problem
from calibration.importers.grid import OpenedSheet
from calibration.importers.joining.identity import version_in_name
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import NOT_READ, ParsedFile
from calibration.importers.tables import golden, plain, study_tables
from calibration.importers.tools import deepeval, inspect_ai, label_studio, promptfoo, ragas
from calibration.importers.tracing import tools as tracing
from calibration.importers.tracing.rows import read_traces
from calibration.io import source as files
from calibration.io.columns import column_name
from calibration.io.source import Source
from calibration.study.folder import RUBRIC_FILE, STUDY_FILE, read_study_file, read_table
from calibration.study.rubric import Rubric
from calibration.study.tables import GOLDEN, ITEMS, RATINGS, SCORES, TABLES, Rows
from calibration.wording import listed, quoted

SUFFIXES = (*files.SUFFIXES, ".yaml", ".xml")
# People give the other tables' names to files of their own too.
_KNOWN_BY_NAME = {table.file: table for table in TABLES if table not in (GOLDEN, ITEMS, RATINGS, SCORES)}


@dataclass(frozen=True)
class Format:
    name: str
    recognise: Callable[[OpenedSheet], bool]
    # It gives `Rows` for one of a study's tables as it stands. Spans straddle files, and are all read at once.
    read: Callable[[OpenedSheet], Rows | ParsedFile] | None
    # Whether it is told by all its rows. The others are told by how they open.
    is_table: bool = True


# The first that recognises a file reads it, so the more particular come first.
FORMATS = (
    *(Format(name, partial(tracing.is_from, name), None, is_table=False) for name in tracing.TOOLS),
    Format("inspect", inspect_ai.is_log, inspect_ai.read_log, is_table=False),
    Format("deepeval", deepeval.is_test_run, deepeval.read_test_run, is_table=False),
    Format("promptfoo", promptfoo.is_results, promptfoo.read_results, is_table=False),
    Format("promptfoo", promptfoo.is_csv, promptfoo.read_csv, is_table=False),
    Format("label-studio", label_studio.is_export, label_studio.read_export, is_table=False),
    Format("study", study_tables.is_study_table, study_tables.read_study_table),
    Format("golden", golden.is_golden, golden.read_golden),
    Format("deepeval", deepeval.is_dataset, deepeval.read_dataset),
    Format("ragas", ragas.is_ragas, ragas.read_ragas),
    Format("table", lambda _: True, plain.read_table),
)
NAMES = tuple(sorted({each.name for each in FORMATS}))


def format_of(opened: OpenedSheet, *, any_table: bool = False) -> Format:
    """The format that the user named, else the first that recognises it. `any_table` spares reading all its rows."""
    candidates = [each for each in FORMATS if not (any_table and each.is_table) or each is FORMATS[-1]]
    if name := opened.given.format:
        candidates = [each for each in FORMATS if each.name == re.sub(r"[\s_]+", "-", name.casefold())]
        if not candidates:
            raise InputError(f"There is no format {name!r}. The formats are: {listed(NAMES, len(NAMES))}.")
    elif {"format_version", "rules"} <= opened.outermost.keys():
        raise InputError(f"{opened.source}: this is a thresholds file, which is for `gate` and holds no answers.")
    return next((each for each in candidates if each.recognise(opened)), candidates[-1])


def open_sheets(
    source: Source, options: ImportOptions, rubric: Rubric, beside: Sequence[Source] = (), names: Sequence[str] = ()
) -> tuple[list[OpenedSheet], list[str]]:
    """The sheets that have known columns (else the first), and the titles of the others."""
    if source.file_name.casefold().startswith("promptfooconfig"):
        raise InputError(
            f"{source}: this is promptfoo's configuration, which holds no results. Use the file from "
            "`promptfoo eval -o results.json`."
        )
    names = [*names, *options.named_fields, *options.remembered.fields, *plain.HEADER_NAMES, *tracing.HEADER_NAMES]
    sheets = every = source.sheets(names)
    if not sheets:
        raise InputError(f"{source}: the workbook is empty.")
    if options.sheet and sheets[0].title:
        sheets = every = [each for each in sheets if each.title.casefold() == options.sheet.casefold()]
        if not sheets:
            titles = listed(each.title for each in source.sheets())
            raise InputError(f"{source}: there is no sheet {options.sheet!r} with rows. It has: {titles}.")
    sheets = [each for each in sheets if each.is_known] or sheets[:1]
    others = [each.title for each in every if each not in sheets]
    # Only among several does a sheet's title name a version or a reviewer.
    sheets = sheets if len(sheets) > 1 else [replace(sheets[0], title="")]
    return [OpenedSheet(sheet, options, rubric, beside) for sheet in sheets], others


def read_files(sources: Sequence[Source], options: ImportOptions, rubric: Rubric) -> list[Rows | ParsedFile]:
    """`Rows` for each table of a study folder, and a `ParsedFile` for each other file, sheet or set of spans."""
    found: list[Rows | ParsedFile] = []
    spans = []
    for source in sources:
        name = source.file_name.casefold()
        if name == STUDY_FILE:
            read_study_file(source)
        elif _is_table_by_name(source, options):
            found.append(read_table(_KNOWN_BY_NAME[name], source, rubric))
        elif name not in (RUBRIC_FILE, label_studio.CONFIG_FILE):
            sheets, others = open_sheets(source, options, rubric, sources)
            formats = [(opened, format_of(opened)) for opened in sheets]
            spans += [(opened.sheet, format.name) for opened, format in formats if not format.read]
            found += (own := [_read(opened, format) for opened, format in formats if format.read])
            for title in others if own else ():
                own[0].warnings.append(
                    Problem(f"the sheet {title!r} has no known column, and was not read.").at(source)
                )
    if spans:
        found.append(read_traces(spans, options, rubric))
    _tell_versions_apart([each for each in found if isinstance(each, ParsedFile)])
    return found


def _is_table_by_name(source: Source, options: ImportOptions) -> bool:
    """One missing column is a slip. With more, it is the user's own sheet, which happens to be `preferences.csv`."""
    table = _KNOWN_BY_NAME.get(source.file_name.casefold())
    if table is None or options.format or not table.file.endswith(".csv"):
        return table is not None and (options.format or "study").casefold() == "study"
    return len(set(table.required) - set(map(column_name, source.sheets(table.required)[0].columns))) <= 1


def _read(opened: OpenedSheet, format: Format) -> Rows | ParsedFile:
    assert format.read
    found = format.read(opened)
    if isinstance(found, ParsedFile):
        found.is_table |= format.is_table
        if unread := found.fields_with(NOT_READ):
            found.warn(f"not read: {quoted(unread)}.", "To read one, give its role with `--column ROLE=PATH`.")
    if format.is_table and (earlier := [n for n in opened.options.named_fields if n not in opened.given.named_fields]):
        found.warnings.append(Problem(f"{opened.source}: {quoted(earlier)} read as in an earlier import."))
    return found


def _tell_versions_apart(parsed_files: Sequence[ParsedFile]) -> None:
    """Files of one name are different runs. Their folders may say which, and otherwise they are numbered."""
    by_name: dict[tuple[str, str], list[ParsedFile]] = defaultdict(list)
    for parsed in parsed_files:
        by_name[parsed.source.file_name.casefold(), parsed.sheet].append(parsed)
    for namesakes in (each for each in by_name.values() if len(each) > 1):
        names = [version_in_name(path.resolve().parent.name) for each in namesakes if (path := each.source.path)]
        if len(set(names)) < len(namesakes) or any(name.isdigit() for name in names):
            names = [f"{parsed.source.stem}-{place}" for place, parsed in enumerate(namesakes, start=1)]
        for parsed, name in zip(namesakes, names, strict=True):
            parsed.default_version = name
