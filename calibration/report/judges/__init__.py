"""Sentences on judges."""
