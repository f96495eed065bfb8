"""The gate on the standard library alone. The source below this docstring is copied into each Python export."""

from __future__ import annotations

import hashlib
import json
import math
import random
import re
import unicodedata
from collections import defaultdict
from itertools import compress, product
from typing import Any, NamedTuple

FLIPS = 20_000
LEFT_OUT = ("declined", "not_applicable")


class Answer(NamedTuple):
    question: str
    answer: str
    # By metric. None where the judge failed, NaN where Ragas wrote that.
    scores: dict[str, float | None]
    # The earlier turns, as (role, content).
    history: tuple[tuple[str, str], ...] = ()


class CannotTellError(Exception):
    """The run can't be checked, which is not the same as being worse."""


def question_key(answer: Answer) -> str:
    def plain(text: str) -> str:
        return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()

    tree = [[[role, plain(content)] for role, content in answer.history], plain(answer.question)]
    return hashlib.sha256(json.dumps(tree, ensure_ascii=False, separators=(",", ":")).encode()).hexdigest()[:16]


def last_exchange(turns: list[tuple[str, str]], scores: dict[str, float | None]) -> Answer:
    """A conversation is known by its last answer."""
    said = max(at for at, (role, content) in enumerate(turns) if role == "assistant" and content.strip())
    asked = max(at for at in range(said) if turns[at][0] == "user")
    return Answer(turns[asked][1], turns[said][1], scores, tuple(turns[:asked]))


def _mark(gate: dict[str, Any], rule: dict[str, Any], answer: Answer, tags: list[str]) -> float | str:
    if "unanswerable" in tags:
        text, refusal = answer.answer.casefold().replace("\u2019", "'"), gate["refusal"]
        says_so = len(text) <= refusal["longest"] and re.search(refusal["says_so"], text)
        nothing_to_score = any(score is not None and math.isnan(score) for score in answer.scores.values())
        if nothing_to_score or (says_so and not re.search(refusal["goes_on"], text)):
            return "declined"
    score = answer.scores.get(rule["metric"])
    return "failed" if score is None or not math.isfinite(score) else score


def _mean(rule: dict[str, Any], marks: list[Any], tag: str | None) -> float | None:
    """Higher is better. Where declining is right, it is the best score, so that to stop declining shows."""
    stand_in = {"failed": rule["worst"], "declined": rule["best"] if tag == "unanswerable" else None}
    scores = [stand_in.get(mark) if isinstance(mark, str) else mark for mark in marks]
    given = [score for score in scores if score is not None]
    return rule["sign"] * sum(given) / len(given) if given else None


def _sign_flip(changes: list[tuple[str, float]]) -> float:
    """The chance of a total as low, if each conversation's change were as likely up as down."""
    totals: dict[str, float] = defaultdict(float)
    for group, change in changes:
        totals[group] += change
    sums = sorted(total for total in totals.values() if abs(total) > 1e-12)
    if len(sums) >= 200:
        return math.erfc(-sum(sums) / math.sqrt(2 * sum(total**2 for total in sums))) / 2
    # Scores with few levels tie often, and a tie counts against firing. This settles it for the larger steps.
    sums = [total * abs(total) ** 1e-4 for total in sums]
    slack = 1e-9 * max(map(abs, sums), default=0)
    if 2 ** len(sums) <= FLIPS:
        return sum(sum(compress(sums, flips)) >= -slack for flips in product((0, 1), repeat=len(sums))) / (
            1 << len(sums)
        )
    draws = random.Random(0)
    drawn = (draws.choices((0, 1), k=len(sums)) for _ in range(FLIPS))
    return (1 + sum(sum(compress(sums, flips)) >= -slack for flips in drawn)) / (1 + FLIPS)


