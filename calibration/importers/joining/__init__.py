"""Joining what a reader found to a study: which answer a row is about, and which judge gave a score."""
