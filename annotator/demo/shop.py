"""The demo's answers, each with the kind of answer that it was written to be."""

from importlib.resources import files
from typing import Any

import yaml

from calibration.gate_kernel.model import UNANSWERABLE
from calibration.study.records import Item, Turn

_MODELS = {"v1": "simulated-small", "v2": "simulated-small", "v3": "simulated-large"}
_WITHOUT_RIGHT_PASSAGE = ("misled", "uninformed-declined")


def _right_ids(asked: dict[str, Any]) -> tuple[str, ...]:
    if asked["tag"] == UNANSWERABLE:
        return ()
    return (asked.get("right") or next(key for key in asked["passages"] if not key.endswith("-old")),)


def shop_answers() -> dict[Item, str]:
    shop = yaml.safe_load((files(__package__) / "shop.yaml").read_text(encoding="utf-8"))
    answers = {}
    for asked in shop["questions"]:
        right = _right_ids(asked)
        for version, (kind, text) in asked["answers"].items():
            found = tuple(key for key in asked["passages"] if key not in right or kind not in _WITHOUT_RIGHT_PASSAGE)
            item = Item(
                id=f"{asked['id']}-{version}",
                question_id=asked["id"],
                version=version,
                question=asked["question"],
                answer=text,
                contexts=tuple(shop["passages"][key] for key in found),
                context_ids=found,
                relevant_ids=right,
                reference=asked["reference"],
                tags=(asked["tag"],),
                history=tuple(map(Turn, ("user", "assistant"), asked.get("history", ()))),
                model=_MODELS[version],
                declined=kind.endswith("declined"),
            )
            answers[item] = kind
    return answers
