"""The first screen of Home and of the HTML file: a decision for each criterion, and the figures that it rests on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from calibration.analysis.baselines import BASELINES
from calibration.analysis.rows import Agreement, PairAgreement, about
from calibration.render.prose import prose
from calibration.report.model import Finding, Report
from calibration.report.phrases import count_of, figure, share
from calibration.report.sections import version_lines
from calibration.stats.estimate import Estimate, negated
from calibration.wording import counted, excerpt, number


@dataclass(frozen=True)
class Gauge:
    """An estimate on a track from 0 to 1. `chance` is where a coin would be."""

    label: str
    text: str
    estimate: Estimate
    is_error: bool = False
    chance: float | None = None


def _against_baselines(report: Report, finding: Finding) -> str:
    rows = about(report.comparisons, finding.criterion)
    leads = [row.difference for row in rows if row.judge == finding.judge and row.other in BASELINES]
    leads += [negated(row.difference) for row in rows if row.other == finding.judge and row.judge in BASELINES]
    if not (leads := [lead for lead in leads if lead.low is not None]):
        return ""
    if any((lead.high or 0) < 0 for lead in leads):
        return ", behind a baseline"
    return ", beats the baselines" if all((lead.low or 0) > 0 for lead in leads) else ", a baseline may match it"


def gauges(report: Report, finding: Finding) -> Iterator[Gauge]:
    """In the order that a lead asks: the reviewers, the judge, and what its threshold gets wrong."""
    key = (finding.criterion, finding.judge)
    agreement: list[Agreement | PairAgreement] = [*report.agreement, *report.pair_agreement]
    for row in about(agreement, finding.criterion)[:1]:
        text = "can't be measured" if row.alpha.value is None else f"alpha {figure(row.alpha)}"
        yield Gauge("Reviewers' agreement", text, row.alpha)
    for verdict in about(report.verdicts, *key):
        standing, free = verdict.standing, _against_baselines(report, finding) * (verdict.trust in ("useful", "weak"))
        text = f"AUC {figure(standing)}" if verdict.measure == "auc" else f"{share(standing)} of pairs right"
        yield Gauge(f"Judge: {verdict.trust}{free}", text, standing, chance=0.5)
    for cut in about(report.thresholds, *key):
        if cut.policy == "balanced" and cut.threshold is not None and finding.on_threshold:
            for label, rate in (("Bad answers let through", cut.false_pass), ("Good answers failed", cut.false_block)):
                yield Gauge(label, f"{share(rate)}, {count_of(rate).replace(' the', '')}", rate, is_error=True)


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
    """`link` gives the address of a criterion's details. Without it, they unfold in place."""
    template = templates().get_template("summary.html.j2")
    return Markup(
        template.render(
            report=report,
            link=link,
            gauges=lambda finding: gauges(report, finding),
            version_lines=version_lines(report),
        )
    )
