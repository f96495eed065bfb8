"""How often the gate's verdict on two of the study's versions matches people's."""

from collections.abc import Iterator

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.gate.acceptance import acceptance_chances, unanswered_flags
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.rows import GateReplay
from calibration.analysis.scores import Scores
from calibration.kernel.change import Change
from calibration.kernel.comparisons import LEVEL, Comparison, fewest_groups, settled
from calibration.kernel.model import DEFAULT_MAX_DROP
from calibration.stats.estimate import Floats, Ints, count_groups

_MOST_REPLAYED = 500


def _version_pairs(evidence: Evidence, scores: Scores) -> Iterator[tuple[Ints, Ints]]:
    """For each two versions, their rated and scored answers to the same questions."""
    labels, codes = evidence.labels[scores.criterion], evidence.version_codes
    first, second = same_question_pairs(np.flatnonzero(labels.counting & scores.given), evidence.questions)
    first, second = np.where(codes[first] < codes[second], [first, second], [second, first])
    keys = np.where(codes[first] != codes[second], codes[first] * len(evidence.study.versions) + codes[second], -1)
    for key in np.unique(keys[keys >= 0])[:_MOST_REPLAYED]:
        yield first[keys == key], second[keys == key]


def _changes(evidence: Evidence, values: Floats, first: Ints, second: Ints) -> tuple[Change, Change]:
    """From each of two versions to the other."""
    _, one_each, questions = np.unique(evidence.questions[first], return_index=True, return_inverse=True)
    groups = evidence.groups[first[one_each]].tolist()
    a, b = ((np.bincount(questions, values[own]) / np.bincount(questions)).tolist() for own in (first, second))
    return Change(list(zip(groups, a, b, strict=True))), Change(list(zip(groups, b, a, strict=True)))


def _fails(*comparisons: Comparison) -> bool:
    return any(each.fired for each in settled(comparisons, DEFAULT_MAX_DROP / 100))


def gate_replay(evidence: Evidence, scores: Scores) -> GateReplay | None:
    """Gate each version against each other, once on the judge's scores and once on people's verdicts.

    None where no two versions share enough rated questions, or the labels support no gate on this judge.
    """
    chances, threshold = acceptance_chances(evidence, scores), threshold_row(evidence, scores, "balanced").threshold
    if chances is None:
        return None
    answered = ~unanswered_flags(evidence)
    chances = np.where(answered, chances, 0.0)
    passes = answered & (scores.values >= (-np.inf if threshold is None else scores.sign * threshold))
    verdicts = np.where(answered, np.nan_to_num(evidence.labels[scores.criterion].verdicts, nan=0.5), 0.0)
    outcomes = []
    for first, second in _version_pairs(evidence, scores):
        if count_groups(evidence.groups[first]) < fewest_groups(LEVEL):
            continue
        both_ways = (_changes(evidence, values, first, second) for values in (chances, passes.astype(float), verdicts))
        for by_chances, by_passes, by_people in zip(*both_ways, strict=True):
            gate_fails = _fails(Comparison("baseline", by_chances), Comparison("pass_rate", by_passes))
            outcomes.append((gate_fails, _fails(Comparison("baseline", by_people))))
    if not outcomes:
        return None
    return GateReplay(
        criterion=scores.criterion,
        judge=scores.judge,
        both_failed=outcomes.count((True, True)),
        both_passed=outcomes.count((False, False)),
        only_gate_failed=outcomes.count((True, False)),
        only_people_failed=outcomes.count((False, True)),
    )
