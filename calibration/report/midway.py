"""While people rate: what is settled already, and what another half hour would add."""

from calibration.analysis.evidence import Evidence
from calibration.planning.outlook import next_half_hour
from calibration.report.build import Report
from calibration.topics.agreement import POOR_ALPHA, agree_too_little
from calibration.topics.fitness import FIT_TO_GATE, CriterionSummary
from calibration.topics.releases.sentences import release_waiting
from calibration.topics.topic import about
from calibration.wording import counted, percent

# An interval that narrows by less than this is no reason to go on.
_WORTH_HAVING = 0.02


def midway_sentences(report: Report, evidence: Evidence) -> list[str]:
    """On the first criterion that is being rated. Nothing, if no rating is to come."""
    # What is known of the judge is no reason to stop a release's check.
    if waiting := release_waiting(report.release_checks):
        return [waiting]
    open_on = [finding for finding in report.findings if finding.criterion in evidence.labels]
    finding = next((each for each in open_on if evidence.waiting[each.criterion]), None)
    if finding is None:
        return []
    settled = _settled(report, finding)
    opening = f"Settled already: {'; '.join(settled)}." if settled else "Nothing is settled yet."
    return [opening, _another_half_hour(report, evidence, finding)]


def _settled(report: Report, finding: CriterionSummary) -> list[str]:
    """The claims whose whole interval is on one side."""
    claims = []
    for row in about(report.agreement, finding.criterion):
        if row.alpha.is_above(POOR_ALPHA):
            claims.append("your reviewers agree well enough")
        elif agree_too_little(row):
            claims.append("your reviewers agree too little")
    for verdict in about(report.verdicts, finding.criterion, finding.judge or ""):
        if finding.fitness in FIT_TO_GATE:
            claims.append(f"{verdict.judge} can compare releases")
        elif verdict.trust != "unproven":
            claims.append(f"{verdict.judge} {'is of no use' if verdict.trust == 'useless' else 'beats a coin'}")
    if finding.best_version:
        claims.append(f"{finding.best_version} is the best version")
    return claims


def _another_half_hour(report: Report, evidence: Evidence, finding: CriterionSummary) -> str:
    rows = about(report.thresholds, finding.criterion, finding.judge or "")
    now = next((row.false_pass for row in rows if row.policy == "balanced" and row.threshold is not None), None)
    then = next_half_hour(evidence, finding.criterion, now)
    adds = f"Another half hour of rating adds about {counted(then.labels, 'label')}"
    if now is None or now.low is None or now.high is None or then.interval is None:
        return f"{adds}."
    low, high = then.interval
    if (now.high - now.low) - (high - low) < _WORTH_HAVING:
        return f"{adds}, which would hardly change what you know of the judge. You could stop here."
    return (
        f"{adds}. The interval on bad answers let through is now {percent(now.high - now.low)[:-1]} points wide, "
        f"and would narrow to {percent(high - low)[:-1]}."
    )
