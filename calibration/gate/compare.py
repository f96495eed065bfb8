"""The statistical tests of a run: every rule, overall and within each tag, with one error rate between them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from calibration.gate.file import Question, Rule
from calibration.gate.run import Column, Marked
from calibration.gate.verdict import Comparison
from calibration.stats.change import Change, answers_to_fire, fewest_groups, holm, paired_change, unpaired_change
from calibration.stats.estimate import Estimate, Floats, Ints, count_groups, renumber
from calibration.study.records import UNANSWERABLE

LEVEL = 0.05
# However many tags there are, the tests on all questions keep this much of the level.
OVERALL_SHARE = 0.6
# A mean drop under this share of the judge's range is wobble, unless steps of at least `REAL_STEP` bear it out.
WOBBLE = 0.03
REAL_STEP = 0.15
ONE_SIDED_5_PERCENT = 1.645


@dataclass(frozen=True)
class Sides:
    rule: Rule
    new: Column
    old: Column

    @cached_property
    def failed(self) -> tuple[set[str], set[str]]:
        """The questions with a failed score in the run, and in the baseline."""
        new, old = ({n for n, own in c.items() if any(a.mark == "failed" for a in own)} for c in (self.new, self.old))
        return new, old

    @property
    def baseline_failed_more(self) -> bool:
        """More often than chance explains. Counted as the worst score, those failures would hide a real drop."""
        new, old = self.failed
        return len(old - new) - len(new - old) > ONE_SIDED_5_PERCENT * math.sqrt(len(old ^ new))


@dataclass(frozen=True)
class _Test:
    rule: Rule
    tag: str | None
    questions: int
    groups: int
    change: Change
    noise: float
    # The questions on which the baseline is good, and so can turn bad.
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


def _test(
    sides: Sides, questions: Mapping[str, Question], names: Sequence[str], tag: str | None, paired: bool
) -> _Test:
    rule = sides.rule
    # Where declining is the right answer, to stop declining is the regression to catch.
    refusal_is_best = tag == UNANSWERABLE

    def scores(column: Column) -> dict[str, float]:
        found = {n: question_score(rule, column[n], refusal_is_best=refusal_is_best) for n in names if n in column}
        return {name: score for name, score in found.items() if score is not None}

    def arrays(found: dict[str, float]) -> tuple[Floats, Ints]:
        return np.array(list(found.values()), dtype=float), group_codes(list(found), questions)

    new, old = scores(sides.new), scores(sides.old)
    span = abs(rule.behaviour.best - rule.behaviour.worst)
    if not paired:
        (after, after_groups), (before, before_groups) = arrays(new), arrays(old)
        change = unpaired_change(after, after_groups, before, before_groups)
        noise = float(np.sqrt(after.var() + before.var() * len(after) / len(before))) if new and old else 0.0
        fewer = min(count_groups(after_groups), count_groups(before_groups))
        return _Test(rule, tag, len(new), fewer, change, noise, good=len(new))
    skipped = set.union(*sides.failed) if sides.baseline_failed_more else set()
    differences, groups = arrays({name: new[name] - old[name] for name in new if name in old and name not in skipped})
    change = paired_change(differences, groups)
    if change.p_value <= LEVEL and -differences.mean() < WOBBLE * span:
        steps = paired_change(np.where(np.abs(differences) >= REAL_STEP * span, differences, 0), groups)
        change = replace(change, p_value=max(change.p_value, steps.p_value))
    noise = float(differences.std()) if len(differences) else 0.0
    good = sum(score > 0 if rule.figure else rule.passes(rule.sign * score) for score in old.values())
    return _Test(rule, tag, len(differences), count_groups(groups), change, noise, good)


def _weights(tests: Sequence[_Test]) -> list[float]:
    """Each test's share of the level. A tag too small ever to fire gets none, so it costs the others nothing."""
    overall = sum(test.tag is None for test in tests)
    sizes = sorted((test.groups for test in tests if test.tag is not None), reverse=True)
    tag_share = 1 - OVERALL_SHARE
    kept = max((k for k in range(1, len(sizes) + 1) if sizes[k - 1] >= fewest_groups(LEVEL * tag_share / k)), default=0)
    if not kept:
        return [(test.tag is None) / overall for test in tests]
    kept_sizes = [size for size in sizes if size >= sizes[kept - 1]]
    return [
        OVERALL_SHARE / overall if test.tag is None else tag_share / len(kept_sizes) * (test.groups >= kept_sizes[-1])
        for test in tests
    ]


def _on_own_scale(change: Estimate, sign: int) -> Estimate:
    if sign > 0 or change.value is None:
        return change
    low, high = (None if end is None else -end for end in (change.high, change.low))
    return replace(change, value=-change.value, low=low, high=high)


def _tests(rules: Sequence[Sides], questions: Mapping[str, Question], paired: bool) -> list[_Test]:
    tagged: dict[str, list[str]] = {}
    spelling: dict[str, str] = {UNANSWERABLE: UNANSWERABLE}
    for name, question in questions.items():
        for tag in {spelling.setdefault(tag.casefold(), tag) for tag in question.tags}:
            tagged.setdefault(tag, []).append(name)
    tests = []
    for sides in rules:
        marked = sides.new.keys() | sides.old.keys()
        tests.append(_test(sides, questions, list(questions), None, paired))
        for tag, names in sorted(tagged.items()):
            # A tag on all the rule's questions would repeat the overall test, unless refusals count within it.
            counts_refusals = tag == UNANSWERABLE and sides.rule.calibrated
            if counts_refusals or not marked <= set(names):
                tests.append(_test(sides, questions, names, tag, paired))
    return [test for test in tests if test.tag is None or test.questions]


def planned_tests(rules: Sequence[Sides], questions: Mapping[str, Question]) -> list[tuple[Rule, str | None, float]]:
    """Each test that can fire, with its tag and its share of the level."""
    tests = _tests(rules, questions, paired=True)
    return [(test.rule, test.tag, weight) for test, weight in zip(tests, _weights(tests), strict=True) if weight]


def compare(
    rules: Sequence[Sides], questions: Mapping[str, Question], *, paired: bool = True, study_noise: bool = False
) -> list[list[Comparison]]:
    """For each rule its comparisons, the overall one first.

    `answers_to_fire` assumes the noise of this run or, with `study_noise`, that between the study's versions.
    """
    tests = _tests(rules, questions, paired)
    weights = _weights(tests)
    fired = holm([test.change.p_value for test in tests], weights, LEVEL)
    comparisons: list[list[Comparison]] = []
    for test, weight, fires in zip(tests, weights, fired, strict=True):
        behaviour, level = test.rule.behaviour, LEVEL * weight
        tested = weight > 0 and test.groups >= fewest_groups(level)
        needed = None
        if tested:
            needed = answers_to_fire(
                answers=test.questions,
                groups=test.groups,
                fall=behaviour.fall,
                fall_spread=behaviour.fall_spread,
                noise=(behaviour.noise or 0.0) if study_noise else test.noise,
                level=level,
            )
        if test.tag is None:
            comparisons.append([])
        comparisons[-1].append(
            Comparison(
                tag=test.tag,
                questions=test.questions,
                groups=test.groups,
                change=_on_own_scale(test.change.mean, test.rule.sign),
                p_value=round(test.change.p_value, 10),
                tested=tested or fires,
                fired=fires,
                answers_to_fire=needed if needed and needed <= test.good else None,
            )
        )
    return comparisons
