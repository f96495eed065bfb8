"""Gating a run, for the command, the page and Python alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calibration.findings import Finding, Severity
from calibration.gate.doubts import doubts
from calibration.gate.file import ThresholdsFile, read_thresholds
from calibration.gate.reading import import_options, read_results
from calibration.gate.requests import GateRequest
from calibration.gate.results import Results
from calibration.importers.options import ImportOptions
from calibration.kernel import model as kernel
from calibration.kernel.case import Case, CheckResult
from calibration.kernel.comparisons import Comparison
from calibration.kernel.decide import Outcome, decide, outcome_of
from calibration.kernel.identity import QuestionKey
from calibration.wording import listed

# Four falls and no rise, which have a chance of 1 in 16.
_NEARLY_SURE = 0.07


@dataclass(frozen=True)
class Verdict:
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

    def warnings(self) -> list[str]:
        return list(dict.fromkeys(map(self.sentence, self.of_severity(Severity.WARNING))))

    def comparisons(self, rule: kernel.Rule, kind: str) -> list[Comparison]:
        return [each for each in self.case.comparisons if each.rule is rule and each.kind == kind]


def gate_results(
    file: ThresholdsFile,
    results: Results,
    baseline: Results | None = None,
    *,
    paired: bool = True,
    max_unscored: float = kernel.DEFAULT_MAX_UNSCORED,
) -> Verdict:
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
    return Verdict(
        file, results, baseline, case, sorted([*decide(case), *warnings], key=lambda each: -each.finding.severity)
    )


def read_runs(
    file: ThresholdsFile, request: GateRequest, options: ImportOptions | None = None
) -> tuple[Results, Results | None]:
    """A run, and the baseline that is given in place of the file's."""
    options = options or import_options(request)
    results = read_results(request.results, file.questions, options, tags=request.tags)
    if request.baseline is None:
        return results, None
    known, unnamed = file.questions | results.questions, replace(options, version=None)
    return results, read_results(request.baseline, known, unnamed, if_several=file.baseline_version)


def gate_run(request: GateRequest) -> Verdict:
    """Raises `InputError` for a run that can't be read, or has to be mended."""
    file = read_thresholds(request.thresholds)
    return gate_results(file, *read_runs(file, request), paired=not request.unpaired, max_unscored=request.max_unscored)
