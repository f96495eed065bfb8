"""Is the run worse than its baseline, overall or within a tag, or than the anchor?"""

from __future__ import annotations

from collections.abc import Iterator

from ...findings import Finding, Severity
from ...wording import accepted_change, counted, percent, points
from ..case import Case, CheckResult
from ..change import Change
from ..model import Rule


def change_text(rule: Rule, change: Change) -> str:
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


CHECKS = (overall_drop, tag_drop, anchor_drop, pass_rate_drop)
