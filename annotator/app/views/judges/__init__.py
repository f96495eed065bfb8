"""The tabs of the Judges page."""
