"""A record's fields as JSON holds them, and back."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import datetime
from typing import Any

from calibration.study.records import Cause, Claim, JudgedChange, MarkedWords, ToolCall, Turn

_NESTED: dict[str, type] = {
    "claims": Claim,
    "marks": MarkedWords,
    "marks_a": MarkedWords,
    "marks_b": MarkedWords,
    "steps": ToolCall,
    "changes": JudgedChange,
    "causes": Cause,
}


def json_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=_plain)


def to_plain(value: Any) -> Any:
    """A record, or any of its fields, as dicts, lists and scalars."""
    return json.loads(json_text(value))


def _plain(value: Any) -> Any:
    if isinstance(value, Turn) and not value.steps:
        return {"role": value.role, "content": value.content}
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    return value.isoformat() if isinstance(value, datetime) else str(value)


def from_plain(column: str, cell: Any) -> Any:
    """A field's value from JSON that judgeproof wrote itself. Nothing is checked."""
    if not isinstance(cell, list):
        return cell
    if column == "history":
        return tuple(Turn(turn["role"], turn["content"], from_plain("steps", turn.get("steps", ()))) for turn in cell)
    if column in _NESTED:
        return tuple(_NESTED[column](**each) for each in cell)
    return tuple(cell)
