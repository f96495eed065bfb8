"""The report's rows on how far reviewers agree."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Literal

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.labels import Labels
from calibration.analysis.rows import Agreement, PairAgreement, ReviewerOffset, ReviewerPair
from calibration.stats.agreement import MISSING, NO_OVERLAP, Ratings, alpha, cohen_kappa, gwet_ac, raw_agreement
from calibration.stats.estimate import Estimate, Floats
from calibration.stats.rates import bounded_mean
from calibration.stats.weights import subset, unless_equal

# A crowd of reviewers has thousands of pairs, and nobody reads them; the ones that share most are kept.
MAX_REVIEWER_PAIRS = 45

RatingTable = tuple[str, Literal["ratings", "pairs"], tuple[str, ...], Ratings]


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


def same_verdict(labels: Labels) -> Estimate:
    """How often two reviewers of an answer are on the same side of `accept`."""
    ratings, accepting = (
        labels.ratings,
        np.array([labels.criterion.scale.accepts(v) for v in labels.criterion.scale.levels]),
    )
    sides = np.where(ratings.positions == MISSING, MISSING, accepting[ratings.positions])
    return raw_agreement(replace(ratings, positions=sides, levels=2))


def _figures(ratings: Ratings) -> dict[str, Estimate]:
    return {"alpha": alpha(ratings), "raw_agreement": raw_agreement(ratings), "gwet_ac1": gwet_ac(ratings)}


def agreement_rows(evidence: Evidence) -> tuple[list[Agreement], list[PairAgreement], list[ReviewerPair]]:
    """Agreement on ratings, on choices between two answers, and between each two reviewers."""
    tables: list[RatingTable] = [
        (name, "ratings", labels.reviewers, labels.ratings.on((labels.ratings.positions != MISSING).any(axis=0)))
        for name, labels in evidence.labels.items()
        if labels.reviewers
    ]
    on_ratings, on_pairs, two_by_two = [], [], []
    for criterion, on, reviewers, ratings in [*tables, *_choice_tables(evidence)]:
        figures = _figures(ratings) | {"gwet_ac2": gwet_ac(ratings, weights="quadratic")}
        if on == "ratings":
            figures["same_verdict"] = same_verdict(evidence.labels[criterion])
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
                    weighted_kappa=cohen_kappa(both, weights="quadratic"),
                    **_figures(both),
                )
            )
    return on_ratings, on_pairs, two_by_two


def offset_rows(labels: Labels) -> list[ReviewerOffset]:
    """How far each reviewer rates above the others on the same answers."""
    if len(labels.reviewers) < 2:
        return []
    scale, ratings = np.array(labels.criterion.scale.levels), labels.ratings.with_at_least(2)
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
