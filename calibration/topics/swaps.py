"""A judge against its replacement, after a change of model or prompt, on the same answers."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from calibration.analysis.evidence import Evidence
from calibration.analysis.ranking import rank_on_ratings
from calibration.analysis.scores import Scores
from calibration.content.phrases import by_sign, figure, share
from calibration.content.section import Section
from calibration.errors import InputError
from calibration.findings import Finding
from calibration.stats.estimate import Estimate, Floats, Ints, undefined
from calibration.stats.rates import bounded_mean, rate
from calibration.study.judge_name import JudgeName
from calibration.topics.errors import MAX_LISTED
from calibration.topics.thresholds import ThresholdRow, threshold_row
from calibration.topics.topic import Heading, Topic
from calibration.wording import counted, listed, number

if TYPE_CHECKING:
    from calibration.report.build import Report


NONE_SHARED = "No answer has a score of both."
_ALL_PAIRS_UP_TO = 4


@dataclass(frozen=True, kw_only=True)
class Flips:
    """The verdicts that change when the new judge passes answers at `threshold`. `item_ids` holds the first of them."""

    threshold: float
    now_fail: int
    now_pass: int
    share: Estimate
    item_ids: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Swap:
    criterion: str
    old: str
    new: str
    answers: int
    shift: Estimate
    auc_gain: Estimate
    old_threshold: float | None
    new_threshold: ThresholdRow
    at_old_threshold: Flips | None
    at_new_threshold: Flips | None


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


def swap_sentences(row: Swap) -> list[str]:
    if not row.answers:
        return [f"{row.old} and {row.new} can't be compared. {NONE_SHARED}"]
    gain = row.auc_gain
    verdict = by_sign(gain, "better", "worse", "not shown to be better or worse")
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


def swap_finding(row: Swap) -> Finding:
    claim, *rest = swap_sentences(row)
    return Finding(claim, " ".join(rest))


def _compute(evidence: Evidence, report: Report) -> Report:
    return replace(report, swaps=tuple(row for name in evidence.rated_criteria for row in swap_rows(evidence, name)))


TOPIC = Topic(
    "judges against their replacements",
    _compute,
    lambda focus: Section.of(Heading.CHOICE, map(swap_finding, focus.rows(focus.report.swaps))),
)
