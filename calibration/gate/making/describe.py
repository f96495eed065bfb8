"""What a thresholds file can detect, and what its user should be warned of."""

from collections.abc import Iterator, Mapping

from calibration.errors import Problem
from calibration.gate.checking.answers import must_pass_failures, pass_rate
from calibration.gate.checking.compare import compare, has_tag
from calibration.gate.checking.sides import LEFT_OUT, against_itself
from calibration.gate.file import ThresholdsFile
from calibration.gate.output.text import rule_title, sensitivity_sentences
from calibration.gate.remedies import GateRemedy
from calibration.gate.rule import Rule
from calibration.report.phrases import errors_sentence
from calibration.stats.cuts import ErrorRates
from calibration.stats.estimate import Estimate
from calibration.wording import counted, listed, percent

_TOLERABLE_FALSE_ALARMS = 0.05


def describe(
    file: ThresholdsFile, *, sensitivity: bool = True, powers: Mapping[str, str] | None = None
) -> Iterator[str]:
    """The baseline, each rule with its error rates, and what it takes to fire. `powers` has a sentence by rule."""
    sides, matters = against_itself(file), file.drop_that_matters
    quiet, noisy = (compare(sides, file.questions, matters, study_noise=noise) for noise in (False, True))
    anchor = f" The anchor is still {file.anchor.version}." if file.anchor and file.anchor.marks else ""
    yield f"Baseline: {file.baseline_version}, on {counted(len(file.questions), 'question')}.{anchor}"
    if sensitivity and any(rule.curve for rule in file.rules):
        yield (
            f"A run fails if at least {100 * matters:g} points fewer of its answers would be accepted, beyond chance, "
            "or if far fewer reach the threshold."
        )
    for rule, alone, among_changes in zip(file.rules, quiet, noisy, strict=True):
        title = rule_title(rule.criterion, rule.judge, rule.threshold, rule.sign > 0)
        yield f"{title} ({rule.policy}): {_errors(rule)}."
        if rule.members:
            yield f"  The panel weighs {listed(member.judge for member in rule.members)}; a run needs each of them."
        if not sensitivity:
            continue
        if powers and rule.name in powers:
            yield f"  {powers[rule.name]}"
        lines = list(sensitivity_sentences([alone.overall, *alone.tags], "If no other score moves"))
        if rule.behaviour.noise:
            opening = "If scores move as much as between the study's versions"
            lines += sensitivity_sentences([among_changes.overall, *among_changes.tags], opening, name_untested=False)
        yield from (f"  {line}" for line in lines)


def _errors(rule: Rule) -> str:
    if rule.false_pass and rule.false_block:
        return errors_sentence(ErrorRates(false_pass=rule.false_pass, false_block=rule.false_block))
    if rule.figure:
        return f"{counted(len(rule.baseline), 'question')} with right passages"
    return f"{counted(len(rule.baseline), 'unanswerable question')}; no ratings have checked this judge"


def chance_that_all_pass(false_block: Estimate, answers: int) -> float:
    """The chance that this many good answers all pass.

    With k of n good answers under a threshold, the next falls under it with chance (k + 1) / (n + 1).
    """
    blocked = 0.0 if false_block.value is None else false_block.value * false_block.n
    return (1 - (blocked + 1) / (false_block.n + 1)) ** answers


def baseline_warnings(file: ThresholdsFile) -> Iterator[Problem]:
    """Where the baseline would hide a drop, or would fail the file's own limits."""
    chance_of_green = 1.0
    for sides in against_itself(file):
        rule = sides.rule
        marks = [(name, answer.mark) for name, answers in sides.old.items() for answer in answers]
        if failed := sum(mark == "failed" for _, mark in marks):
            yield Problem(
                f"{rule.judge} has no score for {failed} of the baseline's {len(marks)} answers. "
                "A drop on those questions can't be seen, so run the judge on them again."
            )
        if rule.blind_spots:
            yield Problem(rule.blind_spots)
        if rule.calibrated and not rule.curve and file.format_version > 1:
            yield Problem(
                f"The labels give no curve from score to acceptance for {rule.name}, so raw scores are compared."
            )
        passing = pass_rate(rule, sides.old, file.questions)
        lowest = passing.value if passing.low is None else passing.low
        if rule.min_pass_rate and passing.value is not None and lowest is not None and lowest < rule.min_pass_rate:
            yield Problem(
                f"The baseline itself passes {percent(passing.value)} on {rule.criterion}, so a run that is no worse "
                f"may well miss the minimum of {percent(rule.min_pass_rate)}."
            )
        if missed := must_pass_failures(file, sides, file.questions):
            names = listed((entry.question_id for entry in missed), 5)
            yield Problem(f"The baseline itself fails must-pass on {rule.criterion}: {names}.")
        if blocked := rule.must_pass_false_block:
            held = sum(
                m not in LEFT_OUT and any(has_tag(file.questions[n], t) for t in file.must_pass) for n, m in marks
            )
            chance_of_green *= chance_that_all_pass(blocked, held)
    if 1 - chance_of_green > _TOLERABLE_FALSE_ALARMS:
        yield Problem(
            f"The must-pass tags would fire on about {percent(1 - chance_of_green)} of good runs, since the "
            "judge sometimes fails a good answer.",
            GateRemedy.EASE_MUST_PASS,
        )
