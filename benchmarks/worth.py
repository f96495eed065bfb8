"""What a rating is worth in an adaptive batch, against two reviewers on each answer drawn evenly.

Real ratings are dealt out through the product's own sampling, and its estimates are held against the majority of all
three ratings of every answer, worked out with scikit-learn. Worth is the plain batch's squared error over the other's,
each times the ratings that it took, so that a batch which is stopped early compares too.

    python -m benchmarks.worth [--studies 2000] [--held-out]
"""

import argparse
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score

from benchmarks.real import folder_of
from calibration import read_study
from calibration.analysis.evidence import Evidence
from calibration.topics.versions import pass_rates
from tests.support.dealing import Deck, spent

RATINGS = 130
SETTINGS = [("mtrag", "faithfulness", "ragas"), ("summeval", "consistency", "gpt-4o")]
# The aim was chosen on the settings above, on MTRAG's completeness and on SummEval's fluency, but not these.
HELD_OUT = [("mtrag", "faithfulness", "bert_k_precision"), ("summeval", "relevance", "gpt-4o")]
FIGURES = ("pass rate", "the same from labels alone", "AUC", "false pass")


def as_one_version(study):
    return replace(study, items=tuple(replace(item, version="all") for item in study.items))


def truth(deck):
    """The figures on every answer, and the balanced threshold that all of them give."""
    accepted = np.array([deck.accepted(item_id) for item_id in deck.scores])
    scores = np.array(list(deck.scores.values()))
    curve = LogisticRegression(class_weight="balanced", C=1e6).fit(scores[:, None], accepted)
    threshold = -curve.intercept_[0] / curve.coef_[0, 0]
    false_pass = confusion_matrix(accepted, scores >= threshold, normalize="true")[0, 1]
    return np.array([accepted.mean(), accepted.mean(), roc_auc_score(accepted, scores), false_pass]), threshold


def measure(deck, study, threshold):
    """The product's figures, then the ratings spent, the answers that count, the rejected ones, and any fallback."""
    evidence = Evidence(study)
    (scores,) = evidence.judge_scores
    labelled = evidence.labelled(scores)
    (row,), _ = pass_rates(evidence, deck.criterion, scores)
    (alone,), _ = pass_rates(evidence, deck.criterion, None)
    figures = (row.rate, alone.rate, labelled.auc, labelled.error_rates(threshold).false_pass)
    fell_back = any(task.second_opinion == "fallback" for task in study.tasks)
    values = [np.nan if each.value is None else each.value for each in figures]
    return [*values, spent(study), len(labelled.scores), labelled.rejected.sum(), fell_back]


def size_for(deck, **draw):
    """The number of answers that takes `RATINGS` ratings on average, found on other seeds than those reported."""
    size = 70
    for seeds in (range(10**6, 10**6 + 20), range(2 * 10**6, 2 * 10**6 + 100)):
        size = int(size * RATINGS / np.mean([spent(deck.deal(seed, size=size, **draw)) for seed in seeds]) + 0.25)
    return size


def run(name, criterion, judge, studies, *, interrupted):
    study = as_one_version(read_study(folder_of(name)))
    two, three = Deck(study, criterion, judge), Deck(study, criterion, judge, ("ana", "ben", "cy"))
    true, threshold = truth(two)
    plain, adaptive = {"size": size_for(two)}, {"size": size_for(two, adaptive=True), "adaptive": True}
    designs = {"Two on each, at random": (two, plain), "Adaptive": (two, adaptive)}
    if interrupted:
        halfway = {"most_ratings": RATINGS // 2}
        designs["Adaptive, one of three absent"] = (three, adaptive | {"absent": ["cy"]})
        designs["Two on each, halfway"] = (two, plain | halfway)
        designs["Adaptive, halfway"] = (two, adaptive | halfway)
    print(
        f"\n{name} {criterion}, {judge}. True {', '.join(f'{n} {v:.3f}' for n, v in zip(FIGURES, true, strict=True))}"
    )
    print(f"{'':31}ratings answers rejected  worth (+-) of each figure{'':23}bias, points{'':9}no figure fell back")
    reference = None
    for design, (deck, draw) in designs.items():
        rows = np.array([measure(deck, deck.deal(seed, **draw), threshold) for seed in range(studies)], dtype=float)
        ratings, answers, rejected, fell_back = rows[:, len(FIGURES) :].mean(axis=0)
        errors = rows[:, : len(FIGURES)] - true
        squared = np.nanmean(errors**2, axis=0)
        noise = np.nanstd(errors**2, axis=0) / squared / np.sqrt(studies)
        reference = reference or (squared * ratings, noise)
        worth = reference[0] / (squared * ratings)
        margins = 1.96 * worth * np.hypot(noise, reference[1])
        print(
            f"{design:31}{ratings:7.1f} {answers:7.1f} {rejected:8.1f} ",
            " ".join(f"{each:4.2f} ({margin:.2f})" for each, margin in zip(worth, margins, strict=True)),
            " ".join(f"{100 * bias:+5.1f}" for bias in np.nanmean(errors, axis=0)),
            f"{np.isnan(errors).any(axis=1).mean():8.1%} {fell_back:8.1%}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=2000)
    parser.add_argument("--held-out", action="store_true")
    options = parser.parse_args()
    for setting in HELD_OUT if options.held_out else SETTINGS:
        run(*setting, options.studies, interrupted=not options.held_out)
