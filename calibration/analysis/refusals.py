"""Telling a correct "I don't know" from other answers."""

import re
from collections.abc import Iterable

from calibration.study.records import Item, Score

# The criterion of a declines judge's scores: 1 where the answer declines, else 0.
DECLINES = "declines"
# Opens the reason of a `not_applicable` score that is for want of passages or a reference, whatever the answer says.
NOTHING_TO_GO_BY = "Nothing to go by:"
MAX_CHARACTERS = 300
SAYS_SO = re.compile(
    r"\bi (?:do not|don't|did not|didn't) (?:know|have (?:\w+ ){0,3}(?:information|answer|details))"
    r"|\bi(?: cannot| can't| could not| couldn't| am unable to|'m unable to) (?:answer|find|tell|say)"
    r"|\b(?:documents?|passages?|context|polic(?:y|ies)|sources?) (?:do|does)(?: not|n't) (?:say|cover|mention|contain)"
)
GOES_ON_TO_GUESS = re.compile(r"\b(?:however|though|although|probably|usually|typically|generally|likely)\b|\d")
BUT = re.compile(r"(?<!sorry, )(?<!sorry )(?<!apologize, )(?<!apologise, )\bbut\b")


def is_correct_refusal(item: Item, scores: Iterable[Score]) -> bool:
    """The question is tagged unanswerable, and the answer declines.

    `declined` settles it where it is known. Then a declines judge does. Otherwise the answer declines if a judge found
    nothing in it to score, or if it is short, plain English that says so and ventures nothing.
    """
    if not item.unanswerable:
        return False
    if item.declined is not None:
        return item.declined
    scores = list(scores)
    if said := [score.score for score in scores if score.criterion.casefold() == DECLINES and score.status == "ok"]:
        return all(score == 1 for score in said)
    if any(score.status == "not_applicable" and not score.reason.startswith(NOTHING_TO_GO_BY) for score in scores):
        return True
    text = item.answer.casefold().replace("’", "'")
    ventures = GOES_ON_TO_GUESS.search(text) or BUT.search(text)
    return len(text) <= MAX_CHARACTERS and bool(SAYS_SO.search(text)) and not ventures
