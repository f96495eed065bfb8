"""The gate: is this run worse than its baseline?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from calibration.errors import InputError
from calibration.gate.checking.answers import must_pass_failures, pass_rate, worse_answers
from calibration.gate.checking.compare import Compared, compare, has_tag
from calibration.gate.checking.doubts import question_doubts, rule_doubts
from calibration.gate.checking.sides import DEFAULT_MAX_UNSCORED, LEFT_OUT, Sides, TooLittleError, sides_of
from calibration.gate.checking.verdict import Comparison, RuleVerdict, Verdict
from calibration.gate.file import Question, ThresholdsFile, united
from calibration.gate.golden import another_set
from calibration.gate.run import Run, answers_of
from calibration.report.phrases import figure, rule_text
from calibration.report.releases.acceptance import accepted_change
from calibration.wording import counted, listed, percent

# On raw scores, a drop that chance gives less often than this is worth a look.
_CLOSE_P_VALUE = 0.15


def check(
    file: ThresholdsFile,
    run: Run,
    *,
    baseline: Run | None = None,
    paired: bool = True,
    max_unscored: float = DEFAULT_MAX_UNSCORED,
) -> Verdict:
    """Compare a run with the file's baseline, or with another. Raises `InputError` where the results can't tell."""
    if not 0 <= max_unscored <= 1:
        raise InputError(
            f"The share of scores that may be missing must be from 0 to 1, such as 0.1, not {max_unscored}."
        )
    other_set = another_set(file, run)
    try:
        verdict = _check(file, run, baseline, paired, max_unscored)
    except InputError as error:
        problem = error.problem
        raise type(error)(" ".join([problem.text, *other_set]), remedy=problem.remedy, **problem.details) from None
    return replace(verdict, warnings=(*other_set, *verdict.warnings))


def _check(file: ThresholdsFile, run: Run, baseline: Run | None, paired: bool, max_unscored: float) -> Verdict:
    old_questions = baseline.questions if baseline else file.questions
    questions = united(old_questions, run.questions)
    questions |= {name: Question() for name in run.unanswered if name not in questions}
    rules = [sides_of(file, rule, run, baseline, paired=paired, max_unscored=max_unscored) for rule in file.rules]
    for tag in file.must_pass:
        if not any(has_tag(questions[name], tag) for sides in rules for name in sides.new):
            raise InputError(f"The must-pass tag {tag!r} matches no question of {run.source}.")
    compared = compare(rules, questions, file.drop_that_matters, paired=paired)
    _require_a_test(file, rules, compared, run.source)
    verdicts = tuple(_rule_verdict(file, s, c, questions, paired) for s, c in zip(rules, compared, strict=True))
    passed = all(verdict.passed for verdict in verdicts)
    doubts = list(question_doubts(rules, run, old_questions)) if paired else []
    doubts += [doubt for sides in rules for doubt in rule_doubts(sides, run)]
    return Verdict(
        passed=passed,
        close=passed and any(_is_close(verdict, file.drop_that_matters) for verdict in verdicts),
        version=run.version,
        baseline_version=baseline.version if baseline else file.baseline_version,
        anchor_version=file.anchor.version if file.anchor and not baseline else None,
        max_drop=100 * file.drop_that_matters if any(rule.curve for rule in file.rules) else None,
        paired=paired,
        rules=verdicts,
        warnings=tuple(dict.fromkeys([*map(str, run.warnings), *doubts])),
    )


def _require_a_test(file: ThresholdsFile, rules: Sequence[Sides], compared: Sequence[Compared], source: str) -> None:
    """A rule that no run of this size can fail has checked nothing.

    One that is as small in the file itself was written with a warning, and doesn't stop the others.
    """
    for sides, each in zip(rules, compared, strict=True):
        rule, overall = sides.rule, each.overall
        if overall.change.value is None:
            raise InputError(f"No question has a score of {rule.judge} in both {source} and its baseline.")
        if overall.tested or rule.min_pass_rate is not None or file.must_pass:
            continue
        has_shrunk = overall.questions < sum(mark not in (*LEFT_OUT, "failed") for mark in rule.baseline.values())
        if has_shrunk or not any(other.overall.tested for other in compared):
            raise TooLittleError(
                f"{rule.name} can't be checked: {source} and its baseline leave "
                f"{counted(overall.groups, 'separate question or conversation', 'separate questions or conversations')}"
                " to compare, and with so few no drop can stand out from chance. Add questions."
            )


def _is_close(verdict: RuleVerdict, matters: float) -> bool:
    """Whether a rule that passed shows a drop that matters but may be chance, or a sure one that nearly matters."""

    def is_close(each: Comparison) -> bool:
        change = each.acceptance_change
        if change.value is None:
            return each.p_value <= _CLOSE_P_VALUE
        return change.value < 0 and -change.value >= (matters / 2 if change.is_below(0) else matters)

    return any(is_close(each) for each in (verdict.comparisons[0], verdict.since_anchor) if each)


def _drop_sentence(each: Comparison, scope: str) -> str:
    size = counted(each.questions, "question")
    if each.acceptance_change.value is None:
        return f"Scores got worse {scope}: {figure(each.change, signed=True)} over {size}."
    return f"Worse {scope}: {accepted_change(each.acceptance_change)}, over {size}."


def _drops(file: ThresholdsFile, compared: Compared) -> Iterator[str]:
    for each in (compared.overall, *compared.tags):
        if each.fired:
            yield _drop_sentence(each, "overall" if each.tag is None else f"on the tag {each.tag!r}")
    if file.anchor and compared.since_anchor and compared.since_anchor.fired:
        yield _drop_sentence(compared.since_anchor, f"than the anchor {file.anchor.version}")


def _rule_verdict(
    file: ThresholdsFile, sides: Sides, compared: Compared, questions: Mapping[str, Question], paired: bool
) -> RuleVerdict:
    rule, marks = sides.rule, [answer.mark for answer in answers_of(sides.new)]
    passing, passed_before = pass_rate(rule, sides.new, questions), pass_rate(rule, sides.old, questions)
    must_pass = must_pass_failures(file, sides, questions)
    failures = list(_drops(file, compared))
    if compared.pass_rate_fell and passing.value is not None and passed_before.value is not None:
        failures.append(
            f"Far fewer answers reach the threshold: {percent(passing.value)}, against the baseline's "
            f"{percent(passed_before.value)}."
        )
    under_minimum = False
    if rule.min_pass_rate is not None and passing.value is not None and passing.value < rule.min_pass_rate - 1e-12:
        under_minimum = True
        failures.append(f"The pass rate, {passing.value:.1%}, is under the minimum of {rule.min_pass_rate:.1%}.")
    if must_pass and rule.must_pass_threshold is not None:
        failures.append(
            f"{counted(len(must_pass), 'must-pass answer')} missed "
            f"{rule_text(rule.must_pass_threshold, rule.sign > 0)}: "
            f"{listed((entry.question_id for entry in must_pass), 5)}."
        )
    return RuleVerdict(
        criterion=rule.criterion,
        judge=rule.judge,
        higher_is_better=rule.sign > 0,
        threshold=rule.threshold,
        passed=not failures,
        failures=tuple(failures),
        acceptance_change=compared.overall.acceptance_change,
        scored=sum(not isinstance(mark, str) for mark in marks),
        failed=marks.count("failed"),
        not_applicable=sum(mark in LEFT_OUT for mark in marks),
        unanswered=marks.count("unanswered"),
        pass_rate=passing,
        baseline_pass_rate=passed_before,
        pass_rate_fell=compared.pass_rate_fell,
        under_min_pass_rate=under_minimum,
        comparisons=(compared.overall, *compared.tags),
        since_anchor=compared.since_anchor,
        must_pass_failures=must_pass,
        worse=worse_answers(sides, paired),
    )
