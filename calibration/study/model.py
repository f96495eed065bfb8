"""The study as one immutable value."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar

from calibration.study.records import (
    Batch,
    Decision,
    GoldenQuestion,
    Item,
    Judge,
    JudgePreference,
    Member,
    PassageMark,
    Preference,
    Rating,
    Record,
    Sample,
    Score,
    Sighting,
    Task,
)
from calibration.study.rubric import Rubric

R = TypeVar("R", bound=Record)
Label = TypeVar("Label", Rating, Preference, Decision)


def latest(rows: Iterable[R]) -> tuple[R, ...]:
    """The row that counts for each key: the last one, unless its time shows it to be older."""
    counting: dict[Hashable, R] = {}
    for row in rows:
        before = counting.setdefault(row.key, row)
        if before is not row:
            then, now = getattr(before, "rated_at", None), getattr(row, "rated_at", None)
            if not (then and now and now < then):
                counting[row.key] = row
    return tuple(counting.values())


@dataclass(frozen=True, kw_only=True, repr=False)
class Study:
    """One rubric with its answers, ratings and judge scores.

    Ratings, preferences, decisions and scores are logs that keep corrected rows. The `current_` views hold those that
    count.
    """

    name: str
    rubric: Rubric
    notice: str = ""
    # Whether reviewers may highlight the words that an answer shares with its passages.
    highlight: bool = True
    golden: tuple[GoldenQuestion, ...] = ()
    items: tuple[Item, ...] = ()
    judges: tuple[Judge, ...] = ()
    members: tuple[Member, ...] = ()
    batches: tuple[Batch, ...] = ()
    samples: tuple[Sample, ...] = ()
    tasks: tuple[Task, ...] = ()
    ratings: tuple[Rating, ...] = ()
    preferences: tuple[Preference, ...] = ()
    passage_marks: tuple[PassageMark, ...] = ()
    decisions: tuple[Decision, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    scores: tuple[Score, ...] = ()
    judge_preferences: tuple[JudgePreference, ...] = ()

    def __repr__(self) -> str:
        return f"<Study {self.name!r}: {len(self.items)} answers, {len(self.ratings)} ratings>"

    @cached_property
    def item_by_id(self) -> Mapping[str, Item]:
        return {item.id: item for item in self.items}

    @cached_property
    def versions(self) -> tuple[str, ...]:
        return tuple(sorted({item.version for item in self.items}))

    def _meaning_the_same(self, rows: Sequence[Label]) -> Sequence[Label]:
        if self.rubric.version == 1:
            return rows
        counts = cache(self.rubric.counts)
        return [row for row in rows if counts(row.criterion, row.rubric_version)]

    @cached_property
    def current_ratings(self) -> tuple[Rating, ...]:
        return latest(self._meaning_the_same(self.ratings))

    @cached_property
    def current_preferences(self) -> tuple[Preference, ...]:
        return latest(self._meaning_the_same(self.preferences))

    @cached_property
    def current_passage_marks(self) -> tuple[PassageMark, ...]:
        return latest(self.passage_marks)

    @cached_property
    def current_decisions(self) -> tuple[Decision, ...]:
        return tuple(decision for decision in latest(self._meaning_the_same(self.decisions)) if decision.blind)

    @cached_property
    def current_scores(self) -> tuple[Score, ...]:
        return tuple(score.read_for(self.item_by_id[score.item_id]) for score in latest(self.scores))

    @cached_property
    def current_judge_preferences(self) -> tuple[JudgePreference, ...]:
        return latest(self.judge_preferences)

    @cached_property
    def targeted_ids(self) -> set[str]:
        """The answers that support no rate: those only ever picked on purpose, and those to an example's question."""
        at_random = {sample.item_id for sample in self.samples if sample.kind == "random"}
        taught = {item.id for item in self.items if item.question_id in self.example_questions}
        return ({sample.item_id for sample in self.samples} - at_random) | taught

    @cached_property
    def example_questions(self) -> set[str]:
        """Reviewers have been told what these deserve, even if the example has since been taken out."""
        rubrics = (self.rubric, *self.rubric.earlier)
        return {e.question_id for rubric in rubrics for criterion in rubric.criteria for e in criterion.examples}

    def judge(self, name: str) -> Judge:
        return next((judge for judge in self.judges if judge.name == name), Judge(name=name))


def independent_groups(items: Sequence[Item]) -> list[str]:
    """Name each answer's group: answers that share a question or a conversation stand or fall together."""
    parent: dict[str, str] = {}

    def root(node: str) -> str:
        while parent.setdefault(node, node) != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for item in items:
        if item.conversation_id:
            first, second = sorted([root("q:" + item.question_id), root("c:" + item.conversation_id)])
            parent[second] = first
    return [root("q:" + item.question_id) for item in items]
