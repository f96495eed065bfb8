"""How often `cautious` breaks its promise in an adaptive batch, also for a lead who rates until the promise appears.

uv run python -m benchmarks.adaptive_promises [DRAWS]

That lead looks after every ten labels, and stops at the first threshold. Beside the product's bound stands the one for
a single look, which plain batches use. The truth is scikit-learn's on the whole pool, or SciPy's for a simulation.
"""

import sys
from dataclasses import replace

import numpy as np
from scipy.stats import norm

from benchmarks.adaptive_coverage import RATINGS, SETTINGS, World
from calibration.analysis.evidence import Evidence
from calibration.stats.cuts import Labelled
from calibration.stats.neyman_pearson import ThresholdSearch
from calibration.stats.thresholds import choose_threshold
from tests.support.simulate import SEPARATION, scored_answers

LOOK_EVERY = 10
MOST_RATINGS = 1000
MOST_SIMULATED = 400


def first(labelled, count):
    weights = None if labelled.weights is None else labelled.weights[:count]
    scores, verdicts, groups = labelled.scores[:count], labelled.verdicts[:count], labelled.groups[:count]
    return replace(labelled, scores=scores, verdicts=verdicts, groups=groups, weights=weights)


def promised(labelled, limit):
    return choose_threshold(labelled, policy="cautious", max_error=limit).threshold


def _might_promise(labelled, limit):
    """What every promise needs, in order of cost. It is far quicker than the whole recommendation."""
    bad = labelled.scores[labelled.rejected]
    if (1 - limit) ** len(bad) > 0.05 or np.mean(bad == labelled.scores.max()) > limit:
        return False
    return ThresholdSearch.over(labelled, 0.95).lowest_cut_within(limit) is not None


def until_it_appears(labelled, limit):
    for count in range(LOOK_EVERY, len(labelled.scores) + 1, LOOK_EVERY):
        so_far = first(labelled, count)
        if _might_promise(so_far, limit):
            threshold = promised(so_far, limit)
            if threshold is not None:
                return threshold
    return None


def outcome(threshold, false_pass, limit):
    """Whether a promise was given, and whether it was broken."""
    return [threshold is not None, threshold is not None and false_pass(threshold) > limit]


def both_bounds(labelled, false_pass, limit):
    bounds = (labelled, replace(labelled, sequential=False))
    return [each for bound in bounds for each in outcome(until_it_appears(bound, limit), false_pass, limit)]


def dealt(world, seed, size):
    """A dealt study's labels, in the order that their answers were first read."""
    study = world.deal(seed, size)
    evidence = Evidence(study)
    order = [evidence.index[item_id] for item_id in dict.fromkeys(rating.item_id for rating in study.ratings)]
    return evidence.labelled_among(evidence.judge_scores[0], np.array(order))


def on_real_ratings(name, limits, draws):
    world = World(*SETTINGS[name])
    sizes, rows = [world.size_for(ratings) for ratings in (*RATINGS, MOST_RATINGS)], {limit: [] for limit in limits}

    def false_pass(threshold):
        return world.at(threshold)[0]

    for seed in range(draws):
        *fixed, long = (dealt(world, seed, size) for size in sizes)
        for limit in limits:
            once = [each for labelled in fixed for each in outcome(promised(labelled, limit), false_pass, limit)]
            rows[limit].append(once + both_bounds(long, false_pass, limit))
    return rows


def aimed(rng, scores, accepted, groups):
    """Thin the answers as an aimed draw does: the lowest fifth has 2.5 times the chance of the rest."""
    chances = np.where(scores <= np.quantile(scores, 0.2), 1, 1 / 2.5)
    kept = np.flatnonzero(rng.random(len(scores)) < chances)[:MOST_SIMULATED]
    return Labelled(scores[kept], accepted[kept].astype(float), groups[kept], 1 / chances[kept], sequential=True)


def simulated(draws, *, answers=1, correlation=0.0, blind=0.0, even=False):
    """Normal scores with an AUC of 0.9. A `blind` share of all answers ties for the best score."""

    def false_pass(threshold):
        return blind + (1 - blind) * norm.sf(threshold)

    for seed in range(draws):
        rng = np.random.default_rng(seed)
        scores, accepted, groups = scored_answers(rng, 2 * MOST_SIMULATED // answers, answers, correlation)
        scores[rng.random(len(scores)) < blind] = SEPARATION + 10
        whole = first(Labelled(scores, accepted.astype(float), groups, sequential=True), MOST_SIMULATED)
        yield both_bounds(whole if even else aimed(rng, scores, accepted, groups), false_pass, 0.1)


def main(draws=400):
    columns = [*(f"{ratings} ratings" for ratings in RATINGS), "until it appears", "the same, one look"]
    print(f"{'':44}" + "".join(f"{column:>20}" for column in columns) + f"\n{'':44}" + f"{'given  broken':>20}" * 4)

    def show(name, rows):
        cells = (f"{given:12.1%}{broken:8.1%}" for given, broken in np.mean(list(rows), axis=0).reshape(-1, 2))
        print(f"{name:44}{''.join(cells):>80}", flush=True)

    for name, limits in (("MTRAG answers", (0.1, 0.3)), ("SummEval answers", (0.1, 0.2))):
        for limit, rows in on_real_ratings(name, limits, draws).items():
            show(f"{name}, at most {limit:.0%}", rows)
    show("Independent answers, aimed", simulated(draws))
    show("Independent answers, even", simulated(draws, even=True))
    show("Eight to a question, correlated at 0.9, even", simulated(draws, answers=8, correlation=0.9, even=True))
    show("A blind spot of 10.5%, aimed", simulated(draws, blind=0.105))
    show("A blind spot of 10.5%, even", simulated(draws, blind=0.105, even=True))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
