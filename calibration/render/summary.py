"""The first screen of Home and of the HTML file."""

from collections.abc import Callable

from markupsafe import Markup

from calibration.render.plots import interval_plot
from calibration.render.templates import packaged as packaged
from calibration.render.templates import templates as templates
from calibration.report.model import CriterionSummary, Report
from calibration.report.summary import first_screen


def render_summary(report: Report, link: Callable[[CriterionSummary], str] | None = None) -> Markup:
    """Draw the summary. `link` gives the address of a criterion's details; without it, they unfold in place."""
    template = templates().get_template("summary.html.j2")
    return Markup(template.render(report=report, summary=first_screen(report), link=link, draw=interval_plot))
