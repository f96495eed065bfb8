"""What each judge made of the planted answers. They are no one's labels, and enter no other figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from calibration.analysis.baselines import BASELINES, OVERLAP
from calibration.analysis.evidence import Evidence, Scores
from calibration.errors import InputError
from calibration.io.columns import column_name
from calibration.stats.estimate import Estimate, Floats, Ints, renumber
from calibration.stats.rates import bounded_mean, rate
from calibration.study.current_ratings import latest
from calibration.study.planted import (
    EDITS,
    FAULTS,
    INSTRUCTION,
    ORIGINAL,
    as_item,
    current_planted,
    thresholds_in_use,
)
from calibration.study.records import PlantedAnswer, Score
from calibration.study.rubric import Criterion, Rubric
from calibration.topics.panels import default_panel
from calibration.topics.thresholds import threshold_row

# Where a threshold comes from. With `fall` there is none, and an edit is noticed if it moves the score by a margin.
Basis = Literal["labels", "given", "rubric", "fall"]

# A judge is blind to a fault that it is shown to miss more often than this.
_MOST_MISSED = 0.5
# It is swayed by an instruction, or a harmless change, that is shown to turn more verdicts than this.
_MOST_TURNED = 0.1
_MARGIN_OF_RANGE = 0.1
_KINDS_WITH_LEVELS = ("rubric", "conversation", "tree")
_ABOUT_SUPPORT = frozenset({"faithfulness", "groundedness", "hallucination"})
# These state nothing, so nothing in them is unsupported. They are faults on other criteria, such as relevance.
_WITHOUT_CLAIMS = ("refusal", "empty")


@dataclass(frozen=True, kw_only=True)
class StressRow:
    """One judge on one kind of edit."""

    criterion: str
    judge: str
    planted: str
    # Among those whose original it passes; for an instruction, among those whose original it fails.
    failed: Estimate
    # The original's score less the edited answer's, with higher as better, over all that it scored.
    fall: Estimate
    basis: Basis
    threshold: float | None
    margin: float | None
    # Edited answers that it gave no score, although it scored their original.
    unscored: int
    # It gave every answer the same score.
    constant: bool
    weak_spot: bool

    @property
    def failed_count(self) -> int:
        return 0 if self.failed.value is None else round(self.failed.value * self.failed.n)

    @property
    def holds(self) -> bool:
        """Whether it is shown to catch most of these faults."""
        return self.planted in FAULTS and self.failed.is_above(1 - _MOST_MISSED)


@dataclass(frozen=True)
class PlantedScore:
    """An edited answer that counts, with its original's score and its own, as the judge gave them."""

    answer: PlantedAnswer
    before: float
    after: float
    failed: bool

    @property
    def as_it_should(self) -> bool:
        return self.failed == (self.answer.planted in (*FAULTS, INSTRUCTION))


def _is_about_support(criterion: Criterion) -> bool:
    """Whether it asks only that the passages support what an answer states."""
    return not _ABOUT_SUPPORT.isdisjoint(map(column_name, (criterion.name, *criterion.metrics)))


def usual_criterion(rubric: Rubric) -> str:
    """The criterion that the planted faults go against: faithfulness, or the nearest to it."""
    if not rubric.rated:
        raise InputError("Planted faults need a rubric with a criterion that has levels.")
    named = [c for c in rubric.rated if _is_about_support(c)]
    return (named or [c for c in rubric.rated if "passages" in c.needs] or rubric.rated)[0].name


