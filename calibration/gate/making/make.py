"""Making a thresholds file from a study."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.analysis.agreement import agreement_rows
from calibration.analysis.evidence import Evidence, Scores
from calibration.errors import InputError, Problem
from calibration.gate.baseline import anchored_at_baseline, with_baseline
from calibration.gate.file import ThresholdsFile, threshold_fault
from calibration.gate.making.choose import Chosen, choose, choose_fixed, on_offer
from calibration.gate.making.describe import baseline_warnings, describe
from calibration.gate.making.earlier import changes_from, following, with_edits_of, with_runs_of
from calibration.gate.making.first_baseline import accepted_releases, first_baseline
from calibration.gate.making.rules import calibrated_rule, fixed_rule
from calibration.gate.remedies import GateRemedy
from calibration.gate.requests import ThresholdsRequest
from calibration.gate.results import results_of
from calibration.kernel.identity import digest
from calibration.report.findings import agree_too_little
from calibration.report.phrases import caveats, figure
from calibration.report.releases.gate_power import power_sentence
from calibration.wording import counted, listed


@dataclass(frozen=True)
class Export:
    file: ThresholdsFile
    # What the rules are and what they can detect.
    summary: tuple[str, ...]
    warnings: tuple[Problem, ...]


def make_thresholds(evidence: Evidence, asked: ThresholdsRequest, earlier: ThresholdsFile | None = None) -> Export:
    """The thresholds file for a request, in place of an `earlier` one.

    Raises `NoThresholdError` where the labels don't support the request.
    """
    study, request = evidence.study, following(earlier, asked, evidence) if earlier else asked
    if request.baseline_version and request.baseline_version not in study.versions:
        raise InputError(f"The study has no version {request.baseline_version!r}. It has: {listed(study.versions)}.")
    fixed, rest = choose_fixed(evidence, request)
    chosen, left_out = choose(evidence, rest) if rest else ([], [])
    version = request.baseline_version or (earlier and earlier.baseline_version)
    version = version or first_baseline(evidence, [*(each.scores for each in chosen), *fixed], request.max_drop / 100)
    rules = [calibrated_rule(evidence, each, request, version) for each in chosen]
    rules += [fixed_rule(evidence, scores, request, version) for scores in fixed]
    for rule in rules:
        if fault := threshold_fault(rule, rule.threshold):
            raise InputError(f"The threshold {fault}")
    file = ThresholdsFile(
        max_drop=float(request.max_drop),
        study=study.name,
        notice=study.notice or None,
        rubric_digest=study.rubric.digest,
        labels_digest=_labels_digest(evidence, [each.scores for each in chosen]),
        baseline_version=version,
        must_pass=request.must_pass,
        rules=tuple(rules),
        questions=earlier.questions if earlier else {},
    )
    if earlier and not request.baseline_version:
        file = with_runs_of(earlier, file, study)
    else:
        results = results_of(study, version, file.questions, source=f"version {version!r} of the study")
        file = anchored_at_baseline(with_baseline(file, results), study.decision_on_release.get(version))
    file = with_edits_of(earlier, file, asked) if earlier else file
    warnings = [
        *(problem.at("Left out") for problem in left_out),
        *map(Problem, _doubts(evidence, request, chosen, file)),
    ]
    if not (request.criteria or request.judges) and request.written_for == "json" and (free := on_offer(evidence)):
        details = {"options": listed(f"--criterion {name}" for name in free), "names": listed(free)}
        warnings.append(Problem("Also on offer, without ratings:", GateRemedy.ADD_FREE_RULES, details))
    recommended = ((rule, each.power) for rule, each in zip(rules, chosen, strict=False) if each.power.recommended)
    summary = list(describe(file, powers={rule.name: power_sentence(power) for rule, power in recommended}))
    summary += changes_from(earlier, file, evidence) if earlier else []
    return Export(file, tuple(summary), (*warnings, *baseline_warnings(file)))


def _doubts(
    evidence: Evidence, request: ThresholdsRequest, chosen: Sequence[Chosen], file: ThresholdsFile
) -> Iterator[str]:
    for each in chosen:
        lines = [] if each.power.recommended else [power_sentence(each.power)]
        lines += [] if each.row.criterion in request.typed else caveats(each.row)
        yield from (f"{each.row.criterion}: {line}" for line in lines)
    for latest in accepted_releases(evidence.study)[-1:]:
        if file.anchor and latest != file.anchor.version:
            yield f"The baseline is {file.baseline_version}, although the release that was last accepted is {latest}."
    if 0 < request.max_drop < 1:
        yield f"A drop is in points: {request.max_drop:g} means {request.max_drop:g} answers in 100."
    for row in agreement_rows(evidence)[0]:
        if agree_too_little(row) and any(each.row.criterion == row.criterion for each in chosen):
            yield (
                f"{row.criterion}: reviewers agree too little, with alpha {figure(row.alpha)}, so this threshold rests "
                "on noisy labels. Get them to agree before you gate on it."
            )
    answered = {question.digest for question in file.questions.values()}
    if behind := [name for name, each in (file.golden or {}).items() if each.question not in answered]:
        unseen = f"{counted(len(behind), 'question')} of the golden set ({listed(behind, 3)})"
        yield f"{file.baseline_version} hasn't answered {unseen}, so a drop there can't be seen."


def _labels_digest(evidence: Evidence, columns: list[Scores]) -> str:
    def rows(scores: Scores) -> list[tuple[str, float, float]]:
        labels = evidence.labels[scores.criterion]
        verdicts = np.nan_to_num(labels.verdicts, nan=0.5)
        used = np.flatnonzero(labels.counting & scores.given)
        return [(evidence.items[at].id, float(verdicts[at]), float(scores.values[at])) for at in used]

    return digest([[scores.criterion, scores.judge, rows(scores)] for scores in columns])
