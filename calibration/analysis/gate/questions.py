"""Knowing a question again when only its letter case or spacing has changed."""

from calibration.io.files import digest
from calibration.study.records import Item, canonical


def folded_digest(item: Item) -> str:
    """A digest of an answer's history and question that ignores letter case and spacing; empty without a question."""
    if not item.question.strip():
        return ""
    return digest([[[turn.role, _folded(turn.content)] for turn in item.history], _folded(item.question)])


def _folded(text: str) -> str:
    return "".join(canonical(text).casefold().split())
