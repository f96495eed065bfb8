"""What judgeproof has to say of a study or a run, as data until it is drawn."""

from enum import IntEnum
from typing import NamedTuple


class Severity(IntEnum):
    """How much a finding matters. Of several, the gravest decides."""

    NOTE = 0
    WARNING = 1
    FAILURE = 2
    CANNOT_TELL = 3


class Finding(NamedTuple):
    """A plain claim, what bears it out, and what to do about it. Each is empty, or whole sentences."""

    claim: str
    evidence: str = ""
    severity: Severity = Severity.NOTE
    advice: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.claim, self.evidence, self.advice)))
