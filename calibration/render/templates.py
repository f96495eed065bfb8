"""The HTML templates and styles that come with this package."""

from functools import cache
from importlib.resources import files

import jinja2

from calibration.render.html import findings_html, prose, table_html
from calibration.wording import counted, excerpt, number, printable


def packaged(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _place(share: float) -> str:
    return f"{100 * min(1.0, max(0.0, share)):.1f}%"


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(packaged), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    environment.filters |= {
        "counted": counted,
        "excerpt": excerpt,
        "findings": findings_html,
        "number": number,
        "place": _place,
        "printable": printable,
        "prose": prose,
        "table": table_html,
    }
    return environment
