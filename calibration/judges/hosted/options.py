"""The options and the reply format of a request: what was asked for, made fit for the model."""

import json
import re
import threading
from collections.abc import Mapping
from typing import Any

from calibration.errors import InputError
from calibration.judges.definition import UNSET, WINDOW
from calibration.judges.hosted.connection import HostedModel
from calibration.judges.hosted.library import litellm
from calibration.judges.hosted.provider_errors import Refusal
from calibration.judges.prompts import Prompt
from calibration.wording import excerpt

# They are part of every fingerprint that doesn't set them, so these values never change.
DEFAULTS = {"temperature": 0, "max_tokens": 2048}
_WEIGHTED = {"logprobs": True, "top_logprobs": 10}
# Some models allow no more. It changes a weighted score a little, so the fingerprint then has it.
FEW_ALTERNATIVES = {"top_logprobs": 5}
# For a model that decides by itself how long to think.
_ROOM_TO_THINK = 16_384
# From the strictest down. The prompt gives the form in words too, and every reply is checked.
_FORMATS = ("json_schema", "json_object", None)
# Google warns that from Gemini 3 on, a temperature under 1 can make a model loop.
_WANTS_OWN_TEMPERATURE = re.compile(r"gemini-(?:[3-9]|\d\d|[a-z-]+-latest)\b")
_MOST_REPLY_TOKENS_OF_ANY_MODEL = 128_000


class RequestOptions:
    """`options` holds what shapes the replies, and so belongs in the judge's fingerprint.

    With `keep_temperature`, the default is sent even to a model that advises against it.
    """

    def __init__(
        self, model: HostedModel, asked: Mapping[str, Any], *, weighted: bool = False, keep_temperature: bool = False
    ) -> None:
        self.model, self.asked, self.weighted = model, asked, weighted
        self.options: dict[str, Any] = {}
        # What litellm knows that the model doesn't take.
        self.dropped: dict[str, Any] = {}
        # Defaults that the provider turned down once the run had started.
        self.refused: set[str] = set()
        # What it has to be sent in their place.
        self.settled: dict[str, Any] = {}
        # What was asked for goes first, since a default gives way to it.
        for name, value in {**asked, **DEFAULTS, **asked}.items():
            if value != UNSET and name != WINDOW:
                (self.options if self._takes({name: value}) else self.dropped)[name] = value
        self._make_room_for_thinking()
        if "temperature" not in asked and not keep_temperature and _WANTS_OWN_TEMPERATURE.search(model.name):
            self.options.pop("temperature", None)
            self.dropped.pop("temperature", None)
        self.window: int | None = asked.get(WINDOW)
        if self.window and not model.provider.startswith("ollama"):
            raise InputError(f"{WINDOW} is an option of Ollama's. Name the model as ollama_chat/NAME to set it.")
        if weighted and not self._takes(_WEIGHTED):
            raise InputError(f"{model.full_name} gives no token probabilities, so it can't be a weighted judge.")
        self._format = _FORMATS[0] if self._takes({"response_format": {"type": "json_object"}}) else None
        self._limit_name = "max_tokens"
        self._adapting = threading.Lock()

    def _as_sent(self, more: Mapping[str, Any]) -> Mapping[str, Any]:
        name, provider = self.model.name, self.model.provider
        return dict(litellm().get_optional_params(name, custom_llm_provider=provider, **self.options, **more))

    def _takes(self, more: Mapping[str, Any]) -> bool:
        """Whether the model takes these too. Left to drop them, litellm would make the fingerprint wrong."""
        try:
            self._as_sent(more)
        except litellm().UnsupportedParamsError:
            return False
        except (litellm().BadRequestError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{self.model.full_name} can't take {dict(more)}: {excerpt(str(error), 200)}") from None
        return True

    def _make_room_for_thinking(self) -> None:
        """Claude and Gemini think within `max_tokens`, and Claude only at its own temperature."""
        sent = self._as_sent({})
        thinking = sent.get("thinking") if "claude" in self.model.name else sent.get("thinkingConfig")
        if not isinstance(thinking, dict) or thinking.get("type") == "disabled" or thinking.get("thinkingBudget") == 0:
            return
        if "claude" in self.model.name and "temperature" not in self.asked:
            self.options.pop("temperature", None)
        budget = max(0, thinking.get("budget_tokens") or thinking.get("thinkingBudget") or 0)
        limit = self.options.get("max_tokens")
        if limit is None:
            return
        if "max_tokens" not in self.asked:
            self.options["max_tokens"] = (budget or _ROOM_TO_THINK) + limit
        elif budget >= limit:
            raise InputError(f"max_tokens must be above the {budget:,} tokens that the model may think for.")

    @property
    def most_reply_tokens(self) -> int:
        limit = self.options.get("max_tokens") or self.model.listing.get("max_output_tokens")
        return int(limit or _MOST_REPLY_TOKENS_OF_ANY_MODEL)

    def arguments(self, prompt: Prompt[Any]) -> dict[str, Any]:
        """litellm's keywords for one request."""
        arguments = {name: value for name, value in self.options.items() if name not in self.refused}
        if "max_tokens" in arguments:
            arguments[self._limit_name] = arguments.pop("max_tokens")
        if self.window:
            arguments[WINDOW] = self.window
        if self.weighted:
            arguments |= _WEIGHTED | self.settled
        if self._format == "json_schema":
            schema = {"name": prompt.reply.__name__, "schema": json.loads(prompt.schema), "strict": True}
            arguments["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif self._format:
            arguments["response_format"] = {"type": self._format}
        return arguments

    def adapt(self, sent: Mapping[str, Any], refusal: Refusal) -> bool:
        """Give up a choice of our own that the provider turned down, and say whether there was one.

        A model's name doesn't always tell what it takes: an Azure deployment can be called anything.
        """
        with self._adapting:
            if "max_tokens" in sent and refusal.is_about("max_tokens") and "max_completion_tokens" in refusal.message:
                self._limit_name = "max_completion_tokens"
            elif "temperature" in sent and "temperature" not in self.asked and refusal.is_about("temperature"):
                self.refused.add("temperature")
            elif sent.get("top_logprobs") == _WEIGHTED["top_logprobs"] and refusal.is_about("top_logprobs"):
                self.settled = FEW_ALTERNATIVES
            elif "response_format" in sent and refusal.is_about("response_format", "json_schema", "json_object"):
                if self._format == sent["response_format"]["type"]:
                    self._format = _FORMATS[_FORMATS.index(self._format) + 1]
            else:
                return False
        return True
