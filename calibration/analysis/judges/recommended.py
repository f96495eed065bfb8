"""Which of a criterion's judges is recommended."""

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.scores import Scores
from calibration.stats.agreement import MISSING
from calibration.stats.auc import auc
from calibration.study.judge_name import JudgeName

# Equal ratings on this many answers, over three or more levels, are no luck.
_TOO_MANY_FOR_LUCK = 20


def copied_reviewer(evidence: Evidence, scores: Scores) -> str | None:
    """The reviewer whose ratings a judge's scores equal: such a judge is most likely that person's column."""
    labels, metric = evidence.labels[scores.criterion], _letters(JudgeName.parse(scores.judge).metric)
    for reviewer, positions in zip(labels.reviewers, labels.ratings.positions, strict=True):
        both = scores.given & (positions != MISSING)
        own = np.array(labels.criterion.scale.levels)[positions[both]]
        if both.any() and np.array_equal(own, scores.sign * scores.values[both]):
            beyond_luck = len(own) >= _TOO_MANY_FOR_LUCK and len(np.unique(own)) > 2
            if beyond_luck or _letters(reviewer) == metric:
                return reviewer
    return None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def candidates(evidence: Evidence, criterion: str) -> list[Scores]:
    """The judges that a threshold could be picked from: those, other than baselines, that scored a labelled answer.

    A judge that equals a reviewer is none.
    """
    own = [s for s in evidence.scores_for(criterion) if not s.baseline and len(evidence.labelled(s).scores)]
    return [scores for scores in own if copied_reviewer(evidence, scores) is None]


def best_judge(evidence: Evidence, criterion: str) -> Scores | None:
    """The candidate with the highest AUC on the answers that all of them scored."""
    judges, labels = candidates(evidence, criterion), evidence.labels[criterion]
    if len(judges) < 2:
        return judges[0] if judges else None
    shared = labels.counting & ~np.isnan(labels.verdicts) & np.all([scores.given for scores in judges], axis=0)
    areas = [
        auc(s.values[shared], labels.verdicts[shared] == 1, evidence.groups[shared], weights=labels.weights_of(shared))
        for s in judges
    ]
    if areas[0].low is None:
        # They share too few answers to be compared on those, so each stands on its own.
        return max(judges, key=lambda s: evidence.labelled(s).auc.sort_key())
    return judges[int(np.argmax(np.array([area.value for area in areas], dtype=float)))]
