"""The gate on the standard library alone. The source below this docstring is copied into each Python export."""

from __future__ import annotations

import hashlib
import json
import math
import random
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import compress, product
from typing import Any, NamedTuple

FLIPS = 20_000
LEFT_OUT = ("declined", "not_applicable")


class Answer(NamedTuple):
    question: str
    # None where the tool kept no text.
    answer: str | None
    # By metric. None where the judge failed, NaN where Ragas wrote that.
    scores: dict[str, float | None]
    # The earlier turns, as (role, content).
    history: tuple[tuple[str, str], ...] = ()
    declined: bool | None = None


class Marked(NamedTuple):
    # A score, or `failed`, `missing`, `unanswered`, `declined` or `not_applicable`.
    mark: Any
    tags: list[str]
    name: str


class Outcome(NamedTuple):
    # `baseline`, `anchor`, `tag` or `pass_rate`.
    kind: str
    groups: int
    p_value: float
    message: str


class CannotTellError(Exception):
    """The run can't be checked, which is not the same as being worse."""


def _digest(answer: Answer, form: Callable[[str], str]) -> str:
    def plain(text: str) -> str:
        return form(unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip())

    tree = [[[role, plain(content)] for role, content in answer.history], plain(answer.question)]
    return hashlib.sha256(json.dumps(tree, ensure_ascii=False, separators=(",", ":")).encode()).hexdigest()[:16]


def question_key(gate: dict[str, Any], answer: Answer) -> str:
    """A question is known by its text, or else by its text without letter case and spacing."""
    key = _digest(answer, str)
    if key in gate["questions"]:
        return key
    return str(gate["folded"].get(_digest(answer, lambda text: "".join(text.casefold().split())), key))


def last_exchange(turns: list[tuple[str, str]], scores: dict[str, float | None], declined: bool | None) -> Answer:
    """A conversation is known by its last answer."""
    said = max(at for at, (role, content) in enumerate(turns) if role == "assistant" and content.strip())
    asked = max(at for at in range(said) if turns[at][0] == "user")
    return Answer(turns[asked][1], turns[said][1], scores, tuple(turns[:asked]), declined)


def as_flag(cell: Any) -> bool | None:
    """A `declined` field, as JSON or a table spells it."""
    words = {"true": True, "yes": True, "1": True, "1.0": True, "false": False, "no": False, "0": False, "0.0": False}
    return words.get(str(cell).strip().casefold())


def _says_it_does_not_know(gate: dict[str, Any], answer: str) -> bool:
    text, refusal = answer.casefold().replace("\u2019", "'"), gate["refusal"]
    says_so = len(answer) <= refusal["longest"] and re.search(refusal["says_so"], text)
    return bool(says_so) and not re.search(refusal["goes_on"], text)


def _mark(gate: dict[str, Any], rule: dict[str, Any], answer: Answer, tags: list[str]) -> float | str:
    score, declined = answer.scores.get(rule["metric"]), answer.declined
    if "unanswerable" in tags:
        no_claim = any(each is not None and math.isnan(each) for each in answer.scores.values())
        if declined or (declined is None and (no_claim or _says_it_does_not_know(gate, answer.answer or ""))):
            return "declined"
        if score is not None and math.isnan(score):
            return "not_applicable"
    else:
        is_blank = answer.answer is not None and not answer.answer.strip()
        if is_blank or declined or (declined is None and _says_it_does_not_know(gate, answer.answer or "")):
            return "unanswered"
    return "failed" if score is None or not math.isfinite(score) else score


def _passes(rule: dict[str, Any], mark: Any, threshold: float) -> bool:
    return not isinstance(mark, str) and rule["sign"] * mark >= rule["sign"] * threshold


def _value(rule: dict[str, Any], marks: list[Any], kind: str, tag: str | None) -> float | None:
    """A question's mean chance of acceptance, pass or raw score. Higher is better."""

    def of_score(score: float) -> float:
        if kind == "pass_rate":
            return float(_passes(rule, score, rule["threshold"]))
        if rule["curve"]:
            return (1 + math.tanh((rule["curve"]["intercept"] + rule["curve"]["slope"] * score) / 2)) / 2
        return float(rule["sign"] * score)

    worst = 0.0 if rule["curve"] else of_score(rule["worst"])
    # Where declining is right, it is the best, so that to stop declining shows.
    best = of_score(rule["best"]) if tag == "unanswerable" else None
    gaps = {"unanswered": worst, "missing": worst, "declined": best}
    values = [gaps.get(mark) if isinstance(mark, str) else of_score(mark) for mark in marks]
    given = [value for value in values if value is not None]
    return sum(given) / len(given) if given else None


