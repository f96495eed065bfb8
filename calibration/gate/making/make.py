"""Making a thresholds file from a study."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from calibration.analysis.agreement import agreement_rows
from calibration.analysis.evidence import Evidence, Scores
from calibration.errors import InputError, Problem
from calibration.gate.checking.check import check
from calibration.gate.checking.verdict import Verdict
from calibration.gate.file import NEEDS_JUDGEPROOF, ThresholdsFile, threshold_fault
from calibration.gate.golden import another_set
from calibration.gate.making.baseline import anchored_at_baseline, with_baseline
from calibration.gate.making.choose import Request, accepted_releases, choose, choose_fixed, on_offer, scored_versions
from calibration.gate.making.describe import baseline_warnings, describe
from calibration.gate.making.rules import calibrated_rule, fixed_rule
from calibration.gate.remedies import GateRemedy
from calibration.gate.run import Run, run_of
from calibration.io.files import digest
from calibration.report.findings import agree_too_little
from calibration.report.phrases import caveats, figure
from calibration.report.releases.gate_power import power_sentence
from calibration.study.model import Study
from calibration.wording import counted, listed


@dataclass(frozen=True)
class Export:
    file: ThresholdsFile
    # What the rules are and what they can detect.
    summary: tuple[str, ...]
    warnings: tuple[Problem, ...]


def _check_request(study: Study, request: Request) -> None:
    if request.baseline_version and request.baseline_version not in study.versions:
        raise InputError(f"The study has no version {request.baseline_version!r}. It has: {listed(study.versions)}.")
    if not 0 <= request.max_drop < 100:
        raise InputError(f"The drop that matters is in points, from 0 to under 100, such as 3, not {request.max_drop}.")
    for tag in request.must_pass:
        if not any(tag.casefold() == own.casefold() for item in study.items for own in item.tags):
            raise InputError(f"The must-pass tag {tag!r} matches no question of the study.")


def make_thresholds(evidence: Evidence, request: Request) -> Export:
    """The thresholds file for a request. Raises `NoThresholdError` where the labels don't support the request."""
    study = evidence.study
    _check_request(study, request)
    fixed, rest = choose_fixed(evidence, request)
    chosen, left_out = choose(evidence, rest) if rest else ([], [])
    versions = scored_versions(evidence, [*(each.scores for each in chosen), *fixed])
    if not versions:
        raise InputError("No one version has scores of every rule's judge, so none can be the baseline.")
    version = request.baseline_version or versions[0]
    rules = [calibrated_rule(evidence, each, request, version) for each in chosen]
    rules += [fixed_rule(evidence, scores, request, version) for scores in fixed]
    for rule in rules:
        if fault := threshold_fault(rule, rule.threshold):
            raise InputError(f"The threshold {fault}")
    file = ThresholdsFile(
        needs_judgeproof=NEEDS_JUDGEPROOF,
        max_drop=float(request.max_drop),
        study=study.name,
        notice=study.notice or None,
        rubric_digest=study.rubric.digest,
        labels_digest=_labels_digest(evidence, [each.scores for each in chosen]),
        baseline_version=version,
        must_pass=tuple(request.must_pass),
        rules=tuple(rules),
        questions={},
    )
    file = with_baseline(file, run_of(study, version, {}, source=f"version {version!r} of the study"), max_unscored=1)
    file = anchored_at_baseline(file, study.decision_on_release.get(version))
    doubts = [f"{each.row.criterion}: {power_sentence(each.power)}" for each in chosen if not each.power.recommended]
    for latest in accepted_releases(study)[-1:]:
        if latest != version:
            doubts.append(f"The baseline is {version}, although the release that was last accepted is {latest}.")
    if 0 < request.max_drop < 1:
        doubts.append(f"A drop is in points: {request.max_drop:g} means {request.max_drop:g} answers in 100.")
    doubts += [
        f"{e.row.criterion}: {line}" for e in chosen if e.row.criterion not in request.typed for line in caveats(e.row)
    ]
    doubts += [
        f"{row.criterion}: reviewers agree too little, with alpha {figure(row.alpha)}, so this threshold rests on "
        "noisy labels. Get them to agree before you gate on it."
        for row in agreement_rows(evidence)[0]
        if agree_too_little(row) and any(each.row.criterion == row.criterion for each in chosen)
    ]
    warnings = [*(problem.at("Left out") for problem in left_out), *map(Problem, doubts)]
    if not request.criteria and not request.judges and not request.tool and (free := on_offer(evidence)):
        details = {"options": listed(f"--criterion {name}" for name in free), "names": listed(free)}
        warnings.append(Problem("Also on offer, without ratings:", GateRemedy.ADD_FREE_RULES, details))
    answered = {question.digest for question in file.questions.values()}
    if behind := [name for name, each in (file.golden or {}).items() if each.question not in answered]:
        unseen = f"{counted(len(behind), 'question')} of the golden set ({listed(behind, 3)})"
        warnings.append(Problem(f"{version} hasn't answered {unseen}, so a drop there can't be seen."))
    powers = {
        rule.name: power_sentence(each.power)
        for rule, each in zip(rules, chosen, strict=False)
        if each.power.recommended
    }
    return Export(file, tuple(describe(file, powers=powers)), (*warnings, *baseline_warnings(file)))


def move_baseline(file: ThresholdsFile, run: Run, max_unscored: float) -> Export:
    """The same rules with this run as their baseline, and what that gives up."""
    moved = with_baseline(file, run, max_unscored)
    warnings = another_set(moved, run)
    if dropped := [name for name in file.questions if name not in moved.questions]:
        warnings.append(f"No longer asked of a run: {counted(len(dropped), 'question')} ({listed(dropped, 3)}).")
    problems = list(map(Problem, warnings))
    with suppress(InputError):  # on other questions, there is nothing to compare
        if not check(file, run, max_unscored=max_unscored).passed:
            problems.append(
                Problem(f"{run.version} fails the gate against {file.baseline_version}, so this lowers the bar.")
            )
        if moved.anchor and moved.anchor.marks:
            problems += _anchor_warnings(moved, check(moved, run, max_unscored=max_unscored))
    return Export(moved, tuple(describe(moved)), (*run.warnings, *problems, *baseline_warnings(moved)))


def _anchor_warnings(moved: ThresholdsFile, verdict: Verdict) -> list[Problem]:
    return [
        Problem(
            f"The anchor stays at {verdict.anchor_version}, and against it {moved.baseline_version} still fails the "
            f"gate on {rule.criterion}.",
            GateRemedy.ACCEPT_BY_RELEASE,
        )
        for rule in verdict.rules
        if rule.since_anchor and rule.since_anchor.fired
    ]


def _labels_digest(evidence: Evidence, columns: list[Scores]) -> str:
    def rows(scores: Scores) -> list[tuple[str, float, float]]:
        labels = evidence.labels[scores.criterion]
        verdicts = np.nan_to_num(labels.verdicts, nan=0.5)
        used = np.flatnonzero(labels.counting & scores.given)
        return [(evidence.items[at].id, float(verdicts[at]), float(scores.values[at])) for at in used]

    return digest([[scores.criterion, scores.judge, rows(scores)] for scores in columns])
