"""What the kernel knows of a thresholds file and of a run."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Union

from ..identity import QuestionKey
from .texts import Traits

# A score, or why there is none: `failed`, `not_applicable`, `declined` (rightly), `unanswered` (a decline or a blank
# where there was an answer to give) or `missing` (the run lacks the question).
Mark = Union[float, str]
# The marks that say that a rule is not about an answer.
LEFT_OUT = ("not_applicable", "declined")
UNANSWERABLE = "unanswerable"
RETRIEVAL = "retrieval"
DEFAULT_MAX_DROP = 3.0
DEFAULT_MAX_UNSCORED = 0.1

# Such as context recall, but not promptfoo's context faithfulness.
_OF_PASSAGES_ALONE = re.compile(r"^(?!.*faithful).*(?:context|passage|retriev)", re.IGNORECASE)


def mark_of(score: Mark, refused: str | None, *, unanswerable: bool) -> Mark:
    """An answer's mark, from its `refusal` and its judge's score. Ragas writes NaN for a failure and for no claim."""
    if refused:
        return refused
    if isinstance(score, str) or math.isfinite(score):
        return score
    return "not_applicable" if unanswerable else "failed"


def scores_in(marks: Iterable[Mark]) -> list[float]:
    return [mark for mark in marks if not isinstance(mark, str)]


class GatedJudge:
    """A judge on a criterion. `settings` is the rule as the thresholds file has it, or one member of its panel."""

    def __init__(self, criterion: str, settings: Mapping[str, Any]) -> None:
        self.criterion, self.settings = criterion, settings
        self.judge: str = settings["judge"]
        self.name = f"{criterion} by {self.judge}"
        self.sign = 1 if settings["direction"] == "higher_is_better" else -1
        self.calibrated = settings.get("policy") != "fixed"
        seen = settings.get("behaviour", settings)
        self.range: tuple[float, float] | None = (seen["worst"], seen["best"]) if "worst" in seen else None
        self.members = [GatedJudge(criterion, member) for member in settings.get("members", ())]
        # judgeproof works a free score or a retrieval figure out itself, so it can't be stale or off its scale.
        self.is_worked_out = self.judge.startswith("baseline/") or (self.judge == RETRIEVAL and not self.calibrated)
        self.reads_answer = not _OF_PASSAGES_ALONE.match(self.judge.partition("@")[0])

    def passes(self, mark: Mark, threshold: str = "threshold") -> bool:
        return not isinstance(mark, str) and bool(self.sign * mark >= self.sign * self.settings[threshold])

    def chance(self, score: float) -> float:
        """The chance that people accept an answer. Without a curve, how far the score is from the worst to the best."""
        if curve := self.settings.get("curve"):
            return (1 + math.tanh((curve["intercept"] + curve["slope"] * score) / 2)) / 2
        worst, best = self.range or (0, 1)
        return max(0.0, (score - worst) / (best - worst or self.sign))


class Question(NamedTuple):
    key: QuestionKey
    tags: Sequence[str] = ()
    # The questions of one conversation share a group, and are tested as one.
    group: str | None = None

    def has_tag(self, *tags: str) -> bool:
        return not {tag.casefold() for tag in tags}.isdisjoint(tag.casefold() for tag in self.tags)


class Answer(NamedTuple):
    # By the name of each rule, and panel member, that is about it.
    marks: Mapping[str, Mark]
    traits: Traits | None = None
    # Its place among the rows that the caller gave.
    row: int | None = None


class Run(NamedTuple):
    """A version's answers, by question."""

    version: str
    answers: Mapping[str, Sequence[Answer]]

    def marks(self, rule: GatedJudge) -> dict[str, list[Mark]]:
        every = (
            (name, [a.marks[rule.name] for a in own if rule.name in a.marks]) for name, own in self.answers.items()
        )
        return {name: marks for name, marks in every if marks}

    @classmethod
    def stored(cls, version: str, traits: Mapping[str, Any], marks: Mapping[str, Any]) -> Run:
        """From the thresholds file's traits by question, and marks by rule and question."""
        answers = {}
        for name, own in traits.items():
            given = {rule: column[name] for rule, column in marks.items() if name in column}
            lists = {rule: each if isinstance(each, list) else [each] for rule, each in given.items()}
            answers[name] = [
                Answer(
                    {rule: each[at] for rule, each in lists.items() if at < len(each)},
                    Traits(*own[at]) if at < len(own) else None,
                )
                for at in range(max(1, len(own), *map(len, lists.values())))
            ]
        return cls(version, answers)


@dataclass(frozen=True)
class Gate:
    """The rules, and the runs that they hold a new one against. There is no `anchor` while that is the baseline."""

    rules: Sequence[GatedJudge]
    max_drop: float
    must_pass: Sequence[str]
    questions: Mapping[str, Question]
    baseline: Run
    anchor: Run | None

    @classmethod
    def from_file(cls, tree: Mapping[str, Any]) -> Gate:
        """From the JSON of a thresholds file of today's format."""
        rules = [GatedJudge(each["criterion"], each) for each in tree["rules"]]
        marks = {each.name: each.settings.get("baseline", {}) for rule in rules for each in (*rule.members, rule)}
        questions = {
            name: Question(
                QuestionKey(name, each.get("digest", ""), each.get("folded", "")),
                each.get("tags", ()),
                each.get("group"),
            )
            for name, each in tree["questions"].items()
        }
        anchor = tree["anchor"]
        return cls(
            rules=rules,
            max_drop=tree["max_drop"] / 100,
            must_pass=tree["must_pass"],
            questions=questions,
            baseline=Run.stored(tree["baseline_version"], tree["answers"], marks),
            anchor=Run.stored(anchor["version"], anchor["answers"], anchor["marks"]) if "marks" in anchor else None,
        )
