"""Results as strict JSON."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from calibration.stats.estimate import Estimate


def plain(value: Any) -> Any:
    """Results as JSON values. Figures are rounded, so that the last bits of a sum can't differ between machines."""
    if isinstance(value, Estimate):
        figures = {name: getattr(value, name) for name in ("value", "low", "high")}
        rounded = {name: None if figure is None else round(figure, 10) + 0.0 for name, figure in figures.items()}
        return rounded | {"n": value.n} | ({"reason": value.reason} if value.reason else {})
    if is_dataclass(value):
        names = sorted((each.name for each in fields(value)), key=lambda name: name not in ("criterion", "judge"))
        tree = {name: plain(getattr(value, name)) for name in names}
        return tree | ({"provisional": value.provisional} if hasattr(value, "provisional") else {})
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    return [plain(inner) for inner in value] if isinstance(value, tuple | list) else value


def json_text(tree: Any) -> str:
    return json.dumps(tree, allow_nan=False, indent=2)
