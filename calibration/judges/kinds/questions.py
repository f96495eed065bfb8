"""Judges made of yes/no questions: whether an answer declines, and decision trees."""

from collections.abc import Collection
from typing import Any

from calibration.errors import InputError
from calibration.io.columns import column_name
from calibration.judges.definition import Branch, Definition
from calibration.judges.engine import ScoreFields
from calibration.judges.kinds.scorer import PromptScorer, setting
from calibration.judges.prompts import Ask, Prompt, Reply
from calibration.study.records import Item
from calibration.study.rubric import Criterion

_DECLINES = (
    "Does the answer decline? It declines if it says that it doesn't know, or that the information is not available, "
    "and ventures no answer; it may still apologise, or say where else to ask. It does not decline if it answers "
    "any of the question, or admits doubt and then guesses. Leave aside whether declining was right."
)


class YesOrNo(Reply):
    reason: str
    yes: bool


def _question(scorer: PromptScorer, question: str, item: Item, sees: Collection[str]) -> Prompt[YesOrNo]:
    task = scorer.task("Answer one yes/no question about the answer in the data.", f"Question: {question}")
    form = '{"reason": "<one or two sentences>", "yes": true | false}'
    return Prompt(task, setting(item, sees) | {"answer": item.answer}, form, YesOrNo, 60)


class DeclinesScorer(PromptScorer):
    """1 if the answer says that it doesn't know, else 0."""

    @property
    def metric(self) -> str:
        return "declines"

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        return [_question(self, _DECLINES, items[0], ())]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        reply = ask(self.prompts(*items)[0])
        return [{"score": float(reply.yes), "reason": reply.reason}]


class TreeScorer(PromptScorer):
    """Follows a tree of questions to a level.

    It asks one at a time, so that the model can't see which level a reply leads to.
    """

    def __init__(self, definition: Definition, criterion: Criterion, tree: Branch) -> None:
        super().__init__(definition, criterion)
        self.tree = tree
        try:
            self.levels = {leaf: criterion.scale.parse(leaf) for leaf in tree.leaves}
        except ValueError as error:
            raise InputError(f"An end of the tree is no level: {error}") from None

    @property
    def metric(self) -> str:
        return f"{column_name(self.criterion.name)}_tree"

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        return [_question(self, question, items[0], self.sees) for question in self.tree.longest_path]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        place: Branch | str = self.tree
        path = []
        while isinstance(place, Branch):
            reply = ask(_question(self, place.question, items[0], self.sees))
            path.append(f"{place.question.strip()} {'Yes' if reply.yes else 'No'}: {reply.reason}")
            place = place.yes if reply.yes else place.no
        return [{"score": self.levels[place], "reason": "\n".join(path)}]
