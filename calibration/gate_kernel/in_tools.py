"""The gate on another tool's rows, as the exports call it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import InputError
from ..findings import Severity
from ..identity import Seen, match_questions
from ..wording import listed
from .case import Case
from .checks import coverage, failures, scores
from .decide import CHECKS, decide, outcome_of
from .model import UNANSWERABLE, Answer, Gate, Question, Run, mark_of
from .texts import refusal, traits_of

_EACH = "each answer"
_FLAGS = {"true": True, "yes": True, "1": True, "1.0": True, "false": False, "no": False, "0": False, "0.0": False}


class ToolRow(NamedTuple):
    seen: Seen
    # One for each rule: None where the judge failed, NaN where Ragas wrote that.
    scores: Sequence[float | None]
    # A `declined` field, as JSON or a table spells it.
    declined: Any = None
    has_text: bool = True


def last_exchange(turns: Sequence[tuple[str, str]]) -> Seen:
    """A conversation is known by its last answer."""
    said = max(at for at, (role, content) in enumerate(turns) if role == "assistant" and content.strip())
    asked = max(at for at in range(said) if turns[at][0] == "user")
    return Seen(turns[asked][1], turns[said][1], turns[:asked])


def _case(gate: Gate, rows: Sequence[ToolRow]) -> Case:
    keys = [row.seen.question_key(" ".join(row.seen.question.split())[:200]) for row in rows]
    names = match_questions((question.key for question in gate.questions.values()), keys)
    questions = {**{name: Question(key) for name, key in zip(names, keys)}, **gate.questions}
    has_passages, answers = any(row.seen.passages for row in rows), defaultdict(list)
    for name, row in zip(names, rows):
        unanswerable = questions[name].has_tag(UNANSWERABLE)
        refused = refusal(
            row.seen.answer,
            unanswerable=unanswerable,
            declined=_FLAGS.get(str(row.declined).strip().casefold()),
            blank=row.has_text and not row.seen.answer.strip(),
            no_claim=any(score is not None and math.isnan(score) for score in row.scores),
        )
        given = zip(gate.rules, ("failed" if score is None else score for score in row.scores))
        marks = {rule.name: mark_of(score, refused, unanswerable=unanswerable) for rule, score in given}
        answers[name].append(Answer(marks, traits_of(row.seen, has_passages=has_passages) if row.has_text else None))
    return Case(replace(gate, questions=questions), Run("the run", answers))


def assert_passes(file: Mapping[str, Any], rows: Sequence[ToolRow], *, per_answer: bool = False) -> None:
    """Raises `AssertionError` where `judgeproof gate` exits with 1, and `InputError` where it exits with 2."""
    __tracebackhide__ = True
    if per_answer:
        file = {**file, "rules": [{**rule, "must_pass_threshold": rule["threshold"]} for rule in file["rules"]]}
    case, checks = _case(Gate.from_file(file), rows), CHECKS
    if per_answer:
        tagged = {name: each._replace(tags=[_EACH]) for name, each in case.gate.questions.items()}
        case = replace(case, gate=replace(case.gate, questions=tagged, must_pass=[_EACH]), paired=False)
        checks = (coverage.enough_scores, scores.on_scale, failures.min_pass_rate, failures.must_pass)
    found = [result for result in decide(case, checks) if result.finding.severity >= Severity.FAILURE]
    if found:
        lines = (f"{each.finding}{f' See {listed(each.questions, 5)}.' if each.questions else ''}" for each in found)
        raise AssertionError("\n".join(lines)) if outcome_of(found) == "failed" else InputError(next(lines))