def _sign_flip(changes: list[tuple[str, float]]) -> float:
    """The chance of a total as low, if each conversation's change were as likely up as down."""
    totals: dict[str, float] = defaultdict(float)
    for group, change in changes:
        totals[group] += change
    sums = sorted(total for total in totals.values() if abs(total) > 1e-12)
    if len(sums) >= 200:
        return _with_margin(math.erfc(-sum(sums) / math.sqrt(2 * sum(total**2 for total in sums))) / 2)
    # Scores with few levels tie often, and a tie counts against firing. This settles it for the larger steps.
    sums = [total * abs(total) ** 1e-4 for total in sums]
    slack = 1e-9 * max(map(abs, sums), default=0)
    if len(sums) <= 18:
        exact = [sum(compress(sums, flips)) >= -slack for flips in product((0, 1), repeat=len(sums))]
        return sum(exact) / len(exact)
    draws = random.Random(0)
    drawn = (draws.choices((0, 1), k=len(sums)) for _ in range(FLIPS))
    return _with_margin((1 + sum(sum(compress(sums, flips)) >= -slack for flips in drawn)) / (1 + FLIPS))


def _with_margin(p_value: float) -> float:
    """A p-value that isn't exact is taken at the upper end of its error."""
    return p_value + 3 * math.sqrt(p_value * (1 - p_value) / FLIPS)


def _test(gate: dict[str, Any], rule: dict[str, Any], new: dict[str, list[Any]], kind: str, tag: str | None) -> Outcome:
    changes = []
    for key, marks in rule["anchor" if kind == "anchor" else "baseline"].items():
        question = gate["questions"][key]
        before, now = _value(rule, marks, kind, tag), _value(rule, new.get(key, []), kind, tag)
        if (tag is None or tag in question["tags"]) and before is not None and now is not None:
            changes.append((question["group"] or key, now - before))
    groups = len({group for group, _ in changes})
    drop = -sum(change for _, change in changes) / len(changes) if changes else 0.0
    if drop <= 0 or (rule["curve"] and drop < gate["min_drop"] - 1e-9):
        return Outcome(kind, groups, 1.0, "")
    p_value, span = _sign_flip(changes), abs(rule["best"] - rule["worst"])
    if not rule["curve"] and p_value <= gate["level"] and drop < gate["wobble"] * span:
        p_value = max(p_value, _sign_flip([each for each in changes if abs(each[1]) >= gate["real_step"] * span]))
    scope = {"tag": f"on the tag {tag!r}", "anchor": f"than the anchor {gate['anchor_version']!r}"}.get(kind, "overall")
    size = f"{-rule['sign'] * drop:+.2f}"
    if rule["curve"]:
        size = f"about {100 * drop:.0f} points fewer answers "
        size += "reach the threshold" if kind == "pass_rate" else "would be accepted"
    return Outcome(kind, groups, p_value, f"{rule['name']} got worse {scope}: {size}, over {len(changes)} questions.")


def _fewest_groups(level: float) -> int:
    return math.ceil(-math.log2(level))


def _shares(gate: dict[str, Any], tests: list[Outcome]) -> list[float]:
    """Each test's share of the level. A tag too small ever to fire gets none."""
    kinds = Counter(test.kind for test in tests)
    rest = 1 - gate["pass_rate_share"] if kinds["pass_rate"] else 1.0
    for_tags = rest * (1 - gate["overall_share"])
    sizes = sorted(test.groups for test in tests if test.kind == "tag")
    tested = sizes
    while tested and tested[0] < _fewest_groups(gate["level"] * for_tags / len(tested)):
        tested = tested[1:]
    tested = [size for size in sizes if tested and size >= tested[0]]

    def share(test: Outcome) -> float:
        if test.kind == "pass_rate":
            return float(gate["pass_rate_share"] / kinds["pass_rate"])
        if test.kind == "tag":
            return for_tags / len(tested) if test.groups in tested else 0.0
        return (rest - for_tags if tested else rest) / (kinds["baseline"] + kinds["anchor"])

    return list(map(share, tests))


