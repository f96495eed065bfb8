"""Sentences on releases and versions."""