def _compare(
    gate: dict[str, Any], rule: dict[str, Any], new: dict[str, list[Any]], tag: str | None
) -> tuple[float, str]:
    old = rule["baseline"]
    now, before = ({key for key, marks in side.items() if "failed" in marks} for side in (new, old))
    # A baseline with many more failed scores than the run would hide a real drop.
    skipped = now | before if len(before - now) - len(now - before) > 1.645 * len(now ^ before) ** 0.5 else set()
    changes = []
    for key in old.keys() - skipped:
        question = gate["questions"][key]
        first, second = _mean(rule, old[key], tag), _mean(rule, new[key], tag)
        if (tag is None or tag in question["tags"]) and first is not None and second is not None:
            changes.append((question["group"] or key, second - first))
    if not changes:
        return 1.0, ""
    p_value, mean = _sign_flip(changes), sum(change for _, change in changes) / len(changes)
    span = abs(rule["best"] - rule["worst"])
    if p_value <= gate["level"] and -mean < gate["wobble"] * span:
        p_value = max(p_value, _sign_flip([each for each in changes if abs(each[1]) >= gate["real_step"] * span]))
    scope = "overall" if tag is None else f"on the tag {tag!r}"
    return p_value, f"{rule['name']} got worse {scope}: {rule['sign'] * mean:+.2f} over {len(changes)} questions."


def _missed_limits(gate: dict[str, Any], rule: dict[str, Any], marks: list[tuple[Any, list[str], str]]) -> list[str]:
    def under(threshold: float, among: list[tuple[Any, list[str], str]]) -> list[str]:
        return [text for mark, _, text in among if mark == "failed" or rule["sign"] * mark < rule["sign"] * threshold]

    found, failing = [], under(rule["threshold"], marks)
    if gate["per_answer"] and failing:
        found.append(f"{rule['name']}: {rule['threshold']} was missed on {len(failing)} of {len(marks)}: {failing[:5]}")
    if (passing := 1 - len(failing) / len(marks)) < (rule["min_pass_rate"] or 0) - 1e-12:
        found.append(f"{rule['name']}: the pass rate, {passing:.1%}, is under {rule['min_pass_rate']:.1%}.")
    held = [each for each in marks if set(each[1]) & set(gate["must_pass"])]
    if missed := under(rule["must_pass_threshold"], held):
        found.append(f"{rule['name']}: must-pass answers missed {rule['must_pass_threshold']}: {missed[:5]}")
    return found


def failures(gate: dict[str, Any], answers: list[Answer]) -> list[str]:
    """Why the run fails; empty if it passes."""
    found, tests, keys = [], [], list(map(question_key, answers))
    for rule in gate["rules"]:
        new: dict[str, list[Any]] = defaultdict(list)
        marks = []
        for key, answer in zip(keys, answers):  # noqa: B905 (the export also runs on Python 3.9)
            tags = gate["questions"].get(key, {}).get("tags", [])
            new[key].append(_mark(gate, rule, answer, tags))
            marks.append((new[key][-1], tags, answer.question[:60]))
        missing = [] if gate["per_answer"] else [key for key in rule["baseline"] if key not in new]
        new.update({key: ["failed"] for key in missing})
        marks += [("failed", gate["questions"][key]["tags"], gate["questions"][key]["id"]) for key in missing]
        marks = [each for each in marks if each[0] not in LEFT_OUT]
        scored = sum(mark != "failed" for mark, _, _ in marks)
        if not scored or len(marks) - scored > gate["max_unscored"] * len(marks) + 1e-9:
            raise CannotTellError(
                f"{rule['name']}: {scored} of {len(marks)} scored; the run lacks {len(missing)} of the baseline's "
                "questions."
            )
        found += _missed_limits(gate, rule, marks)
        tests += [(*_compare(gate, rule, new, tag), share) for tag, share in rule["tests"]]
    # Holm's step-down, with each test's own share of the level.
    tests.sort(key=lambda test: test[0] / test[2])
    while tests and tests[0][0] <= gate["level"] * tests[0][2] / sum(test[2] for test in tests):
        found.append(tests.pop(0)[1])
    return found
