"""Which words of two answers differ."""

import re
from difflib import SequenceMatcher

from calibration.gate_kernel.texts import WORD
from calibration.study.records import MarkedWords

# Matching takes quadratic time, so longer answers go unmarked.
MAX_WORDS = 2000
# Where two long answers share less than this, marks would cover nearly everything and show nothing.
_LEAST_SHARED = 0.3
_FEW_WORDS = 12


def differences(old: str, new: str) -> tuple[list[MarkedWords], list[MarkedWords]] | None:
    """The stretches of each text that the other lacks, in whole words.

    None if either is too long to compare, or if the answer was written anew.
    """
    old_words, new_words = _words(old), _words(new)
    longest = max(len(old_words), len(new_words))
    if longest > MAX_WORDS:
        return None
    matcher = SequenceMatcher(a=_folded(old, old_words), b=_folded(new, new_words), autojunk=False)
    if longest > _FEW_WORDS and matcher.ratio() < _LEAST_SHARED:
        return None
    removed, added = [], []
    for kind, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if kind in ("replace", "delete"):
            removed.append(MarkedWords(old_words[old_from].start, old_words[old_to - 1].end))
        if kind in ("replace", "insert"):
            added.append(MarkedWords(new_words[new_from].start, new_words[new_to - 1].end))
    return removed, added


def _words(text: str) -> list[MarkedWords]:
    return [MarkedWords(*found.span()) for found in re.finditer(WORD, text)]


def _folded(text: str, words: list[MarkedWords]) -> list[str]:
    return [text[word.start : word.end].casefold() for word in words]
