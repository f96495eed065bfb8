"""What a failed call means: wait, give up on this text, or stop the run.

It goes by the provider's status and the typed fields of its error. litellm's own classes won't do: they are partly
chosen by wording, and turn a refused connection into a 500.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from calibration.errors import InputError, ProblemError
from calibration.judges.failures import NoReplyError, RateLimitError, RefusedTextError, TransientError
from calibration.judges.hosted.connection import HostedModel
from calibration.judges.hosted.library import litellm
from calibration.judges.hosted.pacing import pause_asked

MAX_PAUSE_SECONDS = 120
_BAD_KEY = {"api_key_invalid", "invalid_api_key", "authentication_error"}
_NO_CREDIT = {"insufficient_quota", "billing_error", "billing_hard_limit_reached", "billing_not_active"}
_NO_ACCESS = {"permission_error", "permission_denied", "model_not_found", "unsupported_country_region_territory"}
_TEXT_REFUSED = {"content_filter", "content_policy_violation", "context_length_exceeded", "invalid_prompt"}
# Anthropic gives an empty account the type of any other bad request, so here the wording is all there is.
_ANTHROPIC_NO_CREDIT = re.compile("credit balance|API usage limits")
_LITELLM_PREFIX = re.compile(r"^(litellm\.\w+: |\w+Error: |\w+Exception - )+")


@dataclass(frozen=True)
class Refusal:
    """A provider's own response to a call that failed. `error` is the error object of its body."""

    status: int
    headers: Mapping[str, str]
    error: Mapping[str, Any]

    @property
    def message(self) -> str:
        return str(self.error.get("message", ""))

    def values_of(self, field: str) -> list[Any]:
        """Every value under that name, at any depth."""
        return list(_values_of(field, self.error))

    @property
    def types(self) -> set[str]:
        """The codes by which providers name the kind of an error."""
        fields = ("type", "code", "status", "reason")
        return {value.casefold() for field in fields for value in self.values_of(field) if isinstance(value, str)}

    @property
    def pause(self) -> float:
        """The seconds that it asks for, in a header or, as Google does, in the body."""
        said = (self.headers.get("retry-after", ""), *map(str, self.values_of("retryDelay")))
        return next(filter(None, (pause_asked(each.removesuffix("s")) for each in said)), 0.0)

    def is_about(self, *parameters: str) -> bool:
        """Whether it turns down one of the request's parameters. Few providers fill in `param`, but all name it."""
        named = str(self.error.get("param") or self.message)
        return self.status in (400, 422) and any(parameter in named for parameter in parameters)


def _values_of(field: str, tree: Any) -> Iterator[Any]:
    if isinstance(tree, dict):
        if field in tree:
            yield tree[field]
        tree = list(tree.values())
    for branch in tree if isinstance(tree, list) else ():
        yield from _values_of(field, branch)


def _causes(error: BaseException | None) -> list[Any]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _is_a(error: BaseException, name: str) -> bool:
    # By name, since litellm and the OpenAI client each bring an HTTP library.
    return any(kind.__name__ == name for kind in type(error).__mro__)


def _is_the_clients_own(error: BaseException) -> bool:
    return type(error).__name__ == "OpenAIError" and type(error).__module__.startswith("openai")


def refusal_in(error: Exception) -> Refusal | None:
    """The response beneath litellm's exception. None if no response came."""
    response = next((cause.response for cause in _causes(error) if _is_a(cause, "HTTPStatusError")), None)
    if response is None:
        return None
    try:
        body = response.json()
    except ValueError:
        body = response.text
    if isinstance(body, list) and body:
        body = body[0]
    if isinstance(body, dict):
        body = body.get("error", body)
    return Refusal(response.status_code, response.headers, body if isinstance(body, dict) else {"message": body})


def meaning_of(error: Exception, refusal: Refusal | None, model: HostedModel) -> ProblemError:
    """An `InputError` where every other call would fail too, and else a `NoReplyError` of the right kind."""
    ours = _LITELLM_PREFIX.sub("", str(error)).partition("Traceback (most")[0].strip()
    if refusal is None:
        return _without_response(error, model.without_secrets(ours), model)
    status, said = refusal.status, model.without_secrets(refusal.message or ours)
    if status == 401 or refusal.types & _BAD_KEY:
        # Providers quote part of the key here, so their words are left out.
        cure = model.key_fault or "Check the one in the environment."
        return InputError(f"{model.full_name} refused the key ({status}). {cure}")
    if why := _lasting_cause(refusal):
        return InputError(f"{model.full_name} {why} ({status}): {said}")
    if refusal.pause > MAX_PAUSE_SECONDS:
        return InputError(f"{model.full_name} asks for a pause of {refusal.pause:,.0f} s ({status}).")
    cause = f"the server answered {status}. {said}"
    if status == 429:
        return RateLimitError(cause)
    if status in (408, 409) or status >= 500:
        return TransientError(cause)
    known = isinstance(error, litellm().ContextWindowExceededError | litellm().ContentPolicyViolationError)
    moderated = refusal.values_of("flagged_input") or refusal.values_of("reasons")
    if known or moderated or status == 413 or refusal.types & _TEXT_REFUSED:
        return RefusedTextError(cause)
    return NoReplyError(cause)


def _lasting_cause(refusal: Refusal) -> str | None:
    no_credit = refusal.status == 400 and _ANTHROPIC_NO_CREDIT.search(refusal.message)
    if refusal.status == 402 or refusal.types & _NO_CREDIT or no_credit:
        return "has no credit or quota left"
    if any("PerDay" in str(quota) for quota in refusal.values_of("quotaId")):
        return "has used up today's quota"
    if refusal.status == 404 or refusal.types & _NO_ACCESS:
        return "can't be used"
    return None


def _without_response(error: Exception, said: str, model: HostedModel) -> ProblemError:
    if isinstance(error, litellm().Timeout) or any(_is_a(cause, "TimeoutException") for cause in _causes(error)):
        return TransientError(f"timed out after {model.connection.timeout:g} s.")
    if any(_is_a(cause, "TransportError") for cause in _causes(error)):
        return TransientError(f"the connection failed. {said}")
    # A package is missing, or the OpenAI client found no credentials.
    unready = any(isinstance(c, ImportError) or _is_the_clients_own(c) for c in _causes(error))
    if unready or isinstance(error, litellm().AuthenticationError):
        return InputError(f"{model.full_name} can't be used: {said}")
    # Such as an error that came with the status 200.
    passing = getattr(error, "status_code", 500) in (429, *range(500, 600))
    return TransientError(f"the call failed. {said}") if passing else NoReplyError(f"the call failed. {said}")
