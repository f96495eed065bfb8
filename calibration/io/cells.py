"""The types of single values, read as people type them."""

import json
import math
import re
from datetime import datetime
from typing import Annotated, Any

from pydantic import AllowInfNan, BeforeValidator, StringConstraints, ValidationError

from calibration.errors import InputError
from calibration.io.columns import column_name as column_name
from calibration.io.dates import parse_moment
from calibration.wording import excerpt

_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")
_THOUSANDS_OR_DECIMAL = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_COMMAS_BETWEEN_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+\.\d+|\d{1,3}(,\d{3}){2,}")
_POINTS_BETWEEN_THOUSANDS = re.compile(r"\d{1,3}(\.\d{3})+,\d+")
GAPS = frozenset({"", "nan", "na", "n/a", "#n/a", "null", "none", "-"})
WORD_SCORES = dict.fromkeys(("pass", "yes", "true", "correct"), 1.0)
WORD_SCORES |= dict.fromkeys(("fail", "no", "false", "incorrect"), 0.0)
# What tools write in place of a score where the judge broke.
FAILURE_WORDS = frozenset({"not_parsable", "error", "failed", "timeout", "#error!", "#value!", "#div/0!"})
# What an end user's feedback says, by `thumb_word`. Where any says -1, a 0 says nothing.
THUMBS = dict.fromkeys(("up", "thumbsup", "positive", "like", "👍", "1", "+1", "1.0", "true", "yes"), "up")
THUMBS |= dict.fromkeys(("down", "thumbsdown", "negative", "dislike", "👎", "-1", "-1.0", "false", "no"), "down")
THUMBS |= dict.fromkeys(("0", "0.0"), "down")


class Comma(str):
    """A cell such as `1,250` in a file whose semicolons show that the comma is a decimal one."""

    __slots__ = ()


def is_gap(cell: Any) -> bool:
    """Whether a cell that should hold a number says that there is none."""
    if isinstance(cell, str):
        return cell.strip().casefold() in GAPS
    return cell is None or (isinstance(cell, float) and math.isnan(cell))


def thumb_word(text: str) -> str:
    """`Thumbs-down` and `thumbs_down` are both `thumbsdown`."""
    return re.sub(r"^thumbs[\s_-]", "thumbs", text.strip().casefold())


def parse_number(cell: Any) -> Any:
    """Respell a number so that `float` reads it. Raises `ValueError` if a comma in it could mean two things."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip().replace("\N{MINUS SIGN}", "-")
    if _THOUSANDS_OR_DECIMAL.fullmatch(text) and not isinstance(cell, Comma):
        raise ValueError(f"could mean {text.replace(',', '')} or {text.replace(',', '.')}; write one of those")
    if _COMMAS_BETWEEN_THOUSANDS.fullmatch(text):
        return text.replace(",", "")
    if _POINTS_BETWEEN_THOUSANDS.fullmatch(text):
        text = text.replace(".", "")
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


def _parse_moment(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    try:
        return parse_moment(cell)
    except InputError as error:
        # Only traces have options for the order and the zone.
        advice = "; write it as 2026-03-31T14:00:00Z" if error.problem.hint else ""
        raise ValueError(error.problem.text + advice) from None


def _keyword(cell: Any) -> Any:
    return column_name(cell.casefold()) if isinstance(cell, str) else cell


def _from_json(cell: Any) -> Any:
    try:
        return json.loads(cell) if isinstance(cell, str) else cell
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    except ValueError:
        raise ValueError("is not a JSON list") from None


def _names(cell: Any) -> Any:
    if not isinstance(cell, str) or cell.lstrip().startswith("["):
        return _from_json(cell)
    return [name for name in re.split(r"[,;]", cell) if name.strip()]


def _one_or_many(cell: Any) -> Any:
    return [cell] if isinstance(cell, str) else cell


AnyCase = BeforeValidator(_keyword)
FromJson = BeforeValidator(_from_json)
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_names)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_one_or_many)]
Number = Annotated[float, AllowInfNan(False), BeforeValidator(parse_number)]
Flag = Annotated[bool, AnyCase]
Moment = Annotated[datetime, BeforeValidator(_parse_moment)]


def explain(error: ValidationError) -> str:
    """Put the first fault that pydantic found as a sentence."""
    fault = error.errors()[0]
    field = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"] if part != "[key]")
    if fault["type"] == "missing":
        return f"`{field}` is missing."
    if fault["type"] == "extra_forbidden":
        return f"`{field}` is not a known field."
    cause = re.sub(
        r"^(?:Input|String|Tuple|Dictionary|List) should", "should", fault["msg"].removeprefix("Value error, ")
    ).partition(" after validation")[0]
    if fault["type"] == "string_too_long":
        cause = f"is over the limit of {fault['ctx']['max_length']} characters"
    if isinstance(fault["input"], dict) or not field:
        return f"`{field}`: {cause}." if field else f"{cause}."
    return f"`{field}` is {excerpt(repr(fault['input']), 60)}, which {cause}."
