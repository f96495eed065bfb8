"""Planted answers: copies of real ones with one known edit, which show what a judge can and cannot see."""
