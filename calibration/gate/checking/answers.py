"""The single answers behind a verdict: those that pass, those that got worse, and must-pass answers that fail."""

from collections.abc import Mapping

import numpy as np

from calibration.gate.checking.compare import group_codes, has_tag
from calibration.gate.checking.sides import LEFT_OUT, Sides
from calibration.gate.checking.values import as_passes, as_scores
from calibration.gate.checking.verdict import Worse
from calibration.gate.file import Question, ThresholdsFile
from calibration.gate.rule import Mark, Rule
from calibration.gate.run import Column, Marked
from calibration.stats.estimate import Estimate
from calibration.stats.rates import rate


def pass_rate(rule: Rule, column: Column, questions: Mapping[str, Question]) -> Estimate:
    """The share of answers that reach the threshold. A decline or a missing answer doesn't."""
    passes = as_passes(rule)
    valued = [(name, passes.of([answer])) for name, answers in column.items() for answer in answers]
    names = [name for name, value in valued if value is not None]
    values = np.array([value for _, value in valued if value is not None], dtype=bool)
    return rate(values, group_codes(names, questions), empty="No answer has a score.")


def _entry(sides: Sides, name: str, answer: Marked) -> Worse:
    rule, item, old = sides.rule, answer.item, sides.old.get(name, [])
    before: Mark | None = old[0].mark if len(old) == 1 else None
    if len(old) > 1 and (mean := as_scores(rule).of(old)) is not None:
        before = rule.sign * mean
    passed_before = before == "declined" or (before is not None and rule.passes(before))
    return Worse(
        question_id=name,
        item_id=item.id if item else None,
        question=item.question if item else "",
        answer=item.answer if item else "",
        reason=answer.reason,
        before=before,
        after=answer.mark,
        newly_failing=passed_before and not rule.passes(answer.mark),
    )


def worse_answers(sides: Sides, paired: bool) -> tuple[Worse, ...]:
    """The answers that fell, furthest first, with those that crossed the threshold ahead. Unpaired, those that fail."""
    rule, scores, falls = sides.rule, as_scores(sides.rule), []
    for name, answers in sides.new.items():
        before = scores.of(sides.old.get(name, []), refusal_is_best=True) if paired else rule.sign * rule.threshold
        for answer in answers:
            after = scores.of([answer])
            if before is not None and after is not None and after < before - 1e-12:
                falls.append((after - before, _entry(sides, name, answer)))
    return tuple(entry for _, entry in sorted(falls, key=lambda f: (not f[1].newly_failing, f[0], f[1].question_id)))


def must_pass_failures(file: ThresholdsFile, sides: Sides, questions: Mapping[str, Question]) -> tuple[Worse, ...]:
    """The must-pass answers under their threshold. One that the judge failed on is not known to pass, so it counts."""
    return tuple(
        _entry(sides, name, answer)
        for name, answers in sides.new.items()
        if any(has_tag(questions[name], tag) for tag in file.must_pass)
        for answer in answers
        if answer.mark not in LEFT_OUT and not sides.rule.passes(answer.mark, sides.rule.must_pass_threshold)
    )
