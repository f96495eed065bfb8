"""Finding the one JSON object in a reply that is only nearly JSON."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import json_repair

from calibration.judges.failures import BadReplyError
from calibration.wording import excerpt

_BRACE_OR_STRING = re.compile(r'"(?:[^"\\]|\\.)*"|[{}]', re.DOTALL)
_DIGITS = re.compile(r"\d+")


def verdict_in(content: str, fields: Collection[str], judged: str) -> dict[str, Any]:
    """The one object that has any of these fields. One that is quoted from the `judged` text doesn't count.

    json_repair mends each object, but is not given the whole reply: of two verdicts it would keep the last.
    """
    verdicts: list[dict[str, Any]] = []
    for text in _objects(content):
        quoted = text != content.strip() and json.dumps(text, ensure_ascii=False)[1:-1] in judged
        found = None if quoted else _parsed(text)
        if isinstance(found, dict) and found.keys() & set(fields) and found not in verdicts:
            verdicts.append(found)
    if len(verdicts) > 1:
        raise BadReplyError("The reply held more than one verdict.")
    if not verdicts:
        raise BadReplyError(
            "The reply was not valid JSON.",
            "Use a model, or a server, that can be held to JSON.",
            detail=f"It began: {excerpt(content)}",
        )
    return verdicts[0]


def _objects(content: str) -> Iterator[str]:
    """Each outermost pair of braces with what it holds. One that never closes was cut short, and is none."""
    start = content.find("{")
    while start >= 0:
        depth, end = 0, None
        for token in _BRACE_OR_STRING.finditer(content, start):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if not depth:
                end = token.end()
                break
        if end is None:
            return
        yield content[start:end]
        start = content.find("{", end)


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False, object_pairs_hook=_without_repeats)
    with suppress(ValueError, RecursionError):
        mended = json_repair.loads(text, skip_json_loads=True)
        # It would mend `"level": 4 or 5` to 4.
        if _DIGITS.findall(json.dumps(mended, ensure_ascii=False)) == _DIGITS.findall(text):
            return mended
    return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if any(found[name] != value for name, value in pairs):
        raise BadReplyError("The reply held more than one verdict.")
    return found
