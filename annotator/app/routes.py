"""The app's own HTTP routes: personal links, signing out, whether access lasts, the desk's exchange, and health."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from pydantic import ValidationError
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from annotator.app.desk_workers import DeskWorkers
from annotator.app.plain_page import GIVE_BACK, SIGN_IN, SIGN_OUT, RouteButton, plain_page
from annotator.app.site import NOT_KEPT, Site
from annotator.review.access import NoAccessError, desk_key, is_lead, links_of
from annotator.review.sign_in import end_session, is_session, redeem
from annotator.store.database import DatabaseError
from annotator.store.links import Link

NO_LINK = "This link doesn't work, or no longer does. Ask the study's lead for a new one."
MAX_BODY_BYTES = 16 * 1024 * 1024


class AppRoutes:
    def __init__(self, site: Site, workers: DeskWorkers) -> None:
        self.site, self.workers = site, workers

    def routes(self) -> list[Route]:
        return [
            Route("/join/{token}", self._join, methods=["GET", "POST"]),
            Route(GIVE_BACK.path, self._give_back, methods=["POST"]),
            Route(SIGN_OUT.path, self._sign_out, methods=["POST"]),
            Route("/lead/{key}", self._still_leads),
            Route("/desk/sync", self._sync, methods=["POST"]),
            Route("/health", self._health),
        ]

    def _join(self, request: Request) -> Response:
        """Opens a personal link. A lead who opens someone else's is asked first, and keeps their own."""
        site, token = self.site, request.path_params["token"]
        if not site.access.personal_links:
            return plain_page(403, "Personal links are switched off", "Use your company account instead.", SIGN_IN)
        links = [] if is_session(token) else links_of(site.database, token)
        if not links:
            return plain_page(403, "judgeproof", NO_LINK)
        own_token = site.own_token(request.cookies)
        leading = [link for link in links_of(site.database, own_token) if is_lead(link)]
        if token == own_token or not leading:
            return site.enter(request, redeem(site.database, token))
        if request.method == "POST":
            return site.borrow(request, redeem(site.database, token))
        return _ask_before_borrowing(leading[0], links[0])

    def _give_back(self, _: Request) -> Response:
        return self.site.give_back()

    def _sign_out(self, request: Request) -> Response:
        token = self.site.own_token(request.cookies)
        if is_session(token):
            end_session(self.site.database, token)
        return self.site.leave()

    def _still_leads(self, request: Request) -> Response:
        """Whether this browser may still see the pages of the lead whom the key names."""
        tokens = (self.site.own_token(request.cookies), self.site.borrowed_token(request.cookies))
        links = (link for token in filter(None, tokens) for link in links_of(self.site.database, token))
        leads = any(is_lead(link) and desk_key(link) == request.path_params["key"] for link in links)
        return Response(status_code=204 if leads else 401, headers=NOT_KEPT)

    def _health(self, _: Request) -> Response:
        try:
            # It reads the tables that every request needs, which a bare ping of the database would not.
            links_of(self.site.database, "")
        except DatabaseError:
            return JSONResponse({"status": "no database"}, 503, NOT_KEPT)
        return JSONResponse({"status": "ok"}, 200, NOT_KEPT)

    async def _sync(self, request: Request) -> Response:
        # Another site's page can't send this header without a preflight, which is never granted.
        if request.headers.get("x-judgeproof") != "desk":
            return PlainTextResponse("Only the desk may post here.", 403)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    return PlainTextResponse(f"The request is over the limit of {MAX_BODY_BYTES >> 20} MB.", 413)
            reply = await self._exchange(request.cookies, bytes(body))
        except (ValidationError, ClientDisconnect):
            return PlainTextResponse("The request can't be read.", 400)
        except NoAccessError:
            return PlainTextResponse(NO_LINK, 401)
        except DatabaseError:
            return PlainTextResponse("The database can't be written just now.", 503)
        return Response(reply, media_type="application/json", headers=NOT_KEPT)

    async def _exchange(self, cookies: Mapping[str, str], body: bytes) -> bytes:
        own_token, borrowed = self.site.own_token(cookies), self.site.borrowed_token(cookies)
        try:
            return await self.workers.exchange(own_token, body)
        except NoAccessError:
            # The body names its desk, so a lead's own and a borrowed one can be open side by side.
            if not borrowed:
                raise
            return await self.workers.exchange(borrowed, body)


def _ask_before_borrowing(own: Link, other: Link) -> Response:
    study = f" in {other.study_name}" if other.study_name else ""
    return plain_page(
        200,
        f"This is the link of {other.name}{study}",
        f"It works. You are here as {own.name}, by another link or sign-in. If you open it, whatever you rate counts "
        f"as the work of {other.name}. You can return to your own pages at any time.",
        RouteButton(f"Stay as {own.name}", GIVE_BACK.path),
        RouteButton(f"Open it as {other.name}", ""),
    )


def database_unreachable(_: Request, __: Exception) -> Response:
    return plain_page(503, "The database can't be reached", "Try again in a moment.")


class OwnOriginOnly:
    """Refuses other sites' posts and WebSockets, and keeps pages from being framed or fetching others' images.

    A WebSocket is refused here, before Streamlit asks the internet whether its origin is this machine.
    """

    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self.app, self.public_host = app, urlsplit(url or "").netloc

    def _is_foreign(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        own_hosts = [host for host in (headers.get("host"), self.public_host) if host]
        return origin is not None and origin.partition("://")[2] not in own_hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and self._is_foreign(scope):
            await send({"type": "websocket.close", "code": 1008})
            return
        if scope.get("method") == "POST" and self._is_foreign(scope):
            await PlainTextResponse("Only the app's own pages may post here.", 403)(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = "img-src 'self' data: blob:; frame-ancestors 'none'"
                headers["Referrer-Policy"] = "same-origin"
            await send(message)

        await self.app(scope, receive, send_guarded)
