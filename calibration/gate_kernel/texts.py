"""What an answer's text shows without a judge: whether it declines, and the signs that it says nothing."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal, NamedTuple

from ..identity import Seen, canonical, short_digest

# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces, so each character stands for a word.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
# `\w` leaves out the vowel signs of Indic scripts, which would cut their words apart.
WORD = f"[{_UNSPACED}]|(?:[^\\W{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])+"
_ASCII_WORD = re.compile(r"\w+", re.ASCII)
_LEAST_OVERLAP = 0.05
UNFINISHED = (",", ";", ":", "-", "，", "...", "…")

LONGEST_REFUSAL = 300
SAYS_SO = re.compile(
    r"\bi (?:do not|don't|did not|didn't) (?:know|have (?:\w+ ){0,3}(?:information|answer|details))"
    r"|\bi(?: cannot| can't| could not| couldn't| am unable to|'m unable to) (?:answer|find|tell|say)"
    r"|\b(?:documents?|passages?|context|polic(?:y|ies)|sources?) (?:do|does)(?: not|n't) (?:say|cover|mention|contain)"
)
APOLOGY = re.compile(r"(?:sorry,?|apologi[sz]e,) but\b")
GOES_ON_TO_GUESS = re.compile(r"\b(?:but|however|though|although|probably|usually|typically|generally|likely)\b|\d")


def words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return re.findall(WORD, unicodedata.normalize("NFKC", text).casefold())


def says_it_does_not_know(answer: str) -> bool:
    """Short, plain English that says so and ventures nothing."""
    if len(answer) > LONGEST_REFUSAL:
        return False
    text = answer.casefold().replace("’", "'")
    return bool(SAYS_SO.search(text)) and not GOES_ON_TO_GUESS.search(APOLOGY.sub("", text))


def refusal(
    answer: str, *, unanswerable: bool, declined: bool | None, blank: bool = False, no_claim: bool = False
) -> Literal["declined", "unanswered"] | None:
    """`declined` for a right "I don't know", `unanswered` for a wrong one or a blank, and None for any other answer.

    `declined` settles it where it is known. `no_claim` says that a judge found nothing to score.
    """
    if declined is None:
        declined = (unanswerable and no_claim) or says_it_does_not_know(answer)
    if unanswerable:
        return "declined" if declined else None
    return "unanswered" if declined or blank else None


class Traits(NamedTuple):
    """What the guards need to know of an answer. None of it gives the text away."""

    # Its identity, with the reference apart, since a run often lacks the one that the study has from its golden set.
    digest: str
    reference: str
    # Digests of the answer's words, and of those without a digit.
    text: str
    wording: str
    draws_on_passages: bool | None
    finished: bool

    def is_same(self, other: Traits | None) -> bool:
        if other is None or self.digest != other.digest:
            return False
        return self.reference == other.reference or not (self.reference and other.reference)


def traits_of(seen: Seen, *, has_passages: bool) -> Traits:
    """`has_passages` says that others in the run have some, so an answer without any draws on none."""
    own, end = words(seen.answer), seen.answer.rstrip()
    is_word_cut = bool(end) and unicodedata.category(end[-1])[0] in "LMN" and not end.endswith("\ufe0f")
    return Traits(
        digest=seen._replace(reference="").digest(),
        reference=short_digest(canonical(seen.reference)) if seen.reference.strip() else "",
        text=short_digest(" ".join(own)),
        wording=short_digest(" ".join(filter(str.isalpha, own))),
        draws_on_passages=_draws_on(own, seen) if has_passages and len(own) > 1 else None,
        finished=not (is_word_cut or end.endswith(UNFINISHED)),
    )


def _draws_on(answer: list[str], seen: Seen) -> bool:
    """Whether some of the answer's word pairs are in its passages."""
    pairs = set(zip(answer, answer[1:]))
    unfound = set(pairs)
    for passage in map(words, seen.passages):
        unfound.difference_update(zip(passage, passage[1:]))
        if len(unfound) <= (1 - _LEAST_OVERLAP) * len(pairs):
            return True
    return False
