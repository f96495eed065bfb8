"""How often each kind of 95% interval holds the truth, and how often it is withheld.

uv run python -m benchmarks.coverage [DRAWS] [--all]

The truth is the same figure on a draw of 200,000 answers (20,000 for fitted thresholds and panels). Coverage is over
the intervals that are given. The table has the mean over the populations and the worst of them, for coverage and for
the share withheld; `--all` prints each population.
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np

from benchmarks.populations import Pairs, populations
from calibration.stats.agreement import MISSING, alpha, cohen_kappa, gwet_ac, raw_agreement
from calibration.stats.auc import auc_replicates, auc_with_influence
from calibration.stats.correlation import correlations, within_question
from calibration.stats.cuts import Labelled
from calibration.stats.difference import difference
from calibration.stats.panel import fit_panel
from calibration.stats.partial_correlation import partial_rank_correlation, rating_noise
from calibration.stats.pass_rate import pass_rate_with_influence
from calibration.stats.rates import bounded_mean, rate, rate_with_influence
from calibration.stats.thresholds import choose_threshold
from calibration.topics.biases import trait_bias_on_pairs
from calibration.topics.ceiling import against_the_others
from calibration.topics.swaps import shift

SIZES = (30, 100, 300)
TARGET = 0.93
# Among hundreds of figures some fall short by luck, so one that is in doubt gets five times the draws.
IN_DOUBT, FURTHER = 0.935, 5
UNLABELLED = 600
# A population that gives an interval fewer times than this says too little of its coverage to be the worst case.
FEWEST_GIVEN = 100


def people(study):
    counts = study.ratings.counts
    given, accepting = counts.sum(axis=1), counts[:, study.accept :].sum(axis=1)
    verdicts = np.where(2 * accepting == given, np.nan, 2 * accepting > given)
    return counts @ np.arange(study.ratings.levels) / given, verdicts


def on_agreement(study):
    ratings, levels = study.ratings, study.ratings.levels
    ceiling, gap = against_the_others(ratings, np.arange(levels) >= study.accept, study.judge)
    above = (ratings.positions[0] - ratings.positions[1]).astype(float)
    return {
        "alpha": alpha(ratings),
        "raw agreement": raw_agreement(ratings),
        "Gwet's AC1": gwet_ac(ratings),
        "Gwet's AC2": gwet_ac(ratings, weights="quadratic"),
        "weighted kappa": cohen_kappa(ratings.of(0, 1), weights="quadratic"),
        "reviewer's offset": bounded_mean(above, ratings.groups, reach=levels - 1, empty=""),
        "ceiling": ceiling,
        "judge less ceiling": gap,
    }


def on_judges(study, human, verdicts):
    groups, judge, decided = study.ratings.groups, study.judge, ~np.isnan(verdicts)
    found, n = correlations(judge, human, groups), len(judge)
    own, rival = (auc_with_influence(s[decided], verdicts[decided] == 1, groups[decided]) for s in (judge, study.rival))
    noise = rating_noise(np.where(study.ratings.positions == MISSING, np.nan, study.ratings.positions))
    figures = {
        "Pearson": found.pearson,
        "Spearman": found.spearman,
        "Kendall": found.kendall,
        "within question": within_question(judge, human, np.arange(n) // 2, groups),
        "AUC": own.estimate,
        "AUC difference": difference(own, rival),
        "score shift": shift(judge, study.rival, groups),
        "self-preference": partial_rank_correlation(judge, np.arange(n) % 2.0, human, groups, noise).effect,
    }
    if judge.max() > 1:
        figures["judge's offset"] = bounded_mean(judge - 1 - human, groups, reach=4, empty="")
    if study.length is not None:
        figures["length bias"] = partial_rank_correlation(judge, study.length, human, groups, noise).effect
    return figures


def on_pairs_of(study, human):
    won, groups = np.sign(human[::2] - human[1::2]), study.ratings.groups[::2]
    credit = (np.sign(study.judge[::2] - study.judge[1::2]) * won + 1) / 2
    return {
        "pairwise accuracy": rate(credit[won != 0], groups[won != 0], empty=""),
        "win share": rate((won + 1) / 2, groups, empty=""),
    }


def on_reviewers_choices(study):
    """Each reviewer picks the answer that they rated higher."""
    first, second = study.ratings.positions[:, ::2], study.ratings.positions[:, 1::2]
    given = (first != MISSING) & (second != MISSING)
    votes = np.sign(first - second) * given
    others = np.sign(votes.sum(axis=0) - votes) * given
    groups = np.broadcast_to(study.ratings.groups[::2], votes.shape)
    return {"ceiling, on pairs": rate((votes * others + 1)[others != 0] / 2, groups[others != 0], empty="")}


def on_versions(study, verdicts, rest):
    groups, halves = study.ratings.groups, np.nan_to_num(verdicts, nan=0.5)
    every = np.concatenate([groups[::2], groups.max() + 1 + rest.ratings.groups[::2]])
    one, other = (
        pass_rate_with_influence(halves[s::2], study.judge[s::2], rest.judge[s::2], groups[::2], every) for s in (0, 1)
    )
    return {"pass rate": other.estimate, "pass rate difference": difference(one, other)}


def on_choices(pairs):
    groups = np.arange(len(pairs.credit))
    own, rival = (rate_with_influence(credit, groups, empty="") for credit in (pairs.credit, pairs.rival))
    return {
        "pairwise accuracy": own.estimate,
        "accuracy difference": difference(own, rival),
        "position bias": bounded_mean(pairs.first, groups, reach=0.5, empty=""),
        "length bias, on pairs": trait_bias_on_pairs(pairs.credit, pairs.longer, groups).effect,
    }


def at_threshold(study, world, known):
    """Figures at a threshold that was fitted on the draw, each with its truth for that very fit."""
    groups, verdicts = study.ratings.groups, people(study)[1]
    row = choose_threshold(Labelled(study.judge, verdicts, groups), policy="balanced")
    if (cut := row.threshold) is not None:
        passes = world.judge >= cut
        yield "false pass", row.false_pass, passes[known == 0].mean()
        yield "false block", row.false_block, 1 - passes[known == 1].mean()
        flips = rate((study.judge >= cut) != (study.rival >= cut), groups, empty="")
        yield "flipped verdicts", flips, np.mean(passes != (world.rival >= cut))
        bad = (verdicts == 0) & (np.arange(len(verdicts)) % 2 == 1)
        within = rate(study.judge[bad] >= cut, groups[bad], empty="")
        yield "false pass in a version", within, passes[1::2][known[1::2] == 0].mean()


def judges_margins(study):
    """By how much the judge prefers people's winner of each pair; 0 where either ties."""
    human = people(study)[0]
    return np.sign(human[::2] - human[1::2]) * (study.judge[::2] - study.judge[1::2])


