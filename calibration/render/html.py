"""The report as one HTML file, which needs neither a script nor a network."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.judges.errors import comments_on
from calibration.analysis.rows import about
from calibration.render.chart_data import answer_points, error_lines, score_title, threshold_title
from calibration.render.plots import error_plot, interval_plot, points_plot
from calibration.render.summary import render_summary
from calibration.render.templates import packaged, templates
from calibration.report import tables
from calibration.report.model import CriterionSummary, Report
from calibration.report.retrieval import report_sections
from calibration.report.sections import all_sections, planted_faults

_GALLERY = 4
_MOST_POINTS = 500


@dataclass(frozen=True)
class Card:
    """An answer as the file shows it."""

    title: str
    name: str
    entries: list[tuple[str, str]]


class _Drawing:
    def __init__(self, report: Report, evidence: Evidence) -> None:
        self.report, self.evidence = report, evidence
        # For each answer that is a point on a chart, the judges whose charts it is on.
        self.plotted: dict[int, list[Scores]] = {}
        splits = [labels.settled & np.isnan(labels.verdicts) for labels in evidence.labels.values()]
        self.undecided = np.any([np.zeros(len(evidence.items), dtype=bool), *splits], axis=0)

    def _scores(self, finding: CriterionSummary) -> tuple[Scores | None, dict[str, float]]:
        rows = about(self.report.thresholds, finding.criterion, finding.judge)
        scores = self.evidence.scores_of(finding.criterion, finding.judge or "") if rows else None
        return scores, {row.policy: row.threshold for row in rows if row.threshold is not None}

    def errors(self, finding: CriterionSummary) -> Markup:
        scores, marks = self._scores(finding)
        if scores is None or not marks:
            return Markup()
        return error_plot(error_lines(self.evidence, scores, marks.values()), marks, threshold_title(scores))

    def points(self, finding: CriterionSummary) -> Markup:
        scores, marks = self._scores(finding)
        points = answer_points(self.evidence, scores, _MOST_POINTS) if scores else []
        if scores is None or not points:
            return Markup()
        for point in points:
            self.plotted.setdefault(point.at, []).append(scores)
        levels = self.evidence.labels[scores.criterion].criterion.scale.levels
        return points_plot(points, levels, marks.get("balanced"), score_title(self.evidence, scores, len(points)))

    def card(self, at: int, columns: list[Scores]) -> Card:
        item, figures = self.evidence.items[at], []
        entries = [("Question", item.question), ("Answer", item.answer)]
        for scores in columns:
            human = self.evidence.labels[scores.criterion].values[at]
            figures.append(f"{scores.criterion}: judge {scores.sign * scores.values[at]:.3g}, people {human:.3g}")
            entries.append(("Judge's reason" if len(columns) == 1 else scores.judge, scores.reasons.get(item.id, "")))
            entries += [(c.reviewer, c.text) for c in comments_on(self.evidence, scores.criterion, item.id)]
        # A split is to be decided blind to its version, which ids often spell too.
        name = "" if self.undecided[at] else f"{item.version}, {item.id}"
        return Card("; ".join(figures), name, [entry for entry in dict.fromkeys(entries) if entry[1]])

    def gallery(self, finding: CriterionSummary) -> list[Card]:
        scores, rows = self._scores(finding)[0], about(self.report.false_passes, finding.criterion, finding.judge)
        first = [each.item_id for row in rows for each in row.answers[:_GALLERY]]
        return [self.card(self.evidence.index[item_id], [scores]) for item_id in first if scores]


def render_html(report: Report, evidence: Evidence, notice: str = "") -> str:
    """The whole file. `notice` says what its figures leave out, where they are not the whole study's."""
    anchors = {finding.criterion: f"criterion-{at}" for at, finding in enumerate(report.findings, start=1)}
    template = templates().get_template("report.html.j2")
    return template.render(
        report=report,
        notice=notice,
        about=about,
        anchors=anchors,
        shared_style=Markup(packaged("shared.css")),
        summary=render_summary(report, lambda finding: f"#{anchors[finding.criterion]}"),
        sections=lambda finding: all_sections(report, finding),
        planted=planted_faults(report),
        retrieval=report_sections(report.retrieval),
        drawing=_Drawing(report, evidence),
        draw=interval_plot,
        appendix=[tables.labels_table(report), tables.agreement_table(report), tables.overall_table(report)],
    )
