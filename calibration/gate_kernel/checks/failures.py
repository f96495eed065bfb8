"""Is the run worse than its baseline or the anchor, or outside the limits that the user set?"""

from collections.abc import Iterator

from ...errors import InputError
from ...findings import Finding, Severity
from ...wording import accepted_change, counted, percent, points, rule_text
from ..case import Case, CheckResult
from ..change import Difference
from ..model import LEFT_OUT, GatedJudge

# The shares that a rule of the thresholds file may have, with their labels. Each is a flag of `thresholds` too.
LIMITS = {"min_pass_rate": "Also fail under a pass rate of"}


def change_text(rule: GatedJudge, change: Difference) -> str:
    if "curve" in rule.settings:
        return accepted_change(change.interval())
    return f"its scores change by {points(change.interval())} of their range"


def _fired(case: Case, kind: str, scope: str) -> Iterator[CheckResult]:
    for each in case.comparisons:
        if each.fired and each.kind == kind and each.rule:
            claim = f"{each.rule.criterion} is worse {scope}{'' if each.tag is None else repr(each.tag)}."
            evidence = f"Over {counted(each.change.questions, 'question')}, {change_text(each.rule, each.change)}."
            yield CheckResult(Finding(claim, evidence, Severity.FAILURE), each.rule, each.tag)


def overall_drop(case: Case) -> Iterator[CheckResult]:
    return _fired(case, "baseline", "overall")


def tag_drop(case: Case) -> Iterator[CheckResult]:
    return _fired(case, "tag", "on the tag ")


def anchor_drop(case: Case) -> Iterator[CheckResult]:
    """Small drops can't add up unseen."""
    return _fired(case, "anchor", f"than in the anchor {(case.gate.anchor or case.gate.baseline).version}")


def pass_rate_drop(case: Case) -> Iterator[CheckResult]:
    """It goes without saying where the rule is worse overall."""
    worse = [each.rule for each in case.comparisons if each.fired and each.kind == "baseline"]
    for each in case.comparisons:
        if each.fired and each.kind == "pass_rate" and each.rule and each.rule not in worse:
            before = sum(each.change.old) / len(each.change.old)
            claim = f"Far fewer answers reach the threshold for {each.rule.criterion}."
            evidence = f"{percent(round(before + each.change.mean, 9))} do, against the baseline's {percent(before)}."
            yield CheckResult(Finding(claim, evidence, Severity.FAILURE), each.rule)


def min_pass_rate(case: Case) -> Iterator[CheckResult]:
    """A limit holds whatever the baseline did, and whatever may be chance."""
    for rule in case.gate.rules:
        least = rule.settings.get("min_pass_rate", 0)
        column = case.completed.marks(rule) if least else {}
        marks = [mark for own in column.values() for mark in own if mark not in (*LEFT_OUT, "failed")]
        if marks and (passing := sum(map(rule.passes, marks)) / len(marks)) < least - 1e-12:
            claim = f"The pass rate on {rule.criterion}, {passing:.1%}, is under the minimum of {least:.1%}."
            yield CheckResult(Finding(claim, severity=Severity.FAILURE), rule)


def must_pass(case: Case) -> Iterator[CheckResult]:
    """An answer that the judge failed on is not known to pass, so it counts."""
    gate = case.gate
    columns = [(rule, case.marks(rule)) for rule in gate.rules if gate.must_pass]
    for tag in gate.must_pass:
        if not any(gate.questions[name].has_tag(tag) for _, column in columns for name in column):
            raise InputError(f"The must-pass tag {tag!r} matches no question of {case.run.version}.")
    for rule, column in columns:
        tagged = (name for name in column if gate.questions[name].has_tag(*gate.must_pass))
        held = ((name, mark) for name in tagged for mark in column[name] if mark not in LEFT_OUT)
        if missed := [name for name, mark in held if not rule.passes(mark, "must_pass_threshold")]:
            limit = rule_text(rule.settings["must_pass_threshold"], rule.sign > 0)
            claim = f"{counted(len(missed), 'must-pass answer')} missed {limit} on {rule.criterion}."
            yield CheckResult(Finding(claim, severity=Severity.FAILURE), rule, questions=list(dict.fromkeys(missed)))


CHECKS = (overall_drop, tag_drop, anchor_drop, pass_rate_drop, min_pass_rate, must_pass)
