"""A judge's scores in people's terms: each answer's chance of being accepted."""

from collections import defaultdict

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.refusals import refusal_of
from calibration.analysis.scores import Scores
from calibration.stats.estimate import Flags, Floats
from calibration.study.records import Score


def unanswered_flags(evidence: Evidence) -> Flags:
    """The answers that decline an answerable question or are blank, in a version whose texts the study has."""
    scores: dict[str, list[Score]] = defaultdict(list)
    for score in evidence.study.current_scores:
        scores[score.item_id].append(score)
    with_text = {item.version for item in evidence.items if item.answer.strip()}
    with_text |= {release.version for release in evidence.study.releases if release.baseline_version in with_text}
    flags = [
        refusal_of(item, scores[item.id], has_text=item.version in with_text) == "unanswered" for item in evidence.items
    ]
    return np.array(flags, dtype=bool)


def acceptance_chances(evidence: Evidence, scores: Scores) -> Floats | None:
    """Each answer's chance of acceptance, NaN without a score. None where the labels support no curve."""
    curve = evidence.labelled(scores).acceptance_curve()
    return None if curve is None else curve.chances(scores.values)
