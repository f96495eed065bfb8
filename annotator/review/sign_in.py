"""Company sign-in: the operator's settings, and who is given a session."""

import os
import re
import time
from collections.abc import Mapping
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, model_validator

from annotator.review.access import new_token, token_hash
from annotator.store import links
from annotator.store.database import Database
from annotator.store.links import Account
from calibration.errors import InputError

# No personal link's token has a dot, so the two kinds can be switched on and off apart.
_SESSION_PREFIX = "session."
# A link that may end up in a log. Its first use swaps it for a token that only the browser has.
ONCE_PREFIX = "once."
_ADDRESS = re.compile(r"[^@\s<>,;\x00]{1,64}@[^@\s<>,;\x00]{1,255}")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class AccessSettings(BaseModel):
    """How people get in. Each field is read from the environment, as `JUDGEPROOF_` and its name in capitals."""

    model_config = ConfigDict(frozen=True)

    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_client_secret: SecretStr = SecretStr("")
    # For a provider that never says whether an address is verified.
    oidc_trust_emails: bool = False
    # For one that calls its directory's addresses unverified, as Okta's org server may.
    oidc_trust_unverified_emails: bool = False
    session_hours: float = Field(default=12, gt=0, le=24 * 365)
    personal_links: bool = True
    # Whether `serve` prints a link for a study without a lead. It must not where its output is kept as a log.
    first_link: bool = True

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.oidc_issuer) != bool(self.oidc_client_id):
            raise ValueError("Company sign-in needs both JUDGEPROOF_OIDC_ISSUER and JUDGEPROOF_OIDC_CLIENT_ID.")
        if not self.personal_links and not self.oidc_issuer:
            raise ValueError(
                "JUDGEPROOF_PERSONAL_LINKS is off and JUDGEPROOF_OIDC_ISSUER is unset, so nobody can get in."
            )
        issuer = urlsplit(self.oidc_issuer)
        is_private = issuer.scheme == "https" or (issuer.scheme == "http" and issuer.hostname in _LOOPBACK)
        if self.oidc_issuer and not is_private:
            raise ValueError("JUDGEPROOF_OIDC_ISSUER must start with https://.")
        return self

    @classmethod
    def from_environment(cls) -> Self:
        given = {name: os.environ.get(_variable(name), "").strip() for name in cls.model_fields}
        try:
            return cls.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            if error["loc"]:
                raise InputError(f"{_variable(str(error['loc'][0]))}: {error['msg']}.") from None
            raise InputError(str(error["ctx"]["error"])) from None

    @property
    def has_sign_in(self) -> bool:
        return bool(self.oidc_issuer)

    def accepts(self, token: str) -> bool:
        """Whether this kind of token is switched on."""
        return self.has_sign_in if is_session(token) else self.personal_links and not token.startswith(ONCE_PREFIX)


def _variable(name: str) -> str:
    return f"JUDGEPROOF_{name.upper()}"


def is_session(token: str) -> bool:
    return token.startswith(_SESSION_PREFIX)


def checked_email(text: str) -> str:
    """The address as it is stored and compared."""
    if not _ADDRESS.fullmatch(text.strip()):
        raise InputError(f"{text!r} should be one e-mail address, such as ana@example.org.")
    return _folded(text)


def _folded(email: str) -> str:
    # Only A to Z: Unicode's rules would make two people's addresses one, as with the Kelvin sign and k.
    return email.strip().encode(errors="replace").lower().decode()


def verdict_on_email(claims: Mapping[str, Any]) -> bool | None:
    """Whether the provider has verified the address, if it says. Entra does so in `xms_edov`."""
    said = [claims[name] for name in ("email_verified", "xms_edov") if claims.get(name) is not None]
    return all(str(each).lower() in ("true", "1") for each in said) if said else None


def verified_email(claims: Mapping[str, Any], settings: AccessSettings) -> tuple[str, str]:
    """The address from a provider's claims; or none, and why it can't be relied on, for whoever runs the server."""
    email, verdict = claims.get("email"), verdict_on_email(claims)
    if not isinstance(email, str) or not email.strip():
        return "", "the provider sent no `email` claim"
    if verdict is None and not settings.oidc_trust_emails:
        return "", f"it sent neither `email_verified` nor `xms_edov`, and {_variable('oidc_trust_emails')} is off"
    if verdict is False and not settings.oidc_trust_unverified_emails:
        return "", f"it calls the address unverified, and {_variable('oidc_trust_unverified_emails')} is off"
    return _folded(email), ""


def redeem(database: Database, token: str) -> str:
    """The token to keep in the browser: a new one for a link that works once, else the link's own."""
    if not token.startswith(ONCE_PREFIX):
        return token
    lasting = new_token()
    with database.writing() as transaction:
        links.swap_token(transaction, token_hash(token), token_hash(lasting))
    return lasting


def start_session(database: Database, account: Account, settings: AccessSettings) -> str | None:
    """A new session's token, or None for someone who is not invited."""
    token = _SESSION_PREFIX + new_token()
    with database.writing() as transaction:
        if not links.claim_invitations(transaction, account):
            return None
        links.add_session(transaction, account, token_hash(token), time.time() + settings.session_hours * 3600)
    return token


def end_session(database: Database, token: str) -> None:
    with database.writing() as transaction:
        links.remove_session(transaction, token_hash(token))
