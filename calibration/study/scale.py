"""The kinds of scale. Each reads its own values, and says which it accepts and how far apart two are."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from calibration.io.cells import WORD_SCORES, parse_number
from calibration.io.columns import snake_case
from calibration.io.structured import text_of
from calibration.wording import excerpt, listed, number

# A reviewer's yes or no may be shorter than a judge's.
_YES_OR_NO = (
    WORD_SCORES | dict.fromkeys(("y", "ok", "✓", "✔", "✅", "👍"), 1.0) | dict.fromkeys(("n", "✗", "❌", "👎"), 0.0)
)
_SIDES = {"a": "a", "1": "a", "left": "a", "first": "a", "b": "b", "2": "b", "right": "b", "second": "b"}
_TIES = {"tie", "t", "tied", "draw", "equal", "equally", "same", "both", "neither", "none"}
_AROUND_A_SIDE = {"answer", "response", "model", "output", "option", "system", "assistant", "text", "completion"}
_AROUND_A_SIDE |= {"is", "better", "wins", "slightly", "somewhat", "much", "clearly"}


class OffScaleError(ValueError):
    """A cell holds none of a scale's values."""


class Scale(ABC):
    """`levels` are the values that one answer can have, the worst first."""

    name: str
    levels: tuple[float, ...]
    # Whether it is asked of two answers together.
    for_pairs: ClassVar[bool] = False

    @abstractmethod
    def parse(self, cell: Any) -> Any:
        """The value that a cell names. Raises `OffScaleError`."""

    @abstractmethod
    def accepts(self, value: float) -> bool: ...

    def holds(self, cell: Any) -> bool:
        try:
            self.parse(cell)
        except OffScaleError:
            return False
        return True

    def distance(self, first: float, second: float) -> float:
        """From 0 for the same value to 1 for the furthest apart."""
        return float(first != second)

    def settle(self, counts: Any) -> tuple[Any, Any]:
        """The value, and the share of accepting ratings, for each row of an array that counts each level's ratings."""
        given = counts.sum(axis=1).clip(min=1)
        return counts @ self.levels / given, counts @ [self.accepts(level) for level in self.levels] / given

    def __iter__(self) -> Iterator[float]:
        return iter(self.levels)


@dataclass(frozen=True)
class Ordinal(Scale):
    """Levels in order, of which those from `accept` up are good enough."""

    name: str
    labels: Mapping[float, str]
    accept: float

    @cached_property
    def levels(self) -> tuple[float, ...]:  # type: ignore[override]
        return tuple(sorted(self.labels))

    @cached_property
    def _by_word(self) -> dict[str, float]:
        words = [label.casefold() for label in self.labels.values()]
        by_word = {word: level for word, level in zip(words, self.labels, strict=True) if words.count(word) == 1}
        by_word |= {snake_case(f"{number(level)} {word}"): level for word, level in by_word.items()}
        if len(self.levels) != 2:
            return by_word
        # Where a label says yes or no itself, its like go with it, whichever level that is.
        meant = dict(zip((0.0, 1.0), self.levels, strict=True))
        meant |= {_YES_OR_NO[word]: level for word, level in by_word.items() if word in _YES_OR_NO}
        return {word: meant[way] for word, way in _YES_OR_NO.items()} | by_word

    def parse(self, cell: Any) -> float:
        """By its number, its label or both. Of two levels, yes is the better."""
        try:
            if not isinstance(cell, bool) and (value := float(parse_number(cell))) in self.labels:
                return value
        except (TypeError, ValueError, OverflowError):
            pass
        word = text_of(cell).strip().casefold()
        for spelling in (word, word.replace("_", " ").rstrip("."), snake_case(word)):
            if spelling in self._by_word:
                return self._by_word[spelling]
        named = listed((f"{number(level)} {self.labels[level]}" for level in self.levels), len(self.levels))
        raise OffScaleError(f"{excerpt(text_of(cell), 60)!r} is not on the scale of {self.name!r} ({named}).")

    def accepts(self, value: float) -> bool:
        return value >= self.accept

    def distance(self, first: float, second: float) -> float:
        return abs(first - second) / (self.levels[-1] - self.levels[0])


@dataclass(frozen=True)
class Choice(Scale):
    """Which of two answers is better: `a`, `b` or `tie`."""

    name: str
    levels: tuple[float, ...] = ()
    for_pairs: ClassVar[bool] = True

    def parse(self, cell: Any) -> str:
        text = text_of(cell).strip()
        words = [word for word in snake_case(text.replace("=", " tie ")).split("_") if word not in _AROUND_A_SIDE]
        if _TIES.intersection(words):
            return "tie"
        if len(words) == 1 and words[0] in _SIDES and not text.startswith("-"):
            return _SIDES[words[0]]
        raise OffScaleError(f"{excerpt(text, 60)!r} is no choice between two answers. Write a, b or tie.")

    def accepts(self, value: float) -> bool:
        return False
