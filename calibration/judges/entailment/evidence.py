"""The few sentences of the passages that bear most on a claim."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from calibration.judges.sentences import content_words, sentences

MOST_SENTENCES = 3
# Longer sentences are cut, so that the evidence and the claim fit in the model's window.
_MOST_CHARACTERS = 450
_PIECE = re.compile(rf"\S.{{0,{_MOST_CHARACTERS - 1}}}(?=\s|$)|\S{{{_MOST_CHARACTERS}}}", re.DOTALL)
# A further sentence must bring this share of the claim's words.
_LEAST_GAIN = 0.05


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
