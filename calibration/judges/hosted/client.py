"""Calls to a model through litellm, and the checks on what comes back."""

import math
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from calibration.errors import InputError
from calibration.judges.cost import Usage, tokens_in
from calibration.judges.failures import BadReplyError, Delay, TransientError
from calibration.judges.hosted.library import litellm
from calibration.judges.hosted.options import RequestOptions
from calibration.judges.hosted.pacing import Pacer
from calibration.judges.hosted.provider_errors import meaning_of, refusal_in
from calibration.judges.prompts import Prompt, R, Token
from calibration.study.failure import Failure

_USUAL_WINDOWS = tuple(2**power for power in range(10, 18))
# A server that cuts a prompt keeps its window's worth, give or take a few tokens of its own.
_WINDOW_SLACK = 4


class Client:
    """One model under one set of options. The threads of a run share it."""

    def __init__(self, request: RequestOptions) -> None:
        self.request, self.model = request, request.model
        self.pacer = Pacer(self.model.full_name, self.model.connection.retries)
        # Why the latest attempt failed, while it is being tried again.
        self.setback: Delay | None = None

    def complete(self, prompt: Prompt[Any], stop: threading.Event) -> tuple[Any, float]:
        """litellm's response, and the seconds that the attempt which got it took."""
        return self.pacer.call(lambda: self._attempt(prompt), stop)

    def _attempt(self, prompt: Prompt[Any]) -> tuple[Any, float]:
        connection, arguments, started = self.model.connection, self.request.arguments(prompt), time.monotonic()
        try:
            response = litellm().completion(
                model=self.model.full_name,
                messages=prompt.messages,
                api_base=connection.api_base,
                timeout=connection.timeout,
                max_retries=0,
                **self.model.key_argument,
                **arguments,
            )
        except Exception as error:
            refusal = refusal_in(error)
            meaning = meaning_of(error, refusal, self.model)
        else:
            self.setback = None
            return response, time.monotonic() - started
        if refusal and self.request.adapt(arguments, refusal):
            return self._attempt(prompt)
        if isinstance(meaning, TransientError):
            self.setback = Delay(refusal.status if refusal else "no response", f"Trying again: {meaning}")
            self.pacer.pause(refusal.pause if refusal else 0)
        raise meaning

    def cost_of(self, response: Any, prompt: Prompt[Any]) -> float | None:
        price = self.model.price
        if price is None:
            return None
        # litellm's own figure knows of cached tokens and price tiers.
        if not self.model.connection.price and (listed := response._hidden_params.get("response_cost")):
            return float(listed)
        usage = getattr(response, "usage", None)
        if usage and usage.prompt_tokens:
            return price.of(usage.prompt_tokens, usage.completion_tokens)
        return price.of(tokens_in(prompt.text), prompt.reply_tokens)

    @property
    def cut_off_reason(self) -> str:
        limit = self.request.options.get("max_tokens")
        return Failure.REPLY_CUT.reason(
            f"The option max_tokens allows it {limit:,} tokens." if limit else "The option max_tokens is unset."
        )

    def was_cut(self, prompt: Prompt[Any], tokens_read: int) -> bool:
        """Whether the server read only part of the prompt, as Ollama does without a word."""
        sent = " ".join(message["content"] for message in prompt.messages)
        # No word is less than one token.
        surely_more = len(sent.split()) > tokens_read
        windows = (self.request.window, self.request.window // 2) if self.request.window else _USUAL_WINDOWS
        fills_window = any(abs(tokens_read - window) <= _WINDOW_SLACK for window in windows)
        if self.model.provider.startswith("ollama"):
            return surely_more or (fills_window and tokens_in(sent) > tokens_read)
        return surely_more and fills_window


@dataclass
class Asker:
    """Puts the prompts of one judging to a model, and adds up what they take."""

    client: Client
    stop: threading.Event
    usage: Usage
    tokens: Sequence[Token] = ()

    def __call__(self, prompt: Prompt[R]) -> R:
        response, seconds = self.client.complete(prompt, self.stop)
        self.usage.calls += 1
        self.usage.seconds += seconds
        self.usage.answered_by = str(response.model or "").removeprefix(f"{self.client.model.provider}/")[:200]
        if (cost := self.client.cost_of(response, prompt)) is not None:
            self.usage.cost = (self.usage.cost or 0) + cost
        self._check_whole(response, prompt)
        choice = response.choices[0]
        reply = prompt.read(choice.message.content or "")
        if self.client.request.weighted:
            self.tokens = self._tokens_of(choice)
        return reply

    def _check_whole(self, response: Any, prompt: Prompt[Any]) -> None:
        """Raise `BadReplyError` unless the model read all of the prompt, and finished its reply."""
        tokens_read = getattr(getattr(response, "usage", None), "prompt_tokens", 0)
        if tokens_read and self.client.was_cut(prompt, tokens_read):
            guess = round(tokens_in(prompt.text))
            raise BadReplyError(
                Failure.PROMPT_CUT.value,
                "Give the server a wider window: for ollama_chat/NAME, set num_ctx with `--option "
                f"num_ctx={_roomy(guess)}`.",
                detail=f"The server read {tokens_read:,} of about {guess:,} tokens.",
            )
        if not response.choices:
            raise BadReplyError("The reply was empty.")
        choice = response.choices[0]
        if choice.finish_reason == "length":
            more = 4 * self.client.request.most_reply_tokens
            raise BadReplyError(
                self.client.cut_off_reason,
                f"Reasoning counts too: set max_tokens with `--option max_tokens={more}`. The good scores are kept.",
            )
        if refusal := getattr(choice.message, "refusal", None):
            raise BadReplyError("The model refused.", detail=f"It said: {self.client.model.without_secrets(refusal)}")
        if choice.finish_reason == "content_filter":
            raise BadReplyError("The provider's content filter withheld the reply.")

    def _tokens_of(self, choice: Any) -> list[Token]:
        if not (tokens := getattr(getattr(choice, "logprobs", None), "content", None)):
            model = self.client.model.full_name
            raise InputError(f"{model} sent no token probabilities, so it can't be a weighted judge.")
        return [
            Token(each.token, {one.token: math.exp(one.logprob) for one in (each, *(each.top_logprobs or ()))})
            for each in tokens
        ]


def _roomy(tokens: int) -> int:
    """A power of two with room for so many tokens, a poor guess of them, and the reply."""
    return 1 << math.ceil(math.log2(1.3 * tokens + 1024))
