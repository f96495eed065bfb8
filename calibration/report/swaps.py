"""A judge against its replacement, after a change of model or prompt, on the same answers."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from calibration.errors import InputError
from calibration.report.evidence import Evidence, Scores
from calibration.report.failures import MAX_LISTED
from calibration.report.judges import threshold_row
from calibration.report.model import Flips, Swap
from calibration.report.phrases import figure, share
from calibration.report.yardstick import on_ratings
from calibration.stats.estimate import Estimate, Floats, Ints, undefined
from calibration.stats.rates import bounded_mean, rate
from calibration.wording import counted, listed, number

_NONE_SHARED = "No answer has a score of both."
_MOST_KIN = 4


def swap_rows(evidence: Evidence, criterion: str) -> list[Swap]:
    """`name` and `name@label` are one metric under two fingerprints. The plain name came first."""
    kin = defaultdict(list)
    for scores in evidence.scores_for(criterion):
        kin[scores.judge.partition("@")[0]].append(scores)
    pairs = [
        pair
        for each in kin.values()
        for pair in (combinations(each, 2) if len(each) <= _MOST_KIN else ((each[0], new) for new in each[1:]))
    ]
    return [swap(evidence, old, new) for old, new in pairs]


def named_swaps(evidence: Evidence, old: str, new: str) -> list[Swap]:
    """On every rated criterion that has scores of both."""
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
    if len(old) == 0:
        return undefined(0, _NONE_SHARED)
    reach = float(np.ptp(np.concatenate([old, new]))) or 1.0
    return bounded_mean(new - old, groups, reach=reach, empty=_NONE_SHARED)


def swap(evidence: Evidence, old: Scores, new: Scores) -> Swap:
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
            share=rate(passed != passes, evidence.groups[both], empty=_NONE_SHARED),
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
        auc_gain=on_ratings(evidence, old.criterion, [old, new]).lead(new.judge, old.judge),
        old_threshold=before.threshold,
        new_threshold=after,
        at_old_threshold=flips(before.threshold) if alike else None,
        at_new_threshold=flips(after.threshold),
    )


def swap_sentences(row: Swap) -> list[str]:
    if not row.answers:
        return [f"{row.old} and {row.new} can't be compared. {_NONE_SHARED}"]
    gain = row.auc_gain
    verdict = (
        "better" if (gain.low or 0) > 0 else "worse" if (gain.high or 0) < 0 else "not shown to be better or worse"
    )
    found = [f"As a replacement for {row.old}, {row.new} is {verdict}: its AUC differs by {figure(gain, signed=True)}."]
    if gain.value is None:
        found = [f"Whether {row.new} is better than {row.old} can't be told. {gain.reason}"]
    if row.shift.value is not None:
        found.append(f"On the same {counted(row.answers, 'answer')}, scores shift by {figure(row.shift, signed=True)}.")

    def flipped(flips: Flips) -> str:
        return f"{share(flips.share)} of verdicts flip: {flips.now_fail:,} now fail and {flips.now_pass:,} now pass."

    cut = row.new_threshold.threshold
    if row.at_old_threshold and cut != row.old_threshold:
        found.append(f"At the old threshold, {number(row.at_old_threshold.threshold)}, {flipped(row.at_old_threshold)}")
    if cut is None:
        return [*found, f"{row.new} has no threshold. {row.new_threshold.reason}"]
    moves = (
        f"The threshold stays at {number(cut)}" if cut == row.old_threshold else f"The new threshold is {number(cut)}"
    )
    return [*found, f"{moves}. There {flipped(row.at_new_threshold)}" if row.at_new_threshold else f"{moves}."]
