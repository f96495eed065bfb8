"""Reading the results that a gate checks."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from calibration.errors import InputError
from calibration.gate.checking.check import check
from calibration.gate.checking.verdict import Verdict
from calibration.gate.file import Question, read_thresholds, united
from calibration.gate.run import Run, run_of
from calibration.importers.options import ImportOptions
from calibration.importers.plan import plan_import
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.rubric import NO_RUBRIC
from calibration.study.tables import GOLDEN, ITEMS, JUDGES, SCORES


def read_run(
    path: Path,
    questions: Mapping[str, Question],
    declared: ImportOptions,
    *,
    if_several: str | None = None,
    tags: Path | None = None,
) -> Run:
    """`declared.version` chooses among the versions in the results; `if_several` does only where a choice is needed.

    `tags` is a table of questions, for those that the thresholds file doesn't know.
    """
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder.")
    results, sources, warnings = Study(name=path.name, rubric=NO_RUBRIC), [], []
    if path.is_dir():
        folder = Folder(path)
        results = folder.empty_study() if folder.find(RUBRIC_FILE) else results
        rows = replace(declared, version=None).applied_to(folder.rows(None, [GOLDEN, ITEMS, JUDGES, SCORES]))
        results = merge(results, rows).study
    else:
        import_plan = plan_import(results, [path], declared, textless_are_new=True)
        results, sources = import_plan.merged.study, list(import_plan.sources)
        warnings = [warning for source in sources for warning in source.reading.warnings_for_a_gate]
    if tags and results.items:
        results = plan_import(results, [tags], ImportOptions()).merged.study
    version = declared.version or (if_several if len(results.versions) > 1 else None)
    has_criteria = not sources or any(m.criterion for s in sources for e in s.reading.entries for m in e.measures)
    run = run_of(results, version, questions, source=str(path), has_criteria=has_criteria)
    unanswered = tuple(name for source in sources for own, name in source.unanswered if own in ("", run.version))
    return replace(run, unanswered=unanswered, warnings=tuple(warnings))


def check_results(
    results: Path,
    thresholds: Path,
    declared: ImportOptions,
    *,
    baseline: Path | None = None,
    tags: Path | None = None,
    paired: bool = True,
    max_unscored: float = 0.1,
) -> Verdict:
    if not 0 <= max_unscored <= 1:
        raise InputError(f"--max-unscored must be a share from 0 to 1, such as 0.1, not {max_unscored}.")
    file = read_thresholds(thresholds)
    run = read_run(results, file.questions, declared, tags=tags)
    old = None
    if baseline:
        known = united(file.questions, run.questions)
        old = read_run(baseline, known, replace(declared, version=None), if_several=file.baseline_version)
    return check(file, run, baseline=old, paired=paired, max_unscored=max_unscored)
