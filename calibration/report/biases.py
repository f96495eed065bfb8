"""What sways a judge although it shouldn't."""

from collections import defaultdict

import numpy as np

from calibration.report.evidence import Evidence
from calibration.report.model import Bias
from calibration.stats.estimate import Estimate
from calibration.stats.rates import bounded_mean

POSITION_MATTERS_FROM = 0.05


def established(effect: Estimate, size: float = 0.0) -> bool:
    """Whether the interval excludes zero and the effect is at least `size`."""
    if effect.value is None or effect.low is None or effect.high is None:
        return False
    return (effect.low > 0 or effect.high < 0) and abs(effect.value) >= size


def position_rows(evidence: Evidence) -> list[Bias]:
    """Only pairs judged in both orders count: in one order, the first answer may simply be the better one."""
    shown: dict[tuple[str, str], dict[tuple[str, str], list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in evidence.study.current_judge_preferences:
        shown[row.criterion, row.judge][row.pair].append({"a": 0.5, "tie": 0.0, "b": -0.5}[row.choice])
    rows = []
    for (criterion, judge), pairs in sorted(shown.items()):
        both = sorted(pair for pair, leans in pairs.items() if len(leans) == 2)
        effect = bounded_mean(
            np.array([sum(pairs[pair]) / 2 for pair in both]),
            evidence.groups[[evidence.index[first] for first, _ in both]],
            reach=0.5,
            empty="The judge saw no pair in both orders.",
        )
        flagged = established(effect, POSITION_MATTERS_FROM)
        rows.append(Bias(criterion=criterion, judge=judge, kind="position", flagged=flagged, effect=effect))
    return rows