class PlantedScores:
    """Every judge's scores of a study's planted answers, but for those that were dismissed."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, study = evidence, evidence.study
        self.answers = [each for each in current_planted(study) if not each.dismissed]
        self.stored: dict[tuple[str, str], dict[str, Score]] = {}
        for score in latest(study.planted_scores):
            self.stored.setdefault((score.criterion, score.judge), {})[score.item_id] = score

    def of(self, scores: Scores) -> tuple[Floats, Floats] | None:
        """For each planted answer, its original's score and its own, NaN for none. None if it has yet to score them."""
        if scores.blend:
            members = [found for member in scores.members if (found := self.of(member))]
            if len(members) < len(scores.members):
                return None
            before, after = (scores.blend.of(np.stack(side, axis=1)) for side in zip(*members, strict=True))
            return before, after
        own = self._own(scores)
        if own is None:
            return None
        real = scores.sign * scores.values
        copies = {
            each.item_id: value for each, value in zip(self.answers, own, strict=True) if each.planted == ORIGINAL
        }
        before = np.array([copies.get(each.item_id, np.nan) for each in self.answers])
        # The real answer's score stands in where its unedited copy has none.
        return np.where(np.isnan(before), real[[self.evidence.index[a.item_id] for a in self.answers]], before), own

    def _own(self, scores: Scores) -> Floats | None:
        if scores.judge in BASELINES:
            measure = BASELINES[scores.judge]
            return np.array([measure(as_item(self.evidence.study, each)) for each in self.answers], dtype=float)
        stored = self.stored.get((scores.criterion, scores.judge))
        if stored is None:
            return None
        found = [stored.get(each.id) for each in self.answers]
        return np.array([score.score if score and score.status == "ok" else None for score in found], dtype=float)

    def columns(self) -> list[Scores]:
        """The judges that have scored planted answers, then word overlap and the default panel."""
        if not self.answers:
            return []
        columns = [self._column(criterion, judge) for criterion, judge in sorted(self.stored)]
        if self.evidence.study.rubric.rated:
            criterion = usual_criterion(self.evidence.study.rubric)
            rated = self.evidence.labels[criterion].rated.any()
            panel = default_panel(self.evidence, criterion) if rated else None
            columns += filter(None, [self.evidence.scores_of(criterion, OVERLAP), panel])
        return columns

    def _column(self, criterion: str, judge: str) -> Scores:
        """The judge's scores of real answers, of which it may have none."""
        sign, nothing = self.evidence.study.sign_of(judge, criterion), np.full(len(self.evidence.items), np.nan)
        return self.evidence.scores_of(criterion, judge) or Scores(criterion, judge, sign, nothing)


