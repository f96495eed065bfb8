"""How far the reviewers agree with each other."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from calibration.analysis.evidence import Evidence, cached
from calibration.analysis.labels import Labels
from calibration.content.phrases import figure, share
from calibration.content.section import Cell, Section, TextTable, shown, signed, table
from calibration.findings import Finding
from calibration.stats.agreement import (
    MISSING,
    NO_OVERLAP,
    Ratings,
    Weights,
    alpha,
    cohen_kappa,
    gwet_ac,
    raw_agreement,
)
from calibration.stats.estimate import Estimate, Floats
from calibration.stats.rates import bounded_mean
from calibration.stats.weights import subset, unless_equal
from calibration.topics.topic import Focus, Heading, Topic
from calibration.wording import counted

if TYPE_CHECKING:
    from calibration.report.build import Report


# Krippendorff (2004) takes alpha from 0.667 for tentative conclusions. Under 0.4 no judge can be held to the labels.
GOOD_ALPHA, POOR_ALPHA = 0.667, 0.4
# Ratings of which this share is on one level leave alpha little to go on.
_CROWDED = 0.75
# A crowd of reviewers has thousands of pairs, and nobody reads them; the ones that share most are kept.
MAX_REVIEWER_PAIRS = 45
RatingTable = tuple[str, Literal["ratings", "pairs"], tuple[str, ...], Ratings]


@dataclass(frozen=True, kw_only=True)
class Agreement:
    criterion: str
    answers: int
    alpha: Estimate
    raw_agreement: Estimate
    gwet_ac1: Estimate
    gwet_ac2: Estimate
    # The share of all ratings that are on the commonest level.
    commonest_share: float
    # How often two reviewers of an answer are on the same side of `accept`.
    same_verdict: Estimate


@dataclass(frozen=True, kw_only=True)
class PairAgreement:
    """Agreement on which of two answers is better, with a tie as the middle level."""

    criterion: str
    pairs: int
    alpha: Estimate
    raw_agreement: Estimate
    gwet_ac1: Estimate
    gwet_ac2: Estimate
    # The share of all ratings that are on the commonest level.
    commonest_share: float


@dataclass(frozen=True, kw_only=True)
class ReviewerPair:
    criterion: str
    on: Literal["ratings", "pairs"]
    reviewers: tuple[str, str]
    shared: int
    alpha: Estimate
    raw_agreement: Estimate
    gwet_ac1: Estimate
    weighted_kappa: Estimate


@dataclass(frozen=True, kw_only=True)
class ReviewerOffset:
    """How many levels a reviewer rates above the others on the same answers."""

    criterion: str
    reviewer: str
    offset: Estimate


def _choice_tables(evidence: Evidence) -> Iterator[RatingTable]:
    """Each criterion's choices as ratings of pairs, with a tie as the middle level."""
    for criterion in evidence.study.rubric.criteria:
        choices = [row for row in evidence.study.current_preferences if row.criterion == criterion.name]
        if not choices:
            continue
        reviewers = {name: row for row, name in enumerate(sorted({choice.reviewer for choice in choices}))}
        pairs = {pair: column for column, pair in enumerate(sorted({choice.pair for choice in choices}))}
        positions = np.full((len(reviewers), len(pairs)), MISSING)
        for choice in choices:
            positions[reviewers[choice.reviewer], pairs[choice.pair]] = 1 - choice.vote_of(choice.choice)
        groups = evidence.groups[[evidence.index[first] for first, _ in pairs]]
        by_answer, weights = _choices_by_answer(evidence, criterion.name), None
        if by_answer.weights is not None:
            ends = np.array([[evidence.index[item_id] for item_id in pair] for pair in pairs])
            weights = unless_equal(np.sqrt(by_answer.weights[ends].prod(axis=1)))
        yield criterion.name, "pairs", tuple(reviewers), Ratings(positions, 3, groups, weights, by_answer.withheld)


def _choices_by_answer(evidence: Evidence, criterion: str) -> Ratings:
    """Who compared which answer, weighted for agreement as though a choice were a rating of both."""
    choices = [row for row in evidence.study.current_preferences if row.criterion == criterion]
    reviewers = {name: row for row, name in enumerate(sorted({choice.reviewer for choice in choices}))}
    given = np.zeros((len(reviewers), len(evidence.items)), dtype=bool)
    for choice in choices:
        given[reviewers[choice.reviewer], [evidence.index[item_id] for item_id in choice.pair]] = True
    return evidence.design.compared(criterion, given, tuple(reviewers), evidence.asked(criterion))


