"""The tabs of the Production page."""