def by_gap(study, all_margins):
    if (margins := judges_margins(study)).any():
        edge = np.quantile(np.abs(margins[margins != 0]), 0.5, method="lower")
        wide, truth = np.abs(margins) >= edge, np.mean(all_margins[np.abs(all_margins) >= edge] > 0)
        yield "accuracy by gap", rate(margins[wide] > 0, study.ratings.groups[::2][wide], empty=""), truth


def on_panel(study, world, known):
    groups, verdicts = study.ratings.groups, people(study)[1]
    if fitted := fit_panel(np.stack([study.judge, study.rival], axis=1), verdicts, groups):
        decided, sure = ~np.isnan(verdicts), ~np.isnan(known)
        panel, own = (
            auc_with_influence(s[decided], verdicts[decided] == 1, groups[decided]) for s in (fitted[1], study.judge)
        )
        blended = fitted[0].of(np.stack([world.judge, world.rival], axis=1))
        areas = [
            auc_replicates(s[sure], known[sure] == 1, np.zeros(sure.sum(), int))[0] for s in (blended, world.judge)
        ]
        yield "panel AUC", panel.estimate, areas[0]
        yield "panel's gain", difference(panel, own), areas[0] - areas[1]


def families(draw):
    """Functions from a drawn study to its estimates, each with its kind and its truth."""
    rng = np.random.default_rng(0)
    huge, none, world = draw(rng, 200_000), draw(rng, 2), draw(rng, 20_000)

    def with_truth(figures):
        truths = {kind: estimate.value for kind, estimate in figures(huge, lambda: none).items()}
        return lambda study, rest: [(kind, e, truths[kind]) for kind, e in figures(study, rest).items()]

    if isinstance(world, Pairs):
        return {"choices": with_truth(lambda study, _: on_choices(study))}
    known, margins = people(world)[1], judges_margins(huge)
    return {
        "agreement": with_truth(lambda study, _: on_agreement(study)),
        "judges": with_truth(lambda study, _: on_judges(study, *people(study))),
        "pairs": with_truth(lambda study, _: on_pairs_of(study, people(study)[0])),
        "reviewers' choices": with_truth(lambda study, _: on_reviewers_choices(study)),
        "gaps": lambda study, _: by_gap(study, margins),
        "versions": with_truth(lambda study, rest: on_versions(study, people(study)[1], rest())),
        "threshold": lambda study, _: at_threshold(study, world, known),
        "panel": lambda study, _: on_panel(study, world, known),
    }


