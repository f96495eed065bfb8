"""The gate: is this run worse than its baseline?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from calibration.errors import InputError
from calibration.gate.checking.compare import Sides, compare, group_codes, has_tag, question_score
from calibration.gate.checking.verdict import Comparison, RuleVerdict, Verdict, Worse
from calibration.gate.file import Mark, Question, Rule, ThresholdsFile, united
from calibration.gate.golden import another_set, with_golden
from calibration.gate.remedies import GateRemedy
from calibration.gate.run import Column, Marked, Run, stored_column, to_store
from calibration.report.phrases import figure, rule_text
from calibration.stats.estimate import Estimate
from calibration.stats.rates import rate
from calibration.study.records import UNANSWERABLE
from calibration.wording import counted, listed, number, percent

LEFT_OUT = ("not_applicable", "declined")
MISSING = "The run has no answer to this question."
UNANSWERED = "The system gave no answer."
# The limit on failed scores is for the run under test. A baseline only has to leave enough to compare with.
_MOST_UNSCORED_IN_BASELINE = 0.5


def check(
    file: ThresholdsFile, run: Run, *, baseline: Run | None = None, paired: bool = True, max_unscored: float = 0.1
) -> Verdict:
    """Compare a run with the file's baseline, or with another. Raises `InputError` where the results can't tell."""
    other_set = another_set(file, run)
    try:
        verdict = _check(file, run, baseline, paired, max_unscored)
    except InputError as error:
        problem = error.problem
        raise InputError(" ".join([problem.text, *other_set]), remedy=problem.remedy, **problem.details) from None
    return replace(verdict, warnings=(*other_set, *verdict.warnings))


def _check(file: ThresholdsFile, run: Run, baseline: Run | None, paired: bool, max_unscored: float) -> Verdict:
    old_questions = baseline.questions if baseline else file.questions
    questions = united(old_questions, run.questions)
    questions |= {name: Question() for name in run.unanswered if name not in questions}
    rules = []
    for rule in file.rules:
        old = baseline.column(rule) if baseline else stored_column(rule)
        new = run.column(rule)
        if paired:
            new |= {name: [Marked("failed", reason=MISSING)] for name in old if name not in new}
        else:
            silent = (name for name in run.unanswered if name not in new and (rule.calibrated or name in old))
            new |= {name: [Marked("failed", reason=UNANSWERED)] for name in silent}
        require_scores(rule, new, run.source, max_unscored)
        if baseline:
            _require_baseline_scores(rule, old, baseline.source, max_unscored)
        rules.append(Sides(rule, new, old))
    for tag in file.must_pass:
        if not any(has_tag(questions[name], tag) for sides in rules for name in sides.new):
            raise InputError(f"The must-pass tag {tag!r} matches no question of {run.source}.")
    compared = compare(rules, questions, paired=paired)
    for sides, comparisons in zip(rules, compared, strict=True):
        if comparisons[0].change.value is None:
            raise InputError(f"No question has a score of {sides.rule.judge} in both {run.source} and its baseline.")
    verdicts = tuple(_rule_verdict(file, s, c, questions, paired) for s, c in zip(rules, compared, strict=True))
    return Verdict(
        passed=all(verdict.passed for verdict in verdicts),
        version=run.version,
        baseline_version=baseline.version if baseline else file.baseline_version,
        paired=paired,
        rules=verdicts,
        warnings=tuple(dict.fromkeys([*run.warnings, *_warnings(rules, run, old_questions, paired)])),
    )


def _marks(column: Column) -> list[Mark]:
    return [answer.mark for answers in column.values() for answer in answers]


def require_scores(rule: Rule, column: Column, source: str, max_unscored: float) -> None:
    marks = [mark for mark in _marks(column) if mark not in LEFT_OUT]
    failed = marks.count("failed")
    if not marks and not rule.calibrated:
        needs = "has `relevant_ids`" if rule.figure else f"is tagged `{UNANSWERABLE}`"
        raise InputError(f"{rule.criterion} can't be checked: no question of {source} {needs}.")
    if not marks:
        raise InputError(f"{rule.judge} found nothing to score in any answer of {source}.")
    if failed > max_unscored * len(marks) + 1e-9 or failed == len(marks):
        absent = [name for name, answers in column.items() if answers[0].reason == MISSING]
        too_few = (
            f"{rule.criterion} by {rule.judge} in {source}: {len(marks) - failed} of {len(marks)} scored, and "
            f"--max-unscored allows {percent(max_unscored)} to be missing."
        )
        if absent:
            lacking = f"{counted(len(absent), 'question')} of the baseline ({listed(absent, 3)})"
            raise InputError(too_few, remedy=GateRemedy.RUN_UNPAIRED, lacking=lacking)
        cure = "Give every answer its `context_ids`." if rule.figure else "Run the judge again on the rest."
        raise InputError(f"{too_few} {cure}")


def _require_baseline_scores(rule: Rule, column: Column, source: str, max_unscored: float) -> None:
    marks = [mark for mark in _marks(column) if mark not in LEFT_OUT]
    scored = len(marks) - marks.count("failed")
    if not scored or marks.count("failed") > max(max_unscored, _MOST_UNSCORED_IN_BASELINE) * len(marks):
        raise InputError(
            f"{rule.criterion} by {rule.judge} in {source}: {scored} of {len(marks)} scored, which is too few for a "
            "baseline. Run the judge again on the rest."
        )


def pass_rate(rule: Rule, column: Column, questions: Mapping[str, Question]) -> Estimate:
    counted_marks = [(name, a.mark) for name, answers in column.items() for a in answers if a.mark not in LEFT_OUT]
    passes = np.array([rule.passes(mark) for _, mark in counted_marks], dtype=bool)
    return rate(passes, group_codes([name for name, _ in counted_marks], questions), empty="No answer has a score.")


def _listed(sides: Sides, name: str, answer: Marked) -> Worse:
    rule, item, old = sides.rule, answer.item, sides.old.get(name, [])
    before: Mark | None = old[0].mark if len(old) == 1 else None
    if len(old) > 1 and (mean := question_score(rule, old)) is not None:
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


def _worse(sides: Sides, paired: bool) -> tuple[Worse, ...]:
    """The answers that fell, furthest first, with those that crossed the threshold ahead. Unpaired, those that fail."""
    rule, falls = sides.rule, []
    for name, answers in sides.new.items():
        before = (
            question_score(rule, sides.old.get(name, []), refusal_is_best=True)
            if paired
            else rule.sign * rule.threshold
        )
        for answer in answers:
            after = question_score(rule, [answer])
            if before is not None and after is not None and after < before - 1e-12:
                falls.append((after - before, _listed(sides, name, answer)))
    return tuple(entry for _, entry in sorted(falls, key=lambda f: (not f[1].newly_failing, f[0], f[1].question_id)))


def must_pass_failures(file: ThresholdsFile, sides: Sides, questions: Mapping[str, Question]) -> tuple[Worse, ...]:
    return tuple(
        _listed(sides, name, answer)
        for name, answers in sides.new.items()
        if any(has_tag(questions[name], tag) for tag in file.must_pass)
        for answer in answers
        if answer.mark not in LEFT_OUT and not sides.rule.passes(answer.mark, sides.rule.must_pass_threshold)
    )


def _rule_verdict(
    file: ThresholdsFile,
    sides: Sides,
    comparisons: Sequence[Comparison],
    questions: Mapping[str, Question],
    paired: bool,
) -> RuleVerdict:
    rule, marks = sides.rule, _marks(sides.new)
    passing, must_pass = pass_rate(rule, sides.new, questions), must_pass_failures(file, sides, questions)
    failures = [
        f"Scores got worse {'overall' if each.tag is None else f'on the tag {each.tag!r}'}: "
        f"{figure(each.change, signed=True)} over {counted(each.questions, 'question')}."
        for each in comparisons
        if each.fired
    ]
    if rule.min_pass_rate is not None and passing.value is not None and passing.value < rule.min_pass_rate - 1e-12:
        failures.append(f"The pass rate, {passing.value:.1%}, is under the minimum of {rule.min_pass_rate:.1%}.")
    if must_pass:
        failures.append(
            f"{counted(len(must_pass), 'must-pass answer')} missed "
            f"{rule_text(rule.must_pass_threshold or 0, rule.sign > 0)}: "
            f"{listed((entry.question_id for entry in must_pass), 5)}."
        )
    left_out = sum(mark in LEFT_OUT for mark in marks)
    return RuleVerdict(
        criterion=rule.criterion,
        judge=rule.judge,
        higher_is_better=rule.sign > 0,
        threshold=rule.threshold,
        passed=not failures,
        failures=tuple(failures),
        scored=len(marks) - left_out - marks.count("failed"),
        failed=marks.count("failed"),
        not_applicable=left_out,
        pass_rate=passing,
        baseline_pass_rate=pass_rate(rule, sides.old, questions),
        comparisons=tuple(comparisons),
        must_pass_failures=must_pass,
        worse=_worse(sides, paired),
    )


def _off_the_scale(sides: Sides) -> list[float]:
    low, high = sorted((sides.rule.behaviour.worst, sides.rule.behaviour.best))
    scores = [mark for mark in _marks(sides.new) if not isinstance(mark, str)]
    return [score for score in scores if not 2 * low - high <= score <= 2 * high - low]


def _warnings(rules: Sequence[Sides], run: Run, old: Mapping[str, Question], paired: bool) -> Iterator[str]:
    if paired:
        if added := [name for name in run.questions if name not in old]:
            yield (
                f"Not compared, since the baseline lacks them: {counted(len(added), 'question')} ({listed(added, 3)})."
            )
        digests = ((name, question.digest, old.get(name, question).digest) for name, question in run.questions.items())
        if reworded := [name for name, now, before in digests if now and before and now != before]:
            yield (
                f"Compared by id, although their text has changed: {counted(len(reworded), 'question')} "
                f"({listed(reworded, 3)})."
            )
        rekeyed = [
            name
            for name, now in run.questions.items()
            if name in old and old[name].relevant_ids and set(old[name].relevant_ids) != set(now.relevant_ids)
        ]
        if rekeyed and any(sides.rule.figure for sides in rules):
            yield (
                f"Each run is held against its own right passages, which differ on {counted(len(rekeyed), 'question')} "
                f"({listed(rekeyed, 3)})."
            )
    for sides in rules:
        rule = sides.rule
        newly = [
            name
            for name, answers in sides.new.items()
            if all(a.mark == "not_applicable" for a in answers)
            and question_score(rule, sides.old.get(name, [])) is not None
        ]
        if newly:
            yield (
                f"{rule.judge} found nothing to score on {counted(len(newly), 'question')} that the baseline answered "
                f"({listed(newly, 3)}). They are left out; check that declining was right."
            )
        if paired and sides.baseline_failed_more:
            yield (
                f"{rule.judge} failed on many more of the baseline's answers than of this run's, so questions without "
                "a score in both were not compared."
            )
        if outside := _off_the_scale(sides):
            yield (
                f"{rule.judge} gave {number(outside[0])}, far outside the scores that it was calibrated on "
                f"({number(rule.behaviour.worst)} to {number(rule.behaviour.best)}). Check that its scale is the same."
            )
        if rule.provisional:
            yield f"The threshold for {rule.criterion} is provisional: it was exported with even splits undecided."


def with_baseline(file: ThresholdsFile, run: Run, max_unscored: float = 0.1) -> ThresholdsFile:
    """The same rules, held against another run."""
    rules = []
    for rule in file.rules:
        column = run.column(rule)
        require_scores(rule, column, run.source, max_unscored)
        rules.append(rule.model_copy(update={"baseline": to_store(column)}))
    unneeded = {} if any(rule.figure for rule in rules) else {"relevant_ids": ()}
    questions = {
        name: each.model_copy(update={"group": each.group or file.questions.get(name, each).group, **unneeded})
        for name, each in run.questions.items()
    }
    for tag in file.must_pass:
        if not any(has_tag(question, tag) for question in questions.values()):
            raise InputError(f"The must-pass tag {tag!r} matches no question of {run.version} in {run.source}.")
    moved = file.model_copy(update={"baseline_version": run.version, "rules": tuple(rules), "questions": questions})
    return with_golden(moved, run.results.golden)
