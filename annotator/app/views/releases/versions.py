"""Which version is better."""

from dataclasses import replace

from annotator.app import parts
from annotator.app.views.results import choose_finding, fold, show_plot, show_section
from annotator.review.access import Lead
from calibration.report import sections

_MOST_AT_FIRST = 8


def show(lead: Lead) -> None:
    report = parts.open_page(lead, results=True).report
    if not report.findings:
        parts.headline("Versions are compared by people's ratings, and there are none yet.")
        parts.page_link("batches", "Draw a batch")
        return
    section = sections.versions(report, choose_finding(report.findings, "versions"))
    if not section.lines:
        parts.headline("It takes rated answers of two versions, drawn at random, to compare them.")
        parts.page_link("batches", "Draw a batch")
        return
    claim, _, facts = section.lines[0].partition(": ")
    parts.headline(f"{claim.removesuffix('.')}.")
    plots = list(section.plots)
    if plots:
        show_plot(replace(plots[0], rows=plots[0].rows[:_MOST_AT_FIRST]))
        plots = plots if len(plots[0].rows) > _MOST_AT_FIRST else plots[1:]
    parts.sentences(facts[:1].upper() + facts[1:] if facts.startswith("it ") else facts)
    rest = replace(section, lines=section.lines[1:], plots=plots)
    fold("Each version against the others", lambda: show_section(rest, titled=False, unfolded=True))
