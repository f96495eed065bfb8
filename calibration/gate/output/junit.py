"""The gate's verdict as JUnit XML: a suite for each rule, and a case for each way in which it can fail."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from calibration.gate.checking.verdict import RuleVerdict, Verdict
from calibration.gate.output.text import rule_lines, size_text, title_of
from calibration.report.phrases import figure

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _suite(root: Element, rule: RuleVerdict, verdict: Verdict) -> None:
    suite = SubElement(root, "testsuite", name=title_of(rule))
    details = "\n".join(rule_lines(rule, verdict.paired))

    def case(name: str) -> Element:
        return SubElement(suite, "testcase", classname=f"{rule.criterion}.{rule.judge}", name=name)

    for each in rule.comparisons:
        element = case("all questions" if each.tag is None else f"tag {each.tag}")
        questions = size_text(each)
        if each.fired:
            message = f"Scores got worse: {figure(each.change, signed=True)} over {questions}."
            SubElement(element, "failure", message=message).text = details
        elif not each.tested:
            SubElement(element, "skipped", message=f"Too few to test: {questions}.")
    # The failures of the comparisons come first, then those of --min-pass-rate and --must-pass.
    limits = case("pass rate and must-pass answers")
    if missed := rule.failures[sum(each.fired for each in rule.comparisons) :]:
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
