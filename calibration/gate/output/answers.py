"""The single answers behind a verdict."""

from dataclasses import dataclass

from calibration.gate.results import Results, Row
from calibration.gate.rule import Rule
from calibration.gate.verdict import Verdict
from calibration.kernel import model as kernel
from calibration.wording import listed


@dataclass(frozen=True, kw_only=True)
class Worse:
    """An answer that fell, or fails. The fields are keys of `gate --json`."""

    question_id: str
    item_id: str | None = None
    place: str = ""
    question: str = ""
    answer: str = ""
    reason: str = "The run has no answer to this question."
    before: kernel.Mark | None
    after: kernel.Mark
    newly_failing: bool


def _reason(results: Results, rule: Rule, row: Row) -> str:
    if rule.figure:
        lost = [
            name for name in dict.fromkeys(row.item.relevant_ids) if name not in row.item.context_ids[: rule.figure.k]
        ]
        return f"Not retrieved: {listed(lost, 5)}." if lost else ""
    judges = (judge for judge in rule.judges if not judge.judge.startswith("baseline/"))
    scores = (results.score_of(row, rule.criterion, judge) for judge in judges)
    return " ".join(score.reason for score in scores if score and score.reason)


def _described(verdict: Verdict, rule: kernel.Rule, name: str, answer: kernel.Answer, old: list[kernel.Mark]) -> Worse:
    scores, after = kernel.scores_in(old), answer.marks[rule.name]
    before = sum(scores) / len(scores) if scores else next(iter(old), None)
    passed_before = before == "declined" or (before is not None and rule.passes(before))
    newly_failing = passed_before and not rule.passes(after)
    if answer.row is None:
        return Worse(question_id=name, before=before, after="failed", newly_failing=newly_failing)
    row, own = verdict.results.rows[answer.row], next(each for each in verdict.file.rules if each.name == rule.name)
    return Worse(
        question_id=name,
        item_id=row.item.id,
        place=row.place,
        question=row.item.question,
        answer=row.item.answer,
        reason=_reason(verdict.results, own, row),
        before=before,
        after=after,
        newly_failing=newly_failing,
    )


def worse_answers(verdict: Verdict, rule: kernel.Rule) -> tuple[list[Worse], list[Worse]]:
    """The must-pass answers that fail; and those that fell, with those that crossed the threshold ahead.

    Unpaired, an answer fell if it is under the threshold.
    """
    case, gaps = verdict.case, {"unanswered": 0.0, "missing": 0.0, "declined": 1.0}
    baseline = case.gate.baseline.marks(rule) if case.paired else {}
    held = {name for each in verdict.found if (each.check, each.rule) == ("must_pass", rule) for name in each.questions}
    must_pass, falls = [], []
    for name in case.marks(rule):
        old = baseline.get(name, []) if case.paired else [rule.settings["threshold"]]
        values = [*map(rule.chance, kernel.scores_in(old)), *(gaps[mark] for mark in old if mark in gaps)]
        for answer in case.run.answers.get(name) or [kernel.Answer({rule.name: "missing"})]:
            mark = answer.marks.get(rule.name, "not_applicable")
            if name in held and mark not in kernel.LEFT_OUT and not rule.passes(mark, "must_pass_threshold"):
                must_pass.append(_described(verdict, rule, name, answer, baseline.get(name, [])))
            now = gaps.get(mark) if isinstance(mark, str) else rule.chance(mark)
            if values and now is not None and (fall := now - sum(values) / len(values)) < -1e-12:
                falls.append((fall, _described(verdict, rule, name, answer, baseline.get(name, []))))
    falls.sort(key=lambda each: (not each[1].newly_failing, each[0], each[1].question_id))
    return must_pass, [entry for _, entry in falls]
