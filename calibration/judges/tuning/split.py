"""What a judge may learn from, what is held out to test it, and whether that is enough to tell."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from calibration.analysis.evidence import Evidence, Scores
from calibration.analysis.ranking import rank_on_ratings
from calibration.content.phrases import figure
from calibration.identity import digest
from calibration.judges.tuning.proposal import JudgeMiss
from calibration.stats.auc import MIN_EACH_SIDE, auc_with_influence
from calibration.stats.difference import difference
from calibration.stats.estimate import Estimate, Flags, Floats, Ints
from calibration.study.judge_name import JudgeName
from calibration.topics.swaps import Swap, swap, swap_sentences
from calibration.wording import counted

MIN_CASES = 3
MOST_GROWTH = 10
_MOST_UNSCORED = 0.1


@dataclass(frozen=True)
class Shortfall:
    """Why no new judge could be shown to be better on the held-out answers."""

    # The present judge's AUC there. None where too few are accepted, or rejected, for any comparison.
    auc: Estimate | None
    # None where `MOST_GROWTH` times the ratings would not do.
    labels_needed: int | None


@dataclass(frozen=True)
class TuningSplit:
    """The questions that a judge learns from, and the answers that test it."""

    # Every question of the learning part. Leaving out only the judge's mistakes would flatter it.
    questions: tuple[str, ...]
    held_out: frozenset[str]
    cases: tuple[JudgeMiss, ...]
    summary: str
    shortfall: Shortfall | None


@dataclass(frozen=True)
class HeldOutResult:
    """A proposed judge against the old one, on the held-out answers that both scored."""

    old_auc: Estimate
    new_auc: Estimate
    swap: Swap
    # Held-out answers that only the old judge scored.
    unscored: int
    other_proposals: int

    @property
    def better(self) -> bool:
        # A judge could look better merely by breaking on the hard answers.
        scored_enough = self.unscored <= _MOST_UNSCORED * (self.new_auc.n + self.unscored)
        return self.swap.auc_gain.is_above(0) and scored_enough


def _learning_part(evidence: Evidence, criterion: str, taught: set[str]) -> Flags:
    """A third of the questions or conversations with a rejected answer and of those without, whatever any judge says,
    and all that could not be held out anyway."""
    labels, groups = evidence.labels[criterion], evidence.groups
    names = {group: item.question_id for group, item in zip(groups.tolist(), evidence.items, strict=True)}
    counting = set(groups[labels.counting].tolist())
    rejecting = set(groups[labels.counting & (labels.verdicts == 0)].tolist())
    learning = set(groups[labels.settled].tolist()) - counting
    learning |= {
        group for group, item in zip(groups.tolist(), evidence.items, strict=True) if item.question_id in taught
    }
    for stratum in (rejecting, counting - rejecting):
        ordered = sorted(stratum - learning, key=lambda group: digest(["split", names[group]]))
        learning |= set(ordered[: max(0, round(len(stratum) / 3) - len(stratum & learning))])
    return np.isin(groups, list(learning))


def _cases(evidence: Evidence, scores: Scores, wrong: Flags) -> list[JudgeMiss]:
    """False passes and false blocks in turn, the worst of each first."""
    labels, study = evidence.labels[scores.criterion], evidence.study
    criterion = labels.criterion

    def case(at: int) -> JudgeMiss:
        item = evidence.items[at]
        levels = [level for level in criterion.scale if criterion.scale.accepts(level) == labels.verdicts[at]]
        remarks = [text for name, _, text in evidence.comments.get(item.id, ()) if name in ("", criterion.name)]
        remarks += [
            f"Marked as unsupported: {item.answer[span.start : span.end]}"
            for rating in study.current_ratings
            if (rating.item_id, rating.criterion) == (item.id, criterion.name)
            for span in rating.marks
        ]
        level = min(levels, key=lambda level: abs(level - labels.values[at]))
        return JudgeMiss(item, scores.values[at], scores.reasons.get(item.id, ""), level, tuple(dict.fromkeys(remarks)))

    ordered = np.lexsort((-scores.values, labels.values)).tolist()
    passed = [at for at in ordered if wrong[at] and labels.verdicts[at] == 0]
    blocked = [at for at in reversed(ordered) if wrong[at] and labels.verdicts[at] == 1]
    return [case(at) for pair in zip_longest(passed, blocked) for at in pair if at is not None]


def _perfect_would_show(values: Floats, accepted: Flags, groups: Ints, weights: Floats | None, copies: int = 1) -> bool:
    """Whether a perfect judge would beat these scores beyond chance, given so many copies of the labels."""
    groups = np.concatenate([groups + copy * (groups.max(initial=0) + 1) for copy in range(copies)])
    values, accepted = np.tile(values, copies), np.tile(accepted, copies)
    weights = None if weights is None else np.tile(weights, copies)
    perfect = auc_with_influence(accepted.astype(float), accepted, groups, weights=weights)
    return difference(perfect, auc_with_influence(values, accepted, groups, weights=weights)).is_above(0)


def _shortfall(values: Floats, accepted: Flags, groups: Ints, weights: Floats | None, rated: int) -> Shortfall | None:
    if _perfect_would_show(values, accepted, groups, weights):
        return None
    comparable = min(accepted.sum(), (~accepted).sum()) >= MIN_EACH_SIDE
    auc = auc_with_influence(values, accepted, groups, weights=weights).estimate if comparable else None
    for copies in range(2, MOST_GROWTH + 1):
        if _perfect_would_show(values, accepted, groups, weights, copies):
            return Shortfall(auc, (copies - 1) * rated)
    return Shortfall(auc, None)


def split_for_tuning(
    evidence: Evidence, scores: Scores, taught: Collection[str], passing: float, most_cases: int
) -> TuningSplit:
    """Split the rated answers, and pick the disagreements to learn from.

    The judge and people disagree where a score of `passing` or more isn't matched by their acceptance.
    """
    labels = evidence.labels[scores.criterion]
    learning = _learning_part(evidence, scores.criterion, set(taught))
    decided = labels.settled & scores.given & ~np.isnan(labels.verdicts)
    held = decided & labels.counting & ~learning
    accepted = labels.verdicts[held] == 1
    cases = _cases(evidence, scores, decided & learning & ((scores.values >= passing) != labels.verdicts))
    questions = sorted({item.question_id for item, learns in zip(evidence.items, learning, strict=True) if learns})
    return TuningSplit(
        questions=tuple(questions),
        held_out=frozenset(evidence.items[at].id for at in np.flatnonzero(labels.counting & ~learning)),
        cases=tuple(cases[:most_cases]),
        summary=(
            f"To learn from: {counted(len(questions), 'question')}, where {scores.judge} and people disagree on "
            f"{counted(len(cases), 'answer')}. Held out: {accepted.sum():,} accepted answers and "
            f"{(~accepted).sum():,} rejected."
        ),
        shortfall=_shortfall(
            scores.values[held], accepted, evidence.groups[held], labels.weights_of(held), int(labels.counting.sum())
        ),
    )


def compare_held_out(evidence: Evidence, old: Scores, new: Scores) -> HeldOutResult:
    """Compare a proposed judge with the old one, on the answers that it didn't learn from."""
    both = old.given & new.given
    shared = [replace(scores, values=np.where(both, scores.values, np.nan)) for scores in (old, new)]
    ranking = rank_on_ratings(evidence, old.criterion, shared)
    unscored = evidence.labels[old.criterion].counting & old.given & ~new.given & ~_taught(evidence, new)
    taught = [JudgeName.parse(judge.name) for judge in evidence.study.judges if judge.learned_from]
    proposals = [name for name in taught if name.label and name.base == JudgeName.parse(new.judge).base]
    return HeldOutResult(
        old_auc=ranking.standing(old.judge),
        new_auc=ranking.standing(new.judge),
        swap=swap(evidence, old, new),
        unscored=int(unscored.sum()),
        other_proposals=len(proposals) - 1,
    )


