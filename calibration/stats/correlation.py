"""Correlations between a judge's scores and people's values."""

from dataclasses import dataclass

import numpy as np

from calibration.stats.estimate import Estimate, Flags, Floats, Ints, midranks, renumber, undefined
from calibration.stats.jackknife import blocks_of, fisher_z_interval, ratio
from calibration.stats.rates import bounded_mean
from calibration.stats.weights import relative

# Fieller, Hartley and Pearson (1957): the variance of z times the sample size, for independent normal data.
_SPEARMAN_FLOOR = 1.06
_KENDALL_FLOOR = 0.437
# These three only bound memory and time; benchmarks/speed/report.py measures both.
_CELLS_AT_ONCE = 200_000
# Each block costs a pass over the table. With this many the interval is some 4% wider than with a hundred.
_BLOCKS_WHEN_LARGE = 25
_SHUFFLED_ANSWERS = 10_000


@dataclass(frozen=True, kw_only=True)
class Correlations:
    pearson: Estimate
    spearman: Estimate
    kendall: Estimate


def correlations(scores: Floats, human: Floats, groups: Ints, weights: Floats | None = None) -> Correlations:
    """Pearson's r, Spearman's (1904) rho and Kendall's (1945) tau-b, from one table of score against value."""
    n = len(scores)
    score_values, rows, score_counts = np.unique(scores, return_inverse=True, return_counts=True)
    human_values, columns, human_counts = np.unique(human, return_inverse=True, return_counts=True)
    if min(len(score_values), len(human_values)) < 2:
        none = undefined(n, _why_not(n, len(score_values)))
        return Correlations(pearson=none, spearman=none, kendall=none)
    shape = (len(human_values), len(score_values))
    cells, size = columns * shape[1] + rows, shape[0] * shape[1]
    blocks = blocks_of(groups) % _BLOCKS_WHEN_LARGE if size > _CELLS_AT_ONCE else blocks_of(groups)
    blocks = blocks + 1  # block 0 is empty: leaving it out gives the whole sample
    weights = relative(weights, n)
    whole = np.bincount(cells, weights, size)
    found, step, last = [], max(1, _CELLS_AT_ONCE // size), blocks.max() + 1
    for start in range(0, last, step):
        inside, count = (blocks >= start) & (blocks < start + step), min(step, last - start)
        left_out = np.bincount((blocks[inside] - start) * size + cells[inside], weights[inside], count * size)
        tables = (whole - left_out.reshape(count, size)).reshape(count, *shape).astype(float)
        found.append(_coefficients(tables, _standardised(human_values), _standardised(score_values)))
    pearson, spearman, kendall = np.concatenate(found, axis=1)
    unusual = n - int(max(score_counts.max(), human_counts.max()))
    return Correlations(
        pearson=fisher_z_interval(pearson, n=n, unusual=unusual, weights=weights),
        spearman=fisher_z_interval(spearman, n=n, unusual=unusual, floor=_SPEARMAN_FLOOR, weights=weights),
        kendall=fisher_z_interval(kendall, n=n, unusual=unusual, floor=_KENDALL_FLOOR, weights=weights),
    )


def _why_not(n: int, distinct_scores: int) -> str:
    if n < 2:
        return "Fewer than two answers drawn at random have both a score and a rating."
    who = "the judge" if distinct_scores < 2 else "people"
    return f"There is no variation: {who} gave every answer the same value."


def _standardised(values: Floats) -> Floats:
    scaled = values / np.abs(values).max()
    return np.asarray((scaled - scaled.mean()) / scaled.std())


def _coefficients(tables: Floats, row_values: Floats, column_values: Floats) -> Floats:
    """Pearson, Spearman and Kendall for each of a stack of contingency tables."""
    rows, columns = tables.sum(axis=2), tables.sum(axis=1)
    n = rows.sum(axis=1, keepdims=True)

    def pearson(x: Floats, y: Floats) -> Floats:
        x = x - (x * rows).sum(axis=1, keepdims=True) / np.maximum(n, 1)
        y = y - (y * columns).sum(axis=1, keepdims=True) / np.maximum(n, 1)
        together = (x * (tables @ y[:, :, None])[:, :, 0]).sum(axis=1)
        return ratio(together, np.sqrt((rows * x**2).sum(axis=1) * (columns * y**2).sum(axis=1)))

    in_lower_rows = tables.cumsum(axis=1) - tables
    up_to = in_lower_rows.cumsum(axis=2)
    concordant_less_discordant = (tables * (2 * up_to - in_lower_rows - up_to[:, :, -1:])).sum(axis=(1, 2))
    untied = [(n[:, 0] ** 2 - (margin**2).sum(axis=1)) / 2 for margin in (rows, columns)]
    return np.stack(
        [
            pearson(row_values[None], column_values[None]),
            pearson(midranks(rows), midranks(columns)),
            ratio(concordant_less_discordant, np.sqrt(np.maximum(untied[0] * untied[1], 0))),
        ]
    )


def _centred_ranks(values: Floats, questions: Ints) -> Floats:
    _, ties, counts = np.unique(questions * len(values) + renumber(values), return_inverse=True, return_counts=True)
    ranks = midranks(counts)[ties]
    return np.asarray(ranks - (np.bincount(questions, ranks) / np.bincount(questions))[questions])


def _each_question(scores: Floats, human: Floats, questions: Ints) -> tuple[Floats, Flags]:
    x, y = _centred_ranks(scores, questions), _centred_ranks(human, questions)
    spread = np.sqrt(np.bincount(questions, x * x) * np.bincount(questions, y * y))
    varies = spread > 1e-9
    return (np.bincount(questions, x * y)[varies] / spread[varies]).clip(-1, 1), varies


def within_question(
    scores: Floats, human: Floats, questions: Ints, groups: Ints, weights: Floats | None = None
) -> Estimate:
    """The mean of each question's Spearman correlation, over the questions where both sides vary."""
    empty = "No question has two rated answers on which both the judge and people vary."
    if len(scores) == 0:
        return undefined(0, empty)
    _, first, questions = np.unique(questions, return_index=True, return_inverse=True)
    each, varies = _each_question(scores, human, questions)
    by_question = np.bincount(questions, relative(weights, len(scores))) / np.bincount(questions)
    return bounded_mean(each, groups[first][varies], reach=1, empty=empty, weights=by_question[varies])


def within_shuffled_questions(scores: Floats, human: Floats, questions: Ints) -> float:
    """What `within_question` would be if answers were dealt to questions at random, so that none is harder."""
    rng, questions = np.random.default_rng(0), renumber(questions)
    deals = range(max(1, _SHUFFLED_ANSWERS // len(scores)))
    each = np.concatenate([_each_question(scores, human, rng.permutation(questions))[0] for _ in deals])
    return float(each.mean()) if len(each) else 0.0
