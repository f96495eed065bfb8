"""Releases in numbers: people's check of a run, and acceptance from version to version."""
