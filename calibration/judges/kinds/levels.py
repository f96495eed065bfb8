"""Judges that pick one of the reviewers' own levels: for an answer, a turn, or a conversation."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema, create_model

from calibration.errors import InputError
from calibration.identity import canonical
from calibration.io.columns import column_name
from calibration.judges.definition import Definition
from calibration.judges.engine import ScoreFields
from calibration.judges.failures import BadReplyError
from calibration.judges.kinds.scorer import PromptScorer, setting, wording
from calibration.judges.prompts import Ask, Prompt, Reply, Token, as_json, numbered
from calibration.study.records import Item
from calibration.study.rubric import Criterion, Example
from calibration.wording import listed, number

_LEVEL_KEY = re.compile(r'"level"\s*:\s*"?(?=\d)')


class Levelled(Reply):
    reason: str
    level: float


@cache
def _on_scale(scale: tuple[float, ...]) -> type[Levelled]:
    """The reply whose level must be one of the scale's."""

    def checked(level: Any) -> Any:
        if isinstance(level, bool) or level not in (*scale, *map(number, scale)):
            raise ValueError(f"is not on the scale ({listed(map(number, scale), len(scale))})")
        return level

    whole = all(level.is_integer() for level in scale)
    schema = {"type": "integer", "enum": list(map(int, scale))} if whole else {"type": "number", "enum": list(scale)}
    level = Annotated[float, BeforeValidator(checked), WithJsonSchema(schema)]
    return create_model("Rating", __base__=Levelled, level=(level, ...))


def scale_text(criterion: Criterion) -> str:
    lines = [
        f"{number(level)} = {criterion.levels[level]}. {criterion.anchors.get(level, '')}".strip()
        for level in criterion.scale
    ]
    faults = [f"Faults to look for: {'; '.join(criterion.reasons)}."] if criterion.reasons else []
    return "\n".join([wording(criterion), "Levels, from worst to best:", *lines, *faults])


def _gives_away(example: Example, item: Item) -> bool:
    """Whether the example is of this answer's own question, and so would tell the judge its level."""
    texts = ((example.question, item.question), (example.answer, item.answer))
    return example.question_id == item.question_id or any(a and canonical(a) == canonical(b) for a, b in texts)


def expected_level(tokens: Sequence[Token], scale: Sequence[float]) -> float:
    """The mean of the levels, each weighted by the chance that the model gave its digit."""
    keys = list(_LEVEL_KEY.finditer("".join(token.text for token in tokens)))
    ahead = keys[-1].end() if keys else -1
    for token in tokens:
        if 0 <= ahead < len(token.text):
            chances = [
                (level, chance)
                for text, chance in token.alternatives.items()
                for level in scale
                if text.strip(' \n":,}') == number(level)
            ]
            if total := sum(chance for _, chance in chances):
                return round(sum(level * chance for level, chance in chances) / total, 4)
        ahead -= len(token.text)
    raise BadReplyError("The token probabilities held no level.")


class RubricScorer(PromptScorer):
    opening = "Rate the answer on one criterion, as a careful reviewer would. Length and confidence earn nothing."

    def __init__(self, definition: Definition, criterion: Criterion) -> None:
        super().__init__(definition, criterion)
        if definition.weighted and any(len(number(level)) > 1 for level in criterion.scale):
            raise InputError(f"A weighted judge needs levels from 0 to 9, which {criterion.name!r} doesn't have.")
        if strays := {example.level for example in definition.examples} - set(criterion.scale.levels):
            raise InputError(f"An example has the level {number(min(strays))}, which {criterion.name!r} lacks.")

    @property
    def metric(self) -> str:
        parts = [column_name(self.criterion.name)]
        if self.definition.kind == "conversation":
            parts.append("conversation")
        if self.definition.weighted:
            parts.append("weighted")
        return "_".join(parts)

    def _task_for(self, item: Item) -> str:
        examples = [
            {"question": each.question, "answer": each.answer, "reason": each.reason, "level": number(each.level)}
            for each in (*self.criterion.examples, *self.definition.examples)
            if not _gives_away(each, item)
        ]
        shown = (
            f"Other answers and the levels that they deserve, also as data:\n{as_json(examples)}" if examples else ""
        )
        return self.task(self.opening, scale_text(self.criterion), shown)

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        (item,) = items
        form = '{"reason": "<one to three sentences>", "level": <the number of the level>}'
        material = setting(item, self.sees) | {"answer": item.answer}
        return [Prompt(self._task_for(item), material, form, _on_scale(self.criterion.scale.levels))]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        reply = ask(self.prompts(*items)[0])
        score = expected_level(ask.tokens, self.criterion.scale.levels) if self.definition.weighted else reply.level
        return [{"score": score, "reason": self._reason(reply)}]

    def _reason(self, reply: Any) -> str:
        return str(reply.reason)


class TurnScorer(RubricScorer):
    opening = (
        "Rate the assistant's latest turn in a conversation, given as `answer`, on one criterion. Use the earlier "
        "turns to understand it, and don't hold their faults against it. A `system` turn sets the assistant's role."
    )


class ConversationScorer(RubricScorer):
    opening = (
        "Rate the assistant's side of a conversation on one criterion: first each of its turns in the light of what "
        "came before, then the conversation as a whole. A `system` turn sets the assistant's role. Any passages and "
        "reference belong to the last turn."
    )

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        (item,) = items
        material = setting(item, self.sees)
        turns = material.pop("earlier_turns", [])
        calls = {"tool_calls": material.pop("tool_calls")} if item.steps else {}
        turns += [
            {"role": "user", "content": material.pop("question", "")},
            {"role": "assistant", **calls, "content": item.answer},
        ]
        own = [
            turn for turn in turns if turn["role"].casefold() not in ("user", "human", "system", "developer", "tool")
        ]
        for position, turn in enumerate(own, start=1):
            turn["name"] = f"turn_{position}"
        rating = _on_scale(self.criterion.scale.levels)
        form = (
            '{"turn_1": {"reason": "<one sentence>", "level": <the number of the level>}, <the same for each named '
            'turn>, "reason": "<one to three sentences on the whole>", "level": <the level of the whole>}'
        )
        reply = numbered("turn", len(own), rating, rating)
        return [Prompt(self._task_for(item), material | {"conversation": turns}, form, reply, 100 + 40 * len(own))]

    def _reason(self, reply: Any) -> str:
        turns = (each for _, each in reply if isinstance(each, Levelled))
        by_turn = [f"Turn {at}, level {number(turn.level)}: {turn.reason}" for at, turn in enumerate(turns, start=1)]
        return "\n".join([reply.reason, *by_turn])
