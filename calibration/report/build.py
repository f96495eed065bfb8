"""Putting the report together."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from calibration.report import judges
from calibration.report.biases import position_rows
from calibration.report.evidence import Evidence, Labels
from calibration.report.findings import findings
from calibration.report.model import LabelCounts, Report, Unused
from calibration.report.next_steps import next_steps
from calibration.report.pairs import pairwise_rows
from calibration.report.reviewers import agreement_rows, offset_rows
from calibration.stats.thresholds import POLICIES
from calibration.study.model import Study, latest
from calibration.study.steps import open_steps
from calibration.wording import counted, listed

# Proportional strata round to whole answers, so their chances differ a little.
_UNEQUAL_CHANCES = 1.5


def build_report(study: Study) -> Report:
    """Compute every figure of a study, with its interval or its reason for having none."""
    return report_from(Evidence(study))


def report_from(evidence: Evidence) -> Report:
    study = evidence.study
    rated = [name for name, labels in evidence.labels.items() if labels.rated.any()]
    columns = [scores for name in rated for scores in evidence.scores_for(name)]
    best = {name: judges.best_judge(evidence, name) for name in rated}
    thresholds = [(s, judges.threshold_row(evidence, s, policy)) for s in columns for policy in POLICIES]
    agreement, pair_agreement, reviewer_pairs = agreement_rows(evidence)
    pairwise, overall_preference = pairwise_rows(evidence)
    skipped = _skipped(study)
    report = Report(
        study=study.name,
        notice=study.notice,
        answers=len(study.items),
        questions=len({item.question_id for item in study.items}),
        versions=study.versions,
        labels=tuple(_label_counts(evidence, labels, len(skipped[name])) for name, labels in evidence.labels.items()),
        agreement=tuple(agreement),
        pair_agreement=tuple(pair_agreement),
        reviewer_pairs=tuple(reviewer_pairs),
        reviewer_offsets=tuple(row for labels in evidence.labels.values() for row in offset_rows(labels)),
        judges=tuple(judges.judge_row(evidence, scores) for scores in columns),
        pairwise=tuple(pairwise),
        overall_preference=tuple(overall_preference),
        thresholds=tuple(row for _, row in thresholds),
        false_passes=tuple(
            judges.false_passes(evidence, scores, row.threshold)
            for scores, row in thresholds
            if row.policy == "balanced" and row.threshold is not None and not scores.baseline
        ),
        pass_rates=tuple(row for name in rated for row in judges.pass_rate_rows(evidence, name, best[name])),
        biases=tuple(position_rows(evidence)),
        unused_scores=tuple(
            Unused(criterion=s.criterion, judge=s.judge, scores=int(s.given.sum()) + s.failed + s.not_applicable)
            for s in evidence.judge_scores
            if study.rubric.find(s.criterion) is None
        ),
    )
    report = replace(report, findings=findings(report, evidence, best), notes=tuple(_notes(report, study)))
    return replace(report, next_steps=next_steps(report, evidence))


def _skipped(study: Study) -> dict[str, set[tuple[str, ...]]]:
    skipped = defaultdict(set)
    for task, steps in open_steps(study):
        for step in steps if task.skipped else ():
            skipped[step.criterion.name].add(step.item_ids)
    return skipped


def _label_counts(evidence: Evidence, labels: Labels, skipped: int) -> LabelCounts:
    verdicts = labels.verdicts[labels.counting]
    return LabelCounts(
        criterion=labels.criterion.name,
        accepted=int(np.sum(verdicts == 1)),
        rejected=int(np.sum(verdicts == 0)),
        undecided=int(np.isnan(verdicts).sum()),
        waiting=int(labels.waiting.sum()),
        targeted=int(np.sum(labels.settled & labels.targeted)),
        skipped=skipped,
        unrated=sum(
            labels.criterion.applies_to(evidence.items[at]) for at in np.flatnonzero(~labels.rated & ~labels.waiting)
        ),
    )


def _notes(report: Report, study: Study) -> list[str]:
    notes = [
        f"Unused: {counted(row.scores, 'score')} of {row.judge} under {row.criterion!r}, which the rubric lacks."
        for row in report.unused_scores
    ]
    if unblind := sum(not decision.blind for decision in latest(study.decisions)):
        notes.append(f"Left out: {counted(unblind, 'decision')} not made blind to judges and versions.")
    chances = defaultdict(list)
    for sample in study.samples:
        if sample.kind == "random" and sample.probability:
            chances[sample.batch].append(sample.probability)
    if unequal := sorted(batch for batch, each in chances.items() if max(each) > _UNEQUAL_CHANCES * min(each)):
        notes.append(
            f"Some answers had a much higher chance of being drawn than others (batch {listed(unequal)}). "
            "Rates are not weighted, so they lean towards those answers."
        )
    return notes
