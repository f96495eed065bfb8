"""An answer's claims, the sentences of the passages that bear on each, and whether they give its numbers."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from calibration.gate_kernel.texts import words
from calibration.judges.sentences import content_words, sentences, stated_numbers, value_of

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
MOST_SENTENCES = 3
# Longer sentences are cut, so that the evidence and the claim fit in the model's window.
_MOST_CHARACTERS = 450
_PIECE = re.compile(rf"\S.{{0,{_MOST_CHARACTERS - 1}}}(?=\s|$)|\S{{{_MOST_CHARACTERS}}}", re.DOTALL)
# A further sentence must bring this share of the claim's words.
_LEAST_GAIN = 0.05
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*", re.ASCII)
_SCALED = re.compile(r"\s?(k|thousand|m|million|b|bn|billion|trillion)\b", re.IGNORECASE)
_POWERS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "bn": 9, "billion": 9, "trillion": 12}
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_NUMBER_WORDS = {
    **{word: value for value, word in enumerate([*_UNITS.split(), "seventeen", "eighteen", "nineteen"])},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), start=1)},
}
# A number that ends in zeros may be a rounding, but not by more than this.
_MOST_ROUNDING = Decimal("0.05")
_YEARS = (1500, 2100)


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


def in_pieces(sentence: str) -> list[str]:
    return _PIECE.findall(sentence)


class Passages:
    """One answer's passages, ready to be searched by their words."""

    def __init__(self, texts: Sequence[str]) -> None:
        pieces = (piece for text in texts for sentence in sentences(text) for piece in in_pieces(sentence))
        self._sentences = list(dict.fromkeys(pieces))
        self._words_of = [content_words(sentence) for sentence in self._sentences]
        counts = Counter(word for own in self._words_of for word in own)
        # A word that is all over the passages says little about which sentence is meant.
        self._weights = {word: math.log(1 + len(self._sentences) / count) for word, count in counts.items()}
        self.words = frozenset(counts)

    def evidence_for(self, claim: str) -> str:
        """The sentences that together cover most of the claim's words, in their own order. Empty if none has any."""
        left = content_words(claim) & self.words
        least = _LEAST_GAIN * self._weight(left)
        chosen: list[int] = []
        while left and len(chosen) < MOST_SENTENCES:
            gains = [(self._weight(left & own), -len(own)) for own in self._words_of]
            best = gains.index(max(gains))
            if gains[best][0] < least:
                break
            chosen.append(best)
            left -= self._words_of[best]
        return " ".join(self._sentences[at] for at in sorted(chosen))

    def _weight(self, words: frozenset[str]) -> float:
        return math.fsum(self._weights[word] for word in words)


class GivenNumbers:
    """The numbers that some texts give, in digits or in English words."""

    def __init__(self, texts: Iterable[str]) -> None:
        text = "\n".join(texts)
        found = list(_DIGITS.finditer(text))
        self.written = {number[0] for number in found}
        self.values = {value for number in found for value in _readings(number)}
        self.values |= {Decimal(_NUMBER_WORDS[word]) for word in _NUMBER_WORDS.keys() & set(words(text))}

    def missing_from(self, claim: str) -> list[str]:
        """The claim's numbers that are neither given nor a rounding of one that is."""
        return [number[0] for number in stated_numbers(claim) if not self._gives(number)]

    def _gives(self, number: re.Match[str]) -> bool:
        # `30s` is a span of years, and no amount.
        if number[0] in self.written or number.string.startswith("s", number.end()):
            return True
        return any(_rounds_to(given, value) for value in _readings(number) for given in self.values)


def _readings(number: re.Match[str]) -> list[Decimal]:
    """Its value as written, and times any `k` or `million` that follows."""
    value = value_of(number[0])
    if value is None:
        return []
    scale = _SCALED.match(number.string, number.end())
    return [value, value.scaleb(_POWERS[scale[1].casefold()])] if scale else [value]


def _rounds_to(given: Decimal, stated: Decimal) -> bool:
    gap = abs(given - stated)
    if not gap or gap > _MOST_ROUNDING * given or _YEARS[0] <= stated <= _YEARS[1]:
        return not gap
    last_place = Decimal(10) ** int(stated.normalize().as_tuple().exponent)
    return 2 * gap <= last_place
