"""What lies behind a verdict: the single answers, and how many would have to turn bad for a run to fail."""

import math
from dataclasses import dataclass

from calibration.gate.results import ResultRow, Results
from calibration.gate.rule import Rule
from calibration.gate.verdict import GateVerdict
from calibration.gate_kernel import model as kernel
from calibration.gate_kernel.case import LEVEL, Comparison, fewest_groups
from calibration.gate_kernel.change import t_quantile
from calibration.wording import listed

# The normal quantile for firing four times in five.
_POWER = 0.8416


@dataclass(frozen=True)
class Worse:
    """An answer that fell, or fails. The fields are keys of `gate --json`."""

    question_id: str
    before: kernel.Mark | None
    after: kernel.Mark
    newly_failing: bool
    item_id: str | None = None
    place: str = ""
    question: str = ""
    answer: str = ""
    reason: str = "The run has no answer to this question."


def _reason(results: Results, rule: Rule, row: ResultRow) -> str:
    if rule.figure:
        retrieved = row.item.context_ids[: rule.figure.k]
        lost = [name for name in dict.fromkeys(row.item.relevant_ids) if name not in retrieved]
        return f"Not retrieved: {listed(lost, 5)}." if lost else ""
    judges = (judge for judge in rule.judges if not judge.judge.startswith("baseline/"))
    scores = (results.score_of(row, rule.criterion, judge) for judge in judges)
    return " ".join(score.reason for score in scores if score and score.reason)


def _described(
    verdict: GateVerdict, rule: kernel.GatedJudge, name: str, answer: kernel.Answer, old: list[kernel.Mark]
) -> Worse:
    scores, after = kernel.scores_in(old), answer.marks[rule.name]
    before = sum(scores) / len(scores) if scores else next(iter(old), None)
    newly_failing = (before == "declined" or (before is not None and rule.passes(before))) and not rule.passes(after)
    if answer.row is None:
        return Worse(name, before, "failed", newly_failing)
    row, own = verdict.results.rows[answer.row], next(each for each in verdict.file.rules if each.name == rule.name)
    texts = (row.item.question, row.item.answer, _reason(verdict.results, own, row))
    return Worse(name, before, after, newly_failing, row.item.id, row.place, *texts)


def worse_answers(verdict: GateVerdict, rule: kernel.GatedJudge) -> tuple[list[Worse], list[Worse]]:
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


def answers_to_fire(each: Comparison, max_drop: float, *, study_noise: bool = False) -> int | None:
    """By a normal approximation; None if all of the baseline's good answers wouldn't do.

    The other scores move as they do in this run or, with `study_noise`, as between the study's versions.
    """
    rule, change, level = each.rule, each.change, LEVEL * each.share
    if not (rule and rule.range and each.tested) or change.groups < 2:
        return None
    movement = rule.settings.get("curve") or rule.settings["behaviour"]
    unit = 1.0 if "curve" in rule.settings else abs(rule.range[1] - rule.range[0]) or 1.0
    fall, spread = movement["fall"] / unit, movement["fall_spread"] / unit
    noise = movement.get("noise", 0.0) / unit if study_noise else change.noise
    answers, groups, critical = change.questions, change.groups, t_quantile(1 - level, change.groups - 1)
    least_good = rule.chance(rule.settings["threshold"]) if rule.calibrated else 1e-9
    good = sum(value >= least_good for value in change.old) if change.paired else answers
    for bad in range(1, good + 1):
        # Answers that turn bad in one conversation add up before the test sees them.
        touched = groups * (1 - (1 - bad / answers) ** (answers / groups))
        by_chance = math.sqrt(answers * noise**2 + bad * spread**2)
        seen = math.sqrt(by_chance**2 + bad * fall**2 * (1 - bad / answers))
        needed = max(critical * seen, max_drop * answers) + _POWER * by_chance
        if bad * fall >= needed and touched >= fewest_groups(level) - 0.5:
            return bad
    return None