def measure(draw, family, size, seeds):
    """For each kind, 1 or 0 in each draw as its interval covers or not, and NaN where there is none."""
    hits = defaultdict(list)
    for seed in seeds:
        rng = np.random.default_rng([size, seed])
        for kind, estimate, truth in family(draw(rng, size), partial(draw, rng, UNLABELLED)):
            hits[kind].append(np.nan if estimate.low is None else estimate.low <= truth <= estimate.high)
    return {kind: np.array(each, dtype=float) for kind, each in hits.items()}


def on_population(name, draws):
    draw, found = populations()[name], {}
    for (called, family), size in product(families(draw).items(), SIZES):
        # A panel takes eleven fits, more than all else together.
        first = draws // 4 if called == "panel" else draws
        hits = measure(draw, family, size, range(first))
        if any(np.sum(each == 1) < IN_DOUBT * np.sum(~np.isnan(each)) for each in hits.values()):
            more = measure(draw, family, size, range(first, FURTHER * first))
            hits = {kind: np.concatenate([hits.get(kind, []), each]) for kind, each in more.items()}
        found[called, size] = hits
    print(name, file=sys.stderr)
    return found


def summary(cells):
    given = [each[~np.isnan(each)] for each in cells]
    worst = min((each.mean() for each in given if len(each) >= FEWEST_GIVEN), default=np.nan)
    withheld = [np.isnan(each).mean() for each in cells]
    means = [each.mean() for each in given if len(each)]
    shares = (np.mean(means) if means else np.nan, worst, np.mean(withheld), max(withheld))
    return "".join(f"{100 * share:7.1f}" for share in shares) + (" !" if worst < TARGET else "  ")


def main(draws=500, *, each_population=False):
    results, names = defaultdict(lambda: defaultdict(dict)), list(populations())
    with ProcessPoolExecutor(2) as pool:
        for name, found in zip(names, pool.map(partial(on_population, draws=draws), names), strict=True):
            for (_, size), kinds in found.items():
                for kind, hits in kinds.items():
                    results[kind][size][name] = hits
    print(f"{'':28}" + "".join(f"{f'{size} labels':^30}" for size in SIZES))
    print(f"{'%':28}" + " covers  worst   held   most  " * len(SIZES))
    for kind, sizes in results.items():
        print(f"{kind:28}" + "".join(summary(list(sizes[size].values()) or [np.array([np.nan])]) for size in SIZES))
        for name in sizes[SIZES[-1]] if each_population else ():
            print(f"  {name:26}" + "".join(summary([sizes[size].get(name, np.array([np.nan]))]) for size in SIZES))
    everything = (summary([hits for sizes in results.values() for hits in sizes[size].values()]) for size in SIZES)
    print(f"{'all':28}" + "".join(everything))


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word.isdecimal()), each_population="--all" in sys.argv)
