"""Making a thresholds file from a study."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from calibration.analysis.agreement import agreement_rows
from calibration.analysis.evidence import Evidence, Scores
from calibration.errors import InputError
from calibration.gate.check import LEFT_OUT, check, must_pass_failures, pass_rate, with_baseline
from calibration.gate.choose import Request, choose, choose_fixed, on_offer, scored_versions
from calibration.gate.compare import Sides, compare, has_tag
from calibration.gate.file import ThresholdsFile
from calibration.gate.golden import another_set
from calibration.gate.output import rule_title, sensitivity_sentences
from calibration.gate.rules import calibrated_rule, fixed_rule
from calibration.gate.run import Run, run_of, stored_column
from calibration.io.files import digest
from calibration.report.findings import agree_too_little
from calibration.report.phrases import caveats, errors_sentence, figure
from calibration.stats.cuts import ErrorRates
from calibration.stats.estimate import Estimate
from calibration.wording import counted, listed, percent

_TOLERABLE_FALSE_ALARMS = 0.05


@dataclass(frozen=True)
class Export:
    file: ThresholdsFile
    # What the rules are and what they can detect.
    summary: tuple[str, ...]
    warnings: tuple[str, ...]


def make_thresholds(evidence: Evidence, request: Request) -> Export:
    """Raises `NoThresholdError` where the labels don't support the request."""
    study = evidence.study
    if request.baseline_version and request.baseline_version not in study.versions:
        raise InputError(f"The study has no version {request.baseline_version!r}. It has: {listed(study.versions)}.")
    for tag in request.must_pass:
        if not any(tag.casefold() == own.casefold() for item in study.items for own in item.tags):
            raise InputError(f"The must-pass tag {tag!r} matches no question of the study.")
    fixed, rest = choose_fixed(evidence, request)
    chosen, left_out = choose(evidence, rest) if rest else ([], [])
    versions = scored_versions(evidence, [*(each.scores for each in chosen), *fixed])
    if not versions:
        raise InputError("No one version has scores of every rule's judge, so none can be the baseline.")
    version = request.baseline_version or versions[0]
    rules = [calibrated_rule(evidence, each, request, version) for each in chosen]
    rules += [fixed_rule(evidence, scores, request, version) for scores in fixed]
    file = ThresholdsFile(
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
    warnings = [f"Left out: {line}" for line in left_out]
    warnings += [
        f"{e.row.criterion}: {line}" for e in chosen if e.row.criterion not in request.typed for line in caveats(e.row)
    ]
    warnings += [
        f"{row.criterion}: reviewers agree too little, with alpha {figure(row.alpha)}, so this threshold rests on "
        "noisy labels. Get them to agree before you gate on it."
        for row in agreement_rows(evidence)[0]
        if agree_too_little(row) and any(each.row.criterion == row.criterion for each in chosen)
    ]
    if not request.criteria and not request.judges and not request.tool and (free := on_offer(evidence)):
        warnings.append(f"Also on offer, without ratings: {listed(f'--criterion {name}' for name in free)}.")
    answered = {question.digest for question in file.questions.values()}
    if behind := [name for name, each in (file.golden or {}).items() if each.question not in answered]:
        warnings.append(
            f"{version} hasn't answered {counted(len(behind), 'question')} of the golden set ({listed(behind, 3)}), "
            "so a drop there can't be seen."
        )
    return Export(file, tuple(describe(file)), (*warnings, *baseline_warnings(file)))


def move_baseline(file: ThresholdsFile, run: Run, max_unscored: float) -> Export:
    moved, warnings = with_baseline(file, run, max_unscored), list(run.warnings)
    warnings += another_set(moved, run)
    if dropped := [name for name in file.questions if name not in moved.questions]:
        warnings.append(f"No longer asked of a run: {counted(len(dropped), 'question')} ({listed(dropped, 3)}).")
    with suppress(InputError):  # on other questions, there is nothing to compare
        if not check(file, run, max_unscored=max_unscored).passed:
            warnings.append(f"{run.version} fails the gate against {file.baseline_version}, so this lowers the bar.")
    return Export(moved, tuple(describe(moved)), (*warnings, *baseline_warnings(moved)))


def _labels_digest(evidence: Evidence, columns: list[Scores]) -> str:
    def rows(scores: Scores) -> list[tuple[str, float, float]]:
        labels = evidence.labels[scores.criterion]
        verdicts = np.nan_to_num(labels.verdicts, nan=0.5)
        used = np.flatnonzero(labels.counting & scores.given)
        return [(evidence.items[at].id, float(verdicts[at]), float(scores.values[at])) for at in used]

    return digest([[scores.criterion, scores.judge, rows(scores)] for scores in columns])


def against_itself(file: ThresholdsFile) -> list[Sides]:
    return [Sides(rule, stored_column(rule), stored_column(rule)) for rule in file.rules]


def describe(file: ThresholdsFile, *, sensitivity: bool = True) -> Iterator[str]:
    sides = against_itself(file)
    quiet, noisy = (compare(sides, file.questions, study_noise=noise) for noise in (False, True))
    yield f"Baseline: {file.baseline_version}, on {counted(len(file.questions), 'question')}."
    for rule, alone, among_changes in zip(file.rules, quiet, noisy, strict=True):
        errors = f"{counted(len(rule.baseline), 'question')} with right passages"
        if not rule.figure:
            errors = f"{counted(len(rule.baseline), 'unanswerable question')}; no ratings have checked this judge"
        if rule.false_pass and rule.false_block:
            errors = errors_sentence(ErrorRates(false_pass=rule.false_pass, false_block=rule.false_block))
        yield f"{rule_title(rule.criterion, rule.judge, rule.threshold, rule.sign > 0)} ({rule.policy}): {errors}."
        if rule.members:
            yield f"  The panel weighs {listed(member.judge for member in rule.members)}; a run needs each of them."
        if not sensitivity:
            continue
        yield from (f"  {line}" for line in sensitivity_sentences(alone, "If no other score moves"))
        if rule.behaviour.noise:
            opening = "If scores move as much as between the study's versions"
            yield from (f"  {line}" for line in sensitivity_sentences(among_changes, opening, name_untested=False))


def chance_that_all_pass(false_block: Estimate, answers: int) -> float:
    """With k of n good answers under a threshold, the next falls under it with chance (k + 1) / (n + 1)."""
    return (1 - ((false_block.value or 0) * false_block.n + 1) / (false_block.n + 1)) ** answers


def baseline_warnings(file: ThresholdsFile) -> Iterator[str]:
    chance_of_green = 1.0
    for sides in against_itself(file):
        rule = sides.rule
        marks = [(name, answer.mark) for name, answers in sides.old.items() for answer in answers]
        if failed := sum(mark == "failed" for _, mark in marks):
            yield (
                f"{rule.judge} has no score for {failed} of the baseline's {len(marks)} answers. "
                "A drop on those questions can't be seen, so run the judge on them again."
            )
        passing = pass_rate(rule, sides.old, file.questions)
        if rule.min_pass_rate is not None and (passing.low or passing.value or 0) < rule.min_pass_rate:
            yield (
                f"The baseline itself passes {percent(passing.value or 0)} on {rule.criterion}, so a run "
                "that is no worse "
                f"may well miss the minimum of {percent(rule.min_pass_rate)}."
            )
        if missed := must_pass_failures(file, sides, file.questions):
            names = listed((entry.question_id for entry in missed), 5)
            yield f"The baseline itself fails must-pass on {rule.criterion}: {names}."
        if blocked := rule.must_pass_false_block:
            held = sum(
                m not in LEFT_OUT and any(has_tag(file.questions[n], t) for t in file.must_pass) for n, m in marks
            )
            chance_of_green *= chance_that_all_pass(blocked, held)
    if 1 - chance_of_green > _TOLERABLE_FALSE_ALARMS:
        yield (
            f"--must-pass would fire on about {percent(1 - chance_of_green)} of good runs, since the "
            "judge sometimes fails "
            "a good answer. Tag fewer questions, lower --max-error, or rely on the test within each tag."
        )
