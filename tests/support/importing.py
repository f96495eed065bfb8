"""Importing into a study that is only in memory."""

from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.study.model import Study
from calibration.study.rubric import load_rubric

EMPTY = Study(name="shop", rubric=load_rubric("rag"))


def import_plan(*paths, into=EMPTY, **declared):
    return plan_import(into, paths, ImportOptions(**declared)).merged


def written(path, text):
    path.write_bytes(text.encode())
    return path
