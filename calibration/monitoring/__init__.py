"""Watching the traces of a system in production."""
