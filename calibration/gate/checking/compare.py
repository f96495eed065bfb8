"""A run and its baseline as the arrays that the decision takes: every rule, overall and within each tag."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.analysis.gate.decision import LEVEL, Contrast, Outcome, decide
from calibration.gate.checking.verdict import Comparison
from calibration.gate.file import Question, Rule
from calibration.gate.run import Column, Marked
from calibration.stats.change import answers_to_fire
from calibration.stats.estimate import Floats, Ints, negated, renumber
from calibration.study.records import UNANSWERABLE

ONE_SIDED_5_PERCENT = 1.645


@dataclass(frozen=True)
class Sides:
    """One rule's marks in a run and in its baseline."""

    rule: Rule
    new: Column
    old: Column

    @cached_property
    def failed(self) -> tuple[set[str], set[str]]:
        """The questions with a failed score in the run, and in the baseline."""
        return _with_failed_score(self.new), _with_failed_score(self.old)

    @property
    def baseline_failed_more(self) -> bool:
        """Whether the judge failed more often on the baseline than chance explains, which would hide a real drop."""
        new, old = self.failed
        return len(old - new) - len(new - old) > ONE_SIDED_5_PERCENT * math.sqrt(len(old ^ new))


def _with_failed_score(column: Column) -> set[str]:
    return {name for name, answers in column.items() if any(answer.mark == "failed" for answer in answers)}


@dataclass(frozen=True)
class _Test:
    rule: Rule
    tag: str | None
    contrast: Contrast
    # How many questions can turn bad.
    good: int


def question_score(rule: Rule, answers: Sequence[Marked], *, refusal_is_best: bool = False) -> float | None:
    """The mean over a question's answers, higher better. A failed score is the worst, in either run."""
    stand_in = {"failed": rule.behaviour.worst, "declined": rule.behaviour.best if refusal_is_best else None}
    marks = [stand_in.get(answer.mark) if isinstance(answer.mark, str) else answer.mark for answer in answers]
    given = [mark for mark in marks if mark is not None]
    return rule.sign * sum(given) / len(given) if given else None


def group_codes(names: Sequence[str], questions: Mapping[str, Question]) -> Ints:
    return renumber(np.array([f"c:{questions[n].group}" if questions[n].group else f"q:{n}" for n in names], dtype=str))


def has_tag(question: Question, tag: str) -> bool:
    return tag.casefold() in map(str.casefold, question.tags)


def _test(sides: Sides, questions: Mapping[str, Question], names: list[str], tag: str | None, paired: bool) -> _Test:
    rule = sides.rule
    # Where declining is the right answer, to stop declining is the regression to catch.
    refusal_is_best = tag == UNANSWERABLE

    def scores(column: Column) -> Floats:
        found = [question_score(rule, column.get(name, []), refusal_is_best=refusal_is_best) for name in names]
        return np.array(found, dtype=float)

    new, old = scores(sides.new), scores(sides.old)
    if not paired:
        good = ~np.isnan(new)
    elif rule.figure:
        good = old > 0
    else:
        good = old >= rule.sign * rule.threshold
    if paired and sides.baseline_failed_more:
        failed = set.union(*sides.failed)
        new[[name in failed for name in names]] = np.nan
    contrast = Contrast(
        new=new,
        old=old,
        groups=group_codes(names, questions),
        span=abs(rule.behaviour.best - rule.behaviour.worst),
        within_tag=tag is not None,
    )
    return _Test(rule, tag, contrast, int(good.sum()))


def _questions_by_tag(questions: Mapping[str, Question]) -> dict[str, list[str]]:
    """Tags that differ only in letter case are one, under the spelling that comes first."""
    tagged: dict[str, list[str]] = {}
    spelling: dict[str, str] = {UNANSWERABLE: UNANSWERABLE}
    for name, question in questions.items():
        for tag in {spelling.setdefault(tag.casefold(), tag) for tag in question.tags}:
            tagged.setdefault(tag, []).append(name)
    return dict(sorted(tagged.items()))


def _tests(rules: Sequence[Sides], questions: Mapping[str, Question], paired: bool) -> Iterator[_Test]:
    tagged = _questions_by_tag(questions)
    for sides in rules:
        marked = sides.new.keys() | sides.old.keys()
        yield _test(sides, questions, list(questions), None, paired)
        for tag, names in tagged.items():
            # A tag on all the rule's questions would repeat the overall test, unless refusals count within it.
            counts_refusals = tag == UNANSWERABLE and sides.rule.calibrated
            if counts_refusals or not marked <= set(names):
                yield _test(sides, questions, names, tag, paired)


def _decided(rules: Sequence[Sides], questions: Mapping[str, Question], paired: bool) -> list[tuple[_Test, Outcome]]:
    tests = list(_tests(rules, questions, paired))
    outcomes = decide([test.contrast for test in tests], paired=paired)
    return [
        (test, outcome) for test, outcome in zip(tests, outcomes, strict=True) if test.tag is None or outcome.questions
    ]


def planned_tests(rules: Sequence[Sides], questions: Mapping[str, Question]) -> list[tuple[Rule, str | None, float]]:
    """Each test that can fire, with its tag and its share of the level."""
    decided = _decided(rules, questions, paired=True)
    return [(test.rule, test.tag, outcome.share) for test, outcome in decided if outcome.share]


def _answers_to_fire(test: _Test, outcome: Outcome, study_noise: bool) -> int | None:
    if not outcome.can_fire:
        return None
    behaviour = test.rule.behaviour
    needed = answers_to_fire(
        answers=outcome.questions,
        groups=outcome.groups,
        fall=behaviour.fall,
        fall_spread=behaviour.fall_spread,
        noise=(behaviour.noise or 0.0) if study_noise else outcome.noise,
        level=LEVEL * outcome.share,
    )
    return needed if needed and needed <= test.good else None


def compare(
    rules: Sequence[Sides], questions: Mapping[str, Question], *, paired: bool = True, study_noise: bool = False
) -> list[list[Comparison]]:
    """For each rule its comparisons, the overall one first.

    `answers_to_fire` assumes the noise of this run or, with `study_noise`, that between the study's versions.
    """
    comparisons: list[list[Comparison]] = []
    for test, outcome in _decided(rules, questions, paired):
        if test.tag is None:
            comparisons.append([])
        comparisons[-1].append(
            Comparison(
                tag=test.tag,
                questions=outcome.questions,
                groups=outcome.groups,
                change=outcome.change.mean if test.rule.sign > 0 else negated(outcome.change.mean),
                p_value=round(outcome.change.p_value, 10),
                tested=outcome.can_fire or outcome.fired,
                fired=outcome.fired,
                answers_to_fire=_answers_to_fire(test, outcome, study_noise),
            )
        )
    return comparisons
