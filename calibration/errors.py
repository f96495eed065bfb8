"""What went wrong, and what to do about it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Self


@dataclass(frozen=True)
class Problem:
    """An error or a warning. Where its `hint` says "with `--flag`", a page names its own field: see `app.hints`."""

    text: str
    hint: str = ""

    def __str__(self) -> str:
        return f"{self.text} {self.hint}".rstrip()

    def at(self, place: object) -> Problem:
        """The same problem, opening with where it was found."""
        return replace(self, text=f"{place}: {self.text}")


class ProblemError(Exception):
    """A request that ended without a result."""

    def __init__(self, text: str = "", hint: str = "") -> None:
        self.problem = Problem(text, hint)
        super().__init__(str(self.problem))

    def at(self, place: object) -> Self:
        """The same error, opening with where it was found."""
        return type(self)(self.problem.at(place).text, self.problem.hint)


class InputError(ProblemError, ValueError):
    """The input is wrong, or too little to tell from. The message says where, and what."""


class NoThresholdError(ProblemError):
    """The input is sound, but the labels don't support the threshold that was asked for."""
