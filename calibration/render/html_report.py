"""The report as HTML: its first screen, the whole file, and a manager's page. None needs a script or a network."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from markupsafe import Markup

from calibration.analysis.evidence import Evidence, Scores
from calibration.render.chart_data import answer_points, error_lines, score_title, threshold_title
from calibration.render.plots import error_plot, interval_plot, points_plot
from calibration.render.templates import packaged, templates
from calibration.report.build import Report, sections_on, study_sections
from calibration.report.summary import focuses, in_brief, latest_release, unjudged
from calibration.topics.best_judge import best_judge_finding
from calibration.topics.errors import comments_on
from calibration.topics.failure_modes import modes_finding, saturation
from calibration.topics.fitness import reasons_for
from calibration.topics.releases.rows import ReleaseCheckRow
from calibration.topics.releases.sentences import latest_release_lines
from calibration.topics.topic import Focus, Heading

_GALLERY = 4
_MOST_POINTS = 500


@dataclass(frozen=True)
class AnswerCard:
    """An answer as the file shows it."""

    title: str
    name: str
    entries: list[tuple[str, str]]


class _Drawing:
    def __init__(self, report: Report, evidence: Evidence) -> None:
        self.report, self.evidence = report, evidence
        # For each answer that is a point on a chart, the judges whose charts it is on.
        self.plotted: dict[int, list[Scores]] = {}

    def _scores(self, focus: Focus) -> tuple[Scores | None, dict[str, float]]:
        rows = focus.own(self.report.thresholds)
        return focus.scores, {row.policy: row.threshold for row in rows if row.threshold is not None}

    def errors(self, focus: Focus) -> Markup:
        scores, marks = self._scores(focus)
        if scores is None or not marks:
            return Markup()
        return error_plot(error_lines(self.evidence, scores, marks.values()), marks, threshold_title(scores))

    def points(self, focus: Focus) -> Markup:
        scores, marks = self._scores(focus)
        points = answer_points(self.evidence, scores, _MOST_POINTS) if scores else []
        if scores is None or not points:
            return Markup()
        for point in points:
            self.plotted.setdefault(point.at, []).append(scores)
        levels = self.evidence.labels[scores.criterion].criterion.scale.levels
        return points_plot(points, levels, marks.get("balanced"), score_title(self.evidence, scores, len(points)))

    def card(self, at: int, columns: list[Scores]) -> AnswerCard:
        item, figures = self.evidence.items[at], []
        entries = [("Question", item.question), ("Answer", item.answer)]
        for scores in columns:
            labels = self.evidence.labels[scores.criterion]
            human = labels.criterion.scale.sign * labels.values[at]
            figures.append(f"{scores.criterion}: judge {scores.sign * scores.values[at]:.3g}, people {human:.3g}")
            entries.append(("Judge's reason" if len(columns) == 1 else scores.judge, scores.reasons.get(item.id, "")))
            entries += [(c.reviewer, c.text) for c in comments_on(self.evidence, scores.criterion, item.id)]
        # A split is to be decided blind to its version, which ids often spell too.
        name = "" if self.evidence.undecided[at] else f"{item.version}, {item.id}"
        return AnswerCard("; ".join(figures), name, [entry for entry in dict.fromkeys(entries) if entry[1]])

    def gallery(self, focus: Focus) -> list[AnswerCard]:
        scores, rows = focus.scores, focus.own(self.report.false_passes)
        first = [each.item_id for row in rows for each in row.answers[:_GALLERY]]
        return [self.card(self.evidence.index[item_id], [scores]) for item_id in first if scores]


def render_summary(report: Report, evidence: Evidence, *, in_file: bool = False) -> Markup:
    """The first screen. On Home all but the leading criterion are folded; a file shows them all, and links on."""
    cards = [
        (in_brief(focus), [*reasons_for(focus), *filter(None, [best_judge_finding(focus)])])
        for focus in focuses(report, evidence)
        if focus.judge
    ]
    summary = (
        templates()
        .get_template("summary.html.j2")
        .render(
            report=report,
            cards=cards,
            unjudged=unjudged(report, evidence),
            modes=modes_finding(report),
            saturation=saturation(evidence),
            release=latest_release(report),
            in_file=in_file,
            draw=interval_plot,
        )
    )
    return Markup(summary)


def render_html(report: Report, evidence: Evidence, notice: str = "") -> str:
    """The whole file. `notice` says what its figures leave out, where they are not the whole study's."""
    return (
        templates()
        .get_template("report.html.j2")
        .render(
            report=report,
            notice=notice,
            shared_style=Markup(packaged("shared.css")),
            summary=render_summary(report, evidence, in_file=True),
            criteria=[(focus, sections_on(focus)) for focus in focuses(report, evidence)],
            on_study=study_sections(report),
            drawing=_Drawing(report, evidence),
            draw=interval_plot,
            Heading=Heading,
        )
    )


def release_summary(checks: Sequence[ReleaseCheckRow], today: date, notice: str = "") -> str:
    """The latest release on one printed page. Of the study's texts it holds only versions, criteria and tags."""
    headline, rest = latest_release_lines(checks) or ["No release has been checked yet.", ""]
    page = templates().get_template("release_summary.html.j2")
    return page.render(headline=headline, rest=rest, today=today, notice=notice)
