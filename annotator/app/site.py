"""What one server serves, and the cookies by which it knows a browser."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from annotator.review.sign_in import AccessSettings
from annotator.store.database import Database

NOT_KEPT = {"Cache-Control": "no-store"}
_COOKIE_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True)
class Site:
    database: Database
    # The address in personal links, where it is not the one that the lead's browser uses.
    url: str | None = None
    # Cookies are shared between the ports of a host, so the demo has its own.
    cookie: str = "judgeproof"
    # The only files on this machine that a page may read.
    traces: tuple[Path, ...] = ()
    access: AccessSettings = field(default_factory=AccessSettings)

    @property
    def _borrowed_cookie(self) -> str:
        return f"{self.cookie}_borrowed"

    def own_token(self, cookies: Mapping[str, str]) -> str:
        """The token of the link or sign-in that this browser came in by. Empty without one."""
        return self._accepted(cookies.get(self.cookie, ""))

    def borrowed_token(self, cookies: Mapping[str, str]) -> str:
        """The token of someone else's link that a lead has opened. It counts in place of their own."""
        return self._accepted(cookies.get(self._borrowed_cookie, ""))

    def _accepted(self, token: str) -> str:
        return token if self.access.accepts(token) else ""

    def enter(self, request: Request, token: str) -> Response:
        """Sends the browser to the app as the holder of this token."""
        response = self.give_back()
        self._set_cookie(request, response, self.cookie, token, _COOKIE_SECONDS)
        return response

    def borrow(self, request: Request, token: str) -> Response:
        """As `enter`, but only until the link is given back or the browser is closed."""
        response = RedirectResponse("/", 303, NOT_KEPT)
        self._set_cookie(request, response, self._borrowed_cookie, token, None)
        return response

    def give_back(self) -> Response:
        response = RedirectResponse("/", 303, NOT_KEPT)
        response.delete_cookie(self._borrowed_cookie)
        return response

    def leave(self) -> Response:
        response = self.give_back()
        response.delete_cookie(self.cookie)
        return response

    def _set_cookie(self, request: Request, response: Response, name: str, token: str, seconds: int | None) -> None:
        schemes = (request.url.scheme, request.headers.get("x-forwarded-proto"))
        by_public_https = self.url == f"https://{request.url.netloc}"
        secure = "https" in schemes or by_public_https
        response.set_cookie(name, token, seconds, httponly=True, samesite="lax", secure=secure)
