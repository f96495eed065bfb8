"""Which answer of two people pick, and whether a judge picks the same."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.scores import Scores
from calibration.stats.estimate import Floats, Ints
from calibration.stats.weights import unless_equal

NO_PAIRS = "No pair has both a human winner and a verdict of the judge."


@dataclass(frozen=True)
class DecidedPairs:
    """The pairs that have a human winner, as positions of answers."""

    winners: Ints
    losers: Ints
    weights: Floats | None = None


def human_comparisons(evidence: Evidence, criterion: str) -> tuple[Ints, Ints, Floats]:
    """Each two answers that people compared, and +1, 0 or -1 as the first won, tied or lost.

    The winner has more votes or, for a criterion without any preferences, the higher human value.
    """
    votes: dict[tuple[str, str], int] = defaultdict(int)
    for row in evidence.study.current_preferences:
        if row.criterion == criterion:
            votes[row.pair] += row.vote_of(row.choice)
    if votes or criterion not in evidence.labels:
        settled = sorted(pair for pair in votes if pair not in evidence.unfinished[criterion])
        first, second = (np.array([evidence.index[pair[side]] for pair in settled], dtype=int) for side in (0, 1))
        margin = np.array([votes[pair] for pair in settled], dtype=float)
        at_random = ~(evidence.targeted[first] | evidence.targeted[second])
        return first[at_random], second[at_random], np.sign(margin[at_random])
    labels = evidence.labels[criterion]
    first, second = same_question_pairs(np.flatnonzero(labels.counting), evidence.questions)
    return first, second, np.sign(np.round(labels.values[first] - labels.values[second], 9))


def pair_weights(evidence: Evidence, criterion: str, first: Ints, second: Ints) -> Floats | None:
    """One over the chance that people compared each of these pairs."""
    design, labels = evidence.design, evidence.labels.get(criterion)
    if len(first) == 0:
        return None
    choices = [row.pair for row in evidence.study.current_preferences if row.criterion == criterion]
    if labels is None or choices:
        compared = np.zeros(len(evidence.items), dtype=bool)
        finished = set(choices) - evidence.unfinished[criterion]
        compared[[evidence.index[item_id] for pair in finished for item_id in pair]] = True
        chances = design.chances(criterion, compared, evidence.asked(criterion)).read
        return unless_equal(1 / np.sqrt(chances[first] * chances[second]))
    # Answers that were drawn one by one meet by luck, so there a pair needs both chances.
    both = labels.weights[first] * labels.weights[second]
    return unless_equal(np.sqrt(both) if any(draw.by_question for draw in design.draws) else both)


def decided_pairs(evidence: Evidence, criterion: str) -> DecidedPairs:
    first, second, margin = human_comparisons(evidence, criterion)
    winners, losers = np.where(margin > 0, [first, second], [second, first])[:, margin != 0]
    return DecidedPairs(winners, losers, pair_weights(evidence, criterion, winners, losers))


def same_question_pairs(answers: Ints, questions: Ints) -> tuple[Ints, Ints]:
    """Every two of these answers that share a question."""
    ordered = answers[np.argsort(questions[answers], kind="stable")]
    firsts, seconds = [ordered[:0]], [ordered[:0]]
    for apart in range(1, len(ordered)):
        together = questions[ordered[:-apart]] == questions[ordered[apart:]]
        if not together.any():
            break
        firsts.append(ordered[:-apart][together])
        seconds.append(ordered[apart:][together])
    return np.concatenate(firsts), np.concatenate(seconds)


Picks = dict[tuple[int, int], list[float]]


def own_picks(evidence: Evidence) -> dict[tuple[str, str], Picks]:
    """By criterion and judge: for each pair, in either order, the credit of its first answer in each verdict."""
    picks: dict[tuple[str, str], Picks] = defaultdict(lambda: defaultdict(list))
    for row in evidence.judge_preferences:
        shown_first, shown_second = evidence.index[row.item_a], evidence.index[row.item_b]
        credit = {"a": 1.0, "tie": 0.5, "b": 0.0}[row.choice]
        picks[row.criterion, row.judge][shown_first, shown_second].append(credit)
        picks[row.criterion, row.judge][shown_second, shown_first].append(1 - credit)
    return picks


def pair_credits(among: DecidedPairs, scores: Scores | None, picks: Picks) -> Floats:
    """1 where the judge picks people's winner, 0 where the loser, a half for a tie, NaN without a verdict."""
    earned = np.full(len(among.winners), np.nan)
    if scores is not None:
        earned = (np.sign(scores.values[among.winners] - scores.values[among.losers]) + 1) / 2
    if picks:
        for at, pair in enumerate(zip(among.winners.tolist(), among.losers.tolist(), strict=True)):
            if verdicts := picks.get(pair):
                earned[at] = sum(verdicts) / len(verdicts)
    return earned
