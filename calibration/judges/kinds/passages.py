"""Judges of what was retrieved. None of them reads the answer."""

from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate
from typing import Any, ClassVar

from calibration.judges.engine import ScoreFields
from calibration.judges.kinds.scorer import PromptScorer, setting
from calibration.judges.prompts import Ask, Prompt, Reply, numbered
from calibration.study.failure import Failure
from calibration.study.records import Item
from calibration.wording import counted


class Relevance(Reply):
    reason: str
    relevant: bool


class Statement(Reply):
    statement: str
    in_passages: bool


class Statements(Reply):
    statements: list[Statement]


def _retrieval(item: Item, sees: Collection[str]) -> dict[str, Any]:
    """The answer's setting without its tool calls, so that versions with the same passages still share a verdict."""
    return setting(replace(item, steps=()), sees)


class PassageScorer(PromptScorer):
    reads_answer = False
    # The criterion that its scores are filed under, unless one of the rubric's lists this among its `metrics`.
    measures: ClassVar[str]

    @property
    def metric(self) -> str:
        return "passages"

    def _each_passage(self, item: Item, task: str) -> Prompt[Reply]:
        form = (
            '{"passage_1": {"reason": "<one short sentence>", "relevant": true | false}, <the same for each passage>}'
        )
        count = len(item.contexts)
        return Prompt(
            self.task(task), _retrieval(item, self.needs), form, numbered("passage", count, Relevance), 35 * count
        )

    def _verdicts(self, ask: Ask, item: Item) -> tuple[tuple[bool, ...], str]:
        verdicts = [verdict for _, verdict in ask(self.prompts(item)[0])]
        lines = (
            f"Passage {position}, {'yes' if verdict.relevant else 'no'}: {verdict.reason}"
            for position, verdict in enumerate(verdicts, start=1)
        )
        return tuple(verdict.relevant for verdict in verdicts), "\n".join(lines)


class RelevancyScorer(PassageScorer):
    """The share of the passages that help to answer the question."""

    measures = "context_relevance"

    @property
    def needs(self) -> Collection[str]:
        return ("passages",)

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        task = "Say of each passage whether it helps to answer the question. Being on the same topic is not enough."
        return [self._each_passage(items[0], task)]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        flags, reason = self._verdicts(ask, items[0])
        return [{"score": sum(flags) / len(flags), "reason": reason, "relevant_passages": flags}]


class PrecisionScorer(PassageScorer):
    """Average precision: 1 where the passages that the reference rests on come first."""

    suffixes = ("_precision",)
    measures = "context_precision"

    @property
    def needs(self) -> Collection[str]:
        return ("passages", "reference")

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        task = (
            "Say of each passage whether it is relevant, which here means that it backs part of the reference answer."
        )
        return [self._each_passage(items[0], task)]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        flags, reason = self._verdicts(ask, items[0])
        at_hits = [hits / rank for rank, hits in enumerate(accumulate(flags), start=1) if flags[rank - 1]]
        return [{"score": sum(at_hits) / max(1, len(at_hits)), "reason": reason}]


class RecallScorer(PassageScorer):
    """The share of the reference's statements that the passages hold. Retrieving nothing earns 0."""

    suffixes = ("_recall",)
    measures = "context_recall"

    @property
    def needs(self) -> Collection[str]:
        return ("reference",)

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        (item,) = items
        task = (
            "Split the reference answer into its statements of fact, and say of each whether the passages state it or "
            "it follows from them. A reference that only says that there is no answer has no statements."
        )
        form = '{"statements": [{"statement": "<statement>", "in_passages": true | false}, ...]}'
        material = _retrieval(item, ("passages", "reference"))
        return [Prompt(self.task(task), material, form, Statements, 30 + len(item.reference) // 2)]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        statements = ask(self.prompts(*items)[0]).statements
        if not statements:
            return [
                {"status": "not_applicable", "reason": Failure.MISSING_INPUT.reason("the reference states no facts.")}
            ]
        missing = [each.statement for each in statements if not (each.in_passages and items[0].contexts)]
        found = len(statements) - len(missing)
        summary = f"The passages hold {found} of the reference's {counted(len(statements), 'statement')}."
        reason = "\n".join([summary, *(f"Missing: {statement}" for statement in missing)])
        return [{"score": found / len(statements), "reason": reason}]
