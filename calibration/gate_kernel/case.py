"""A run before the gate: what every check is given, its comparisons with the baseline, and what a check gives back."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ..findings import Finding
from .change import Difference
from .model import DEFAULT_MAX_UNSCORED, UNANSWERABLE, Answer, Gate, GatedJudge, Mark, Run, scores_in

# Of the 5% of unchanged runs that may be stopped, the rest is left to the guards.
LEVEL = 0.045
# A collapse of the pass rate is tested at about 0.1%, which costs the other tests next to nothing.
PASS_RATE_SHARE = 0.02
# However many tags there are, the tests on all questions keep this much of the rest.
OVERALL_SHARE = 0.6


class Comparison(NamedTuple):
    """All questions against the baseline or the anchor, one tag's questions, or whether answers reach the threshold."""

    kind: Literal["baseline", "anchor", "tag", "pass_rate"]
    change: Difference
    rule: GatedJudge | None = None
    tag: str | None = None
    # Its share of `LEVEL`.
    share: float = 0.0
    fired: bool = False

    @property
    def tested(self) -> bool:
        """Whether there are enough separate questions for any drop to stand out from chance."""
        return self.fired or (self.share > 0 and self.change.groups >= fewest_groups(LEVEL * self.share))


def fewest_groups(level: float) -> int:
    """A sign-flip test on fewer groups than this can't reach `level`, even if every one of them falls."""
    return math.ceil(-math.log2(level))


def settled(comparisons: Sequence[Comparison], max_drop: float) -> list[Comparison]:
    """Fire those that fell by `max_drop`, beyond chance: Holm's (1979) step-down, with a weight for each."""
    shares = _shares(comparisons)
    fallen = [at for at, each in enumerate(comparisons) if shares[at] and each.change.fell_by(max_drop)]
    fired, left = set(), sum(shares)
    for at in sorted(fallen, key=lambda at: comparisons[at].change.p_value / shares[at]):
        if comparisons[at].change.p_value > LEVEL * shares[at] / left:
            break
        fired.add(at)
        left -= shares[at]
    return [each._replace(share=shares[at], fired=at in fired) for at, each in enumerate(comparisons)]


def _shares(comparisons: Sequence[Comparison]) -> list[float]:
    """A tag too small ever to fire gets no share, so it costs the others nothing."""
    kinds = Counter(each.kind for each in comparisons)
    rest = 1 - PASS_RATE_SHARE if kinds["pass_rate"] else 1.0
    for_tags = rest * (1 - OVERALL_SHARE)
    sizes = sorted((each.change.groups for each in comparisons if each.kind == "tag"), reverse=True)
    large_enough = list(sizes)
    while large_enough and large_enough[-1] < fewest_groups(LEVEL * for_tags / len(large_enough)):
        large_enough.pop()
    tested = [size for size in sizes if size in large_enough]

    def share(each: Comparison) -> float:
        if each.kind == "pass_rate":
            return PASS_RATE_SHARE / kinds["pass_rate"]
        if each.kind == "tag":
            return for_tags / len(tested) if each.change.groups in tested else 0.0
        return (rest - for_tags if tested else rest) / (kinds["baseline"] + kinds["anchor"])

    return [share(each) for each in comparisons]


class CheckResult(NamedTuple):
    """Something that a check found. It names questions by id, and holds none of their text."""

    finding: Finding
    rule: GatedJudge | None = None
    tag: str | None = None
    questions: Sequence[str] = ()
    # The command that the finding's advice speaks of.
    way_on: Literal["release", "baseline"] | None = "release"
    # The name of the check's function.
    check: str = ""


