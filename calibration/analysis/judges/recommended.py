"""Which of a criterion's judges is recommended."""

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.scores import Scores
from calibration.stats.auc import auc


def candidates(evidence: Evidence, criterion: str) -> list[Scores]:
    """The judges that a threshold could be picked from: those, other than baselines, that scored a labelled answer."""
    return [s for s in evidence.scores_for(criterion) if not s.baseline and len(evidence.labelled(s).scores)]


def best_judge(evidence: Evidence, criterion: str) -> Scores | None:
    """The candidate with the highest AUC on the answers that all of them scored."""
    judges, labels = candidates(evidence, criterion), evidence.labels[criterion]
    if len(judges) < 2:
        return judges[0] if judges else None
    shared = labels.counting & ~np.isnan(labels.verdicts) & np.all([scores.given for scores in judges], axis=0)
    areas = [auc(s.values[shared], labels.verdicts[shared] == 1, evidence.groups[shared]) for s in judges]
    if areas[0].low is None:
        # They share too few answers to be compared on those, so each stands on its own.
        return max(judges, key=lambda s: evidence.labelled(s).auc.sort_key())
    return judges[int(np.argmax(np.array([area.value for area in areas], dtype=float)))]
