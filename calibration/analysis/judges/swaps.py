"""A judge against its replacement, after a change of model or prompt, on the same answers."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.judges.errors import MAX_LISTED
from calibration.analysis.judges.ranking import rank_on_ratings
from calibration.analysis.judges.thresholds import threshold_row
from calibration.analysis.rows import Flips, Swap
from calibration.analysis.scores import Scores
from calibration.errors import InputError
from calibration.stats.estimate import Estimate, Floats, Ints, undefined
from calibration.stats.rates import bounded_mean, rate
from calibration.study.judge_name import JudgeName
from calibration.wording import listed

NONE_SHARED = "No answer has a score of both."
_ALL_PAIRS_UP_TO = 4


def swap_rows(evidence: Evidence, criterion: str) -> list[Swap]:
    """Compare the fingerprints of each metric.

    `name` and `name@label` are one metric under two fingerprints. The plain name came first.
    """
    by_metric = defaultdict(list)
    for scores in evidence.scores_for(criterion):
        by_metric[JudgeName.parse(scores.judge).base].append(scores)
    pairs = [
        pair
        for each in by_metric.values()
        for pair in (combinations(each, 2) if len(each) <= _ALL_PAIRS_UP_TO else ((each[0], new) for new in each[1:]))
    ]
    return [swap(evidence, old, new) for old, new in pairs]


def named_swaps(evidence: Evidence, old: str, new: str) -> list[Swap]:
    """Compare two named judges on every rated criterion that has scores of both."""
    rated = [name for name, labels in evidence.labels.items() if labels.rated.any()]
    columns = [{scores.judge.casefold(): scores for scores in evidence.scores_for(name)} for name in rated]
    pairs = [(c[old.casefold()], c[new.casefold()]) for c in columns if {old.casefold(), new.casefold()} <= c.keys()]
    if not pairs or old.casefold() == new.casefold():
        names = dict.fromkeys(scores.judge for each in columns for scores in each.values())
        raise InputError(
            f"A swap takes two judges of one rated criterion, which {old!r} and {new!r} are not. "
            f"The study has: {listed(names)}."
        )
    return [swap(evidence, *pair) for pair in pairs]


def shift(old: Floats, new: Floats, groups: Ints) -> Estimate:
    """The mean change from the old scores to the new."""
    if len(old) == 0:
        return undefined(0, NONE_SHARED)
    reach = float(np.ptp(np.concatenate([old, new]))) or 1.0
    return bounded_mean(new - old, groups, reach=reach, empty=NONE_SHARED)


def swap(evidence: Evidence, old: Scores, new: Scores) -> Swap:
    """How scores, AUC, threshold and verdicts change from the old judge to the new."""
    both = np.flatnonzero(old.given & new.given)
    before, after = threshold_row(evidence, old, "balanced"), threshold_row(evidence, new, "balanced")

    def flips(threshold: float | None) -> Flips | None:
        if before.threshold is None or threshold is None or len(both) == 0:
            return None
        passed, passes = old.values[both] >= old.sign * before.threshold, new.values[both] >= new.sign * threshold
        return Flips(
            threshold=threshold,
            now_fail=int(np.sum(passed & ~passes)),
            now_pass=int(np.sum(~passed & passes)),
            share=rate(passed != passes, evidence.groups[both], empty=NONE_SHARED),
            item_ids=tuple(evidence.items[at].id for at in both[passed != passes][:MAX_LISTED]),
        )

    alike = old.sign == new.sign
    return Swap(
        criterion=old.criterion,
        old=old.judge,
        new=new.judge,
        answers=len(both),
        shift=shift(old.sign * old.values[both], new.sign * new.values[both], evidence.groups[both])
        if alike
        else undefined(len(both), "The two judges score in opposite directions."),
        auc_gain=rank_on_ratings(evidence, old.criterion, [old, new]).advantage(new.judge, old.judge),
        old_threshold=before.threshold,
        new_threshold=after,
        at_old_threshold=flips(before.threshold) if alike else None,
        at_new_threshold=flips(after.threshold),
    )
