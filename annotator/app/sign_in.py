"""The routes of company sign-in: OpenID Connect's code flow with PKCE, through Authlib."""

from collections.abc import Mapping
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from annotator.app.logs import LOG
from annotator.app.plain_page import SIGN_IN, RouteButton, plain_page
from annotator.app.site import Site
from annotator.review.sign_in import start_session, verdict_on_email, verified_email
from annotator.store.links import Account

CALLBACK_PATH = "/sign-in/callback"
_TIMEOUT_SECONDS = 15
# Else the provider would send the same account straight back.
_OTHER_ACCOUNT = RouteButton("Use another account", "/sign-in/other", "get")
_NOT_SET_UP = "Company sign-in is not set up rightly. Tell whoever runs this server: its log names the cause."
# What the person is told, by the error codes of OAuth 2.0 and OpenID Connect.
_TOLD = {
    "access_denied": "It was cancelled, or your company has not given you this app. Ask whoever runs this server.",
    **dict.fromkeys(
        ("invalid_client", "unauthorized_client", "invalid_request", "invalid_scope", "unsupported_response_type"),
        _NOT_SET_UP,
    ),
    **dict.fromkeys(("server_error", "temporarily_unavailable"), "Your company's sign-in has a fault. Try again."),
    **dict.fromkeys(("login_required", "consent_required", "interaction_required"), "It was not finished. Try again."),
}
# What a provider that is down, or is no provider, leads to.
_PROVIDER_ERRORS = (httpx2.HTTPError, ValueError, RuntimeError)


class SignInRoutes:
    def __init__(self, site: Site) -> None:
        self.site, self.issuer = site, site.access.oidc_issuer.rstrip("/")
        self.provider = OAuth().register(
            "company",
            client_id=site.access.oidc_client_id,
            client_secret=site.access.oidc_client_secret.get_secret_value() or None,
            server_metadata_url=f"{self.issuer}/.well-known/openid-configuration",
            client_kwargs={"scope": "openid email", "code_challenge_method": "S256", "timeout": _TIMEOUT_SECONDS},
        )

    def routes(self) -> list[Route]:
        return [
            Route(SIGN_IN.path, self._begin),
            Route(_OTHER_ACCOUNT.path, self._begin),
            Route(CALLBACK_PATH, self._finish),
        ]

    async def _begin(self, request: Request) -> Response:
        base = self.site.url or str(request.base_url).rstrip("/")
        options = {"prompt": "login"} if request.url.path == _OTHER_ACCOUNT.path else {}
        try:
            metadata = await self.provider.load_server_metadata()
            if str(metadata.get("issuer")).rstrip("/") != self.issuer:
                LOG.error("The provider calls itself %r, which is not JUDGEPROOF_OIDC_ISSUER.", metadata.get("issuer"))
                return plain_page(502, "Company sign-in is not set up rightly", "Tell whoever runs this server.")
            return await self.provider.authorize_redirect(request, base + CALLBACK_PATH, **options)
        except _PROVIDER_ERRORS as error:
            return _provider_down(error)

    async def _finish(self, request: Request) -> Response:
        try:
            claims = await self._claims(request)
        except AuthlibBaseError as error:
            LOG.warning("A sign-in failed: %s.", _cause(request, error))
            text = _TOLD.get(str(error.error), "It was cancelled, took too long, or has been used already.")
            return plain_page(403, "That sign-in didn't go through", text, SIGN_IN)
        except _PROVIDER_ERRORS as error:
            return _provider_down(error)
        email, doubt = verified_email(claims, self.site.access)
        account = Account(self.issuer, str(claims["sub"]), email)
        token = await run_in_threadpool(start_session, self.site.database, account, self.site.access)
        if token is None:
            return _refusal(account, doubt)
        LOG.info("Signed in: subject %r.", account.subject)
        return self.site.enter(request, token)

    async def _claims(self, request: Request) -> Mapping[str, Any]:
        """What the provider says of the person. Authlib checks state, signature, issuer, audience, nonce and age."""
        token = await self.provider.authorize_access_token(request)
        claims = token.get("userinfo")
        if not claims:
            raise ValueError("The provider sent no ID token.")
        verdict = verdict_on_email(claims)
        says_enough = "email" in claims and (verdict is not None or self.site.access.oidc_trust_emails)
        if says_enough or verdict is False or "userinfo_endpoint" not in self.provider.server_metadata:
            return dict(claims)
        # Some providers keep these out of the ID token. An address and its verdict must come from the same place.
        return await self.provider.userinfo(token=token)


def _cause(request: Request, error: AuthlibBaseError) -> str:
    # An error in the address is anyone's text, and only the standard's codes go into the log.
    if "error" in request.query_params and error.error not in _TOLD:
        return "the provider sent the person back without a code"
    return repr(error.error)


def _provider_down(error: Exception) -> Response:
    LOG.error("The sign-in provider gave no usable reply: %s.", type(error).__name__)
    return plain_page(502, "Company sign-in can't be reached", "Try again in a moment.", SIGN_IN)


def _refusal(account: Account, doubt: str) -> Response:
    if not account.email:
        LOG.warning("Refused subject %r: no verified address: %s.", account.subject, doubt)
        text = "Your company's sign-in doesn't say that your e-mail address is verified. Tell whoever runs this server."
        return plain_page(403, "Your address is not verified", text, _OTHER_ACCOUNT)
    LOG.warning("Refused subject %r: not invited.", account.subject)
    text = f"Ask the study's lead to invite {account.email}."
    return plain_page(403, "You have not been invited", text, _OTHER_ACCOUNT)
