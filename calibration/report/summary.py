"""The few figures that a criterion's decision rests on."""

from collections.abc import Iterator
from dataclasses import dataclass

from calibration.analysis.baselines import BASELINES
from calibration.analysis.rows import Agreement, PairAgreement, about
from calibration.report.model import Finding, Report
from calibration.report.phrases import count_of, figure, share
from calibration.stats.estimate import Estimate, negated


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
    if any(lead.is_below(0) for lead in leads):
        return ", behind a baseline"
    return ", beats the baselines" if all(lead.is_above(0) for lead in leads) else ", a baseline may match it"


def gauges(report: Report, finding: Finding) -> Iterator[Gauge]:
    """In the order that a lead asks: the reviewers, the judge, and what its threshold gets wrong."""
    key = (finding.criterion, finding.judge)
    agreement: list[Agreement | PairAgreement] = [*report.agreement, *report.pair_agreement]
    for row in about(agreement, finding.criterion)[:1]:
        text = "can't be measured" if row.alpha.value is None else f"alpha {figure(row.alpha)}"
        yield Gauge("Reviewers' agreement", text, row.alpha)
    for verdict in about(report.verdicts, *key):
        standing = verdict.standing
        free = _against_baselines(report, finding) if verdict.trust in ("useful", "weak") else ""
        text = f"AUC {figure(standing)}" if verdict.measure == "auc" else f"{share(standing)} of pairs right"
        yield Gauge(f"Judge: {verdict.trust}{free}", text, standing, chance=0.5)
    for cut in about(report.thresholds, *key):
        if cut.policy == "balanced" and cut.threshold is not None and finding.on_threshold:
            for label, rate in (("Bad answers let through", cut.false_pass), ("Good answers failed", cut.false_block)):
                yield Gauge(label, f"{share(rate)}, {count_of(rate).replace(' the', '')}", rate, is_error=True)
