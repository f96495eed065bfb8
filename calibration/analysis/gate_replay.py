"""Moved to `calibration.analysis.gate.replay`."""

from calibration.analysis.gate.replay import gate_replay

__all__ = ["gate_replay"]
