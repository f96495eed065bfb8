"""Reading the run that a request names."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.errors import InputError
from calibration.gate.file import Question
from calibration.gate.requests import RunRequest
from calibration.gate.results import Results, results_of
from calibration.importers.options import ImportOptions
from calibration.io.files import json_lines, read_text
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.rubric import NO_RUBRIC
from calibration.study.tables import GOLDEN, ITEMS, JUDGES, SCORES

if TYPE_CHECKING:
    from calibration.importers.plan import ImportPlan


class UnreadableError(InputError):
    """A reader refused the results. Its message may quote them."""


def import_options(request: RunRequest) -> ImportOptions:
    return ImportOptions(
        version=(request.version or "").strip() or None,
        judge_model=request.judge_model,
        judge_options=request.judge_options,
        columns={**request.columns, **({"question_id": request.id_column} if request.id_column else {})},
        directions=request.directions,
        format=request.format,
    )


def read_results(
    path: Path,
    known: Mapping[str, Question],
    options: ImportOptions,
    *,
    tags: Path | None = None,
    if_several: str | None = None,
) -> Results:
    """One version's results. `options.version` names the one, or chooses among several; else `if_several` does."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder.")
    study, plan = Study(name=path.name, rubric=NO_RUBRIC), None
    try:
        if path.is_dir():
            folder = Folder(path)
            study = folder.empty_study() if folder.find(RUBRIC_FILE) else study
            rows = replace(options, version=None).applied_to(folder.rows(None, [GOLDEN, ITEMS, JUDGES, SCORES]))
            study = merge(study, rows).study
        else:
            plan = _imported(study, path, options, textless_are_new=True)
            study = plan.merged.study
        if tags and study.items:
            study = _imported(study, tags, ImportOptions()).merged.study
    except InputError as error:
        raise UnreadableError(str(error), remedy=error.problem.remedy, **error.problem.details) from None
    version = (options.version or if_several) if len(study.versions) > 1 else None
    results = results_of(study, version, known, source=str(path), trials=plan.trials if plan else None)
    if plan is None:
        has_text = results.has_text or _has_answer_field(folder.require(ITEMS.file), results.version)
        return replace(results, has_text=has_text, version=options.version or results.version)
    return replace(
        results,
        has_criteria=not plan.sources or plan.names_criteria,
        has_text=results.has_text or any(row.answer is not None for each in plan.sources for row in each.parsed.rows),
        unanswered=tuple(name for own, name in plan.unanswered if own in ("", results.version)),
        warnings=tuple(plan.gate_warnings),
    )


def _imported(study: Study, path: Path, options: ImportOptions, *, textless_are_new: bool = False) -> "ImportPlan":
    # Here, so that a gate on a folder loads no tool's reader.
    from calibration.importers.plan import plan_import

    return plan_import(study, [path], options, textless_are_new=textless_are_new)


def _has_answer_field(items: Path, version: str) -> bool:
    """Tells a version whose answers are all blank from one whose texts were left out."""
    return any("answer" in row and row.get("version") == version for _, row in json_lines(read_text(items), items))
