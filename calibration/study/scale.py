"""The kinds of scale. Each reads its own values, and says which it accepts and how far apart two are."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar

from calibration.io.cells import WORD_SCORES, parse_number
from calibration.io.columns import snake_case
from calibration.io.structured import text_of
from calibration.wording import excerpt, listed, number

# The value of a finished rating that enters no figure. No level is as low.
NOT_APPLICABLE, NOT_APPLICABLE_TEXT = -1e9, "n/a"
_NOT_APPLICABLE_WORDS = (NOT_APPLICABLE_TEXT, "not applicable", "not_applicable", "doesn't apply", "does not apply")
_PRESENT_OR_ABSENT = dict.fromkeys(("yes", "y", "true", "1", "1.0", "x", "present"), 1.0)
_PRESENT_OR_ABSENT |= dict.fromkeys(("no", "n", "false", "0", "0.0", "absent"), 0.0)
# A reviewer's yes or no may be shorter than a judge's.
_YES_OR_NO = (
    WORD_SCORES | dict.fromkeys(("y", "ok", "✓", "✔", "✅", "👍"), 1.0) | dict.fromkeys(("n", "✗", "❌", "👎"), 0.0)
)
_SIDES = {"a": "a", "1": "a", "left": "a", "first": "a", "b": "b", "2": "b", "right": "b", "second": "b"}
_TIES = {"tie", "t", "tied", "draw", "equal", "equally", "same", "similar", "both", "neither", "none"}
_AROUND_A_SIDE = {"answer", "response", "model", "output", "option", "system", "assistant", "text", "completion"}
_AROUND_A_SIDE |= {"is", "better", "wins", "slightly", "somewhat", "much", "clearly"}


class OffScaleError(ValueError):
    """A cell holds none of a scale's values."""


class Scale(ABC):
    """`labels` name the values that one answer can have, the worst first. A new kind is a class here, in `KINDS`."""

    name: str
    labels: Mapping[float, str]
    # Whether it is asked of two answers together.
    for_pairs: ClassVar[bool] = False
    # Whether its values have an order, so that a judge's scores can have a threshold.
    is_ordered: ClassVar[bool] = True
    # Whether it says that an answer fails in one way. Reviewers tick these, and they are counted.
    is_failure: ClassVar[bool] = False
    # -1 where higher values are worse.
    sign: ClassVar[int] = 1

    @classmethod
    def of(cls, name: str, options: Sequence[str], accept: Sequence[str]) -> "Scale":
        """The scale of a criterion of this kind. Raises `ValueError` if the rubric doesn't describe one."""
        raise NotImplementedError

    @cached_property
    def levels(self) -> tuple[float, ...]:
        return tuple(self.labels)

    @abstractmethod
    def parse(self, cell: Any) -> Any:
        """The value that a cell names. Raises `OffScaleError`."""

    @abstractmethod
    def accepts(self, value: float) -> bool: ...

    def read(self, cell: Any) -> Any:
        """A reviewer's cell, which on any scale may say that the criterion does not apply."""
        if text_of(cell).strip().casefold() in _NOT_APPLICABLE_WORDS and not self.holds(cell):
            return NOT_APPLICABLE_TEXT if self.for_pairs else NOT_APPLICABLE
        return self.parse(cell)

    def text(self, value: float) -> str:
        """A value as it is typed, which `read` turns back."""
        return NOT_APPLICABLE_TEXT if value == NOT_APPLICABLE else self._text(value)

    def _text(self, value: float) -> str:
        return self.labels[value]

    def describe(self, value: float) -> str:
        """A value as it is shown, such as `4 Good` or `Yes`."""
        return " ".join(dict.fromkeys([self.text(value), self.labels.get(value, "")])).strip()

    def holds(self, cell: Any) -> bool:
        try:
            self.parse(cell)
        except OffScaleError:
            return False
        return True

    def merit(self, value: float) -> float:
        """How good an answer with this value is. Higher is better."""
        return self.sign * value

    @property
    def threshold(self) -> float | None:
        """The worst value that is accepted."""
        return next(filter(self.accepts, self), None) if self.is_ordered else None

    def distance(self, first: float, second: float) -> float:
        """From 0 for the same value to 1 for the furthest apart."""
        return float(first != second)

    def settle(self, counts: Any) -> tuple[Any, Any]:
        """The mean merit, and the share that accept, for each row of an array that counts each level's ratings."""
        given = counts.sum(axis=1).clip(min=1)
        return counts @ list(map(self.merit, self)) / given, counts @ list(map(self.accepts, self)) / given

    def _off_scale(self, cell: Any) -> OffScaleError:
        named = listed(map(self.describe, self), len(self.levels))
        return OffScaleError(f"{excerpt(text_of(cell), 60)!r} is not on the scale of {self.name!r} ({named}).")

    def __iter__(self) -> Iterator[float]:
        return iter(self.levels)


