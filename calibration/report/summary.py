"""What a lead reads first: can the judge be trusted, and is the latest release good?"""

from collections import defaultdict
from dataclasses import dataclass

from calibration.analysis.rows import ThresholdRow, about
from calibration.report.model import CriterionSummary, Plot, Report
from calibration.report.phrases import misses_sentence, passed_sentence
from calibration.report.releases.latest import latest_release_lines
from calibration.wording import listed


@dataclass(frozen=True)
class Card:
    """One criterion's answer: what the judge gets wrong, a picture of that, and the reasons one click down."""

    finding: CriterionSummary
    errors: str
    plot: Plot | None
    reasons: list[str]


@dataclass(frozen=True)
class Summary:
    cards: list[Card]
    # On the criteria that have no judge to speak of.
    unjudged: str
    cautions: list[str]
    release: list[str]


def balanced_threshold(report: Report, criterion: str, judge: str) -> ThresholdRow | None:
    """The judge's row under the default policy, if that has a threshold."""
    rows = about(report.thresholds, criterion, judge)
    return next((row for row in rows if row.policy == "balanced" and row.threshold is not None), None)


def errors_in_brief(report: Report, criterion: str, judge: str) -> tuple[str, Plot | None]:
    """What a judge gets wrong, in words and as a picture. Without a threshold, the picture is how it ranks answers."""
    verdicts = about(report.verdicts, criterion, judge)
    cut = balanced_threshold(report, criterion, judge)
    if cut and not any(verdict.trust == "useless" for verdict in verdicts):
        rows = [("Bad answers let through", cut.false_pass), ("Good answers failed", cut.false_block)]
        plot = Plot(rows, "Its mistakes. The bars show how unsure each is", (0, 1), in_percent=True, of_errors=True)
        return f"{misses_sentence(cut)} {passed_sentence(cut)}".strip(), plot
    rows = [(judge, verdict.standing) for verdict in verdicts if verdict.standing.low is not None]
    title = "How often it puts the better of two answers first. The dashed line is a coin"
    return "", Plot(rows, title, (0, 1), 0.5, in_percent=True) if rows else None


def _card(report: Report, finding: CriterionSummary, judge: str) -> Card:
    errors, plot = errors_in_brief(report, finding.criterion, judge)
    reasons = [line for line in (*finding.sentences, finding.which_judge) if line]
    return Card(finding, errors or finding.aside, plot, reasons)


def _unjudged(report: Report) -> str:
    alike = defaultdict(list)
    for finding in report.findings:
        if finding.judge is None:
            alike[finding.headline].append(finding.criterion)
    return " ".join(f"On {listed(criteria)}, {headline}" for headline, criteria in alike.items())


def _release(report: Report) -> list[str]:
    """The latest release. Before any is checked, the comparison of versions stands in."""
    if report.release_checks:
        return latest_release_lines(report.release_checks)
    said = [finding for finding in report.findings if finding.which_version]
    first = next((finding for finding in said if finding.best_version), said[0] if said else None)
    if first is None:
        return []
    if first.best_version:
        return ["No release has been checked yet.", f"On {first.criterion}, {first.best_version} is the best version."]
    return ["No release has been checked yet.", f"On {first.criterion}, no version is clearly the best so far."]


def first_screen(report: Report) -> Summary:
    return Summary(
        cards=[_card(report, finding, finding.judge) for finding in report.findings if finding.judge],
        unjudged=_unjudged(report),
        cautions=list(report.cautions),
        release=_release(report),
    )
