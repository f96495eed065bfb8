"""A definition's scorers, carried out by a model behind an API."""

import threading
from collections.abc import Sequence

from calibration.io.files import digest
from calibration.judges.cost import BYTES_PER_TOKEN, Size, Usage, estimate_sentence, tokens_in
from calibration.judges.definition import Definition
from calibration.judges.engine import Engine, Finding, Input
from calibration.judges.fingerprints import PROMPT_OPTION, TOOL
from calibration.judges.hosted.client import Asker, Client, Connection
from calibration.judges.kinds.choose import scorers_of
from calibration.judges.kinds.scorer import PromptScorer
from calibration.study.judge_name import JudgeName
from calibration.study.records import Item, Judge, Turn
from calibration.study.rubric import Rubric
from calibration.wording import counted

# Prompts are digested as they would be sent for these, so no change of wording or layout can go unnoticed.
_SPECIMENS = tuple(
    Item(
        id=side,
        question_id="\0",
        version=side,
        history=(Turn("user", "\0"), Turn("assistant", "\0")),
        question="\0",
        answer=f"\0{side}",
        contexts=(side,),
        reference="\0",
    )
    for side in "ab"
)


class HostedEngine(Engine[PromptScorer]):
    remote = True

    def __init__(self, definition: Definition, rubric: Rubric, connection: Connection) -> None:
        scorers = scorers_of(definition, rubric)
        self.client = Client(connection, definition.options, weighted=definition.weighted)
        super().__init__(self.client.model, scorers, self.client.price)
        self.warnings += [
            f"{self.model} doesn't take {name}={value}, so it runs without."
            for name, value in self.client.dropped.items()
        ]

    def fingerprint(self, scorer: PromptScorer, suffix: str) -> Judge:
        definition, criterion = scorer.definition, scorer.criterion
        name = JudgeName.parse(definition.name or f"{TOOL}/{scorer.metric}")
        own = definition.model_dump(
            mode="json", exclude_defaults=True, exclude={"name", "criteria", "options", "improves"}
        )
        wording = criterion.model_dump(mode="json", include={"question", "guidance", "needs", "levels", "anchors"})
        specimens = _SPECIMENS if scorer.on_pairs else _SPECIMENS[:1]
        prompts = [prompt.text for prompt in scorer.prompts(*specimens)]
        # The options are digested too, since one that only one side has counts as no difference.
        options = {key: float(value) if type(value) is int else value for key, value in self.client.options.items()}
        taught = [*definition.learned_from, *(example.question_id for example in definition.examples)]
        return Judge(
            name=str(JudgeName(name.base + suffix, name.label)),
            higher_is_better=True,
            tool=TOOL,
            model=self.model,
            options=self.client.options | {PROMPT_OPTION + criterion.name: digest([wording, prompts])},
            prompt_digest=digest([own, options, suffix]),
            definition=definition.to_store(),
            learned_from=tuple(dict.fromkeys(filter(None, taught))),
        )

    def input_of(self, scorer: PromptScorer, items: Sequence[Item]) -> Input:
        prompts = scorer.prompts(*items)
        size = Size(
            calls=len(prompts),
            prompt_tokens=sum(tokens_in(prompt.text) for prompt in prompts),
            reply_tokens=sum(prompt.reply_tokens for prompt in prompts),
        )
        # The material alone: which examples are left out depends on ids, and the rest is in the fingerprint.
        return Input([prompt.material for prompt in prompts], size)

    def judge(self, scorer: PromptScorer, items: Sequence[Item], usage: Usage, stop: threading.Event) -> list[Finding]:
        return scorer.judge(Asker(self.client, stop, usage), *items)

    def prepare(self) -> None:
        self.client.key_argument()

    def most_cost(self, size: Size) -> float:
        # No token is shorter than a byte, and a later prompt can hold the reply to an earlier one.
        replies = size.calls * self.client.most_reply_tokens
        prompts = BYTES_PER_TOKEN * size.prompt_tokens + replies - self.client.most_reply_tokens
        return self.price.of(prompts, replies) if self.price else 0.0

    def describe(self, size: Size, *, exact: bool) -> str:
        calls = counted(size.calls, "call") if exact else f"up to {counted(size.calls, 'call')}"
        tokens = float(f"{size.prompt_tokens + size.reply_tokens:.2g}")
        cost = self.price.of(size.prompt_tokens, size.reply_tokens) if self.price else None
        return f"To do: {calls} to {self.model}, about {tokens:,.0f} tokens. {estimate_sentence(cost)}"
