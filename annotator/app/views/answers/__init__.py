"""The tabs of the Answers page."""
