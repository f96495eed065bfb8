"""Passages and scores, as tools and spreadsheets write them into one cell."""

import re
from typing import Any

from calibration.io.cells import WORD_SCORES, is_gap, parse_number
from calibration.io.files import check_tree
from calibration.io.structured import QUOTED_STRING, list_in, python_literal, text_of
from calibration.wording import excerpt

MAX_SCORE = 1e100

_METRIC_RESULT = re.compile(r"MetricResult\(value=(.*?)(?:, reason=(.*))?\)", re.DOTALL)


def is_blank(cell: Any) -> bool:
    """Whether a cell holds nothing, or an empty list or object."""
    if isinstance(cell, list | dict):
        return not cell
    return text_of(cell).strip() in ("", "[]", "{}")


def passages_in(cell: Any) -> list[str]:
    def passage(each: Any) -> str:
        keys = ("page_content", "text", "content", "context") if isinstance(each, dict) else ()
        return text_of(next((each[key] for key in keys if key in each), each))

    found = list_in(cell)
    if found is None:
        return [passage(cell)] if text_of(cell).strip() else []
    return [passage(each) for each in found]


def passage_ids_in(cell: Any) -> list[str]:
    """The ids of passages that are objects, if each has one."""
    ids = [text_of(each.get("id")).strip() if isinstance(each, dict) else "" for each in list_in(cell) or []]
    return ids if all(ids) else []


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
