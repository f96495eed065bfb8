"""What a thresholds file can detect, and what its user should be warned of."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from calibration.errors import Problem
from calibration.findings import Severity
from calibration.gate.file import ThresholdsFile
from calibration.gate.output.as_json import pass_rate
from calibration.gate.output.text import sensitivity as what_fails
from calibration.gate.remedies import GateRemedy
from calibration.gate.rule import Rule
from calibration.kernel.case import Case
from calibration.kernel.checks import coverage, limits
from calibration.kernel.decide import decide
from calibration.kernel.model import LEFT_OUT
from calibration.report.phrases import errors_sentence
from calibration.stats.cuts import ErrorRates
from calibration.stats.estimate import Estimate
from calibration.wording import counted, listed, percent, rule_text

_TOLERABLE_FALSE_ALARMS = 0.05


def _against_itself(file: ThresholdsFile) -> Case:
    gate = file.gate()
    return Case(gate, gate.baseline)


def describe(file: ThresholdsFile, *, sensitivity: bool = True, powers: Mapping[str, str] = {}) -> Iterator[str]:
    """The baseline, each rule with its error rates, and what it takes to fail. `powers` has a sentence by rule."""
    case = _against_itself(file)
    anchor = f" The anchor is still {case.gate.anchor.version}." if case.gate.anchor else ""
    yield f"Baseline: {file.baseline_version}, on {counted(len(file.answers), 'question')}.{anchor}"
    if sensitivity:
        yield (
            f"A run fails if at least {file.max_drop:g} points fewer of its answers would be accepted, beyond chance, "
            "or if far fewer reach the threshold."
        )
    for rule, own in zip(file.rules, case.gate.rules, strict=True):
        cut = rule_text(rule.threshold, rule.sign > 0)
        yield f"{rule.criterion}, {rule.judge} {cut} ({rule.policy}): {_errors(rule)}."
        if rule.members:
            yield f"  The panel weighs {listed(member.judge for member in rule.members)}; a run needs each of them."
        if not sensitivity:
            continue
        if rule.name in powers:
            yield f"  {powers[rule.name]}"
        overall, *tags = (each for each in case.comparisons if each.rule is own and each.kind in ("baseline", "tag"))
        moving = "as much as between the study's versions" if rule.behaviour.noise else "no further"
        yield f"  If other scores move {moving}, {what_fails(overall, case.gate.max_drop, study_noise=True)}."
        if untested := [each.tag for each in tags if not each.tested]:
            yield f"  Tags with too few questions to test on their own: {listed(untested)}."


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
    case, chance_of_green = _against_itself(file), 1.0
    for each in decide(replace(case, max_unscored=1), (coverage.scored_baseline, *limits.CHECKS)):
        opening = "The baseline itself fails. " if each.finding.severity == Severity.FAILURE else ""
        yield Problem(f"{opening}{each.finding}" + (f" See {listed(each.questions, 5)}." if each.questions else ""))
    for rule, own in zip(file.rules, case.gate.rules, strict=True):
        marks, least = case.marks(own), rule.limits.get("min_pass_rate", 0)
        if rule.blind_spots:
            yield Problem(rule.blind_spots)
        if rule.calibrated and not rule.curve:
            yield Problem(f"There is no curve from score to acceptance for {rule.name}, so its scores are compared.")
        if (passing := pass_rate(case, own, marks)).low is not None and passing.low < least <= passing.sort_key()[1]:
            yield Problem(
                f"The baseline itself passes {percent(passing.sort_key()[1])} on {rule.criterion}, so a run that is no "
                f"worse may well miss the minimum of {percent(least)}."
            )
        if blocked := rule.must_pass_false_block:
            held = (
                mark for name in marks if case.gate.questions[name].has_tag(*file.must_pass) for mark in marks[name]
            )
            chance_of_green *= chance_that_all_pass(blocked, sum(mark not in LEFT_OUT for mark in held))
    if 1 - chance_of_green > _TOLERABLE_FALSE_ALARMS:
        yield Problem(
            f"The must-pass tags would fire on about {percent(1 - chance_of_green)} of good runs, since the "
            "judge sometimes fails a good answer.",
            GateRemedy.EASE_MUST_PASS,
        )
