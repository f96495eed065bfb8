"""A study's history: every change, every row that was ever added, and what undoing or erasing does to them."""
