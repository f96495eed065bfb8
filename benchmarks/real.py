"""The public studies that the benchmarks resample."""

from functools import cache

from calibration import read_study
from calibration.analysis.evidence import Evidence
from tests.support.shared import SHARED


def folder_of(name):
    if not (folder := SHARED / "data" / name).is_dir():
        raise SystemExit(f"This benchmark needs the study folder {folder}.")
    return folder


@cache
def evidence_of(name):
    return Evidence(read_study(folder_of(name)))
