"""OLD: goes when the gate has moved."""

from calibration.importers.parsed import ROW_NAME as ROW_NAME
