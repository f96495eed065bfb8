"""Passages and scores, as tools and spreadsheets write them into one cell."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from calibration.io.cells import FAILURE_WORDS, WORD_SCORES, is_gap, parse_number
from calibration.io.files import check_tree
from calibration.io.structured import QUOTED_STRING, list_in, python_literal, text_of
from calibration.wording import excerpt

MAX_SCORE = 1e100
_FEWEST_TO_TELL = 8
# A number this many times the size of the others is far from them.
_FAR = 5

_METRIC_RESULT = re.compile(r"MetricResult\(value=(.*?)(?:, reason=(.*))?\)", re.DOTALL)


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


def score_or_word(cell: Any) -> tuple[float | str | None, str]:
    """A cell's score, None where the judge gave none, or else its text; and the reason that it carries."""
    reason = ""
    if isinstance(cell, str) and (result := _METRIC_RESULT.fullmatch(cell.strip())):
        cell, reason = result[1], result[2] or ""
        reason = python_literal(reason) if QUOTED_STRING.fullmatch(reason) else reason
        check_tree(reason, "in a reason")
    if is_gap(cell):
        return None, reason
    word = cell.strip().casefold() if isinstance(cell, str) else ""
    if word in WORD_SCORES or word in FAILURE_WORDS:
        return WORD_SCORES.get(word), reason or ("" if word in WORD_SCORES else cell)
    try:
        plain = parse_number(cell)
    except ValueError as error:
        raise ValueError(f"{excerpt(repr(cell), 40)} {error}.") from None
    with suppress(TypeError, ValueError, OverflowError):
        if "_" not in str(plain) and abs(score := float(plain)) <= MAX_SCORE:
            return score, reason
    return text_of(cell), reason


def score_in(cell: Any) -> float | None:
    if isinstance(score := score_or_word(cell)[0], str):
        raise ValueError(f"{excerpt(score, 40)!r} is not a score. Write a number, or nothing if the judge gave none.")
    return score


def sentinels_among(scores: Sequence[float]) -> set[float]:
    """The numbers among one judge's that can only stand for a failure, such as -1 or 999 among shares."""
    if len(scores) < _FEWEST_TO_TELL:
        return set()
    typical = sorted(map(abs, scores))[len(scores) * 3 // 4]
    distinct = set(scores)
    far = {score for score in distinct if abs(score) > _FAR * max(typical, 1)}
    rest = distinct - far
    # Beside shares nothing is that large. On other scales, only one number that stands alone is no score.
    are_shares = all(abs(score) <= 1 for score in rest) and not all(score.is_integer() for score in rest)
    if not (are_shares or (len(far) == 1 and abs(min(far)) > _FAR * max(1, *map(abs, rest)))):
        far = set()
    negative = {score for score in distinct - far if score < 0}
    is_lone = len(negative) == 1 and min(negative).is_integer() and len(rest) > 3
    return far | negative if is_lone else far
