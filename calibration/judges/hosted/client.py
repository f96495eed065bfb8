"""Calls to a model through litellm: options, prices, retries, and errors without keys in them."""

import json
import logging
import math
import os
import re
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cache
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential_jitter

from calibration.errors import InputError
from calibration.judges.cost import Price, Usage, tokens_in
from calibration.judges.errors import BadReplyError, NoReplyError, StoppedError
from calibration.judges.prompts import Prompt, R, Token
from calibration.wording import excerpt

USUAL_OPTIONS = {"temperature": 0, "max_tokens": 2048}
MAX_PAUSE_SECONDS = 120
_WEIGHTED = {"logprobs": True, "top_logprobs": 10}
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_NO_KEY = "none"


@cache
def _litellm() -> Any:
    # Otherwise it downloads two lists from GitHub, and loads any .env above the installed package.
    os.environ.update(
        LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True", LITELLM_MODE="PRODUCTION"
    )
    litellm: Any = import_module("litellm")
    litellm.suppress_debug_info = True
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    return litellm


@dataclass(frozen=True, kw_only=True)
class Connection:
    """How to reach a model. Only its name is part of a judge's fingerprint, or ever stored."""

    model: str
    api_base: str | None = field(default=None, repr=False)
    # False for an address that isn't trusted with the environment's keys.
    with_key: bool = True
    price: Price | None = None
    timeout: float = 120
    retries: int = 4


class Client:
    """One model under one set of options. Threads share it, and so wait out a rate limit together."""

    def __init__(self, connection: Connection, options: Mapping[str, Any], *, weighted: bool = False) -> None:
        self.connection, self.weighted, self.model = connection, weighted, connection.model.strip()
        self._name, self._provider = self._known_provider()
        self.options: dict[str, Any] = {}
        for name, value in {**options, **USUAL_OPTIONS, **options}.items():
            if self._takes({name: value}):
                self.options[name] = value
        self.dropped = {name: value for name, value in {**USUAL_OPTIONS, **options}.items() if name not in self.options}
        if weighted and not self._takes(_WEIGHTED):
            raise InputError(f"{self.model} gives no token probabilities, so it can't be a weighted judge.")
        self._takes_schema = self._takes({"response_format": {"type": "json_object"}})
        self.price = connection.price or self._listed_price()
        self._not_before = 0.0

    def _known_provider(self) -> tuple[str, str]:
        base = self.connection.api_base
        if base is not None and not _is_address(base):
            raise InputError("The model's address must be like http://127.0.0.1:8080/v1, or start with https://.")
        if self.model and "://" not in self.model:
            with suppress(_litellm().BadRequestError):
                return _litellm().get_llm_provider(self.model)[:2]  # type: ignore[no-any-return]
        raise InputError(
            f"litellm knows no provider for the model {excerpt(self.model)!r}. Name it as provider/model; on a server "
            "of your own, that is openai/NAME, with the server's address."
        )

    def _takes(self, options: Mapping[str, Any]) -> bool:
        """Whether the model takes these too. Left to drop them, litellm would make the fingerprint wrong."""
        litellm = _litellm()
        try:
            litellm.get_optional_params(self._name, custom_llm_provider=self._provider, **self.options, **options)
        except litellm.UnsupportedParamsError:
            return False
        except (litellm.BadRequestError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{self.model} can't take {dict(options)}: {excerpt(str(error), 200)}") from None
        return True

    def _listed_price(self) -> Price | None:
        prices = _litellm().model_cost
        known = prices.get(f"{self._provider}/{self._name}") or prices.get(self._name) or {}
        each: list[Any] = [known.get(f"{side}_cost_per_token") for side in ("input", "output")]
        return None if None in each else Price(*(1e6 * price for price in each))

    @property
    def most_reply_tokens(self) -> int:
        return int(self.options.get("max_tokens", USUAL_OPTIONS["max_tokens"]))

    def key_argument(self) -> dict[str, str]:
        """A stand-in key, where the server is to get none: the client library insists on one.

        litellm finds real keys itself. Raises `InputError` if a provider's is missing.
        """
        found = _litellm().validate_environment(self.model)
        missing = [] if found["keys_in_environment"] else found["missing_keys"]
        lacks_key = bool(missing) and all(name.endswith("_API_KEY") for name in missing)
        if lacks_key and not self.connection.api_base:
            raise InputError(f"{self.model} needs a key. Set {' or '.join(missing)} in the environment.")
        return {"api_key": _NO_KEY} if lacks_key or not self.connection.with_key else {}

    def complete(self, prompt: Prompt[Any], stop: threading.Event) -> tuple[Any, float]:
        """litellm's response, and the seconds that the attempt which got it took."""
        retrying = Retrying(
            retry=retry_if_exception(lambda error: isinstance(error, NoReplyError) and error.transient),
            stop=stop_after_attempt(self.connection.retries + 1),
            wait=wait_exponential_jitter(multiplier=0.5, max=30, jitter=0.5),
            sleep=lambda seconds: _wait(stop, seconds),
            reraise=True,
        )
        return retrying(self._attempt, prompt, stop)

    def _attempt(self, prompt: Prompt[Any], stop: threading.Event) -> tuple[Any, float]:
        while (pause := self._not_before - time.monotonic()) > 0:
            _wait(stop, pause)
        arguments = self.options | self.key_argument() | (_WEIGHTED if self.weighted else {})
        if self._takes_schema:
            schema = {"name": prompt.reply.__name__, "schema": json.loads(prompt.schema), "strict": True}
            arguments["response_format"] = {"type": "json_schema", "json_schema": schema}
        started = time.monotonic()
        try:
            response = _litellm().completion(
                model=self.model,
                messages=prompt.messages,
                api_base=self.connection.api_base,
                timeout=self.connection.timeout,
                max_retries=0,
                **arguments,
            )
        except Exception as error:
            raise self._explained(error) from None
        return response, time.monotonic() - started

    def _explained(self, error: Exception) -> Exception:
        """Classify a failed call: an `InputError` where every other call would fail too, else a `NoReplyError`."""
        litellm, status = _litellm(), getattr(error, "status_code", 500)
        said = self._without_secrets(re.sub(r"^(litellm\.\w+: |\w+Error: |\w+Exception - )+", "", str(error)))
        said = said.partition("Traceback (most")[0].strip()
        if status == 401:
            # Providers quote part of the key here.
            return InputError(f"{self.model} refused the key (401). Check the one in the environment.")
        if status in (402, 403, 404) or "exceeded your current quota" in said:
            return InputError(f"{self.model} can't be used ({status}): {said}")
        if isinstance(error, litellm.Timeout):
            return NoReplyError(f"timed out after {self.connection.timeout:g} s.", transient=True)
        if isinstance(error, litellm.APIConnectionError) or "Connection error" in said:
            return NoReplyError(f"the connection failed. {said}", transient=True)
        if (pause := _retry_after(error)) > MAX_PAUSE_SECONDS:
            return InputError(f"{self.model} asks for a pause of {pause:,.0f} s ({status}).")
        self._not_before = max(self._not_before, time.monotonic() + pause)
        text_at_fault = isinstance(error, litellm.ContextWindowExceededError | litellm.ContentPolicyViolationError)
        transient = status in (409, 429) or status >= 500
        return NoReplyError(f"the server answered {status}. {said}", transient=transient, text_at_fault=text_at_fault)

    def _without_secrets(self, text: str) -> str:
        secrets = [value for name, value in os.environ.items() if _SECRET_NAME.search(name) and len(value) >= 8]
        if base := self.connection.api_base:
            secrets += filter(None, [base, urlsplit(base).password, urlsplit(base).query])
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "[hidden]")
        return excerpt(text.encode(errors="replace").decode(), 300)

    def cost_of(self, response: Any, prompt: Prompt[Any]) -> float | None:
        if self.price is None:
            return None
        # litellm's own figure knows of cached tokens and price tiers.
        if not self.connection.price and (listed := response._hidden_params.get("response_cost")):
            return float(listed)
        usage = getattr(response, "usage", None)
        if usage and usage.prompt_tokens:
            return self.price.of(usage.prompt_tokens, usage.completion_tokens)
        return self.price.of(tokens_in(prompt.text), prompt.reply_tokens)


