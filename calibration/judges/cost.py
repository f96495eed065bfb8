"""The size of a judge's work, and its price."""

import math
from dataclasses import dataclass

from calibration.errors import InputError

BYTES_PER_TOKEN = 4


@dataclass(frozen=True)
class Size:
    """What some judging is expected to take."""

    calls: int = 0
    prompt_tokens: float = 0
    reply_tokens: float = 0


@dataclass
class Usage:
    """What one judging has taken so far. A reply that can't be used is paid for all the same."""

    calls: int = 0
    seconds: float = 0.0
    # In US dollars; None where the price is not known.
    cost: float | None = None
    # The model that really answered, where it says.
    answered_by: str = ""


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens."""

    prompt: float
    reply: float

    def __post_init__(self) -> None:
        if not all(0 <= price < math.inf for price in (self.prompt, self.reply)):
            raise InputError("A price must be 0 or more.")

    def of(self, prompt_tokens: float, reply_tokens: float) -> float:
        return (self.prompt * prompt_tokens + self.reply * reply_tokens) / 1e6


def tokens_in(text: str) -> float:
    """Guess a text's tokens from its bytes. Most models' own tokenizers would have to be downloaded."""
    return len(text.encode()) / BYTES_PER_TOKEN


def dollars(amount: float) -> str:
    """An amount, with four decimals where it is small. Nothing but zero is written as zero."""
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${max(amount, 0.0001):.4f}"


def estimate_sentence(cost: float | None) -> str:
    return "Its price is not known." if cost is None else f"Estimated cost: {dollars(cost)}."
