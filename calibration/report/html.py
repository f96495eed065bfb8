"""The report as one HTML file, which holds its charts as SVG and needs neither a script nor a network."""

from importlib.resources import files
from typing import Any

import jinja2
import vl_convert
from markupsafe import Markup, escape

from calibration.report import tables
from calibration.report.charts import INK, error_chart, plot_chart
from calibration.report.evidence import Evidence
from calibration.report.model import Finding, Report, about
from calibration.report.retrieval.sections import report_sections
from calibration.report.sections import all_sections, version_lines
from calibration.wording import counted, excerpt, number, printable

_GALLERY = 6
_FAINT = "#8884"
_LOOK = {
    "background": "transparent",
    "font": "sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelColor": INK,
        "titleColor": INK,
        "titleFontWeight": "normal",
        "labelFontSize": 12,
        "titleFontSize": 12,
        "gridColor": _FAINT,
        "domainColor": _FAINT,
        "tickColor": _FAINT,
    },
    "legend": {"labelColor": INK, "labelFontSize": 12},
}


def _svg(chart: Any, width: int) -> Markup:
    spec = chart.to_dict(validate=False) | {"width": width, "config": _LOOK}
    # Vega escapes the text that it draws.
    return Markup(vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))


def _with_code(sentence: str) -> Markup:
    pieces = printable(sentence).split("`")
    if len(pieces) % 2 == 0:
        return escape("`".join(pieces))
    return Markup().join(Markup("<code>{}</code>").format(p) if at % 2 else p for at, p in enumerate(pieces))


def render_html(report: Report, evidence: Evidence) -> str:
    def errors(finding: Finding) -> Markup | None:
        rows = about(report.thresholds, finding.criterion, finding.judge)
        marks: dict[str, float] = {row.policy: row.threshold for row in rows if row.threshold is not None}
        scores = evidence.scores_of(finding.criterion, finding.judge or "")
        return _svg(error_chart(evidence, scores, marks), 640) if marks and scores else None

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters |= {"counted": counted, "excerpt": excerpt, "number": number, "prose": _with_code}
    template = environment.from_string((files(__package__) / "report.html.j2").read_text(encoding="utf-8"))
    return template.render(
        report=report,
        items=evidence.study.item_by_id,
        version_lines=version_lines(report),
        sections=lambda finding: all_sections(report, finding),
        gallery=lambda finding: about(report.false_passes, finding.criterion, finding.judge),
        retrieval=report_sections(report.retrieval),
        gallery_size=_GALLERY,
        draw=lambda plot: _svg(plot_chart(plot), 270),
        errors=errors,
        appendix=[tables.labels_table(report), tables.agreement_table(report), tables.overall_table(report)],
    )