@dataclass(frozen=True)
class Case:
    """`gate.questions` has the run's questions too. Unless `paired`, they are not the baseline's."""

    gate: Gate
    run: Run
    paired: bool = True
    max_unscored: float = DEFAULT_MAX_UNSCORED

    def group(self, question: str) -> tuple[bool, str]:
        conversation = self.gate.questions[question].group
        return (True, conversation) if conversation else (False, question)

    def same_in_baseline(self, question: str, answer: Answer) -> list[Answer]:
        before = self.gate.baseline.answers.get(question, ()) if self.paired else ()
        return [old for old in before if answer.traits and answer.traits.is_same(old.traits)]

    def marks(self, rule: GatedJudge, against: Run | None = None) -> dict[str, list[Mark]]:
        """The run's marks as they came, with a question that it lacks as `missing`."""
        asked = (against or self.gate.baseline).marks(rule) if self.paired else {}
        missing: dict[str, list[Mark]] = {name: ["missing"] for name in asked}
        return missing | self.run.marks(rule)

    @cached_property
    def completed(self) -> Case:
        """The same, but an unchanged answer that the judge failed on keeps its baseline score."""

        def completed(question: str, answer: Answer) -> Answer:
            marks = dict(answer.marks)
            for old in self.same_in_baseline(question, answer) if "failed" in marks.values() else ():
                marks.update({rule: mark for rule, mark in old.marks.items() if marks.get(rule) == "failed"})
            return answer._replace(marks=marks)

        return self.with_answers(lambda name, own: [completed(name, answer) for answer in own])

    def with_answers(self, change: Callable[[str, Sequence[Answer]], Sequence[Answer]]) -> Case:
        answers = {name: change(name, own) for name, own in self.run.answers.items()}
        return Case(self.gate, Run(self.run.version, answers), self.paired, self.max_unscored)

    @cached_property
    def tags(self) -> dict[str, list[str]]:
        """The questions of each tag. Tags that differ only in letter case are one, as first spelt."""
        tagged: dict[str, list[str]] = {}
        spelling = {UNANSWERABLE: UNANSWERABLE}
        for name, question in self.gate.questions.items():
            for tag in {spelling.setdefault(tag.casefold(), tag) for tag in question.tags}:
                tagged.setdefault(tag, []).append(name)
        return dict(sorted(tagged.items()))

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return settled([each for rule in self.gate.rules for each in self._compared(rule)], self.gate.max_drop)

    def _compared(self, rule: GatedJudge) -> Iterator[Comparison]:
        baseline, anchor = self.gate.baseline, self.gate.anchor
        in_chances = self.changes(rule, rule.chance, baseline)
        yield Comparison("baseline", in_chances(None), rule)
        marked = self.marks(rule).keys() | baseline.marks(rule).keys()
        for tag, names in self.tags.items():
            # A tag on all questions would repeat the overall test, unless refusals count within it.
            if (tag == UNANSWERABLE and rule.calibrated) or not marked <= set(names):
                yield Comparison("tag", in_chances(tag), rule, tag)
        if anchor:
            yield Comparison("anchor", self.changes(rule, rule.chance, anchor)(None), rule)
        yield Comparison("pass_rate", self.changes(rule, rule.passes, baseline)(None), rule)

    def changes(
        self, rule: GatedJudge, value: Callable[[float], float], against: Run, worst: float = 0.0
    ) -> Callable[[str | None], Difference]:
        """How to find the change in a `value` of the scores, within a tag or on all questions."""
        old, new = against.marks(rule), self.completed.marks(rule, against)
        best = value(rule.settings["behaviour"]["best"])

        def mean(marks: Sequence[Mark], tag: str | None) -> float | None:
            values = [value(score) for score in scores_in(marks)]
            values += [worst for mark in marks if mark in ("unanswered", "missing")]
            # Where declining is right, to stop declining is the regression to catch.
            values += [best for mark in marks if mark == "declined" and tag == UNANSWERABLE]
            return sum(values) / len(values) if values else None

        def change(tag: str | None) -> Difference:
            names = self.gate.questions if tag is None else self.tags[tag]
            values = [(self.group(n), mean(old.get(n, ()), tag), mean(new.get(n, ()), tag)) for n in names]
            return Difference(values, paired=self.paired)

        return change
