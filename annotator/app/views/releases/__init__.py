"""The tabs of the Releases page."""
