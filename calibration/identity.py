"""When two answers are the same, and when two questions are."""

from __future__ import annotations

import hashlib
import json
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

_CANONICAL_JSON = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":"))
_SHORT_DIGEST = len("sha256:") + 16


def digest(tree: Any) -> str:
    return "sha256:" + hashlib.sha256(_CANONICAL_JSON.encode(tree).encode()).hexdigest()


def short_digest(tree: Any) -> str:
    return digest(tree)[:_SHORT_DIGEST]


def canonical(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()


def _folded(text: str) -> str:
    return "".join(canonical(text).casefold().split())


class QuestionKey(NamedTuple):
    """All that a question can be known by. The digests are empty where its text is unknown."""

    id: str
    digest: str = ""
    # A digest that ignores letter case and spacing.
    folded: str = ""
    # What its file called the row.
    alias: str = ""


class Seen(NamedTuple):
    """All that a reviewer sees of an answer."""

    question: str
    answer: str
    # The earlier turns, as (role, content).
    history: Sequence[tuple[str, str]] = ()
    passages: Sequence[str] = ()
    reference: str = ""
    # Every tool call of the conversation, as JSON values.
    calls: Sequence[Any] = ()

    def asked(self, form: Callable[[str], str] = canonical) -> list[Any]:
        """The history and the question, as they are digested."""
        return [[[role, form(content)] for role, content in self.history], form(self.question)]

    def digest(self) -> str:
        """The answer's identity."""
        texts = [canonical(text) for text in (self.answer, self.reference, *self.passages)]
        return short_digest([self.asked(), texts, self.calls])

    def question_key(self, name: str, alias: str = "") -> QuestionKey:
        if not self.question.strip():
            return QuestionKey(name, alias=alias)
        return QuestionKey(name, short_digest(self.asked()), short_digest(self.asked(_folded)), alias)


def match_questions(known: Iterable[QuestionKey], asked: Sequence[QuestionKey]) -> list[str]:
    """The id of each asked question: that of the known one with its text, in any case or spacing, or else its own.

    Known questions with one text are told apart by id, and failing that are taken in turn.
    """
    by_digest, by_folded = defaultdict(list), defaultdict(list)
    for each in known:
        by_digest[each.digest].append(each.id)
        by_folded[each.folded].append(each.id)
    by_digest[""], by_folded[""] = [], []
    turns: dict[str, int] = defaultdict(int)

    def by_text(question: QuestionKey) -> str | None:
        same_text = by_digest[question.digest] or by_folded[question.folded]
        named = [name for name in (question.id, question.alias) if name in same_text]
        if named or not same_text:
            return named[0] if named else None
        turns[question.folded] += 1
        return same_text[(turns[question.folded] - 1) % len(same_text)]

    found = [by_text(question) for question in asked]
    # Positional ids shift when a question is put in, so an id may already stand for another question.
    taken = {name for name, question in zip(found, asked) if name != question.id}
    return [name or (f"{each.id}+" if each.id in taken else each.id) for name, each in zip(found, asked)]
