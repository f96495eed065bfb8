"""Reading the results that a gate checks."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from calibration.gate.file import Question
from calibration.gate.run import Run, run_of
from calibration.study.declared import Declared
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.rubric import NO_RUBRIC
from calibration.study.tables import ITEMS, JUDGES, SCORES


def read_run(
    path: Path, questions: Mapping[str, Question], declared: Declared, *, if_several: str | None = None
) -> Run:
    """`declared.version` chooses among the versions in the results; `if_several` does only where a choice is needed."""
    folder = Folder(path)
    empty = folder.empty_study() if folder.find(RUBRIC_FILE) else Study(name=path.name, rubric=NO_RUBRIC)
    rows = replace(declared, version=None).applied_to(folder.rows(None, [ITEMS, JUDGES, SCORES]))
    results = merge(empty, rows).study
    version = declared.version or (if_several if len(results.versions) > 1 else None)
    return run_of(results, version, questions, source=str(path))
