"""Checking a claim's numbers outright, since an entailment model barely tells one from another."""

import re
from collections.abc import Iterable
from decimal import Decimal

from calibration.judges.sentences import stated_numbers, value_of
from calibration.kernel.texts import words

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
