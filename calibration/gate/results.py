"""Reading the results that a gate checks."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.errors import InputError
from calibration.gate.checking.check import check
from calibration.gate.checking.sides import DEFAULT_MAX_UNSCORED
from calibration.gate.checking.verdict import Verdict
from calibration.gate.file import Question, ThresholdsFile, read_thresholds, united
from calibration.gate.run import Run, run_of
from calibration.importers.options import ImportOptions
from calibration.io.files import json_lines, read_text
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.rubric import NO_RUBRIC
from calibration.study.tables import GOLDEN, ITEMS, JUDGES, SCORES

if TYPE_CHECKING:
    from calibration.importers.plan import ImportPlan


def read_run(
    path: Path,
    questions: Mapping[str, Question],
    declared: ImportOptions,
    *,
    if_several: str | None = None,
    tags: Path | None = None,
) -> Run:
    """Read one version's results, lined up with `questions`.

    `declared.version` chooses among the versions in the results; `if_several` does only where a choice is needed.
    `tags` is a table of questions, for those that the thresholds file doesn't know.
    """
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder.")
    results, plan = Study(name=path.name, rubric=NO_RUBRIC), None
    if path.is_dir():
        folder = Folder(path)
        results = folder.empty_study() if folder.find(RUBRIC_FILE) else results
        rows = replace(declared, version=None).applied_to(folder.rows(None, [GOLDEN, ITEMS, JUDGES, SCORES]))
        results = merge(results, rows).study
    else:
        plan = _imported(results, path, declared, textless_are_new=True)
        results = plan.merged.study
    if tags and results.items:
        results = _imported(results, tags, ImportOptions()).merged.study
    version = declared.version or (if_several if len(results.versions) > 1 else None)
    has_criteria = plan is None or not plan.sources or plan.names_criteria
    run = run_of(results, version, questions, source=str(path), has_criteria=has_criteria)
    if plan is None:
        return replace(run, has_text=run.has_text or _has_answer_field(folder.require(ITEMS.file), run.version))
    return replace(
        run,
        unanswered=tuple(name for own, name in plan.unanswered if own in ("", run.version)),
        warnings=tuple(plan.gate_warnings),
        has_text=run.has_text or any(row.answer is not None for each in plan.sources for row in each.parsed.rows),
    )


def _imported(results: Study, path: Path, options: ImportOptions, *, textless_are_new: bool = False) -> "ImportPlan":
    # Here, so that a gate on a folder loads no tool's reader.
    from calibration.importers.plan import plan_import

    return plan_import(results, [path], options, textless_are_new=textless_are_new)


def _has_answer_field(items: Path, version: str) -> bool:
    """Tells a version whose answers are all blank from one whose texts were left out."""
    return any("answer" in row and row.get("version") == version for _, row in json_lines(read_text(items), items))


def check_results(
    results: Path,
    thresholds: Path,
    declared: ImportOptions,
    *,
    baseline: Path | None = None,
    tags: Path | None = None,
    paired: bool = True,
    max_unscored: float = DEFAULT_MAX_UNSCORED,
) -> Verdict:
    """The gate's verdict on a results file or folder."""
    file = read_thresholds(thresholds)
    run, old = read_runs(file, results, declared, baseline=baseline, tags=tags)
    return check(file, run, baseline=old, paired=paired, max_unscored=max_unscored)


def read_runs(
    file: ThresholdsFile, results: Path, declared: ImportOptions, *, baseline: Path | None, tags: Path | None = None
) -> tuple[Run, Run | None]:
    """A run, and the baseline that is given in place of the file's."""
    run = read_run(results, file.questions, declared, tags=tags)
    if baseline is None:
        return run, None
    known = united(file.questions, run.questions)
    return run, read_run(baseline, known, replace(declared, version=None), if_several=file.baseline_version)
