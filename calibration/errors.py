"""What went wrong, apart from what to do about it.

The library names a `Remedy`. The command line and the pages each put it in their own words: see `annotator.hints`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Self


class Remedy(Enum):
    """What a user can do about a problem. Each package lists its own in a subclass."""


@dataclass(frozen=True)
class Problem:
    """An error's or a warning's text. `details` are the values that a hint on the `remedy` may name."""

    text: str
    remedy: Remedy | None = None
    details: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return self.text

    def at(self, place: object) -> Problem:
        """The same problem, opening with where it was found."""
        return replace(self, text=f"{place}: {self.text}")


class ProblemError(Exception):
    """A request that ended without a result."""

    def __init__(self, *args: object, remedy: Remedy | None = None, **details: str) -> None:
        super().__init__(*args)
        self.problem = Problem(str(self), remedy, details)

    def at(self, place: object) -> Self:
        """The same error, opening with where it was found."""
        return type(self)(self.problem.at(place).text, remedy=self.problem.remedy, **self.problem.details)


class InputError(ProblemError, ValueError):
    """The input is wrong, or too little to tell from. The message says where, and what."""


class NoThresholdError(ProblemError):
    """The input is sound, but the labels don't support the threshold that was asked for."""
