"""The answers on which the judges of one criterion disagree most. It takes no ratings to see."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from calibration.study.model import Study
from calibration.study.records import Item, Score

# Judges disagree on an answer when their scores are this share of the scale apart.
APART = 0.25


@dataclass(frozen=True)
class DisputedAnswer:
    item: Item
    scores: Mapping[str, Score]
    gap: float


@dataclass(frozen=True)
class JudgeDisagreement:
    criterion: str
    judges: tuple[str, ...]
    lower_is_better: frozenset[str]
    # How many answers two or more of the judges scored.
    shared: int
    # Widest first.
    splits: tuple[DisputedAnswer, ...]


def judge_disagreements(study: Study, among: Collection[str] | None = None) -> list[JudgeDisagreement]:
    """The disputed answers of each criterion with several judges, of all answers or those with their id in `among`."""
    scores: dict[str, dict[str, dict[str, Score]]] = defaultdict(lambda: defaultdict(dict))
    ranges: dict[tuple[str, str], tuple[float, float]] = {}
    for score in study.current_scores:
        scores[score.criterion][score.item_id][score.judge] = score
        if score.status == "ok" and score.score is not None:
            low, high = ranges.get((score.criterion, score.judge), (score.score, score.score))
            ranges[score.criterion, score.judge] = min(low, score.score), max(high, score.score)
    signs = {(criterion, judge): study.sign_of(judge, criterion) for criterion, judge in ranges}

    def standing(score: Score) -> float:
        """The score from 0, the worst, to 1. A judge that goes outside 0 to 1 is taken on the range that it used."""
        low, high = ranges[score.criterion, score.judge]
        low, high = (0, 1) if low >= 0 and high <= 1 else (low, high)
        if low == high or score.score is None:
            return 1.0
        share = (score.score - low) / (high - low)
        return share if signs[score.criterion, score.judge] > 0 else 1 - share

    found = []
    for criterion in study.rubric.criteria:
        splits = []
        for item_id, own in scores[criterion.name].items():
            standings = [standing(score) for score in own.values() if score.status == "ok"]
            if len(standings) > 1 and (among is None or item_id in among):
                splits.append(DisputedAnswer(study.item_by_id[item_id], own, max(standings) - min(standings)))
        if splits:
            judges = tuple(sorted({judge for split in splits for judge in split.scores}))
            apart = sorted((split for split in splits if split.gap >= APART), key=lambda s: (-s.gap, s.item.id))
            turned = frozenset(judge for judge in judges if study.sign_of(judge, criterion.name) < 0)
            found.append(JudgeDisagreement(criterion.name, judges, turned, len(splits), tuple(apart)))
    return found
