"""Every format that can be imported. A new one is a module with two functions, and a line here."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from calibration.errors import InputError
from calibration.importers import tracing
from calibration.importers.parsed import ParsedFile
from calibration.importers.source import Source
from calibration.importers.tables import golden, plain, study_tables
from calibration.importers.tools import deepeval, inspect_ai, label_studio, promptfoo, ragas
from calibration.study.tables import Rows
from calibration.wording import listed


@dataclass(frozen=True)
class Format:
    """`read` gives `Rows` where the file is one of a study's tables as it stands, else a `ParsedFile` to be joined."""

    name: str
    recognise: Callable[[Source], bool]
    read: Callable[[Source], Rows | ParsedFile]
    # Whether people may add columns of their own to such a file, and say what each holds.
    is_table: bool = True


# The first that recognises a file reads it, so the more particular come first. Spans straddle files,
# so the formats of `tracing` are asked before these, and read all their files at once.
FORMATS = (
    Format("inspect", inspect_ai.is_log, inspect_ai.read_log, is_table=False),
    Format("deepeval", deepeval.is_test_run, deepeval.read_test_run, is_table=False),
    Format("promptfoo", promptfoo.is_results, promptfoo.read_results, is_table=False),
    Format("promptfoo", promptfoo.is_csv, promptfoo.read_csv),
    Format("label-studio", label_studio.is_export, label_studio.read_export, is_table=False),
    Format("study", study_tables.is_study_table, study_tables.read_study_table),
    Format("golden", golden.is_golden, golden.read_golden),
    Format("deepeval", deepeval.is_dataset, deepeval.read_dataset),
    Format("ragas", ragas.is_ragas, ragas.read_ragas),
    Format("table", plain.is_table, plain.read_table),
)
NAMES = tuple(sorted({*tracing.FORMATS, *(each.name for each in FORMATS)}))


def format_named(name: str) -> str:
    """The name as the list spells it."""
    spelled = re.sub(r"[\s_]+", "-", name.strip().casefold())
    if spelled not in NAMES:
        raise InputError(f"There is no format {name!r}. The formats are: {listed(NAMES, len(NAMES))}.")
    return spelled


def format_of(source: Source) -> Format:
    """The format that the user named, else the first that recognises the file."""
    if source.options.format is None:
        return next(each for each in FORMATS if each.recognise(source))
    named = [each for each in FORMATS if each.name == format_named(source.options.format)]
    return next((each for each in named if each.recognise(source)), named[-1])
