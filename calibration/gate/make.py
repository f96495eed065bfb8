"""Moved to `calibration.gate.making.make`."""

from calibration.gate.making.make import make_thresholds

__all__ = ["make_thresholds"]
