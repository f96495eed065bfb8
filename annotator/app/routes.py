"""The app's own HTTP routes: opening a personal link, and the desk's exchange."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import ValidationError
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annotator.app.desk_workers import DeskWorkers
from annotator.review.access import NoAccessError, links_of
from annotator.store.database import Database, DatabaseError

NO_LINK = "This link doesn't work, or no longer does. Ask the study's lead for a new one."
MAX_BODY_BYTES = 16 * 1024 * 1024
_COOKIE_SECONDS = 365 * 24 * 3600
_NOT_KEPT = {"Cache-Control": "no-store"}


@dataclass(frozen=True)
class Site:
    """What one server serves, and where."""

    database: Database
    # The address in personal links, where it is not the one that the lead's browser uses.
    url: str | None = None
    # Cookies are shared between the ports of a host, so the demo has its own.
    cookie: str = "judgeproof"
    # The only files on this machine that a page may read.
    traces: tuple[Path, ...] = ()

    def routes(self, workers: DeskWorkers) -> list[Route]:
        return [Route("/join/{token}", self._join), Route("/desk/sync", partial(self._sync, workers), methods=["POST"])]

    def _join(self, request: Request) -> Response:
        token = request.path_params["token"]
        try:
            if not links_of(self.database, token):
                return PlainTextResponse(NO_LINK, 403)
        except DatabaseError:
            return PlainTextResponse("The database can't be reached. Try again in a moment.", 503)
        response = RedirectResponse("/", 303, _NOT_KEPT)
        secure = request.url.scheme == "https" or request.headers.get("x-forwarded-proto") == "https"
        response.set_cookie(self.cookie, token, _COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)
        return response

    async def _sync(self, workers: DeskWorkers, request: Request) -> Response:
        # Another site's page can't send this header without a preflight, which is never granted.
        if request.headers.get("x-judgeproof") != "desk":
            return PlainTextResponse("Only the desk may post here.", 403)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    return PlainTextResponse(f"The request is over the limit of {MAX_BODY_BYTES >> 20} MB.", 413)
            reply = await workers.exchange(request.cookies.get(self.cookie, ""), bytes(body))
        except (ValidationError, ClientDisconnect):
            return PlainTextResponse("The request can't be read.", 400)
        except NoAccessError:
            return PlainTextResponse(NO_LINK, 401)
        except DatabaseError:
            return PlainTextResponse("The database can't be written just now.", 503)
        return Response(reply, media_type="application/json", headers=_NOT_KEPT)


class OwnOriginOnly:
    """Refuses other sites' WebSockets, before Streamlit asks the internet whether their origin is this machine."""

    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self.app, self.public_host = app, urlsplit(url or "").netloc

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            origin = headers.get("origin")
            if origin and origin.partition("://")[2] not in filter(None, (headers.get("host"), self.public_host)):
                await send({"type": "websocket.close", "code": 1008})
                return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = "img-src 'self' data: blob:; frame-ancestors 'none'"
                headers["Referrer-Policy"] = "same-origin"
            await send(message)

        await self.app(scope, receive, send_guarded)