def _taught(evidence: Evidence, scores: Scores) -> Flags:
    return np.array([item.id in evidence.learned_from.get(scores.judge, ()) for item in evidence.items])


def shortfall_sentence(shortfall: Shortfall) -> str:
    if shortfall.auc is None:
        why = f"a comparison needs {MIN_EACH_SIDE} accepted and {MIN_EACH_SIDE} rejected answers held out"
    else:
        why = (
            f"on the held-out answers its AUC is {figure(shortfall.auc)}, and not even a perfect judge could be shown "
            "to be better"
        )
    if shortfall.labels_needed is None:
        cure = f"At the rates seen, {MOST_GROWTH} times the ratings would not change that."
    else:
        cure = f"About {counted(shortfall.labels_needed, 'more rated answer')} would let a large gain show."
    return f"The labels are too few to tell: {why}. {cure}"


def held_out_sentences(result: HeldOutResult) -> list[str]:
    """The figures on the old judge and the new one, then which to use."""
    old, new = result.swap.old, result.swap.new
    lines = [
        f"On {counted(result.new_auc.n, 'held-out answer')}, {old} has an AUC of {figure(result.old_auc)} and {new} "
        f"{figure(result.new_auc)}.",
        *swap_sentences(result.swap),
    ]
    if result.unscored:
        lines.append(f"{new} has no score for {counted(result.unscored, 'held-out answer')} that {old} scored.")
    if result.other_proposals:
        lines.append(
            f"These answers have also tested {counted(result.other_proposals, 'other proposal')}, and with each one a "
            "lucky win grows likelier."
        )
    return [*lines, f"Use {new}." if result.better else f"Keep {old}."]
