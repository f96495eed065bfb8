"""The gate's verdict as `gate --json` prints it."""

from typing import Any

import numpy as np

from calibration.content.as_json import json_text, plain
from calibration.findings import Severity
from calibration.gate.output.details import answers_to_fire, worse_answers
from calibration.gate.verdict import GateVerdict
from calibration.gate_kernel.case import Case, Comparison
from calibration.gate_kernel.model import LEFT_OUT, GatedJudge, Mark, scores_in
from calibration.stats.estimate import Estimate, renumber, undefined
from calibration.stats.rates import rate

FORMAT_VERSION = 1
_NO_CURVE = "The file has no curve from score to acceptance for this rule."


def pass_rate(case: Case, rule: GatedJudge, column: dict[str, list[Mark]]) -> Estimate:
    """The share of answers that reach the threshold. A decline or a missing answer doesn't."""
    counted = [(name, mark) for name, own in column.items() for mark in own if mark not in (*LEFT_OUT, "failed")]
    passes = np.array([rule.passes(mark) for _, mark in counted], dtype=bool)
    groups = renumber(np.array([str(case.group(name)) for name, _ in counted], dtype=str))
    return rate(passes, groups, empty="No answer has a score.")


def _comparison(case: Case, rule: GatedJudge, each: Comparison) -> dict[str, Any]:
    against = case.gate.anchor if case.gate.anchor and each.kind == "anchor" else case.gate.baseline
    in_scores = case.changes(rule, float, against, rule.settings["behaviour"]["worst"])(each.tag)
    accepted = Estimate(**each.change.interval()._asdict())
    return {
        "tag": each.tag,
        "questions": each.change.questions,
        "groups": each.change.groups,
        "change": Estimate(**in_scores.interval(of_shares=False)._asdict()),
        "acceptance_change": accepted if "curve" in rule.settings else undefined(accepted.n, _NO_CURVE),
        "p_value": round(each.change.p_value, 10),
        "tested": each.tested,
        "fired": each.fired,
        "answers_to_fire": answers_to_fire(each, case.gate.max_drop),
    }


def _rule(verdict: GateVerdict, rule: GatedJudge) -> dict[str, Any]:
    case = verdict.case
    new, old = case.marks(rule), case.gate.baseline.marks(rule)
    marks = [mark for own in new.values() for mark in own]
    compared = (name for name in new.keys() & old.keys() if "failed" not in (*new[name], *old[name]))
    shared = set(compared) if case.paired else new.keys() | old.keys()
    failures = [each for each in verdict.of_severity(Severity.FAILURE) if each.rule is rule]
    tags = [each for each in verdict.comparisons(rule, "tag") if each.change.questions]
    overall, *within = (_comparison(case, rule, each) for each in (*verdict.comparisons(rule, "baseline"), *tags))
    must_pass, worse = worse_answers(verdict, rule)
    return {
        "criterion": rule.criterion,
        "judge": rule.judge,
        "higher_is_better": rule.sign > 0,
        "threshold": rule.settings["threshold"],
        "passed": not failures and verdict.outcome != "cannot_tell",
        "failures": [verdict.sentence(each) for each in failures],
        "acceptance_change": overall["acceptance_change"],
        "scored": len(scores_in(marks)),
        "failed": marks.count("failed") + marks.count("missing"),
        "not_applicable": sum(mark in LEFT_OUT for mark in marks),
        "unanswered": marks.count("unanswered"),
        "pass_rate": pass_rate(case, rule, {name: new[name] for name in new if name in shared}),
        "baseline_pass_rate": pass_rate(case, rule, {name: old[name] for name in old if name in shared}),
        "pass_rate_fell": any(each.fired for each in verdict.comparisons(rule, "pass_rate")),
        "under_min_pass_rate": any(each.check == "min_pass_rate" for each in failures),
        "comparisons": [overall, *within],
        "since_anchor": next((_comparison(case, rule, each) for each in verdict.comparisons(rule, "anchor")), None),
        "must_pass_failures": must_pass,
        "worse": worse,
    }


def verdict_json(verdict: GateVerdict) -> str:
    gate, anchor = verdict.case.gate, verdict.file.anchor
    findings = [
        {"check": each.check, "criterion": each.rule and each.rule.criterion, "tag": each.tag}
        | each.finding._asdict()
        | {"severity": each.finding.severity.name.lower(), "questions": list(each.questions)}
        for each in verdict.found
    ]
    tree = {
        "format_version": FORMAT_VERSION,
        "outcome": verdict.outcome,
        "passed": verdict.passed,
        "close": verdict.close,
        "version": verdict.results.version,
        "baseline_version": gate.baseline.version,
        "anchor_version": anchor.version if anchor and verdict.baseline is None else None,
        "max_drop": verdict.file.max_drop,
        "paired": verdict.case.paired,
        "findings": findings,
        "rules": [_rule(verdict, rule) for rule in gate.rules],
        "warnings": verdict.warnings(),
    }
    return json_text(plain(tree))
