"""How often the gate's verdict on two of the study's versions matches people's."""

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.rows import GateReplay
from calibration.stats.change import is_significant_drop
from calibration.stats.estimate import Floats, Ints, count_groups

_MOST_REPLAYED = 500


_LEVEL = 0.05


# Under this many questions or conversations, no drop can reach the level.
_FEWEST_TO_REPLAY = 5


def _by_question(differences: Floats, questions: Ints) -> Floats:
    return np.bincount(questions, differences) / np.bincount(questions)


def gate_replay(evidence: Evidence, scores: Scores) -> GateReplay | None:
    """Each version as a run against each other as its baseline: the gate's test on scores, and on people's verdicts."""
    labels, codes = evidence.labels[scores.criterion], evidence.version_codes
    first, second = same_question_pairs(np.flatnonzero(labels.counting & scores.given), evidence.questions)
    first, second = np.where(codes[first] < codes[second], [first, second], [second, first])
    keys = np.where(codes[first] != codes[second], codes[first] * len(evidence.study.versions) + codes[second], -1)
    verdicts, outcomes = np.nan_to_num(labels.verdicts, nan=0.5), []
    for key in np.unique(keys[keys >= 0])[:_MOST_REPLAYED]:
        new, old = first[keys == key], second[keys == key]
        _, one_each, questions = np.unique(evidence.questions[new], return_index=True, return_inverse=True)
        groups = evidence.groups[new[one_each]]
        if count_groups(groups) >= _FEWEST_TO_REPLAY:
            moved = [_by_question(values[new] - values[old], questions) for values in (scores.values, verdicts)]
            outcomes += [tuple(is_significant_drop(way * each, groups, _LEVEL) for each in moved) for way in (1, -1)]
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
