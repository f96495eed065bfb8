"""The gate's verdict as JUnit XML: a case for each check, and one more for each further thing that it found."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from calibration.findings import Severity
from calibration.gate.output.text import Said
from calibration.gate.verdict import Verdict
from calibration.io.credentials import without_secrets
from calibration.kernel.decide import CHECKS

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ELEMENTS = {Severity.FAILURE: "failure", Severity.CANNOT_TELL: "error"}


def junit_text(said: Said, verdict: Verdict | None) -> str:
    """Without a `verdict`, the run couldn't be read."""
    root = Element("testsuites", name="judgeproof gate")
    suite = SubElement(root, "testsuite", name="judgeproof gate")

    def case(*names: str | None) -> Element:
        return SubElement(suite, "testcase", classname="gate", name=": ".join(filter(None, names)))

    if verdict is None:
        SubElement(case("the run can be checked"), "error", message=without_secrets(" ".join(said.lines)))
    else:
        stopping = [each for each in verdict.found if each.finding.severity in _ELEMENTS]
        for each in stopping:
            element = case(each.check, each.rule.name if each.rule else None, each.tag)
            SubElement(element, _ELEMENTS[each.finding.severity], message=without_secrets(verdict.sentence(each)))
        for check in (check for check in CHECKS if all(each.check != check.__name__ for each in stopping)):
            case(check.__name__)
    SubElement(suite, "system-out").text = without_secrets(str(said))
    SubElement(suite, "system-err").text = without_secrets("\n".join(said.warnings))
    totals = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (root, suite):
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in totals.items()}
    indent(root)
    text = _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
