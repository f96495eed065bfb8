"""The document that every page opens in: Streamlit's own, with our styles and script.

As elements of a page, these would be sent and parsed again at every click.
"""

from importlib.resources import files

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from calibration.render.templates import packaged


class _PageAddress(StringConvertor):
    """What has a dot or a slash in it is one of Streamlit's files or routes."""

    regex = r"[^./]*"


def shell_route() -> Route:
    """It takes any address that could be a page's, so it must come after our other routes."""
    own = {name: (files(__package__) / name).read_text(encoding="utf-8") for name in ("pages.css", "pages.js")}
    ours = f"<style>{own['pages.css']}{packaged('shared.css')}</style><script>{own['pages.js']}</script>"
    streamlits = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    # In the body, our rules come after those that Streamlit adds to the head.
    document = streamlits.replace("</body>", f"{ours}</body>")

    async def shell(_: Request) -> HTMLResponse:
        return HTMLResponse(document, headers={"Cache-Control": "no-cache"})

    register_url_convertor("page", _PageAddress())
    return Route("/{address:page}", shell)
