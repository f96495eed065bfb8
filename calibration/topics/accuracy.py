"""How close a judge comes to people: correlations, AUC, offset, and the pairs that it gets right."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import NO_PAIRS, DecidedPairs, decided_pairs, own_picks, pair_credits
from calibration.analysis.ranking import standing_text
from calibration.analysis.scores import Scores
from calibration.content.phrases import figure, is_positive, share
from calibration.content.section import Cell, Section, TextTable, shown, table
from calibration.findings import Finding
from calibration.stats.correlation import correlations, within_question
from calibration.stats.estimate import Estimate, is_clear
from calibration.stats.rates import bounded_mean, rate
from calibration.stats.weights import subset
from calibration.topics.errors import Confusion, errors_of
from calibration.topics.topic import Focus, Heading, Topic, about

if TYPE_CHECKING:
    from calibration.report.build import Report


_OFFSET_MATTERS_FROM = 0.25


@dataclass(frozen=True, kw_only=True)
class AccuracyRow:
    criterion: str
    judge: str
    answers: int
    failed: int
    not_applicable: int
    pearson: Estimate
    spearman: Estimate
    kendall: Estimate
    auc: Estimate
    within_question: Estimate
    confusion: Confusion | None
    # The judge's score less the human value, where it scores on the rubric's own scale.
    offset: Estimate | None = None
    # The mean for one answer, in US dollars and seconds, where the scores record them.
    cost: float | None = None
    seconds: float | None = None


@dataclass(frozen=True, kw_only=True)
class Pairwise:
    criterion: str
    judge: str
    pairs: int
    accuracy: Estimate


def judge_row(evidence: Evidence, scores: Scores) -> AccuracyRow:
    labels = evidence.labels[scores.criterion]
    both = labels.counting & scores.given
    values, human, groups = scores.values[both], labels.values[both], evidence.groups[both]
    weights = labels.weights_of(both)
    found = correlations(values, human, groups, weights)
    return AccuracyRow(
        criterion=scores.criterion,
        judge=scores.judge,
        answers=len(values),
        failed=scores.failed,
        not_applicable=scores.not_applicable,
        pearson=found.pearson,
        spearman=found.spearman,
        kendall=found.kendall,
        auc=evidence.labelled(scores).auc,
        within_question=within_question(values, human, evidence.questions[both], groups, weights),
        confusion=errors.counts if (errors := errors_of(evidence, scores)) else None,
        offset=_offset(evidence, scores),
        cost=scores.cost,
        seconds=scores.seconds,
    )


def _offset(evidence: Evidence, scores: Scores) -> Estimate | None:
    labels = evidence.labels[scores.criterion]
    both, scale = labels.counting & scores.given, labels.criterion.scale.levels
    given = scores.values[scores.given]
    # A 0-to-1 score that only ever hits 1 would also fit a 1-to-5 scale.
    on_scale = len(given) and np.isin(given, scale).all() and given.max() > 1
    if scores.baseline or min(scores.sign, labels.criterion.scale.sign) < 0 or not on_scale or not both.any():
        return None
    above = scores.values[both] - labels.values[both]
    return bounded_mean(
        above, evidence.groups[both], reach=scale[-1] - scale[0], empty="", weights=labels.weights_of(both)
    )


def pairwise_rows(evidence: Evidence) -> tuple[list[Pairwise], list[Pairwise]]:
    """Each judge against its own criterion's winners, and every judge against the overall preference."""
    rubric, picks = evidence.study.rubric, own_picks(evidence)

    def rows(among: DecidedPairs, columns: list[Scores], pickers: list[tuple[str, str]]) -> list[Pairwise]:
        if len(among.winners) == 0:
            return []
        scored = {(scores.criterion, scores.judge): scores for scores in columns}
        found = []
        for key in sorted({*scored, *pickers}, key=lambda key: (key in scored and scored[key].baseline, key)):
            earned = pair_credits(among, scored.get(key), picks.get(key, {}))
            given = ~np.isnan(earned)
            accuracy = rate(
                earned[given],
                evidence.groups[among.winners[given]],
                empty=NO_PAIRS,
                weights=subset(among.weights, given),
            )
            found.append(Pairwise(criterion=key[0], judge=key[1], pairs=accuracy.n, accuracy=accuracy))
        return found

    own: list[Pairwise] = []
    overall: list[Pairwise] = []
    for criterion in rubric.criteria:
        among, columns = decided_pairs(evidence, criterion.name), evidence.scores_for(criterion.name)
        own += rows(among, columns, [key for key in picks if key[0] == criterion.name])
        if criterion is rubric.overall:
            overall = rows(among, evidence.judge_scores + [s for s in columns if s.baseline], list(picks))
    return own, overall


def _compute(evidence: Evidence, report: Report) -> Report:
    judges = (judge_row(evidence, scores) for name in evidence.rated_criteria for scores in evidence.scores_for(name))
    own, overall = pairwise_rows(evidence)
    return replace(report, judges=tuple(judges), pairwise=tuple(own), overall_preference=tuple(overall))


def filed_under(report: Report, criterion: str) -> set[str]:
    """The judges and free scores that have a row of their own under a criterion."""
    return {r.judge for r in about(report.judges, criterion)} | {r.judge for r in about(report.pairwise, criterion)}


def judges_table(report: Report, criterion: str) -> TextTable:
    def answers(scored: int, failed: int, not_applicable: int) -> Cell:
        left_out = f"Left out: {failed:,} failed scores and {not_applicable:,} with nothing to score."
        return Cell(f"{scored:,}", left_out if failed or not_applicable else None)

    return table(
        f"Judges against people on {criterion}",
        ["Judge", "Answers", "AUC", "Spearman", "Pearson", "Kendall", "Within question"],
        (
            [
                row.judge,
                answers(row.answers, row.failed, row.not_applicable),
                *map(shown, (row.auc, row.spearman, row.pearson, row.kendall, row.within_question)),
            ]
            for row in report.judges
            if row.criterion == criterion
        ),
    )


def _accuracy(row: Pairwise) -> list[Cell | str | int]:
    return [row.pairs, shown(row.accuracy, share)]


def pairwise_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Picks the answer that people pick on {criterion}",
        ["Judge", "Pairs", "Accuracy"],
        ([row.judge, *_accuracy(row)] for row in report.pairwise if row.criterion == criterion),
    )


def overall_table(report: Report) -> TextTable:
    return table(
        "Every judge against the overall preference",
        ["Judge", "Filed under", "Pairs", "Accuracy"],
        ([row.judge, row.criterion, *_accuracy(row)] for row in report.overall_preference),
    )


def closeness_findings(focus: Focus) -> Iterator[Finding]:
    for row in focus.own(focus.report.judges):
        for pairs in focus.own(focus.report.pairwise):
            if pairs.accuracy.low is not None:
                yield Finding(f"Of two answers to one question, it {standing_text(pairs.accuracy, 'accuracy')}.")
        if row.offset and is_clear(row.offset, _OFFSET_MATTERS_FROM):
            yield Finding(
                f"It scores {'above' if is_positive(row.offset) else 'below'} people.",
                f"The offset is {figure(row.offset, signed=True)} levels, which the threshold allows for.",
            )


def _section(focus: Focus) -> Section:
    report, name, overall = focus.report, focus.criterion, focus.evidence.study.rubric.overall
    tables = [judges_table(report, name), pairwise_table(report, name)]
    tables += [overall_table(report)] if overall and overall.name == name else []
    return Section.of(Heading.CLOSENESS, closeness_findings(focus), tables=tables)


TOPIC = Topic("how close each judge comes to people", _compute, _section)
