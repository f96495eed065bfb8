"""Criteria whose options have no order: how often each judge picks the option that people pick."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.labels import Labels
from calibration.analysis.scores import Scores
from calibration.content.phrases import share
from calibration.content.section import Section
from calibration.findings import Finding
from calibration.stats.estimate import Estimate
from calibration.stats.rates import rate
from calibration.topics.agreement import agreement_finding
from calibration.topics.topic import Topic, about

if TYPE_CHECKING:
    from calibration.report.build import Report


@dataclass(frozen=True, kw_only=True)
class CategoryMatch:
    """`commonest` is how often always naming people's commonest option would match."""

    criterion: str
    judge: str
    matches: Estimate
    commonest: Estimate


def _matches(evidence: Evidence, labels: Labels, scores: Scores) -> CategoryMatch:
    """Each of an answer's ratings counts as its share of that answer."""
    both = labels.counting & scores.given & labels.ratings.counts.any(axis=1)
    counts, weights = labels.ratings.counts[both], labels.weights_of(both)
    shares = counts / counts.sum(axis=1, keepdims=True)
    picked = (scores.sign * scores.values[both])[:, None] == np.array(labels.criterion.scale.levels)
    matches, commonest = (
        rate(each, evidence.groups[both], empty="It scored no rated answer.", weights=weights)
        for each in ((shares * picked).sum(axis=1), shares[:, shares.sum(axis=0).argmax()])
    )
    return CategoryMatch(criterion=scores.criterion, judge=scores.judge, matches=matches, commonest=commonest)


def _compute(evidence: Evidence, report: Report) -> Report:
    unordered = {name: each for name, each in evidence.labels.items() if not each.criterion.scale.is_ordered}
    judges = (scores for scores in evidence.judge_scores if scores.criterion in unordered)
    return replace(report, categories=tuple(_matches(evidence, unordered[s.criterion], s) for s in judges))


def _sections(report: Report) -> list[Section]:
    assessed = {row.criterion for row in report.findings}
    sections = []
    for name in dict.fromkeys(row.criterion for row in report.labels if row.accepted + row.rejected + row.undecided):
        findings = [agreement_finding(row) for row in about(report.agreement, name)]
        findings += [
            Finding(
                f"{row.judge} picks the same option as a reviewer for {share(row.matches)} of answers.",
                f"Always naming the commonest would give {share(row.commonest)}.",
            )
            for row in about(report.categories, name)
            if row.matches.value is not None
        ]
        sections += [] if name in assessed else [Section.of(f"On {name}", findings)]
    return sections


TOPIC = Topic("categories", _compute, on_study=_sections)
