"""Which version is better."""

from annotator.app import parts
from annotator.app.views.results import choose_finding, show_section
from annotator.review.access import Lead
from calibration.report import sections


def show(lead: Lead) -> None:
    report = parts.open_page(lead, "Versions", results=True).report
    if not report.findings:
        parts.sentences("Versions are compared by people's ratings, and there are none yet.")
        return
    section = sections.versions(report, choose_finding(report.findings))
    if not section.lines:
        parts.sentences("It takes rated answers of two versions, drawn at random, to compare them.")
    show_section(section, titled=False, unfolded=True)