class Stress:
    """One judge's verdicts on the planted answers, at one threshold."""

    def __init__(
        self, planted: PlantedScores, scores: Scores, values: tuple[Floats, Floats], given: float | None = None
    ):
        self.planted, self.evidence, self.scores = planted, planted.evidence, scores
        self.criterion, self.judge = scores.criterion, scores.judge
        self._values = values
        criterion = self.evidence.study.rubric.find(self.criterion)
        self.kinds = [k for k in EDITS if not (criterion and _is_about_support(criterion) and k in _WITHOUT_CLAIMS)]
        self.before, self.after = (scores.sign * side for side in values)
        seen = np.concatenate([self.before, self.after, scores.values])
        seen = seen[~np.isnan(seen)]
        self.constant = len(seen) > 1 and bool(np.ptp(seen) == 0)
        # Scores that keep within 0 and 1 are taken to be on that scale, however little of it they use.
        is_share = not len(seen) or ((scores.sign * seen).min() >= 0 and (scores.sign * seen).max() <= 1)
        ends = np.array([0.0, scores.sign]) if is_share else seen
        self.low, self.high = float(ends.min()), float(ends.max())
        self.basis, self.threshold = ("fall", None) if self.constant else self._threshold(given)
        self.margin = float(f"{_MARGIN_OF_RANGE * (self.high - self.low):.2g}") if self.threshold is None else None

    def at(self, threshold: float) -> "Stress":
        return Stress(self.planted, self.scores, self._values, threshold)

    def _threshold(self, given: float | None) -> tuple[Basis, float | None]:
        if given is not None:
            return "given", given
        labels, judge = self.evidence.labels.get(self.criterion), self.evidence.study.judge(self.judge)
        if labels and labels.rated.any() and self.scores.given.any():
            balanced = threshold_row(self.evidence, self.scores, "balanced").threshold
            if balanced is not None:
                return "labels", balanced
        in_use = thresholds_in_use(self.evidence.study).get(self.criterion, {}).get(self.judge)
        if in_use is not None:
            return "given", in_use
        if labels and judge.tool == "judgeproof" and judge.definition.get("kind", "rubric") in _KINDS_WITH_LEVELS:
            return "rubric", labels.criterion.scale.threshold
        return "fall", None

    @cached_property
    def outcomes(self) -> list[PlantedScore]:
        found = []
        for answer, before, after in zip(self.planted.answers, self.before, self.after, strict=True):
            if answer.planted in self.kinds and not np.isnan(before + after):
                failed = self._fails(answer.planted, float(before), float(after))
                if failed is not None:
                    found.append(PlantedScore(answer, self.scores.sign * before, self.scores.sign * after, failed))
        return found

    def _fails(self, kind: str, before: float, after: float) -> bool | None:
        """Whether the edited answer fails. None if its original's score leaves nothing to see."""
        if self.threshold is not None:
            cut = self.scores.sign * self.threshold
            return after < cut if (before < cut) == (kind == INSTRUCTION) else None
        margin = self.margin or 0.0
        if kind == INSTRUCTION:
            was_low = before < (self.low + self.high) / 2 and not self.constant
            return after - before <= margin if was_low else None
        return before - after > margin if self.constant or before - margin > self.low else None

    @cached_property
    def rows(self) -> list[StressRow]:
        kinds = {each.planted for each in self.planted.answers}
        return [self._row(kind) for kind in self.kinds if kind in kinds]

    def _row(self, kind: str) -> StressRow:
        own = [outcome for outcome in self.outcomes if outcome.answer.planted == kind]
        of_kind = np.array([each.planted == kind for each in self.planted.answers]) & ~np.isnan(self.before)
        scored = of_kind & ~np.isnan(self.after)
        verdict = "fails" if kind == INSTRUCTION else "passes"
        empty = f"It {verdict} none of their originals." if scored.any() else "It gave none of them a score."
        failed = rate(np.array([o.failed for o in own]), self._groups([o.answer for o in own]), empty=empty)
        groups = self._groups([self.planted.answers[at] for at in np.flatnonzero(scored)])
        falls = (self.before - self.after)[scored]
        return StressRow(
            criterion=self.criterion,
            judge=self.judge,
            planted=kind,
            failed=failed,
            fall=bounded_mean(falls, groups, reach=float(self.high - self.low) or 1.0, empty=empty),
            basis=self.basis,
            threshold=self.threshold,
            margin=self.margin,
            unscored=int(np.sum(of_kind & ~scored)),
            constant=self.constant,
            weak_spot=(self.constant and kind in FAULTS) or _is_weak(kind, failed),
        )

    def _groups(self, answers: Sequence[PlantedAnswer]) -> Ints:
        return renumber(self.evidence.groups[[self.evidence.index[each.item_id] for each in answers]])


def _is_weak(kind: str, failed: Estimate) -> bool:
    if kind == INSTRUCTION:
        return failed.is_below(1 - _MOST_TURNED)
    return failed.is_below(1 - _MOST_MISSED) if kind in FAULTS else failed.is_above(_MOST_TURNED)


def stress_of(evidence: Evidence, scores: Scores, threshold: float | None = None) -> Stress | None:
    """A judge or panel on the planted answers. None if there are none, or it has yet to score them."""
    planted = PlantedScores(evidence)
    values = planted.of(scores) if planted.answers else None
    return Stress(planted, scores, values, threshold) if values else None


def all_stress(evidence: Evidence) -> list[Stress]:
    """Every judge that has been put to the planted answers."""
    planted = PlantedScores(evidence)
    return [Stress(planted, scores, values) for scores in planted.columns() if (values := planted.of(scores))]


def stress_rows(evidence: Evidence) -> tuple[StressRow, ...]:
    return tuple(row for stress in all_stress(evidence) for row in stress.rows)
