"""An entailment model from the Hugging Face hub or a folder, run on this machine."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from calibration.errors import InputError
from calibration.wording import excerpt, listed

_MOST_TOKENS = 512
_BATCH = 16


@dataclass(frozen=True)
class Entailment:
    """That some evidence entails a claim, and that it contradicts it."""

    entailed: float
    contradicted: float


# From pairs of evidence and a claim.
Classifier = Callable[[Sequence[tuple[str, str]]], list[Entailment]]


def is_installed() -> bool:
    return all(find_spec(package) for package in ("torch", "transformers"))


def load_classifier(name_or_folder: str) -> Classifier:
    """Load a model, and download it first if it is the hub's and not yet on this machine."""
    if not is_installed():
        raise InputError(
            "The entailment judge needs torch and transformers.",
            "Install the extra `local`. In judgeproof's folder: `uv tool install --force --torch-backend cpu "
            "'.[local]'`. For `uv run` it is `uv sync --extra local`, which on Linux takes several GB of CUDA too.",
        )
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # Otherwise it asks the hub to convert a model that has no safetensors.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    transformers: Any = import_module("transformers")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name_or_folder, trust_remote_code=False)
        model = transformers.AutoModelForSequenceClassification.from_pretrained(
            name_or_folder, trust_remote_code=False, dtype="float32"
        )
    except Exception as error:
        raise InputError(f"The model {name_or_folder} can't be loaded: {excerpt(str(error), 300)}") from None
    return _Transformer(name_or_folder, tokenizer, model.eval())


def label_places(name: str, labels: dict[int, str]) -> tuple[int, int | None]:
    """Which of a model's outputs means entailment, and which contradiction, if any does."""
    places = {label.casefold(): int(place) for place, label in labels.items()}
    if "entailment" not in places:
        raise InputError(f"{name} is no entailment model: its labels are {listed(labels.values())}.")
    return places["entailment"], places.get("contradiction")


class _Transformer:
    def __init__(self, name: str, tokenizer: Any, model: Any) -> None:
        self.tokenizer, self.model = tokenizer, model
        # The hub's commit. A folder has none.
        self.revision = getattr(model.config, "_commit_hash", None) or ""
        self.entailed, self.contradicted = label_places(name, model.config.id2label)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        found: dict[tuple[str, str], Entailment] = {}
        for batch in _of_like_length(pairs):
            found.update(zip(batch, self._classify(batch), strict=True))
        return [found[pair] for pair in pairs]

    def _classify(self, batch: list[tuple[str, str]]) -> list[Entailment]:
        evidence, claims = map(list, zip(*batch, strict=True))
        most = min(_MOST_TOKENS, self.tokenizer.model_max_length)
        tokens = self.tokenizer(evidence, claims, padding=True, truncation=True, max_length=most, return_tensors="pt")
        with import_module("torch").inference_mode():
            rows = self.model(**tokens).logits.softmax(dim=-1).tolist()
        return [
            Entailment(row[self.entailed], 0.0 if self.contradicted is None else row[self.contradicted]) for row in rows
        ]


def _of_like_length(pairs: Sequence[tuple[str, str]]) -> list[list[tuple[str, str]]]:
    """Batches whose longest pair is at most half as long again as their shortest, since all are padded to it."""
    batches: list[list[tuple[str, str]]] = []
    for pair in sorted(set(pairs), key=lambda pair: (_length(pair), pair)):
        if batches and len(batches[-1]) < _BATCH and _length(pair) <= 1.5 * _length(batches[-1][0]):
            batches[-1].append(pair)
        else:
            batches.append([pair])
    return batches


def _length(pair: tuple[str, str]) -> int:
    return len(pair[0]) + len(pair[1])
