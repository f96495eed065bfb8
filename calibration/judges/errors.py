"""The ways in which one judging ends without a score."""

from calibration.errors import ProblemError


class BadReplyError(ProblemError):
    """The judge replied, and the reply can't be used. The first sentence is the same for all of one cause."""


class NoReplyError(ProblemError):
    """A call got no reply, so it wasn't paid for."""


class RefusedTextError(NoReplyError):
    """The provider won't take this text, which says nothing about the others."""


class TransientError(NoReplyError):
    """The cause may pass by itself, so the call is worth another try."""


class RateLimitError(TransientError):
    """The provider wants fewer calls."""


class StoppedError(Exception):
    """The run was stopped while a call waited for its turn."""
