"""The product's sentences as HTML, set so that the eye finds the claim first and the intervals last."""

import re

from markupsafe import Markup, escape

from calibration.wording import printable

_END = r"(?:&lt;|&gt;|[-+])?\d[\d.]*%?"
_INTERVAL = re.compile(rf"\({_END} to {_END}\)")
_CODE = re.compile(r"`([^`]+)`")
# A finding opens with its claim, and goes on to the figures that bear it out.
_CLAIM = re.compile(r"(?:[^`()]|\([a-z]+\)){8,120}?(?=: |, with |\. )")


def prose(sentence: str, *, claim_first: bool = False) -> Markup:
    """A sentence as HTML. Backticks mark a command; whatever else it holds stays text."""
    claim = found.group() if claim_first and (found := _CLAIM.match(sentence)) else ""
    rest = _CODE.sub(r"<code>\1</code>", str(escape(printable(sentence[len(claim) :]))))
    opening = Markup("<b>{}</b>").format(printable(claim)) if claim else Markup()
    return opening + Markup(_INTERVAL.sub(r'<span class="jp-interval">\g<0></span>', rest))
