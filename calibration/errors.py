"""The two ways in which a request ends without a result."""


class InputError(ValueError):
    """The input is wrong, or too little to tell from. The message says where, what, and how to fix it."""


class NoThresholdError(Exception):
    """The input is sound, but the labels don't support the threshold that was asked for."""
