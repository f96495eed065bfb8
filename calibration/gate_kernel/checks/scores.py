"""Can the scores be trusted: are they of these answers, from the calibrated judge, and missing only by chance?

benchmarks/gate_guards.py measures how often these stop an unchanged run.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low

from ...errors import InputError
from ...findings import Finding, Severity
from ...wording import counted, listed, number
from ..case import Case, CheckResult, fewest_groups
from ..change import Difference, binomial_tail, sign_flip
from ..model import Answer, GatedJudge, scores_in
from . import failures

# A study may never have seen a judge's extremes, so its scale is the first of these that holds what was seen.
_USUAL_SCALES = ((0.0, 1.0), (-1.0, 1.0), (0.0, 5.0), (0.0, 10.0), (0.0, 100.0))
# Similarities stray a little past their ends.
_SLACK = 0.25
# Honest scores repeat too, so they are stale only if nearly all of many repeat, each a score that few others have.
_STALE_SHARE, _STALE_FROM, _RARE = 0.9, 20, 0.1
_SHIFT_LEVEL = 0.002
_USUAL_FAILURES, _FAILURE_LEVEL = 0.03, 0.005
_UNSCORED = ("failed", "not_applicable")
NEW_JUDGE = "Score the baseline and the rated answers with the new judge, and `import` them with --judge-model."


def bounds(worst: float, best: float) -> tuple[float, float]:
    """The lowest and highest score that a judge can be believed to give, if it gave these two."""
    low, high = sorted((worst, best))
    for bottom, top in _USUAL_SCALES:
        slack = _SLACK * (top - bottom)
        if bottom - slack <= low and high <= top + slack / 10:
            return bottom - slack, top + slack
    return 2 * low - high, 2 * high - low


def require_scale(rule: GatedJudge, scores: Sequence[float], source: str) -> None:
    """Refuse scores that can't come from the judge. Shares can't, if it counts to 5 or more."""
    if rule.is_worked_out or not rule.range or not scores:
        return
    (low, high), lowest, highest = bounds(*rule.range), min(scores), max(scores)
    if lowest < low or highest > high or (max(rule.range) > 2 and 0 <= lowest < highest <= 1):
        raise InputError(
            f"{rule.judge} scores from {number(lowest)} to {number(highest)} in {source}, which is off the scale that "
            f"it was calibrated on ({number(min(rule.range))} to {number(max(rule.range))}). Put them on that scale."
        )


def _judges(case: Case) -> list[GatedJudge]:
    return [judge for rule in case.gate.rules for judge in rule.members or [rule] if not judge.is_worked_out]


def on_scale(case: Case) -> Iterator[CheckResult]:
    for judge in _judges(case):
        for run in (case.run, case.gate.baseline):
            require_scale(judge, scores_in(mark for own in run.marks(judge).values() for mark in own), run.version)
    yield from ()


def stale_scores(case: Case) -> Iterator[CheckResult]:
    for judge in _judges(case) if case.paired else ():
        before = {name: scores_in(own) for name, own in case.gate.baseline.marks(judge).items() if judge.reads_answer}
        counts = Counter(score for own in before.values() for score in set(own))
        rewritten, repeats = 0, []
        for name, scores in before.items():
            texts = {old.traits.text for old in case.gate.baseline.answers[name] if old.traits}
            if texts and scores and all(counts[score] < _RARE * len(before) for score in scores):
                changed = (new for new in case.run.answers.get(name, ()) if new.traits and new.traits.text not in texts)
                now = scores_in(new.marks.get(judge.name, "failed") for new in changed)
                rewritten += len(now)
                repeats += [name for score in now if score in scores]
        if rewritten >= _STALE_FROM and len(repeats) >= _STALE_SHARE * rewritten:
            evidence = f"{len(repeats):,} of {rewritten:,} changed answers have the very score of the old answer."
            claim, advice = f"The scores of {judge.judge} look stale.", "Score these answers anew, without a cache."
            yield CheckResult(Finding(claim, evidence, Severity.CANNOT_TELL, advice), judge, questions=repeats)


def changed_judge(case: Case) -> Iterator[CheckResult]:
    """A noisy judge moves many scores of unchanged answers, so only a shift of their mean counts."""
    for rule in (rule for rule in case.gate.rules if not rule.is_worked_out):
        values = []
        for name, own in case.run.answers.items():
            pairs = [(old, new) for new in own for old in case.same_in_baseline(name, new)]
            before, now = (scores_in(pair[at].marks.get(rule.name, "failed") for pair in pairs) for at in (0, 1))
            if before and now:
                old, new = (sum(map(rule.chance, scores)) / len(scores) for scores in (before, now))
                values.append((name, old, new))
        change = Difference(values)
        if len(values) < fewest_groups(_SHIFT_LEVEL / 2):
            claim = f"Too few answers are unchanged to show that {rule.judge} scores as it did."
            yield CheckResult(Finding(claim), rule)
        elif abs(change.mean) >= case.gate.max_drop:
            kinder = change.mean > 0
            if 2 * sign_flip(old - new if kinder else new - old for _, old, new in values) <= _SHIFT_LEVEL:
                claim = f"{rule.judge} has changed: it is {'kinder' if kinder else 'stricter'} than it was."
                evidence = f"On {counted(len(values), 'unchanged answer')}, {failures.change_text(rule, change)}."
                advice = f"Go back to the calibrated judge, or calibrate this one. {NEW_JUDGE} Then export again."
                yield CheckResult(Finding(claim, evidence, Severity.CANNOT_TELL, advice), rule, way_on=None)


def _fails(case: Case) -> bool:
    return any(result.finding.severity == Severity.FAILURE for check in failures.CHECKS for result in check(case))


def _without_left_overs(case: Case) -> Case:
    """Less the baseline's own answers, where they come on top of as many as the run takes for a question."""
    fresh = [len(own) for name, own in case.run.answers.items() if not any(case.same_in_baseline(name, a) for a in own)]
    samples = median_low(fresh) if fresh else 1

    def kept(name: str, own: Sequence[Answer]) -> Sequence[Answer]:
        if len(own) <= samples:
            return own
        new = [answer for answer in own if not case.same_in_baseline(name, answer)]
        old_marks = [old.marks for old in case.gate.baseline.answers.get(name, ())]
        # An unchanged answer with a score of its own is likelier to be this run's.
        again = sorted((answer for answer in own if answer not in new), key=lambda answer: answer.marks in old_marks)
        return [*new, *again[: max(0, samples - len(new))]]

    return case.with_answers(kept)


