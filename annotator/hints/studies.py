"""Hints on problems with studies."""

from annotator.hints.hint import Hint
from calibration.errors import Remedy

HINTS: dict[Remedy, Hint] = {}
