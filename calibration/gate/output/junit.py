"""The gate's verdict as JUnit XML: a suite for each rule, and a case for each way in which it can fail."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from calibration.gate.checking.verdict import RuleVerdict, Verdict
from calibration.gate.output.text import rule_lines, size_text, title_of

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _suite(root: Element, rule: RuleVerdict, verdict: Verdict) -> None:
    suite = SubElement(root, "testsuite", name=title_of(rule))
    details = "\n".join(rule_lines(rule, verdict))

    def case(name: str) -> Element:
        return SubElement(suite, "testcase", classname=f"{rule.criterion}.{rule.judge}", name=name)

    # The failures come in the order of the comparisons, then those of the anchor and the limits.
    failures = iter(rule.failures)
    for each in rule.comparisons:
        element = case("all questions" if each.tag is None else f"tag {each.tag}")
        if each.fired:
            SubElement(element, "failure", message=next(failures)).text = details
        elif not each.tested:
            SubElement(element, "skipped", message=f"Too few to test: {size_text(each)}.")
    if rule.since_anchor:
        element = case("against the anchor")
        if rule.since_anchor.fired:
            SubElement(element, "failure", message=next(failures)).text = details
    limits = case("pass rate and must-pass answers")
    if missed := list(failures):
        SubElement(limits, "failure", message=" ".join(missed)).text = details
    SubElement(suite, "system-out").text = details
    if verdict.warnings:
        SubElement(suite, "system-err").text = "\n".join(verdict.warnings)


def _written(root: Element) -> str:
    totals = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (root, *root):
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in totals.items()}
    indent(root)
    text = _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def junit_text(verdict: Verdict) -> str:
    root = Element("testsuites", name="judgeproof gate")
    for rule in verdict.rules:
        _suite(root, rule, verdict)
    return _written(root)


def junit_refusal(message: str) -> str:
    root = Element("testsuites", name="judgeproof gate")
    suite = SubElement(root, "testsuite", name="judgeproof gate")
    SubElement(SubElement(suite, "testcase", classname="gate", name="the run can be checked"), "error", message=message)
    return _written(root)
