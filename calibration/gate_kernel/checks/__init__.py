"""The checks. Each is a function of a `Case`, listed in the `CHECKS` of its module."""
