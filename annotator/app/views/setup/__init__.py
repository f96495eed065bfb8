"""The tabs of the Setup page."""
