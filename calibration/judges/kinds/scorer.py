"""What every kind of model judge has in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any

from calibration.judges.definition import Definition
from calibration.judges.engine import ScoreFields, Scorer
from calibration.judges.prompts import Ask, Prompt, by_number
from calibration.study.records import Item, ToolCall, Turn
from calibration.study.rubric import Criterion


class PromptScorer(Scorer, ABC):
    """A scorer that asks a model. `items` is one answer, or the two of a pair."""

    def __init__(self, definition: Definition, criterion: Criterion) -> None:
        super().__init__(criterion)
        self.definition = definition

    @property
    @abstractmethod
    def metric(self) -> str:
        """The judge's name where the user gives none."""

    @abstractmethod
    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        """The most that it would ask, with a stand-in for whatever depends on a reply."""

    @abstractmethod
    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        """One finding for each suffix, or for each order of a pair."""

    @property
    def sees(self) -> Collection[str]:
        """What is shown beside the question and the answer.

        That is what reviewers see, but a criterion which goes by the passages alone isn't tempted by a reference.
        """
        if self.definition.sees is not None:
            return self.definition.sees
        return ("passages",) if self.criterion.needs == ("passages",) else ("passages", "reference")

    def task(self, *paragraphs: str) -> str:
        """A prompt's instructions: these paragraphs, then the definition's guidance."""
        if guidance := self.definition.guidance.strip():
            paragraphs += (f"Further guidance:\n{guidance}",)
        return "\n\n".join(filter(None, paragraphs))


def setting(item: Item, sees: Collection[str] = ()) -> dict[str, Any]:
    """All that a judge may know of an answer but its text. Ids, tags, the version and the model are never sent."""
    known = {
        "earlier_turns": [_turn(turn) for turn in item.history],
        "passages": by_number("passage", item.contexts) if "passages" in sees else None,
        "reference_answer": item.reference if "reference" in sees else None,
        "question": item.question,
        "tool_calls": [_tool_call(step) for step in item.steps],
    }
    return {name: value for name, value in known.items() if value}


def _turn(turn: Turn) -> dict[str, Any]:
    calls = {"tool_calls": [_tool_call(step) for step in turn.steps]} if turn.steps else {}
    return {"role": turn.role, **calls, "content": turn.content}


def _tool_call(step: ToolCall) -> dict[str, Any]:
    said = {"said_before": step.said} if step.said else {}
    error = {"error": step.error} if step.error else {}
    return {**said, "name": step.name, "arguments": step.arguments, "result": step.result, **error}


def wording(criterion: Criterion) -> str:
    return "\n".join(filter(None, [f"Criterion: {criterion.question}", criterion.guidance]))
