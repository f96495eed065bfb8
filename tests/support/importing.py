"""Importing into a study that is only in memory."""

from contextlib import suppress

from calibration.errors import InputError
from calibration.importers.formats import format_of, open_sheets, read_files
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.io.source import Source
from calibration.study.model import Study
from calibration.study.rubric import load_rubric

EMPTY = Study(name="shop", rubric=load_rubric("rag"))


def import_plan(*paths, into=EMPTY, **declared):
    return plan_import(into, paths, ImportOptions(**declared)).merged


def warnings_of(merged):
    """As the command line words them."""
    return [str(warning) for warning in merged.warnings]


def written(path, text):
    path.write_bytes(text.encode())
    return path


def parsed(*paths, rubric=EMPTY.rubric, **declared):
    """The first file, or all spans, as they are read."""
    return read_files([Source.of(path) for path in paths], ImportOptions(**declared), rubric)[0]


def tracing_tool(path):
    """The tracing tool whose file this is taken for, if any."""
    with suppress(InputError):
        opened = open_sheets(Source.of(path), ImportOptions(), EMPTY.rubric)[0][0]
        return None if (found := format_of(opened, any_table=True)).read else found.name
    return None
