"""Moved to `calibration.gate.making.choose`."""

from calibration.gate.making.choose import TOOLS, Request

__all__ = ["TOOLS", "Request"]
