"""What a thresholds file can detect, and what its user should be warned of."""

from collections.abc import Iterator

from calibration.errors import Problem
from calibration.gate.checking.check import LEFT_OUT, must_pass_failures, pass_rate
from calibration.gate.checking.compare import Sides, compare, has_tag
from calibration.gate.file import ThresholdsFile
from calibration.gate.output.text import rule_title, sensitivity_sentences
from calibration.gate.remedies import GateRemedy
from calibration.gate.run import stored_column
from calibration.report.phrases import errors_sentence
from calibration.stats.cuts import ErrorRates
from calibration.stats.estimate import Estimate
from calibration.wording import counted, listed, percent

_TOLERABLE_FALSE_ALARMS = 0.05


def against_itself(file: ThresholdsFile) -> list[Sides]:
    return [Sides(rule, stored_column(rule), stored_column(rule)) for rule in file.rules]


def describe(file: ThresholdsFile, *, sensitivity: bool = True) -> Iterator[str]:
    """The baseline, each rule with its error rates, and how many bad answers it takes to fire."""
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
            f"--must-pass would fire on about {percent(1 - chance_of_green)} of good runs, since the "
            "judge sometimes fails a good answer.",
            GateRemedy.EASE_MUST_PASS,
        )