@dataclass(frozen=True)
class Ordinal(Scale):
    """Levels in order, of which those from `accept` up are good enough."""

    name: str
    labels: Mapping[float, str]
    accept: float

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
        raise self._off_scale(cell)

    def _text(self, value: float) -> str:
        return number(value)

    def accepts(self, value: float) -> bool:
        return value >= self.accept

    def distance(self, first: float, second: float) -> float:
        return abs(first - second) / (self.levels[-1] - self.levels[0])


@dataclass(frozen=True)
class YesIsBad(Scale):
    """Whether an answer fails in one way: 1 for yes and 0 for no, from people and judges alike."""

    name: str
    labels: Mapping[float, str] = field(default_factory=lambda: {1.0: "yes", 0.0: "no"})
    is_failure: ClassVar[bool] = True
    sign: ClassVar[int] = -1

    @classmethod
    def of(cls, name: str, options: Sequence[str], accept: Sequence[str]) -> Scale:
        if options or accept:
            raise ValueError(f"{name!r} is a failure, so it is yes or no, and takes no `options` or `accept`")
        return cls(name)

    def parse(self, cell: Any) -> float:
        """Not `pass` or `fail`, which could mean either."""
        if (word := text_of(cell).strip().casefold()) not in _PRESENT_OR_ABSENT:
            raise self._off_scale(cell)
        return _PRESENT_OR_ABSENT[word]

    def accepts(self, value: float) -> bool:
        return value == 0


@dataclass(frozen=True)
class Category(Scale):
    """Options without an order, numbered from 1. Unless some are named as `accepted`, none is bad."""

    name: str
    labels: Mapping[float, str]
    accepted: frozenset[float]
    is_ordered: ClassVar[bool] = False

    @classmethod
    def of(cls, name: str, options: Sequence[str], accept: Sequence[str]) -> Scale:
        if len({option.casefold() for option in options}) < max(2, len(options)):
            raise ValueError(f"{name!r} needs two or more different `options`")
        every = cls(name, {float(at): option for at, option in enumerate(options, start=1)}, frozenset())
        return replace(every, accepted=frozenset(map(every.parse, accept or options)))

    def parse(self, cell: Any) -> float:
        text = text_of(cell).strip()
        for spelt in (str.casefold, snake_case):
            for value, label in self.labels.items():
                if spelt(text) and spelt(text) == spelt(label):
                    return value
        raise self._off_scale(cell)

    def accepts(self, value: float) -> bool:
        return value in self.accepted

    def merit(self, value: float) -> float:
        return float(self.accepts(value))


@dataclass(frozen=True)
class Choice(Scale):
    """Which of two answers is better: `a`, `b` or `tie`."""

    name: str
    labels: Mapping[float, str] = field(default_factory=dict)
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


# By a criterion's `kind`. Without one, it has `levels` or is for pairs.
KINDS: dict[str, type[Scale]] = {"failure": YesIsBad, "category": Category}
