"""Lists, conversations and scores, as tools and spreadsheets write them into one cell."""

import ast
import json
import re
import warnings
from typing import Any

from calibration.io.cells import is_gap, parse_number
from calibration.io.files import check_tree
from calibration.wording import excerpt

MAX_SCORE = 1e100
# Python's parser needs some hundred times a literal's size in memory.
MAX_LITERAL_CHARACTERS = 2_000_000

_STRING = re.compile(r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""")
_LIST_OF_STRINGS = re.compile(rf"\[\s*+(?:(?:{_STRING.pattern})[\s,]*+)*+\]")
_OPENS_A_LIST = re.compile(r"""\[\s*+(?:['"]|\{\s*+['"]|\]$)""")
_METRIC_RESULT = re.compile(r"MetricResult\(value=(.*?)(?:, reason=(.*))?\)", re.DOTALL)
_WORD_SCORES = dict.fromkeys(("pass", "yes", "true", "correct"), 1.0)
_WORD_SCORES |= dict.fromkeys(("fail", "no", "false", "incorrect"), 0.0)
_ROLES = {"human": "user", "ai": "assistant"}


def text_of(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if is_gap(cell):
        return ""
    # pandas turns a column of whole numbers with a gap into floats.
    return json.dumps(int(cell) if isinstance(cell, float) and cell.is_integer() else cell, ensure_ascii=False)


def _literal(text: str) -> Any:
    if len(text) > MAX_LITERAL_CHARACTERS:
        raise ValueError(f"a list is over the limit of {MAX_LITERAL_CHARACTERS:,} characters. Save the file as JSON.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return json.loads(json.dumps(ast.literal_eval(text)))
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        raise ValueError(
            f"{excerpt(text, 40)!r} starts like a list, but is cut off, damaged or nested too deeply. A spreadsheet "
            "cuts a cell at 32,767 characters; the tool's JSON file keeps it whole."
        ) from None


def list_in(cell: Any) -> list[Any] | None:
    """The list that a cell holds or spells, as JSON or as Python prints it. None if the cell is other text."""
    if isinstance(cell, list):
        return cell
    if not isinstance(cell, str) or not _OPENS_A_LIST.match(text := cell.strip()):
        return None
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        # NumPy prints no commas, and Python would read such strings as one.
        if _LIST_OF_STRINGS.fullmatch(text):
            found = [_literal(each) if "\\" in each else each[1:-1] for each in _STRING.findall(text)]
        else:
            found = _literal(re.sub(r"\}\r?\n \{", "}, {", text))
    check_tree(found, "in a list")
    return found if isinstance(found, list) else None


def passages_in(cell: Any) -> list[str]:
    def passage(each: Any) -> str:
        keys = ("page_content", "text", "content", "context") if isinstance(each, dict) else ()
        return text_of(next((each[key] for key in keys if key in each), each))

    found = list_in(cell)
    if found is None:
        return [passage(cell)] if text_of(cell).strip() else []
    return [passage(each) for each in found]


def turns_in(cell: Any) -> list[dict[str, Any]] | None:
    """A conversation's turns, each with `role`, `content` and `contexts`. None if the cell holds no conversation."""
    if isinstance(cell, str) and not re.match(r"\s*\[\s*\{", cell):
        return None
    found = list_in(cell)
    if not found or not all(isinstance(turn, dict) and "content" in turn for turn in found):
        return None
    if all(isinstance(turn.get("order"), int) for turn in found):
        found = sorted(found, key=lambda turn: turn["order"])
    roles = [text_of(turn.get("role") or turn.get("type")).casefold() for turn in found]
    return [
        {
            "role": _ROLES.get(role, role),
            "content": text_of(turn["content"]),
            "contexts": passages_in(turn.get("retrieval_context") or turn.get("retrievalContext")),
        }
        for role, turn in zip(roles, found, strict=True)
    ]


def score_in(cell: Any) -> tuple[float | None, str]:
    """A cell's score, None for a gap, and the reason that it carries."""
    reason = ""
    if isinstance(cell, str) and (result := _METRIC_RESULT.fullmatch(cell.strip())):
        cell, reason = result[1], result[2] or ""
        reason = _literal(reason) if _STRING.fullmatch(reason) else reason
        check_tree(reason, "in a reason")
    if is_gap(cell):
        return None, reason
    if isinstance(cell, str) and cell.strip().casefold() in _WORD_SCORES:
        return _WORD_SCORES[cell.strip().casefold()], reason
    shown = excerpt(repr(cell), 40)
    try:
        plain = parse_number(cell)
    except ValueError as error:
        raise ValueError(f"{shown} {error}.") from None
    try:
        if "_" not in str(plain) and abs(score := float(plain)) <= MAX_SCORE:
            return score, reason
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{shown} is not a score. Write a number, or leave the cell empty if the judge gave none.")
