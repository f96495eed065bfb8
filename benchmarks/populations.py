"""Simulated and resampled studies to draw from. Answers 2k and 2k + 1 are two versions' answers to one question."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from benchmarks.real import evidence_of
from calibration.analysis.baselines import LENGTH, OVERLAP
from calibration.analysis.pairs import decided_pairs, own_picks, pair_credits
from calibration.stats.agreement import MISSING, Ratings


@dataclass(frozen=True)
class Answers:
    ratings: Ratings
    accept: int  # the position of the lowest accepted level
    judge: np.ndarray
    rival: np.ndarray
    length: np.ndarray | None


@dataclass(frozen=True)
class Pairs:
    """For each pair: two judges' credit, the first judge's bias to the answer shown first, and the winner's length."""

    credit: np.ndarray
    rival: np.ndarray
    first: np.ndarray
    longer: np.ndarray


def simulated(*, turns, coarse):
    """Two reviewers on a 1-to-4 scale. Quality and the judges' errors are partly shared within a conversation."""

    def draw(rng, n):
        questions = np.arange(n) // 2
        groups = questions // turns

        def shared(share):
            parts = rng.normal(size=(3, n))
            return np.sqrt(share / 2) * (parts[0][groups] + parts[1][questions]) + np.sqrt(1 - share) * parts[2]

        quality, length = shared(0.4) + 0.3 * (np.arange(n) % 2 == 0), shared(0.4)
        positions = np.searchsorted([-1.2, -0.5, 0.2], quality + 0.5 * rng.normal(size=(2, n)) + [[0.1], [-0.1]])
        judge, rival = quality + 0.6 * shared(0.4) + 0.2 * length, quality + 0.9 * shared(0.4)
        scale = (lambda x: np.clip(np.round(x + 3.5), 1, 5)) if coarse else (lambda x: expit(2 * x + 1))
        return Answers(Ratings(positions, 4, groups), 2, scale(judge), scale(rival), length)

    return draw


def resampled(name, criterion, judge, rival, versions, *, by_conversation=False):
    evidence = evidence_of(name)
    labels = evidence.labels[criterion]
    one, other = (evidence.scores_of(criterion, each).values for each in (judge, rival))
    usable = ~np.isnan(one + other)
    first, second = (np.flatnonzero(usable & np.isin(evidence.versions, side)) for side in versions)
    left, right = np.nonzero(evidence.questions[first][:, None] == evidence.questions[second])
    pairs = np.stack([first[left], second[right]], axis=1)
    pairs = pairs[np.argsort(evidence.groups[pairs[:, 0]], kind="stable")]
    conversation = evidence.groups[pairs[:, 0]]
    starts, sizes = np.searchsorted(conversation, conversation), np.bincount(conversation)[conversation]
    # Reviewers differ between answers, so each answer's ratings are moved up into the first rows.
    given = labels.ratings.positions
    positions = np.take_along_axis(given, np.argsort(given == MISSING, axis=0, kind="stable"), axis=0)[:3]

    def draw(rng, n):
        groups, picked = np.arange(n // 2), rng.integers(len(pairs), size=n // 2)
        if by_conversation:
            # As in the study itself: 20 conversations, however many labels. Only a reference draw has more.
            groups = groups % (20 if n <= 2000 else n // 8)
            picked = starts[picked[groups]] + rng.integers(sizes[picked[groups]])
        at, length = pairs[picked].ravel(), evidence.baselines.get(LENGTH)
        ratings = Ratings(positions[:, at], labels.ratings.levels, np.repeat(groups, 2))
        accept = labels.criterion.scale.index(labels.criterion.accept)
        return Answers(ratings, accept, one[at], other[at], None if length is None else length[at])

    return draw


def llmbar(judge, rival):
    evidence, criterion = evidence_of("llmbar"), "instruction_following"
    among, picks, length = decided_pairs(evidence, criterion), own_picks(evidence), evidence.baselines[LENGTH]
    first_shown = {}
    for row in evidence.study.judge_preferences:
        if row.judge == judge:
            key = frozenset(evidence.index[item_id] for item_id in row.pair)
            first_shown.setdefault(key, []).append({"a": 0.5, "tie": 0.0, "b": -0.5}[row.choice])
    each = [first_shown.get(frozenset(pair), []) for pair in zip(among.winners, among.losers, strict=True)]
    table = np.stack(
        [
            *(pair_credits(among, None, picks[criterion, name]) for name in (judge, rival)),
            [np.mean(both) if len(both) == 2 else np.nan for both in each],
            np.sign(length[among.winners] - length[among.losers]),
        ]
    )
    table = table[:, ~np.isnan(table).any(axis=0)]
    return lambda rng, n: Pairs(*table[:, rng.integers(table.shape[1], size=n)])


def populations():
    mtrag = ("mtrag", "faithfulness", "ragas", OVERLAP, (["gpt-4o"], ["llama-3.1-405b-instruct"]))
    systems = evidence_of("summeval").study.versions
    halves = (systems[:8], systems[8:])
    return {
        "simulated questions": simulated(turns=1, coarse=False),
        "simulated conversations": simulated(turns=3, coarse=True),
        "MTRAG by question": resampled(*mtrag),
        "MTRAG by conversation": resampled(*mtrag, by_conversation=True),
        "SummEval coherence": resampled("summeval", "coherence", "gpt-4o", "gpt-4o-mini", halves),
        "SummEval consistency": resampled("summeval", "consistency", "gpt-4o", "gemini_pro", halves),
        "LLMBar, GPT-4": llmbar("gpt-4-vanilla", "gpt-4-metrics-reference"),
        "LLMBar, Falcon": llmbar("falcon-vanilla", "palm2-vanilla"),
    }
