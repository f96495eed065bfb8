"""Hints on problems with monitoring."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy

HINTS: dict[Remedy, Hint] = {}
