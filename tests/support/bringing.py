"""Importing into a study that is only in memory."""

from calibration.study.declared import Declared
from calibration.study.formats.bring import bring
from calibration.study.model import Study
from calibration.study.rubric import load_rubric

EMPTY = Study(name="shop", rubric=load_rubric("rag"))


def brought(*paths, into=EMPTY, **declared):
    return bring(into, paths, Declared(**declared)).merged


def written(path, text):
    path.write_bytes(text.encode())
    return path
