"""Hints on problems with gating."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy

HINTS: dict[Remedy, Hint] = {}
