"""The first screen of Home and of the HTML file: a decision for each criterion, and the figures that it rests on."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from calibration.render.prose import prose
from calibration.report.model import Finding, Report
from calibration.report.sections import version_lines
from calibration.report.summary import gauges
from calibration.wording import counted, excerpt, number


def _place(value: float) -> str:
    return f"{100 * min(1.0, max(0.0, value)):.1f}%"


def packaged(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(packaged), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    environment.filters |= {"counted": counted, "excerpt": excerpt, "number": number, "prose": prose, "place": _place}
    return environment


def render_summary(report: Report, link: Callable[[Finding], str] | None = None) -> Markup:
    """Draw the summary. `link` gives the address of a criterion's details; without it, they unfold in place."""
    template = templates().get_template("summary.html.j2")
    return Markup(
        template.render(
            report=report,
            link=link,
            gauges=lambda finding: gauges(report, finding),
            version_lines=version_lines(report),
        )
    )
