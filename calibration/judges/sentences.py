"""An answer's sentences, words and numbers, found by rule."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from calibration.gate_kernel.texts import words
from calibration.study.records import Item, MarkedWords

LIST_MARK = re.compile(r"[ \t]*(?:[-*+•>]|#{1,6}|\d{1,2}[.)])[ \t]+")
# Not part of a name such as `v2`, `H2O` or `COVID-19`.
NUMBER = re.compile(r"(?<![A-Za-z\d_.,])(?<![A-Za-z]-)\d+(?:[.,]\d+)*", re.ASCII)
# Code and addresses, in which no word or number makes a claim of its own.
VERBATIM = re.compile(r"`[^`\n]*`|\]\([^)\s]*\)|https?://\S+|\[\d+\]")
NEGATIVE = re.compile(r"\b(?:no|not|never|cannot|neither|nor|none|unable)\b|n['’]t\b", re.IGNORECASE)
_NUMBERING = re.compile(r"(?<!\S)[*(]{0,2}(\d{1,2})[.)]\*{0,2}(?!\S)")
_LINE = re.compile(r"[^\n]+")
_SENTENCE_END = re.compile(r"""[.!?।]["'”’)*]{0,3}(?=\s+(\S))|[。！？]""")
_ABBREVIATION = re.compile(r"\b(?:[A-Za-z]|Mrs?|Ms|Dr|St|Jr|Sr|vs|Inc|Ltd|Co|No|Prof|approx|ca|bzw)$")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")

_ENGLISH = frozenset(
    """the and of to that with are were this you your it its for from be been can cannot has have had not they their
    there which when what if or but by at would should could than then these those we our yes is""".split()
)
# Less those that are common in Polish, Danish, Dutch or Spanish too.
_SURELY_ENGLISH = _ENGLISH.union("how does who about".split()).difference("to at for by we is of has".split())
# English answers have a far larger share of them than this.
_LEAST_ENGLISH, _ENOUGH_ALONE = 0.05, 3
# Commonest in the other languages that are written in Latin letters, and no words of English.
_NOT_ENGLISH = frozenset(
    """der das und ist nicht sie ein eine werden wird von zu mit le les des est une vous pour dans du et el los las que
    es una por para se de la en il di che per uma não em het een van zijn och att är nie się jest bir ve yang
    dan""".split()
)
_FUNCTION_WORDS = _ENGLISH | frozenset(
    """a an in on as was will also i he she his her them do does did so no such into about may might must more most
    other some any all each both being how who where while s t however additionally including include includes well
    according based document documents passage passages provided""".split()
)
_ENDING = re.compile(r"(?<=...)(?:ations?|ingly|ments?|ings?|ies|ied|ed|es|ly|s|e|y)$")


def sentence_spans(text: str) -> list[MarkedWords]:
    """Where each sentence is. A line break ends one too, and the mark of a list item belongs to none."""
    spans, text = [], _without_numbering(text)
    for line in _LINE.finditer(text):
        mark = LIST_MARK.match(text, line.start(), line.end())
        start = mark.end() if mark else line.start()
        for end in (*_sentence_ends(text, start, line.end()), line.end()):
            part = text[start:end]
            if any(character.isalnum() for character in part):
                spans.append(MarkedWords(end - len(part.lstrip()), start + len(part.rstrip())))
            start = end
    return spans


def _without_numbering(text: str) -> str:
    """The text with a line break for each character of `1.`, `2.` and so on, even where they run on in one line."""
    marks = list(_NUMBERING.finditer(text))
    if not {"1", "2"} <= {mark[1] for mark in marks}:
        return text
    last = 0
    for mark in marks:
        if int(mark[1]) in (1, last + 1):
            last = int(mark[1])
            text = text[: mark.start()] + "\n" * len(mark[0]) + text[mark.end() :]
    return text


def _sentence_ends(text: str, start: int, end: int) -> Iterator[int]:
    for stop in _SENTENCE_END.finditer(text, start, end):
        goes_on = stop[1] is not None and stop[1].islower()
        abbreviated = stop[0] == "." and _ABBREVIATION.search(text, max(start, stop.start() - 8), stop.start())
        if not goes_on and not abbreviated:
            yield stop.end()


def sentences(text: str) -> list[str]:
    return [text[span.start : span.end] for span in sentence_spans(text)]


def content_words(text: str) -> frozenset[str]:
    """The words that carry a text's meaning, without their English endings."""
    return frozenset(_stem(word) for word in words(text) if word not in _FUNCTION_WORDS)


@lru_cache(maxsize=65_536)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def share_found(text: str, known: frozenset[str]) -> float:
    """The share of a text's content words that are among those `known`."""
    own = content_words(text)
    return len(own & known) / len(own) if own else 0.0


def are_english(items: Sequence[Item]) -> bool:
    """Whether the answers and their questions, taken together, are as full of English's small words as English is."""
    found = [word for item in items[:: 1 + len(items) // 500] for word in words(f"{item.question} {item.answer}")]
    return sum(word in _SURELY_ENGLISH for word in found) >= _LEAST_ENGLISH * len(found) > 0


def is_english(text: str, *, among_english: bool) -> bool:
    """It takes evidence: the text's own small words or, for a short text, that its file is `among_english`."""
    found = words(text)
    own = {word for word in found if word in _SURELY_ENGLISH}
    if 2 * sum(word.isascii() for word in found) <= len(found):
        return False
    if len(own) < _ENOUGH_ALONE and not (among_english and (own or all(map(str.isascii, found)))):
        return False
    return sum(word in _ENGLISH for word in found) >= sum(word in _NOT_ENGLISH for word in found)


def stated_numbers(text: str) -> list[re.Match[str]]:
    """The numbers that a text states in digits: not those of list items, names, code or addresses."""
    blanked = VERBATIM.sub(lambda found: " " * len(found[0]), text)
    return [number for span in sentence_spans(text) for number in NUMBER.finditer(blanked, span.start, span.end)]


def value_of(number: str) -> Decimal | None:
    """A number's value, read as English writes it. None for such as `1.2.3` or `3,5`."""
    digits = number.replace(",", "") if _GROUPED.fullmatch(number) else number
    return None if "," in digits or digits.count(".") > 1 else Decimal(digits)
