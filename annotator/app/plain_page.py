"""The pages that come before the app, a question or a refusal, and the buttons that lead to the app's own routes."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from starlette.responses import HTMLResponse

from annotator.app.site import NOT_KEPT

_STYLE = """
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
main { max-width: 34rem; margin: 18vh auto 0; padding: 0 1rem; }
h1 { font-size: 1.5rem; line-height: 1.25; overflow-wrap: anywhere; }
form { display: inline-block; margin: 0 0.5rem 0.5rem 0; }
"""
_BUTTON_STYLE = (
    "padding: 0.3rem 0.9rem; font: inherit; color: inherit; background: none; cursor: pointer;"
    " border: 1px solid #8a94a3; border-radius: 0.5rem"
)


@dataclass(frozen=True)
class RouteButton:
    """A button that leaves the page for a route. An empty `path` is the page's own."""

    label: str
    path: str
    method: Literal["get", "post"] = "post"

    @property
    def html(self) -> str:
        action = f' action="{escape(self.path)}"' if self.path else ""
        button = f'<button style="{_BUTTON_STYLE}">{escape(self.label)}</button>'
        return f'<form method="{self.method}"{action}>{button}</form>'


SIGN_IN = RouteButton("Sign in", "/sign-in", "get")
SIGN_OUT = RouteButton("Sign out", "/sign-out")
GIVE_BACK = RouteButton("Return to my own pages", "/return")


def plain_page(status: int, title: str, text: str, *buttons: RouteButton) -> HTMLResponse:
    return HTMLResponse(
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>judgeproof</title><style>{_STYLE}</style>"
        f"<main><h1>{escape(title)}</h1><p>{escape(text)}</p>{''.join(each.html for each in buttons)}</main></html>",
        status,
        NOT_KEPT,
    )
