"""Readers of the files that evaluation and labelling tools write, a module for each tool."""
