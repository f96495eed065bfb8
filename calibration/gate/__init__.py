"""The thresholds file, and the check of a run against it."""
