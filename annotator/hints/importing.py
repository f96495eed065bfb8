"""Hints on problems with importing."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy

HINTS: dict[Remedy, Hint] = {}
