"""Telling an "I don't know" from other answers, and whether it was the right one."""

import re
from collections.abc import Iterable

from calibration.study.failure import Failure
from calibration.study.records import Item, Score

# The criterion of a declines judge's scores: 1 where the answer declines, else 0.
DECLINES = "declines"
MAX_CHARACTERS = 300
SAYS_SO = re.compile(
    r"\bi (?:do not|don't|did not|didn't) (?:know|have (?:\w+ ){0,3}(?:information|answer|details))"
    r"|\bi(?: cannot| can't| could not| couldn't| am unable to|'m unable to) (?:answer|find|tell|say)"
    r"|\b(?:documents?|passages?|context|polic(?:y|ies)|sources?) (?:do|does)(?: not|n't) (?:say|cover|mention|contain)"
)
GOES_ON_TO_GUESS = re.compile(r"\b(?:however|though|although|probably|usually|typically|generally|likely)\b|\d")
BUT = re.compile(r"(?<!sorry, )(?<!sorry )(?<!apologize, )(?<!apologise, )\bbut\b")


def is_correct_refusal(item: Item, scores: Iterable[Score]) -> bool:
    """The question is tagged unanswerable, and the answer declines, or has nothing in it for a judge to score."""
    if not item.unanswerable:
        return False
    scores = list(scores)
    if (known := _known_to_decline(item, scores)) is not None:
        return known
    makes_no_claim = any(s.status == "not_applicable" and s.failure is not Failure.MISSING_INPUT for s in scores)
    return makes_no_claim or _says_it_does_not_know(item.answer)


def is_unanswered(item: Item, scores: Iterable[Score], *, has_text: bool) -> bool:
    """The question is answerable, and the answer declines or is blank. Without `has_text`, texts were not kept."""
    if item.unanswerable:
        return False
    if has_text and not item.answer.strip() and not item.steps:
        return True
    known = _known_to_decline(item, scores)
    return _says_it_does_not_know(item.answer) if known is None else known


def _known_to_decline(item: Item, scores: Iterable[Score]) -> bool | None:
    """`declined` settles it where it is given. Then a declines judge does."""
    if item.declined is not None:
        return item.declined
    said = [score.score for score in scores if score.criterion.casefold() == DECLINES and score.status == "ok"]
    return all(score == 1 for score in said) if said else None


def _says_it_does_not_know(answer: str) -> bool:
    """Short, plain English that says so and ventures nothing."""
    if len(answer) > MAX_CHARACTERS:
        return False
    text = answer.casefold().replace("’", "'")
    return bool(SAYS_SO.search(text)) and not (GOES_ON_TO_GUESS.search(text) or BUT.search(text))
