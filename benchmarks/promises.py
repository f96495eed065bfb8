"""How often `cautious` breaks its 10% promise, and how many good answers it keeps, beside the plain walk.

uv run python -m benchmarks.promises [DRAWS]
"""

import sys

import numpy as np
from scipy.special import expit
from scipy.stats import beta, norm

from benchmarks.real import evidence_of
from calibration import recommend_threshold
from calibration.analysis.baselines import OVERLAP
from calibration.stats.panel import fit_panel
from tests.support.simulate import SEPARATION, SETTINGS, scored_answers

LIMIT = 0.1


def plain_walk(scores, accepted, groups, limit):
    """Tong, Feng and Li's walk over whole errors, with the design effect of the top quarter."""
    bad, bad_groups = scores[accepted != 1], groups[accepted != 1]
    centred = (marks := bad >= np.quantile(bad, 0.75)) - marks.mean()
    effect = max(1.0, np.sum(np.bincount(bad_groups, centred) ** 2) / max(np.sum(centred**2), 1e-9))
    distinct = np.unique(scores)
    cuts = (distinct[1:] + distinct[:-1]) / 2
    errors = (bad >= cuts[:, None]).sum(axis=1)
    safe = beta.ppf(0.95, errors / effect + 1, np.maximum(len(bad) - errors, 1e-9) / effect) <= limit
    return cuts[safe][0] if safe.any() else None


def ours(scores, accepted, groups, limit):
    return recommend_threshold(scores, accepted, groups=groups, policy="cautious", max_error=limit).threshold


def outcomes(study, truth, limit=LIMIT):
    """For the plain walk and for ours: whether there is a threshold, whether it is broken, and the good share kept."""
    found = []
    for cut in (plain_walk(*study, limit), ours(*study, limit)) if study else (None, None):
        false_pass, kept = (0.0, 0.0) if cut is None else truth(cut)
        found += [cut is not None, false_pass > limit, kept]
    return found


def mtrag(questions, draws, *, judges=("ragas", OVERLAP), with_split=False, limit=LIMIT):
    """Two judges make a panel. Its threshold comes from held-out scores, and is tested on the exported weights."""
    evidence = evidence_of("mtrag")
    scores = np.stack([evidence.scores_of("faithfulness", name).values for name in judges], axis=1)
    verdicts = evidence.labels["faithfulness"].verdicts
    usable = ~np.isnan(scores).any(axis=1) & (with_split | ~np.isnan(verdicts))
    answers = [np.flatnonzero(usable & (evidence.questions == q)) for q in np.unique(evidence.questions[usable])]
    for seed in range(draws):
        picked = [answers[at] for at in np.random.default_rng(seed).integers(len(answers), size=questions)]
        drawn, groups = np.concatenate(picked), np.repeat(np.arange(questions), list(map(len, picked)))
        if len(judges) == 1:
            every, held_out = scores[:, 0], scores[drawn, 0]
        elif fitted := fit_panel(scores[drawn], verdicts[drawn], groups):
            every, held_out = fitted[0].of(scores), fitted[1]
        else:
            yield outcomes(None, None)
            continue
        bad, good = every[usable & (verdicts != 1)], every[usable & (verdicts == 1)]
        yield outcomes(
            (held_out, verdicts[drawn], groups),
            lambda cut, bad=bad, good=good: (np.mean(bad >= cut), np.mean(good >= cut)),
            limit,
        )


def normal(setting, draws, limit=LIMIT):
    for seed in range(draws):
        study = scored_answers(np.random.default_rng(seed), *setting)
        yield outcomes(study, lambda cut: (norm.sf(cut), norm.sf(cut - SEPARATION)), limit)


def bunched(answers, draws, *, blur, good=0.7):
    """The hard case for interpolating: 10.5% of bad answers and `good` of the rest score within `blur` of 1."""

    def draw(rng, size):
        accepted = rng.random(size) >= 0.4
        top = rng.random(size) < np.where(accepted, good, 0.105)
        return (
            np.where(top, 1 - blur * rng.random(size), expit(rng.normal(4 * accepted - 3.0))),
            accepted,
            np.arange(size),
        )

    scores, accepted, _ = draw(np.random.default_rng(draws), 400_000)
    sides = np.sort(scores[~accepted]), np.sort(scores[accepted])
    for seed in range(draws):
        study = draw(np.random.default_rng(seed), answers)
        yield outcomes(study, lambda cut: [1 - np.searchsorted(side, cut) / len(side) for side in sides])


def main(draws=1000):
    runs = {
        "MTRAG panel, 150 questions": mtrag(150, draws),
        "MTRAG panel, 150 questions, its split as rejected": mtrag(150, draws, with_split=True),
        "MTRAG panel, 50 questions": mtrag(50, draws),
        "MTRAG panel, 50 questions, a 20% promise": mtrag(50, draws, limit=0.2),
        "MTRAG ragas alone, 150 questions": mtrag(150, draws, judges=["ragas"]),
        "100 questions of one answer": normal((100, 1, 0.0), 2 * draws),
        **{name: normal(setting, 2 * draws) for name, setting in SETTINGS.items()},
        "40 questions of eight, errors correlated at 0.9": normal((40, 8, 0.9), 2 * draws),
        "the same, a 20% promise": normal((40, 8, 0.9), 2 * draws, 0.2),
        "100 answers, scores tied at 1": bunched(100, 2 * draws, blur=0),
        "100 answers, scores bunched under 1": bunched(100, 2 * draws, blur=0.001),
        "a blind spot: at 1, bad as often as good": bunched(100, 2 * draws, blur=0, good=0.105),
        "the same, bunched under 1": bunched(100, 2 * draws, blur=0.001, good=0.105),
    }
    print(f"{'':52}{'plain walk':^24}{'judgeproof':^24}\n{'':52}" + "   given  broken    kept" * 2 + "    gain")
    for name, run in runs.items():
        means = np.mean(list(run), axis=0)
        print(f"{name:52}" + "".join(f"{mean:8.1%}" for mean in means) + f"{100 * (means[5] - means[2]):+8.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
