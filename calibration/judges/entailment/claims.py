"""The sentences of an answer that claim something."""

import re

from calibration.judges.entailment.evidence import in_pieces
from calibration.judges.sentences import content_words, sentences

_MARKUP = re.compile(r"\*\*|__|`|\]\([^)\s]*\)|\[\d+\]|\[")
_COURTESY = re.compile(
    r"""\W*(?:thanks?\b|hello|hi\b|you're\ welcome|good\ luck|have\ a\ (?:nice|good|great)
    |(?:i\ )?hope\ (?:this|that)|(?:please\ )?(?:let\ me\ know|feel\ free)
    |(?:that's\ |that\ is\ |what\ )?(?:an?\ )?(?:good|great|excellent)\ question
    |i(?:'m|\ am|'d\ be|\ would\ be)\ (?:happy|glad)
    |(?:sure|certainly|of\ course|sorry|i'm\ sorry|i\ apologi[sz]e)\W*$)""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_KNOWN = re.compile(
    r"""\bi(?:\ do\ not|\ don't|\ did\ not|\ didn't|\ cannot|\ can't|\ could\ not|\ couldn't|(?:\ am|'m)\ unable\ to)
    \ (?:know|have|answer|find|tell|say|provide)
    |\bno\ (?:\w+\ )?information\b
    |\b(?:documents?|passages?|context|sources?|information)\ (?:\w+\ )?(?:do|does)(?:\ not|n't)\ """,
    re.IGNORECASE | re.VERBOSE,
)
_GOES_ON = re.compile(r"[,;] (?:but|however|though|although)\b", re.IGNORECASE)


def claims_of(answer: str) -> list[str]:
    """Its sentences without markup, but for questions, courtesies, lead-ins and words on what isn't known."""
    plain = (" ".join(_MARKUP.sub("", sentence).split()) for sentence in sentences(answer))
    return list(dict.fromkeys(piece for sentence in plain if _claims(sentence) for piece in in_pieces(sentence)))


def _claims(sentence: str) -> bool:
    sentence = sentence.replace("’", "'")
    if sentence.endswith(("?", "？", ":")) or not content_words(sentence):
        return False
    found = _COURTESY.match(sentence) or _NOT_KNOWN.search(sentence)
    if found is None:
        return True
    return bool(_GOES_ON.search(sentence, found.end())) or (found.re is _COURTESY and bool(re.search(r"\d", sentence)))
