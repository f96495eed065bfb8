"""Importing into a study that is only in memory."""

from annotator.hints import for_command
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.study.model import Study
from calibration.study.rubric import load_rubric

EMPTY = Study(name="shop", rubric=load_rubric("rag"))


def import_plan(*paths, into=EMPTY, **declared):
    return plan_import(into, paths, ImportOptions(**declared)).merged


def warnings_of(merged):
    """As the command line words them."""
    return [for_command(warning) for warning in merged.warnings]


def written(path, text):
    path.write_bytes(text.encode())
    return path