def _require_scores(gate: dict[str, Any], rule: dict[str, Any], marks: list[Any]) -> None:
    unscored = marks.count("failed") + marks.count("missing")
    if unscored == len(marks) or unscored > gate["max_unscored"] * len(marks) + 1e-9:
        raise CannotTellError(
            f"{rule['name']}: {len(marks) - unscored} of {len(marks)} scored; the run lacks {marks.count('missing')} "
            "of the baseline's questions."
        )
    scores = [mark for mark in marks if not isinstance(mark, str)]
    if not scores:
        return
    are_shares = max(rule["worst"], rule["best"]) > 2 and 0 <= min(scores) < max(scores) <= 1
    if are_shares or min(scores) < rule["bounds"][0] or max(scores) > rule["bounds"][1]:
        raise CannotTellError(f"{rule['name']} scores from {min(scores)} to {max(scores)}, which is off its scale.")


def _missed_limits(gate: dict[str, Any], rule: dict[str, Any], answers: list[Marked]) -> list[str]:
    def under(threshold: float, among: list[Marked]) -> list[str]:
        return [each.name for each in among if not _passes(rule, each.mark, threshold)]

    found, failing = [], under(rule["threshold"], answers)
    if gate["per_answer"] and failing:
        missed = f"was missed on {len(failing)} of {len(answers)}"
        found.append(f"{rule['name']}: {rule['threshold']} {missed}: {failing[:5]}")
    judged = [each for each in answers if each.mark != "failed"]
    passing = 1 - len(under(rule["threshold"], judged)) / len(judged)
    if rule["min_pass_rate"] is not None and passing < rule["min_pass_rate"] - 1e-12:
        found.append(f"{rule['name']}: the pass rate, {passing:.1%}, is under {rule['min_pass_rate']:.1%}.")
    held = [each for each in answers if set(each.tags) & set(gate["must_pass"])]
    if failing := under(rule["must_pass_threshold"], held):
        found.append(f"{rule['name']}: must-pass answers missed {rule['must_pass_threshold']}: {failing[:5]}")
    return found


def _require_a_test(gate: dict[str, Any], tests: list[tuple[Outcome, float]]) -> None:
    """A gate that no run of this size can fail has checked nothing."""
    has_limits = gate["must_pass"] or all(rule["min_pass_rate"] is not None for rule in gate["rules"])
    can_fire = (t.groups >= _fewest_groups(gate["level"] * share) for t, share in tests if t.kind == "baseline")
    if not (gate["per_answer"] or has_limits or any(can_fire)):
        raise CannotTellError("With so few questions, no drop can stand out from chance.")


def failures(gate: dict[str, Any], answers: list[Answer]) -> list[str]:
    """Why the run fails; empty if it passes."""
    found, outcomes, keys = [], [], [question_key(gate, answer) for answer in answers]
    for rule in gate["rules"]:
        new: dict[str, list[Any]] = defaultdict(list)
        marked = []
        for key, answer in zip(keys, answers):  # noqa: B905 (the export also runs on Python 3.9)
            tags = gate["questions"].get(key, {}).get("tags", [])
            new[key].append(_mark(gate, rule, answer, tags))
            marked.append(Marked(new[key][-1], tags, answer.question[:60]))
        for key in [key for key in rule["baseline"] if key not in new]:
            new[key].append("missing")
            marked.append(Marked("missing", gate["questions"][key]["tags"], gate["questions"][key]["id"]))
        marked = [each for each in marked if each.mark not in LEFT_OUT]
        _require_scores(gate, rule, [each.mark for each in marked])
        found += _missed_limits(gate, rule, marked)
        outcomes += [_test(gate, rule, new, kind, tag) for kind, tag in rule["tests"]]
    tests = [(test, share) for test, share in zip(outcomes, _shares(gate, outcomes)) if share]  # noqa: B905
    _require_a_test(gate, tests)
    # Holm's step-down, with each test's own share of the level.
    tests.sort(key=lambda each: each[0].p_value / each[1])
    while tests and tests[0][0].p_value <= gate["level"] * tests[0][1] / sum(share for _, share in tests):
        found.append(tests.pop(0)[0].message)
    return found
