"""How to reach a model: its provider, its address and its key."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from importlib.util import find_spec
from typing import Any, Self
from urllib.parse import urlsplit

from calibration.errors import InputError
from calibration.judges.cost import Price
from calibration.judges.hosted.library import litellm
from calibration.judges.requests import ModelRequest
from calibration.wording import excerpt

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_NO_KEY = "none"
_RETIREMENT_NOTICE = timedelta(days=90)


@dataclass(frozen=True, kw_only=True)
class Connection:
    """A model and the way to it. Only its name is part of a judge's fingerprint."""

    model: str
    api_base: str | None = field(default=None, repr=False)
    # False for an address that isn't trusted with the environment's keys.
    with_key: bool = True
    price: Price | None = None
    timeout: float = 120
    retries: int = 4

    @classmethod
    def of(cls, request: ModelRequest) -> Self:
        return cls(
            model=request.model or "",
            api_base=request.api_base,
            price=Price(*request.price) if request.price else None,
            timeout=request.timeout,
            retries=request.retries,
        )


class HostedModel:
    """What litellm and the environment know of a connection's model."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.full_name = connection, connection.model.strip()
        if connection.api_base is not None and not _is_address(connection.api_base):
            raise InputError("The model's address must be like http://127.0.0.1:8080/v1, or start with https://.")
        self.name, self.provider = self._name_and_provider()

    def _name_and_provider(self) -> tuple[str, str]:
        if self.full_name and "://" not in self.full_name:
            with suppress(litellm().BadRequestError):
                name, provider, *_ = litellm().get_llm_provider(self.full_name)
                return name, provider
        raise InputError(
            f"litellm knows no provider for the model {excerpt(self.full_name)!r}. Name it as provider/model; on a "
            "server of your own, that is openai/NAME, with the server's address."
        )

    @cached_property
    def listing(self) -> dict[str, Any]:
        """The model's entry in the list that ships with litellm, if it has one."""
        listed = litellm().model_cost
        return dict(listed.get(f"{self.provider}/{self.name}") or listed.get(self.name) or {})

    @cached_property
    def price(self) -> Price | None:
        each: list[Any] = [self.listing.get(f"{side}_cost_per_token") for side in ("input", "output")]
        return self.connection.price or (None if None in each else Price(*(1e6 * price for price in each)))

    @property
    def retirement(self) -> date | None:
        """The day on which its provider withdraws it, if that is near or past."""
        with suppress(KeyError, ValueError):
            day = date.fromisoformat(self.listing["deprecation_date"])
            if not self.connection.api_base and day - datetime.now(UTC).date() < _RETIREMENT_NOTICE:
                return day
        return None

    @cached_property
    def _keys(self) -> dict[str, str]:
        """The environment's variables that hold this provider's key."""
        makers = {self.provider.replace("_", "").upper(), *(["GOOGLE"] if self.provider == "gemini" else [])}
        return {
            name: value
            for name, value in os.environ.items()
            if name.endswith("_API_KEY") and name.removesuffix("_API_KEY").replace("_", "") in makers
        }

    @cached_property
    def key_fault(self) -> str | None:
        """Why there is no key to send, if there is none."""
        if not self.connection.with_key:
            return "No key is sent to an address that the server doesn't list."
        if self._keys and not any(self._keys.values()):
            return f"{' and '.join(self._keys)} is set, but empty."
        found = litellm().validate_environment(self.full_name, api_base=self.connection.api_base)
        missing = [] if found["keys_in_environment"] else found["missing_keys"]
        if missing and all(name.endswith("_API_KEY") for name in missing):
            return f"Set {' or '.join(missing)} in the environment."
        return None

    @property
    def key_argument(self) -> dict[str, str]:
        """A stand-in key where there is none, since the client library insists on one. litellm finds real ones."""
        return {"api_key": _NO_KEY} if self.key_fault else {}

    def check(self) -> None:
        """Raise `InputError` where no call could succeed."""
        if self.provider.startswith("vertex_ai") and not (find_spec("google") and find_spec("google.auth")):
            raise InputError(
                f"{self.full_name} needs the google-auth package.",
                "Install the extra `vertex`: in judgeproof's folder, `uv sync --extra vertex`.",
            )
        # A server of one's own may need no key.
        if self.key_fault and not self.connection.api_base:
            raise InputError(f"{self.full_name} needs a key. {self.key_fault}")
        for name, key in self._keys.items() if self.connection.with_key else ():
            if re.search(r"[^!-~]", key):
                raise InputError(f"{name} holds a line break, a space or another character that no key has.")

    def without_secrets(self, text: str) -> str:
        """A short piece of a provider's words that is safe to print and store."""
        secrets = [value for name, value in os.environ.items() if _SECRET_NAME.search(name) and len(value) >= 8]
        if base := self.connection.api_base:
            secrets += filter(None, [base, urlsplit(base).password, urlsplit(base).query])
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "[hidden]")
        return excerpt(text.encode(errors="replace").decode(), 300)


def _is_address(text: str) -> bool:
    with suppress(ValueError):
        place = urlsplit(text)
        return place.scheme in ("http", "https") and bool(place.hostname) and place.port != 0
    return False
