"""An agent's tool calls as a reviewer reads them: numbered, with JSON laid out as an outline."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from calibration.study.records import ToolCall

_LINE_CHARACTERS = 100
_INDENT = "  "


@dataclass(frozen=True)
class BlindCall:
    """One tool call. It has no field for the call's id, which would tell the model's maker."""

    number: int
    name: str
    arguments: str
    result: str
    error: str
    # What the assistant told the user just before.
    said: str


def blind_calls(calls: Sequence[ToolCall], first_number: int) -> tuple[BlindCall, ...]:
    return tuple(
        BlindCall(number, call.name, readable(call.arguments), readable(call.result), readable(call.error), call.said)
        for number, call in enumerate(calls, start=first_number)
    )


def readable(value: Any) -> str:
    """JSON, parsed or as text, as an indented outline with every key and value. Any other text stays as it is."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    try:
        # Numbers stay as they were written: 1.10 may be a version, and an id may be too long for a float.
        tree = json.loads(text, parse_float=str, parse_int=str)
        outline = "\n".join(_outline(tree)) if _is_nested(tree) else text
        # An escaped half of a surrogate pair parses, but can't be sent or saved.
        outline.encode()
    except (ValueError, RecursionError):
        return text
    return outline


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict | list) and bool(value)


def _outline(tree: dict[str, Any] | list[Any]) -> Iterator[str]:
    labelled = [(f"{key}:", each) for key, each in tree.items()] if isinstance(tree, dict) else [("-", x) for x in tree]
    for label, value in labelled:
        if not _is_nested(value):
            yield f"{label} {_scalar(value)}"
        elif line := _on_one_line(value):
            yield f"{label} {line}"
        else:
            lines = list(_outline(value))
            yield f"- {lines.pop(0)}" if isinstance(tree, list) else label
            yield from (_INDENT + each for each in lines)


def _on_one_line(tree: dict[str, Any] | list[Any]) -> str:
    """A flat, short object or list on one line, or nothing where that would be hard to read or ambiguous."""
    values = list(tree.values()) if isinstance(tree, dict) else tree
    if any(_is_nested(value) or "," in _scalar(value) for value in values):
        return ""
    texts = [_scalar(value) for value in values]
    if isinstance(tree, dict):
        texts = [f"{key}: {text}" for key, text in zip(tree, texts, strict=True)]
    line = ", ".join(texts)
    return line if len(line) <= _LINE_CHARACTERS else ""


def _scalar(value: Any) -> str:
    return value if isinstance(value, str) and value else json.dumps(value)