def choice_weights(evidence: Evidence, criterion: str) -> Floats | None:
    """What each answer weighs in figures on the pairs that two or more reviewers compared."""
    return _choices_by_answer(evidence, criterion).weights


def _same_side(labels: Labels) -> Estimate:
    """How often two reviewers of an answer are on the same side of `accept`."""
    ratings, scale = labels.ratings, labels.criterion.scale
    accepting = np.array([scale.accepts(level) for level in scale])
    sides = np.where(ratings.positions == MISSING, MISSING, accepting[ratings.positions])
    return raw_agreement(replace(ratings, positions=sides, levels=2))


def _figures(ratings: Ratings, *, is_ordered: bool) -> dict[str, Estimate]:
    found = alpha(ratings, scale="ordinal" if is_ordered else "nominal")
    return {"alpha": found, "raw_agreement": raw_agreement(ratings), "gwet_ac1": gwet_ac(ratings)}


@cached
def agreement_rows(evidence: Evidence) -> tuple[list[Agreement], list[PairAgreement], list[ReviewerPair]]:
    """Agreement on ratings, on choices between two answers, and between each two reviewers."""
    tables: list[RatingTable] = [
        (name, "ratings", labels.reviewers, labels.ratings.on((labels.ratings.positions != MISSING).any(axis=0)))
        for name, labels in evidence.labels.items()
        if labels.reviewers
    ]
    on_ratings, on_pairs, two_by_two = [], [], []
    for criterion, on, reviewers, ratings in [*tables, *_choice_tables(evidence)]:
        is_ordered = on == "pairs" or evidence.labels[criterion].criterion.scale.is_ordered
        near_misses: Weights = "quadratic" if is_ordered else "none"
        figures: dict[str, Any] = _figures(ratings, is_ordered=is_ordered)
        figures["gwet_ac2"] = gwet_ac(ratings, weights=near_misses)
        figures["commonest_share"] = round(float(ratings.counts.sum(axis=0).max() / ratings.counts.sum()), 6)
        if on == "ratings":
            figures["same_verdict"] = _same_side(evidence.labels[criterion]) if is_ordered else figures["raw_agreement"]
            on_ratings.append(Agreement(criterion=criterion, answers=figures["alpha"].n, **figures))
        else:
            on_pairs.append(PairAgreement(criterion=criterion, pairs=figures["alpha"].n, **figures))
        given = (ratings.positions != MISSING).astype(float)
        shared = given @ given.T
        busiest = sorted(combinations(range(len(reviewers)), 2), key=lambda two: -shared[two])[:MAX_REVIEWER_PAIRS]
        for first, second in sorted(two for two in busiest if shared[two]):
            both = ratings.of(first, second).with_at_least(2)
            two_by_two.append(
                ReviewerPair(
                    criterion=criterion,
                    on=on,
                    reviewers=(reviewers[first], reviewers[second]),
                    shared=int(shared[first, second]),
                    weighted_kappa=cohen_kappa(both, weights=near_misses),
                    **_figures(both, is_ordered=is_ordered),
                )
            )
    return on_ratings, on_pairs, two_by_two


def offset_rows(labels: Labels) -> list[ReviewerOffset]:
    """How far each reviewer rates above the others on the same answers."""
    if len(labels.reviewers) < 2 or not labels.criterion.scale.is_ordered:
        return []
    scale, ratings = (
        np.array([*map(labels.criterion.scale.merit, labels.criterion.scale)]),
        labels.ratings.with_at_least(2),
    )
    counts = ratings.counts
    given, total = counts.sum(axis=1), counts @ scale
    rows = []
    for reviewer, positions in zip(labels.reviewers, ratings.positions, strict=True):
        own = positions != MISSING
        values = scale[positions[own]]
        above = values - (total[own] - values) / (given[own] - 1)
        offset = bounded_mean(
            above,
            ratings.groups[own],
            reach=scale[-1] - scale[0],
            empty=NO_OVERLAP,
            weights=subset(ratings.weights, own),
        )
        rows.append(
            ReviewerOffset(criterion=labels.criterion.name, reviewer=reviewer, offset=ratings.counted(offset, own))
        )
    return rows


def _compute(evidence: Evidence, report: Report) -> Report:
    on_ratings, on_pairs, two_by_two = agreement_rows(evidence)
    return replace(
        report,
        agreement=tuple(on_ratings),
        pair_agreement=tuple(on_pairs),
        reviewer_pairs=tuple(two_by_two),
        reviewer_offsets=tuple(row for labels in evidence.labels.values() for row in offset_rows(labels)),
    )


