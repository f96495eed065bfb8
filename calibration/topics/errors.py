"""What a judge gets wrong: its four counts against people, and the rejected answers that it passes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence, cached
from calibration.analysis.scores import Scores
from calibration.content.phrases import is_count, share
from calibration.content.section import Plot, Section, TextTable, table
from calibration.findings import Finding
from calibration.stats.cuts import ErrorRates
from calibration.study.records import Item
from calibration.topics.thresholds import threshold_row
from calibration.topics.topic import Focus, Heading, Topic
from calibration.wording import counted, excerpt, number

if TYPE_CHECKING:
    from calibration.report.build import Report


MAX_LISTED = 25


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """A positive is an answer that people rejected. Undecided ones are left out."""

    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int


@dataclass(frozen=True)
class Errors:
    threshold: float
    counts: Confusion
    rates: ErrorRates
    is_yes_or_no: bool
    of_a_mode: bool


@dataclass(frozen=True, kw_only=True)
class Comment:
    reviewer: str
    text: str


@dataclass(frozen=True, kw_only=True)
class FalsePass:
    item_id: str
    score: float
    human_value: float
    reason: str = ""
    comments: tuple[Comment, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FalsePasses:
    """Rejected answers that pass the `balanced` threshold. `answers` holds the best-scored of the `count`."""

    criterion: str
    judge: str
    threshold: float
    count: int
    answers: tuple[FalsePass, ...]


@cached
def errors_of(evidence: Evidence, scores: Scores) -> Errors | None:
    """At the `balanced` threshold. A judge that only says yes or no needs none, so its counts always show."""
    labelled, values = evidence.labelled(scores), set(np.unique(scores.sign * scores.values[scores.given]).tolist())
    threshold = threshold_row(evidence, scores, "balanced").threshold
    two = {0.0, 1.0} if values <= {0.0, 1.0} else values
    if threshold is None and len(two) == 2 and len(labelled.scores):
        threshold = sum(two) / 2
    if threshold is None:
        return None
    passes = labelled.scores >= scores.sign * threshold
    counts = Confusion(
        true_positives=int(np.sum(labelled.rejected & ~passes)),
        false_negatives=int(np.sum(labelled.rejected & passes)),
        false_positives=int(np.sum(labelled.accepted & ~passes)),
        true_negatives=int(np.sum(labelled.accepted & passes)),
    )
    of_a_mode = evidence.labels[scores.criterion].criterion.scale.is_failure
    return Errors(threshold, counts, labelled.error_rates(scores.sign * threshold), len(two) == 2, of_a_mode)


def comments_on(evidence: Evidence, criterion: str, item_id: str) -> tuple[Comment, ...]:
    """What reviewers wrote on an answer: about this criterion, or about the answer as a whole."""
    written = evidence.comments.get(item_id, ())
    own = {(who, text) for on, who, text in written if on == criterion}
    # A task's comment is also copied to its ratings.
    own |= {(who, text) for on, who, text in written if not on and not any(w == who and text in t for w, t in own)}
    return tuple(Comment(reviewer=who, text=text) for who, text in sorted(own))


def false_passes(evidence: Evidence, scores: Scores, threshold: float) -> FalsePasses:
    """The rejected answers that pass the threshold, with what was said of them."""
    items, human = evidence.let_through(scores, threshold), evidence.labels[scores.criterion].values
    scale = evidence.labels[scores.criterion].criterion.scale
    listed = [(item.id, evidence.index[item.id]) for item in items[:MAX_LISTED]]
    return FalsePasses(
        criterion=scores.criterion,
        judge=scores.judge,
        threshold=threshold,
        count=len(items),
        answers=tuple(
            FalsePass(
                item_id=item_id,
                score=float(scores.sign * scores.values[at]),
                human_value=float(scale.sign * human[at]),
                reason=scores.reasons.get(item_id, ""),
                comments=comments_on(evidence, scores.criterion, item_id),
            )
            for item_id, at in listed
        ),
    )


def _compute(evidence: Evidence, report: Report) -> Report:
    judges = (each for name in evidence.rated_criteria for each in evidence.scores_for(name) if not each.baseline)
    rows = (false_passes(evidence, s, found.threshold) for s in judges if (found := errors_of(evidence, s)))
    return replace(report, false_passes=tuple(rows))


def counts_finding(errors: Errors) -> Finding:
    counts, rates = errors.counts, errors.rates
    rejected, accepted = counts.true_positives + counts.false_negatives, counts.true_negatives + counts.false_positives
    opening = "It" if errors.is_yes_or_no else f"At its threshold, {number(errors.threshold)}, it"
    bad, good = ("your reviewers rejected", "they accepted")
    if errors.of_a_mode:
        bad, good = "have this fault", "don't"
    claim = (
        f"{opening} misses {counts.false_negatives:,} of the {counted(rejected, 'answer')} that {bad}, and catches "
        f"{counts.true_positives:,}. It fails {counts.false_positives:,} of the {accepted:,} that {good}, and passes "
        f"{counts.true_negatives:,}."
    )
    if not rejected or not accepted:
        return Finding(claim)
    so = "So" if is_count(rates.false_pass) and is_count(rates.false_block) else "Allowing for how they were drawn,"
    return Finding(
        claim,
        f"{so} it lets through {share(rates.false_pass)} of bad answers, and fails {share(rates.false_block)} of "
        "good ones.",
    )


def mistakes(evidence: Evidence, scores: Scores, threshold: float) -> tuple[list[Item], list[Item]]:
    """The rejected answers that it passes, and the accepted ones that it fails."""
    labels = evidence.labels[scores.criterion]
    blocked = labels.settled & (labels.verdicts == 1) & (scores.values < scores.sign * threshold)
    return evidence.let_through(scores, threshold), [evidence.items[at] for at in np.flatnonzero(blocked)]


def errors_plot(errors: Errors) -> Plot:
    rows = [("Bad answers let through", errors.rates.false_pass), ("Good answers failed", errors.rates.false_block)]
    return Plot(rows, "Its mistakes. The bars show how unsure each is", (0, 1), in_percent=True, of_errors=True)


def misses_table(focus: Focus, most: int) -> TextTable:
    def cells(missed: FalsePass) -> list[str]:
        at = focus.evidence.index[missed.item_id]
        # Ids often spell the version, to which a split on another criterion is to be decided blind.
        name = "hidden until decided" if focus.evidence.undecided[at] else missed.item_id
        return [
            excerpt(focus.evidence.items[at].question, 50),
            f"{missed.score:.3g}",
            f"{missed.human_value:.3g}",
            name,
        ]

    rows = (cells(each) for row in focus.own(focus.report.false_passes) for each in row.answers[:most])
    return table("Misses to read first", ["Question", "Judge", "People", "Id"], rows).without_empty_columns()


TOPIC = Topic(
    "each judge's mistakes",
    _compute,
    lambda focus: Section.of(Heading.FAILURES, tables=[misses_table(focus, MAX_LISTED)]),
)