def left_over_rows(case: Case) -> Iterator[CheckResult]:
    if all(len(own) == 1 for own in case.run.answers.values()):
        return
    cleared = _without_left_overs(case)
    names = [name for name, own in case.run.answers.items() if len(own) > len(cleared.run.answers[name])]
    if names and _fails(cleared) and not _fails(case):
        raise InputError(
            f"The last run's rows seem to be left in these results: {counted(len(names), 'question')} "
            f"({listed(names, 3)}) have the baseline's answer beside a new one, and without it the run fails. Write "
            "each run to a file of its own."
        )
    yield from ()


def unscored_answers(case: Case) -> Iterator[CheckResult]:
    """A few failures at random are left out. More than the usual count as bad answers, if that decides the run."""
    run, baseline = case.completed.run, case.gate.baseline
    for rule in case.gate.rules:
        before, now = baseline.marks(rule), run.marks(rule)
        compared = [name for name in now if not case.paired or scores_in(before.get(name, ()))]
        unscored = [name for name in compared for mark in now[name] if mark in _UNSCORED]
        if not unscored:
            continue
        changed = sum(not case.same_in_baseline(name, answer) for name in compared for answer in run.answers[name])
        old_marks = [mark for own in before.values() for mark in own]
        usual = max(_USUAL_FAILURES, sum(mark in _UNSCORED for mark in old_marks) / max(1, len(old_marks)))
        changed = max(changed, len(unscored))
        finding = Finding(f"Left out, without a score: {counted(len(unscored), 'answer')}.", "", Severity.WARNING)
        is_unusual = binomial_tail(len(unscored), changed, usual) <= _FAILURE_LEVEL
        if is_unusual and _fails(_as_bad(case.completed, set(compared))) and not _fails(case):
            claim = f"{rule.judge} gave no score on just the answers that decide the run."
            how = f"{len(unscored):,} of the {changed:,} changed answers have none, and if they are bad the run fails."
            finding = Finding(claim, how, Severity.CANNOT_TELL, "Run the judge on them again.")
        yield CheckResult(finding, rule, questions=list(dict.fromkeys(unscored)))


def _as_bad(case: Case, questions: set[str]) -> Case:
    def bad(answer: Answer) -> Answer:
        marks = {rule: "unanswered" if mark in _UNSCORED else mark for rule, mark in answer.marks.items()}
        return answer._replace(marks=marks)

    return _without_left_overs(case).with_answers(lambda name, own: list(map(bad, own)) if name in questions else own)


CHECKS = (on_scale, stale_scores, changed_judge, left_over_rows, unscored_answers)
