"""A run before the gate: what every check is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ..findings import Finding
from .change import Change
from .comparisons import Comparison, settled
from .model import DEFAULT_MAX_UNSCORED, UNANSWERABLE, Answer, Gate, Mark, Rule, Run, scores_in


class CheckResult(NamedTuple):
    """Something that a check found. It names questions by id, and holds none of their text."""

    finding: Finding
    rule: Rule | None = None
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

    def marks(self, rule: Rule, against: Run | None = None) -> dict[str, list[Mark]]:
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

    def _compared(self, rule: Rule) -> Iterator[Comparison]:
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
        self, rule: Rule, value: Callable[[float], float], against: Run, worst: float = 0.0
    ) -> Callable[[str | None], Change]:
        """How to find the change in a `value` of the scores, within a tag or on all questions."""
        old, new = against.marks(rule), self.completed.marks(rule, against)
        best = value(rule.settings["behaviour"]["best"])

        def mean(marks: Sequence[Mark], tag: str | None) -> float | None:
            values = [value(score) for score in scores_in(marks)]
            values += [worst for mark in marks if mark in ("unanswered", "missing")]
            # Where declining is right, to stop declining is the regression to catch.
            values += [best for mark in marks if mark == "declined" and tag == UNANSWERABLE]
            return sum(values) / len(values) if values else None

        def change(tag: str | None) -> Change:
            names = self.gate.questions if tag is None else self.tags[tag]
            values = [(self.group(n), mean(old.get(n, ()), tag), mean(new.get(n, ()), tag)) for n in names]
            return Change(values, paired=self.paired)

        return change