def same_verdict(row: Agreement | PairAgreement) -> Estimate:
    """How often two reviewers both accept or both reject an answer, or make the same choice of two."""
    return row.same_verdict if isinstance(row, Agreement) else row.raw_agreement


def agree_too_little(row: Agreement | PairAgreement) -> bool:
    """Whether agreement is poor, and can't be good."""
    return row.alpha.value is not None and row.alpha.value < POOR_ALPHA and row.alpha.is_below(GOOD_ALPHA)


def agree_by_chance(row: Agreement | PairAgreement) -> bool:
    """Whether agreement is poor, and not even shown to be more than chance gives."""
    return agree_too_little(row) and not row.alpha.is_above(0)


def agreement_finding(row: Agreement | PairAgreement) -> Finding:
    """How often reviewers agree, and how much of that is more than chance."""
    alpha, same = row.alpha, same_verdict(row)
    if same.value is None:
        return Finding("Agreement can't be measured yet.", alpha.reason or "")
    unit, do = ("answer", "give the same verdict") if isinstance(row, Agreement) else ("pair", "make the same choice")
    claim = f"Your reviewers {do} on {share(same)} of {unit}s."
    if alpha.value is None:
        return Finding(claim, alpha.reason or "")
    crowded = row.commonest_share >= _CROWDED
    is_unsure = alpha.low is None or (alpha.low < POOR_ALPHA and not alpha.is_below(GOOD_ALPHA))
    if is_unsure and alpha.is_above(0):
        beyond = "That is more than chance gives, though perhaps not by much"
    elif is_unsure or alpha.low is None:
        opening = "As nearly all ratings are alike, it" if crowded else "It"
        beyond = f"{opening} is too early to say how much of that is chance"
    elif alpha.value >= POOR_ALPHA:
        beyond = "That is far more than chance gives" if alpha.low >= GOOD_ALPHA else "That is more than chance gives"
    elif crowded:
        beyond = "But nearly all ratings are alike, and they don't agree on the exceptions"
    elif same.value >= _CROWDED and same != row.raw_agreement:
        beyond = "But their levels match little more than chance gives"
    else:
        beyond = "That is little more than chance gives"
    return Finding(claim, f"{beyond}: alpha is {figure(alpha)} on {counted(alpha.n, unit)}.")


def agreement_table(report: Report) -> TextTable:
    def cells(row: Agreement | PairAgreement) -> list[Cell | str | int]:
        name = row.criterion if isinstance(row, Agreement) else f"{row.criterion} (pairs)"
        return [
            name,
            row.alpha.n,
            shown(row.alpha),
            shown(row.raw_agreement, share),
            shown(row.gwet_ac1),
            shown(row.gwet_ac2),
        ]

    return table(
        "Agreement between reviewers",
        ["Criterion", "Rated twice", "Alpha", "Same level", "Gwet's AC1", "AC2, quadratic"],
        [*map(cells, report.agreement), *map(cells, report.pair_agreement)],
    )


def reviewer_pairs_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Each two reviewers on {criterion}",
        ["Reviewers", "Shared", "Alpha", "Same level", "Gwet's AC1", "Weighted kappa"],
        (
            [
                " and ".join(row.reviewers) + (" (pairs)" if row.on == "pairs" else ""),
                row.shared,
                shown(row.alpha),
                shown(row.raw_agreement, share),
                shown(row.gwet_ac1),
                shown(row.weighted_kappa),
            ]
            for row in report.reviewer_pairs
            if row.criterion == criterion
        ),
    )


def offsets_table(report: Report, criterion: str) -> TextTable:
    return table(
        f"Each reviewer against the others on {criterion}",
        ["Reviewer", "Answers", "Levels above the others"],
        ([r.reviewer, r.offset.n, signed(r.offset)] for r in report.reviewer_offsets if r.criterion == criterion),
    )


def _section(focus: Focus) -> Section:
    report, name = focus.report, focus.criterion
    rows: list[Agreement | PairAgreement] = [*focus.rows(report.agreement), *focus.rows(report.pair_agreement)]
    tables = [reviewer_pairs_table(report, name), offsets_table(report, name)]
    return Section.of(Heading.AGREEMENT, map(agreement_finding, rows), tables=tables)


TOPIC = Topic(
    "how far reviewers agree",
    _compute,
    _section,
    lambda report: [Section.of("The reviewers", tables=[agreement_table(report)])],
)
