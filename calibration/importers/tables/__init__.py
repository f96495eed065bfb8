"""Readers of tables that people make, and of the tables of a study folder."""
