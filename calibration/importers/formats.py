"""Every format that can be imported. A new one is a module with two functions, and a line here."""

from collections.abc import Callable
from dataclasses import dataclass

from calibration.importers.parsed import ParsedFile
from calibration.importers.source import Source
from calibration.importers.tables import golden, plain, study_tables
from calibration.importers.tools import deepeval, promptfoo, ragas
from calibration.study.tables import Rows


@dataclass(frozen=True)
class Format:
    """`read` gives `Rows` where the file is one of a study's tables as it stands, else a `ParsedFile` to be joined."""

    name: str
    recognise: Callable[[Source], bool]
    read: Callable[[Source], Rows | ParsedFile]
    # Whether people may add columns of their own to such a file, and say what each holds.
    is_table: bool = True


# The first that recognises a file reads it, so the more particular come first.
FORMATS = (
    Format("deepeval", deepeval.is_test_run, deepeval.read_test_run, is_table=False),
    Format("promptfoo", promptfoo.is_results, promptfoo.read_results, is_table=False),
    Format("promptfoo", promptfoo.is_csv, promptfoo.read_csv),
    Format("study", study_tables.is_study_table, study_tables.read_study_table),
    Format("golden", golden.is_golden, golden.read_golden),
    Format("deepeval", deepeval.is_dataset, deepeval.read_dataset),
    Format("ragas", ragas.is_ragas, ragas.read_ragas),
    Format("table", plain.is_table, plain.read_table),
)


def format_of(source: Source) -> Format:
    return next(each for each in FORMATS if each.recognise(source))
