"""The demo's answers, each with the kind of answer that it was written to be."""

from importlib.resources import files

import yaml

from calibration.study.records import Item, Turn

_MODELS = {"v1": "simulated-small", "v2": "simulated-small", "v3": "simulated-large"}


def shop_answers() -> dict[Item, str]:
    shop = yaml.safe_load((files(__package__) / "shop.yaml").read_text(encoding="utf-8"))
    return {
        Item(
            id=f"{asked['id']}-{version}",
            question_id=asked["id"],
            version=version,
            question=asked["question"],
            answer=text,
            contexts=tuple(shop["passages"][key] for key in asked["passages"]),
            context_ids=tuple(asked["passages"]),
            reference=asked["reference"],
            tags=(asked["tag"],),
            history=tuple(map(Turn, ("user", "assistant"), asked.get("history", ()))),
            model=_MODELS[version],
            declined=kind.endswith("declined"),
        ): kind
        for asked in shop["questions"]
        for version, (kind, text) in asked["answers"].items()
    }
