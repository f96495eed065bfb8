"""Checking a run against a thresholds file."""
