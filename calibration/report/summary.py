"""What a lead reads first: can the judge be trusted, and is the latest release good?"""

from collections import defaultdict
from dataclasses import replace

from calibration.analysis.evidence import Evidence
from calibration.content.section import Plot, Section, as_warnings
from calibration.findings import Finding
from calibration.report.build import Report, sections_on, study_sections
from calibration.report.next_steps import is_for_notes
from calibration.topics.agreement import agreement_finding
from calibration.topics.errors import counts_finding, errors_of, errors_plot, misses_table
from calibration.topics.fitness import FIT_TO_GATE, agreement_of, blind_rivals, fitness_of, headline_of, warnings_on
from calibration.topics.releases.sentences import release_headline, verdict_sentences
from calibration.topics.topic import Focus
from calibration.topics.trust import grade_finding
from calibration.wording import listed

_MISSES_SHOWN = 3


def focuses(report: Report, evidence: Evidence) -> list[Focus]:
    """Each criterion with its recommended judge, what can be used first."""
    return [Focus(report, evidence, row.criterion, row.judge) for row in report.findings]


def in_brief(focus: Focus) -> Section:
    """Under its headline, a judge's four counts against people and its worst misses. Without counts, its grade."""
    title, against = f"On {focus.criterion}, {headline_of(focus)}", as_warnings(warnings_on(focus))
    if errors := errors_of(focus.evidence, focus.scores) if focus.scores else None:
        misses = misses_table(focus, _MISSES_SHOWN)
        return Section.of(
            title, [counts_finding(errors), *against, *blind_rivals(focus)], [errors_plot(errors)], [misses]
        )
    grades = focus.own(focus.report.verdicts)
    rows = [(row.judge, row.standing) for row in grades if row.standing.low is not None]
    about_plot = "How often it puts the better of two answers first. The dashed line is a coin"
    findings = [*(grade_finding(focus.evidence, row) for row in grades), *against]
    return Section.of(title, findings, [Plot(rows, about_plot, (0, 1), 0.5, in_percent=True)])


def unjudged(report: Report, evidence: Evidence) -> str:
    """On the criteria that have no judge to speak of."""
    alike = defaultdict(list)
    for row in report.findings:
        if row.judge is None and not is_for_notes(evidence, row.criterion):
            alike[row.headline].append(row.criterion)
    return " ".join(f"On {listed(criteria)}, {headline}" for headline, criteria in alike.items())


def latest_release(report: Report) -> Finding | None:
    """Before any release is checked, the comparison of versions stands in."""
    if report.release_checks:
        return Finding(
            release_headline(report.release_checks[-1]), " ".join(verdict_sentences(report.release_checks[-1]))
        )
    modes = {row.criterion for row in report.failure_modes}
    compared = [row for row in report.findings if row.which_version and row.criterion not in modes]
    if not compared:
        return None
    first = next((row for row in compared if row.best_version), compared[0])
    best = (
        f"{first.best_version} is the best version" if first.best_version else "no version is clearly the best so far"
    )
    return Finding("No release has been checked yet.", f"On {first.criterion}, {best}.")


def short_report(report: Report, evidence: Evidence) -> list[Section]:
    """The leading judge in brief, and of each other one little more than its headline."""
    sections: list[Section] = []
    for focus in (each for each in focuses(report, evidence) if each.judge):
        section, agreement = in_brief(focus), agreement_of(focus)
        if not sections:
            agrees = [Finding(agreement_finding(agreement).claim)] if agreement else []
            section += Section("", agrees)
        elif fitness_of(focus) not in (*FIT_TO_GATE, "misses_most"):
            section = Section(section.title, section.findings[:1] if focus.scores else [])
        sections.append(section)
    if rest := unjudged(report, evidence):
        sections.append(Section(rest))
    if release := latest_release(report):
        sections.append(Section(str(release)))
    return sections + [replace(each, tables=()) for each in study_sections(report) if each.findings]


def full_report(report: Report, evidence: Evidence) -> list[Section]:
    sections = []
    for focus in focuses(report, evidence):
        sections += [replace(in_brief(focus), tables=()), *sections_on(focus).values()]
    release = latest_release(report)
    return [*sections, *study_sections(report), *([Section(str(release))] if release else [])]
