"""Which of two answers is better, asked in both orders."""

from typing import Any

from calibration.io.columns import column_name
from calibration.judges.engine import ScoreFields
from calibration.judges.kinds.scorer import PromptScorer, setting, wording
from calibration.judges.prompts import Ask, Prompt, Reply
from calibration.study.records import Choice, Item

_OPENING = (
    "Say which of two answers to one question is better on one criterion. Their order means nothing, and length and "
    "confidence earn nothing."
)
_EACH_ANSWERS_OWN = ("passages", "tool_calls")


class Pick(Reply):
    reason: str
    choice: Choice


class PairScorer(PromptScorer):
    on_pairs = True

    @property
    def metric(self) -> str:
        return f"{column_name(self.criterion.name)}_pairs"

    def _prompt(self, first: Item, second: Item) -> Prompt[Pick]:
        settings = [setting(item, self.sees) for item in (first, second)]
        # A question or reference that only one file recorded belongs to both.
        shared = {name: value for each in settings for name, value in each.items() if name not in _EACH_ANSWERS_OWN}
        shared = {name: value for name, value in shared.items() if all(s.get(name, value) == value for s in settings)}
        if first.contexts == second.contexts and "passages" in settings[0]:
            shared["passages"] = settings[0]["passages"]
        material = dict(sorted(shared.items()))
        for side, item, own in zip("ab", (first, second), settings, strict=True):
            material[side] = {name: value for name, value in own.items() if name not in shared} | {
                "answer": item.answer
            }
        form = '{"reason": "<one to three sentences>", "choice": "a" | "b" | "tie"}'
        return Prompt(self.task(_OPENING, wording(self.criterion)), material, form, Pick)

    def prompts(self, *items: Item) -> list[Prompt[Any]]:
        return [self._prompt(*items), self._prompt(*reversed(items))]

    def judge(self, ask: Ask, *items: Item) -> list[ScoreFields]:
        return [dict(ask(prompt)) for prompt in self.prompts(*items)]
