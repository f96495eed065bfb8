"""A definition's scorers, carried out by a model behind an API."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from calibration.identity import digest
from calibration.judges.cost import BYTES_PER_TOKEN, Size, Usage, tokens_in
from calibration.judges.definition import Definition
from calibration.judges.engine import Engine, Input, ScoreFields
from calibration.judges.failures import Delay
from calibration.judges.fingerprints import PROMPT_OPTION, TOOL, settings_digest
from calibration.judges.hosted.client import Asker, Client
from calibration.judges.hosted.connection import Connection, HostedModel
from calibration.judges.hosted.options import FEW_ALTERNATIVES, RequestOptions
from calibration.judges.kinds.choose import scorers_of
from calibration.judges.kinds.levels import RubricScorer
from calibration.judges.kinds.questions import TreeScorer
from calibration.judges.kinds.scorer import PromptScorer
from calibration.study.failure import Failure
from calibration.study.judge_name import JudgeName
from calibration.study.model import Study
from calibration.study.records import Item, Judge, Score, Turn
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

    def __init__(self, definition: Definition, study: Study, connection: Connection) -> None:
        scorers, model = scorers_of(definition, study.rubric), HostedModel(connection)
        super().__init__(model.full_name, scorers, model.price)
        keep = any(_ran_at_default_temperature(judge) for judge in study.judges if judge.model == self.model)
        self.request = RequestOptions(model, definition.options, weighted=definition.weighted, keep_temperature=keep)
        if any(
            FEW_ALTERNATIVES.items() <= judge.options.items() for judge in study.judges if judge.model == self.model
        ):
            self.request.settled = FEW_ALTERNATIVES
        self.client = Client(self.request)
        for name, value in self.request.dropped.items():
            self.warnings.append(f"{self.model} doesn't take {name}={value}, so it runs without.")
        if model.retirement:
            self.warnings.append(
                f"litellm lists {self.model} as retiring on {model.retirement}. Its threshold won't carry over to "
                "another model."
            )

    def fingerprint(self, scorer: PromptScorer, suffix: str) -> Judge:
        definition, criterion = scorer.definition, scorer.criterion
        name = JudgeName.parse(definition.name or f"{TOOL}/{scorer.metric}")
        wording = criterion.model_dump(mode="json", include={"question", "guidance", "needs", "levels", "anchors"})
        specimens = _SPECIMENS if scorer.on_pairs else _SPECIMENS[:1]
        prompts = [prompt.text for prompt in scorer.prompts(*specimens)]
        taught = [*definition.learned_from, *(example.question_id for example in definition.examples)]
        return Judge(
            name=str(JudgeName(name.base + suffix, name.label)),
            higher_is_better=criterion.scale.sign > 0 or not isinstance(scorer, RubricScorer | TreeScorer),
            tool=TOOL,
            model=self.model,
            options=self.request.options | {PROMPT_OPTION + criterion.name: digest([wording, prompts])},
            prompt_digest=settings_digest(definition, self.request.options, suffix),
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

    def judge(
        self, scorer: PromptScorer, items: Sequence[Item], usage: Usage, stop: threading.Event
    ) -> list[ScoreFields]:
        return scorer.judge(Asker(self.client, stop, usage), *items)

    def prepare(self) -> None:
        self.client.model.check()

    def as_run(self, judge: Judge) -> Judge:
        taken = {name: value for name, value in judge.options.items() if name not in self.request.refused}
        return replace(judge, options=taken | (self.request.settled if self.request.weighted else {}))

    def could_now_succeed(self, failed: Score) -> bool:
        if failed.failure is Failure.REPLY_CUT:
            return failed.reason != self.client.cut_off_reason
        # The window may have been widened on the server, where we can't see it.
        return failed.failure in (Failure.NO_REPLY, Failure.PROMPT_CUT)

    @property
    def setback(self) -> Delay | None:
        return self.client.setback

    def most_cost(self, size: Size) -> float:
        # No token is shorter than a byte, and a later prompt can hold the reply to an earlier one.
        replies = size.calls * self.request.most_reply_tokens
        prompts = BYTES_PER_TOKEN * size.prompt_tokens + replies - self.request.most_reply_tokens
        return self.price.of(prompts, replies) if self.price else 0.0

    def describe(self, size: Size, *, exact: bool) -> str:
        calls = counted(size.calls, "call") if exact else f"up to {counted(size.calls, 'call')}"
        tokens = float(f"{size.prompt_tokens + size.reply_tokens:.2g}")
        return f"To do: {calls} to {self.model}, about {tokens:,.0f} tokens."


def _ran_at_default_temperature(judge: Judge) -> bool:
    """Whether it is a judge of ours that got a temperature without asking for one, and so must go on getting it."""
    asked = judge.definition.get("options", {})
    return judge.tool == TOOL and "temperature" in judge.options and "temperature" not in asked
