"""Telling what files are, and handing each to its reader."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from calibration.errors import InputError, Problem
from calibration.importers import source, tracing
from calibration.importers.formats import format_named, format_of
from calibration.importers.joining.identity import version_in_name
from calibration.importers.options import ImportOptions
from calibration.importers.parsed import NOT_READ, ParsedFile
from calibration.importers.remedies import ImportRemedy
from calibration.importers.tools.label_studio import CONFIG_FILE
from calibration.io.files import check_size
from calibration.study.folder import RUBRIC_FILE, STUDY_FILE, read_study_file, read_table
from calibration.study.rubric import Rubric
from calibration.study.tables import GOLDEN, ITEMS, RATINGS, SCORES, TABLES, Rows
from calibration.wording import listed

SUFFIXES = tuple(dict.fromkeys([*source.SUFFIXES, *tracing.SUFFIXES, ".yaml", ".xml"]))

# People give the other tables' names to files of their own too.
_KNOWN_BY_NAME = {table.file: table for table in TABLES if table not in (GOLDEN, ITEMS, RATINGS, SCORES)}


def read_files(paths: Sequence[Path], options: ImportOptions, rubric: Rubric) -> list[Rows | ParsedFile]:
    """`Rows` for each table of a study folder, and a `ParsedFile` for each other file, sheet or set of spans."""
    found: list[Rows | ParsedFile] = []
    spans = []
    for path in dict.fromkeys(paths):
        check_size(path)
        if span_format(path, options):
            spans.append(path)
        else:
            found += read_file(path, options, rubric)
    if spans:
        found.append(tracing.read_traces(spans, options, rubric, options.format and format_named(options.format)))
    parsed_files = [each for each in found if isinstance(each, ParsedFile)]
    for parsed in parsed_files:
        _warn_of_unread(parsed)
    _tell_versions_apart(parsed_files)
    return found


def span_format(path: Path, options: ImportOptions) -> str | None:
    """The tracing format that the file is to be read as, if any."""
    if options.format is None:
        return tracing.recognise(path)
    name = format_named(options.format)
    return name if name in tracing.FORMATS else None


def tool_format(path: Path) -> str | None:
    """The name of the file's format, if it is a tool's results that no reader of flat tables could take."""
    with suppress(InputError):
        found = format_of(source.open_file(path, ImportOptions())[0][0])
        return None if found.is_table else found.name
    return None


def read_file(path: Path, options: ImportOptions, rubric: Rubric) -> list[Rows | ParsedFile]:
    """Read a file that holds no spans. A workbook gives a result for each sheet."""
    name = path.name.casefold()
    if name == STUDY_FILE:
        read_study_file(path)
    if name in (STUDY_FILE, RUBRIC_FILE, CONFIG_FILE):
        return []
    if name in _KNOWN_BY_NAME and (options.format is None or format_named(options.format) == "study"):
        return [read_table(_KNOWN_BY_NAME[name], path, rubric)]
    sources, other_sheets = source.open_file(path, options, rubric)
    found = list(map(_read, sources))
    for sheet in other_sheets:
        found[0].warnings.append(Problem(f"{path}: the sheet {sheet!r} has no known column, and was not read."))
    return found


def _read(opened: source.Source) -> Rows | ParsedFile:
    informed = opened.with_remembered_names()
    found = format_of(informed).read(informed)
    if remembered := [name for name in informed.options.named_fields if name not in opened.options.named_fields]:
        names = listed((f"`{name}`" for name in remembered), 30)
        found.warnings.append(Problem(f"{opened.path}: {names} read as in an earlier import."))
    return found


def _warn_of_unread(parsed: ParsedFile) -> None:
    if unread := parsed.fields_with(NOT_READ):
        names = listed((f"`{name}`" for name in unread), len(unread))
        parsed.warn(f"not read: {names}.", ImportRemedy.NAME_UNREAD_COLUMNS)


def _tell_versions_apart(parsed_files: Sequence[ParsedFile]) -> None:
    """Files of one name are different runs. Their folders may say which, and otherwise they are numbered."""
    by_name: dict[tuple[str, str], list[ParsedFile]] = defaultdict(list)
    for parsed in parsed_files:
        by_name[parsed.path.name.casefold(), parsed.sheet].append(parsed)
    for namesakes in (each for each in by_name.values() if len(each) > 1):
        names = [version_in_name(parsed.path.resolve().parent.name) for parsed in namesakes]
        if len(set(names)) < len(names) or any(name.isdigit() for name in names):
            names = [f"{parsed.path.stem}-{place}" for place, parsed in enumerate(namesakes, start=1)]
        for parsed, name in zip(namesakes, names, strict=True):
            parsed.default_version = name