def _is_address(text: str) -> bool:
    with suppress(ValueError):
        place = urlsplit(text)
        return place.scheme in ("http", "https") and bool(place.hostname) and place.port != 0
    return False


def _wait(stop: threading.Event, seconds: float) -> None:
    if stop.wait(seconds):
        raise StoppedError


def _retry_after(error: Exception) -> float:
    said = (getattr(error, "litellm_response_headers", None) or {}).get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(said))
    with suppress(ValueError):
        return parsedate_to_datetime(said).timestamp() - time.time()
    return 0.0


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
        if (cost := self.client.cost_of(response, prompt)) is not None:
            self.usage.cost = (self.usage.cost or 0) + cost
        if not response.choices:
            raise BadReplyError("The reply was empty.")
        choice = response.choices[0]
        if choice.finish_reason == "length":
            most = self.client.most_reply_tokens
            raise BadReplyError(f"The reply was cut off. The option max_tokens allows it {most:,} tokens.")
        if choice.finish_reason == "content_filter":
            raise BadReplyError("The provider's content filter withheld the reply.")
        reply = prompt.read(choice.message.content or "")
        if self.client.weighted:
            self.tokens = self._tokens_of(choice)
        return reply

    def _tokens_of(self, choice: Any) -> list[Token]:
        if not (tokens := getattr(getattr(choice, "logprobs", None), "content", None)):
            raise InputError(f"{self.client.model} sent no token probabilities, so it can't be a weighted judge.")
        return [
            Token(each.token, {one.token: math.exp(one.logprob) for one in (each, *(each.top_logprobs or ()))})
            for each in tokens
        ]
