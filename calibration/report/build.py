"""Putting the report together."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from calibration.analysis.agreement import agreement_rows, offset_rows
from calibration.analysis.careless import careless_reviewers
from calibration.analysis.evidence import Evidence
from calibration.analysis.gating import gate_power, gate_replay
from calibration.analysis.judges.accuracy import judge_row
from calibration.analysis.judges.biases import position_rows, trait_bias_rows
from calibration.analysis.judges.ceiling import ceiling_on_pairs, ceiling_on_ratings
from calibration.analysis.judges.errors import false_passes, slice_rows, slices
from calibration.analysis.judges.panels import default_panel, panel_row
from calibration.analysis.judges.ranking import JudgeRanking, rank_on_pairs, rank_on_ratings
from calibration.analysis.judges.recommended import best_judge
from calibration.analysis.judges.score_gaps import gap_rows
from calibration.analysis.judges.swaps import swap_rows
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.judges.trust import best_on_pairs
from calibration.analysis.label_counts import label_counts, unused_scores
from calibration.analysis.pairs import decided_pairs, pairwise_rows
from calibration.analysis.releases.history import release_checks, release_rows
from calibration.analysis.retrieval.build import retrieval_from
from calibration.analysis.stress import stress_rows
from calibration.analysis.versions import pass_rates, version_rows
from calibration.report.cautions import cautions
from calibration.report.findings import finding_on_pairs, finding_on_ratings
from calibration.report.judges.stress import blind_spot_warning
from calibration.report.judges.verdicts import verdict_rows
from calibration.report.model import Report
from calibration.report.next_steps import next_steps
from calibration.report.plans import plan_promise
from calibration.stats.thresholds import POLICIES
from calibration.study.model import Study, latest
from calibration.wording import counted, listed

Progress = Callable[[float, str], object]


def build_report(study: Study) -> Report:
    """Compute every figure of a study, with its interval or its reason for having none."""
    return report_from(Evidence(study))


def report_from(evidence: Evidence, progress: Progress = lambda done, doing: None) -> Report:
    """Build the report. `progress` is told the share of the work that is done, and what comes next."""
    rated = [name for name, labels in evidence.labels.items() if labels.rated.any()]
    progress(0.0, "Reading the scores and working out the free ones")
    report = _figures(evidence, rated, progress)
    compared = {row.criterion for row in report.pair_agreement}
    names = [c.name for c in evidence.study.rubric.criteria if c.name in rated or c.name in compared]
    for position, name in enumerate(names):
        progress(0.7 + 0.3 * position / len(names), f"Comparing judges and versions on {name}")
        report = (_with_rated if name in rated else _with_compared)(report, evidence, name)
    for name in sorted({each.criterion for check in report.release_checks for each in check.by_people} - set(rated)):
        report = _adding(report, pass_rates=pass_rates(evidence, name, None)[0])
    # What can be gated comes first, then what is at least judged.
    findings = sorted(report.findings, key=lambda finding: (finding.judge is None, finding.criterion not in rated))
    report = replace(
        report,
        findings=tuple(findings),
        releases=tuple(release_rows(evidence, report.pass_rates, report.release_checks)),
        notes=tuple(_notes(report, evidence)),
        cautions=tuple(cautions(report, evidence)),
    )
    return replace(report, next_steps=tuple(map(str, next_steps(report, evidence))))


def _figures(evidence: Evidence, rated: list[str], progress: Progress) -> Report:
    study = evidence.study
    columns = [scores for name in rated for scores in evidence.scores_for(name)]
    thresholds, judge_rows = [], []
    for position, scores in enumerate(columns):
        progress(0.2 + 0.4 * position / len(columns), f"Holding {scores.judge} against people on {scores.criterion}")
        judge_rows.append(judge_row(evidence, scores))
        thresholds += [(scores, threshold_row(evidence, scores, policy)) for policy in POLICIES]
    progress(0.6, "Measuring how far reviewers agree")
    cuts = [
        (s, r.threshold) for s, r in thresholds if r.policy == "balanced" and r.threshold is not None and not s.baseline
    ]
    agreement, pair_agreement, reviewer_pairs = agreement_rows(evidence)
    pairwise, overall_preference = pairwise_rows(evidence)
    parts, retrieval = slices(evidence), retrieval_from(evidence)
    return Report(
        study=study.name,
        notice=study.notice,
        answers=len(study.items),
        questions=len({item.question_id for item in study.items}),
        versions=study.versions,
        labels=tuple(label_counts(evidence)),
        agreement=tuple(agreement),
        pair_agreement=tuple(pair_agreement),
        reviewer_pairs=tuple(reviewer_pairs),
        reviewer_offsets=tuple(row for labels in evidence.labels.values() for row in offset_rows(labels)),
        judges=tuple(judge_rows),
        pairwise=tuple(pairwise),
        overall_preference=tuple(overall_preference),
        thresholds=tuple(row for _, row in thresholds),
        false_passes=tuple(false_passes(evidence, scores, cut) for scores, cut in cuts),
        slices=tuple(row for scores, cut in cuts for row in slice_rows(evidence, parts, scores, cut)),
        pass_rates=(),
        retrieval=retrieval,
        stress=tuple(stress_rows(evidence)),
        release_checks=release_checks(evidence),
        careless=tuple(careless_reviewers(evidence)),
        skews=tuple(labels.skew for labels in evidence.labels.values() if labels.skew),
        biases=tuple(position_rows(evidence)),
        unused_scores=tuple(unused_scores(evidence, retrieval)),
    )


def _adding(report: Report, **lists: Iterable[Any]) -> Report:
    longer: dict[str, Any] = {name: (*getattr(report, name), *filter(None, rows)) for name, rows in lists.items()}
    return replace(report, **longer)


def _with_judges(report: Report, evidence: Evidence, ranking: JudgeRanking, best: str | None) -> Report:
    own = [scores for scores in evidence.scores_for(ranking.criterion) if not scores.baseline]
    filed = report.filed_under(ranking.criterion)
    among = decided_pairs(evidence, ranking.criterion)
    report = _adding(
        report,
        biases=trait_bias_rows(evidence, ranking, [judge for judge in ranking.judges if judge in filed]),
        gaps=(row for scores in own for row in gap_rows(evidence, among, scores)),
        comparisons=ranking.comparisons(best),
    )
    return _adding(report, verdicts=verdict_rows(evidence, report, ranking))


def _with_rated(report: Report, evidence: Evidence, criterion: str) -> Report:
    best = best_judge(evidence, criterion)
    ranking = rank_on_ratings(evidence, criterion, evidence.scores_for(criterion))
    rates, with_influence = pass_rates(evidence, criterion, best, report.release_checks)
    report = _adding(
        _with_judges(report, evidence, ranking, best.judge if best else None),
        pass_rates=rates,
        version_comparisons=version_rows(evidence, criterion, with_influence),
        ceilings=[ceiling_on_ratings(evidence, criterion, best)],
        swaps=swap_rows(evidence, criterion),
    )
    panel = default_panel(evidence, criterion) if best else None
    if best:
        report = _adding(
            report,
            panels=[panel and panel_row(evidence, panel)],
            gate_replays=[gate_replay(evidence, best)],
            gate_power=[gate_power(evidence, best)],
            plans=[plan_promise(evidence, best)],
        )
    finding = finding_on_ratings(report, evidence, ranking, best)
    return _adding(
        report, findings=[replace(finding, panel_warning=blind_spot_warning(evidence, panel) if panel else None)]
    )


def _with_compared(report: Report, evidence: Evidence, criterion: str) -> Report:
    ranking = rank_on_pairs(evidence, criterion)
    best = best_on_pairs(ranking)
    report = _adding(
        _with_judges(report, evidence, ranking, best),
        version_comparisons=version_rows(evidence, criterion, {}),
        ceilings=[ceiling_on_pairs(evidence, criterion, best)],
    )
    return _adding(report, findings=[finding_on_pairs(report, ranking, best)])


def _notes(report: Report, evidence: Evidence) -> list[str]:
    study = evidence.study
    notes = [
        f"Unused: {counted(row.scores, 'score')} of {row.judge} under {row.criterion!r}, which the rubric lacks."
        for row in report.unused_scores
    ]
    notes += [
        f"Left out of every figure on {judge}: the {counted(len(ids), 'answer')} to the questions that it learned from."
        for judge, ids in sorted(evidence.learned_from.items())
        if ids
    ]
    if study.exclusions:
        notes.append(f"Excluded: {listed(f'the {each.subject} {each.name}' for each in study.exclusions)}.")
    if unblind := sum(not decision.blind for decision in latest(study.decisions)):
        notes.append(f"Left out: {counted(unblind, 'decision')} not made blind to judges and versions.")
    return notes
