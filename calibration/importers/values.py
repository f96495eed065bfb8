"""Passages, conversations and scores, as tools and spreadsheets write them into one cell."""

import re
from typing import Any

from calibration.io.cells import WORD_SCORES, is_gap, parse_number
from calibration.io.files import check_tree
from calibration.io.structured import QUOTED_STRING, list_in, python_literal, text_of
from calibration.wording import excerpt

MAX_SCORE = 1e100

_METRIC_RESULT = re.compile(r"MetricResult\(value=(.*?)(?:, reason=(.*))?\)", re.DOTALL)
_ROLES = {"human": "user", "ai": "assistant"}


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
        reason = python_literal(reason) if QUOTED_STRING.fullmatch(reason) else reason
        check_tree(reason, "in a reason")
    if is_gap(cell):
        return None, reason
    if isinstance(cell, str) and cell.strip().casefold() in WORD_SCORES:
        return WORD_SCORES[cell.strip().casefold()], reason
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
