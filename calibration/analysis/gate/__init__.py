"""The gate on a study: its power, and its replay."""
