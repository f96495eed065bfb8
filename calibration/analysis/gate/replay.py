"""How often the gate's verdict on two of the study's versions matches people's."""

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.gate.decision import LEVEL, Contrast, decide
from calibration.analysis.pairs import same_question_pairs
from calibration.analysis.rows import GateReplay
from calibration.stats.change import fewest_groups
from calibration.stats.estimate import Floats, Ints, count_groups

_MOST_REPLAYED = 500


def _fires(differences: Floats, groups: Ints, span: float) -> bool:
    contrast = Contrast(new=differences, old=np.zeros(len(differences)), groups=groups, span=span)
    return decide([contrast], quick=True)[0].fired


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
        if count_groups(groups) >= fewest_groups(LEVEL):
            by_judge = _by_question(scores.values[new] - scores.values[old], questions)
            by_people = _by_question(verdicts[new] - verdicts[old], questions)
            span = float(np.nanmax(scores.values) - np.nanmin(scores.values))
            for sign in (1, -1):
                outcomes.append((_fires(sign * by_judge, groups, span), _fires(sign * by_people, groups, 1.0)))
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
