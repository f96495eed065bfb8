"""Reading a run and gating it, for the command, the page and Python alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from calibration.errors import InputError
from calibration.findings import Finding, Severity
from calibration.gate.doubts import doubts
from calibration.gate.file import StoredQuestion, ThresholdsFile, read_thresholds
from calibration.gate.requests import GateRequest, RunRequest
from calibration.gate.results import Results, results_of
from calibration.gate_kernel import model as kernel
from calibration.gate_kernel.case import Case, CheckResult, Comparison
from calibration.gate_kernel.decide import Outcome, decide, gravest_first, outcome_of
from calibration.identity import QuestionKey
from calibration.importers.declared import with_declared
from calibration.importers.options import ImportOptions
from calibration.io.source import Source
from calibration.study.folder import RUBRIC_FILE, Folder
from calibration.study.merge import merge
from calibration.study.model import Study
from calibration.study.rubric import NO_RUBRIC
from calibration.study.tables import GOLDEN, ITEMS, JUDGES, SCORES
from calibration.wording import listed

# Four falls and no rise, which have a chance of 1 in 16.
_NEARLY_SURE = 0.07


@dataclass(frozen=True)
class GateVerdict:
    file: ThresholdsFile
    results: Results
    # The run that was given in place of the file's baseline.
    baseline: Results | None
    case: Case
    # The gravest first.
    found: Sequence[CheckResult]

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.found)

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    @property
    def close(self) -> bool:
        """It passed, with a drop that matters but may be chance, or a sure one that nearly matters."""
        matters = self.case.gate.max_drop
        changes = (each.change for each in self.case.comparisons if each.kind in ("baseline", "anchor"))
        return self.passed and any(
            change.fell_by(matters) or (change.fell_by(matters / 2) and change.p_value <= _NEARLY_SURE)
            for change in changes
        )

    def of_severity(self, severity: Severity) -> list[CheckResult]:
        return [result for result in self.found if result.finding.severity == severity]

    def sentence(self, result: CheckResult, *, brief: bool = False) -> str:
        """A finding, with where to look: places in the file, or else ids."""
        named = set(result.questions)
        places = {row.item.question_id: row.place for row in self.results.rows if row.item.question_id in named}
        in_order = (places.get(name) or name for name in dict.fromkeys([*places, *result.questions]))
        where = f"See {listed(in_order, 3)}." if named else ""
        finding = Finding(result.finding.claim) if brief else result.finding
        return str(finding._replace(evidence=f"{finding.evidence} {where}".strip()))

    def warnings(self, *, brief: bool = False) -> list[str]:
        return list(dict.fromkeys(self.sentence(each, brief=brief) for each in self.of_severity(Severity.WARNING)))

    def comparisons(self, rule: kernel.GatedJudge, kind: str) -> list[Comparison]:
        return [each for each in self.case.comparisons if each.rule is rule and each.kind == kind]


def gate_results(
    file: ThresholdsFile,
    results: Results,
    baseline: Results | None = None,
    *,
    paired: bool = True,
    max_unscored: float = kernel.DEFAULT_MAX_UNSCORED,
) -> GateVerdict:
    """Hold a run against the file's baseline and anchor, or against another `baseline` alone."""
    gate, run = file.gate(), results.run(file.rules)
    questions = dict(gate.questions)
    for side in filter(None, (baseline, results)):
        for name, own in side.questions.items():
            known = questions.get(name, kernel.Question(QuestionKey(name, own.digest, own.folded)))
            questions[name] = kernel.Question(known.key, (*known.tags, *own.tags), known.group or own.group)
    if baseline:
        gate = replace(gate, baseline=baseline.run(file.rules), anchor=None)
    # A paired run lacks a question where it has no row. On other questions, only the system's own errors show.
    for name in () if paired else set(results.unanswered) - run.answers.keys():
        questions.setdefault(name, kernel.Question(QuestionKey(name)))
        missing = kernel.Answer({rule.name: "missing" for rule in gate.rules if rule.calibrated})
        run = run._replace(answers={**run.answers, name: [missing]})
    case = Case(replace(gate, questions=questions), run, paired, max_unscored)
    warnings = list(doubts(file, results))
    return GateVerdict(file, results, baseline, case, gravest_first([*decide(case), *warnings]))


def read_runs(
    file: ThresholdsFile, request: GateRequest, options: ImportOptions | None = None
) -> tuple[Results, Results | None]:
    """A run, and the baseline that is given in place of the file's."""
    options = options or import_options(request, file)
    results = read_results(request.results, file.questions, options, tags=request.tags)
    if request.baseline is None:
        return results, None
    known, unnamed = file.questions | results.questions, options.but(version=None)
    return results, read_results(request.baseline, known, unnamed, if_several=file.baseline_version)


def gate_run(request: GateRequest) -> GateVerdict:
    """Raises `InputError` for a run that can't be read, or has to be mended."""
    file = read_thresholds(request.thresholds)
    return gate_results(file, *read_runs(file, request), paired=not request.unpaired, max_unscored=request.max_unscored)


class UnreadableError(InputError):
    """A reader refused the results. Its message may quote them."""


def import_options(request: RunRequest, file: ThresholdsFile) -> ImportOptions:
    """With what the words mean that the file's judges score in."""
    options = request.as_request(ImportOptions)
    return options.but(values={**(file.words or {}), **options.values})


def read_results(
    given: Path | Source,
    known: Mapping[str, StoredQuestion],
    options: ImportOptions,
    *,
    tags: Path | Source | None = None,
    if_several: str | None = None,
) -> Results:
    """One version's results. `options.version` names the one, or chooses among several; else `if_several` does."""
    source = Source.of(given)
    if (path := source.path) and not path.exists():
        raise InputError(f"{path}: there is no such file or folder.")
    if tags or not source.folder:
        from calibration.importers.plan import plan_import  # a gate on a folder needs no tool's reader
    study, plan = Study(name=source.file_name, rubric=NO_RUBRIC), None
    try:
        if source.folder:
            folder = Folder(source.folder)
            study = folder.empty_study() if folder.find(RUBRIC_FILE) else study
            rows = with_declared(options.but(version=None), folder.rows(None, [GOLDEN, ITEMS, JUDGES, SCORES]))
            study = merge(study, rows).study
        else:
            plan = plan_import(study, [source], options, textless_are_new=True)
            study = plan.merged.study
        if tags and study.items:
            study = plan_import(study, [tags], ImportOptions()).merged.study
    except InputError as error:
        raise UnreadableError(error.problem.text, error.problem.hint) from None
    version = (options.version or if_several) if len(study.versions) > 1 else None
    results = results_of(study, version, known, source=source, trials=plan.trials if plan else None)
    if plan is None:
        # Tells a version whose answers are all blank from one whose texts were left out.
        lines = () if results.has_text else Source.of(folder.require(ITEMS.file)).sheets()[0].records()
        is_blank = any("answer" in row and row.get("version") == results.version for _, row in lines)
        return replace(results, has_text=results.has_text or is_blank, version=options.version or results.version)
    return replace(
        results,
        has_criteria=not plan.sources or plan.names_criteria,
        has_text=results.has_text or any(row.answer is not None for each in plan.sources for row in each.parsed.rows),
        unanswered=tuple(name for own, name in plan.unanswered if own in ("", results.version)),
        warnings=tuple(plan.gate_warnings),
    )
