"""How well one reviewer matches the others, which is about the most that a judge can be shown to do."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.pairs import DecidedPairs
from calibration.analysis.ranking import Measure, best_judge, rank_on_pairs, recommended_judge, standing_text
from calibration.analysis.scores import Scores
from calibration.content.phrases import by_sign
from calibration.content.section import Section
from calibration.findings import Finding
from calibration.stats.agreement import MISSING, Ratings
from calibration.stats.auc import auc_with_influence
from calibration.stats.difference import InfluenceEstimate, difference
from calibration.stats.estimate import Estimate, Flags, Floats
from calibration.stats.rates import rate_with_influence
from calibration.stats.weights import subset
from calibration.topics.agreement import choice_weights
from calibration.topics.topic import Heading, Topic
from calibration.wording import points

if TYPE_CHECKING:
    from calibration.report.build import Report


@dataclass(frozen=True, kw_only=True)
class Ceiling:
    """One reviewer against the others' verdict, and the recommended judge against the same verdicts."""

    criterion: str
    measure: Measure
    reviewer: Estimate
    judge: str | None = None
    judge_less_reviewer: Estimate | None = None


def against_the_others(ratings: Ratings, accepting: Flags, scores: Floats | None) -> tuple[Estimate, Estimate | None]:
    """A reviewer's AUC on the others' verdict, and the judge's on the same verdicts less that.

    `accepting` marks the levels that are accepted.
    """
    reviewers, answers = np.nonzero(ratings.positions != MISSING)
    own, counts = ratings.positions[reviewers, answers], ratings.counts
    others, in_favour = counts.sum(axis=1)[answers] - 1, (counts @ accepting)[answers] - accepting[own]
    decided = 2 * in_favour != others
    answers, own, accepted = answers[decided], own[decided].astype(float), (2 * in_favour > others)[decided]
    groups, copies = ratings.groups[answers], max(1.0, len(answers) / max(1, len(np.unique(answers))))
    weights = subset(ratings.weights, answers)
    reviewer = auc_with_influence(own, accepted, groups, copies=copies, weights=weights)
    if scores is None:
        return reviewer.estimate, None
    judge = auc_with_influence(scores[answers], accepted, groups, copies=copies, weights=weights)
    return reviewer.estimate, difference(judge, reviewer)


def ceiling_on_ratings(evidence: Evidence, criterion: str, judge: Scores | None) -> Ceiling | None:
    """One reviewer's AUC on the others' verdict, and the judge against the same verdicts."""
    labels = evidence.labels[criterion]
    ratings = labels.ratings.filled()
    kept = labels.counting & (ratings.counts.sum(axis=1) >= 2) & (judge.given if judge else True)
    if not kept.any() or ratings.withheld:
        return None
    reviewer, gap = against_the_others(
        ratings.on(kept),
        np.array([labels.criterion.scale.accepts(level) for level in labels.criterion.scale]),
        judge.values[kept] if judge else None,
    )
    name = judge.judge if judge else None
    return Ceiling(
        criterion=criterion,
        measure="auc",
        reviewer=ratings.counted(reviewer, kept),
        judge=name,
        judge_less_reviewer=gap and ratings.counted(gap, kept),
    )


def ceiling_on_pairs(evidence: Evidence, criterion: str, judge: str | None) -> Ceiling | None:
    """How often one reviewer picks the others' winner, and the judge against the same winners."""
    votes = defaultdict(list)
    for row in evidence.study.current_preferences:
        if row.criterion == criterion and row.pair not in evidence.unfinished[criterion]:
            votes[evidence.index[row.pair[0]], evidence.index[row.pair[1]]].append(row.vote_of(row.choice))
    # For each choice: the others' winner and loser, and the reviewer's credit.
    rows = []
    for pair, each in sorted(votes.items()):
        for vote in () if evidence.targeted[list(pair)].any() else each:
            if others := int(np.sign(sum(each) - vote)):
                winner, loser = pair if others > 0 else pair[::-1]
                rows.append((winner, loser, (vote * others + 1) / 2))
    if not rows:
        return None
    winners, losers, earned = map(np.array, zip(*rows, strict=True))
    own = rank_on_pairs(evidence, criterion, DecidedPairs(winners, losers)).columns.get(judge or "")
    given = np.ones(len(rows), dtype=bool) if own is None else ~np.isnan(own)
    keys = np.minimum(winners, losers) * len(evidence.items) + np.maximum(winners, losers)
    by_answer = choice_weights(evidence, criterion)
    weights = None if by_answer is None else np.sqrt(by_answer[winners] * by_answer[losers])[given]

    def accuracy(credit: Floats) -> InfluenceEstimate:
        # Each choice counts, not each pair: of a pair that split two to one, only the dissenter's choice is here.
        found = rate_with_influence(credit[given], evidence.groups[winners[given]], empty="", weights=weights)
        return replace(found, estimate=replace(found.estimate, n=len(np.unique(keys[given]))))

    return Ceiling(
        criterion=criterion,
        measure="accuracy",
        reviewer=accuracy(earned).estimate,
        judge=judge,
        judge_less_reviewer=None if own is None else difference(accuracy(own), accuracy(earned)),
    )


def _compute(evidence: Evidence, report: Report) -> Report:
    rows = (
        ceiling_on_ratings(evidence, name, best_judge(evidence, name))
        if name in evidence.rated_criteria
        else ceiling_on_pairs(evidence, name, recommended_judge(evidence, name))
        for name in evidence.assessed_criteria
    )
    return replace(report, ceilings=tuple(filter(None, rows)))


def _finding(row: Ceiling) -> Finding:
    if row.reviewer.value is None:
        return Finding("It can't be compared with a reviewer yet.", row.reviewer.reason or "")
    facts = f"Held against the others, one reviewer {standing_text(row.reviewer, row.measure)}"
    margin = row.judge_less_reviewer
    if margin is None or margin.value is None:
        return Finding("People differ too.", f"{facts}.")
    claim = by_sign(margin, "does better than", "does worse than", "is not shown to differ from")
    return Finding(
        f"{row.judge} {claim} one of your reviewers.", f"{facts}, and the judge differs by {points(margin)}."
    )


TOPIC = Topic(
    "how well a reviewer does",
    _compute,
    lambda focus: Section.of(Heading.CLOSENESS, map(_finding, focus.rows(focus.report.ceilings))),
)
