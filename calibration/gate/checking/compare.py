"""A run and its baseline as the arrays that the decision takes: every rule, overall and within each tag."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from calibration.analysis.gate.decision import LEVEL, Contrast, Kind, Outcome, decide, measure
from calibration.gate.checking.sides import Sides
from calibration.gate.checking.values import as_compared, as_passes, as_scores
from calibration.gate.checking.verdict import Comparison
from calibration.gate.file import Question
from calibration.gate.rule import Rule
from calibration.stats.change import answers_to_fire
from calibration.stats.estimate import Floats, Ints, negated, renumber, undefined
from calibration.study.records import UNANSWERABLE

_NO_CURVE = "This rule compares raw scores, since the file has no curve from score to acceptance for it."


@dataclass(frozen=True)
class Compared:
    """One rule's comparisons."""

    overall: Comparison
    tags: tuple[Comparison, ...]
    since_anchor: Comparison | None
    pass_rate_fell: bool


@dataclass(frozen=True)
class _Test:
    rule: Rule
    tag: str | None
    # What is tested, and the same questions in raw scores.
    contrast: Contrast
    raw: Contrast
    # How many questions can turn bad.
    good: int


def group_codes(names: Sequence[str], questions: Mapping[str, Question]) -> Ints:
    return renumber(np.array([f"c:{questions[n].group}" if questions[n].group else f"q:{n}" for n in names], dtype=str))


def has_tag(question: Question, tag: str) -> bool:
    return tag.casefold() in map(str.casefold, question.tags)


def _questions_by_tag(questions: Mapping[str, Question]) -> dict[str, list[str]]:
    """Tags that differ only in letter case are one, under the spelling that comes first."""
    tagged: dict[str, list[str]] = {}
    spelling: dict[str, str] = {UNANSWERABLE: UNANSWERABLE}
    for name, question in questions.items():
        for tag in {spelling.setdefault(tag.casefold(), tag) for tag in question.tags}:
            tagged.setdefault(tag, []).append(name)
    return dict(sorted(tagged.items()))


def tested_tags(sides: Sides, questions: Mapping[str, Question]) -> dict[str, list[str]]:
    """The questions of each tag. One on all of them would repeat the overall test, unless refusals count within it."""
    marked = sides.new.keys() | sides.old.keys()
    return {
        tag: names
        for tag, names in _questions_by_tag(questions).items()
        if (tag == UNANSWERABLE and sides.rule.calibrated) or not marked <= set(names)
    }


def _tests(sides: Sides, questions: Mapping[str, Question], min_drop: float, paired: bool) -> Iterator[_Test]:
    rule, names = sides.rule, list(questions)
    groups, position = group_codes(names, questions), {name: at for at, name in enumerate(names)}
    span = abs(rule.behaviour.best - rule.behaviour.worst)
    valuations = {"scores": as_scores(rule), "compared": as_compared(rule), "passes": as_passes(rule)}
    columns = {"new": sides.new, "baseline": sides.old, "anchor": sides.anchor or {}}

    @cache
    def values(valuation: str, column: str, refusal_is_best: bool) -> Floats:
        value_of, marks = valuations[valuation].of, columns[column]
        return np.array([value_of(marks.get(name, ()), refusal_is_best=refusal_is_best) for name in names], dtype=float)

    def test(kind: Kind, among: Sequence[str], tag: str | None = None) -> _Test:
        at = np.array([position[name] for name in among], dtype=int)

        def contrast(valuation: str) -> Contrast:
            # Where declining is the right answer, to stop declining is the regression to catch.
            new = values(valuation, "new", tag == UNANSWERABLE)
            old = values(valuation, "anchor" if kind == "anchor" else "baseline", tag == UNANSWERABLE)
            return Contrast(new=new[at], old=old[at], groups=groups[at], kind=kind)

        raw = tested = replace(contrast("scores"), span=span)
        if rule.curve:
            tested = replace(contrast("passes" if kind == "pass_rate" else "compared"), min_drop=min_drop)
        good = raw.old > 0 if rule.figure else raw.old >= rule.sign * rule.threshold
        return _Test(rule, tag, tested, raw, int(np.sum(good if paired else ~np.isnan(raw.new))))

    yield test("baseline", names)
    for tag, tagged in tested_tags(sides, questions).items():
        yield test("tag", tagged, tag)
    if sides.anchor is not None:
        yield test("anchor", names)
    if rule.curve:
        yield test("pass_rate", names)


def _answers_to_fire(test: _Test, outcome: Outcome, study_noise: bool) -> int | None:
    if not outcome.can_fire:
        return None
    movement = test.rule.curve or test.rule.behaviour
    needed = answers_to_fire(
        answers=outcome.questions,
        groups=outcome.groups,
        fall=movement.fall,
        fall_spread=movement.fall_spread,
        noise=(movement.noise or 0.0) if study_noise else outcome.noise,
        level=LEVEL * outcome.share,
        min_drop=test.contrast.min_drop,
    )
    return needed if needed and needed <= test.good else None


def _comparison(test: _Test, outcome: Outcome, paired: bool, study_noise: bool) -> Comparison:
    rule = test.rule
    in_scores = measure(test.raw, paired=paired) if rule.curve else outcome.change.mean
    return Comparison(
        tag=test.tag,
        questions=outcome.questions,
        groups=outcome.groups,
        change=in_scores if rule.sign > 0 else negated(in_scores),
        acceptance_change=outcome.change.mean if rule.curve else undefined(outcome.questions, _NO_CURVE),
        p_value=round(outcome.change.p_value, 10),
        tested=outcome.can_fire or outcome.fired,
        fired=outcome.fired,
        answers_to_fire=_answers_to_fire(test, outcome, study_noise),
    )


def compare(
    rules: Sequence[Sides],
    questions: Mapping[str, Question],
    min_drop: float,
    *,
    paired: bool = True,
    study_noise: bool = False,
) -> list[Compared]:
    """Decide all rules together.

    `answers_to_fire` assumes the noise of this run or, with `study_noise`, that between the study's versions.
    """
    by_rule = [list(_tests(sides, questions, min_drop, paired)) for sides in rules]
    outcomes = iter(decide([test.contrast for tests in by_rule for test in tests], paired=paired))
    compared = []
    for tests in by_rule:
        found: dict[Kind, list[Comparison]] = {"baseline": [], "tag": [], "anchor": [], "pass_rate": []}
        for test in tests:
            found[test.contrast.kind].append(_comparison(test, next(outcomes), paired, study_noise))
        compared.append(
            Compared(
                overall=found["baseline"][0],
                tags=tuple(each for each in found["tag"] if each.questions),
                since_anchor=next(iter(found["anchor"]), None),
                pass_rate_fell=any(each.fired for each in found["pass_rate"]),
            )
        )
    return compared
